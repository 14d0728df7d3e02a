//! Drawing text, at once or from a kept layout.

use super::bitmap::{BitmapFace, Block, BlockText};
use super::carets::{self, Character};
use super::font::Face;
use super::letters::Styles;
use super::lines::{self, Lines};
#[cfg(feature = "ttf")]
use super::ttf::ShapedText;
use super::{Font, Purpose, Text};
use crate::base::live::Live;
use crate::base::{Placement, Sprite};
use crate::batch::{Drawable, Quads, Sprites};
use glam::Vec2;
use std::sync::Arc;

/// Text that [`Font::layout`] has laid out. [`Sprites::draw`] draws it as
/// [`draw_text`](Sprites::draw_text) would, but with no shaping or wrapping.
///
/// It keeps its font alive. That of a TTF holds no pictures, so it is sharp at every scale.
#[derive(Clone, Default)]
pub struct TextLayout {
    layout: Layout,
    /// With one more for the end.
    pub(super) characters: Vec<Character>,
    pub(super) line_height: f32,
}

#[derive(Clone, Default)]
enum Layout {
    #[default]
    Empty,
    Bitmap(Arc<BitmapFace>, Block),
    #[cfg(feature = "ttf")]
    Ttf(ShapedText),
    /// With its length in bytes.
    TooLong(usize),
}

impl TextLayout {
    pub(super) fn new(font: &Font, text: &Text<'_>, purpose: Purpose) -> Self {
        let layout = match &font.face {
            _ if text.is_too_long() => Layout::TooLong(text.as_str().len()),
            Face::Bitmap(face) => {
                Layout::Bitmap(face.clone(), face.with_block(text, font, purpose, Clone::clone))
            }
            #[cfg(feature = "ttf")]
            Face::Ttf(face) => Layout::Ttf(ShapedText::new(face, text, font, purpose)),
        };
        let mut made = Self { layout, characters: Vec::new(), line_height: font.line_height() };
        if purpose == Purpose::Keep {
            made.place_characters(text);
        }
        made
    }

    fn place_characters(&mut self, text: &Text<'_>) {
        let Some(lines) = self.lines() else { return };
        // An empty text has no line, but it has a caret.
        let lone = text.wrap.unwrap_or(0.0) * lines::share(text.align, false);
        let indents = lines.indents().map(|(_, indent)| indent).chain([lone]);
        let whole = |indent| match &self.layout {
            Layout::Bitmap(_, block) => block.whole(indent),
            _ => indent,
        };
        let indents: Vec<_> = indents.map(whole).collect();
        self.characters = carets::characters(text.as_str(), lines, &indents);
        match &mut self.layout {
            Layout::Bitmap(_, block) => block.lines.spots = Vec::new(),
            #[cfg(feature = "ttf")]
            Layout::Ttf(shaped) => shaped.lines.spots = Vec::new(),
            _ => {}
        }
    }

    pub(super) fn record_styled(
        &self,
        quads: &mut Quads<'_>,
        sprite: &Sprite,
        styles: &Styles<'_>,
    ) {
        match &self.layout {
            Layout::Empty => {}
            Layout::Bitmap(face, block) => BlockText { face, block, styles }.record(quads, sprite),
            #[cfg(feature = "ttf")]
            Layout::Ttf(shaped) => shaped.record(quads, sprite, styles),
            Layout::TooLong(length) => quads.refuse(format!(
                "a text of {length} bytes is above the limit of {}: draw only the part that is in view",
                Text::MAX_LEN
            )),
        }
    }

    /// The size of its box, as [`Font::measure`] gives it.
    pub fn size(&self) -> Vec2 {
        self.lines().map_or(Vec2::ZERO, |lines| lines.size)
    }

    /// The number of lines, after wrapping.
    pub fn line_count(&self) -> usize {
        self.lines().map_or(0, Lines::len)
    }

    fn lines(&self) -> Option<&Lines> {
        match &self.layout {
            Layout::Bitmap(_, block) => Some(&block.lines),
            #[cfg(feature = "ttf")]
            Layout::Ttf(shaped) => Some(&shaped.lines),
            Layout::Empty | Layout::TooLong(_) => None,
        }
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
        let (font, text, sprite) = (font.now(), text.into(), sprite.into());
        match &font.face {
            Face::Bitmap(face) if !text.is_too_long() => {
                face.with_block(&text, font, Purpose::Draw, |block| {
                    self.draw(&BlockText { face, block, styles: &Styles::PLAIN }, sprite);
                });
            }
            _ => self.draw(&TextLayout::new(font, &text, Purpose::Draw), sprite),
        }
    }
}

impl Drawable for TextLayout {
    #[inline]
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        self.record_styled(quads, sprite, &Styles::PLAIN);
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(match &self.layout {
            Layout::Bitmap(_, block) => block.place(sprite),
            _ => sprite.placement(self.size(), Vec2::ZERO),
        })
    }
}
