//! Draws the demo's art into `assets/`: `cargo run -p art-generator`.

mod backdrop;
mod canvas;
mod hero;
mod palette;
mod rig;
mod scenery;
mod shape;
mod trinkets;
mod zombie;

use canvas::Canvas;
use std::path::{Path, PathBuf};

fn pictures() -> [(&'static str, Canvas); 13] {
    [
        ("hero.png", hero::sheet()),
        ("zombie.png", zombie::strip()),
        ("gem.png", trinkets::gem()),
        ("sparkle.png", trinkets::sparkle()),
        ("bat.png", trinkets::bat()),
        ("glow.png", trinkets::glow()),
        ("tiles.png", scenery::tiles()),
        ("props.png", scenery::props()),
        ("sky.png", backdrop::sky()),
        ("clouds.png", backdrop::clouds()),
        ("castle.png", backdrop::castle()),
        ("woods.png", backdrop::woods()),
        ("fence.png", backdrop::fence()),
    ]
}

fn asset(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for (name, picture) in pictures() {
        picture.into_image().save(asset(name))?;
    }
    Ok(std::fs::write(asset("hero.json"), format!("{:#}\n", hero::descriptor()))?)
}

#[test]
fn the_committed_art_is_what_the_generator_draws() {
    for (name, picture) in pictures() {
        let committed = image::open(asset(name)).unwrap().into_rgba8();
        assert!(committed == picture.into_image(), "{name}: run `cargo run -p art-generator`");
    }
    let committed = std::fs::read(asset("hero.json")).unwrap();
    let committed: serde_json::Value = serde_json::from_slice(&committed).unwrap();
    assert_eq!(committed, hero::descriptor());
}
