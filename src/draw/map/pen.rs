//! From rectangles of a layer to quads.

use super::stance::Stance;
use crate::base::{Bounds, Color, Flip, Placement, Rect, Sprite, Turn};
use crate::batch::{Drawable, Quads};
use crate::gpu::{Region, Texture};
use crate::quad::{Quad, Sampling};
use glam::{Affine2, BVec2, Vec2, Vec2Swizzles};

/// Where a layer's pixels lie in the batch: `position + rotate(pixel * scale)`.
///
/// All of a layer's upright quads have that one position, and differ in their origins. So the corner
/// that two tiles share is the same sum for both, and no crack opens under any camera.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    /// Has the position, the rotation, the depth and the tint.
    quad: Quad,
    /// Negative where the sprite is flipped.
    scale: Vec2,
    flip: BVec2,
    /// Whether each tile has a foot of its own.
    pub has_feet: bool,
}

impl Pen {
    pub fn new(placement: &Placement, has_feet: bool) -> Self {
        let (position, flip) = (placement.transform().translation, placement.flip.axes());
        Self {
            quad: Quad { position, ..Quad::whole(placement, Rect::default()) }
                .sampling(Sampling::Source),
            scale: Vec2::select(flip, -placement.scale, placement.scale),
            flip,
            has_feet,
        }
    }

    pub fn point(&self, pixel: Vec2) -> Vec2 {
        self.quad.position + self.step(pixel)
    }

    pub fn step(&self, pixels: Vec2) -> Vec2 {
        Vec2::from_angle(self.quad.rotation).rotate(pixels * self.scale)
    }

    pub fn is_opaque(&self) -> bool {
        self.quad.tint.a == u8::MAX
    }

    /// Bounds in the layer around some in the batch, unless a number is bad.
    pub fn pixels_in(&self, area: Bounds) -> Option<Bounds> {
        let Bounds { min, max } = area;
        let turn = Vec2::from_angle(-self.quad.rotation);
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)];
        let corners = corners.map(|corner| turn.rotate(corner - self.quad.position) / self.scale);
        let is_good = corners.iter().all(|corner| corner.is_finite());
        is_good.then(|| Bounds::around(corners))
    }

    /// The pen whose (0, 0) is at `pixel`, turned about it and scaled.
    pub fn moved(mut self, pixel: Vec2, angle: f32, scale: f32) -> Self {
        self.quad.position = self.point(pixel);
        self.quad.rotation += angle * self.scale.element_product().signum();
        self.scale *= scale;
        self
    }

    /// The pen that has a transform worked in, unless that would skew it.
    pub fn transformed(mut self, transform: Affine2) -> Option<Self> {
        let (x, y) = (transform.x_axis, transform.y_axis);
        if x.y == 0.0 && y.x == 0.0 && self.quad.rotation == 0.0 {
            self.scale *= Vec2::new(x.x, y.y);
        } else if y.abs_diff_eq(x.perp(), x.length() * 1e-6) {
            self.scale *= x.length();
            self.quad.rotation += x.to_angle();
        } else {
            return None;
        }
        self.quad.position = transform.transform_point2(self.quad.position);
        Some(self)
    }

    pub fn tinted(mut self, tint: Color) -> Self {
        self.quad.tint = self.quad.tint * tint;
        self
    }

    /// The quad over `area`. The caller gives it a source.
    #[inline(always)]
    pub fn quad(&self, area: Bounds, flip: BVec2) -> Quad {
        // An edge is rounded to 1/4096, so that a size is exact and leads to the next tile's edge.
        let [a, b] = [area.min, area.max].map(|edge| edge * self.scale + 4096.0 - 4096.0);
        let (first, last) = (Vec2::select(self.flip, b, a), Vec2::select(self.flip, a, b));
        let flip = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both]
            [(flip ^ self.flip).bitmask() as usize];
        Quad { origin: -first, size: last - first, flip, ..self.quad }
    }

    /// `foot` is in the batch's coordinates.
    #[inline(always)]
    pub fn tile(
        &self,
        quads: &mut Quads<'_>,
        picture: &Region,
        stance: Stance,
        foot: impl FnOnce() -> Vec2,
    ) {
        self.part(quads, picture, (picture.content(), stance), foot);
    }

    /// Draws a part of a picture's content, where the stance of the whole picture puts it.
    #[inline(always)]
    pub fn part(
        &self,
        quads: &mut Quads<'_>,
        picture: &Region,
        (part, stance): (Rect, Stance),
        foot: impl FnOnce() -> Vec2,
    ) {
        let quad = if stance.angle == 0.0 {
            self.upright(picture, part, stance)
        } else {
            let middle = stance.area.center();
            let area = stance.area.offset(-middle);
            self.moved(middle, stance.angle, 1.0).upright(picture, part, Stance { area, ..stance })
        };
        if self.has_feet {
            let foot = foot();
            quads.draw(&Single(picture.texture(), quad), Sprite::at(foot).foot(foot.y));
        } else {
            quads.push(picture.texture(), quad);
        }
    }

    #[inline(always)]
    fn upright(
        &self,
        picture: &Region,
        part: Rect,
        Stance { mut area, is_transposed, flip, .. }: Stance,
    ) -> Quad {
        let mut source = picture.area();
        if part.size() != picture.size() {
            source = picture.locate(part);
            let Bounds { min, max } = part.into();
            let [min, max] = [min, max].map(|corner| corner / picture.size());
            let [min, max] = if is_transposed { [min.yx(), max.yx()] } else { [min, max] };
            let ends = [Vec2::select(flip, 1.0 - max, min), Vec2::select(flip, 1.0 - min, max)];
            let [min, max] = ends.map(|share| area.min + share * area.size());
            area = Bounds { min, max };
        }
        // To transpose is to turn and then mirror, which may undo the turn that it is stored in.
        let (turn, mirror) = match (is_transposed, picture.turn()) {
            (false, turn) => (turn, BVec2::FALSE),
            (true, Turn::None) => (Turn::CounterClockwise, BVec2::new(true, false)),
            (true, Turn::Clockwise) => (Turn::None, BVec2::new(true, false)),
            (true, Turn::CounterClockwise) => (Turn::None, BVec2::new(false, true)),
        };
        Quad { source, ..self.quad(area, flip ^ mirror) }.turned(turn)
    }
}

/// Only a drawable can be given a foot.
struct Single<'a>(&'a Texture, Quad);

impl Drawable for Single<'_> {
    #[inline(always)]
    fn record(&self, quads: &mut Quads<'_>, _: &Sprite) {
        quads.push(self.0, self.1);
    }
}
