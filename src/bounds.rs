//! Rectangles in world units.

use crate::Rect;
use glam::{Affine2, Vec2, vec2};

/// An upright rectangle in world units, which need not be whole. A [`Rect`] converts into it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The top-left corner.
    pub min: Vec2,
    /// The bottom-right corner.
    pub max: Vec2,
}

impl Bounds {
    /// Covers nothing, and leaves anything as it is in a union.
    pub(crate) const NOWHERE: Self = Self { min: Vec2::MAX, max: Vec2::MIN };
    pub(crate) const EVERYWHERE: Self = Self { min: Vec2::MIN, max: Vec2::MAX };

    /// Bounds from their top-left corner and their size.
    #[inline]
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: vec2(x, y), max: vec2(x + width, y + height) }
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The centre.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether the point is inside. The right and bottom edges are outside.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (point.cmpge(self.min) & point.cmplt(self.max)).all()
    }

    /// Whether the two overlap. Touching edges do not count.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all()
    }

    /// The area that the two share, if there is any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        (self.intersects(other) && shared.min.cmplt(shared.max).all()).then_some(shared)
    }

    /// The smallest bounds that hold both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The bounds with each side pushed outwards, or inwards by a negative amount.
    #[must_use]
    #[inline]
    pub fn inflate(self, x: f32, y: f32) -> Self {
        Self { min: self.min - vec2(x, y), max: self.max + vec2(x, y) }
    }

    /// The upright bounds of the four transformed corners.
    #[inline]
    pub(crate) fn transformed(self, transform: Affine2) -> Self {
        let Self { min, max } = self;
        Self::around(
            [min, vec2(max.x, min.y), vec2(min.x, max.y), max]
                .map(|corner| transform.transform_point2(corner)),
        )
    }

    #[inline]
    pub(crate) fn around(points: [Vec2; 4]) -> Self {
        let [a, b, c, d] = points;
        Self { min: a.min(b).min(c.min(d)), max: a.max(b).max(c.max(d)) }
    }
}

impl From<Rect> for Bounds {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { min: rect.position(), max: rect.position() + rect.size() }
    }
}
