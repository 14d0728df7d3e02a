//! Loading by name.

use spritebatch::*;
use support::*;

#[test]
fn every_spelling_of_a_name_gives_one_handle() {
    let png: &'static [u8] = pattern(3, 2, 0).to_png().unwrap().leak();
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("Sprites")).unwrap();
    std::fs::write(folder.path().join("Sprites/Hero.v2.PNG"), png).unwrap();
    for assets in [
        Assets::new(&gpu(), folder.path()).unwrap(),
        Assets::embedded(&gpu(), &[("Sprites/Hero.v2.PNG", png)]),
    ] {
        let hero = assets.texture("Sprites/Hero.v2.PNG").unwrap();
        assert_eq!(hero.read().wait().unwrap(), pattern(3, 2, 0));
        for name in ["Sprites/Hero.v2", "sprites\\hero.v2.png", "./x/../Sprites//Hero.v2 "] {
            assert_eq!(assets.clone().texture(name).unwrap(), hero, "{name}");
        }
        assert_ne!(
            assets.texture_with("Sprites/Hero.v2", TextureOptions::new().mipmaps(true)).unwrap(),
            hero
        );
        assert_eq!(assets.bytes("Sprites/Hero.v2.png").unwrap(), png);
        assets.unload();
        assert_ne!(assets.texture("Sprites/Hero.v2").unwrap(), hero);
        assert_error(
            assets.texture("Sprites/Villain"),
            &["Sprites/Villain", "no such file", ".png"],
        );
        assert_eq!(assets.texture("").unwrap_err().kind(), ErrorKind::NotFound);
    }
}

#[test]
fn a_folder_beside_the_program_wins_over_the_packages() {
    let packaged = Assets::new(&gpu(), "tests/conformance").unwrap();
    assert!(packaged.texture("textures/card").is_ok());

    let program = std::env::current_exe().unwrap();
    let beside = program.with_file_name("shaders");
    std::fs::create_dir_all(&beside).unwrap();
    std::fs::write(beside.join("quad.wgsl"), "beside").unwrap();
    let found = Assets::new(&gpu(), "shaders").unwrap().bytes("quad.wgsl").unwrap();
    std::fs::remove_dir_all(beside).unwrap();
    assert_eq!(&*found, b"beside");
    assert_error(Assets::new(&gpu(), "no-such-art"), &["no-such-art", env!("CARGO_MANIFEST_DIR")]);
}

#[test]
fn a_broken_file_is_named() {
    assert_error(
        Assets::embedded(&gpu(), &[("a.png", b"oops")]).texture("a"),
        &["a.png: ", "not an image"],
    );
}
