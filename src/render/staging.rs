//! Reusable memory for uploads.
//!
//! wgpu's belt has one chunk size, so either large uploads are slow or many small ones hoard memory.
//! Here chunks double in size from 4 kB to 1 MB.

use crate::base::{Error, ErrorKind, Result, lock};
use crate::gpu::geometry::copies;
use crate::gpu::{Gpu, LEAST_BUFFER_BYTES};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

const SIZES: usize = 9;

#[derive(Default)]
pub(super) struct Staging {
    /// Mapped chunks, by size.
    idle: Arc<Mutex<[Vec<Chunk>; SIZES]>>,
    /// Those that the uploader is writing, and how much of each it has used.
    open: Vec<(Chunk, usize)>,
    bytes: Arc<AtomicUsize>,
}

struct Chunk {
    buffer: wgpu::Buffer,
    class: usize,
    total: Arc<AtomicUsize>,
}

/// Copies go through the encoder, so that they are ordered with its passes, which the queue's
/// writes are not. Its chunks stay mapped until it is dropped, so that small uploads can share one.
pub(super) struct Uploader<'a> {
    pub(super) gpu: &'a Gpu,
    pub(super) staging: &'a mut Staging,
    pub(super) encoder: &'a mut wgpu::CommandEncoder,
}

/// A part of a chunk, to write in and to copy from.
pub(super) struct OpenChunk {
    pub(super) view: wgpu::BufferViewMut,
    pub(super) buffer: wgpu::Buffer,
    pub(super) offset: u64,
}

impl Uploader<'_> {
    /// Copies whole texels into a texture of data, from this one on.
    pub(super) fn write_texels(
        &mut self,
        to: &wgpu::TextureView,
        first: usize,
        bytes: &[u8],
    ) -> Result<()> {
        let largest = LEAST_BUFFER_BYTES << largest_class(self.gpu.max_buffer_bytes()?);
        for (range, to, layout, size) in copies(to.texture(), first, bytes.len(), largest) {
            let (mut chunk, _) = self.open(range.len(), 1)?;
            chunk.view.copy_from_slice(&bytes[range]);
            let layout = wgpu::TexelCopyBufferLayout { offset: chunk.offset, ..layout };
            let from = wgpu::TexelCopyBufferInfo { buffer: &chunk.buffer, layout };
            self.encoder.copy_buffer_to_texture(from, to, size);
        }
        Ok(())
    }

    /// Memory for at least one of `count` items of `stride` bytes, and how many it holds.
    pub(super) fn open(&mut self, stride: usize, count: usize) -> Result<(OpenChunk, usize)> {
        let Self { gpu, staging, .. } = self;
        let fits = |(chunk, used): &mut (Chunk, usize)| *used + stride * count <= chunk.size();
        let open = match staging.open.pop_if(fits) {
            Some(open) => open,
            None => (staging.take(gpu, stride * count, gpu.max_buffer_bytes()?)?, 0),
        };
        let (chunk, used) = staging.open.push_mut(open);
        let (offset, count) = (*used as u64, count.min(chunk.size() / stride));
        *used += stride * count;
        let buffer = chunk.buffer.clone();
        let view = buffer.get_mapped_range_mut(offset..*used as u64).map_err(|error| {
            // It could not be unmapped either.
            staging.open.pop();
            Error::new(ErrorKind::Device, format!("the device is lost or out of memory: {error}"))
        })?;
        Ok((OpenChunk { view, buffer, offset }, count))
    }
}

/// Each chunk comes back once the encoder's work is done. If that is never submitted, the chunk is
/// dropped with it.
impl Drop for Uploader<'_> {
    fn drop(&mut self) {
        for (chunk, _) in self.staging.open.drain(..) {
            let (buffer, idle) = (chunk.buffer.clone(), Arc::downgrade(&self.staging.idle));
            buffer.unmap();
            self.encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Write, .., move |mapped| {
                if let (Ok(()), Some(idle)) = (mapped, idle.upgrade()) {
                    lock(&idle)[chunk.class].push(chunk);
                }
            });
        }
    }
}

impl Staging {
    /// A mapped chunk that holds `wanted` bytes, or else the largest one within `limit`.
    fn take(&self, gpu: &Gpu, wanted: usize, limit: usize) -> Result<Chunk> {
        let enough = wanted.div_ceil(LEAST_BUFFER_BYTES).next_power_of_two().ilog2();
        let class = (enough as usize).min(largest_class(limit));
        if let Some(idle) = lock(&self.idle)[class].pop() {
            return Ok(idle);
        }
        let buffer = gpu.allocate_buffer(&wgpu::BufferDescriptor {
            label: Some("spritebatch staging"),
            size: (LEAST_BUFFER_BYTES << class) as u64,
            usage: wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC,
            mapped_at_creation: true,
        })?;
        self.bytes.fetch_add(LEAST_BUFFER_BYTES << class, Ordering::Relaxed);
        Ok(Chunk { buffer, class, total: self.bytes.clone() })
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }
}

fn largest_class(max_buffer_bytes: usize) -> usize {
    ((max_buffer_bytes / LEAST_BUFFER_BYTES).ilog2() as usize).min(SIZES - 1)
}

impl Chunk {
    fn size(&self) -> usize {
        LEAST_BUFFER_BYTES << self.class
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        self.total.fetch_sub(self.size(), Ordering::Relaxed);
    }
}
