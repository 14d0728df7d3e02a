//! A picture repeated over a rectangle.

use super::{Fill, NineSlice};
use crate::base::{Borders, Placement, Sprite};
use crate::batch::{Drawable, Quads};
use crate::gpu::Region;
use glam::Vec2;

/// A picture repeated over a rectangle.
///
/// It is drawn as a [`NineSlice`] is. It takes one quad, however many tiles it has, under any sampler.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Tiled(NineSlice);

impl Tiled {
    /// Repeats a texture or a region from the rectangle's top-left corner.
    pub fn new(region: impl Into<Region>) -> Self {
        let (region, borders) = (region.into(), Borders::default());
        Self(NineSlice {
            region,
            borders,
            padding: borders,
            stretches: None,
            fill: [Fill::Tile; 2],
            pixel_size: 1.0,
            scroll: Vec2::ZERO,
            link: Default::default(),
        })
    }

    /// The point of the pattern that is at the rectangle's corner, in the picture's pixels. Raising
    /// it moves the pattern up and left.
    pub fn scroll(mut self, offset: Vec2) -> Self {
        self.0.scroll = offset;
        self
    }

    /// As [`NineSlice::pixel_size`].
    pub fn pixel_size(self, size: f32) -> Self {
        Self(self.0.pixel_size(size))
    }
}

impl Drawable for Tiled {
    #[inline]
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        self.0.record(quads, sprite);
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        self.0.placement(sprite)
    }
}
