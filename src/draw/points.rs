//! Placing what has coordinates of its own, as a shape or a mesh does.

use crate::base::{Placement, Sprite};
use glam::Vec2;

/// Where a sprite puts the box around some points, and that box's corner among them. With no size
/// or anchor, the sprite's origin is in the points' own coordinates and not in the box.
pub(super) fn place_box(sprite: &Sprite, points: impl Iterator<Item = Vec2>) -> (Placement, Vec2) {
    let widen = |(min, max): (Vec2, Vec2), point: Vec2| (min.min(point), max.max(point));
    let (min, max) = points.filter(|point| point.is_finite()).fold((Vec2::MAX, Vec2::MIN), widen);
    let sprite = match (sprite.get_size(), sprite.get_anchor()) {
        (None, None) => sprite.origin(sprite.get_origin().unwrap_or_default() - min),
        _ => *sprite,
    };
    let mut placement = sprite.placement(max - min, Vec2::ZERO);
    // A level line has no height to stretch, whatever the destination's.
    placement.scale = Vec2::select(min.cmplt(max), placement.scale, sprite.get_scale());
    (placement, min)
}

/// A placement whose units are the points' own. It reads them only if the sprite needs their box.
pub(super) fn place_points(sprite: &Sprite, points: impl Iterator<Item = Vec2>) -> Placement {
    let placement = sprite.placement(Vec2::ZERO, Vec2::ZERO);
    if sprite.get_size().or(sprite.get_anchor()).is_none() && !placement.flip.axes().any() {
        return placement;
    }
    let (mut placement, min) = place_box(sprite, points);
    placement.origin += Vec2::select(placement.flip.axes(), -min, min);
    placement
}
