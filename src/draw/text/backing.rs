//! Outlines and shadows: pictures that are made from the glyphs' shapes, and drawn under them.
//!
//! An opaque layer has a picture for each glyph. In a translucent one those would be darker where
//! they overlap, and show through the glyphs. So they are merged into tiles, with holes for what is
//! drawn over them. A tile is known by what is in it, so one more letter makes only one or two anew.

use super::mask::Mask;
use super::only_fading;
use super::shelves::Shelves;
use crate::base::{Color, Image, Placement, Rect};
use crate::batch::Quads;
use crate::gpu::Gpu;
use crate::quad::{Quad, SortMode};
use glam::{IVec2, Vec2, ivec2};
use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// In texels, as are the next four. With their borders, four fit across a page.
const TILE: i32 = 126;
/// Wider outlines and larger fonts get larger texels, since the time grows with the fourth power.
const MAX_RADIUS: f32 = 32.0;
const MAX_EM: f32 = 512.0;
const MAX_SIDE: f32 = 1536.0;
/// A larger text is not merged, or its tiles would push each other out in every frame.
const MAX_MERGED: f32 = (3 << 20) as f32;
const MAX_MASK_BYTES: usize = 8 << 20;
/// The room for more glyphs than this is not kept.
const MAX_KEPT: usize = 16_384;
/// Places are counted in these parts of a texel.
const PARTS: i32 = 16;

/// What a text has under its glyphs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Decor {
    pub(super) outline: Option<(f32, Color)>,
    pub(super) shadow: Option<(Vec2, Color)>,
}

/// A shadow or an outline, in the text's units.
#[derive(Clone, Copy)]
pub(super) struct Layer {
    pub(super) width: f32,
    pub(super) offset: Vec2,
    pub(super) color: Color,
    /// The width of the outline that is drawn over it, and the alpha of that or of the glyphs.
    over: (f32, u8),
}

impl Decor {
    pub(super) fn is_none(&self) -> bool {
        self.outline.is_none() && self.shadow.is_none()
    }

    /// From the bottom up, for a font of this size under this tint.
    pub(super) fn layers(self, size: f32, tint: Color) -> impl Iterator<Item = Layer> {
        let fade = only_fading(tint);
        let outline = self.outline.map(|(width, color)| (width.min(size), color * fade));
        let (width, alpha) = outline.map_or((0.0, tint.a), |(width, color)| (width, color.a));
        let shadow = self.shadow.map(|(offset, color)| Layer {
            width,
            offset,
            color: color * fade,
            over: (width, alpha),
        });
        let outline = outline.map(|(width, color)| Layer {
            width,
            offset: Vec2::ZERO,
            color,
            over: (0.0, tint.a),
        });
        shadow.into_iter().chain(outline).filter(|layer| layer.color != Color::TRANSPARENT)
    }
}

impl Layer {
    /// Whether no overlap can show.
    pub(super) fn is_solid(&self, quads: &Quads<'_>) -> bool {
        self.color.a == 255 && self.over.1 == 255 && !may_be_on_top(quads)
    }
}

fn may_be_on_top(quads: &Quads<'_>) -> bool {
    quads.options().sort == SortMode::Texture
}

/// A glyph's picture in the text's box.
#[derive(Clone, Copy)]
pub(super) struct Stamp<Id> {
    pub(super) id: Id,
    pub(super) corner: Vec2,
    pub(super) size: Vec2,
    pub(super) color: Color,
    /// It may be elsewhere in the next frame, so it is not merged with others.
    pub(super) is_loose: bool,
}

/// How a font's shapes are made.
pub(super) struct Brush<'a, Id> {
    pub(super) gpu: &'a Gpu,
    /// The font's size, in the text's units.
    pub(super) em: f32,
    /// In the same units.
    pub(super) texel: Vec2,
    /// Pixel art has square outlines, of whole texels.
    pub(super) is_square: bool,
    /// Makes a glyph's shape at a size in texels.
    pub(super) shape: &'a mut dyn FnMut(Id, Vec2) -> Option<Mask>,
}

/// A glyph with its size and its outline's radius, both in [`PARTS`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape<Id>(Id, IVec2, IVec2);

/// A shape in a tile.
#[derive(Clone, Copy, Hash)]
struct Part<Id> {
    tile: [i32; 2],
    is_hole: bool,
    shape: Shape<Id>,
    /// In [`PARTS`].
    corner: IVec2,
}

impl<Id> Part<Id> {
    /// Its texels, and a clear border.
    fn area(&self) -> Rect {
        let Shape(_, size, radius) = self.shape;
        let whole = |parts: IVec2| (parts + PARTS - 1) / PARTS;
        let min = self.corner.div_euclid(IVec2::splat(PARTS)) - whole(radius);
        Rect::spanning(min - 1, min + whole(size) + 2 * whole(radius) + 2)
    }
}

