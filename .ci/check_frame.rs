//! Checks the picture that `examples/headless.rs` wrote, in a project outside the repository.

use spritebatch::{Color, Image};

fn main() {
    let frame = Image::load("frame.png").unwrap();
    let seen = [(0, 0), (16, 16), (24, 16), (200, 30)].map(|(x, y)| frame.pixel(x, y).unwrap());
    assert_eq!(seen, [Color::CORNFLOWER_BLUE, Color::WHITE, Color::GRAY, Color::GOLD]);
}
