//! Every bit of an instance's flags. The shaders get these constants with `SB_` before their names.

use crate::base::{Flip, Turn};

/// Defines constants, and a string that defines the same ones in WGSL.
macro_rules! shared_with_wgsl {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub(crate) const $name: u32 = $value;)*

        pub(crate) fn wgsl() -> String {
            [$(format!("const SB_{} = {}u;\n", stringify!($name), $name)),*].concat()
        }
    };
}
pub(crate) use shared_with_wgsl;

shared_with_wgsl! {
    KIND = 3;
    KIND_PICTURE = 0;
    /// A picture whose source is in its [`Window`](super::Window).
    KIND_WINDOW = 1;
    /// This kind and the next have no texture.
    KIND_BOX = 2;
    KIND_LINE = 3;

    FLIP_X = 1 << 2;
    FLIP_Y = 1 << 3;
    TURNED_CLOCKWISE = 1 << 4;
    TURNED_COUNTER_CLOCKWISE = 1 << 5;
    /// Sampling stays inside the source on an axis where the sampler clamps.
    CLAMP_TO_SOURCE = 1 << 6;
    /// Sampling stays inside the source on an axis where the sampler repeats.
    NO_REPEAT = 1 << 7;
    /// Transparent pixels were cut off this side of the upright picture.
    TRIMMED_LEFT = 1 << 8;
    TRIMMED_TOP = 1 << 9;
    TRIMMED_RIGHT = 1 << 10;
    TRIMMED_BOTTOM = 1 << 11;
    TRIMMED = TRIMMED_LEFT | TRIMMED_TOP | TRIMMED_RIGHT | TRIMMED_BOTTOM;
    /// A picture or a box is a parallelogram: see `placed.rs`.
    LEANS = 1 << 12;
    /// Its alpha is dropped at the very end, so that the default blend adds it.
    ADDITIVE = 1 << 13;
    /// The bits from here up hold the texture's number.
    TEXTURE_SHIFT = 14;

    /// Only `KIND_PICTURE` is trimmed. In the other kinds, those bits pick a rarer form.
    FORM = TRIMMED;
    /// Triangles, textured or white. This form and the next two have a [`Free`](super::Free).
    FORM_MESH = 1 << 8;
    /// White triangles of [`EdgeVertex`](super::EdgeVertex).
    FORM_SMOOTH_MESH = 2 << 8;
    /// A line that is stretched or skewed.
    FORM_PLACED = 3 << 8;
    /// Parts of an ellipse. From here on, a form's numbers are in its window.
    FORM_PIE = 4 << 8;
    FORM_ARC = 5 << 8;
    FORM_ROUND_ARC = 6 << 8;
    /// Distance fields, in the alpha or in the median of the colours.
    FORM_ALPHA_FIELD = 7 << 8;
    FORM_COLOR_FIELD = 8 << 8;

    /// A line has no picture, so its style takes the bits of a picture's.
    LINE_JOINED_START = 1 << 2;
    LINE_JOINED_END = 1 << 3;
    LINE_ROUND = 1 << 4;
}

/// The most textures that the flags can tell apart.
pub(crate) const MAX_TEXTURES: usize = 1 << (u32::BITS - TEXTURE_SHIFT);

#[inline(always)]
pub(crate) const fn when(condition: bool, flag: u32) -> u32 {
    if condition { flag } else { 0 }
}

#[inline(always)]
pub(crate) fn flipped(flip: Flip) -> u32 {
    when(flip.axes().x, FLIP_X) | when(flip.axes().y, FLIP_Y)
}

#[inline(always)]
pub(crate) fn turned(turn: Turn) -> u32 {
    match turn {
        Turn::None => 0,
        Turn::Clockwise => TURNED_CLOCKWISE,
        Turn::CounterClockwise => TURNED_COUNTER_CLOCKWISE,
    }
}

/// The sides are left, top, right and bottom.
#[inline(always)]
pub(crate) fn trimmed([left, top, right, bottom]: [bool; 4]) -> u32 {
    when(left, TRIMMED_LEFT)
        | when(top, TRIMMED_TOP)
        | when(right, TRIMMED_RIGHT)
        | when(bottom, TRIMMED_BOTTOM)
}