/// A font's outlines and shadows.
pub(super) struct Backing<Id> {
    /// Filled by the font before each [`draw`](Self::draw).
    pub(super) stamps: Vec<Stamp<Id>>,
    parts: Vec<Part<Id>>,
    masks: FxHashMap<Shape<Id>, Option<Mask>>,
    mask_bytes: usize,
    shelves: Shelves,
}

impl<Id> Default for Backing<Id> {
    fn default() -> Self {
        let (stamps, parts, masks, shelves) = Default::default();
        Self { stamps, parts, masks, mask_bytes: 0, shelves }
    }
}

impl<Id: Copy + Eq + Hash> Backing<Id> {
    pub(super) fn texture_bytes(&self) -> usize {
        self.shelves.bytes()
    }

    /// Draws the layers of the stamps, and forgets the stamps.
    pub(super) fn draw(
        &mut self,
        quads: &mut Quads<'_>,
        placement: &Placement,
        decor: Decor,
        mut brush: Brush<'_, Id>,
    ) {
        let width = decor.outline.map_or(0.0, |(width, _)| width.min(brush.em));
        let finest = (width / MAX_RADIUS).max(brush.em / MAX_EM);
        brush.texel *= (finest / brush.texel.min_element()).log2().ceil().max(0.0).exp2();
        let mut stamps = std::mem::take(&mut self.stamps);
        stamps.retain(|stamp| (stamp.size / brush.texel).cmple(Vec2::splat(MAX_SIDE)).all());
        for layer in decor.layers(brush.em, placement.tint) {
            self.draw_layer(quads, placement, &stamps, layer, &mut brush);
        }
        stamps.clear();
        stamps.shrink_to(MAX_KEPT);
        self.parts.shrink_to(4 * MAX_KEPT);
        self.stamps = stamps;
    }

    fn draw_layer(
        &mut self,
        quads: &mut Quads<'_>,
        placement: &Placement,
        stamps: &[Stamp<Id>],
        layer: Layer,
        brush: &mut Brush<'_, Id>,
    ) {
        let (texel, is_square) = (brush.texel, brush.is_square);
        let in_parts = |length: Vec2| (length / texel * PARTS as f32).round().as_ivec2();
        // Few radii, so that a zoom finds them in the cache.
        let radius = |width: f32| {
            let step = if is_square || width > 8.0 * texel.x { PARTS } else { PARTS / 4 };
            let steps = (in_parts(Vec2::splat(width)) + step / 2) / step;
            steps.max(IVec2::splat((width > 0.0).into())) * step
        };
        let shift = (layer.offset / texel).abs().round().clamp(Vec2::ONE, Vec2::splat(1e5));
        let shift = Vec2::select(layer.offset.cmpeq(Vec2::ZERO), Vec2::ZERO, shift)
            .copysign(layer.offset)
            .as_ivec2();
        let radii = [radius(layer.width), radius(layer.over.0)];
        let parts = |stamp: &Stamp<Id>, origin: Vec2| {
            let (corner, size) = (in_parts(stamp.corner - origin), in_parts(stamp.size));
            let part = |is_hole, radius, corner| Part {
                tile: [0; 2],
                is_hole,
                shape: Shape(stamp.id, size, radius),
                corner,
            };
            [part(false, radii[0], corner + shift * PARTS), part(true, radii[1], corner)]
        };

        let is_solid = layer.is_solid(quads);
        let over = if may_be_on_top(quads) { 0 } else { layer.over.1 };
        let is_still = |stamp: &&Stamp<Id>| !stamp.is_loose && stamp.color.a == 255;
        let still = || stamps.iter().filter(is_still);
        let origin = still().next().map_or(Vec2::ZERO, |stamp| stamp.corner);
        let texels = |stamp: &Stamp<Id>| ((stamp.size + layer.width) / texel).element_product();
        let merges = !is_solid
            && still().map(texels).sum::<f32>() <= MAX_MERGED
            && still().all(|stamp| ((stamp.corner - origin) / texel).length() < 1e6);
        let mut list = std::mem::take(&mut self.parts);
        let mut push = |parts: &[Part<Id>], within: Option<Rect>, origin: Vec2, color, over| {
            let inked = parts.iter().filter(|part| !part.is_hole).map(Part::area);
            let area = inked.reduce(Rect::union)?;
            let area = area.intersection(within.unwrap_or(area))?;
            let (page, source) = self.picture(parts, area, over, brush)?;
            let placement = Placement { tint: color, ..*placement };
            let (corner, size) = (origin + area.position() * texel, area.size() * texel);
            quads.push(self.shelves.page(page), Quad::part(&placement, corner, size, source));
            Some(())
        };
        for stamp in stamps {
            if merges && is_still(&stamp) {
                list.extend(parts(stamp, origin).into_iter().flat_map(in_each_tile));
                continue;
            }
            let color = layer.color * only_fading(stamp.color);
            let over = (u16::from(over) * u16::from(stamp.color.a) / 255) as u8;
            let count = if is_solid && stamp.color.a == 255 { 1 } else { 2 };
            push(&parts(stamp, stamp.corner)[..count], None, stamp.corner, color, over);
        }
        list.sort_unstable_by_key(|part| (part.tile, part.is_hole, part.corner.to_array()));
        for tile in list.chunk_by(|one, other| one.tile == other.tile) {
            let [y, x] = tile[0].tile.map(|index| index * TILE);
            push(tile, Some(Rect::new(x, y, TILE, TILE)), origin, layer.color, over);
        }
        list.clear();
        self.parts = list;
    }

