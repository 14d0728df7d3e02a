//! From placed glyphs to quads.

use super::block::{Block, Paint, Purpose};
use super::{Font, Text};
use crate::base::{Color, Sprite};
use crate::batch::{Drawable, Record, SpriteBatch, Sprites};
use crate::quad::instance::Instance;
use glam::{BVec4A, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec4};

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

impl Drawable for TextLayout {}

impl Record for TextLayout {
    #[inline]
    fn record(&self, batch: &mut SpriteBatch, sprite: &Sprite) {
        self.0.record(batch, sprite);
    }
}

impl Drawable for Block {}

impl Record for Block {
    fn record(&self, batch: &mut SpriteBatch, sprite: &Sprite) {
        if let Some(length) = self.too_long {
            return batch.refuse(format!(
                "a text of {length} bytes is above the limit of {}: draw only the part that is in view",
                Text::MAX_LEN
            ));
        }
        self.pages.iter().for_each(|page| batch.use_texture(page));
        let (scale, flipped) = (sprite.scale_for(self.size), sprite.flip.axes());
        let mut origin = sprite.origin_for(self.size, Vec2::ZERO);
        if sprite.anchored && self.display_scale.is_none() {
            // A centred bitmap text of odd width would have every texel between two pixels.
            origin = origin.round();
        }
        if let Some(density) = self.display_scale
            && (scale, sprite.rotation) == (Vec2::ONE, 0.0)
        {
            // Hinted glyphs are only sharp on whole pixels, which a centred text is seldom on.
            origin = sprite.position - ((sprite.position - origin) * density).round() / density;
        }
        let Sprite { position, rotation: angle, depth, flip, .. } = *sprite;
        // Each glyph's size and origin are worked out together, in one vector.
        let (far, base) = (Vec4::from((Vec2::ZERO, self.size)), Vec4::from((Vec2::ZERO, origin)));
        let (flipped, scale) = (BVec4A::new(false, false, flipped.x, flipped.y), scale.xyxy());
        let mut start = 0;
        for &(paint, end) in &self.runs {
            let tint = paint.under(sprite.tint);
            // All share the sprite's position, so they have its foot, and the shader turns them.
            batch.instances.extend(self.glyphs[start..end].iter().map(|glyph| {
                let area = Vec4::from((glyph.size, glyph.position));
                let area = Vec4::select(flipped, far - area - area.xyxy(), area);
                let placed = (base + area * vec4(1.0, 1.0, -1.0, -1.0)) * scale;
                Instance {
                    position,
                    size: placed.xy(),
                    origin: placed.zw(),
                    angle,
                    depth,
                    source: glyph.source,
                    tint,
                    flags: glyph.flags | flip as u32,
                }
            }));
            start = end;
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
