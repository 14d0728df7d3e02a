//! The examples, by the pictures that they draw.

use super::example;
use spritebatch::*;
use support::*;

/// Runs an example, which takes the picture's name or else knows it.
fn picture(example_name: &str, file: &str) -> Image {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        example(example_name).arg(file).current_dir(&folder).output().unwrap().status.success()
    );
    Image::load(folder.path().join(file)).unwrap()
}

#[test]
fn headless() {
    let frame = picture("headless", "frame.png");
    let seen = [(0, 0), (16, 16), (24, 16), (200, 30)].map(|(x, y)| at(&frame, x, y));
    assert_eq!(seen, [Color::CORNFLOWER_BLUE, Color::WHITE, Color::GRAY, Color::GOLD]);
}

#[test]
fn with_no_adapter_a_program_says_so() {
    for (variable, value) in [("WGPU_BACKEND", "noop"), ("WGPU_ADAPTER_NAME", "no such card")] {
        let output = example("headless").env(variable, value).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains("no graphics adapter") && said.contains(variable), "{said}");
        assert_eq!(output.status.code(), Some(1));
    }
}

#[test]
fn host() {
    let frame = picture("host", "host.png");
    for ((x, y), expected) in
        [((5, 5), Color::BLACK), ((70, 135), Color::GOLD), ((240, 186), Color::CRIMSON)]
    {
        assert_near(at(&frame, x, y), expected, 1);
    }
    let cube = at(&frame, 240, 135);
    assert!(cube.b > 120 && cube.r < 100, "the cube should hide the banner: {cube:?}");
}

#[test]
fn effects() {
    let frame = picture("effects", "effects.png");
    let texel =
        |column: u32, x: u32, y: u32| at(&frame, 30 + 84 * column + 6 * x + 2, 30 + 6 * y + 2);
    let expected = [Color::rgb(20, 170, 60), Color::WHITE, Color::RED, Color::ROYAL_BLUE];
    (0..).zip(expected).for_each(|(column, color)| assert_near(texel(column, 6, 5), color, 1));
    assert_near(texel(4, 0, 5), Color::GOLD, 1);
    assert_near(at(&frame, 234, 19), Color { a: 255, ..Color::DARK_SLATE_GRAY * 0.75 }, 1);
}
