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

#[test]
fn an_accent_may_be_encoded_either_way() {
    let png: &'static [u8] = pattern(3, 2, 0).to_png().unwrap().leak();
    for (stored, typed) in [("He\u{301}ros", "h\u{e9}ros"), ("H\u{e9}ros", "he\u{301}ros")] {
        let name = format!("{stored}/{stored}.png");
        let folder = Folder::new().with(&name, png);
        for assets in [folder.assets(), Assets::embedded(&gpu(), &[(&name, png)])] {
            let found = assets.texture(&format!("{typed}/{typed}")).unwrap();
            assert_eq!(found, assets.texture(&name).unwrap());
        }
    }
}

#[test]
fn what_is_loaded_is_not_looked_for_again() {
    use support::files::{bmfont, sheets};
    let page = sheets::page().to_png().unwrap();
    let folder = sheets::folder(sheets::ASEPRITE)
        .with("a.fnt", bmfont::TEXT.replace("x=8", "x=0"))
        .with("first.png", &page)
        .with("second page.png", &page)
        .with("a.wgsl", "fn effect(input: EffectInput) -> vec4f { return input.color; }");
    let assets = folder.assets();
    let load = || -> Result<_> {
        let glyphs = assets.font("a")?.glyph_count();
        Ok((assets.texture("page")?, assets.sheet("hero.txt")?, assets.effect("a")?, glyphs))
    };
    let first = load().unwrap();
    drop(folder);
    assert_eq!(load().unwrap(), first);
}

#[test]
fn a_folder_is_listed_once_and_again_when_it_changes() {
    let folder = (0..500).fold(Folder::new(), |folder, n| folder.with(&format!("Level{n}"), "x"));
    let assets = folder.assets();
    assets.bytes("level0").unwrap();
    let usage = allocator::measure(|| drop(assets.bytes("level1").unwrap()));
    assert!(usage.allocations < 100, "{usage:?}");

    let folder = folder.with("Bonus", "new");
    assert_eq!(&*assets.bytes("Bonus").unwrap(), b"new");
    #[cfg(unix)]
    {
        // The clock may not have ticked since the listing.
        let later = std::time::SystemTime::now() + ms(5000);
        std::fs::File::open(folder.path("")).unwrap().set_modified(later).unwrap();
        assert_eq!(&*assets.bytes("bonus").unwrap(), b"new");
    }
}
