//! The viewer's command line.

use super::example;
use serde_json::{Value, json};
use spritebatch::{Color, Image};
use std::process::Output;
use support::files::sheets::{ASEPRITE, ATLAS_NEW, folder, original};
use support::{Folder, assert_mentions};

/// Runs in the folder, with no display.
fn run(folder: &Folder, arguments: &[&str]) -> Output {
    let mut viewer = example("viewer");
    viewer.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    viewer.current_dir(folder.path("")).args(arguments).output().unwrap()
}

#[test]
fn json_lists_frames_and_cycles_in_file_order() {
    let output = run(&folder(ASEPRITE), &["hero.txt", "--json"]);
    let expected = json!({
        "frames": [
            { "name": "hero 9.aseprite", "duration_ms": 50 },
            { "name": "hero 10.aseprite", "duration_ms": 120 },
            { "name": "hero 11.aseprite", "duration_ms": 200 },
        ],
        "clips": [{ "name": "run", "cycle": [0, 1, 2, 1] }, { "name": "fall", "cycle": [2, 1] }],
    });
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), expected);
}

#[test]
fn export_writes_upright_untrimmed_frames_in_exact_straight_alpha() {
    let faint = support::straight(32, 16, |x, y| Color::new(201, 77, 3, 1 + (x * 7 + y) as u8));
    let folder = folder(ATLAS_NEW).with("strip.png", faint.to_png().unwrap());
    assert!(run(&folder, &["hero.txt", "--export", "out/hero"]).status.success());
    for index in 0..3 {
        assert_eq!(Image::load(folder.path(&format!("out/hero/{index}.png"))).unwrap(), original());
    }
    assert!(run(&folder, &["strip.png", "--export", "strip"]).status.success());
    let second = Image::from_fn(16, 16, |x, y| faint.pixel(x + 16, y).unwrap()).unwrap();
    assert_eq!(Image::load(folder.path("strip/1.png")).unwrap(), second);
    assert_eq!(folder.path("strip").read_dir().unwrap().count(), 2);
}

#[test]
fn a_font_is_told_from_a_sheet() {
    let font = "info face=\"a\" size=8\ncommon lineHeight=8 base=6\npage id=0 file=\"page.png\"\n\
        char id=45 x=0 y=0 width=3 height=2 xoffset=0 yoffset=0 xadvance=5 page=0";
    let output = run(&folder(font), &["hero.txt", "--json", "--text", "---"]);
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed, json!({ "glyph_count": 1, "advance": 15 }));
}

#[test]
fn a_bad_file_ends_it_with_the_error_and_status_1() {
    let folder = folder(&ASEPRITE[..200]);
    for arguments in
        [&["hero.txt"][..], &["hero.txt", "--json"], &["missing.json", "--export", "x"]]
    {
        let output = run(&folder, arguments);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert_mentions(String::from_utf8_lossy(&output.stderr), &[arguments[0]]);
    }
}

#[test]
fn the_viewer_prints_a_fonts_numbers_or_what_is_wrong_with_it() {
    use support::files::bmfont::{TEXT, binary, xml};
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
        let (_, report, _) = view(
            "a.ttf",
            &support::files::fonts::file(support::files::fonts::SANS),
            &["--text", "A", "--json"],
        );
        assert_eq!(report["advance"], 1401.0 / 2048.0 * 16.0);
        assert!(report["glyph_count"].as_u64().unwrap() > 5000);
    }
}

#[test]
fn every_kind_of_content_opens() {
    use support::files::{pictures, sheets, xnb::Xnb};
    let picture = support::pattern(5, 3, 0);
    let folder = folder(sheets::PLIST_3)
        .with("odd.tga", pictures::encode(&picture, image::ImageFormat::Tga))
        .with("strip.xnb", Xnb::texture(0, [2, 1], &[&[64, 0, 0, 128, 0, 0, 0, 0]]).lzx())
        .with("font.xnb", Xnb::font().lz4())
        .with("font.png", pictures::font_texture().to_png().unwrap())
        .with("box.9.png", pictures::nine_patch().to_png().unwrap())
        .with("a.png", pictures::apng(0, false, &[(0, [9; 4], 5, 0, 0); 3]))
        .with("a.webp", pictures::animated_webp(0, &[(0, [9; 4], 5, 0); 3]))
        .with("run/1.png", picture.to_png().unwrap())
        .with("run/2.png", picture.to_png().unwrap());
    let json = |arguments: &[&str]| {
        let output = run(&folder, &[arguments, &["--json"]].concat());
        let error = String::from_utf8_lossy(&output.stderr);
        serde_json::from_slice::<Value>(&output.stdout).unwrap_or_else(|_| panic!("{error}"))
    };
    let names = ["hero.txt", "odd.tga", "strip.xnb", "box.9.png", "a.png", "a.webp", "run/"];
    let counts = names.map(|name| json(&[name])["frames"].as_array().unwrap().len());
    assert_eq!(counts, [3, 1, 2, 1, 3, 3, 2]);
    assert_eq!(json(&["font.xnb"])["glyph_count"], 3);
    assert_eq!(json(&["font.png", "--text", "!"]), json!({ "glyph_count": 3, "advance": 3 }));
    assert_eq!(json(&["odd.tga", "--cell", "2x3", "--text", "!!"])["advance"], 4);
    assert!(run(&folder, &["strip.xnb", "--export", "out"]).status.success());
    assert_eq!(
        Image::load(folder.path("out/0.png")).unwrap().pixels(),
        [Color::new(128, 0, 0, 128)]
    );
}

#[test]
fn picture_writes_part_of_a_map_or_a_level() {
    use crate::maps::{LDTK, TMJ};
    let tiles = support::coordinates(16, 8).to_png().unwrap();
    let folder =
        Folder::new().with("first.png", tiles).with("one.json", TMJ).with("all.ldtk", LDTK);
    let written = |arguments: &str| {
        let arguments: Vec<_> = arguments.split(' ').chain(["--picture", "out.png"]).collect();
        let output = run(&folder, &arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Image::load(folder.path("out.png")).unwrap()
    };
    let part = written("one.json --view -2,0,14,3 --time 120");
    assert_eq!((part.width(), part.height(), part.pixel(0, 0)), (14, 3, Some(Color::TRANSPARENT)));
    assert_eq!(part.pixel(10, 0), Some(support::coordinate(12, 0)));
    assert_eq!(written("all.ldtk").pixel(11, 7), Some(Color::rgb(16, 32, 48)));
    assert_eq!(written("all.ldtk --level Yard").width(), 20);
    assert_mentions(String::from_utf8_lossy(&run(&folder, &["one.json"]).stderr), &["--picture"]);
}
