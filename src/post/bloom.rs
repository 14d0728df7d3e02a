//! A glow around what is bright.

use super::Blur;
use super::passes::{Passes, pixels_of};
use crate::base::{Result, Sprite};
use crate::gpu::{BatchOptions, Effect, Gpu, RenderTarget, Texture};

/// Makes the bright parts of a target glow.
#[derive(Clone, Debug)]
pub struct Bloom {
    /// What is brighter than this, from 0 to 1 in its brightest channel, glows. The default is 0.7.
    pub threshold: f32,
    /// How much of the glow is added. The default is 1.
    pub strength: f32,
    /// How far it spreads, as [`Blur::radius`]. The default is 8.
    pub radius: f32,
    blur: Blur,
    bright: Effect,
}

impl Bloom {
    /// Compiles it.
    ///
    /// # Errors
    /// If the device cannot.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let bright = Effect::new(gpu, include_str!("../../shaders/post/bright.wgsl"))?;
        Ok(Self { threshold: 0.7, strength: 1.0, radius: 8.0, blur: Blur::new(gpu)?, bright })
    }

    /// A copy with the glow added, of the same size and units.
    ///
    /// # Errors
    /// As [`Passes::pass`].
    pub fn apply(&self, passes: &mut impl Passes, source: &RenderTarget) -> Result<RenderTarget> {
        let mut blur = self.blur.clone();
        blur.radius = self.radius;
        let threshold = if self.threshold > 0.0 { self.threshold } else { 0.0 };
        let bright = self.bright.apply(passes, source, &threshold)?;
        let glow = blur.apply_small(passes, &bright)?;
        let result = passes.pass(pixels_of(source), |batch| {
            let (mut sprites, all) =
                (batch.begin(BatchOptions::new()), Sprite::dest(source.rect()));
            sprites.draw(source as &Texture, all);
            sprites.draw(&glow as &Texture, all.intensity(self.strength).additive());
        });
        Ok(result?.with_units(source.units()))
    }
}
