//! Real windows, under Xvfb and a window manager.

use super::desktop::Desktop;
use crate::examples::example;
use crate::process::{Process, eventually};
use crate::sighting::hero;
use spritebatch::{Color, Image, Rect};

#[test]
fn the_demo_is_played_resized_minimised_restored_and_closed() {
    let desktop = Desktop::start();
    let mut demo = Process::spawn(desktop.host(&mut example("platformer"), "1"));
    let window = desktop.window();
    let look = || desktop.picture(&window).as_ref().and_then(hero);
    let start = eventually("the hero", look);
    assert!(!start.faces_left);

    // A busy machine may fit a whole press into one update, so it is repeated.
    let run = |key: &str| {
        desktop.act(&format!("xdotool keydown {key} sleep 0.2 keyup {key}"));
        look()
    };
    let moved = eventually("the hero move", || run("Right").filter(|hero| hero.x > start.x + 10.0));
    assert!(!moved.faces_left);
    eventually("the hero turn", || run("Left").filter(|hero| hero.faces_left && hero.x < moved.x));

    desktop.act(&format!("xdotool windowsize {window} 640 500"));
    let letterboxed = |picture: &Image| {
        let is_bar = |y| picture.pixel(320, y) == Some(Color::BLACK);
        picture.rect() == Rect::new(0, 0, 640, 500)
            && is_bar(69)
            && !is_bar(70)
            && !is_bar(429)
            && is_bar(430)
    };
    eventually("the game between bars", || desktop.picture(&window).filter(letterboxed));

    desktop.act("xdotool key 1");
    desktop.await_title(&window, "20 updates/s");
    desktop.act("xdotool key 5");
    desktop.await_title(&window, "slow machine, running slowly");
    desktop.act("xdotool key 5 3");
    desktop.await_title(&window, "60 updates/s");

    desktop.act(&format!("xdotool windowminimize --sync {window}"));
    demo.await_sleeps();
    desktop.act(&format!("xdotool windowactivate --sync {window}"));
    // The window manager calls a window active a moment before its keys reach it.
    eventually("the hero turn back", || {
        desktop.act("xdotool key Right");
        look().filter(|hero| !hero.faces_left)
    });

    desktop.act(&format!("wmctrl -i -c {window}"));
    assert!(eventually("the end", || demo.has_ended()).success());
}

#[test]
fn a_window_and_its_input_do_as_they_are_told() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    let mut program = Process::spawn(desktop.host(example("input").current_dir(&folder), "2"));
    let window = desktop.window();
    let shows = |part| desktop.await_title(&window, part);
    shows("focused");
    shows("960x540 at 2x");

    desktop.act(&format!("xdotool mousemove --window {window} 300 150 click 5 mousedown 3"));
    shows("mouse [100, 50] = [300, 150], wheel -1,");
    shows("held [Mouse(Right)]");
    desktop.act("xdotool mouseup 3 type Hi!x");
    desktop.act("xdotool key BackSpace ctrl+c keydown Left");
    shows("held [Key(Left)], typed \"Hi!\"");

    // Minimising takes the focus away, with the key still down.
    desktop.act(&format!("xdotool windowminimize --sync {window}"));
    shows("held []");
    shows("hidden");
    desktop.act(&format!("xdotool keyup Left windowactivate --sync {window}"));
    shows("focused");

    desktop.act("xdotool key F1");
    shows("1400x900");
    desktop.act("xdotool key F1");
    shows("960x540");
    desktop.act("xdotool key F2 F3 F4");
    shows("640x400");
    // The picture lists the keys that are held, so this one stays down.
    desktop.act("xdotool keydown F5");
    let saved = eventually("the screenshot", || Image::load(folder.path().join("input.png")).ok());
    assert_eq!(
        (saved.pixel(0, 0), saved.pixel(0, 200)),
        (Some(Color::BLACK), Some(Color::DARK_SLATE_BLUE))
    );
    eventually("the same on screen", || desktop.picture(&window).filter(|shown| *shown == saved));

    // Vsync is now off and nothing is drawn, so only the loop itself can wait.
    program.await_sleeps();

    // What leaves the screen is lost, and must come back though the game sees no change.
    desktop.act("xdotool mousemove 1399 0");
    program.await_sleeps();
    for x in [1300, 100] {
        desktop.act(&format!("xdotool windowmove {window} {x} 300"));
        program.await_sleeps();
    }
    let is_whole = |shown: &Image| shown.pixel(639, 200) == Some(Color::DARK_SLATE_BLUE);
    eventually("the picture again", || desktop.picture(&window).filter(is_whole));

    desktop.act(&format!("wmctrl -i -c {window}"));
    shows("close again");
    desktop.act(&format!("wmctrl -i -c {window}"));
    assert!(eventually("the end", || program.has_ended()).success());
}

#[test]
fn the_demo_draws_a_count_of_frames_in_a_window_on_each_backend() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir().unwrap());
    for (backend, works) in [("vulkan", true), ("gl", true), ("noop", false)] {
        let path = folder.path().join(backend).with_extension("png");
        let mut command = example("platformer");
        command.args(["--frames", "3", "--screenshot"]).arg(&path).env("WGPU_BACKEND", backend);
        let output = desktop.host(&mut command, "1").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.success() == works && !said.contains("headless"),
            "{backend}: {said}"
        );
        match works {
            true => assert!(
                hero(&Image::load(path).unwrap()).is_some_and(|hero| (hero.x - 160.0).abs() < 8.0)
            ),
            false => assert!(said.contains("no graphics adapter"), "{said}"),
        }
    }
}

#[test]
fn a_text_field_is_edited_and_pastes_into_another_program() {
    let desktop = Desktop::start();
    let _first = Process::spawn(desktop.host(&mut example("text_field"), "1"));
    let window = desktop.window();
    let shows = |part| desktop.await_title(&window, part);
    shows("\"\" 0..0");
    eventually("the keys arrive", || {
        desktop.act("xdotool key ctrl+a 1");
        desktop.text(&format!("xdotool getwindowname {window}"))?.contains('1').then_some(())
    });
    desktop.act("xdotool key ctrl+a 1 2 3 4 space F o x BackSpace g ctrl+shift+Left");
    shows("\"1234 Fog\" 5..8");
    // With Num Lock off, this is the number pad's 7.
    desktop.act("xdotool key ctrl+x KP_Home ctrl+v");
    shows("\"Fog1234 \" 3..3");
    let to = |x| format!("mousemove --window {window} {x} 30");
    desktop.act(&format!("xdotool {} mousedown 1 {} mouseup 1", to(72), to(96)));
    shows("4..6");
    desktop.act("xdotool key ctrl+c Delete");
    shows("\"Fog14 \" 4..4");

    let _second = Process::spawn(desktop.host(&mut example("text_field"), "1"));
    let other = eventually("another window", || Some(desktop.window()).filter(|id| *id != window));
    eventually("the paste", || {
        desktop.act("xdotool key ctrl+a ctrl+v");
        desktop.text(&format!("xdotool getwindowname {other}"))?.contains("\"23\"").then_some(())
    });
}
