//! A retained batch's geometry. Each write adds a block, which goes when the last of its quads does.

use super::slots::Slots;
use crate::base::Result;
use crate::gpu::{GeometryTexture, Gpu};
use crate::quad::geometry::TEXEL_BYTES;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Heap {
    pub(super) texture: GeometryTexture,
    /// What the texture holds, so that it can grow.
    bytes: Vec<u8>,
    /// Each block's first texel, which is its id too.
    blocks: Slots<usize>,
    /// The texels of the blocks, in rising order.
    taken: Vec<Range<usize>>,
    /// The number of each place's block.
    owners: Vec<Option<u32>>,
}

impl Heap {
    /// Uploads a block. Returns its number, for [`give`](Self::give), and its first texel.
    pub(super) fn add(&mut self, gpu: &Gpu, geometry: &[u8]) -> Result<(Option<u32>, u32)> {
        if geometry.is_empty() {
            return Ok((None, 0));
        }
        let (length, mut start, mut index) = (geometry.len() / TEXEL_BYTES, 0, 0);
        while let Some(block) = self.taken.get(index).filter(|block| block.start < start + length) {
            (start, index) = (block.end, index + 1);
        }
        let is_new = self.texture.reserve(gpu, start + length)?;
        self.bytes.resize(self.bytes.len().max((start + length) * TEXEL_BYTES), 0);
        self.bytes[start * TEXEL_BYTES..][..geometry.len()].copy_from_slice(geometry);
        match is_new {
            true => self.texture.write(gpu, 0, &self.bytes),
            false => self.texture.write(gpu, start, geometry),
        }
        self.taken.insert(index, start..start + length);
        Ok((Some(self.blocks.number(start as u64, || start) as u32), start as u32))
    }

    /// Makes a place hold this block, and not its last one.
    pub(super) fn give(&mut self, place: usize, block: Option<u32>) {
        if let Some(block) = block {
            self.blocks.hold(block as usize);
            self.owners.resize(self.owners.len().max(place + 1), None);
        }
        if let Some(old) = self.owners.get_mut(place).and_then(|old| std::mem::replace(old, block))
        {
            self.blocks.let_go(old as usize);
        }
    }

    pub(super) fn sweep(&mut self) {
        self.blocks.sweep(|start| self.taken.retain(|block| block.start != start));
    }
}
