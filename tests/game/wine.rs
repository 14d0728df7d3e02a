//! The Windows build, under Wine. `scripts/wine` builds what it runs.

use super::desktop::Desktop;
use crate::examples::build_tool;
use crate::process::{Process, eventually};
use crate::sighting::hero;
use spritebatch::{Color, Image};
use std::process::Command;
use support::{assert_same, extent, root};

fn wine(desktop: &Desktop, arguments: &[&str]) -> Command {
    let mut command = build_tool(root("scripts/wine"));
    desktop.host(command.args(arguments), "1");
    command
}

#[test]
#[ignore = "needs Wine"]
fn every_scene_passes() {
    let desktop = Desktop::start();
    for backend in ["vulkan", "gl"] {
        let mut scenes = wine(&desktop, &["conformance", "tests/conformance"]);
        let output = scenes.env("WGPU_BACKEND", backend).output().unwrap();
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success() && said.contains("105 of 105 scenes pass"), "{said}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn the_demo_draws_as_on_linux_is_played_and_runs_while_it_is_dragged() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let linux = crate::examples::example("platformer");
    let [theirs, ours] =
        [(wine(&desktop, &["platformer"]), "a.png"), (linux, "b.png")].map(|(mut demo, name)| {
            let path = folder.path().join(name);
            assert!(
                demo.args(["--headless", "--frames", "40", "--screenshot"])
                    .arg(&path)
                    .status()
                    .unwrap()
                    .success()
            );
            Image::load(path).unwrap()
        });
    assert_same(&theirs, &ours, 0);

    let mut demo = Process::spawn(wine(&desktop, &["platformer"]).env("WINE_DESKTOP", "1380x860"));
    let window = desktop.window();
    let look = || desktop.picture(&window);
    let title = eventually("the title", || look().filter(|picture| hero(picture).is_some()));
    eventually("the hero turn", || {
        desktop.act("xdotool key Left");
        hero(&look()?).filter(|hero| hero.faces_left)
    });

    let moon = |picture: &Image| extent(picture, |color| color == Color::rgb(0xff, 0xf8, 0xdc));
    let before = eventually("the level", || {
        look().map(|picture| moon(&picture)).filter(|moon| moon.height > 200)
    });
    desktop.act(&format!(
        "xdotool mousemove --window {window} 600 12 mousedown 1 sleep 0.3 mousemove_relative 30 30"
    ));
    let mut last = title;
    for _ in 0..6 {
        last = eventually("another frame", || look().filter(|picture| *picture != last));
    }
    desktop.act("xdotool mouseup 1");
    eventually("the window moved", || (moon(&look()?).y == before.y + 30).then_some(()));

    desktop.act("xdotool key Escape");
    assert!(eventually("the end", || demo.has_ended()).success());
}
