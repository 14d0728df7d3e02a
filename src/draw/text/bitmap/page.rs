//! A page of glyphs, and what is known of their shapes.

use crate::base::{Image, Rect, Result};
use crate::draw::text::mask::Mask;
use crate::gpu::{Gpu, Texture, TextureOptions};
use crate::quad::DistanceField;
use glam::Vec2;

pub(super) struct Page {
    pub(super) texture: Texture,
    pub(super) field: Option<DistanceField>,
    /// Its alpha, or a field's red, green and blue. Empty if the texture's pixels are not known.
    channels: Vec<Mask>,
    /// Whether it is pixel art.
    pub(super) is_hard: bool,
}

impl Page {
    pub(super) fn new(gpu: &Gpu, image: &Image) -> Result<Self> {
        Ok(Self::of(Texture::from_image(gpu, image, TextureOptions::new())?, Some(image)))
    }

    /// `image` is the texture's pixels. Without them, all that can be known is which are clear and
    /// which are opaque.
    pub(super) fn of(texture: Texture, image: Option<&Image>) -> Self {
        let alpha = image.map(Mask::of_alpha).or_else(|| {
            let mut likeness = texture.ink_likeness(texture.rect())?;
            likeness.pixels_mut().iter_mut().for_each(|pixel| pixel.a = pixel.a.max(pixel.r * 128));
            Some(Mask::of_alpha(&likeness))
        });
        let is_hard = alpha.as_ref().is_some_and(Mask::is_hard);
        Self { texture, field: None, channels: alpha.into_iter().collect(), is_hard }
    }

    /// `image` is opaque, with the distances in its colours.
    #[cfg(feature = "bmfont")]
    pub(super) fn of_field(gpu: &Gpu, image: &Image, field: DistanceField) -> Result<Self> {
        let size = image.rect().size().as_ivec2();
        let is_grey = image.pixels().iter().all(|pixel| pixel.r == pixel.g && pixel.g == pixel.b);
        let channel = |index: usize| {
            Mask::new(size, |at| image.pixels()[(at.y * size.x + at.x) as usize].to_array()[index])
        };
        Ok(Self {
            texture: Texture::from_image(gpu, image, TextureOptions::new())?,
            field: Some(field),
            channels: (0..if is_grey { 1 } else { 3 }).map(channel).collect(),
            is_hard: false,
        })
    }

    pub(super) fn knows_shapes(&self) -> bool {
        !self.channels.is_empty()
    }

    /// The glyph at `source`, made `texels` large.
    pub(super) fn shape(&self, source: Rect, texels: Vec2) -> Option<Mask> {
        let (first, corner, size) = (self.channels.first()?, source.position(), source.size());
        let Some(DistanceField { range, grow, .. }) = self.field else {
            return Some(Mask::covering(texels, |at| {
                first.texel((corner + (at * size).min(size - 0.5)).as_ivec2()).into()
            }));
        };
        let edge = (size.x / texels.x).min(range);
        Some(Mask::covering(texels, |at| {
            let point = corner + (at * size - 0.5).min(size - 1.0).max(Vec2::ZERO);
            let [r, g, b] = [0, 1, 2].map(|n| self.channels.get(n).unwrap_or(first).sample(point));
            let inside = (r.min(g).max(r.max(g).min(b)) / 255.0 - 0.5) * range + grow;
            (inside / edge + 0.5) * 255.0
        }))
    }
}
