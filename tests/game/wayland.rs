//! A real window, under headless Weston.

use crate::examples::example;
use crate::process::{Process, eventually};
use crate::sighting::hero;
use spritebatch::Image;
use std::process::{Command, Stdio};

#[test]
#[ignore = "needs Weston"]
fn the_demo_opens_and_the_compositor_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let inside = |mut command: Command| {
        command
            .env("XDG_RUNTIME_DIR", folder.path())
            .env("WAYLAND_DISPLAY", "test")
            .env_remove("DISPLAY");
        command.current_dir(&folder);
        command
    };
    // With --debug it lets a client take a screenshot.
    let arguments = "--backend=headless-backend.so --use-pixman --no-config --idle-time=0 --debug \
                     --socket=test --width=1400 --height=900";
    let _weston = Process::spawn(
        inside(Command::new("weston")).args(arguments.split(' ')).stderr(Stdio::null()),
    );
    eventually("Weston's socket", || folder.path().join("test").exists().then_some(()));

    // Every frame after the first waits for the compositor's frame callback.
    let mut counted = inside(example("platformer"));
    let requests = folder.path().join("requests");
    counted.env("WAYLAND_DEBUG", "client").stderr(std::fs::File::create(&requests).unwrap());
    let mut counted = Process::spawn(counted.args(["--frames", "20", "--screenshot", "own.png"]));
    assert!(eventually("twenty frames", || counted.has_ended()).success());
    assert!(hero(&Image::load(folder.path().join("own.png")).unwrap()).is_some());
    assert!(std::fs::read_to_string(requests).unwrap().contains(r#"set_app_id("platformer")"#));

    let _demo = Process::spawn(&mut inside(example("platformer")));
    let seen = eventually("the hero on Weston's output", || {
        assert!(inside(Command::new("weston-screenshooter")).status().unwrap().success());
        let files = std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let newest =
            files.filter(|path| path.to_string_lossy().contains("wayland-screenshot")).max()?;
        hero(&Image::load(newest).unwrap())
    });
    assert!(!seen.faces_left);
}
