//! Glyphs in their places: what every kind of font makes of a `Text`.

use super::{Align, Text};
use crate::base::{Color, Rect};
use crate::gpu::Texture;
use glam::Vec2;

#[derive(Clone, Default)]
pub(super) struct Block {
    pub(super) glyphs: Vec<Placed>,
    pub(super) stretches: Vec<Stretch>,
    pub(super) lines: Vec<Line>,
    pub(super) size: Vec2,
    /// Physical pixels per unit, if the glyphs were rasterised for them.
    pub(super) display_scale: Option<f32>,
    /// The length of a text that was too long to lay out.
    pub(super) too_long: Option<usize>,
}

/// Neighbouring glyphs of one page and one paint.
#[derive(Clone)]
pub(super) struct Stretch {
    /// Holding it here keeps the glyphs valid after a cache has dropped it.
    pub(super) page: Texture,
    pub(super) paint: Paint,
    /// The number of glyphs up to its end.
    pub(super) end: usize,
}

/// All of a glyph's quad that does not depend on the sprite.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) position: Vec2,
    pub(super) size: Vec2,
    pub(super) source: [i16; 4],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Paint {
    pub(super) color: Color,
    /// An emoji, which fades with the text but does not take its colour.
    pub(super) own_colors: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Line {
    /// The number of glyphs up to the end of this line.
    pub(super) end: usize,
    pub(super) width: f32,
    pub(super) right_to_left: bool,
}

/// Whether the glyphs are wanted, or only the size.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    Measure,
    Draw,
}

impl Block {
    /// Keeps the memory and lets go of the pages.
    pub(super) fn clear(&mut self) {
        self.glyphs.clear();
        self.stretches.clear();
        self.lines.clear();
        self.size = Vec2::ZERO;
        self.display_scale = None;
    }

    #[inline]
    pub(super) fn push(
        &mut self,
        page: &Texture,
        source: Rect,
        position: Vec2,
        size: Vec2,
        paint: Paint,
    ) {
        let source = [source.x, source.y, source.width, source.height].map(|texels| texels as i16);
        self.glyphs.push(Placed { position, size, source });
        match self.stretches.last_mut() {
            Some(last) if last.paint == paint && last.page == *page => last.end += 1,
            _ => self.stretches.push(Stretch { page: page.clone(), paint, end: self.glyphs.len() }),
        }
    }

    pub(super) fn end_line(&mut self, width: f32, right_to_left: bool) {
        self.lines.push(Line { end: self.glyphs.len(), width, right_to_left });
    }

    /// Sets the width and moves the lines into it, by whole `pixel`s so that they stay sharp.
    pub(super) fn align(&mut self, text: &Text<'_>, pixel: f32) {
        let share = |line: &Line| match text.align {
            Align::Start if line.right_to_left => 1.0,
            Align::Start | Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        let widest = self.lines.iter().fold(0.0, |widest, line| line.width.max(widest));
        let moves = self.lines.iter().any(|line| share(line) > 0.0);
        self.size.x = text.wrap.filter(|_| moves).map_or(widest, |wrap| wrap.max(widest));
        let mut start = 0;
        for line in &self.lines {
            // The small excess keeps a rounding error from costing a whole pixel.
            let shift = ((self.size.x - line.width) * share(line) / pixel + 1e-3).floor() * pixel;
            self.glyphs[start..line.end].iter_mut().for_each(|glyph| glyph.position.x += shift);
            start = line.end;
        }
    }
}
