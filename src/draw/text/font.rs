//! The one font type.

use super::bitmap::BitmapFace;
use super::block::{Block, Purpose};
#[cfg(feature = "ttf")]
use super::ttf::TtfFace;
use super::{Text, TextLayout};
use glam::Vec2;
use std::cell::Cell;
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
    pub(super) display_scale: f32,
}

#[derive(Clone)]
pub(super) enum Face {
    Bitmap(Arc<BitmapFace>),
    #[cfg(feature = "ttf")]
    Ttf(Arc<TtfFace>),
}

/// A thread keeps no memory for a longer text, since nothing could give it back.
const MAX_SCRATCH_LEN: usize = 128 << 10;

thread_local! {
    /// For text that is not kept, so that drawing it every frame allocates nothing.
    static SCRATCH: Cell<Block> = Cell::default();
}

impl Font {
    /// The largest size, in pixels.
    pub const MAX_SIZE: f32 = 65_536.0;
    pub(crate) const MIN_SIZE: f32 = 1.0 / 64.0;

    /// The size in pixels: a TTF's em, the size that a BMFont was exported at, or else the line
    /// height.
    pub fn size(&self) -> f32 {
        self.size
    }

    /// The same font at another size, sharing its memory. A TTF is rasterised for that size, and a
    /// bitmap font is stretched. The size is kept between 1/64 and [`MAX_SIZE`](Self::MAX_SIZE),
    /// and NaN is ignored.
    #[must_use]
    pub fn with_size(&self, pixels: f32) -> Self {
        let size =
            if pixels.is_nan() { self.size } else { pixels.clamp(Self::MIN_SIZE, Self::MAX_SIZE) };
        Self { size, ..self.clone() }
    }

    /// How many physical pixels each unit of the text is expected to cover.
    pub fn display_scale(&self) -> f32 {
        self.display_scale
    }

    /// The same font for a batch that magnifies by `scale`, as for a HiDPI display or a virtual
    /// resolution. A TTF is rasterised that much larger, so it stays sharp; no measurement changes,
    /// and no bitmap font does. The scale is kept between 1/64 and 1024, and NaN is ignored.
    #[must_use]
    pub fn with_display_scale(&self, scale: f32) -> Self {
        let display_scale =
            if scale.is_nan() { self.display_scale } else { scale.clamp(1.0 / 64.0, 1024.0) };
        Self { display_scale, ..self.clone() }
    }

    /// The distance from one line to the next.
    pub fn line_height(&self) -> f32 {
        match &self.face {
            Face::Bitmap(face) => face.line_height * (self.size / face.size),
            #[cfg(feature = "ttf")]
            Face::Ttf(face) => face.line_height(self.size),
        }
    }

    /// How far the baseline is below the top of a line, for lining up two fonts. XNA's metrics
    /// have none, so there it is the line height.
    pub fn baseline(&self) -> f32 {
        match &self.face {
            Face::Bitmap(face) => face.baseline * (self.size / face.size),
            #[cfg(feature = "ttf")]
            Face::Ttf(face) => face.baseline(self.size),
        }
    }

    /// The number of glyphs, not counting those of fallback fonts.
    pub fn glyph_count(&self) -> usize {
        match &self.face {
            Face::Bitmap(face) => face.glyph_count,
            #[cfg(feature = "ttf")]
            Face::Ttf(face) => face.glyph_count(),
        }
    }

    /// Whether the font, or one of its fallbacks, has a glyph of its own for this character.
    pub fn has_glyph(&self, character: char) -> bool {
        match &self.face {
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
        self.with_block(&text.into(), Purpose::Measure, |block| block.size)
    }

    /// Lays the text out once, to be drawn any number of times.
    pub fn layout<'a>(&self, text: impl Into<Text<'a>>) -> TextLayout {
        self.with_block(&text.into(), Purpose::Draw, TextLayout::new)
    }

    pub(super) fn with_block<T>(
        &self,
        text: &Text<'_>,
        purpose: Purpose,
        read: impl FnOnce(&Block) -> T,
    ) -> T {
        let length = text.as_str().len();
        if length > Text::MAX_LEN {
            return read(&Block { too_long: Some(length), ..Block::default() });
        }
        let mut block = SCRATCH.try_with(Cell::take).unwrap_or_default();
        match &self.face {
            Face::Bitmap(face) => face.lay_out(text, self.size / face.size, purpose, &mut block),
            #[cfg(feature = "ttf")]
            Face::Ttf(face) => {
                face.lay_out(text, self.size, self.display_scale, purpose, &mut block)
            }
        }
        let result = read(&block);
        if length <= MAX_SCRATCH_LEN {
            block.clear();
            // This fails only while the thread is ending, when there is nothing to keep the memory for.
            SCRATCH.try_with(|scratch| scratch.set(block)).ok();
        }
        result
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} glyphs at {} px)", self.glyph_count(), self.size)
    }
}
