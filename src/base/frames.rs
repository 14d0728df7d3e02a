//! What sheet files and animations agree on about frames.

use super::{Error, Result};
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
pub(crate) fn without_picture_extension(name: &str) -> &str {
    const PICTURES: [&str; 13] = [
        "png", "jpg", "jpeg", "gif", "bmp", "tga", "tif", "tiff", "psd", "svg", "webp", "ase",
        "aseprite",
    ];
    match name.rsplit_once('.') {
        Some((bare, end)) if PICTURES.iter().any(|known| end.eq_ignore_ascii_case(known)) => bare,
        _ => name,
    }
}
