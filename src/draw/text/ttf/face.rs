//! A font file with its fallbacks, and what all its sizes share.

use super::REGULAR;
use super::cache::{GlyphCache, Key};
use super::file::{FontFile, damaged};
use super::shaper::Shaper;
use crate::base::{Result, lock};
use crate::draw::text::backing::Backing;
use crate::formats::catch_panic;
use crate::gpu::Gpu;
use std::sync::Mutex;

/// A font keeps a shaper for this many weights.
const MAX_SHAPERS: usize = 12;

pub(in crate::draw::text) struct TtfFace {
    pub(super) gpu: Gpu,
    /// The font itself, then its fallbacks in order.
    pub(super) files: Vec<FontFile>,
    /// One for each weight, with the last that was used at the end.
    shapers: Mutex<Vec<Shaper>>,
    pub(super) backing: Mutex<Backing<Key>>,
    pub(super) cache: Mutex<GlyphCache>,
}

impl TtfFace {
    pub(super) fn new(gpu: &Gpu, files: Vec<FontFile>) -> Result<Self> {
        let shaper = catch_panic(|| Shaper::new(&files, REGULAR))
            .ok_or_else(|| damaged("it cannot shape text"))??;
        let cache = GlyphCache::new(gpu, &files).into();
        Ok(Self {
            gpu: gpu.clone(),
            files,
            shapers: vec![shaper].into(),
            backing: Mutex::default(),
            cache,
        })
    }

    /// `None` if damage in the font stops it.
    pub(super) fn shape<T>(&self, weight: u16, shape: impl FnOnce(&mut Shaper) -> T) -> Option<T> {
        let shapers = &mut *lock(&self.shapers);
        match shapers.iter().position(|shaper| shaper.weight == weight) {
            Some(found) => shapers[found..].rotate_left(1),
            None => shapers.push(catch_panic(|| Shaper::new(&self.files, weight))?.ok()?),
        }
        shapers.drain(..shapers.len().saturating_sub(MAX_SHAPERS));
        let shaper = shapers.last_mut()?;
        catch_panic(|| shape(shaper))
    }

    pub(in crate::draw::text) fn line_height(&self, size: f32) -> f32 {
        let FontFile { ascent, descent, line_gap, .. } = self.files[0];
        whole((ascent + descent + line_gap) * size, size)
    }

    pub(in crate::draw::text) fn baseline(&self, size: f32) -> f32 {
        let FontFile { ascent, line_gap, .. } = self.files[0];
        whole((ascent + line_gap / 2.0) * size, size)
    }

    pub(in crate::draw::text) fn glyph_count(&self) -> usize {
        self.files[0].glyph_count
    }

    pub(in crate::draw::text) fn has_glyph(&self, character: char) -> bool {
        self.files.iter().any(|file| file.has_glyph(character))
    }

    pub(in crate::draw::text) fn cache_bytes(&self) -> usize {
        let glyphs = lock(&self.cache).bytes();
        glyphs + lock(&self.backing).texture_bytes()
    }
}

/// Whole pixels keep lines evenly spaced, but a size below 6 is in world units, not pixels.
fn whole(length: f32, size: f32) -> f32 {
    if size < 6.0 { length } else { length.round() }
}
