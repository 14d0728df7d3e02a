//! The examples run, and still draw the pictures in the manual.

use super::example;
use spritebatch::Image;
use support::{outliers, root};

/// `share` of the pixels may differ, since adapters round edges differently.
fn assert_draws_its_picture(name: &str, share: f32) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let output = example(name).arg(&path).output().unwrap();
    assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
    let manual = Image::load(root(&format!("docs/images/{name}.png"))).unwrap();
    let different = outliers(&Image::load(path).unwrap(), &manual, 16);
    assert!(
        different as f32 <= manual.pixels().len() as f32 * share,
        "{different} pixels differ: look at `cargo run --example {name} -- docs/images/{name}.png`"
    );
}

#[test]
fn the_examples_draw_the_manuals_pictures() {
    for name in [
        "text",
        "shapes",
        "meshes",
        "lights",
        "top_down",
        "screen_effects",
        "split_screen",
        "nine_slice",
        "camera",
        "clip_and_sort",
        "weather",
    ] {
        assert_draws_its_picture(name, 0.001);
    }
    #[cfg(feature = "ttf")]
    assert_draws_its_picture("text_styles", 0.001);
    // Another release of a font has slightly different glyphs.
    #[cfg(feature = "ttf")]
    assert_draws_its_picture("ttf", 0.02);
}
