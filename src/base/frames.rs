//! What sheet files and animations agree on about frames.

use super::{Error, Result};
use std::sync::Arc;
use std::time::Duration;

/// The layer and the user data of each of a frame's cels that has some.
pub(crate) type CelData = Arc<[(Arc<str>, Arc<str>)]>;

/// How long a frame lasts where the format has no durations.
pub(crate) const DEFAULT_FRAME_TIME: Duration = Duration::from_millis(100);
/// The most frames in one sheet or animation.
pub(crate) const MAX_FRAMES: usize = 100_000;

/// Time is counted in ticks, this many to the nanosecond. A speed is then a whole number of ticks
/// for each nanosecond, nothing is ever rounded, and many short steps equal one long one.
pub(crate) const TICKS_PER_NANO: u32 = 1 << 16;

/// A speed, in ticks for each nanosecond.
#[inline]
pub(crate) fn rate(speed: f32) -> u32 {
    (f64::from(speed) * f64::from(TICKS_PER_NANO) + 0.5) as u32
}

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
    const PICTURES: [&str; 16] = [
        "png", "jpg", "jpeg", "gif", "bmp", "tga", "tif", "tiff", "psd", "svg", "webp", "ase",
        "aseprite", "dds", "qoi", "xnb",
    ];
    match name.rsplit_once('.') {
        Some((bare, end)) if PICTURES.iter().any(|known| end.eq_ignore_ascii_case(known)) => bare,
        _ => name,
    }
}
