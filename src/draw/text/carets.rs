//! Where each character of a layout is.

use super::TextLayout;
use super::lines::Lines;
use crate::base::Bounds;
use glam::{Vec2, vec2};
use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// The room that a glyph takes on its line.
#[derive(Clone)]
pub(super) struct Spot {
    pub(super) bytes: Range<usize>,
    pub(super) left: f32,
    pub(super) right: f32,
    pub(super) right_to_left: bool,
}

/// What a reader takes for one: a letter with its accents, or an emoji with all its parts.
#[derive(Clone, Copy)]
pub(super) struct Character {
    pub(super) byte: usize,
    line: u32,
    left: f32,
    right: f32,
    right_to_left: bool,
}

impl Character {
    /// The side that it is read from, and the other.
    fn edges(&self) -> [f32; 2] {
        if self.right_to_left { [self.right, self.left] } else { [self.left, self.right] }
    }
}

/// The characters in reading order, and then one for the end of the text.
pub(super) fn characters(string: &str, lines: &Lines, indents: &[f32]) -> Vec<Character> {
    let starts = string.grapheme_indices(true).map(|(byte, _)| byte).chain([string.len()]);
    let unplaced = |byte| Character {
        byte,
        line: lines.line_of(byte) as u32,
        left: f32::INFINITY,
        right: f32::NEG_INFINITY,
        right_to_left: false,
    };
    let mut all: Vec<_> = starts.map(unplaced).collect();
    for Spot { bytes, left, right, right_to_left } in lines.spots.iter().cloned() {
        let (first, last) = (number_of(&all, bytes.start), number_of(&all, bytes.end - 1));
        // The letters of a ligature share its width.
        let (count, width) = (last - first + 1, right - left);
        for (place, character) in all[first..=last].iter_mut().enumerate() {
            let place = if right_to_left { count - 1 - place } else { place };
            let [from, to] = [place, place + 1].map(|n| left + width * n as f32 / count as f32);
            character.left = character.left.min(from.min(to));
            character.right = character.right.max(from.max(to));
            character.right_to_left = right_to_left;
        }
    }
    let mut before: Option<Character> = None;
    for character in &mut all {
        // A line's end, or a space at a break, has no glyph.
        if character.left > character.right {
            let before = before.filter(|before| before.line == character.line);
            character.left = before.map_or(0.0, |before| before.edges()[1]);
            character.right = character.left;
        }
        before = Some(*character);
        let indent = indents.get(character.line as usize).unwrap_or(&0.0);
        (character.left, character.right) = (character.left + indent, character.right + indent);
    }
    all
}

/// Which character holds this byte.
pub(super) fn number_of(characters: &[Character], byte: usize) -> usize {
    characters.partition_point(|character| character.byte <= byte).saturating_sub(1)
}

/// Points and rectangles are in the layout's box, from (0, 0) to its [`size`](Self::size). Places
/// in the text are byte offsets in [its string](crate::Text::as_str), ready for `String::insert`.
impl TextLayout {
    /// The number of characters as a reader counts them: a letter with its accents is one, as is an
    /// emoji, a picture, a space and a line break.
    pub fn character_count(&self) -> usize {
        self.characters.len().saturating_sub(1)
    }

    /// Where the character under a point starts, as a link or a tooltip needs.
    pub fn character_at(&self, point: Vec2) -> Option<usize> {
        let found = &self.characters[self.nearest(point)?];
        self.bounds(found).contains(point).then_some(found.byte)
    }

    /// Where a click at this point puts the caret. Any point has an answer.
    pub fn caret_at(&self, point: Vec2) -> usize {
        let Some(number) = self.nearest(point) else { return 0 };
        let [before, after] = self.characters[number].edges();
        let is_past = (point.x - before.midpoint(after)) * (after - before) > 0.0;
        self.characters[number + usize::from(is_past)].byte
    }

    /// The caret before the character that holds this byte, or at the end for a byte past the
    /// text. It is as high as a line, and has no width.
    pub fn caret(&self, byte: usize) -> Bounds {
        let found = self.characters.get(number_of(&self.characters, byte));
        found.map_or(Bounds::new(0.0, 0.0, 0.0, 0.0), |&character| {
            let [x, _] = character.edges();
            self.bounds(&Character { left: x, right: x, ..character })
        })
    }

    /// The rectangles that cover the characters between two bytes, which may come in either order.
    /// There is one for each line, and more where the direction of writing changes.
    pub fn selection(&self, bytes: Range<usize>) -> impl Iterator<Item = Bounds> {
        let [start, end] = [bytes.start, bytes.end].map(|byte| number_of(&self.characters, byte));
        self.characters[start.min(end)..start.max(end)]
            .chunk_by(|one, next| {
                one.line == next.line
                    && (one.right_to_left == next.right_to_left || next.left == next.right)
            })
            .filter_map(|run| {
                run.iter().map(|character| self.bounds(character)).reduce(Bounds::union)
            })
            .filter(|bounds| !bounds.is_empty())
    }

    fn bounds(&self, character: &Character) -> Bounds {
        let top = character.line as f32 * self.line_height;
        Bounds {
            min: vec2(character.left, top),
            max: vec2(character.right, top + self.line_height),
        }
    }

    /// The number of the nearest character on the nearest line.
    fn nearest(&self, point: Vec2) -> Option<usize> {
        let line = ((point.y / self.line_height) as u32).min(self.characters.last()?.line);
        let first = self.characters.partition_point(|character| character.line < line);
        let end = self.characters.partition_point(|character| character.line <= line);
        let x = point.x.clamp(-1.0, self.size().x + 1.0);
        let distance = |&number: &usize| {
            let Character { left, right, .. } = self.characters[number];
            // Of two that touch, the one on the right has the edge.
            ((left - x).max(x - right).max(0.0), x == right)
        };
        let order = |one: &usize, other: &usize| {
            distance(one).partial_cmp(&distance(other)).unwrap_or(std::cmp::Ordering::Equal)
        };
        (first..end).min_by(order)
    }
}