    /// The page and the place of an area of these parts, under something of the alpha `over`.
    fn picture(
        &mut self,
        parts: &[Part<Id>],
        area: Rect,
        over: u8,
        brush: &mut Brush<'_, Id>,
    ) -> Option<(usize, Rect)> {
        // It matters only at soft edges, so a fade needs few steps.
        let eighths = if brush.is_square { 0 } else { (u16::from(over) + 16) / 32 };
        let mut hasher = DefaultHasher::new();
        (parts, area, eighths).hash(&mut hasher);
        let key = hasher.finish();
        let (page, place) = match self.shelves.find(key) {
            Some(found) => found,
            None => {
                // With a border of what lies beyond, tiles are filtered as one picture.
                let image =
                    self.paint(parts, area.inflate(1, 1), f32::from(eighths) / 8.0, brush)?;
                self.shelves.add(brush.gpu, key, &image)?
            }
        };
        Some((page, place.inflate(-1, -1)))
    }

    #[cold]
    fn paint(
        &mut self,
        parts: &[Part<Id>],
        area: Rect,
        over: f32,
        brush: &mut Brush<'_, Id>,
    ) -> Option<Image> {
        let index = |x: i32, y: i32| ((y - area.y) * area.width + x - area.x) as usize;
        let mut texels = vec![[0.0f32; 2]; (area.width * area.height) as usize];
        for part in parts {
            let Some(shared) = part.area().intersection(area) else { continue };
            let Some(mask) = self.mask(part.shape, brush) else { continue };
            let [corner, radius] = [part.corner, part.shape.2].map(|n| n.as_vec2() / PARTS as f32);
            for y in shared.y..shared.bottom() {
                for x in shared.x..shared.right() {
                    let alpha = mask.sample(ivec2(x, y).as_vec2() - corner + radius.ceil());
                    let texel = &mut texels[index(x, y)][usize::from(part.is_hole)];
                    *texel = texel.max(alpha / 255.0);
                }
            }
        }
        let image = Image::from_fn(area.width as u32, area.height as u32, |x, y| {
            let [ink, hole] = texels[index(area.x + x as i32, area.y + y as i32)];
            // What is drawn over it dims it once more, which this makes up for.
            let alpha = ink * (1.0 - hole) / (1.0 - over * hole).max(1e-3);
            [(alpha * 255.0).round() as u8; 4].into()
        });
        image.ok()
    }

    fn mask(&mut self, shape: Shape<Id>, brush: &mut Brush<'_, Id>) -> Option<&Mask> {
        if self.mask_bytes > MAX_MASK_BYTES {
            (self.masks, self.mask_bytes) = Default::default();
        }
        let make = || {
            let [size, radius] = [shape.1, shape.2].map(|parts| parts.as_vec2() / PARTS as f32);
            let mask = (brush.shape)(shape.0, size).map(|mask| mask.grown(radius, brush.is_square));
            self.mask_bytes += mask.as_ref().map_or(0, Mask::bytes) + 128;
            mask
        };
        self.masks.entry(shape).or_insert_with(make).as_ref()
    }
}

/// The part once for each tile that it reaches, or whose border it does.
fn in_each_tile<Id: Copy>(part: Part<Id>) -> impl Iterator<Item = Part<Id>> {
    let area = part.area();
    let tiles = |start: i32, end: i32| start.div_euclid(TILE)..=(end - 1).div_euclid(TILE);
    tiles(area.y, area.bottom())
        .flat_map(move |y| tiles(area.x, area.right()).map(move |x| Part { tile: [y, x], ..part }))
}
