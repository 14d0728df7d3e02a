//! Comparisons and assertions.

use crate::{area, pixels};
use spritebatch::{Color, Image};

/// The largest difference in any channel.
pub fn distance(a: Color, b: Color) -> u8 {
    (0..4).map(|channel| a.to_array()[channel].abs_diff(b.to_array()[channel])).max().unwrap()
}

/// The number of pixels that differ by more than `tolerance`.
pub fn outliers(a: &Image, b: &Image, tolerance: u8) -> usize {
    assert_eq!(a.rect(), b.rect());
    a.pixels().iter().zip(b.pixels()).filter(|&(&a, &b)| distance(a, b) > tolerance).count()
}

#[track_caller]
pub fn assert_near(actual: Color, expected: Color, tolerance: u8) {
    assert!(distance(actual, expected) <= tolerance, "{actual:?} is not {expected:?}");
}

#[track_caller]
pub fn assert_same(actual: &Image, expected: &Image, tolerance: u8) {
    assert_eq!(actual.rect(), expected.rect());
    for (i, (&a, &b)) in (0..).zip(actual.pixels().iter().zip(expected.pixels())) {
        let (x, y) = (i % actual.width(), i / actual.width());
        assert!(distance(a, b) <= tolerance, "at ({x}, {y}), {a:?} is not {b:?}");
    }
}

/// Asserts that there is an error, and that its message has all these parts.
#[track_caller]
pub fn assert_error<T: std::fmt::Debug>(result: spritebatch::Result<T>, parts: &[&str]) {
    assert_mentions(result.unwrap_err(), parts);
}

#[track_caller]
pub fn assert_mentions(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} are not all in: {message}");
}


#[track_caller]
pub fn assert_pixels(image: &Image, expected: impl Fn(u32, u32) -> Color) {
    for (x, y, color) in pixels(image) {
        assert_eq!(color, expected(x, y), "at ({x}, {y})");
    }
}

/// Asserts that two pictures are equal, and not merely both empty.
#[track_caller]
pub fn assert_same_ink(actual: &Image, expected: &Image) {
    assert!(area(expected) > 0.0, "nothing was drawn");
    assert_same(actual, expected, 0);
}
