//! The guard that `begin` returns.

use super::{Drawable, Quads, Retained, SpriteBatch};
use crate::base::{Bounds, Sprite};
use crate::gpu::{Blend, Effect};
use crate::quad::Motion;
use glam::Affine2;
use std::time::Duration;

/// The sprites of one [`begin`](SpriteBatch::begin).
///
/// Drawing cannot fail here. What is wrong shows when the batch is prepared.
#[derive(Debug)]
pub struct Sprites<'a> {
    batch: &'a mut SpriteBatch,
}

impl<'a> Sprites<'a> {
    pub(super) fn new(batch: &'a mut SpriteBatch) -> Self {
        Self { batch }
    }

    /// Draws a texture, a region or anything else that is [`Drawable`]. The second argument is a
    /// [`Sprite`], or just a position or a destination rectangle.
    // Inlined, so that the parts of `Sprite` that a call leaves alone cost nothing.
    #[inline(always)]
    pub fn draw(&mut self, picture: &(impl Drawable + ?Sized), sprite: impl Into<Sprite>) {
        let sprite = sprite.into();
        let foot = self.batch.foot(sprite.get_position());
        Quads::new(self.batch, foot).draw(picture, sprite);
    }

    /// As [`draw`](Self::draw), for a sprite of a [`Retained`] that changes with the time given to
    /// [`draw_retained_at`](Self::draw_retained_at). The picture may be an
    /// [`Animation`](crate::Animation). Outside a `Retained` it makes the batch an error.
    pub fn draw_moving(
        &mut self,
        picture: &(impl Drawable + ?Sized),
        sprite: impl Into<Sprite>,
        motion: Motion,
    ) {
        let (sprite, first) = (sprite.into(), self.batch.len());
        self.draw(picture, sprite);
        let transform = self.batch.pose.transform;
        let pivot = transform.transform_point2(sprite.get_position());
        let motion = motion.transformed(transform.matrix2);
        self.batch.carried.motions.push((first..self.batch.len(), motion, pivot));
    }

    /// Draws a retained batch with this `begin`'s transform, state, effect and clip, over what was
    /// drawn before it and under what is drawn after. A sort does not reach across it.
    pub fn draw_retained(&mut self, retained: &Retained) {
        self.draw_retained_at(retained, Duration::ZERO);
    }

    /// As [`draw_retained`](Self::draw_retained), with its animations and motions as they are at
    /// `time` and not at zero. Times may come in any order.
    pub fn draw_retained_at(&mut self, retained: &Retained, time: Duration) {
        self.batch.push_retained(retained, time);
    }

    /// Moves, turns, scales or skews what `draw` draws, so that a panel's children or a hero's
    /// parts can be placed in coordinates of their own.
    ///
    /// Transforms nest, with clips too. What is inside stays in the sort, with its feet where they
    /// land, and no draw call ends.
    pub fn transformed<R>(
        &mut self,
        transform: Affine2,
        draw: impl FnOnce(&mut Sprites<'_>) -> R,
    ) -> R {
        self.quads().transformed(transform, as_sprites(draw))
    }

    /// Shows only the part inside `clip` of what `draw` draws.
    ///
    /// The clip is in the same coordinates as the sprites, so it moves and turns with the
    /// transform. Clips nest, and do not disturb a sort.
    pub fn clipped<R>(
        &mut self,
        clip: impl Into<Bounds>,
        draw: impl FnOnce(&mut Sprites<'_>) -> R,
    ) -> R {
        self.quads().clipped(clip, as_sprites(draw))
    }

    /// Blends what `draw` draws in another way than the `begin` says. It stays in the sort, and in
    /// drawing order each change of blend ends a draw call.
    pub fn with_blend<R>(&mut self, blend: Blend, draw: impl FnOnce(&mut Sprites<'_>) -> R) -> R {
        self.quads().with_blend(blend, as_sprites(draw))
    }

    /// Colours what `draw` draws with an effect, in place of any outer one.
    ///
    /// `uniforms` is copied now. It has the layout of the effect's `var<uniform>`, with or without
    /// the padding at its end, and is `&()` for an effect that has none. What is drawn stays in the
    /// sort, and in drawing order each change of effect or uniforms ends a draw call.
    pub fn with_effect<R>(
        &mut self,
        effect: &Effect,
        uniforms: &impl bytemuck::NoUninit,
        draw: impl FnOnce(&mut Sprites<'_>) -> R,
    ) -> R {
        self.quads().with_effect(effect, uniforms, as_sprites(draw))
    }

    /// The number of quads in the whole batch so far, which is the next one's number.
    pub fn quad_count(&self) -> usize {
        self.batch.len()
    }

    /// For opening a scope. Each draw inside it works out a foot of its own.
    fn quads(&mut self) -> Quads<'_> {
        Quads::new(self.batch, 0.0)
    }
}

fn as_sprites<R>(draw: impl FnOnce(&mut Sprites<'_>) -> R) -> impl FnOnce(&mut Quads<'_>) -> R {
    |quads| draw(&mut Sprites::new(quads.batch))
}
