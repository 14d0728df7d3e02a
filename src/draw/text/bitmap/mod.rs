//! Fonts whose glyphs are ready-made pictures. All of them are laid out by XNA's rules, of which
//! BMFont's are the case with no spacing and no left bearing.

mod block;
#[cfg(feature = "bmfont")]
mod bmfont;
mod builtin;
mod draw;
mod layout;
mod page;
mod xna;

pub(super) use block::Block;
pub(super) use draw::BlockText;
pub use xna::{FontMetrics, Glyph};

use super::backing::Backing;
use super::font::{Face, Font};
use crate::base::{Color, Error, Image, Rect, Result};
use crate::gpu::Gpu;
use glam::{Vec2, vec2};
use page::Page;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

/// Characters below this are found without hashing.
const DIRECT: usize = 256;

pub(super) struct BitmapFace {
    pages: Vec<Page>,
    backing: Mutex<Backing<draw::Source>>,
    /// The font's pixels for each texel of its pages.
    texel: f32,
    direct: Vec<Option<Cell>>,
    others: HashMap<char, Cell>,
    kerning: HashMap<(char, char), f32>,
    replacement: Cell,
    spacing: f32,
    /// Whether a missing space, tab or invisible character is made up. XNA replaces them.
    supplies_blanks: bool,
    pub(super) glyph_count: usize,
    pub(super) size: f32,
    pub(super) line_height: f32,
    pub(super) baseline: f32,
}

/// One glyph's picture and metrics.
#[derive(Clone, Copy, Default)]
struct Cell {
    page: usize,
    source: Rect,
    offset: Vec2,
    size: Vec2,
    left: f32,
    advance: f32,
    /// The least height of a last line that holds it.
    height: f32,
}

impl Font {
    fn of_bitmap(face: BitmapFace) -> Result<Self> {
        if face.line_height < Self::MIN_SIZE {
            return Err(Error::invalid(format!(
                "the font's line spacing is {}: make it at least 1/64",
                face.line_height
            )));
        }
        let size = face.size;
        Ok(Self::new(Face::Bitmap(Arc::new(face)), size))
    }
}

impl BitmapFace {
    fn new(pages: Vec<Page>, line_height: f32) -> Self {
        Self {
            pages,
            backing: Mutex::default(),
            texel: 1.0,
            direct: vec![None; DIRECT],
            others: HashMap::new(),
            kerning: HashMap::new(),
            replacement: Cell::default(),
            spacing: 0.0,
            supplies_blanks: true,
            glyph_count: 0,
            size: line_height,
            line_height,
            baseline: line_height,
        }
    }

    fn insert(&mut self, character: char, cell: Cell) {
        let earlier = match self.direct.get_mut(character as usize) {
            Some(slot) => slot.replace(cell),
            None => self.others.insert(character, cell),
        };
        self.glyph_count += usize::from(earlier.is_none());
    }

    #[inline]
    fn get(&self, character: char) -> Option<&Cell> {
        match self.direct.get(character as usize) {
            Some(slot) => slot.as_ref(),
            None => self.others.get(&character),
        }
    }

    pub(super) fn cache_bytes(&self) -> usize {
        crate::base::lock(&self.backing).texture_bytes()
    }

    pub(super) fn has_glyph(&self, character: char) -> bool {
        self.get(character).is_some()
    }

    /// Settles what a missing character shows, making a hollow box if the font has nothing suitable.
    fn set_replacement(&mut self, gpu: &Gpu, chosen: Option<Cell>) -> Result<()> {
        let suitable = |character| self.get(character).filter(|cell| !cell.source.is_empty());
        if let Some(cell) = chosen.or_else(|| suitable('\u{fffd}').or(suitable('?')).copied()) {
            self.replacement = cell;
            return Ok(());
        }
        self.replacement = self.hollow_box();
        let Cell { size, offset, .. } = self.replacement;
        let picture = Image::from_fn(size.x as u32, size.y as u32, |x, y| {
            let pixel = vec2(x as f32, y as f32);
            let from_edge = pixel.min(size - 1.0 - pixel).min_element();
            if from_edge < offset.x { Color::WHITE } else { Color::TRANSPARENT }
        })?;
        self.pages.push(Page::new(gpu, &picture)?);
        Ok(())
    }

    /// The box's metrics, on a page that is yet to be added. Its margin is as wide as its stroke.
    fn hollow_box(&self) -> Cell {
        let height = (self.line_height * 0.6).clamp(5.0, 256.0) as u32;
        let source = Rect::of_size(height * 2 / 3, height);
        let (size, stroke) = (source.size(), height.div_ceil(12) as f32);
        Cell {
            page: self.pages.len(),
            source,
            offset: vec2(stroke, ((self.line_height - size.y) / 2.0).floor().max(0.0)),
            size,
            advance: size.x + 2.0 * stroke,
            ..Cell::default()
        }
    }
}
