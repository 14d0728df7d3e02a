//! What is to be laid out: a string, its colours and its shape.

use super::backing::Decor;
use super::inline::{Inline, PICTURE};
use crate::base::Color;
use crate::gpu::Region;
use glam::{Vec2, vec2};
use std::borrow::Cow;
use std::fmt::{Display, Write};

/// Where each line sits: within the [wrap width](Text::wrap), or else within the widest line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// On the side where its paragraph starts: the left, or the right for right-to-left text.
    #[default]
    Start,
    /// On the left.
    Left,
    /// In the middle, rounded down to a whole pixel so that it stays sharp.
    Center,
    /// On the right.
    Right,
}

/// A string with coloured spans and pictures, a wrap width, an alignment, an outline and a shadow.
/// A bare string converts into it.
///
/// `\n` starts a new line and `\r` is skipped.
///
/// ```
/// # use spritebatch::{Align, Color, Text};
/// let text = Text::new("You found ")
///     .span("12 coins", Color::GOLD)
///     .then(" under the old oak.")
///     .wrap(120.0)
///     .align(Align::Center);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Text<'a> {
    string: Cow<'a, str>,
    /// Each colour with the byte at which it starts, in order. Before the first it is white.
    colors: Cow<'a, [(usize, Color)]>,
    pub(super) pictures: Cow<'a, [Inline]>,
    pub(super) decor: Decor,
    pub(super) wrap: Option<f32>,
    pub(super) align: Align,
}

impl<'a> Text<'a> {
    /// The longest text, in bytes of UTF-8. A longer one measures (0, 0), and a batch that it is
    /// drawn in is an error.
    pub const MAX_LEN: usize = 1 << 20;

    /// White text, which takes its colour from the sprite's tint.
    pub fn new(string: impl Into<Cow<'a, str>>) -> Self {
        Self { string: string.into(), ..Self::default() }
    }

    /// Adds a string or a number in this colour. The sprite's tint multiplies it.
    pub fn span(mut self, text: impl Display, color: Color) -> Self {
        self.colors.to_mut().push((self.string.len(), color));
        // A string has room for anything, and a `Display` that fails has written what it could.
        write!(self.string.to_mut(), "{text}").ok();
        self
    }

    /// Adds more white text.
    pub fn then(self, text: impl Display) -> Self {
        self.span(text, Color::WHITE)
    }

    /// Adds a texture or a region, such as a button's icon, `height` text pixels high and in the
    /// middle of its line. It wraps as a word does, keeps its own colours, fades with the text, and
    /// has no outline or shadow. In the string it is U+FFFC.
    pub fn picture(mut self, picture: impl Into<Region>, height: f32) -> Self {
        let region = picture.into();
        let height = if height > 0.0 { height.min(super::Font::MAX_SIZE) } else { 0.0 };
        let size = vec2(region.size().x * height / region.size().y.max(1.0), height);
        self.pictures.to_mut().push(Inline { byte: self.string.len(), region, size });
        self.string.to_mut().push(PICTURE);
        self
    }

    /// Draws a line of this width round the glyphs, under all of them. The width is in unscaled
    /// text pixels, at most the font's size, and changes no measurement. The sprite's tint fades the
    /// line but does not colour it.
    pub fn outline(mut self, width: f32, color: Color) -> Self {
        self.decor.outline = (width > 0.0).then_some((width, color));
        self
    }

    /// Draws the shape of the glyphs and their outline under them, moved by `offset` unscaled text
    /// pixels. The sprite's tint fades it but does not colour it.
    pub fn shadow(mut self, offset: Vec2, color: Color) -> Self {
        self.decor.shadow = offset.is_finite().then_some((offset, color));
        self
    }

    /// Breaks lines so that none is wider than this, in unscaled text pixels: between words where
    /// it can, and inside a word that is too long. A break at a soft hyphen (U+00AD) shows a hyphen.
    /// Every line keeps at least one character. NaN, infinity and `f32::MAX` mean no wrapping.
    pub fn wrap(mut self, width: f32) -> Self {
        self.wrap = (width < f32::MAX).then_some(width.max(0.0));
        self
    }

    /// Aligns the lines.
    pub fn align(mut self, align: Align) -> Self {
        self.align = align;
        self
    }

    /// The characters of all the spans.
    pub fn as_str(&self) -> &str {
        &self.string
    }

    /// What lies between the `\n`s, each with its byte offset. An empty string has none.
    pub(super) fn paragraphs(&self) -> impl Iterator<Item = (usize, &str)> {
        let paragraphs = self.string.split('\n').filter(|_| !self.string.is_empty());
        paragraphs.scan(0, |next, paragraph| {
            let start = *next;
            *next += paragraph.len() + 1;
            Some((start, paragraph))
        })
    }

    pub(super) fn is_too_long(&self) -> bool {
        self.string.len() > Self::MAX_LEN
    }

    pub(super) fn color_at(&self, byte: usize) -> Color {
        let started = self.colors.partition_point(|&(start, _)| start <= byte);
        self.colors[..started].last().map_or(Color::WHITE, |&(_, color)| color)
    }
}

impl<'a> From<&'a str> for Text<'a> {
    fn from(string: &'a str) -> Self {
        Self::new(string)
    }
}

impl<'a> From<&'a String> for Text<'a> {
    fn from(string: &'a String) -> Self {
        Self::new(string)
    }
}

impl From<String> for Text<'_> {
    fn from(string: String) -> Self {
        Self::new(string)
    }
}

impl<'a> From<&'a Text<'_>> for Text<'a> {
    fn from(text: &'a Text<'_>) -> Self {
        Self {
            string: Cow::Borrowed(&text.string),
            colors: Cow::Borrowed(&text.colors),
            pictures: Cow::Borrowed(&text.pictures),
            decor: text.decor,
            wrap: text.wrap,
            align: text.align,
        }
    }
}
