//! Cuts a paragraph into words for the shaper, and their glyphs into lines.
//!
//! cosmic-text's own lines take quadratic time with emoji, and know nothing of soft hyphens.

use super::shaper::{Ligatures, Shaper};
use crate::base::Color;
use crate::draw::text::inline::{PICTURE, picture_at};
use crate::draw::text::{SOFT_HYPHEN, TAB_SPACES, Text, hangs};
use cosmic_text::ShapeGlyph;
use glam::{Vec2, vec2};
use std::ops::Range;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_linebreak::{BreakClass, break_property, linebreaks};

/// Shaping is quadratic in a word's length, so one of more bytes is shaped in parts.
const MAX_WORD: usize = 512;

/// A glyph that has no place yet. Lengths are in the text's units.
#[derive(Clone, Copy)]
pub(super) struct Unplaced {
    pub(super) file: usize,
    pub(super) id: u16,
    pub(super) advance: f32,
    pub(super) offset: Vec2,
    pub(super) color: Color,
    pub(super) level: Level,
    /// The first and the last of the text's bytes at which a character of its cluster starts.
    pub(super) bytes: [usize; 2],
    /// The byte at which its cluster starts. A line is never broken inside one.
    start: usize,
    /// The first character of its cluster.
    character: char,
}

/// What a line ends with if it is broken at a soft hyphen.
#[derive(Clone, Copy)]
struct Hyphen {
    glyph: Unplaced,
    /// Corrects the kerning of the letter before, which was for the letter after.
    kerning: f32,
}

pub(super) struct Paragraph {
    pub(super) right_to_left: bool,
    /// Where it starts in the text.
    offset: usize,
    /// In reading order.
    glyphs: Vec<Unplaced>,
    /// The glyphs that may start a line, in order.
    breaks: Vec<(usize, Option<Hyphen>)>,
    wrap: f32,
}

/// A paragraph's characters as they are shaped.
struct Cleaned {
    string: String,
    /// Each colour with the byte at which it starts.
    colors: Vec<(usize, Color)>,
    /// For each byte, where its character starts in the text.
    sources: Vec<usize>,
}

impl Cleaned {
    fn new(text: &Text<'_>, (offset, paragraph): (usize, &str)) -> Self {
        let mut string = String::with_capacity(paragraph.len());
        let mut sources = Vec::with_capacity(paragraph.len());
        let mut colors = vec![(0, Color::WHITE)];
        for (at, character) in paragraph.char_indices().filter(|&(_, other)| other != '\r') {
            let color = text.color_at(offset + at);
            if colors.last().is_some_and(|&(_, last)| last != color) {
                colors.push((string.len(), color));
            }
            string.push(match character {
                '\t' => character,
                '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
                _ if character.is_control() => '\u{fffd}',
                _ => character,
            });
            sources.resize(string.len(), offset + at);
        }
        Self { string, colors, sources }
    }

    fn color_at(&self, byte: usize) -> Color {
        self.colors[self.colors.partition_point(|&(start, _)| start <= byte) - 1].1
    }

    /// Whether these bytes cannot be one glyph, for a change of colour or a place to break.
    fn must_part(&self, cluster: Range<usize>) -> bool {
        let characters = self.string.get(cluster.clone()).unwrap_or("").char_indices();
        characters.skip(1).any(|(at, character)| {
            character == SOFT_HYPHEN
                || !is_attached(character)
                    && self.color_at(cluster.start + at) != self.color_at(cluster.start)
        })
    }

    fn shape(&self, shaper: &mut Shaper, word: Range<usize>, level: Level) -> Vec<ShapeGlyph> {
        let characters = &self.string[word.clone()];
        let glyphs = shaper.shape(characters, level, Ligatures::On);
        if glyphs
            .iter()
            .any(|glyph| self.must_part(word.start + glyph.start..word.start + glyph.end))
        {
            return shaper.shape(characters, level, Ligatures::Off);
        }
        glyphs
    }

    /// The bytes at which a line may start.
    fn breaks(&self) -> impl Iterator<Item = usize> {
        // A font may draw signs such as `->` as one.
        let is_sign = |at: usize| self.string.as_bytes()[at].is_ascii_punctuation();
        let inner = linebreaks(&self.string).map(|(at, _)| at).filter(|&at| at < self.string.len());
        inner.filter(move |&at| !(is_sign(at - 1) && is_sign(at)))
    }

