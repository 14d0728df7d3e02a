//! A bitmap font's glyphs in their places.

use crate::base::{Color, Placement, Rect, Sprite};
use crate::draw::text::lines::{Lines, whole_indent};
use crate::quad::Quad;
use glam::Vec2;

#[derive(Clone, Default)]
pub(in crate::draw::text) struct Block {
    pub(super) glyphs: Vec<Placed>,
    stretches: Vec<Stretch>,
    pub(in crate::draw::text) lines: Lines,
    /// The text's units for each of the font's pixels.
    pub(super) scale: f32,
    pub(super) display_scale: f32,
}

/// Neighbouring glyphs of one page and one colour.
#[derive(Clone)]
struct Stretch {
    page: usize,
    color: Color,
    glyphs: std::ops::Range<usize>,
}

/// All of a glyph's quad that does not depend on the sprite.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) position: Vec2,
    pub(super) size: Vec2,
    pub(super) source: [i16; 4],
    /// Where its character starts.
    pub(super) byte: u32,
}

impl Placed {
    #[inline]
    pub(super) fn rect(source: [i16; 4]) -> Rect {
        let [x, y, width, height] = source.map(i32::from);
        Rect::new(x, y, width, height)
    }

    #[inline]
    pub(super) fn quad(&self, placement: &Placement) -> Quad {
        Quad::part(placement, self.position, self.size, Self::rect(self.source))
    }
}

impl Block {
    /// Keeps the memory and lets go of any pictures.
    pub(super) fn clear(&mut self) {
        self.glyphs.clear();
        self.stretches.clear();
        self.lines.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, page: usize, glyph: Placed, color: Color) {
        let next = self.glyphs.len();
        self.glyphs.push(glyph);
        match self.stretches.last_mut() {
            Some(last) if last.color == color && last.page == page => last.glyphs.end += 1,
            _ => self.stretches.push(Stretch { page, color, glyphs: next..next + 1 }),
        }
    }

    pub(super) fn stretches(&self) -> impl Iterator<Item = (usize, Color, &[Placed])> {
        self.stretches.iter().map(|run| (run.page, run.color, &self.glyphs[run.glyphs.clone()]))
    }

    /// What an indent or an anchor is rounded to: one unit, or the font's pixel if that is smaller.
    fn grain(&self) -> f32 {
        self.scale.min(1.0)
    }

    /// Rounds down to the grain.
    pub(in crate::draw::text) fn whole(&self, length: f32) -> f32 {
        whole_indent(length / self.grain()) * self.grain()
    }

    /// Moves each line to its place in the box.
    pub(super) fn align(&mut self) {
        for (line, indent) in self.lines.indents() {
            let shift = self.whole(indent);
            self.glyphs[line].iter_mut().for_each(|glyph| glyph.position.x += shift);
        }
    }

    #[inline]
    pub(in crate::draw::text) fn place(&self, sprite: &Sprite) -> Placement {
        let mut placement = sprite.placement(self.lines.size, Vec2::ZERO);
        if sprite.get_anchor().is_some() {
            // A centred text of odd width would have every texel between two pixels.
            placement.origin = (placement.origin / self.grain()).round() * self.grain();
        }
        placement
    }
}
