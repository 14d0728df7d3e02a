//! Moving the pen, and breaking lines.

use super::block::Placed;
use super::{BitmapFace, Block, Cell};
use crate::base::Rect;
use crate::draw::text::carets::Spot;
use crate::draw::text::inline::{Inline, PICTURE, picture_at};
use crate::draw::text::{Font, Purpose, SOFT_HYPHEN, TAB_SPACES, Text, hangs};
use glam::vec2;
use std::iter::Peekable;

/// A thread keeps no memory for a longer text, since nothing could give it back.
const MAX_SCRATCH_LEN: usize = 128 << 10;

thread_local! {
    /// For text that is not kept, so that drawing it every frame allocates nothing.
    static SCRATCH: std::cell::Cell<Block> = Default::default();
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pen<'a> {
    x: f32,
    previous: Option<char>,
    /// XNA does not wrap, so its rules do not hold for the soft hyphens of a text that does.
    wraps: bool,
    /// Where its line starts in the text.
    start: usize,
    pictures: &'a [Inline],
    /// The text's units for each of the font's pixels.
    scale: f32,
}

impl BitmapFace {
    /// Lays `text` out at the size of `font`, for `read` to look at.
    pub(in crate::draw::text) fn with_block<T>(
        &self,
        text: &Text<'_>,
        font: &Font,
        purpose: Purpose,
        read: impl FnOnce(&Block) -> T,
    ) -> T {
        let mut block = SCRATCH.try_with(std::cell::Cell::take).unwrap_or_default();
        (block.scale, block.display_scale) = (font.size / self.size, font.display_scale);
        self.lay_out(text, purpose, &mut block);
        let result = read(&block);
        if text.as_str().len() <= MAX_SCRATCH_LEN {
            block.clear();
            // This fails only while the thread is ending, when there is nothing to keep the memory for.
            SCRATCH.try_with(|scratch| scratch.set(block)).ok();
        }
        result
    }

    fn lay_out(&self, text: &Text<'_>, purpose: Purpose, block: &mut Block) {
        let (scale, wraps, pictures) = (block.scale, text.wrap.is_some(), &*text.pictures);
        for (offset, paragraph) in text.paragraphs() {
            let pen =
                |start| Pen { wraps, start: offset + start, pictures, scale, ..Pen::default() };
            let mut add = |start: usize, line: &str, hyphen| {
                self.add_line(text, (pen(start), line), hyphen, purpose, block);
            };
            let Some(wrap) = text.wrap else {
                add(0, paragraph, None);
                continue;
            };
            let mut breaks = unicode_linebreak::linebreaks(paragraph).map(|(at, _)| at).peekable();
            let mut start = 0;
            loop {
                let fits = |x| x * scale <= wrap;
                let (end, hyphen) = self.line_end(pen(start), paragraph, start, &mut breaks, fits);
                let line = &paragraph[start..end];
                // Spaces that no break follows stay if they fit, so that a caret moves past them.
                let whole = end == paragraph.len() && fits(self.width(pen(start), line));
                add(start, if whole { line } else { line.trim_end_matches(hangs) }, hyphen);
                start = end;
                if start == paragraph.len() {
                    break;
                }
            }
        }
        block.align();
    }

    pub(super) fn width(&self, mut pen: Pen<'_>, line: &str) -> f32 {
        for (at, character) in line.char_indices() {
            self.step(&mut pen, at, character);
        }
        pen.x
    }

    /// Adds the line that `pen` starts, with `hyphen` after it.
    fn add_line(
        &self,
        text: &Text<'_>,
        (mut pen, line): (Pen<'_>, &str),
        hyphen: Option<char>,
        purpose: Purpose,
        block: &mut Block,
    ) {
        let top = block.lines.len() as f32 * self.line_height;
        let Pen { start, scale, .. } = pen;
        let mut height = self.line_height;
        line.char_indices().chain(hyphen.map(|hyphen| (line.len() - 1, hyphen))).for_each(
            |(at, character)| {
                let (left, byte) = (pen.x * scale, start + at);
                let Some((cell, x)) = self.step(&mut pen, at, character) else { return };
                height = height.max(cell.height);
                if purpose == Purpose::Keep {
                    let (bytes, right) = (byte..byte + 1, pen.x * scale);
                    block.lines.spots.push(Spot { bytes, left, right, right_to_left: false });
                }
                if purpose == Purpose::Measure {
                    return;
                }
                if !cell.source.is_empty() {
                    let position = (vec2(x, top) + cell.offset) * scale;
                    let Rect { x, y, width, height } = cell.source;
                    let source = [x, y, width, height].map(|texels| texels as i16);
                    let glyph =
                        Placed { position, size: cell.size * scale, source, byte: byte as u32 };
                    block.push(cell.page, glyph, text.color_at(byte));
                } else if let Some(picture) = picture_at(pen.pictures, byte) {
                    block.lines.push_picture(picture, x * scale, self.line_height * scale);
                }
            },
        );
        block.lines.push(text, start, block.glyphs.len(), pen.x * scale, false);
        block.lines.size.y = (top + height) * scale;
    }

    /// Where the line that begins at `start` must end, and the hyphen that it then needs. `breaks`
    /// are the places that Unicode allows.
    fn line_end(
        &self,
        mut pen: Pen<'_>,
        paragraph: &str,
        start: usize,
        breaks: &mut Peekable<impl Iterator<Item = usize>>,
        fits: impl Fn(f32) -> bool,
    ) -> (usize, Option<char>) {
        let (mut last_break, mut has_ink, mut after_soft_hyphen) = (None, false, false);
        for (at, character) in paragraph[start..].char_indices() {
            let at = start + at;
            while let Some(allowed) = breaks.next_if(|&allowed| allowed <= at) {
                // A break after nothing but an indent would leave an empty line.
                if has_ink && !after_soft_hyphen {
                    last_break = Some((allowed, None));
                }
            }
            // These are not taken from `breaks`, since the next line may need one that did not fit.
            if after_soft_hyphen && has_ink && !hangs(character) {
                let hyphen = ['-', '\u{2010}'].into_iter().find(|&hyphen| self.has_glyph(hyphen));
                let mut ended = pen;
                hyphen.and_then(|hyphen| self.step(&mut ended, at - start, hyphen));
                if fits(ended.x) {
                    last_break = Some((at, hyphen));
                }
            }
            after_soft_hyphen = character == SOFT_HYPHEN;
            if self.step(&mut pen, at - start, character).is_none() || hangs(character) {
                continue;
            }
            if has_ink && !fits(pen.x) {
                return last_break.unwrap_or((at, None));
            }
            has_ink = true;
        }
        (paragraph.len(), None)
    }

    /// Moves the pen over the character at this byte of its line. Returns its glyph and the pen's x
    /// where that is drawn.
    #[inline]
    fn step(&self, pen: &mut Pen<'_>, at: usize, character: char) -> Option<(Cell, f32)> {
        let cell = match (character, self.get(character)) {
            ('\r', _) => return None,
            (PICTURE, _) if let Some(picture) = picture_at(pen.pictures, pen.start + at) => {
                Cell { advance: picture.size.x / pen.scale, ..Cell::default() }
            }
            // A font of Latin-1 has a picture for it.
            (SOFT_HYPHEN, _) if self.supplies_blanks || pen.wraps => return None,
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

/// Joiners, direction marks, variation selectors and the byte order mark.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
        | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}
