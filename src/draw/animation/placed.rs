//! Slices in world space.

use crate::base::{Bounds, Slice};
use glam::{Affine2, Vec2, vec2};

/// A [`Slice`] where a sprite puts it: moved, scaled, turned and flipped with the picture.
#[derive(Clone, Copy, Debug)]
pub struct PlacedSlice<'a> {
    slice: &'a Slice,
    transform: Affine2,
}

impl<'a> PlacedSlice<'a> {
    pub(super) fn new(slice: &'a Slice, transform: Affine2) -> Self {
        Self { slice, transform }
    }

    /// The slice as the artist drew it, with its name and user data.
    pub fn slice(&self) -> &'a Slice {
        self.slice
    }

    /// The upright box around it: a hit box.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners())
    }

    /// Where its top-left, top-right, bottom-right and bottom-left corners land.
    pub fn corners(&self) -> [Vec2; 4] {
        let Bounds { min, max } = self.slice.rect().into();
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
            .map(|corner| self.transform.transform_point2(corner))
    }

    /// Where its pivot lands, or its middle if it has none: an attachment point.
    pub fn point(&self) -> Vec2 {
        self.transform.transform_point2(self.slice.point())
    }
}
