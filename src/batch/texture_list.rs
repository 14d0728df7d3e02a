//! The textures of a batch, numbered afresh in each segment.

use crate::gpu::Texture;
use crate::quad::flag::MAX_TEXTURES;

const LEAST_SLOTS: usize = 8;

/// A texture's number is the count of those that its segment drew before it.
pub(super) struct TextureList {
    /// Those of every segment, one after another.
    pub(super) textures: Vec<Texture>,
    /// Where the open segment's start.
    first: usize,
    /// A hash table from version to number, for the open segment. Every quad looks here, and the
    /// standard map would double its cost. No version is 0.
    slots: Vec<(u64, u32)>,
}

impl TextureList {
    pub(super) fn new() -> Self {
        Self { textures: Vec::new(), first: 0, slots: Vec::new() }
    }

    pub(super) fn clear(&mut self) {
        self.textures.clear();
        self.start_segment();
    }

    pub(super) fn start_segment(&mut self) {
        self.first = self.textures.len();
        self.slots.clear();
    }

    /// Finds nearly every texture that the segment has.
    #[inline(always)]
    pub(super) fn find_quickly(&self, texture: &Texture) -> Option<u32> {
        let version = texture.version();
        self.slots.get(self.home(version)).filter(|slot| slot.0 == version).map(|slot| slot.1)
    }

    #[inline(always)]
    fn home(&self, version: u64) -> usize {
        // Multiplying by the golden ratio spreads any evenly spaced numbers evenly.
        let hash = (version as u32).wrapping_mul(0x9E37_79B9);
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// `None` if the segment has no room for another texture.
    pub(super) fn find_or_add(&mut self, texture: &Texture) -> Option<u32> {
        let count = self.textures.len() - self.first;
        if self.slots.len() <= 4 * count {
            self.grow();
        }
        let version = texture.version();
        let slot = self.slot_of(version);
        if self.slots[slot].0 == 0 {
            if count == MAX_TEXTURES {
                return None;
            }
            self.slots[slot] = (version, count as u32);
            self.textures.push(texture.clone());
        }
        Some(self.slots[slot].1)
    }

    fn grow(&mut self) {
        let length = (self.slots.len() * 4).max(LEAST_SLOTS);
        self.slots.clear();
        self.slots.resize(length, (0, 0));
        for (number, texture) in (0..).zip(&self.textures[self.first..]) {
            let version = texture.version();
            let slot = self.slot_of(version);
            self.slots[slot] = (version, number);
        }
    }

    /// The slot that has this version, or else the empty one that would get it.
    fn slot_of(&self, version: u64) -> usize {
        let mut slot = self.home(version);
        while ![version, 0].contains(&self.slots[slot].0) {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }
}
