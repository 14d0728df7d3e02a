//! Fonts and text. Each kind of font lays a `Text` out in one way, whether it is then measured, drawn
//! or kept, so the three cannot disagree.

mod backing;
mod bitmap;
mod carets;
mod content;
mod draw;
mod font;
mod inline;
mod letters;
mod lines;
mod live;
mod mask;
mod shelves;
#[cfg(feature = "ttf")]
mod ttf;

pub use bitmap::{FontMetrics, Glyph};
pub use content::{Align, Text};
pub use draw::TextLayout;
pub use font::Font;
pub use letters::{Letter, Letters};

use crate::base::Color;
use crate::batch::Quads;
use glam::{DMat4, Mat4, Vec2};

/// Tab stops are this many spaces apart.
const TAB_SPACES: u16 = 4;

/// A place where a word may be broken. It shows only there, as a hyphen.
const SOFT_HYPHEN: char = '\u{ad}';

/// Whether it may run past the end of a wrapped line, and is dropped there.
fn hangs(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\u{3000}')
}

/// The tint for an emoji, a picture or an outline, which fades with the text but does not take its
/// colour.
fn only_fading(color: Color) -> Color {
    // A glowing tint has more colour than alpha, and may have no alpha at all.
    let strength = color.r.max(color.g).max(color.b).max(color.a);
    Color::new(strength, strength, strength, color.a)
}

/// From a text's batch to the target's pixels. A font's display scale stands in where the `begin`
/// has no scale to tell of, as in a `Retained` or under a 3D camera.
fn to_pixels(quads: &Quads<'_>, display_scale: f32) -> DMat4 {
    let options = quads.options();
    let is_scaled = options.transform != Mat4::IDENTITY || options.window_scale != Vec2::ONE;
    if is_scaled && !options.is_projection {
        return quads.to_pixels();
    }
    DMat4::from_scale(Vec2::splat(display_scale).extend(1.0).as_dvec3()) * quads.to_pixels()
}

/// How much of a layout is wanted.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Measure,
    Draw,
    /// With the place of each character.
    Keep,
}

/// Whether the bytes start as a TrueType or OpenType file does, compressed or not.
#[cfg(any(feature = "image", feature = "ttf"))]
pub(crate) fn is_ttf(bytes: &[u8]) -> bool {
    matches!(
        bytes.first_chunk(),
        Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2")
    )
}
