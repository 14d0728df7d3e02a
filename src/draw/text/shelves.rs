//! The pictures of outlines and shadows, in a bounded number of pages.
//!
//! A page is only added to, and lives for as long as a batch holds it.

use crate::base::{Image, Packer, Rect};
use crate::gpu::{Gpu, Texture, TextureOptions};
use glam::uvec2;
use rustc_hash::FxHashMap;
use wgpu::TextureUsages;

const PAGE_SIDE: u32 = 512;
const MAX_BYTES: usize = 32 << 20;

#[derive(Default)]
pub(super) struct Shelves {
    pages: Vec<Texture>,
    packer: Packer,
    places: FxHashMap<u64, (usize, Rect)>,
}

impl Shelves {
    pub(super) fn bytes(&self) -> usize {
        self.pages.iter().map(|page| page.size().element_product() as usize * 4).sum()
    }

    pub(super) fn page(&self, page: usize) -> &Texture {
        &self.pages[page]
    }

    pub(super) fn find(&self, key: u64) -> Option<(usize, Rect)> {
        self.places.get(&key).copied()
    }

    /// When there is no more room it starts afresh, and what is still drawn comes back.
    pub(super) fn add(&mut self, gpu: &Gpu, key: u64, image: &Image) -> Option<(usize, Rect)> {
        let size = uvec2(image.width(), image.height());
        let room = self.packer.place(size).or_else(|| {
            let sides = size.map(|side| side.next_multiple_of(PAGE_SIDE));
            if self.bytes() + sides.element_product() as usize * 4 > MAX_BYTES {
                *self = Self::default();
            }
            let (options, usage) = (TextureOptions::new(), TextureUsages::empty());
            self.pages.push(Texture::blank(gpu, sides.x, sides.y, options, usage).ok()?);
            self.packer.add_page(sides);
            self.packer.place(size)
        })?;
        self.pages[room.page].store(room.corner.x, room.corner.y, image).ok()?;
        let place = (room.page, image.rect().offset(room.corner.x as i32, room.corner.y as i32));
        self.places.insert(key, place);
        Some(place)
    }
}
