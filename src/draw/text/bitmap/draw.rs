//! The quads of a bitmap font's text.

use super::block::{Block, Placed};
use super::{BitmapFace, Page};
use crate::base::{Color, Placement, Sprite, lock};
use crate::batch::{Drawable, Quads};
use crate::draw::text::backing::{Brush, Layer, Stamp};
use crate::draw::text::letters::Styles;
use crate::draw::text::{only_fading, to_pixels};
use crate::quad::{DistanceField, Quad};
use glam::{Vec2, vec2};

/// A glyph's page and its place there.
pub(super) type Source = (usize, [i16; 4]);

/// A block with its font.
pub(in crate::draw::text) struct BlockText<'a> {
    pub(in crate::draw::text) face: &'a BitmapFace,
    pub(in crate::draw::text) block: &'a Block,
    pub(in crate::draw::text) styles: &'a Styles<'a>,
}

impl Drawable for BlockText<'_> {
    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(self.block.place(sprite))
    }

    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let Self { face, block, styles } = *self;
        let whole = block.place(sprite);
        if !block.lines.decor.is_none() {
            self.draw_backing(quads, &whole);
        }
        for (page, color, glyphs) in block.stretches() {
            let Page { texture, field, .. } = &face.pages[page];
            let placement = Placement { tint: color * whole.tint, ..whole };
            if field.is_none() && styles.is_plain() {
                quads.extend(texture, glyphs.iter().map(|glyph| glyph.quad(&placement)));
                continue;
            }
            for glyph in glyphs {
                let Some(style) = styles.at(glyph.byte) else { continue };
                let moved = Placed { position: glyph.position + style.offset, ..*glyph };
                let quad = Quad { tint: style.tint * placement.tint, ..moved.quad(&placement) };
                match *field {
                    Some(field) => quads.push_field(texture, quad, field),
                    None => quads.push(texture, quad),
                }
            }
        }
        block.lines.draw_pictures(quads, &whole, styles, |corner, indent| {
            vec2(corner.x + block.whole(indent), block.whole(corner.y))
        });
    }
}

impl BlockText<'_> {
    fn stamps(&self) -> impl Iterator<Item = Stamp<Source>> {
        self.block.stretches().flat_map(move |(page, color, glyphs)| {
            glyphs.iter().filter_map(move |glyph| {
                let style = self.styles.at(glyph.byte)?;
                Some(Stamp {
                    id: (page, glyph.source),
                    corner: glyph.position + style.offset,
                    size: glyph.size,
                    color: color * style.tint,
                    is_loose: style.is_loose,
                })
            })
        })
    }

    fn draw_backing(&self, quads: &mut Quads<'_>, placement: &Placement) {
        let (face, scale, decor) = (self.face, self.block.scale, self.block.lines.decor);
        let (em, Some(first)) = (face.size * scale, face.pages.first()) else { return };
        let layers = || decor.layers(em, placement.tint);
        if !first.knows_shapes() {
            return layers().for_each(|layer| self.draw_copies(quads, placement, layer));
        }
        let mut texel = face.texel * scale;
        if let Some(field) = first.field {
            // Moving the edge is sharp at any scale, but distances end, and overlaps would show.
            let reach = (field.range / 2.0 - field.grow - 1.0).max(0.0) * scale;
            let is_plain = |stamp: Stamp<Source>| {
                stamp.color.a == 255 && face.pages[stamp.id.0].field.is_some()
            };
            if layers().all(|layer| layer.is_solid(quads) && layer.width <= reach)
                && self.stamps().all(is_plain)
            {
                return layers().for_each(|layer| self.draw_grown(quads, placement, layer, field));
            }
            let to_pixels = to_pixels(quads, self.block.display_scale);
            let zoom = to_pixels.x_axis.truncate().truncate().length() as f32;
            let pixels = zoom * placement.scale.abs().max_element() * texel;
            // Two steps to each doubling, which a zoom finds in the cache.
            let steps = (pixels.log2() * 2.0 - 1e-3).ceil() as i32;
            texel /= (steps.clamp(-4, 8) as f32 / 2.0).exp2();
        }
        let backing = &mut *lock(&face.backing);
        backing.stamps.extend(self.stamps());
        let brush = Brush {
            gpu: first.texture.gpu(),
            em,
            texel: Vec2::splat(texel),
            is_square: face.pages.iter().all(|page| page.is_hard),
            shape: &mut |(page, source): Source, texels| {
                face.pages[page].shape(Placed::rect(source), texels)
            },
        };
        backing.draw(quads, placement, decor, brush);
    }

    fn draw_grown(
        &self,
        quads: &mut Quads<'_>,
        placement: &Placement,
        layer: Layer,
        field: DistanceField,
    ) {
        let placement = Placement { tint: layer.color, ..*placement };
        let field = DistanceField { grow: field.grow + layer.width / self.block.scale, ..field };
        for Stamp { id: (page, source), corner, size, .. } in self.stamps() {
            let quad = Quad::part(&placement, corner + layer.offset, size, Placed::rect(source));
            quads.push_field(&self.face.pages[page].texture, quad, field);
        }
    }

    /// For a texture whose pixels only the device has: each glyph in one colour, moved eight ways.
    fn draw_copies(&self, quads: &mut Quads<'_>, placement: &Placement, layer: Layer) {
        let Color { r, g, b, a } = layer.color;
        let [r, g, b] = [r, g, b].map(|channel| f32::from(channel) / f32::from(a.max(1)));
        let (color, tint) = (Color::from_f32(r, g, b, 1.0), [a; 4].into());
        let placement = Placement { tint, ..*placement };
        let ways = (0..9).filter(|&way| (way == 4) == (layer.width == 0.0));
        for way in ways.map(|way| vec2((way % 3 - 1) as f32, (way / 3 - 1) as f32)) {
            for Stamp { id: (page, source), corner, size, color: own, .. } in self.stamps() {
                let copy = Sprite::at(corner + layer.offset + way * layer.width).size(size);
                let copy = copy.source(Placed::rect(source)).tint(only_fading(own));
                quads.draw(&self.face.pages[page].texture, placement.part(copy).flash(color, 1.0));
            }
        }
    }
}
