//! Rectangles in world units.

use crate::base::Rect;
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

    /// Bounds from their top-left corner and their size, as vectors.
    #[inline]
    pub fn from_position_size(position: Vec2, size: Vec2) -> Self {
        Self { min: position, max: position + size }
    }

    /// Bounds of this size around a point.
    #[inline]
    pub fn from_center_size(center: Vec2, size: Vec2) -> Self {
        Self::from_position_size(center - size / 2.0, size)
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

    /// Whether they have no area.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether the point is inside. The right and bottom edges are outside.
    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        (point.cmpge(self.min) & point.cmplt(self.max)).all()
    }

    /// Whether the two share any area. Touching edges do not count.
    #[inline]
    pub fn intersects(self, other: impl Into<Self>) -> bool {
        self.intersection(other).is_some()
    }

    /// The area that the two share, if there is any.
    #[inline]
    pub fn intersection(self, other: impl Into<Self>) -> Option<Self> {
        let other = other.into();
        let shared = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        (self.reaches(other) && !shared.is_empty()).then_some(shared)
    }

    /// The smallest bounds that hold both.
    #[must_use]
    #[inline]
    pub fn union(self, other: impl Into<Self>) -> Self {
        let other = other.into();
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The same bounds, moved.
    #[must_use]
    #[inline]
    pub fn offset(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The bounds with each side pushed outwards, or inwards by a negative amount.
    #[must_use]
    #[inline]
    pub fn inflate(self, x: f32, y: f32) -> Self {
        Self { min: self.min - vec2(x, y), max: self.max + vec2(x, y) }
    }

    /// A cheaper `intersects` for culling, to which a line or a point counts too.
    #[inline]
    pub(crate) fn reaches(self, other: Self) -> bool {
        (self.min.cmplt(other.max) & other.min.cmplt(self.max)).all()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shared_area_is_an_intersection() {
        let bounds = Bounds::from_center_size(vec2(5.0, 5.0), vec2(4.0, 2.0));
        assert_eq!(bounds, Bounds::new(3.0, 4.0, 4.0, 2.0));
        assert!(bounds.intersects(bounds.offset(vec2(3.5, 0.0))));
        assert!(!bounds.intersects(bounds.offset(vec2(4.0, 0.0))));
        let shared = bounds.intersection(Rect::new(0, 0, 4, 9));
        assert_eq!(shared, Some(Bounds::new(3.0, 4.0, 1.0, 2.0)));
        let point = Bounds::from_position_size(bounds.center(), Vec2::ZERO);
        assert!(point.is_empty() && !point.intersects(bounds) && !bounds.intersects(point));
    }
}
