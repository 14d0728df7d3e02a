//! A sprite, worked out for the size of what it draws.

use super::{Bounds, Color, Flip, Sprite};
use glam::{Affine2, Mat2, Vec2, vec2};

/// Where a [`Sprite`] puts something of a known size. [`Sprite::placement`] makes it.
///
/// A `Drawable` lays itself out in a box from (0, 0) to [`size`](Self::size), in units of its own.
/// This takes those to the batch's coordinates, whatever anchor, destination or flip was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// Where the origin lands.
    pub position: Vec2,
    /// The box's size, in its own units.
    pub size: Vec2,
    /// The box's size once it is scaled.
    pub drawn_size: Vec2,
    /// The point of the flipped box that lands on the position.
    pub origin: Vec2,
    /// The batch's units for each of the box's.
    pub scale: Vec2,
    /// Clockwise about the origin, in radians.
    pub rotation: f32,
    /// How the contents are mirrored inside the box.
    pub flip: Flip,
    /// The sprite's tint.
    pub tint: Color,
    /// The sprite's depth.
    pub depth: f32,
}

impl Sprite {
    /// Works the sprite out for a box of this size. `pivot` is the origin unless the sprite has one.
    #[inline(always)]
    pub fn placement(&self, size: Vec2, pivot: Vec2) -> Placement {
        let own = self.origin.map(|origin| if self.anchored { origin * size } else { origin });
        let origin = own.unwrap_or(pivot);
        let drawn_size = self.size.unwrap_or(size) * self.scale;
        Placement {
            position: self.position,
            size,
            drawn_size,
            origin: Vec2::select(self.origin_mirror().axes(), size - origin, origin),
            scale: if self.size.is_some() { drawn_size / size } else { self.scale },
            rotation: self.rotation,
            flip: self.flip,
            tint: self.tint,
            depth: self.depth,
        }
    }
}

impl Placement {
    /// From the box's units to the batch's coordinates.
    pub fn transform(&self) -> Affine2 {
        let flipped = self.flip.axes();
        let into_box = Affine2::from_scale_angle_translation(
            Vec2::select(flipped, Vec2::NEG_ONE, Vec2::ONE),
            0.0,
            Vec2::select(flipped, self.size, Vec2::ZERO) - self.origin,
        );
        Affine2::from_scale_angle_translation(self.scale, self.rotation, self.position) * into_box
    }

    /// What skews the placed box, as if that had come before its scale and rotation.
    pub(crate) fn leaning(&self, skew: Vec2) -> Affine2 {
        if skew == Vec2::ZERO {
            return Affine2::IDENTITY;
        }
        let (aspect, turn) = (self.scale.x / self.scale.y, Mat2::from_angle(self.rotation));
        let lean = Mat2::from_cols(vec2(0.0, skew.y / aspect), vec2(skew.x * aspect, 0.0));
        let lean = turn * lean * turn.transpose();
        Affine2::from_mat2_translation(Mat2::IDENTITY + lean, -(lean * self.position))
    }

    /// From (0, 0) and (1, 1) to the box's top-left and bottom-right corners, whatever the flip.
    pub(crate) fn frame(&self) -> Affine2 {
        // A level line has no height.
        let size = Vec2::select(self.drawn_size.cmpeq(Vec2::ZERO), Vec2::ONE, self.drawn_size);
        let turn = Vec2::from_angle(self.rotation);
        let corner = self.position - turn.rotate(self.origin * self.scale);
        Affine2::from_cols(turn * size.x, turn.perp() * size.y, corner)
    }

    /// The upright bounds, in the batch's coordinates, of an area of the box: a clip or a hit box.
    pub fn bounds(&self, area: impl Into<Bounds>) -> Bounds {
        area.into().transformed(self.transform())
    }

    /// The sprite for a part that is placed in the box's units: it moves, turns, scales, flips and
    /// fades with the whole, and its depth is added to the whole's.
    ///
    /// Under an uneven scale, a turned part is stretched along its own axes and does not lean.
    #[inline]
    pub fn part(&self, part: impl Into<Sprite>) -> Sprite {
        let (part, flipped) = (part.into(), self.flip.axes());
        let point = Vec2::select(flipped, self.size - part.position, part.position);
        let arm = (point - self.origin) * self.scale;
        let is_mirrored = (flipped.x != flipped.y) != (self.scale.x * self.scale.y < 0.0);
        Sprite {
            position: self.position + Vec2::from_angle(self.rotation).rotate(arm),
            scale: part.scale * self.scale,
            rotation: self.rotation + if is_mirrored { -part.rotation } else { part.rotation },
            flip: part.flip.then(self.flip),
            mirror: part.origin_mirror().then(self.flip),
            fills: false,
            tint: part.tint * self.tint,
            depth: part.depth + self.depth,
            ..part
        }
    }
}
