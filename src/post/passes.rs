//! One step of a chain of full-screen effects.

use crate::base::{Color, Result};
use crate::batch::SpriteBatch;
use crate::gpu::{BatchOptions, Effect, RenderTarget, RenderTargetOptions, Texture};
use crate::render::Renderer;
use glam::UVec2;

/// What can draw into temporary targets: a game's `Frame`, or a [`Renderer`], which submits each
/// pass at once. Full-screen effects take either.
pub trait Passes {
    /// Draws what `record` records into a transparent target of this many pixels, and returns it.
    /// Its memory is used again once it is dropped, so ask for one in each frame.
    ///
    /// # Errors
    /// If the size is empty or too large, or the batch cannot be drawn.
    fn pass(&mut self, size: UVec2, record: impl FnOnce(&mut SpriteBatch)) -> Result<RenderTarget>;
}

impl Passes for Renderer {
    fn pass(&mut self, size: UVec2, record: impl FnOnce(&mut SpriteBatch)) -> Result<RenderTarget> {
        let (target, mut batch) =
            (self.lend_target(size, RenderTargetOptions::new())?, SpriteBatch::new());
        record(&mut batch);
        self.draw([&batch], &target, Some(Color::TRANSPARENT))?;
        Ok(target)
    }
}

impl Effect {
    /// Runs the effect over all of a target, and returns the result, which has the same size and
    /// units. `uniforms` are as in [`Sprites::with_effect`](crate::Sprites::with_effect).
    ///
    /// # Errors
    /// As [`Passes::pass`].
    pub fn apply(
        &self,
        passes: &mut impl Passes,
        source: &RenderTarget,
        uniforms: &impl bytemuck::NoUninit,
    ) -> Result<RenderTarget> {
        let result = passes.pass(pixels_of(source), |batch| {
            batch.begin(BatchOptions::new()).with_effect(self, uniforms, |sprites| {
                sprites.draw(source as &Texture, source.rect());
            });
        });
        Ok(result?.with_units(source.units()))
    }
}

pub(super) fn pixels_of(texture: &Texture) -> UVec2 {
    texture.size().as_uvec2()
}
