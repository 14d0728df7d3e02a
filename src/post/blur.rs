//! A Gaussian blur.

use super::passes::{Passes, pixels_of};
use crate::base::{Bounds, Result};
use crate::gpu::{BatchOptions, Effect, Gpu, RenderTarget, Texture};
use glam::{UVec2, Vec2};

/// A wider blur is made on a smaller copy, so that any radius costs about the same.
const MAX_PIXELS: f32 = 3.0;

/// A Gaussian blur of a whole target.
#[derive(Clone, Debug)]
pub struct Blur {
    /// Its standard deviation in the target's units, as in CSS. The default is 4.
    pub radius: f32,
    effect: Effect,
}

impl Blur {
    /// Compiles it.
    ///
    /// # Errors
    /// If the device cannot.
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            radius: 4.0,
            effect: Effect::new(gpu, include_str!("../../shaders/post/blur.wgsl"))?,
        })
    }

    /// A blurred copy, of the same size and units.
    ///
    /// # Errors
    /// As [`Passes::pass`].
    pub fn apply(&self, passes: &mut impl Passes, source: &RenderTarget) -> Result<RenderTarget> {
        let blurred = self.apply_small(passes, source)?;
        if blurred.size() == source.size() {
            Ok(blurred)
        } else {
            resize(passes, &blurred, pixels_of(source))
        }
    }

    /// The same, with only as many pixels as it needs.
    pub(super) fn apply_small(
        &self,
        passes: &mut impl Passes,
        source: &RenderTarget,
    ) -> Result<RenderTarget> {
        let (mut picture, radius) = (source.clone(), self.radius.max(0.0));
        loop {
            let size = pixels_of(&picture);
            let half = UVec2::select(
                (picture.scale() * radius).cmpgt(Vec2::splat(MAX_PIXELS)),
                (size + 1) / 2,
                size,
            );
            if half == size {
                break;
            }
            picture = resize(passes, &picture, half)?;
        }
        // Shrinking and enlarging blur too.
        let done = Vec2::select(picture.size().cmplt(source.size()), Vec2::splat(0.25), Vec2::ZERO);
        let pixels = (picture.scale() * radius).min(Vec2::splat(MAX_PIXELS));
        let deviation = (pixels * pixels - done).max(Vec2::splat(1e-4)).map(f32::sqrt);
        let across = self.effect.apply(passes, &picture, &[1.0, 0.0, deviation.x, 0.0])?;
        self.effect.apply(passes, &across, &[0.0, 1.0, deviation.y, 0.0])
    }
}

fn resize(passes: &mut impl Passes, source: &RenderTarget, size: UVec2) -> Result<RenderTarget> {
    let all = Bounds::from_position_size(Vec2::ZERO, size.as_vec2());
    let result =
        passes.pass(size, |batch| batch.begin(BatchOptions::new()).draw(source as &Texture, all));
    Ok(result?.with_units(source.units()))
}
