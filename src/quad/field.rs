//! Pictures that hold distances, as some fonts do. `shaders/field.wgsl` shades them.

use super::flag;
use super::{Instance, Window};

/// How to read a picture whose texels are distances to an edge, with one half on the edge and more
/// inside. It is sharp at any scale. [`Quads::push_field`](crate::Quads::push_field) draws it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DistanceField {
    /// The distance between the values 0 and 1, in texels.
    pub range: f32,
    /// Whether the distance is in the alpha channel. Otherwise it is the median of red, green and
    /// blue, which serves a multi-channel field and a grey one.
    pub in_alpha: bool,
    /// Moves the edge outwards by this many texels, as an outline needs. It stops short of half the
    /// range, where the distances end.
    pub grow: f32,
    /// The width of the edge in texels, if that is more than a pixel.
    pub softness: f32,
}

impl DistanceField {
    /// A sharp field in the colour channels.
    pub const fn new(range: f32) -> Self {
        Self { range, in_alpha: false, grow: 0.0, softness: 0.0 }
    }
}

impl Instance {
    /// The same picture, read as a field.
    pub(crate) fn as_field(self, field: DistanceField) -> (Self, Window) {
        let DistanceField { range, in_alpha, grow, softness } = field;
        let form = if in_alpha { flag::FORM_ALPHA_FIELD } else { flag::FORM_COLOR_FIELD };
        let mut instance = self.through_window();
        instance.flags |= form;
        (instance, Window::of_numbers([range, grow, softness, 0.0]))
    }
}
