//! A bitmap font's glyphs in their places, and their quads.

use crate::base::{Color, Placement, Rect, Sprite};
use crate::batch::{Drawable, Quads};
use crate::draw::text::lines::{Lines, whole_indent};
use crate::gpu::Texture;
use crate::quad::Quad;
use glam::Vec2;

#[derive(Clone, Default)]
pub(in crate::draw::text) struct Block {
    pub(super) glyphs: Vec<Placed>,
    stretches: Vec<Stretch>,
    pub(in crate::draw::text) lines: Lines,
    /// What an indent or an anchor is rounded to: one unit, or the font's pixel if that is smaller.
    pub(super) grain: f32,
}

/// Neighbouring glyphs of one page and one colour.
#[derive(Clone)]
struct Stretch {
    page: Texture,
    color: Color,
    /// The number of glyphs up to its end.
    end: usize,
}

/// All of a glyph's quad that does not depend on the sprite.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    position: Vec2,
    size: Vec2,
    source: [i16; 4],
}

impl Block {
    /// Keeps the memory and lets go of the pages.
    pub(super) fn clear(&mut self) {
        self.glyphs.clear();
        self.stretches.clear();
        self.lines.clear();
    }

    #[inline]
    pub(super) fn push(
        &mut self,
        page: &Texture,
        source: Rect,
        position: Vec2,
        size: Vec2,
        color: Color,
    ) {
        let source = [source.x, source.y, source.width, source.height].map(|texels| texels as i16);
        self.glyphs.push(Placed { position, size, source });
        match self.stretches.last_mut() {
            Some(last) if last.color == color && last.page == *page => last.end += 1,
            _ => self.stretches.push(Stretch { page: page.clone(), color, end: self.glyphs.len() }),
        }
    }

    /// Moves each line to its place in the box.
    pub(super) fn align(&mut self) {
        for (line, indent) in self.lines.indents() {
            let shift = whole_indent(indent / self.grain) * self.grain;
            self.glyphs[line].iter_mut().for_each(|glyph| glyph.position.x += shift);
        }
    }
}

impl Drawable for Block {
    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(sprite.placement(self.lines.size, Vec2::ZERO))
    }

    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let mut placement = sprite.placement(self.lines.size, Vec2::ZERO);
        if sprite.get_anchor().is_some() {
            // A centred text of odd width would have every texel between two pixels.
            placement.origin = (placement.origin / self.grain).round() * self.grain;
        }
        let (mut start, tint) = (0, placement.tint);
        for Stretch { page, color, end } in &self.stretches {
            placement.tint = *color * tint;
            let glyphs = self.glyphs[start..*end].iter().map(|glyph| {
                let [x, y, width, height] = glyph.source.map(i32::from);
                Quad::part(&placement, glyph.position, glyph.size, Rect::new(x, y, width, height))
            });
            quads.extend(page, glyphs);
            start = *end;
        }
    }
}
