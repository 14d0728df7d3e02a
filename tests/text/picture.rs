//! Drawing into an image, and asking about it.

use crate::common::{self, gpu};
use spritebatch::*;

pub const POINT: BatchOptions = BatchOptions::new().sampler(Sampler::POINT_CLAMP);
pub const BAD_NUMBERS: [f32; 8] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, f32::MIN_POSITIVE, 0.0, -3.0];

/// What `draw` makes of a transparent target.
pub fn picture(
    [width, height]: [u32; 2],
    options: BatchOptions,
    draw: impl FnOnce(&mut Sprites<'_>),
) -> Image {
    common::render(width, height, Color::TRANSPARENT, |batch| draw(&mut batch.begin(options)))
}

/// Draws a batch and empties it.
pub fn flush([width, height]: [u32; 2], batch: &mut SpriteBatch) -> Image {
    common::render(width, height, Color::TRANSPARENT, |empty| std::mem::swap(empty, batch))
}

pub fn texture(image: &Image) -> Texture {
    Texture::from_image(&gpu(), image, TextureOptions::new()).unwrap()
}

/// An opaque picture whose every pixel tells where it is.
pub fn coordinates(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, coordinate).unwrap()
}

pub fn coordinate(x: u32, y: u32) -> Color {
    Color::rgb(x as u8, y as u8, 0x80 | ((x >> 8) << 3 | y >> 8) as u8)
}

pub fn pixels(image: &Image) -> impl Iterator<Item = (u32, u32, Color)> {
    (0..).zip(image.pixels()).map(|(at, &color)| (at % image.width(), at / image.width(), color))
}

/// The rectangle around the pixels that pass the test.
pub fn extent(image: &Image, test: impl Fn(Color) -> bool) -> Rect {
    let found = pixels(image).filter(|&(_, _, color)| test(color));
    found
        .map(|(x, y, _)| Rect::new(x as i32, y as i32, 1, 1))
        .reduce(Rect::union)
        .unwrap_or_default()
}

pub fn ink(image: &Image) -> Rect {
    extent(image, |color| color.a > 0)
}

/// How many pixels' worth is covered.
pub fn area(image: &Image) -> f32 {
    image.pixels().iter().map(|color| u32::from(color.a)).sum::<u32>() as f32 / 255.0
}

pub fn crop(image: &Image, rect: Rect) -> Image {
    let pixel = |x, y| image.pixel(rect.x as u32 + x, rect.y as u32 + y).unwrap();
    Image::from_fn(rect.width as u32, rect.height as u32, pixel).unwrap()
}

#[track_caller]
pub fn assert_pixels(image: &Image, expected: impl Fn(u32, u32) -> Color) {
    for (x, y, color) in pixels(image) {
        assert_eq!(color, expected(x, y), "at ({x}, {y})");
    }
}

#[track_caller]
pub fn assert_same(actual: &Image, expected: &Image) {
    assert!(area(expected) > 0.0, "nothing was drawn");
    common::assert_same(actual, expected, 0);
}
