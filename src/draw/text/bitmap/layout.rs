//! Moving the pen, and breaking lines.

use super::{BitmapFace, Cell};
use crate::draw::text::block::{Block, Paint, Purpose};
use crate::draw::text::{TAB_SPACES, Text};
use glam::vec2;
use std::iter::Peekable;

#[derive(Default)]
struct Pen {
    x: f32,
    previous: Option<char>,
}

impl BitmapFace {
    /// Lays `text` out into an empty block, `scale` times the font's own size.
    pub(in crate::draw::text) fn lay_out(
        &self,
        text: &Text<'_>,
        scale: f32,
        purpose: Purpose,
        block: &mut Block,
    ) {
        for (offset, paragraph) in text.paragraphs() {
            let mut add = |start: usize, line: &str| {
                self.add_line(text, offset + start, line, scale, purpose, block);
            };
            let Some(wrap) = text.wrap else {
                add(0, paragraph);
                continue;
            };
            let mut breaks = unicode_linebreak::linebreaks(paragraph).map(|(at, _)| at).peekable();
            let mut start = 0;
            loop {
                let fits = |x| x * scale <= wrap;
                let end = self.line_end(paragraph, start, &mut breaks, fits);
                let line = &paragraph[start..end];
                // Spaces that no break follows stay if they fit, so that a caret moves past them.
                let whole = end == paragraph.len() && fits(self.width(line));
                add(start, if whole { line } else { line.trim_end_matches(hangs) });
                start = end;
                if start == paragraph.len() {
                    break;
                }
            }
        }
        block.align(text, scale.min(1.0));
    }

    pub(super) fn width(&self, line: &str) -> f32 {
        let mut pen = Pen::default();
        for character in line.chars() {
            self.step(&mut pen, character);
        }
        pen.x
    }

    fn add_line(
        &self,
        text: &Text<'_>,
        offset: usize,
        line: &str,
        scale: f32,
        purpose: Purpose,
        block: &mut Block,
    ) {
        let top = block.lines.len() as f32 * self.line_height;
        let (mut pen, mut height) = (Pen::default(), self.line_height);
        for (at, character) in line.char_indices() {
            let Some((cell, x)) = self.step(&mut pen, character) else { continue };
            height = height.max(cell.height);
            if purpose == Purpose::Draw && !cell.source.is_empty() {
                let position = (vec2(x, top) + cell.offset) * scale;
                let paint = Paint { color: text.color_at(offset + at), own_colors: false };
                block.push(&self.pages[cell.page], cell.source, position, cell.size * scale, paint);
            }
        }
        block.end_line(pen.x * scale, false);
        block.size.y = (top + height) * scale;
    }

    /// Where the line that begins at `start` must end. `breaks` are the places that Unicode allows.
    fn line_end(
        &self,
        paragraph: &str,
        start: usize,
        breaks: &mut Peekable<impl Iterator<Item = usize>>,
        fits: impl Fn(f32) -> bool,
    ) -> usize {
        let (mut pen, mut last_break, mut has_ink) = (Pen::default(), None, false);
        for (at, character) in paragraph[start..].char_indices() {
            let at = start + at;
            while let Some(allowed) = breaks.next_if(|&allowed| allowed <= at) {
                // A break after nothing but an indent would leave an empty line.
                last_break = Some(allowed).filter(|_| has_ink);
            }
            if self.step(&mut pen, character).is_none() || hangs(character) {
                continue;
            }
            if has_ink && !fits(pen.x) {
                return last_break.unwrap_or(at);
            }
            has_ink = true;
        }
        paragraph.len()
    }

    /// Moves the pen over a character. Returns its glyph and the pen's x where that is drawn.
    #[inline]
    fn step(&self, pen: &mut Pen, character: char) -> Option<(Cell, f32)> {
        let cell = match (character, self.get(character)) {
            ('\r', _) => return None,
            // Some exporters give the tab a glyph with no advance.
            ('\t', cell) if self.supplies_blanks && cell.is_none_or(|cell| cell.advance <= 0.0) => {
                let stop = (self.space() * f32::from(TAB_SPACES)).max(1.0);
                Cell { advance: stop - pen.x.rem_euclid(stop), ..Cell::default() }
            }
            (_, Some(cell)) => *cell,
            _ if self.supplies_blanks && is_invisible(character) => return None,
            _ if self.supplies_blanks && character.is_whitespace() => {
                Cell { advance: self.space(), ..Cell::default() }
            }
            _ => self.replacement,
        };
        pen.x += match pen.previous.replace(character) {
            None => cell.left.abs(),
            Some(previous) => {
                self.spacing + cell.left + self.kerning.get(&(previous, character)).unwrap_or(&0.0)
            }
        };
        let x = pen.x;
        pen.x += cell.advance;
        Some((cell, x))
    }

    fn space(&self) -> f32 {
        self.get(' ').map_or((self.line_height / 4.0).ceil(), |space| space.advance)
    }
}

/// Whether it may run past the end of a wrapped line, and is dropped there.
fn hangs(character: char) -> bool {
    matches!(character, ' ' | '\t' | '\r' | '\u{3000}')
}

/// Soft hyphens, joiners, direction marks, variation selectors and the byte order mark.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
