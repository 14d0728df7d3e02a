//! Loading a list of names while frames are drawn.

use spritebatch::*;
use support::files::{bmfont, pictures, sheets, xnb::Xnb};
use support::*;

#[test]
fn each_name_is_loaded_as_its_kind_while_frames_are_drawn() {
    let png = coordinates(16, 8).to_png().unwrap();
    let folder = sheets::folder("")
        .with("hero.json", sheets::ASEPRITE)
        .with("Gem.xnb", Xnb::picture(&pattern(4, 4, 0)).lzx())
        .with("Hud.xnb", Xnb::font().lz4())
        .with("title.xml", bmfont::xml())
        .with("first.png", &png)
        .with("second page.png", &png)
        .with("run/1.png", &png)
        .with("spin.png", pictures::apng(0, false, &[(0, [9; 4], 5, 0, 0)]))
        .with("box.9.png", pictures::compiled_nine_patch())
        .with("fx.wgsl", "fn effect(input: EffectInput) -> vec4f { return input.color; }");
    let assets = folder.assets();
    let mut loading =
        assets.preload(["hero", "Gem", "Hud", "title.xml", "run", "spin", "box", "fx"]);
    let (tile, mut progress) = (solid(Color::RED), vec![loading.progress()]);
    while !loading.poll().unwrap() {
        progress.push(loading.progress());
        assert_eq!(
            picture([1, 1], POINT, |sprites| sprites.draw(&tile, Vec2::ZERO)).pixels(),
            [Color::RED]
        );
    }
    assert!(progress[0] == 0.0 && progress.is_sorted() && progress.last() < Some(&1.0));
    assert_eq!((loading.finished(), loading.total(), loading.progress()), (8, 8, 1.0));

    // Only what is loaded already can come from files that are empty.
    for name in [
        "hero.json",
        "Gem.xnb",
        "Hud.xnb",
        "title.xml",
        "run/1.png",
        "spin.png",
        "box.9.png",
        "fx.wgsl",
    ] {
        std::fs::write(folder.path(name), "").unwrap();
    }
    assert_eq!(super::stored(&assets.texture("Gem").unwrap()), pattern(4, 4, 0));
    assert_eq!(["Hud", "title.xml"].map(|name| assets.font(name).unwrap().glyph_count()), [3, 4]);
    assert_eq!(
        ["hero", "run", "spin"].map(|name| assets.sheet(name).unwrap().frames().len()),
        [3, 1, 1]
    );
    assert_eq!(assets.nine_slice("box").unwrap().region().width(), 5);
    assets.effect("fx").unwrap();
}

#[test]
fn a_bad_name_is_reported_once_and_the_rest_go_on() {
    let folder = sheets::folder("");
    let mut loading = folder.assets().preload(["nowhere", "page"]);
    assert_error(loading.wait(), &["nowhere", "no such file"]);
    loading.wait().unwrap();
    assert!(loading.poll().unwrap());
    let mut nothing = folder.assets().preload([""; 0]);
    assert!(nothing.progress() == 1.0 && nothing.poll().unwrap());
}
