//! What a page's channels hold, and how they become an ordinary picture.

use crate::base::{Color, Image};

// What `redChnl` and its kin may say, besides the glyph (0) and its outline (1).
const GLYPH_AND_OUTLINE: u8 = 2;
const ALWAYS_ZERO: u8 = 3;
const ALWAYS_ONE: u8 = 4;

const ALPHA: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Channels {
    /// Each channel holds other glyphs.
    pub(super) packed: bool,
    pub(super) outlined: bool,
    /// For red, green, blue and alpha.
    pub(super) content: [u8; 4],
}

impl Channels {
    /// The one channel that holds a glyph with this `chnl`, or `None` if it uses them all.
    pub(crate) fn layer(&self, chnl: u8) -> Option<usize> {
        [4, 2, 1, 8].iter().position(|&bit| self.packed && chnl == bit)
    }

    /// One layer of a page as an ordinary picture.
    pub(crate) fn unpack(&self, page: &Image, layer: Option<usize>) -> Image {
        let mut picture = page.clone();
        if let Some(channel) = layer.or_else(|| self.coverage_channel(page)) {
            // An 8-bit page is the exporter's alpha channel, whichever channel we find it in.
            let encoded = self.outlined
                && [self.content[ALPHA], self.content[channel]].contains(&GLYPH_AND_OUTLINE);
            for pixel in picture.pixels_mut() {
                let value = pixel.to_array()[channel];
                *pixel = match value {
                    _ if !encoded => Color::new(255, 255, 255, value),
                    // The lower half fades a black outline in, and the upper half whitens it.
                    0..128 => Color::new(0, 0, 0, value * 2),
                    128.. => Color::rgb(value - !value, value - !value, value - !value),
                };
            }
            return picture.known_as(false);
        }
        picture
    }

    /// The channel to use as coverage, unless the page is already a picture with an alpha. The
    /// pixels decide before the descriptor, which many exporters fill with constants.
    fn coverage_channel(&self, page: &Image) -> Option<usize> {
        let pixels = page.pixels();
        let grey = pixels.iter().all(|pixel| pixel.r == pixel.g && pixel.g == pixel.b);
        let all_alpha = |alpha| pixels.iter().all(|pixel| pixel.a == alpha);
        let constant = |channel: &usize| matches!(self.content[*channel], ALWAYS_ZERO | ALWAYS_ONE);
        if all_alpha(255) || all_alpha(0) && constant(&ALPHA) {
            let declared = (0..ALPHA).find(|channel| !constant(channel));
            return if grey {
                Some(0)
            } else {
                declared.filter(|_| (0..ALPHA).any(|c| constant(&c)))
            };
        }
        // The glyph in all four channels is white, premultiplied. Read as straight, it has a dark rim.
        let premultiplied = grey && pixels.iter().all(|pixel| pixel.r == pixel.a);
        let encoded = self.outlined && self.content[ALPHA] == GLYPH_AND_OUTLINE;
        (premultiplied || encoded && grey).then_some(ALPHA)
    }
}
