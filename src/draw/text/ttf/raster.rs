//! From a glyph id to its pixels, with swash.

use super::cache::GlyphId;
use super::file::FontFile;
use crate::base::{Color, Image};
use glam::{Vec2, vec2};
use swash::scale::image::{Content, Image as Rendered};
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Placement, Transform, Vector};
use swash::{CacheKey, FontRef};

/// The longest side of a glyph's picture. With its border it fits the smallest texture limit.
const MAX_SIDE: f32 = 2040.0;
/// Embedded pictures are about 128 px to the em, so enlarging them further only costs memory.
const MAX_PICTURE_EM: f32 = 256.0;

pub(super) struct Rasteriser {
    context: ScaleContext,
    /// One for each file. Under these the context keeps its hinting state.
    keys: Vec<CacheKey>,
}

pub(super) struct Raster {
    /// Premultiplied, with a clear border so that its edges are smooth when it is turned or scaled.
    pub(super) image: Image,
    /// From the pen on the baseline to the corner, in pixels of the size that was asked for.
    pub(super) offset: Vec2,
    /// In the same pixels. It is larger than the image if that was too large to make.
    pub(super) size: Vec2,
    pub(super) own_colors: bool,
}

impl Rasteriser {
    pub(super) fn new(files: &[FontFile]) -> Self {
        Self { context: ScaleContext::new(), keys: files.iter().map(|_| CacheKey::new()).collect() }
    }

    /// A glyph of one of `files` at `em` pixels to the em, across and down, moved right by a
    /// fraction of a pixel. A blank or broken glyph is `None`.
    pub(super) fn glyph(
        &mut self,
        files: &[FontFile],
        GlyphId { file, weight, glyph: id }: GlyphId,
        em: Vec2,
        fraction: f32,
    ) -> Option<Raster> {
        let (key, file) = (self.keys[file as usize], &files[file as usize]);
        let font = FontRef { key, ..FontRef::from_index(&file.bytes, file.index as usize)? };
        let (source, largest) = self.choose(file, font, id)?;
        // Hinting works on heights. A picture is stretched by its quad, and an outline before it is filled.
        let widening = if matches!(source, Source::ColorBitmap(_)) { 1.0 } else { em.x / em.y };
        let made_at = em.y.min(largest / widening.max(1.0));
        let mut scaler = self
            .context
            .builder(font)
            .size(made_at)
            .hint(true)
            .variations([("wght", f32::from(weight))])
            .build();
        // Hinting runs the font's own programs, which can move a point anywhere.
        let hinted = match source {
            Source::ColorOutline(_) => scaler.scale_color_outline(id),
            _ => scaler.scale_outline(id),
        };
        let bounds = hinted.map(|outline| outline.bounds());
        let extent = bounds.map_or(0.0, |bounds| bounds.height().max(bounds.width() * widening));
        if extent > MAX_SIDE + 2.0 {
            return None;
        }
        let mut render = Render::new(std::slice::from_ref(&source));
        render.offset(Vector::new(fraction, 0.0)).default_color([255; 4]);
        render.transform((widening != 1.0).then(|| Transform::scale(widening, 1.0)));
        let rendered = render.render(&mut scaler, id)?;
        let (image, stretch) = (bordered(&rendered)?, em / vec2(made_at * widening, made_at));
        let corner = vec2(rendered.placement.left as f32, -(rendered.placement.top as f32));
        Some(Raster {
            offset: (corner - 1.0) * stretch,
            size: image.rect().size() * stretch,
            own_colors: rendered.content == Content::Color,
            image,
        })
    }

    /// Where the glyph's picture comes from, and the largest size at which to make it.
    fn choose(&mut self, file: &FontFile, font: FontRef<'_>, id: u16) -> Option<(Source, f32)> {
        let mut unscaled = self.context.builder(font).build();
        let (source, outline) = match unscaled.scale_color_outline(id) {
            Some(outline) => (Source::ColorOutline(0), outline),
            None if unscaled.has_color_bitmaps() && file.has_sound_pictures(id) => {
                return Some((Source::ColorBitmap(StrikeWith::BestFit), MAX_PICTURE_EM));
            }
            None => (Source::Outline, unscaled.scale_outline(id)?),
        };
        let bounds = outline.bounds();
        let ems = bounds.width().max(bounds.height()) / f32::from(font.metrics(&[]).units_per_em);
        // Half the limit, to leave room for a variable font's other weights.
        Some((source, (MAX_SIDE / 2.0 / ems.max(0.5)).floor()))
    }
}

impl Raster {
    /// A hollow box on the baseline, for a font whose own glyph for missing characters is blank.
    pub(super) fn hollow_box(size: f32, advance: f32) -> Option<Self> {
        let made_at = size.min(MAX_PICTURE_EM);
        let stretch = size / made_at;
        let inner =
            vec2(advance.min(size) / stretch * 0.8, made_at * 0.7).round().max(Vec2::splat(3.0));
        let stroke = (inner.min_element() / 8.0).floor().max(1.0);
        let image = Image::from_fn(inner.x as u32 + 2, inner.y as u32 + 2, |x, y| {
            let pixel = vec2(x as f32, y as f32);
            let from_border = pixel.min(inner + 1.0 - pixel).min_element();
            if (1.0..=stroke).contains(&from_border) { Color::WHITE } else { Color::TRANSPARENT }
        });
        let (offset, size) = (vec2(-1.0, -1.0 - inner.y) * stretch, (inner + 2.0) * stretch);
        Some(Self { image: image.ok()?, offset, size, own_colors: false })
    }
}

fn bordered(rendered: &Rendered) -> Option<Image> {
    let Placement { width, height, .. } = rendered.placement;
    if width == 0 || height == 0 {
        return None;
    }
    let mut image = Image::new(width + 2, height + 2, Color::TRANSPARENT).ok()?;
    let channels = if rendered.content == Content::Mask { 1 } else { 4 };
    let rows = image.pixels_mut().chunks_mut(width as usize + 2).skip(1);
    for (row, bytes) in rows.zip(rendered.data.chunks(width as usize * channels)) {
        for (pixel, bytes) in row[1..].iter_mut().zip(bytes.chunks_exact(channels)) {
            *pixel = match (bytes, rendered.source) {
                (&[r, g, b, a], Source::ColorBitmap(_)) => Color::from_straight(r, g, b, a),
                (&[r, g, b, a], _) => Color::new(r, g, b, a),
                _ => Color::new(bytes[0], bytes[0], bytes[0], bytes[0]),
            };
        }
    }
    Some(image)
}
