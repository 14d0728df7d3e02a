//! A sheet's frames as pictures.

use spritebatch::*;
use support::render;

/// Copies what is drawn, with no blending, onto a clear picture.
pub fn draw(
    width: u32,
    height: u32,
    sampler: Sampler,
    draw: impl FnOnce(&mut Sprites<'_>),
) -> Image {
    let options = BatchOptions::new().blend(Blend::OPAQUE).sampler(sampler);
    render(width, height, Color::TRANSPARENT, |batch| draw(&mut batch.begin(options)))
}

/// A region as it is drawn: upright and untrimmed.
pub fn picture(region: &Region) -> Image {
    draw(region.width(), region.height(), Sampler::POINT_CLAMP, |sprites| {
        sprites.draw(region, Sprite::at(Vec2::ZERO).origin(Vec2::ZERO));
    })
}

pub fn pictures(sheet: &Sheet) -> Vec<Image> {
    sheet.frames().iter().map(|frame| picture(frame.region())).collect()
}

pub fn cycle(animation: &Animation) -> Vec<usize> {
    animation.cycle_frames().map(SheetFrame::index).collect()
}
