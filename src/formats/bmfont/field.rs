//! Fonts whose pages hold distances to the glyphs' edges.

use crate::base::{Color, Error, Image, Result};

/// The steepest alpha of a field that is told from its page: that of a spread of 2.
const MAX_SLOPE: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Field {
    /// The distance from the value 0 to the value 255, in texels.
    pub(crate) range: f32,
    /// How far inside the edge the middle value lies.
    pub(crate) middle: f32,
    is_multi_channel: bool,
}

impl Field {
    /// `None` for a type that is an ordinary picture.
    pub(super) fn new(kind: &str, range: impl FnOnce() -> Result<f32>) -> Result<Option<Self>> {
        let is_multi_channel = match kind.trim().to_ascii_lowercase().as_str() {
            "none" | "hardmask" | "softmask" => return Ok(None),
            "sdf" | "psdf" => false,
            "msdf" | "mtsdf" => true,
            other => {
                return Err(Error::format(format!(
                    "the distance field's type is {:?}: export it as sdf, psdf, msdf or mtsdf",
                    String::from_iter(other.chars().take(40))
                )));
            }
        };
        match range()? {
            range if range > 0.0 => Ok(Some(Self { range, middle: 0.0, is_multi_channel })),
            range => Err(Error::format(format!(
                "`distanceRange` is {range}: write the range in pixels, which is above 0"
            ))),
        }
    }

    /// Hiero's descriptor does not say that its page is a field. Such a page is white, and its alpha
    /// has one gentle slope everywhere, which no smoothed or blurred glyph has.
    pub(crate) fn in_page(page: &Image) -> Option<Self> {
        let (pixels, width) = (page.pixels(), page.width() as usize);
        if pixels.iter().any(|pixel| pixel.a > 0 && [pixel.r, pixel.g, pixel.b] != [255; 3]) {
            return None;
        }
        let is_partial = |at: usize| (1..255).contains(&pixels[at].a);
        let (mut slopes, mut partial) = ([0usize; 256], 0);
        // Inside a thin stroke the slopes of its two sides meet, so only the outside is measured.
        let is_outside = |&at: &usize| (1..128).contains(&pixels[at].a);
        for at in (width..pixels.len().saturating_sub(width)).filter(is_outside) {
            partial += 1;
            if [at - 1, at + 1, at - width, at + width].into_iter().all(is_partial) {
                let rise =
                    |step: usize| f32::from(pixels[at + step].a) - f32::from(pixels[at - step].a);
                slopes[(rise(1).hypot(rise(width)) / 2.0).round() as usize] += 1;
            }
        }
        let count: usize = slopes.iter().sum();
        let commonest = (0..=MAX_SLOPE).max_by_key(|&slope| slopes[slope])?;
        let near = commonest - commonest.div_ceil(8)..=commonest + commonest.div_ceil(8);
        let alike: usize = slopes[near].iter().sum();
        let is_field = commonest >= 2 && count >= 64.max(partial / 4) && alike >= count * 2 / 3;
        let has_inside = pixels.iter().any(|pixel| pixel.a > 128);
        // Hiero's spread, which is half the range, is nearly always whole.
        let range = (127.5 / commonest as f32).round() * 2.0;
        (is_field && has_inside).then_some(Self { range, middle: 0.0, is_multi_channel: false })
    }

    /// The page as an opaque picture with the distances in its colours.
    pub(crate) fn unpack(&self, page: &Image, layer: Option<usize>) -> Image {
        let in_alpha = !self.is_multi_channel && !page.is_opaque();
        let channel = layer.or(in_alpha.then_some(3));
        let mut picture = page.clone();
        for pixel in picture.pixels_mut() {
            let value = channel.map(|channel| pixel.to_array()[channel]);
            *pixel = value.map_or(Color { a: 255, ..*pixel }, |v| Color::rgb(v, v, v));
        }
        picture
    }
}
