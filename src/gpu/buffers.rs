//! Splitting data at a device's buffer size.

use crate::base::{Error, Result};
use crate::gpu::Gpu;
use std::ops::Range;

/// Buffers are multiples of this, which both instance strides and the 256 bytes between uniforms
/// divide, so that nothing of those sizes lies across two.
pub(crate) const GRAIN: usize = 3840;

impl Gpu {
    /// The size of the largest buffer that we make, a multiple of [`GRAIN`].
    pub(crate) fn max_buffer_bytes(&self) -> Result<usize> {
        let limit = self.limits().max_buffer_size.min(256 << 20) as usize;
        if limit < GRAIN {
            let message =
                format!("the device's max_buffer_size is {limit}: raise it to at least {GRAIN}");
            return Err(Error::too_large(message));
        }
        Ok(limit / GRAIN * GRAIN)
    }
}

/// Cuts a range wherever it passes a multiple of `step`.
pub(crate) fn split_at_multiples(
    mut range: Range<usize>,
    step: usize,
) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let part = range.start..range.end.min((range.start / step + 1) * step);
        range.start = part.end;
        (!part.is_empty()).then_some(part)
    })
}
