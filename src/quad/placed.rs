//! Transforming and flashing quads after they were recorded, within their 48 bytes where that can be.
//!
//! An instance that *leans* is a parallelogram: its position is its first corner, and its size and
//! origin are its two edges. That frees the angle. A picture keeps its flash there, and a box its own
//! height, in units in which its width is the length of its first edge.

use super::{Instance, flag};
use crate::base::{Bounds, Color};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Vec2, vec2};

/// Follows each [`Window`](super::Window) of a run that has meshes. It holds what no instance has
/// room for.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Free {
    /// The two columns and the shift of a transform that the quad still needs.
    transform: [Vec2; 3],
    flash: Color,
    pub(crate) intensity: f32,
    /// These two are texels of the geometry, or 0 for none.
    pub(crate) gradient: u32,
    pub(crate) clips: u32,
    /// A mesh's, in the geometry's texels and in 16-bit words.
    pub(crate) first_vertex: u32,
    pub(crate) first_index: u32,
}

impl Free {
    pub(crate) const NONE: Self = Self::new(Affine2::IDENTITY, Color::TRANSPARENT);

    pub(crate) const fn new(transform: Affine2, flash: Color) -> Self {
        let [a, b, c, d] = transform.matrix2.to_cols_array();
        Self {
            transform: [vec2(a, b), vec2(c, d), transform.translation],
            flash,
            intensity: 1.0,
            gradient: 0,
            clips: 0,
            first_vertex: 0,
            first_index: 0,
        }
    }

    pub(crate) fn transform(&self) -> Affine2 {
        Affine2::from_cols(self.transform[0], self.transform[1], self.transform[2])
    }

    /// The same, for geometry that has this many texels before it.
    pub(crate) fn after_texels(mut self, count: u32) -> Self {
        self.gradient += flag::when(self.gradient != 0, count);
        self.clips += flag::when(self.clips != 0, count);
        self.first_vertex += count;
        self.first_index += count * 8;
        self
    }
}

/// A transform and a flash, studied once for many quads.
pub(crate) struct Placing {
    transform: Affine2,
    flash: Color,
    /// If it keeps shapes: the scale, which mirrors in y if at all, and then the angle.
    similar: Option<(Vec2, f32)>,
}

impl Placing {
    pub(crate) fn new(transform: Affine2, flash: Color) -> Self {
        let (x, y) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let (scale, side) = (x.length(), x.perp_dot(y).signum());
        let is_similar = (x.perp() * side - y).abs().max_element() <= scale * 1e-6;
        let similar = is_similar.then(|| (vec2(scale, scale * side), x.to_angle()));
        Self { transform, flash, similar }
    }

    /// For a quad that the shader must place.
    pub(crate) fn free(&self) -> Free {
        Free::new(self.transform, self.flash)
    }

    /// Changes the instance, and returns what is left for the shader to do. `is_graded` says that it
    /// has more than its tint under the flash.
    pub(crate) fn apply(&self, instance: &mut Instance, is_graded: bool) -> Option<Free> {
        let (kind, flashes) = (instance.kind(), self.flash != Color::TRANSPARENT);
        let (x, y) = (self.transform.matrix2.x_axis, self.transform.matrix2.y_axis);
        let is_picture = kind < flag::KIND_BOX;
        // A corner's radius and an outline cannot be stretched.
        let stretches = is_picture || instance.bar().is_some();
        match self.similar {
            None if kind == flag::KIND_LINE => {
                instance.flags |= flag::FORM_PLACED;
                return Some(self.free());
            }
            Some((scale, _)) if kind == flag::KIND_LINE => self.move_line(instance, scale.x),
            _ if is_picture && flashes => self.lean(instance),
            _ if stretches && x.y == 0.0 && y.x == 0.0 && instance.angle == 0.0 => {
                self.turn(instance, vec2(x.x, y.y), 0.0);
            }
            Some((scale, angle)) => self.turn(instance, scale, angle),
            None => self.lean(instance),
        }
        if !is_picture && flashes {
            if is_graded {
                return Some(Free::new(Affine2::IDENTITY, self.flash));
            }
            let strength = instance.tint.to_array().into_iter().fold(0, u8::max);
            let mixed = over(self.flash * Color::from([strength; 4]), instance.tint, self.flash.a);
            instance.tint = Color { a: instance.tint.a, ..mixed };
        }
        None
    }

    fn turn(&self, instance: &mut Instance, scale: Vec2, angle: f32) {
        instance.position = self.transform.transform_point2(instance.position);
        (instance.size, instance.origin) = (instance.size * scale, instance.origin * scale);
        instance.angle = angle + instance.angle * scale.y.signum();
        instance.scale_box(scale.x.abs());
    }

    fn lean(&self, instance: &mut Instance) {
        let Instance { position, size, origin, angle, .. } = *instance;
        let turn = if angle == 0.0 { Vec2::X } else { Vec2::from_angle(angle) };
        let matrix = self.transform.matrix2 * Mat2::from_cols(turn, turn.perp());
        instance.position = self.transform.transform_point2(position) - matrix * origin;
        (instance.size, instance.origin) = (matrix.x_axis * size.x, matrix.y_axis * size.y);
        instance.flags |= flag::LEANS;
        let unit = matrix.x_axis.length();
        instance.scale_box(unit);
        instance.angle = match instance.kind() {
            flag::KIND_BOX => size.y.abs() * unit,
            _ => bytemuck::cast(self.flash),
        };
    }

    fn move_line(&self, instance: &mut Instance, scale: f32) {
        let [a, b, c, d] = instance.line_corners().map(|at| self.transform.transform_point2(at));
        (instance.position, instance.size, instance.origin) = (a, b, c);
        (instance.source, instance.angle) = (bytemuck::cast(d), instance.angle * scale);
    }
}

/// `top`, and what a flash of this amount leaves of `under`.
pub(crate) fn over(top: Color, under: Color, amount: u8) -> Color {
    let (top, left) = (top.to_array(), (under * Color::from([u8::MAX - amount; 4])).to_array());
    std::array::from_fn(|channel| top[channel].saturating_add(left[channel])).into()
}

impl Instance {
    /// Scales the radius and the outline, if it has them.
    fn scale_box(&mut self, factor: f32) {
        if self.kind() == flag::KIND_BOX {
            self.source = bytemuck::cast(bytemuck::cast::<_, Vec2>(self.source) * factor);
        }
    }

    /// `fade` is how far it reaches past each side, as a share of itself.
    pub(super) fn leaning_bounds(&self, fade: f32) -> Bounds {
        let edges = self.size.abs() + self.origin.abs();
        let centre = self.position + (self.size + self.origin) / 2.0;
        Bounds::from_center_size(centre, edges * (1.0 + 2.0 * fade))
    }
}
