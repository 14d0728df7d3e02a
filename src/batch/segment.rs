//! A recorded batch as it is read: one segment at a time.

use super::Retained;
use crate::base::Bounds;
use crate::gpu::{BatchOptions, Effect, Texture};
use crate::quad::instance::{Extra, Instance};
use std::ops::Range;

/// Sprites that share their state and are sorted together, or one retained batch.
pub(crate) struct Segment<'a> {
    pub(crate) options: &'a BatchOptions,
    pub(crate) traits: Traits,
    pub(crate) effect: Option<(&'a Effect, &'a [u8])>,
    /// With the clip that it was drawn under.
    pub(crate) retained: Option<&'a (Retained, Bounds)>,
    pub(crate) instances: &'a [Instance],
    /// Texture indices, in order of first use.
    pub(crate) used: &'a [u32],
    /// Positions in `marks` and `feet` count from the batch's start, not from here.
    pub(super) first: usize,
    pub(super) marks: &'a [(usize, Extra)],
    pub(super) feet: &'a [(Range<usize>, f32)],
    /// The batch's textures, and the place among them of each index.
    pub(super) held: &'a [Texture],
    pub(super) places: &'a [u32],
}

impl<'a> Segment<'a> {
    /// The texture with an index from `used`.
    pub(crate) fn texture(&self, index: u32) -> &'a Texture {
        &self.held[self.places[index as usize] as usize]
    }

    pub(crate) fn textures(&self) -> impl Iterator<Item = &'a Texture> {
        self.used.iter().map(|&index| self.texture(index))
    }

    /// `slots`, or 1 if a texture here cannot share a draw call.
    pub(crate) fn limit_slots(&self, slots: usize) -> usize {
        if self.textures().any(Texture::binds_alone) { 1 } else { slots }
    }

    /// Above every texture index here.
    pub(super) fn index_limit(&self) -> usize {
        self.places.len().max(1)
    }

    pub(crate) fn has_extras(&self) -> bool {
        !self.marks.is_empty()
    }
}

/// What a segment's instances ask of the renderer, as a set of bits.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits(u8);

impl Traits {
    /// Some are of a kind that the plain shader does not draw.
    pub(crate) const RICH: Self = Self(1);
    /// Some show a region, which cannot repeat.
    pub(crate) const REGION: Self = Self(2);
    /// Beside some source rectangle lies another picture, which filtering could reach.
    pub(crate) const NEIGHBOURS: Self = Self(4);

    pub(crate) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
