//! From placed glyphs to quads.

use super::block::{Block, Paint, Purpose, Stretch};
use super::{Font, Text};
use crate::base::{Color, Placement, Rect, Sprite};
use crate::batch::{Drawable, Quads, Sprites};
use crate::quad::Quad;
use glam::Vec2;

/// Text that [`Font::layout`] has laid out. [`Sprites::draw`] draws it as
/// [`draw_text`](Sprites::draw_text) would, but with no look-up or shaping.
///
/// It keeps its glyphs' textures alive, so it stays right after its font is dropped or the font's
/// cache has moved on.
#[derive(Clone, Default)]
pub struct TextLayout(Block);

impl TextLayout {
    pub(super) fn new(block: &Block) -> Self {
        Self(block.clone())
    }

    /// The size of its box, as [`Font::measure`] gives it.
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// The number of lines, after wrapping.
    pub fn line_count(&self) -> usize {
        self.0.lines.len()
    }
}

impl std::fmt::Debug for TextLayout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "TextLayout({} glyphs in {})", self.0.glyphs.len(), self.0.size)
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
        let sprite = sprite.into();
        font.with_block(&text.into(), Purpose::Draw, |block| self.draw(block, sprite));
    }
}

impl Drawable for TextLayout {
    #[inline]
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        self.0.record(quads, sprite);
    }
}

impl Drawable for Block {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        if let Some(length) = self.too_long {
            return quads.refuse(format!(
                "a text of {length} bytes is above the limit of {}: draw only the part that is in view",
                Text::MAX_LEN
            ));
        }
        let mut placement = sprite.placement(self.size, Vec2::ZERO);
        let Placement { position, origin, scale, rotation, .. } = placement;
        if sprite.get_anchor().is_some() && self.display_scale.is_none() {
            // A centred bitmap text of odd width would have every texel between two pixels.
            placement.origin = origin.round();
        }
        if let Some(density) = self.display_scale
            && (scale, rotation) == (Vec2::ONE, 0.0)
        {
            // Hinted glyphs are only sharp on whole pixels, which a centred text is seldom on.
            placement.origin = position - ((position - origin) * density).round() / density;
        }
        let (mut start, tint) = (0, placement.tint);
        for Stretch { page, paint, end } in &self.stretches {
            placement.tint = paint.under(tint);
            let glyphs = self.glyphs[start..*end].iter().map(|glyph| {
                let [x, y, width, height] = glyph.source.map(i32::from);
                Quad::part(&placement, glyph.position, glyph.size, Rect::new(x, y, width, height))
            });
            quads.extend(page, glyphs);
            start = *end;
        }
    }
}

impl Paint {
    fn under(self, tint: Color) -> Color {
        let color = self.color * tint;
        // A glowing tint has more colour than alpha, and may have no alpha at all.
        let strength = color.r.max(color.g).max(color.b).max(color.a);
        if self.own_colors { Color::new(strength, strength, strength, color.a) } else { color }
    }
}
