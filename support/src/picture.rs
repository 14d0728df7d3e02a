//! Making pictures, and asking about them.

use spritebatch::*;

/// A picture whose bytes are taken for straight alpha, as a file's are.
pub fn straight(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Image {
    let bytes = Image::from_fn(width, height, color).unwrap().into_rgba();
    Image::from_rgba(width, height, bytes).unwrap()
}

/// An opaque picture with no symmetry, and no two pixels alike.
pub fn pattern(width: u32, height: u32, seed: u32) -> Image {
    let color = |x: u32, y: u32| {
        let [r, g, b] = [x * 37 + seed * 11, y * 53 + seed * 71, x * y * 19 + seed * 29];
        Color::rgb(r as u8, g as u8, b as u8)
    };
    Image::from_fn(width, height, color).unwrap()
}

/// A [`pattern`] that is clear in places and translucent in others.
pub fn worn_pattern(width: u32, height: u32, seed: u32) -> Image {
    let opaque = pattern(width, height, seed);
    let color = |x: u32, y: u32| {
        let Color { r, g, b, .. } = at(&opaque, x, y);
        Color::from_straight(r | 64, g, b, [255, 255, 140, 255, 0][(x + 2 * y + seed) as usize % 5])
    };
    Image::from_fn(width, height, color).unwrap()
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

pub fn at(image: &Image, x: u32, y: u32) -> Color {
    image.pixel(x, y).unwrap()
}

pub fn count(image: &Image, color: Color) -> usize {
    image.pixels().iter().filter(|&&pixel| pixel == color).count()
}
