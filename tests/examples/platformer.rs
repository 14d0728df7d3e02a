//! The demo as a program, with no display.

use super::example;
use spritebatch::Image;
use std::path::Path;
use std::process::{Command, Output};

fn demo(folder: &Path, arguments: &str) -> Command {
    let mut command = example("platformer");
    command.current_dir(folder).args(arguments.split_whitespace());
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    command
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}

#[test]
fn a_headless_run_repeats_exactly_and_its_gif_ends_on_its_screenshot() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["--screenshot a.png --gif a.gif", "--screenshot b.png --gif b.gif"] {
        let output = demo(folder.path(), arguments)
            .args(["--headless", "--frames", "12", "--target-ms", "50"])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", said(&output));
    }
    let [a, b] = ["a.png", "b.png"].map(|name| Image::load(folder.path().join(name)).unwrap());
    let frames = crate::game::gif::play(&folder.path().join("a.gif"));
    assert_eq!(frames.iter().map(|frame| frame.1.as_millis()).collect::<Vec<_>>(), [50; 12]);
    // By then the title has faded, and a frame's colours fit a GIF's palette.
    assert!(a == b && frames[11].0 == a && frames[10].0 != a);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_and_names_its_picture() {
    let folder = tempfile::tempdir().unwrap();
    let output = demo(folder.path(), "--frames 2").output().unwrap();
    let said = said(&output);
    assert!(
        output.status.success() && said.contains("no display") && said.contains("platformer.png"),
        "{said}"
    );
    assert_eq!(Image::load(folder.path().join("platformer.png")).unwrap().width(), 1280);
}

#[test]
fn mistakes_are_messages_and_not_panics() {
    let folder = tempfile::tempdir().unwrap();
    let mut no_adapter = demo(folder.path(), "--headless");
    no_adapter.env("WGPU_BACKEND", "noop");
    let cases = [
        (no_adapter, "no graphics adapter"),
        (demo(folder.path(), "--headless --target-ms 0"), "0ns"),
        (demo(folder.path(), "--headless --target-ms -5"), "-5"),
        (demo(folder.path(), "--headless --target-ms NaN"), "NaN"),
        (demo(folder.path(), "--headless --frames 1 --screenshot ."), ".:"),
    ];
    for (mut command, cause) in cases {
        let output = command.output().unwrap();
        let said = said(&output);
        assert!(
            !output.status.success() && said.contains(cause) && !said.contains("panicked"),
            "{said}"
        );
    }
}
