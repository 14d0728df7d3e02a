//! The examples run, and still draw the pictures in the manual.

use crate::common::{example, outliers, root};
use spritebatch::Image;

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
    for name in ["text", "shapes", "nine_slice", "camera", "clip_and_sort"] {
        assert_draws_its_picture(name, 0.001);
    }
    // Another release of a font has slightly different glyphs.
    #[cfg(feature = "ttf")]
    assert_draws_its_picture("ttf", 0.02);
}

#[cfg(feature = "sheets")]
#[test]
fn the_viewer_prints_a_fonts_numbers_or_what_is_wrong_with_it() {
    use crate::bmfont_files::{TEXT, binary, xml};
    let folder = tempfile::tempdir().unwrap();
    let viewer = example("viewer").get_program().to_owned();
    let view = |name: &str, bytes: &[u8], arguments: &[&str]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        let mut command = std::process::Command::new(&viewer);
        command.current_dir(&folder).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let output = command.arg(name).args(arguments).output().unwrap();
        let report =
            serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap_or_default();
        (output.status.code(), report, String::from_utf8_lossy(&output.stderr).into_owned())
    };
    for (name, bytes) in
        [("a.txt", TEXT.into()), ("a.xml", xml().into_bytes()), ("a.bin", binary())]
    {
        let (_, report, _) = view(name, &bytes, &["--text", "AV A", "--json"]);
        assert_eq!(report, serde_json::json!({ "glyph_count": 4, "advance": 18 }), "{name}");
        assert_eq!(view(name, &bytes, &["--json"]).1["glyph_count"], 4, "{name}");
    }
    for (descriptor, arguments, part) in [
        (&*TEXT.replace("x=8", "x=?"), &["--json"][..], "b.fnt: line 8"),
        (TEXT, &[], "b.fnt: its page \"first.png\""),
    ] {
        let (status, _, message) = view("b.fnt", descriptor.as_bytes(), arguments);
        assert!(status == Some(1) && message.contains(part), "{status:?}: {message}");
    }
    #[cfg(feature = "ttf")]
    {
        let (_, report, _) =
            view("a.ttf", &crate::ttf::file(crate::ttf::SANS), &["--text", "A", "--json"]);
        assert_eq!(report["advance"], 1401.0 / 2048.0 * 16.0);
        assert!(report["glyph_count"].as_u64().unwrap() > 5000);
    }
}
