//! Rectangles in whole pixels.

use crate::base::Bounds;
use glam::{IVec2, Vec2, ivec2, vec2};

/// A rectangle in whole pixels: XNA's `Rectangle`.
///
/// It includes its left and top edges, and not its right and bottom ones. Arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub width: i32,
    /// The height.
    pub height: i32,
}

impl Rect {
    /// A rectangle from its top-left corner and its size.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { x, y, width, height }
    }

    /// The left edge.
    #[inline]
    pub const fn left(self) -> i32 {
        self.x
    }

    /// The top edge.
    #[inline]
    pub const fn top(self) -> i32 {
        self.y
    }

    /// The first column past the rectangle.
    #[inline]
    pub const fn right(self) -> i32 {
        self.x.saturating_add(self.width)
    }

    /// The first row past the rectangle.
    #[inline]
    pub const fn bottom(self) -> i32 {
        self.y.saturating_add(self.height)
    }

    /// The top-left corner.
    #[inline]
    pub const fn position(self) -> Vec2 {
        vec2(self.x as f32, self.y as f32)
    }

    /// The width and height.
    #[inline]
    pub const fn size(self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    /// The centre, not rounded.
    #[inline]
    pub fn center(self) -> Vec2 {
        self.position() + self.size() / 2.0
    }

    /// Whether it covers no pixel.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.width <= 0 || self.height <= 0
    }

    /// Whether the point is inside.
    pub fn contains(self, point: Vec2) -> bool {
        Bounds::from(self).contains(point)
    }

    /// Whether all of `other` is inside.
    pub fn contains_rect(self, other: Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }

    /// Whether the two share a pixel. Touching edges do not count.
    pub fn intersects(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    /// The pixels that the two share, if there are any.
    #[inline]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self::between(self.min().max(other.min()), self.max().min(other.max()));
        (!shared.is_empty()).then_some(shared)
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::spanning(self.min().min(other.min()), self.max().max(other.max()))
    }

    /// The same rectangle, moved.
    #[must_use]
    #[inline]
    pub const fn offset(self, x: i32, y: i32) -> Self {
        Self { x: self.x.saturating_add(x), y: self.y.saturating_add(y), ..self }
    }

    /// The rectangle with each side pushed outwards, or inwards by a negative amount.
    #[must_use]
    pub fn inflate(self, x: i32, y: i32) -> Self {
        Self::spanning(
            self.min().saturating_sub(ivec2(x, y)),
            self.max().saturating_add(ivec2(x, y)),
        )
    }

    /// The same pixels, for a rectangle that was given from its right or its bottom edge.
    pub(crate) fn with_positive_size(self) -> Self {
        Self::between(self.min().min(self.max()), self.min().max(self.max()))
    }

    /// Whether it reaches past `inner` on the left, the top, the right and the bottom.
    #[inline]
    pub(crate) fn sides_beyond(self, inner: Self) -> [bool; 4] {
        [
            self.x < inner.x,
            self.y < inner.y,
            self.right() > inner.right(),
            self.bottom() > inner.bottom(),
        ]
    }

    /// The rectangle at (0, 0) that covers a picture.
    #[inline]
    pub(crate) fn of_size(width: u32, height: u32) -> Self {
        let [width, height] = [width, height].map(|side| side.min(i32::MAX as u32) as i32);
        Self::new(0, 0, width, height)
    }

    /// Where the size would not fit, the part nearest the origin is kept, since that is in view.
    pub(crate) fn spanning(min: IVec2, max: IVec2) -> Self {
        let fitting = max.saturating_sub(IVec2::MAX).min(IVec2::MIN / 2);
        Self::between(min.max(fitting), max)
    }

    #[inline]
    fn min(self) -> IVec2 {
        ivec2(self.x, self.y)
    }

    #[inline]
    fn max(self) -> IVec2 {
        ivec2(self.right(), self.bottom())
    }

    #[inline]
    fn between(min: IVec2, max: IVec2) -> Self {
        let size = max.saturating_sub(min);
        Self::new(min.x, min.y, size.x, size.y)
    }
}

impl std::fmt::Display for Rect {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn right_and_bottom_edges_are_outside() {
        let rect = Rect::new(10, 20, 30, 41);
        assert_eq!((rect.right(), rect.bottom(), rect.center()), (40, 61, vec2(25.0, 40.5)));
        assert!(rect.contains(vec2(10.0, 20.0)) && !rect.contains(vec2(40.0, 30.0)));
        assert!(rect.intersects(rect.offset(29, 0)) && !rect.intersects(rect.offset(30, 0)));
        assert_eq!(rect.intersection(Rect::new(0, 0, 15, 25)), Some(Rect::new(10, 20, 5, 5)));
        assert_eq!(rect.union(Rect::new(0, 0, 1, 1)), Rect::new(0, 0, 40, 61));
        assert!(rect.contains_rect(rect.inflate(-1, 0)) && !rect.contains_rect(rect.inflate(0, 1)));
    }

    #[test]
    fn extreme_values_saturate() {
        let huge = Rect::new(i32::MIN, i32::MAX, i32::MIN, i32::MAX);
        assert!(!huge.inflate(i32::MAX, i32::MIN).offset(-1, 1).intersects(huge));
        assert_eq!(huge.union(Rect::new(0, 0, 5, 5)).width, i32::MAX);
    }
}