    /// The stretches that are shaped by themselves. A soft hyphen does not end one, so that letters
    /// are kerned and joined across it.
    fn words(&self, levels: &[Level], breaks: &[usize]) -> Vec<Range<usize>> {
        let mut breaks = breaks.iter().peekable();
        let (mut words, mut start, mut previous) = (Vec::new(), 0, ' ');
        for (at, character) in self.string.char_indices() {
            let limit = if is_attached(character) { 2 * MAX_WORD } else { MAX_WORD };
            let ends = breaks.next_if_eq(&&at).is_some() && previous != SOFT_HYPHEN
                || hangs(character) != hangs(previous)
                || [character, previous].contains(&PICTURE)
                || levels[at] != levels[start]
                || at - start >= limit;
            if ends && at > start {
                words.push(start..at);
                start = at;
            }
            previous = character;
        }
        words.extend((start < self.string.len()).then_some(start..self.string.len()));
        words
    }
}

/// Whether it belongs to the character before, as an accent does.
fn is_attached(character: char) -> bool {
    matches!(
        break_property(character.into()),
        BreakClass::CombiningMark | BreakClass::ZeroWidthJoiner
    )
}

impl Paragraph {
    /// Shapes one of `text`'s paragraphs, which comes with its offset.
    pub(super) fn new(
        shaper: &mut Shaper,
        text: &Text<'_>,
        source: (usize, &str),
        size: f32,
    ) -> Self {
        let cleaned = Cleaned::new(text, source);
        let string = cleaned.string.as_str();
        let directions = ParagraphBidiInfo::new(string, None);
        let levels = directions.reordered_levels(0..string.len());
        let breaks: Vec<_> = cleaned.breaks().collect();
        let mut paragraph = Self {
            right_to_left: directions.paragraph_level.is_rtl(),
            offset: source.0,
            glyphs: Vec::with_capacity(string.len()),
            breaks: Vec::new(),
            // The excess lets a text fit a width that was worked out from its measured one.
            wrap: text.wrap.map_or(f32::INFINITY, |width| width * (1.0 + 1e-5)),
        };
        for word in cleaned.words(&levels, &breaks) {
            let level = levels[word.start];
            for glyph in cleaned.shape(shaper, word.clone(), level) {
                let start = word.start + glyph.start;
                let last = (word.start + glyph.end).saturating_sub(1).max(start);
                let bytes = [start, last].map(|byte| cleaned.sources[byte]);
                let picture = picture_at(&text.pictures, bytes[0]);
                paragraph.glyphs.push(Unplaced {
                    file: shaper.file_of(glyph.font_id),
                    id: glyph.glyph_id,
                    advance: picture.map_or(glyph.x_advance * size, |picture| picture.size.x),
                    bytes,
                    offset: vec2(glyph.x_offset, -glyph.y_offset) * size,
                    color: cleaned.color_at(start),
                    level,
                    start,
                    character: string[start..].chars().next().unwrap_or_default(),
                });
            }
        }
        for at in breaks.into_iter().filter(|_| text.wrap.is_some()) {
            let next = paragraph.glyphs.partition_point(|glyph| glyph.start < at);
            if next > 0 && paragraph.glyphs.get(next).is_some_and(|glyph| glyph.start == at) {
                let is_soft = string[..at].ends_with(SOFT_HYPHEN);
                let hyphen = is_soft.then(|| paragraph.hyphen_before(next, shaper, size));
                paragraph.breaks.push((next, hyphen.flatten()));
            }
        }
        paragraph
    }

    /// `None` if no font has a hyphen.
    fn hyphen_before(&self, next: usize, shaper: &mut Shaper, size: f32) -> Option<Hyphen> {
        let last = self.glyphs[next - 1];
        let letter =
            self.glyphs[next.saturating_sub(1 + usize::from(last.character == SOFT_HYPHEN))];
        let pair = shaper.shape(&format!("{}-", letter.character), last.level, Ligatures::Off);
        let (before, hyphen) = (pair.first()?, pair.last().filter(|hyphen| hyphen.glyph_id != 0)?);
        let is_same = (shaper.file_of(before.font_id), before.glyph_id) == (letter.file, letter.id);
        Some(Hyphen {
            glyph: Unplaced {
                file: shaper.file_of(hyphen.font_id),
                id: hyphen.glyph_id,
                advance: hyphen.x_advance * size,
                offset: vec2(hyphen.x_offset, -hyphen.y_offset) * size,
                character: '-',
                ..last
            },
            kerning: if is_same { before.x_advance * size - letter.advance } else { 0.0 },
        })
    }

