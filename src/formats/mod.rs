//! Other tools' file formats: bytes in, plain data out.

#[cfg(feature = "bmfont")]
pub(crate) mod bmfont;
#[cfg(any(feature = "sheets", feature = "bmfont", feature = "effects"))]
pub(crate) mod encoding;
pub(crate) mod files;
#[cfg(all(feature = "image", not(target_arch = "wasm32")))]
mod gif_recorder;
#[cfg(feature = "image")]
pub(crate) mod image;
#[cfg(feature = "sheets")]
pub(crate) mod sheet;
#[cfg(any(feature = "sheets", feature = "bmfont"))]
mod xml;

#[cfg(feature = "bmfont")]
pub use bmfont::BmFont;
#[cfg(all(feature = "image", not(target_arch = "wasm32")))]
pub use gif_recorder::GifRecorder;
