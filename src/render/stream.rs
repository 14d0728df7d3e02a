//! Device buffers that are filled from the start through an encoder.

use super::staging::{OpenChunk, Uploader};
use crate::base::Result;
use std::ops::Range;

/// A row of items of one size, in as many buffers as the device's limit needs.
#[derive(Default)]
pub(super) struct Stream {
    pub(super) buffers: Vec<wgpu::Buffer>,
}

/// Writes a stream from its start.
pub(super) struct Writer<'a> {
    stream: &'a mut Stream,
    usage: wgpu::BufferUsages,
    stride: usize,
    written: usize,
    /// About how many items will be written, or 0 if that is not known.
    expected: usize,
    /// With the items that it stands for.
    open: Option<(OpenChunk, Range<usize>)>,
    per_buffer: usize,
}

impl<'a> Writer<'a> {
    pub(super) fn new(
        stream: &'a mut Stream,
        usage: wgpu::BufferUsages,
        stride: usize,
        expected: usize,
    ) -> Self {
        Self { stream, usage, stride, written: 0, expected, open: None, per_buffer: 1 }
    }

    /// Appends items, which `fill` writes some at a time. Returns where they are in the stream.
    pub(super) fn append(
        &mut self,
        uploader: &mut Uploader<'_>,
        mut items: Range<usize>,
        mut fill: impl FnMut(Range<usize>, wgpu::WriteOnly<'_, [u8]>),
    ) -> Result<Range<usize>> {
        let first = self.written;
        while !items.is_empty() {
            let (mut chunk, room) = match self.open.take() {
                Some(open) => open,
                None => self.open_chunk(uploader, items.len())?,
            };
            let count = items.len().min(room.end - self.written);
            let start = (self.written - room.start) * self.stride;
            fill(
                items.start..items.start + count,
                chunk.view.slice(start..start + count * self.stride),
            );
            (items.start, self.written) = (items.start + count, self.written + count);
            let is_full = self.written == room.end;
            self.open = Some((chunk, room));
            if is_full {
                self.close_chunk(uploader);
            }
        }
        Ok(first..self.written)
    }

    /// Returns the number of bytes written.
    pub(super) fn finish(mut self, uploader: &mut Uploader<'_>) -> usize {
        self.close_chunk(uploader);
        self.written * self.stride
    }

    /// Opens a chunk, and makes room on the device for it and for the next `items`.
    fn open_chunk(
        &mut self,
        uploader: &mut Uploader<'_>,
        items: usize,
    ) -> Result<(OpenChunk, Range<usize>)> {
        self.per_buffer = uploader.gpu.max_buffer_bytes()? / self.stride;
        let (number, offset) = (self.written / self.per_buffer, self.written % self.per_buffer);
        // With nothing to go by, chunks double.
        let likely = self.expected.checked_sub(self.written).unwrap_or(self.written);
        let (chunk, count) =
            uploader.open(self.stride, likely.max(items).min(self.per_buffer - offset))?;

        let needed = (offset + count.max(items)).min(self.per_buffer);
        let old = self.stream.buffers.get(number);
        let has = old.map_or(0, |old| old.size() as usize / self.stride);
        if has < needed {
            let bytes = needed.max(2 * has).min(self.per_buffer) * self.stride;
            let new =
                uploader.gpu.create_buffer(bytes, self.usage | wgpu::BufferUsages::COPY_SRC)?;
            if let Some(old) = old.filter(|_| offset > 0) {
                uploader.encoder.copy_buffer_to_buffer(
                    old,
                    0,
                    &new,
                    0,
                    (offset * self.stride) as u64,
                );
            }
            // The outgrown one is dropped and not destroyed, because a recorded pass may use it.
            self.stream.buffers.truncate(number);
            self.stream.buffers.push(new);
        }
        Ok((chunk, self.written..self.written + count))
    }

    fn close_chunk(&mut self, uploader: &mut Uploader<'_>) {
        let Some((chunk, room)) = self.open.take() else { return };
        let to = &self.stream.buffers[room.start / self.per_buffer];
        let [offset, size] = [room.start % self.per_buffer, self.written - room.start]
            .map(|items| (items * self.stride) as u64);
        uploader.encoder.copy_buffer_to_buffer(&chunk.buffer, chunk.offset, to, offset, size);
    }
}
