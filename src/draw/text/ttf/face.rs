//! A font file with its fallbacks, and how it lays text out.

use super::cache::{GlyphCache, Key};
use super::file::{FontFile, damaged};
use super::raster::{Raster, Rasteriser};
use super::shaper::{Paragraph, Shaper};
use crate::base::{Result, lock};
use crate::draw::text::Text;
use crate::draw::text::block::{Block, Paint, Purpose};
use crate::formats::catch_panic;
use crate::gpu::Gpu;
use cosmic_text::LayoutLine;
use glam::vec2;
use std::sync::Mutex;

/// Up to this size in physical pixels, glyphs are placed to a quarter of a pixel. Above it, nobody
/// sees the rounding, and four copies of each glyph would crowd the cache.
const MAX_SUBPIXEL_SIZE: f32 = 48.0;

/// The id that shaping gives a character which no font has.
const MISSING: u16 = 0;

pub(in crate::draw::text) struct TtfFace {
    pub(super) gpu: Gpu,
    /// The font itself, then its fallbacks in order.
    pub(super) files: Vec<FontFile>,
    state: Mutex<State>,
}

struct State {
    shaper: Shaper,
    rasteriser: Rasteriser,
    cache: GlyphCache,
}

impl TtfFace {
    pub(super) fn new(gpu: &Gpu, files: Vec<FontFile>) -> Result<Self> {
        let shaper = catch_panic(|| Shaper::new(&files))
            .ok_or_else(|| damaged("it cannot shape text"))??;
        let state =
            State { shaper, rasteriser: Rasteriser::new(&files), cache: GlyphCache::new(gpu) };
        Ok(Self { gpu: gpu.clone(), files, state: state.into() })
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

    pub(super) fn cache_bytes(&self) -> usize {
        lock(&self.state).cache.bytes()
    }

    /// Lays `text` out into an empty block.
    pub(in crate::draw::text) fn lay_out(
        &self,
        text: &Text<'_>,
        size: f32,
        display_scale: f32,
        purpose: Purpose,
        block: &mut Block,
    ) {
        let state = &mut *lock(&self.state);
        block.display_scale = Some(display_scale);
        for source in text.paragraphs() {
            let shaped = catch_panic(|| state.shaper.shape(&self.files, text, source, size));
            let Some(paragraph) = shaped.filter(|paragraph| !paragraph.lines.is_empty()) else {
                block.end_line(0.0, false);
                continue;
            };
            for line in &paragraph.lines {
                if purpose == Purpose::Draw {
                    self.add_glyphs(state, &paragraph, line, size, display_scale, block);
                }
                block.end_line(line.w, paragraph.right_to_left);
            }
        }
        block.size.y = block.lines.len() as f32 * self.line_height(size);
        block.align(text, 1.0 / display_scale);
    }

    fn add_glyphs(
        &self,
        State { shaper, rasteriser, cache }: &mut State,
        paragraph: &Paragraph,
        line: &LayoutLine,
        size: f32,
        display_scale: f32,
        block: &mut Block,
    ) {
        let baseline = block.lines.len() as f32 * self.line_height(size) + self.baseline(size);
        // A right-to-left line is laid out from the far edge, and may not end at 0.
        let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
        let left = if paragraph.right_to_left { left } else { 0.0 };
        let physical_size = size * display_scale;
        let steps = if physical_size <= MAX_SUBPIXEL_SIZE { 4.0 } else { 1.0 };
        for glyph in &line.glyphs {
            let x = (glyph.x - left + glyph.x_offset * size) * display_scale;
            let y = (baseline + glyph.y - glyph.y_offset * size) * display_scale;
            let x = (x * steps).round() / steps;
            let (pen, fraction) = (vec2(x.floor(), y.round()), x - x.floor());
            let (file, id) = (shaper.file_of(glyph.font_id), glyph.glyph_id);
            let quarters = (fraction * 4.0) as u8;
            let key = Key { file, glyph: id, size_bits: physical_size.to_bits(), quarters };
            let rasterise = || {
                let raster = catch_panic(|| {
                    rasteriser.glyph(&self.files, file, id, physical_size, fraction)
                });
                match raster.flatten() {
                    None if id == MISSING => {
                        Raster::hollow_box(physical_size, glyph.w * display_scale)
                    }
                    raster => raster,
                }
            };
            let Some((entry, page)) = cache.get(key, rasterise) else { continue };
            let paint =
                Paint { color: paragraph.color_at(glyph.start), own_colors: entry.own_colors };
            let position = (pen + entry.offset) / display_scale;
            block.push(page, entry.source, position, entry.size / display_scale, paint);
        }
    }
}

/// Whole pixels keep lines evenly spaced, but a size below 6 is in world units, not pixels.
fn whole(length: f32, size: f32) -> f32 {
    if size < 6.0 { length } else { length.round() }
}
