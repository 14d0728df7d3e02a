//! Glyph ids in their places. Their pictures are found at each draw, for the scale of that draw.

use super::cache::{GlyphId, Key};
use super::face::TtfFace;
use super::grid::Grid;
use super::paragraph::Paragraph;
use crate::base::{Color, Sprite, lock};
use crate::batch::{Drawable, Quads};
use crate::draw::text::Text;
use crate::draw::text::lines::Lines;
use crate::formats::catch_panic;
use crate::quad::Quad;
use glam::{DMat4, Vec2, vec2};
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
}

impl ShapedText {
    pub(in crate::draw::text) fn new(
        face: &Arc<TtfFace>,
        text: &Text<'_>,
        size: f32,
        display_scale: f32,
    ) -> Self {
        let (mut glyphs, mut lines) = (Vec::new(), Lines::default());
        let (line_height, baseline) = (face.line_height(size), face.baseline(size));
        for source in text.paragraphs() {
            let shaper = &mut *lock(&face.shaper);
            let Some(paragraph) = catch_panic(|| Paragraph::new(shaper, text, source, size)) else {
                lines.push(text, glyphs.len(), 0.0, false);
                continue;
            };
            paragraph.for_each_line(|line, width| {
                let mut pen = vec2(0.0, lines.len() as f32 * line_height + baseline);
                for glyph in line {
                    glyphs.push(Placed {
                        id: GlyphId { file: glyph.file as u32, glyph: glyph.id },
                        position: pen + glyph.offset,
                        advance: glyph.advance / size,
                        color: glyph.color,
                    });
                    pen.x += glyph.advance;
                }
                lines.push(text, glyphs.len(), width, paragraph.right_to_left);
            });
        }
        lines.size.y = lines.len() as f32 * line_height;
        let mut kinds: Vec<_> = glyphs.iter().map(|glyph| (glyph.id, glyph.advance)).collect();
        kinds.sort_unstable_by_key(|&(id, _)| id);
        kinds.dedup_by_key(|&mut (id, _)| id);
        let area = kinds.iter().map(|&(_, advance)| advance.clamp(0.25, 2.0)).sum();
        Self { face: face.clone(), size, display_scale, glyphs, lines, area }
    }
}

impl Drawable for ShapedText {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let mut to_pixels = quads.to_pixels();
        if to_pixels == DMat4::IDENTITY {
            to_pixels = DMat4::from_scale(Vec2::splat(self.display_scale).extend(1.0).as_dvec3());
        }
        let mut placement = sprite.placement(self.lines.size, Vec2::ZERO);
        let cache = &mut *lock(&self.face.cache);
        let grid = Grid::new(&to_pixels, &placement, self.size, self.area, cache);
        let tint = placement.tint;
        for (line, indent) in self.lines.indents() {
            let indent = grid.indent(indent);
            for glyph in &self.glyphs[line] {
                let (pen, quarters) = grid.pen(glyph.position);
                let key = Key::new(glyph.id, grid.em, quarters);
                let Some((entry, page)) = cache.get(key, glyph.advance) else { continue };
                placement.tint = glyph.color * tint;
                if entry.own_colors {
                    placement.tint = only_fading(placement.tint);
                }
                let corner = pen + vec2(indent, 0.0) + entry.offset * grid.texel;
                quads.push(
                    page,
                    Quad::part(&placement, corner, entry.size * grid.texel, entry.source),
                );
            }
        }
    }
}

/// The tint for an emoji, which fades with the text but does not take its colour.
fn only_fading(color: Color) -> Color {
    // A glowing tint has more colour than alpha, and may have no alpha at all.
    let strength = color.r.max(color.g).max(color.b).max(color.a);
    Color::new(strength, strength, strength, color.a)
}
