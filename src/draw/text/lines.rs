//! The lines of a text, and the box that they make.

use super::backing::Decor;
use super::carets::Spot;
use super::inline::Inline;
use super::{Align, Text};
use glam::Vec2;
use std::ops::Range;

#[derive(Clone, Default)]
pub(super) struct Lines {
    lines: Vec<Line>,
    pub(super) size: Vec2,
    pub(super) decor: Decor,
    /// Each with its corner: x from the start of its line, and y from the top of the box.
    pub(super) pictures: Vec<(Inline, Vec2)>,
    /// Only while a layout that is kept is being made.
    pub(super) spots: Vec<Spot>,
}

#[derive(Clone)]
struct Line {
    glyphs: Range<usize>,
    /// Where it starts in the string.
    byte: usize,
    width: f32,
    /// How much of the spare width is to its left.
    share: f32,
}

impl Lines {
    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn clear(&mut self) {
        self.lines.clear();
        self.pictures.clear();
        self.spots.clear();
        self.size = Vec2::ZERO;
    }

    /// Adds a line of the glyphs from the last line's end up to `end`, and widens the box for it.
    pub(super) fn push(
        &mut self,
        text: &Text<'_>,
        byte: usize,
        end: usize,
        width: f32,
        right_to_left: bool,
    ) {
        let share = share(text.align, right_to_left);
        self.decor = text.decor;
        let start = self.lines.last().map_or(0, |line| line.glyphs.end);
        self.lines.push(Line { glyphs: start..end, byte, width, share });
        let aligned_in = text.wrap.filter(|_| share > 0.0).unwrap_or(0.0);
        self.size.x = self.size.x.max(width).max(aligned_in);
    }

    /// Each line's glyphs, and the room to its left.
    pub(super) fn indents(&self) -> impl Iterator<Item = (Range<usize>, f32)> {
        (0..self.len()).map(|line| (self.lines[line].glyphs.clone(), self.indent(line)))
    }

    pub(super) fn indent(&self, line: usize) -> f32 {
        (self.size.x - self.lines[line].width) * self.lines[line].share
    }

    pub(super) fn line_of(&self, byte: usize) -> usize {
        self.lines.partition_point(|line| line.byte <= byte).saturating_sub(1)
    }
}

/// How much of a line's spare width is to its left.
pub(super) fn share(align: Align, right_to_left: bool) -> f32 {
    match align {
        Align::Start if right_to_left => 1.0,
        Align::Start | Align::Left => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
    }
}

/// An indent that is counted in pixels, as a whole number of them, so that its line stays sharp.
pub(super) fn whole_indent(pixels: f32) -> f32 {
    // The small excess keeps a rounding error from costing a whole pixel.
    (pixels + 1e-3).floor()
}
