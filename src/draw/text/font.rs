//! The one font type.

use super::bitmap::BitmapFace;
#[cfg(feature = "ttf")]
use super::ttf::TtfFace;
use super::{Purpose, Text, TextLayout};
use crate::base::live::{Link, Live};
use glam::Vec2;
use std::sync::Arc;

/// A font of any kind at one size: built in, BMFont, TTF or XNA's metrics. It is a cheap handle.
///
/// Draw with [`Sprites::draw_text`](crate::Sprites::draw_text), or keep a
/// [`layout`](Self::layout). A character that the font lacks shows a replacement glyph.
///
/// ```
/// # use spritebatch::*;
/// # let gpu = Gpu::headless()?;
/// # let mut batch = SpriteBatch::new();
/// let font = Font::builtin(&gpu)?;
/// let middle = font.measure("GAME OVER") / 2.0;
/// let mut sprites = batch.begin(BatchOptions::new());
/// sprites.draw_text(&font, "GAME OVER", Sprite::at(vec2(160.0, 90.0)).origin(middle).scale(2.0));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Font {
    pub(super) face: Face,
    pub(super) size: f32,
    /// Whether the size is the program's and not the file's.
    pub(super) is_resized: bool,
    pub(super) link: Link<Self>,
    pub(super) display_scale: f32,
    #[cfg(feature = "ttf")]
    pub(super) weight: u16,
}

#[derive(Clone)]
pub(super) enum Face {
    Bitmap(Arc<BitmapFace>),
    #[cfg(feature = "ttf")]
    Ttf(Arc<TtfFace>),
}

impl Font {
    /// The largest size, in pixels.
    pub const MAX_SIZE: f32 = 65_536.0;
    pub(crate) const MIN_SIZE: f32 = 1.0 / 64.0;

    pub(super) fn new(face: Face, size: f32) -> Self {
        Self {
            face,
            size,
            is_resized: false,
            link: Link::default(),
            display_scale: 1.0,
            #[cfg(feature = "ttf")]
            weight: super::ttf::REGULAR,
        }
    }

    /// The size in pixels: a TTF's em, the size that a BMFont was exported at, or else the line
    /// height.
    pub fn size(&self) -> f32 {
        self.now().size
    }

    /// The same font at another size, sharing its memory. A TTF is rasterised for that size, and a
    /// bitmap font is stretched. The size is kept between 1/64 and [`MAX_SIZE`](Self::MAX_SIZE),
    /// and NaN is ignored.
    #[must_use]
    pub fn with_size(&self, pixels: f32) -> Self {
        let size = if pixels.is_nan() {
            self.size()
        } else {
            pixels.clamp(Self::MIN_SIZE, Self::MAX_SIZE)
        };
        Self { size, is_resized: true, ..self.now().clone() }
    }

    /// What [`with_display_scale`](Self::with_display_scale) set, or 1.
    pub fn display_scale(&self) -> f32 {
        self.display_scale
    }

    /// The same font for a [`Retained`](crate::Retained) that will be drawn with `scale` pixels to
    /// a unit. A TTF is rasterised that much larger there, so it stays sharp.
    ///
    /// A `begin` that has a transform or a window's scale knows better, and ignores it. No
    /// measurement changes, and of bitmap fonts only a distance field's outline does. The scale is kept between 1/64 and 1024, and
    /// NaN is ignored.
    #[must_use]
    pub fn with_display_scale(&self, scale: f32) -> Self {
        let display_scale =
            if scale.is_nan() { self.display_scale } else { scale.clamp(1.0 / 64.0, 1024.0) };
        Self { display_scale, ..self.now().clone() }
    }

    /// The distance from one line to the next.
    pub fn line_height(&self) -> f32 {
        match &self.now().face {
            Face::Bitmap(face) => face.line_height * (self.size() / face.size),
            #[cfg(feature = "ttf")]
            Face::Ttf(face) => face.line_height(self.size()),
        }
    }

    /// How far the baseline is below the top of a line, for lining up two fonts. XNA's metrics
    /// have none, so there it is the line height.
    pub fn baseline(&self) -> f32 {
        match &self.now().face {
            Face::Bitmap(face) => face.baseline * (self.size() / face.size),
            #[cfg(feature = "ttf")]
            Face::Ttf(face) => face.baseline(self.size()),
        }
    }

    /// The number of glyphs, not counting those of fallback fonts.
    pub fn glyph_count(&self) -> usize {
        match &self.now().face {
            Face::Bitmap(face) => face.glyph_count,
            #[cfg(feature = "ttf")]
            Face::Ttf(face) => face.glyph_count(),
        }
    }

    /// The texture memory that its caches hold, for all its sizes together. It is at most 32 MiB for
    /// outlines and shadows, and as much again for a TTF's glyphs.
    pub fn cache_bytes(&self) -> usize {
        match &self.now().face {
            Face::Bitmap(face) => face.cache_bytes(),
            #[cfg(feature = "ttf")]
            Face::Ttf(face) => face.cache_bytes(),
        }
    }

    /// Whether the font, or one of its fallbacks, has a glyph of its own for this character.
    pub fn has_glyph(&self, character: char) -> bool {
        match &self.now().face {
            Face::Bitmap(face) => face.has_glyph(character),
            #[cfg(feature = "ttf")]
            Face::Ttf(face) => face.has_glyph(character),
        }
    }

    /// The size of the text's box, in which its origin and flips are measured: XNA's
    /// `MeasureString`.
    ///
    /// The width is where the pen ends on the widest line, or the wrap width if lines are aligned
    /// to its middle or right. Ink may overhang the box, as an italic does. `""` is (0, 0).
    pub fn measure<'a>(&self, text: impl Into<Text<'a>>) -> Vec2 {
        let (font, text) = (self.now(), text.into());
        match &font.face {
            _ if text.is_too_long() => Vec2::ZERO,
            Face::Bitmap(face) => {
                face.with_block(&text, font, Purpose::Measure, |block| block.lines.size)
            }
            #[cfg(feature = "ttf")]
            Face::Ttf(_) => TextLayout::new(font, &text, Purpose::Measure).size(),
        }
    }

    /// Lays the text out once, to be drawn any number of times.
    pub fn layout<'a>(&self, text: impl Into<Text<'a>>) -> TextLayout {
        TextLayout::new(self.now(), &text.into(), Purpose::Keep)
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} glyphs at {} px)", self.glyph_count(), self.size())
    }
}
