//! The viewer: its command line, and its window's logic with no window.

#[path = "../../examples/viewer/source.rs"]
mod source;
#[path = "../../examples/viewer/stage.rs"]
mod stage;
#[path = "../../examples/viewer/view.rs"]
mod view;
#[path = "../../examples/viewer/watch.rs"]
mod watch;

use crate::common::example;
use crate::fixtures::{ASEPRITE, ATLAS_NEW, folder, original, page};
use crate::support::{Folder, assert_mentions, ms};
use serde_json::{Value, json};
use spritebatch::{Color, GameOptions, Headless, Image, Key};
use stage::Stage;
use std::process::{Command, Output};
use std::sync::LazyLock;

/// Runs in the folder, with no display.
fn run(folder: &Folder, arguments: &[&str]) -> Output {
    static VIEWER: LazyLock<Command> = LazyLock::new(|| example("viewer"));
    let mut viewer = Command::new(VIEWER.get_program());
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
    let faint =
        crate::common::straight(32, 16, |x, y| Color::new(201, 77, 3, 1 + (x * 7 + y) as u8));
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

fn open(folder: &Folder) -> Headless<Stage> {
    let source = source::Source { file: folder.path("hero.txt"), cell: None };
    let options = GameOptions::new("viewer").size(320, 240);
    Headless::new(options, |context| Stage::new(context.gpu(), source, None, None)).unwrap()
}

fn tap(viewer: &mut Headless<Stage>, key: Key) {
    viewer.press(key);
    viewer.release(key);
    viewer.step().unwrap();
}

fn shows(viewer: &Headless<Stage>, color: Color) -> bool {
    viewer.image().unwrap().pixels().contains(&color)
}

#[test]
fn keys_switch_clips_and_marks() {
    let folder = folder(ASEPRITE);
    let mut viewer = open(&folder);
    for (key, clip) in
        [(Key::Right, "fall"), (Key::Right, ""), (Key::Right, "run"), (Key::Left, "")]
    {
        tap(&mut viewer, key);
        assert_eq!(viewer.game().player.animation().name(), clip);
    }
    tap(&mut viewer, Key::Period);
    viewer.run_for(ms(500)).unwrap();
    assert_eq!(viewer.game().player.frame_index(), 1);
    assert!(shows(&viewer, view::SLICE) && shows(&viewer, view::PIVOT));
    tap(&mut viewer, Key::S);
    assert!(!shows(&viewer, view::SLICE) && !shows(&viewer, view::PIVOT));
    tap(&mut viewer, Key::Escape);
    assert!(viewer.has_exited());
}

#[test]
fn a_save_is_picked_up_and_a_half_written_file_is_not() {
    let folder = folder(ASEPRITE);
    let mut viewer = open(&folder);
    tap(&mut viewer, Key::Right);
    tap(&mut viewer, Key::Comma);
    let mut save = |name, bytes: &[u8], color| {
        std::fs::write(folder.path(name), bytes).unwrap();
        viewer.run_for(ms(500)).unwrap();
        assert!(shows(&viewer, color), "after saving {name}");
        assert_eq!(viewer.game().player.animation().name(), "fall");
        assert_eq!(viewer.game().player.frame_index(), 0);
        viewer.game().fault.clone().unwrap_or_default()
    };
    let old = original().pixel(2, 4).unwrap();
    assert_mentions(save("hero.txt", &ASEPRITE.as_bytes()[..300], old), &["cut short"]);
    assert_eq!(save("hero.txt", ASEPRITE.as_bytes(), old), "");
    assert_mentions(save("page.png", &page().to_png().unwrap()[..60], old), &["page.png"]);

    let plain = |color| Image::new(10, 10, color).unwrap().to_png().unwrap();
    assert_eq!(save("page.png", &plain(Color::TEAL), Color::TEAL), "");
    let renamed = ASEPRITE.replace("page.png", "repainted.png");
    assert_mentions(save("hero.txt", renamed.as_bytes(), Color::TEAL), &["repainted.png"]);
    assert_eq!(save("repainted.png", &plain(Color::PLUM), Color::PLUM), "");
}
