//! Fonts and text. Each kind of font lays a `Text` out in one way, whether it is then measured, drawn
//! or kept, so the three cannot disagree.

mod bitmap;
mod content;
mod draw;
mod font;
mod lines;
#[cfg(feature = "ttf")]
mod ttf;

pub use bitmap::{FontMetrics, Glyph};
pub use content::{Align, Text};
pub use draw::TextLayout;
pub use font::Font;

/// Tab stops are this many spaces apart.
const TAB_SPACES: u16 = 4;

/// A place where a word may be broken. It shows only there, as a hyphen.
const SOFT_HYPHEN: char = '\u{ad}';

/// Whether it may run past the end of a wrapped line, and is dropped there.
fn hangs(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\u{3000}')
}

/// Whether the bytes start as a TrueType or OpenType file does, compressed or not.
#[cfg(any(feature = "image", feature = "ttf"))]
pub(crate) fn is_ttf(bytes: &[u8]) -> bool {
    matches!(
        bytes.first_chunk(),
        Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2")
    )
}
