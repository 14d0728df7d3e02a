//! Fonts and text. Each kind of font turns a `Text` into the same `Block` of placed glyphs, which
//! is then measured, drawn or kept, so the three cannot disagree.

mod bitmap;
mod block;
mod content;
mod draw;
mod font;
#[cfg(feature = "ttf")]
mod ttf;

pub use bitmap::{FontMetrics, Glyph};
pub use content::{Align, Text};
pub use draw::TextLayout;
pub use font::Font;

/// Tab stops are this many spaces apart.
const TAB_SPACES: u16 = 4;

/// Whether the bytes start as a TrueType or OpenType file does, compressed or not.
#[cfg(any(feature = "bmfont", feature = "ttf"))]
pub(crate) fn is_ttf(bytes: &[u8]) -> bool {
    matches!(
        bytes.first_chunk(),
        Some(b"\0\x01\0\0" | b"OTTO" | b"true" | b"ttcf" | b"wOFF" | b"wOF2")
    )
}
