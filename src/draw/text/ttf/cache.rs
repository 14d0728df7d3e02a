//! Rasterised glyphs in a bounded number of texture pages.
//!
//! A page is only ever added to. To make room, the cache lets go of a whole page, which lives on for
//! as long as a batch holds it, so nothing that was recorded is ever overwritten.

use super::file::FontFile;
use super::raster::{Raster, Rasteriser};
use crate::base::{Image, Packer, Rect};
use crate::formats::catch_panic;
use crate::gpu::{Gpu, Texture, TextureOptions};
use glam::{Vec2, uvec2};
use rustc_hash::{FxHashMap, FxHashSet};
use wgpu::TextureUsages;

const PAGE_SIDE: u32 = 1024;
/// Eight pages: about 7,000 Chinese characters at 32 px.
const MAX_BYTES: usize = 32 << 20;
/// Blank glyphs take no room on a page, so they need a limit of their own.
const MAX_BLANKS: usize = 4096;
/// In pixels to the em. Glyphs above this size pack badly, and lose little if they are stretched.
const LARGE: f32 = 128.0;
/// The texels that one text may count on for large glyphs, and for others.
const EASY_TEXELS: f32 = (MAX_BYTES / 4) as f32 * 0.5;
const MOST_TEXELS: f32 = (MAX_BYTES / 4) as f32 * 0.75;
/// The id that shaping gives a character which no font has.
const MISSING: u16 = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct GlyphId {
    pub(super) file: u32,
    pub(super) weight: u16,
    pub(super) glyph: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key {
    id: GlyphId,
    em_bits: [u32; 2],
    /// Quarters of a pixel to the right.
    quarters: u8,
}

impl Key {
    #[inline]
    pub(super) fn new(id: GlyphId, em: Vec2, quarters: u8) -> Self {
        Self { id, em_bits: em.to_array().map(f32::to_bits), quarters }
    }

    fn em(&self) -> Vec2 {
        self.em_bits.map(f32::from_bits).into()
    }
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
    /// The size of the glyph that was used then.
    last_em: f32,
}

pub(super) struct GlyphCache {
    gpu: Gpu,
    files: Vec<FontFile>,
    rasteriser: Rasteriser,
    pages: Vec<Page>,
    packer: Packer,
    entries: FxHashMap<Key, Entry>,
    blanks: FxHashSet<Key>,
    uses: u64,
    /// Large sizes of which one batch has needed more than the cache holds.
    crowded: Vec<f32>,
}

impl GlyphCache {
    pub(super) fn new(gpu: &Gpu, files: &[FontFile]) -> Self {
        let (gpu, files, rasteriser) = (gpu.clone(), files.to_vec(), Rasteriser::new(files));
        let (pages, packer, entries, blanks, crowded) = Default::default();
        Self { gpu, files, rasteriser, pages, packer, entries, blanks, uses: 0, crowded }
    }

    pub(super) fn bytes(&self) -> usize {
        self.pages.iter().map(|page| bytes_of(page.texture.width(), page.texture.height())).sum()
    }

    /// Whether a text with pictures of this many texels leaves room for others.
    pub(super) fn holds_easily(texels: f32) -> bool {
        texels <= EASY_TEXELS
    }

    /// The size `em`, or a smaller one if glyphs of `area` square ems would not all fit at it. They
    /// would push each other out, and be rasterised again in every frame.
    pub(super) fn affordable(&self, mut em: f32, area: f32) -> f32 {
        let room = |em| if em > LARGE { EASY_TEXELS } else { MOST_TEXELS };
        while em * em * area > room(em) || self.crowded.contains(&em) {
            em = step_below(em);
        }
        em
    }

    /// The glyph and its page, or `None` if it has no picture. Its `advance` is in ems.
    #[inline]
    pub(super) fn get(&mut self, key: Key, advance: f32) -> Option<(Entry, &Texture)> {
        let entry = match self.entries.get(&key) {
            Some(entry) => *entry,
            None if self.blanks.contains(&key) => return None,
            None => self.insert(key, advance)?,
        };
        self.uses += 1;
        let page = &mut self.pages[entry.page];
        (page.last_use, page.last_em) = (self.uses, key.em().max_element());
        Some((entry, &page.texture))
    }

    pub(super) fn rasterise(&mut self, key: Key, advance: f32) -> Option<Raster> {
        let fraction = f32::from(key.quarters) / 4.0;
        let make = || self.rasteriser.glyph(&self.files, key.id, key.em(), fraction);
        match catch_panic(make).flatten() {
            None if key.id.glyph == MISSING => Raster::hollow_box(key.em().y, advance * key.em().x),
            raster => raster,
        }
    }

    #[cold]
    fn insert(&mut self, key: Key, advance: f32) -> Option<Entry> {
        let raster = self.rasterise(key, advance);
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
        self.pages.push(Page { texture, last_use: self.uses, last_em: 0.0 });
        self.packer.add_page(uvec2(width, height));
        Some(())
    }

    fn drop_stalest_page(&mut self) -> Option<()> {
        let stalest = (0..self.pages.len()).min_by_key(|&index| self.pages[index].last_use)?;
        let Page { texture, last_em, .. } = self.pages.remove(stalest);
        let page = texture.downgrade();
        drop(texture);
        self.packer.remove_page(stalest);
        self.entries.retain(|_, entry| {
            let kept = entry.page != stalest;
            entry.page -= usize::from(entry.page > stalest);
            kept
        });
        // A size gets another try once the glyphs that stood in for it are gone too.
        let sizes = || self.entries.keys().map(|key| key.em().max_element());
        self.crowded.retain(|&crowded| sizes().any(|em| (LARGE..=crowded).contains(&em)));
        if page.is_alive() && last_em > LARGE && !self.crowded.contains(&last_em) {
            self.crowded.push(last_em);
        }
        Some(())
    }
}

/// The next smaller of four steps to each doubling.
fn step_below(em: f32) -> f32 {
    f32::from_bits((em.to_bits() - 1) >> 21 << 21)
}

fn bytes_of(width: u32, height: u32) -> usize {
    width as usize * height as usize * 4
}
