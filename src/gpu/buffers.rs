//! Making and writing buffers and textures.

use super::Gpu;
use crate::base::{Error, Image, Result};
use std::ops::Range;
use std::sync::atomic::Ordering;

/// The least `max_buffer_size` that will do. It is also the smallest upload.
pub(crate) const LEAST_BUFFER_BYTES: usize = 4096;
/// The queue keeps what is written until the next submit, so after this much we make one.
const MAX_QUEUED_BYTES: usize = 32 << 20;
/// What the queue keeps for a write besides its bytes.
const BYTES_A_WRITE: usize = 4096;

thread_local! {
    static MAY_SUBMIT: std::cell::Cell<bool> = const { std::cell::Cell::new(true) };
}

impl Gpu {
    /// Leaves this thread's writes for another to submit. A surface cannot be configured while
    /// some other thread submits.
    #[cfg(all(feature = "image", not(target_arch = "wasm32")))]
    pub(crate) fn never_submit_on_this_thread() {
        MAY_SUBMIT.set(false);
    }

    /// The size of the largest buffer that we make.
    pub(crate) fn max_buffer_bytes(&self) -> Result<usize> {
        let limit = self.limits().max_buffer_size.min(256 << 20) as usize;
        if limit < LEAST_BUFFER_BYTES {
            return Err(Error::too_large(format!(
                "the device's max_buffer_size is {limit}: raise it to at least {LEAST_BUFFER_BYTES}"
            )));
        }
        Ok(limit)
    }

    pub(crate) fn create_buffer(
        &self,
        bytes: usize,
        usage: wgpu::BufferUsages,
    ) -> Result<wgpu::Buffer> {
        self.allocate_buffer(&wgpu::BufferDescriptor {
            label: Some("spritebatch"),
            size: bytes as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub(crate) fn write_buffer(&self, buffer: &wgpu::Buffer, offset: usize, bytes: &[u8]) {
        self.queue().write_buffer(buffer, offset as u64, bytes);
        self.count_queued(bytes.len());
    }

    pub(super) fn write_texture(&self, to: wgpu::TexelCopyTextureInfo<'_>, image: &Image) {
        let (width, height) = (image.width(), image.height());
        self.queue().write_texture(
            to,
            image.as_rgba(),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * 4), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        self.count_queued(image.as_rgba().len());
    }

    /// Says that a submit is coming, which will take all that has been written.
    pub(crate) fn expect_submit(&self) {
        self.queued_bytes().store(0, Ordering::Relaxed);
    }

    /// Keeps memory level in a program that writes and does not draw, as a minimised game does.
    pub(crate) fn count_queued(&self, bytes: usize) {
        let before = self.queued_bytes().fetch_add(bytes + BYTES_A_WRITE, Ordering::Relaxed);
        if before + bytes >= MAX_QUEUED_BYTES && MAY_SUBMIT.get() {
            self.expect_submit();
            // Waiting for the writes before these keeps the device from falling behind for ever.
            let can_wait = cfg!(not(target_arch = "wasm32"));
            let poll =
                if can_wait { wgpu::PollType::wait_indefinitely() } else { wgpu::PollType::Poll };
            // A failed device is reported by the next draw or read.
            self.poll(poll).ok();
            self.queue().submit([]);
        }
    }
}

/// Cuts a range of items that lie `step` to a buffer into each buffer's number and its items there.
pub(crate) fn split_at_multiples(
    mut items: Range<usize>,
    step: usize,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    std::iter::from_fn(move || {
        let (buffer, first) = (items.start / step, items.start % step);
        let count = items.len().min(step - first);
        items.start += count;
        (count > 0).then_some((buffer, first..first + count))
    })
}
