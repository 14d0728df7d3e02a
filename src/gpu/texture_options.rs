//! What happens to pixels on their way into a texture.

use crate::base::{Color, Image};
use std::borrow::Cow;

/// What is done with an image's alpha when it becomes a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Alpha {
    /// The image is premultiplied as it is loaded, unless it [already is](Image::is_premultiplied).
    #[default]
    Premultiply,
    /// The file or the raw bytes were premultiplied by another tool, and are left alone.
    AlreadyPremultiplied,
    /// The image has straight alpha, or holds data, and is left alone, colour under alpha 0
    /// included. Draw it with [`Blend::NON_PREMULTIPLIED`](crate::Blend::NON_PREMULTIPLIED).
    KeepStraight,
}

/// How an image becomes a texture. The default premultiplies, with no colour key and no mipmaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct TextureOptions {
    pub(crate) alpha: Alpha,
    pub(crate) color_key: Option<Color>,
    pub(crate) mipmaps: bool,
}

impl TextureOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { alpha: Alpha::Premultiply, color_key: None, mipmaps: false }
    }

    /// What is done with the alpha.
    pub const fn alpha(mut self, alpha: Alpha) -> Self {
        self.alpha = alpha;
        self
    }

    /// Makes the pixels of exactly this colour transparent. XNA's content pipeline keys
    /// [`Color::MAGENTA`].
    pub const fn color_key(mut self, color: Color) -> Self {
        self.color_key = Some(color);
        self
    }

    /// Makes smaller copies, so that the picture does not shimmer when it is drawn small. The
    /// texture then keeps its pixels in main memory too, to update the copies after a write.
    /// A DDS or `.xnb` file that has mip levels of its own gets those, whatever this says.
    pub const fn mipmaps(mut self, mipmaps: bool) -> Self {
        self.mipmaps = mipmaps;
        self
    }

    /// The pixels that the texture will hold.
    pub(crate) fn convert(self, image: &Image) -> Cow<'_, Image> {
        let mut image = Cow::Borrowed(image);
        if let Some(key) = self.color_key {
            // The colour goes too, or filtering would bring it back as a fringe.
            for pixel in image.to_mut().pixels_mut().iter_mut().filter(|pixel| **pixel == key) {
                *pixel = Color::TRANSPARENT;
            }
        }
        if self.alpha == Alpha::Premultiply && !image.is_premultiplied() && !image.is_opaque() {
            image = Cow::Owned(image.into_owned().premultiplied());
        }
        image
    }
}
