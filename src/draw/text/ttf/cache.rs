//! Rasterised glyphs in a bounded number of texture pages.
//!
//! A page is only ever added to. To make room, the cache lets go of a whole page, which lives on for
//! as long as a batch or a layout holds it, so nothing that was recorded is ever overwritten.

use super::raster::Raster;
use crate::base::{Image, Packer, Rect};
use crate::gpu::{Gpu, Texture, TextureOptions};
use glam::{Vec2, uvec2};
use std::collections::{HashMap, HashSet};
use wgpu::TextureUsages;

const PAGE_SIDE: u32 = 1024;
/// Eight pages: about 7,000 Chinese characters at 32 px.
const MAX_BYTES: usize = 32 << 20;
/// Blank glyphs take no room on a page, so they need a limit of their own.
const MAX_BLANKS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    pub(super) file: usize,
    pub(super) glyph: u16,
    pub(super) size_bits: u32,
    /// Quarters of a pixel to the right.
    pub(super) quarters: u8,
}

/// A [`Raster`] that is on a page.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) source: Rect,
    pub(super) offset: Vec2,
    pub(super) size: Vec2,
    pub(super) own_colors: bool,
    page: usize,
}

struct Page {
    texture: Texture,
    last_use: u64,
}

pub(super) struct GlyphCache {
    gpu: Gpu,
    pages: Vec<Page>,
    packer: Packer,
    entries: HashMap<Key, Entry>,
    blanks: HashSet<Key>,
    uses: u64,
}

impl GlyphCache {
    pub(super) fn new(gpu: &Gpu) -> Self {
        let (packer, entries, blanks) = Default::default();
        Self { gpu: gpu.clone(), pages: Vec::new(), packer, entries, blanks, uses: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        self.pages.iter().map(|page| bytes_of(page.texture.width(), page.texture.height())).sum()
    }

    /// The glyph and its page, or `None` if it has no picture.
    pub(super) fn get(
        &mut self,
        key: Key,
        rasterise: impl FnOnce() -> Option<Raster>,
    ) -> Option<(Entry, &Texture)> {
        let entry = match self.entries.get(&key) {
            Some(entry) => *entry,
            None if self.blanks.contains(&key) => return None,
            None => self.insert(key, rasterise())?,
        };
        self.uses += 1;
        let page = &mut self.pages[entry.page];
        page.last_use = self.uses;
        Some((entry, &page.texture))
    }

    fn insert(&mut self, key: Key, raster: Option<Raster>) -> Option<Entry> {
        let entry = raster.and_then(|Raster { image, offset, size, own_colors }| {
            let (page, source) = self.place(&image)?;
            self.pages[page].texture.store(source.x as u32, source.y as u32, &image).ok()?;
            Some(Entry { source, offset, size, own_colors, page })
        });
        if let Some(entry) = entry {
            self.entries.insert(key, entry);
        } else {
            if self.blanks.len() == MAX_BLANKS {
                self.blanks.clear();
            }
            self.blanks.insert(key);
        }
        entry
    }

    fn place(&mut self, image: &Image) -> Option<(usize, Rect)> {
        let size = uvec2(image.width(), image.height());
        let room = self.packer.place(size).or_else(|| {
            self.add_page_for(image)?;
            self.packer.place(size)
        })?;
        Some((room.page, image.rect().offset(room.corner.x as i32, room.corner.y as i32)))
    }

    fn add_page_for(&mut self, image: &Image) -> Option<()> {
        let side = |needed: u32| needed.next_multiple_of(PAGE_SIDE).min(self.gpu.max_side());
        let (width, height) = (side(image.width()), side(image.height()));
        while self.bytes() + bytes_of(width, height) > MAX_BYTES {
            self.drop_stalest_page()?;
        }
        let options = TextureOptions::new();
        let texture =
            Texture::blank(&self.gpu, width, height, options, TextureUsages::empty()).ok()?;
        self.pages.push(Page { texture, last_use: self.uses });
        self.packer.add_page(uvec2(width, height));
        Some(())
    }

    fn drop_stalest_page(&mut self) -> Option<()> {
        let stalest = (0..self.pages.len()).min_by_key(|&index| self.pages[index].last_use)?;
        self.pages.remove(stalest);
        self.packer.remove_page(stalest);
        self.entries.retain(|_, entry| {
            let kept = entry.page != stalest;
            entry.page -= usize::from(entry.page > stalest);
            kept
        });
        Some(())
    }
}

fn bytes_of(width: u32, height: u32) -> usize {
    width as usize * height as usize * 4
}
