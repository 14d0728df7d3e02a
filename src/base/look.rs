//! The settings of a sprite that the batch applies, whatever is drawn.

use super::{Color, Sprite};
use glam::Vec2;

/// A `Drawable` never sees these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Look {
    pub(crate) skew: Vec2,
    /// The colour times the amount.
    pub(crate) flash: Color,
    pub(crate) intensity: f32,
    pub(crate) corner_colors: Option<[Color; 4]>,
    pub(crate) is_additive: bool,
}

impl Look {
    pub(crate) const NONE: Self = Self {
        skew: Vec2::ZERO,
        flash: Color::TRANSPARENT,
        intensity: 1.0,
        corner_colors: None,
        is_additive: false,
    };

    /// Whether it takes more than a flag.
    #[inline(always)]
    pub(crate) fn needs_scope(&self) -> bool {
        Self { is_additive: false, ..*self } != Self::NONE
    }
}

impl Sprite {
    /// Leans it about its origin, before any scale and rotation: (x, y) goes to
    /// (x + `factors.x` * y, y + `factors.y` * x). The factor for an angle is its tangent.
    #[inline]
    pub const fn skew(mut self, factors: Vec2) -> Self {
        self.look.skew = factors;
        self
    }

    /// Multiplies it by a gradient between its top-left, top-right, bottom-left and bottom-right
    /// corners. They turn with the sprite, but a flip does not move them.
    #[inline]
    pub const fn corner_colors(mut self, colors: [Color; 4]) -> Self {
        self.look.corner_colors = Some(colors);
        self
    }

    /// Moves its colours towards one, by an amount from 0 to 1, and keeps its shape: the flash of
    /// an enemy that is hit. It comes after the tint and any effect, and ends no draw call.
    #[inline]
    pub fn flash(mut self, color: Color, amount: f32) -> Self {
        self.look.flash = color * amount.min(1.0);
        self
    }

    /// Adds its light to what is under it, as a glow or a spark does. Its alpha counts once, where
    /// [`Blend::ADDITIVE`](crate::Blend::ADDITIVE) counts it twice. Under the default blend it ends
    /// no draw call.
    #[inline]
    pub const fn additive(mut self) -> Self {
        self.look.is_additive = true;
        self
    }

    /// Multiplies the tint's red, green and blue by a number that may be above 1. A target of
    /// floats keeps the result, and any other stops at white.
    #[inline]
    pub const fn intensity(mut self, factor: f32) -> Self {
        self.look.intensity = factor;
        self
    }
}
