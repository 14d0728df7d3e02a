//! Reusable memory for uploads.
//!
//! wgpu's belt has one chunk size, so either large uploads are slow or many small ones hoard memory.
//! Here chunks double in size from 4 kB to 1 MB.

use crate::base::lock;
use crate::gpu::Gpu;
use crate::gpu::buffers::GRAIN;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

const SIZES: usize = 9;

#[derive(Default)]
pub(super) struct Staging {
    /// Mapped chunks, by size.
    idle: Arc<Mutex<[Vec<Chunk>; SIZES]>>,
    bytes: Arc<AtomicUsize>,
}

pub(super) struct Chunk {
    pub(super) buffer: wgpu::Buffer,
    class: usize,
    total: Arc<AtomicUsize>,
}

impl Staging {
    /// A mapped chunk that holds `wanted` bytes, or else the largest one within `limit`.
    pub(super) fn take(&self, gpu: &Gpu, wanted: usize, limit: usize) -> Chunk {
        let enough = wanted.div_ceil(GRAIN).next_power_of_two().ilog2();
        let class = (enough.min((limit / GRAIN).ilog2()) as usize).min(SIZES - 1);
        let idle = lock(&self.idle)[class].pop();
        idle.unwrap_or_else(|| {
            self.bytes.fetch_add(GRAIN << class, Ordering::Relaxed);
            let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
                label: Some("spritebatch staging"),
                size: (GRAIN << class) as u64,
                usage: wgpu::BufferUsages::MAP_WRITE | wgpu::BufferUsages::COPY_SRC,
                mapped_at_creation: true,
            });
            Chunk { buffer, class, total: self.bytes.clone() }
        })
    }

    /// Takes the chunk back once the encoder's work is done. If that is never submitted, the chunk
    /// is dropped with it.
    pub(super) fn recall(&self, chunk: Chunk, encoder: &wgpu::CommandEncoder) {
        let (buffer, idle) = (chunk.buffer.clone(), Arc::downgrade(&self.idle));
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Write, .., move |mapped| {
            if let (Ok(()), Some(idle)) = (mapped, idle.upgrade()) {
                lock(&idle)[chunk.class].push(chunk);
            }
        });
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }
}

impl Chunk {
    pub(super) fn size(&self) -> usize {
        GRAIN << self.class
    }
}

impl Drop for Chunk {
    fn drop(&mut self) {
        self.total.fetch_sub(self.size(), Ordering::Relaxed);
    }
}
