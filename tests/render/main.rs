//! The renderer, by its pixels and its counts.

#[path = "../common/mod.rs"]
mod common;

mod assets;
mod atlas;
mod batching;
mod conformance;
#[cfg(feature = "effects")]
mod effects;
mod examples;
mod host;
mod host_pass;
mod host_textures;
mod masks;
mod memory;
mod order;
mod regions;
mod retained;
mod sampling;
mod targets;
mod textures;

use spritebatch::*;

fn solid(color: Color) -> Texture {
    common::texture(1, 1, |_, _| color)
}

/// A picture with no symmetry, and no two pixels alike.
fn pattern(width: u32, height: u32, seed: u32) -> Image {
    Image::from_fn(width, height, |x, y| {
        Color::rgb(
            (x * 37 + seed * 11) as u8,
            (y * 53 + seed * 71) as u8,
            (x * y * 19 + seed * 29) as u8,
        )
    })
    .unwrap()
}

fn upload(image: &Image) -> Texture {
    Texture::from_image(&common::gpu(), image, TextureOptions::new()).unwrap()
}

fn at(image: &Image, x: u32, y: u32) -> Color {
    image.pixel(x, y).unwrap()
}

fn count(image: &Image, color: Color) -> usize {
    image.pixels().iter().filter(|&&pixel| pixel == color).count()
}

/// The result of drawing into a small target.
fn try_draw(record: impl FnOnce(&mut SpriteBatch)) -> Result<Stats> {
    let mut batch = SpriteBatch::new();
    record(&mut batch);
    Renderer::new(&common::gpu()).draw([&batch], &RenderTarget::new(&common::gpu(), 8, 8)?, None)
}

const POINT: BatchOptions = BatchOptions::new().sampler(Sampler::POINT_CLAMP);
