//! Device buffers that are filled from the start through an encoder.

use super::staging::{Chunk, Staging};
use crate::base::{Error, ErrorKind, Result};
use crate::gpu::Gpu;
use crate::gpu::buffers::GRAIN;
use std::ops::Range;

/// One range of bytes, in as many buffers of one size as the device's limit needs.
#[derive(Default)]
pub(super) struct Stream {
    pub(super) pages: Vec<wgpu::Buffer>,
    pub(super) page_size: usize,
}

impl Stream {
    /// Makes room for `bytes`, and says whether that took new buffers. Outgrown ones are dropped
    /// and not destroyed, because a recorded pass may still use them.
    pub(super) fn reserve(
        &mut self,
        gpu: &Gpu,
        usage: wgpu::BufferUsages,
        bytes: usize,
    ) -> Result<bool> {
        if bytes <= self.pages.len() * self.page_size {
            return Ok(false);
        }
        let page_size =
            bytes.max(self.page_size * 2).next_multiple_of(GRAIN).min(gpu.max_buffer_bytes()?);
        if page_size != self.page_size {
            *self = Self { pages: Vec::new(), page_size };
        }
        self.pages.resize_with(bytes.div_ceil(page_size), || {
            gpu.device().create_buffer(&wgpu::BufferDescriptor {
                label: Some("spritebatch"),
                size: page_size as u64,
                usage: usage | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        Ok(true)
    }
}

/// Writes a stream from its start. Copies go through the encoder, so that they are ordered with
/// its passes, which the queue's writes are not.
pub(super) struct Writer<'a> {
    gpu: &'a Gpu,
    staging: &'a Staging,
    encoder: &'a mut wgpu::CommandEncoder,
    stream: &'a Stream,
    position: usize,
    /// No more than this is written.
    end: usize,
    open: Option<Open>,
}

struct Open {
    view: wgpu::BufferViewMut,
    chunk: Chunk,
    /// The part of the stream that the view stands for.
    range: Range<usize>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        gpu: &'a Gpu,
        staging: &'a Staging,
        encoder: &'a mut wgpu::CommandEncoder,
        stream: &'a Stream,
        end: usize,
    ) -> Self {
        Self { gpu, staging, encoder, stream, position: 0, end, open: None }
    }

    /// Appends items of `stride` bytes, which `fill` writes some at a time. Returns where the first
    /// one is, in strides.
    pub(super) fn append(
        &mut self,
        stride: usize,
        mut items: Range<usize>,
        mut fill: impl FnMut(Range<usize>, wgpu::WriteOnly<'_, [u8]>),
    ) -> Result<usize> {
        let first = self.position.div_ceil(stride);
        self.position = first * stride;
        while !items.is_empty() {
            let position = self.position;
            let open = self.open_chunk()?;
            let count = items.len().min((open.range.end - position) / stride);
            let offset = position - open.range.start;
            fill(
                items.start..items.start + count,
                open.view.slice(offset..offset + count * stride),
            );
            items.start += count;
            self.position += count * stride;
        }
        Ok(first)
    }

    /// Returns the number of bytes written.
    pub(super) fn finish(mut self) -> usize {
        self.close_chunk();
        self.position
    }

    fn open_chunk(&mut self) -> Result<&mut Open> {
        if self.open.as_ref().is_some_and(|open| open.range.end == self.position) {
            self.close_chunk();
        }
        let open = match self.open.take() {
            Some(open) => open,
            None => {
                let (start, page_size) = (self.position, self.stream.page_size);
                let wanted = (self.end - start).min(page_size - start % page_size);
                let chunk = self.staging.take(self.gpu, wanted, self.gpu.max_buffer_bytes()?);
                let size = wanted.min(chunk.size());
                let view = chunk.buffer.get_mapped_range_mut(..size as u64).map_err(|error| {
                    Error::new(
                        ErrorKind::Device,
                        format!("the device is lost or out of memory: {error}"),
                    )
                })?;
                Open { view, chunk, range: start..start + size }
            }
        };
        Ok(self.open.insert(open))
    }

    fn close_chunk(&mut self) {
        let Some(Open { view, chunk, range }) = self.open.take() else { return };
        drop(view);
        chunk.buffer.unmap();
        let Stream { pages, page_size } = self.stream;
        let (page, offset) = (&pages[range.start / page_size], range.start % page_size);
        let size = (self.position - range.start) as u64;
        self.encoder.copy_buffer_to_buffer(&chunk.buffer, 0, page, offset as u64, size);
        self.staging.recall(chunk, self.encoder);
    }
}
