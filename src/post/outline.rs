//! A line around everything in a target.

use super::passes::{Passes, pixels_of};
use crate::base::{Color, Result, Sprite};
use crate::gpu::{BatchOptions, Effect, Gpu, RenderTarget, Texture};
use glam::Vec2;

/// Each pixel looks this far for ink at most.
const MAX_PIXELS: f32 = 128.0;

/// Draws a line around all that a transparent target holds, with round corners. A hero who is made
/// of many sprites gets one outline.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The default is white.
    pub color: Color,
    /// In the target's units, up to 128 of its pixels. The default is 1.
    pub thickness: f32,
    effect: Effect,
}

impl Outline {
    /// Compiles it.
    ///
    /// # Errors
    /// If the device cannot.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let effect = Effect::new(gpu, include_str!("../../shaders/post/outline.wgsl"))?;
        Ok(Self { color: Color::WHITE, thickness: 1.0, effect })
    }

    /// A copy with the outline under it, of the same size and units.
    ///
    /// # Errors
    /// As [`Passes::pass`].
    pub fn apply(&self, passes: &mut impl Passes, source: &RenderTarget) -> Result<RenderTarget> {
        let reach = (source.scale() * self.thickness.max(0.0)).min(Vec2::splat(MAX_PIXELS));
        let along_rows = self.effect.apply(passes, source, &[reach.x, reach.y, 0.0, 0.0])?;
        let result = passes.pass(pixels_of(source), |batch| {
            let (mut sprites, all) =
                (batch.begin(BatchOptions::new()), Sprite::dest(source.rect()));
            sprites.with_effect(&self.effect, &[reach.x, reach.y, 1.0, 0.0], |sprites| {
                sprites.draw(&along_rows as &Texture, all.tint(self.color));
            });
            sprites.draw(source as &Texture, all);
        });
        Ok(result?.with_units(source.units()))
    }
}
