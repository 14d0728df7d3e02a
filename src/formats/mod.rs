//! Other tools' file formats: bytes in, plain data out. No GPU and no file system.

#[cfg(feature = "bmfont")]
pub(crate) mod bmfont;
#[cfg(any(feature = "sheets", feature = "bmfont", feature = "effects"))]
pub(crate) mod encoding;
#[cfg(feature = "image")]
pub(crate) mod image;
pub(crate) mod sheet;
#[cfg(any(feature = "sheets", feature = "bmfont"))]
mod xml;
