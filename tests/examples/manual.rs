//! The manual shows the examples' own pictures and code, and no page of it is left out.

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
        "tutorial",
    ] {
        assert_draws_its_picture(name, 0.001);
    }
    #[cfg(feature = "ttf")]
    assert_draws_its_picture("text_styles", 0.001);
    // Another release of a font has slightly different glyphs.
    #[cfg(feature = "ttf")]
    assert_draws_its_picture("ttf", 0.02);
}

fn read(path: &str) -> String {
    std::fs::read_to_string(root(path)).unwrap().replace("\r\n", "\n")
}

/// Its blocks are parts of one file, and are marked `rs` so that rustdoc does not compile each alone.
#[test]
fn the_tutorials_blocks_are_its_example() {
    let (page, source) = (read("docs/tutorial.md"), read("examples/tutorial.rs"));
    let blocks = page.split("```rs\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    let program = &source[source.find("use ").unwrap()..source.find("\n#[test]").unwrap()];
    assert_eq!(blocks.collect::<Vec<_>>().join("\n"), program);
}

#[test]
fn every_page_is_a_doctest_and_is_listed_in_the_readme() {
    let (library, readme) = (read("src/lib.rs"), read("README.md"));
    for entry in std::fs::read_dir(root("docs")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".md") {
            assert!(library.contains(&format!(": \"{name}\",")), "add {name} to `pages!`");
            assert!(readme.contains(&format!("](docs/{name}) |")), "add {name} to the README");
        }
    }
}
