//! Quads whose frame the shader picks and places, and how they fit an instance.
//!
//! The size and the origin are the sprite's own, and the source holds a rate, a reel and modes.

use super::flag::when;
use super::motion::mode;
use super::{Instance, Quad};
use crate::base::{Bounds, Rect, Sprite};
use glam::Vec2;

/// The extremes of an animation's frames, in their pixels.
#[derive(Clone, Copy)]
pub(crate) struct FrameSizes {
    pub(crate) least: Vec2,
    pub(crate) greatest: Vec2,
    pub(crate) farthest_origin: Vec2,
}

impl Instance {
    pub(crate) fn animated(sprite: &Sprite, texture: u32) -> Self {
        let (unit, mirror) =
            (sprite.placement(Vec2::ONE, Vec2::ZERO), sprite.origin_mirror().axes());
        let origin = sprite.get_origin().or(sprite.get_anchor());
        let modes = when(sprite.get_size().is_some(), mode::SIZED)
            | when(origin.is_some(), mode::OWN_ORIGIN)
            | when(sprite.get_anchor().is_some(), mode::ANCHORED)
            | when(mirror.x, mode::MIRROR_X)
            | when(mirror.y, mode::MIRROR_Y);
        Self {
            origin: origin.unwrap_or_default(),
            source: bytemuck::cast([0, modes]),
            ..Quad::whole(&unit, Rect::default()).instance(texture)
        }
    }

    /// The same animated quad, which now knows what it plays.
    pub(crate) fn playing(self, reel: usize, rate: u32) -> Self {
        let modes = self.words()[1] | (reel as u32) << mode::REEL_SHIFT;
        Self { source: bytemuck::cast([rate, modes]), ..self }
    }

    pub(crate) fn reel_and_rate(&self) -> (usize, u32) {
        let [rate, modes] = self.words();
        ((modes >> mode::REEL_SHIFT) as usize, rate)
    }

    /// An ordinary quad that is about as large as an animated one which shows a frame of this size.
    pub(crate) fn about(self, frame: Vec2) -> Self {
        let size = if self.has(mode::SIZED) { self.size } else { self.size * frame };
        Self { size, origin: size / 2.0, ..self }
    }

    /// Bounds that hold an animated quad in every frame.
    pub(crate) fn bounds_of_frames(&self, sizes: FrameSizes) -> Bounds {
        let origin = match (self.has(mode::ANCHORED), self.has(mode::OWN_ORIGIN)) {
            (true, _) => self.origin * sizes.greatest,
            (_, true) => self.origin,
            _ => sizes.farthest_origin,
        };
        let scale = if self.has(mode::SIZED) { self.size / sizes.least } else { self.size };
        // A trimmed side fades out over half a texel.
        let radius = ((sizes.greatest + origin.abs() + 0.5) * scale).length();
        Bounds { min: self.position - radius, max: self.position + radius }
    }

    /// Its source and its flags, as a row of the table holds a frame's.
    pub(crate) fn source_and_flags(&self) -> ([u32; 2], u32) {
        (self.words(), self.flags)
    }

    fn words(&self) -> [u32; 2] {
        bytemuck::cast(self.source)
    }

    fn has(&self, mode: u32) -> bool {
        self.words()[1] & mode != 0
    }
}
