//! Fonts built in code from the numbers of an XNA `SpriteFont`.

use super::{BitmapFace, Cell, Page};
use crate::base::{Error, Image, Rect, Result};
use crate::draw::Font;
use crate::gpu::Texture;

/// One character of a font built with [`Font::from_glyphs`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Glyph {
    character: char,
    bounds: Rect,
    cropping: Rect,
    kerning: [f32; 3],
}

impl Glyph {
    /// The character's picture is `bounds` of the texture. Until told otherwise it is drawn at the
    /// pen, and moves the pen by its width.
    pub fn new(character: char, bounds: Rect) -> Self {
        Self { character, bounds, cropping: Rect::default(), kerning: [0.0, bounds.size().x, 0.0] }
    }

    /// XNA's cropping rectangle. Its corner is the offset from the pen to the picture, and its
    /// height is the least measured height of a last line with this glyph in it.
    pub fn cropping(mut self, cropping: Rect) -> Self {
        self.cropping = cropping;
        self
    }

    /// XNA's kerning triple. The pen moves by `left` before the glyph (by its absolute value at the
    /// start of a line), and by `width + right` after it.
    pub fn kerning(mut self, left: f32, width: f32, right: f32) -> Self {
        self.kerning = [left, width, right];
        self
    }

    fn cell(&self, texture: &Texture) -> Result<Cell> {
        let Self { character, bounds, cropping, kerning: [left, width, right] } = *self;
        let negative = bounds.width < 0 || bounds.height < 0;
        if negative || !bounds.is_empty() && !texture.rect().contains_rect(bounds) {
            return Err(Error::invalid(format!(
                "the glyph {character:?} is {bounds}, which is not inside the {}x{} texture",
                texture.width(),
                texture.height()
            )));
        }
        for value in self.kerning {
            check_pixels(format_args!("the kerning of {character:?}"), value)?;
        }
        Ok(Cell {
            page: 0,
            source: bounds,
            offset: cropping.position(),
            size: bounds.size(),
            left,
            advance: width + right,
            height: cropping.size().y,
        })
    }
}

/// What the glyphs of a font built with [`Font::from_glyphs`] share.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct FontMetrics {
    line_spacing: f32,
    spacing: f32,
    default_char: Option<char>,
}

impl FontMetrics {
    /// Lines are `line_spacing` pixels apart.
    pub fn new(line_spacing: f32) -> Self {
        Self { line_spacing, spacing: 0.0, default_char: None }
    }

    /// Extra pixels between the glyphs of a line. It may be negative.
    pub fn spacing(mut self, spacing: f32) -> Self {
        self.spacing = spacing;
        self
    }

    /// The glyph for characters that the font lacks. With none, XNA throws; here they show the
    /// font's U+FFFD, else its `?`, else a hollow box.
    pub fn default_char(mut self, character: char) -> Self {
        self.default_char = Some(character);
        self
    }
}

impl Font {
    /// A font from glyphs in a texture, which measures and draws exactly as an XNA `SpriteFont`
    /// with the same numbers. Of two glyphs for one character, the later is used.
    ///
    /// # Errors
    /// If a glyph is outside the texture, the default character has no glyph, the line spacing is
    /// below 1/64, or a number is NaN or beyond ±65,535.
    pub fn from_glyphs(
        texture: &Texture,
        glyphs: impl IntoIterator<Item = Glyph>,
        metrics: FontMetrics,
    ) -> Result<Self> {
        Self::from_page(texture, None, glyphs, metrics)
    }

    /// The same, with the texture's pixels, from which outlines are made.
    pub(crate) fn from_page(
        texture: &Texture,
        pixels: Option<&Image>,
        glyphs: impl IntoIterator<Item = Glyph>,
        metrics: FontMetrics,
    ) -> Result<Self> {
        let FontMetrics { line_spacing, spacing, default_char } = metrics;
        check_pixels("the spacing", spacing)?;
        check_pixels("the line spacing", line_spacing)?;
        let mut face = BitmapFace::new(vec![Page::of(texture.clone(), pixels)], line_spacing);
        face.spacing = spacing;
        face.supplies_blanks = false;
        for glyph in glyphs {
            face.insert(glyph.character, glyph.cell(texture)?);
        }
        let default = default_char.map(|character| {
            face.get(character).copied().ok_or_else(|| {
                Error::invalid(format!(
                    "the default character {character:?} has no glyph: add one, or pick another"
                ))
            })
        });
        face.set_replacement(texture.gpu(), default.transpose()?)?;
        Self::of_bitmap(face)
    }
}

fn check_pixels(what: impl std::fmt::Display, value: f32) -> Result<()> {
    if value.abs() <= 65_535.0 {
        return Ok(());
    }
    Err(Error::invalid(format!("{what} is {value}: give a number from -65535 to 65535")))
}
