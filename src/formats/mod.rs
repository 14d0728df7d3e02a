//! Other tools' file formats: bytes in, plain data out.

#[cfg(feature = "bmfont")]
pub(crate) mod bmfont;
#[cfg(any(feature = "aseprite", feature = "xnb"))]
mod cursor;
#[cfg(feature = "image")]
mod dds;
pub(crate) mod files;
#[cfg(all(feature = "image", not(target_arch = "wasm32")))]
mod gif_recorder;
#[cfg(feature = "image")]
pub(crate) mod image;
#[cfg(feature = "maps")]
pub(crate) mod map;
#[cfg(feature = "image")]
pub(crate) mod nine_patch;
mod panics;
#[cfg(feature = "image")]
pub(crate) mod picture_font;
#[cfg(feature = "sheets")]
pub(crate) mod sheet;
#[cfg(feature = "image")]
mod texels;
#[cfg(any(feature = "sheets", feature = "bmfont"))]
mod xml;
#[cfg(feature = "xnb")]
pub(crate) mod xnb;

#[cfg(feature = "bmfont")]
pub use bmfont::BmFont;
#[cfg(all(feature = "image", not(target_arch = "wasm32")))]
pub use gif_recorder::GifRecorder;
pub(crate) use panics::catch_panic;

/// The most pictures that one sheet or font may name, and the most files in a multipack.
#[cfg(any(feature = "sheets", feature = "bmfont"))]
pub(crate) const MAX_PAGES: usize = 1024;
/// The most pixels that one sheet or font may need in memory at once. It is a gibibyte, and
/// several times a large font for all of Chinese.
#[cfg(any(feature = "sheets", feature = "bmfont"))]
pub(crate) const MAX_HELD_PIXELS: u64 = 1 << 28;
