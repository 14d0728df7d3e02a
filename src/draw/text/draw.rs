//! Drawing text, at once or from a kept layout.

use super::bitmap::{Block, Purpose};
use super::font::Face;
use super::lines::Lines;
#[cfg(feature = "ttf")]
use super::ttf::ShapedText;
use super::{Font, Text};
use crate::base::{Placement, Sprite};
use crate::batch::{Drawable, Quads, Sprites};
use glam::Vec2;

/// Text that [`Font::layout`] has laid out. [`Sprites::draw`] draws it as
/// [`draw_text`](Sprites::draw_text) would, but with no shaping or wrapping.
///
/// It keeps its font alive. That of a TTF holds no pictures, so it is sharp at every scale.
#[derive(Clone)]
pub struct TextLayout(pub(super) Layout);

#[derive(Clone)]
pub(super) enum Layout {
    Bitmap(Block),
    #[cfg(feature = "ttf")]
    Ttf(ShapedText),
    /// With its length in bytes.
    TooLong(usize),
}

impl TextLayout {
    /// The size of its box, as [`Font::measure`] gives it.
    pub fn size(&self) -> Vec2 {
        self.lines().map_or(Vec2::ZERO, |lines| lines.size)
    }

    /// The number of lines, after wrapping.
    pub fn line_count(&self) -> usize {
        self.lines().map_or(0, Lines::len)
    }

    fn lines(&self) -> Option<&Lines> {
        match &self.0 {
            Layout::Bitmap(block) => Some(&block.lines),
            #[cfg(feature = "ttf")]
            Layout::Ttf(shaped) => Some(&shaped.lines),
            Layout::TooLong(_) => None,
        }
    }
}

impl Default for TextLayout {
    fn default() -> Self {
        Self(Layout::Bitmap(Block::default()))
    }
}

impl std::fmt::Debug for TextLayout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "TextLayout({} lines in {})", self.line_count(), self.size())
    }
}

impl Sprites<'_> {
    /// Draws a string or a [`Text`]: XNA's `DrawString`.
    ///
    /// The text acts as one picture, the size of its [measured](Font::measure) box, and sorts as
    /// one. The sprite's tint is its colour, and the sprite's source is not used.
    pub fn draw_text<'t>(
        &mut self,
        font: &Font,
        text: impl Into<Text<'t>>,
        sprite: impl Into<Sprite>,
    ) {
        let (text, sprite) = (text.into(), sprite.into());
        match &font.face {
            Face::Bitmap(face) if !text.is_too_long() => {
                face.with_block(&text, font.size, Purpose::Draw, |block| self.draw(block, sprite));
            }
            _ => self.draw(&font.layout(text), sprite),
        }
    }
}

impl Drawable for TextLayout {
    #[inline]
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        match &self.0 {
            Layout::Bitmap(block) => block.record(quads, sprite),
            #[cfg(feature = "ttf")]
            Layout::Ttf(shaped) => shaped.record(quads, sprite),
            Layout::TooLong(length) => quads.refuse(format!(
                "a text of {length} bytes is above the limit of {}: draw only the part that is in view",
                Text::MAX_LEN
            )),
        }
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(sprite.placement(self.size(), Vec2::ZERO))
    }
}
