//! Glyph ids in their places. Their pictures are found at each draw, for the scale of that draw.

use super::cache::{GlyphCache, GlyphId, Key};
use super::face::TtfFace;
use super::grid::Grid;
use super::paragraph::Paragraph;
use crate::base::{Color, Placement, Sprite, lock};
use crate::batch::Quads;
use crate::draw::text::backing::{Brush, Stamp};
use crate::draw::text::carets::Spot;
use crate::draw::text::inline::picture_at;
use crate::draw::text::letters::{Style, Styles};
use crate::draw::text::lines::Lines;
use crate::draw::text::mask::Mask;
use crate::draw::text::{Font, Purpose, Text, only_fading, to_pixels};
use crate::quad::Quad;
use glam::{Vec2, vec2};
use std::sync::Arc;

#[derive(Clone)]
pub(in crate::draw::text) struct ShapedText {
    face: Arc<TtfFace>,
    size: f32,
    display_scale: f32,
    glyphs: Vec<Placed>,
    pub(in crate::draw::text) lines: Lines,
    /// About how many square ems one picture of each of its different glyphs comes to.
    area: f32,
}

#[derive(Clone, Copy)]
struct Placed {
    id: GlyphId,
    /// The pen: x from the start of the line, and y from the top of the box.
    position: Vec2,
    /// In ems.
    advance: f32,
    color: Color,
    /// Where its cluster starts.
    byte: u32,
}

impl ShapedText {
    pub(in crate::draw::text) fn new(
        face: &Arc<TtfFace>,
        text: &Text<'_>,
        font: &Font,
        purpose: Purpose,
    ) -> Self {
        let Font { size, display_scale, weight, .. } = *font;
        let (mut glyphs, mut lines) = (Vec::new(), Lines::default());
        let (line_height, baseline) = (face.line_height(size), face.baseline(size));
        for source in text.paragraphs() {
            let Some(paragraph) =
                face.shape(weight, |shaper| Paragraph::new(shaper, text, source, size))
            else {
                lines.push(text, source.0, glyphs.len(), 0.0, false);
                continue;
            };
            paragraph.for_each_line(|line, width, start| {
                let mut pen = vec2(0.0, lines.len() as f32 * line_height + baseline);
                for glyph in line {
                    let [first, last] = glyph.bytes;
                    if purpose == Purpose::Keep {
                        lines.spots.push(Spot {
                            bytes: first..last + 1,
                            left: pen.x,
                            right: pen.x + glyph.advance,
                            right_to_left: glyph.level.is_rtl(),
                        });
                    }
                    if let Some(picture) = picture_at(&text.pictures, first) {
                        lines.push_picture(picture, pen.x, line_height);
                    } else {
                        glyphs.push(Placed {
                            byte: first as u32,
                            id: GlyphId { file: glyph.file as u32, weight, glyph: glyph.id },
                            position: pen + glyph.offset,
                            advance: glyph.advance / size,
                            color: glyph.color,
                        });
                    }
                    pen.x += glyph.advance;
                }
                lines.push(text, start, glyphs.len(), width, paragraph.right_to_left);
            });
        }
        lines.size.y = lines.len() as f32 * line_height;
        let mut kinds: Vec<_> = glyphs.iter().map(|glyph| (glyph.id, glyph.advance)).collect();
        kinds.sort_unstable_by_key(|&(id, _)| id);
        kinds.dedup_by_key(|&mut (id, _)| id);
        let area = kinds.iter().map(|&(_, advance)| advance.clamp(0.25, 2.0)).sum();
        Self { face: face.clone(), size, display_scale, glyphs, lines, area }
    }

    pub(in crate::draw::text) fn record(
        &self,
        quads: &mut Quads<'_>,
        sprite: &Sprite,
        styles: &Styles<'_>,
    ) {
        let to_pixels = to_pixels(quads, self.display_scale);
        let whole = sprite.placement(self.lines.size, Vec2::ZERO);
        let cache = &mut *lock(&self.face.cache);
        let grid = Grid::new(&to_pixels, &whole, self.size, self.area, cache);
        if !self.lines.decor.is_none() {
            self.draw_backing(quads, &whole, &grid, styles, cache);
        }
        self.for_each_shown(&grid, styles, |glyph, style, pen, key| {
            let Some((entry, page)) = cache.get(key, glyph.advance) else { return };
            let tint = glyph.color * whole.tint;
            let tint = if style.tint == Color::WHITE { tint } else { tint * style.tint };
            let tint = if entry.own_colors { only_fading(tint) } else { tint };
            let (corner, size) = (pen + entry.offset * grid.texel, entry.size * grid.texel);
            quads.push(page, Quad::part(&Placement { tint, ..whole }, corner, size, entry.source));
        });
        self.lines.draw_pictures(quads, &whole, styles, |corner, indent| {
            grid.pen(corner).0 + vec2(grid.indent(indent), 0.0)
        });
    }

    /// Gives each glyph that is shown, with the pen that its picture is drawn from.
    #[inline]
    fn for_each_shown(
        &self,
        grid: &Grid,
        styles: &Styles<'_>,
        mut visit: impl FnMut(&Placed, Style, Vec2, Key),
    ) {
        for (line, indent) in self.lines.indents() {
            let indent = vec2(grid.indent(indent), 0.0);
            for glyph in &self.glyphs[line] {
                let Some(style) = styles.at(glyph.byte) else { continue };
                let (pen, quarters) = grid.pen(glyph.position + style.offset);
                visit(glyph, style, pen + indent, Key::new(glyph.id, grid.em, quarters));
            }
        }
    }

    fn draw_backing(
        &self,
        quads: &mut Quads<'_>,
        placement: &Placement,
        grid: &Grid,
        styles: &Styles<'_>,
        cache: &mut GlyphCache,
    ) {
        let backing = &mut *lock(&self.face.backing);
        self.for_each_shown(grid, styles, |glyph, style, pen, key| {
            backing.stamps.extend(cache.get(key, glyph.advance).map(|(entry, _)| Stamp {
                id: key,
                corner: pen + entry.offset * grid.texel,
                size: entry.size * grid.texel,
                color: glyph.color * style.tint,
                is_loose: style.is_loose,
            }));
        });
        let shape = &mut |key, texels: Vec2| {
            // Only a hollow box needs an advance, and it is stretched to the size asked for.
            let own = Mask::of_alpha(&cache.rasterise(key, 0.6)?.image);
            if own.size.as_vec2() == texels {
                return Some(own);
            }
            Some(Mask::covering(texels, |at| own.sample(at * own.size.as_vec2() - 0.5)))
        };
        let brush = Brush {
            gpu: &self.face.gpu,
            em: self.size,
            texel: grid.texel,
            is_square: false,
            shape,
        };
        backing.draw(quads, placement, self.lines.decor, brush);
    }
}