    /// Gives each line's glyphs from left to right, its width, and where it starts in the text.
    /// There is at least one line.
    pub(super) fn for_each_line(&self, mut add: impl FnMut(&[Unplaced], f32, usize)) {
        let (mut line, mut start) = (Vec::new(), 0);
        loop {
            let (end, hyphen) = self.line_end(start);
            line.clear();
            let mut width = 0.0;
            for glyph in &self.glyphs[start..end] {
                let advance = glyph.advance_at(width);
                line.push(Unplaced { advance, ..*glyph });
                width += advance;
            }
            // Spaces that no break follows stay if they fit, so that a caret moves past them.
            if end < self.glyphs.len() || width > self.wrap {
                while line.pop_if(|glyph| hangs(glyph.character)).is_some() {}
            }
            if let Some((Hyphen { glyph, kerning }, last)) = hyphen.zip(line.last_mut()) {
                last.advance += kerning;
                line.push(glyph);
            }
            let width = line.iter().fold(0.0, |width, glyph| width + glyph.advance);
            if line.iter().any(|glyph| glyph.level != Level::ltr()) {
                let levels: Vec<_> = line.iter().map(|glyph| glyph.level).collect();
                line =
                    ParagraphBidiInfo::reorder_visual(&levels).iter().map(|&at| line[at]).collect();
            }
            add(&line, width, if start == 0 { self.offset } else { self.glyphs[start].bytes[0] });
            start = end;
            if start == self.glyphs.len() {
                return;
            }
        }
    }

    /// Where the line that begins with glyph `start` must end, and the hyphen that it then needs.
    fn line_end(&self, start: usize) -> (usize, Option<Hyphen>) {
        let passed = self.breaks.partition_point(|&(next, _)| next <= start);
        let mut breaks = self.breaks[passed..].iter().peekable();
        let (mut x, mut at, mut last_break, mut has_ink) = (0.0, start, None, false);
        for cluster in self.glyphs[start..].chunk_by(|one, other| one.start == other.start) {
            // A break after nothing but an indent would leave an empty line.
            if let Some(&(_, hyphen)) = breaks.next_if(|&&(next, _)| next == at)
                && has_ink
                && hyphen.is_none_or(|end| x + end.kerning + end.glyph.advance <= self.wrap)
            {
                last_break = Some((at, hyphen));
            }
            let before = x;
            x = cluster.iter().fold(x, |x, glyph| x + glyph.advance_at(x));
            if x > before && !hangs(cluster[0].character) {
                if has_ink && x > self.wrap {
                    return last_break.unwrap_or((at, None));
                }
                has_ink = true;
            }
            at += cluster.len();
        }
        (at, None)
    }
}

impl Unplaced {
    /// How far it moves a pen that is at `x`. A tab is shaped as a space.
    fn advance_at(&self, x: f32) -> f32 {
        let stop = self.advance * f32::from(TAB_SPACES);
        if self.character != '\t' || stop <= 0.0 {
            return self.advance;
        }
        // The excess moves on a pen that is at a stop but for rounding.
        ((x / stop + 1e-4).floor() + 1.0) * stop - x
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shaper_sees_each_byte_once_and_never_many_together() {
        for piece in ["word 😀 ", "x", " ", "\u{301}", "a\u{ad}", "😀\u{200d}", "-", "ก"] {
            let string = piece.repeat(3000);
            let cleaned = Cleaned::new(&Text::new(&string), (0, &string));
            let breaks: Vec<_> = cleaned.breaks().collect();
            let words = cleaned.words(&vec![Level::ltr(); string.len()], &breaks);
            assert!(words.iter().all(|word| word.len() < 2 * MAX_WORD + 4), "{piece}");
            assert!(words.into_iter().flatten().eq(0..string.len()), "{piece}");
        }
    }
}
