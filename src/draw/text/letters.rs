//! Showing part of a layout, and moving and colouring its characters one by one.

use super::TextLayout;
use super::carets::{Character, number_of};
use crate::base::{Color, Placement, Sprite};
use crate::batch::{Drawable, Quads};
use glam::Vec2;
use std::cell::Cell;
use std::ops::Range;

/// A thread keeps no room for more letters, since nothing could give it back.
const MAX_KEPT: usize = 16_384;

thread_local! {
    static SCRATCH: Cell<Vec<Letter>> = const { Cell::new(Vec::new()) };
}

/// One character of a layout, for [`TextLayout::styled`] to move and colour.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Letter {
    /// Its number in reading order, as [`TextLayout::character_count`] counts.
    pub index: usize,
    /// Where it starts in the text's string.
    pub byte: usize,
    /// How far it is moved, in the text's units. It starts as zero.
    pub offset: Vec2,
    /// Multiplies its colour, and fades its outline and shadow. It starts as white.
    pub tint: Color,
}

/// A [`TextLayout`] that is cut short or styled. It is drawn in the whole layout's box, and making
/// one costs nothing, so make it in each frame.
#[derive(Clone, Copy)]
#[must_use]
pub struct Letters<'a, F = fn(&mut Letter)> {
    layout: &'a TextLayout,
    count: usize,
    style: Option<F>,
}

impl TextLayout {
    /// Only its first `count` [characters](Self::character_count), each where it is in the whole
    /// text: a typewriter. A ligature shows with its first letter.
    pub fn first(&self, count: usize) -> Letters<'_> {
        Letters { layout: self, count, style: None }
    }

    /// The layout with each character as `style` leaves it, which is called once for each in a draw.
    ///
    /// ```
    /// # use spritebatch::*;
    /// # fn draw(sprites: &mut Sprites<'_>, layout: &TextLayout, time: f32) {
    /// let wave = layout.styled(|letter| letter.offset.y = (time + letter.index as f32).sin());
    /// sprites.draw(&wave, vec2(8.0, 8.0));
    /// # }
    /// ```
    pub fn styled<F: Fn(&mut Letter)>(&self, style: F) -> Letters<'_, F> {
        Letters { layout: self, count: usize::MAX, style: Some(style) }
    }
}

impl<F> Letters<'_, F> {
    /// As [`TextLayout::first`], for a layout that is styled too.
    pub fn first(self, count: usize) -> Self {
        Self { count, ..self }
    }
}

impl<F> std::fmt::Debug for Letters<'_, F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Letters({} of {:?})", self.count.min(self.layout.character_count()), self.layout)
    }
}

impl<F: Fn(&mut Letter)> Drawable for Letters<'_, F> {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let characters = &self.layout.characters[..];
        let count = self.count.min(self.layout.character_count());
        let mut letters = SCRATCH.try_with(Cell::take).unwrap_or_default();
        if let Some(style) = &self.style {
            letters.extend(characters[..count].iter().enumerate().map(|(index, character)| {
                let (byte, offset, tint) = (character.byte, Vec2::ZERO, Color::WHITE);
                let mut letter = Letter { index, byte, offset, tint };
                style(&mut letter);
                letter
            }));
        }
        // One that is at rest between two that move is likely to move in the next frame.
        let is_loose = |letter: &Letter| letter.offset != Vec2::ZERO || letter.tint.a != 255;
        let loose = letters.iter().position(is_loose).unwrap_or(0)
            ..letters.iter().rposition(is_loose).map_or(0, |last| last + 1);
        let end = characters.get(count).map_or(0, |character| character.byte);
        let styles = Styles { end, characters, letters: &letters, loose };
        self.layout.record_styled(quads, sprite, &styles);
        letters.clear();
        letters.shrink_to(MAX_KEPT);
        // This fails only while the thread is ending.
        SCRATCH.try_with(|scratch| scratch.set(letters)).ok();
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        self.layout.placement(sprite)
    }
}

/// How each character is drawn this time.
pub(super) struct Styles<'a> {
    /// The first byte that is not shown.
    end: usize,
    characters: &'a [Character],
    /// Empty if none is styled.
    letters: &'a [Letter],
    loose: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) offset: Vec2,
    pub(super) tint: Color,
    pub(super) is_loose: bool,
}

impl Styles<'_> {
    pub(super) const PLAIN: Self =
        Self { end: usize::MAX, characters: &[], letters: &[], loose: 0..0 };

    pub(super) fn is_plain(&self) -> bool {
        self.end == usize::MAX
    }

    /// For the glyph that starts at this byte, or `None` if it is not shown.
    #[inline]
    pub(super) fn at(&self, byte: u32) -> Option<Style> {
        if byte as usize >= self.end {
            return None;
        }
        if self.letters.is_empty() {
            return Some(Style { offset: Vec2::ZERO, tint: Color::WHITE, is_loose: false });
        }
        let number = number_of(self.characters, byte as usize);
        let Letter { offset, tint, .. } = *self.letters.get(number)?;
        Some(Style { offset, tint, is_loose: self.loose.contains(&number) })
    }
}
