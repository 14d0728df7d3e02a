//! Sprite sheets as plain data, and the readers of the files that describe them.

mod direction;
#[cfg(feature = "sheets")]
pub(crate) mod read;
mod slice;

pub use direction::AnimationDirection;
pub use slice::Slice;
pub(crate) use slice::Slices;

use crate::{Error, Result};
use std::time::Duration;

/// How long a frame lasts where the format has no durations.
pub(crate) const DEFAULT_FRAME_TIME: Duration = Duration::from_millis(100);
/// The most frames in one sheet or animation.
pub(crate) const MAX_FRAMES: usize = 100_000;

pub(crate) fn check_frame_count(count: usize) -> Result<()> {
    if count > MAX_FRAMES {
        return Err(Error::too_large(format!(
            "{count} frames are above the limit of {MAX_FRAMES}: split the sheet"
        )));
    }
    Ok(())
}

/// A frame's name without the extension of the picture that it came from.
pub(crate) fn bare(name: &str) -> &str {
    const PICTURES: [&str; 13] = [
        "png", "jpg", "jpeg", "gif", "bmp", "tga", "tif", "tiff", "psd", "svg", "webp", "ase",
        "aseprite",
    ];
    match name.rsplit_once('.') {
        Some((bare, end)) if PICTURES.iter().any(|known| end.eq_ignore_ascii_case(known)) => bare,
        _ => name,
    }
}
