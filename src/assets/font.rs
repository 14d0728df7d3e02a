//! Loading fonts.

use super::Assets;
#[cfg(feature = "bmfont")]
use crate::base::Image;
use crate::base::Result;
#[cfg(not(all(feature = "bmfont", feature = "ttf", feature = "xnb")))]
use crate::base::{Error, ErrorKind};
use crate::draw::Font;
use crate::draw::text::is_ttf;
#[cfg(feature = "bmfont")]
use crate::formats::BmFont;
use crate::formats::files::has_extension;

const TTF_EXTENSIONS: &[&str] = &["ttf", "otf", "ttc"];
const BINARY_EXTENSIONS: &[&str] =
    &["ttf", "otf", "ttc", "xnb", "png", "bmp", "tga", "dds", "gif", "webp", "qoi"];
/// A descriptor comes before the picture that has its name.
const EXTENSIONS: &[&str] =
    &["fnt", "ttf", "otf", "ttc", "xnb", "json", "png", "bmp", "tga", "dds", "gif", "webp", "qoi"];

impl Assets {
    /// A compiled `SpriteFont`, a BMFont with its pages, an XNA
    /// [font texture](Self::texture_font) that starts at the space or, with the `ttf` feature, a
    /// TrueType or OpenType font, which is 16 pixels until [`Font::with_size`] says otherwise. The
    /// kind is told from the content.
    ///
    /// # Errors
    /// If the file or one of its pages is missing or damaged, or its kind needs a feature that is off.
    pub fn font(&self, name: &str) -> Result<Font> {
        self.load(name, EXTENSIONS, None, |assets, name, _| {
            let bytes = assets.read(name, BINARY_EXTENSIONS)?;
            let font = match &*bytes {
                _ if is_ttf(&bytes) || has_extension(name, TTF_EXTENSIONS) => assets.ttf(&bytes),
                [b'X', b'N', b'B', ..] => assets.sprite_font(&bytes),
                // A BMFont starts as a BMP does.
                #[cfg(feature = "image")]
                _ if crate::formats::image::is_picture(&bytes)
                    && !is_binary_bmfont(name, &bytes) =>
                {
                    assets.marked_font(&bytes, ' '..=char::MAX)
                }
                _ => assets.bmfont(name, &bytes),
            };
            font.map_err(|error| error.at(name))
        })
    }

    #[cfg(feature = "xnb")]
    fn sprite_font(&self, bytes: &[u8]) -> Result<Font> {
        use crate::draw::{FontMetrics, Glyph};
        use crate::gpu::{Texture, TextureOptions};
        let font = crate::formats::xnb::font(bytes, &|x, y| self.gpu().check_size(x, y))?;
        let page = Texture::from_levels(self.gpu(), &font.page, TextureOptions::new())?;
        let glyphs =
            font.glyphs.iter().map(|&(character, bounds, cropping, [left, width, right])| {
                Glyph::new(character, bounds).cropping(cropping).kerning(left, width, right)
            });
        let metrics = FontMetrics::new(font.line_spacing as f32).spacing(font.spacing);
        let metrics = font.default_char.into_iter().fold(metrics, FontMetrics::default_char);
        Font::from_page(&page, Some(&font.page.first), glyphs, metrics)
    }

    #[cfg(not(feature = "xnb"))]
    fn sprite_font(&self, _: &[u8]) -> Result<Font> {
        let message = "an .xnb file needs spritebatch's feature `xnb`: enable it";
        Err(Error::new(ErrorKind::Format, message))
    }

    #[cfg(feature = "ttf")]
    fn ttf(&self, bytes: &[u8]) -> Result<Font> {
        Font::from_ttf(self.gpu(), bytes)
    }

    #[cfg(not(feature = "ttf"))]
    fn ttf(&self, _: &[u8]) -> Result<Font> {
        Err(Error::new(
            ErrorKind::Format,
            "a TrueType or OpenType font needs spritebatch's feature `ttf`: enable it",
        ))
    }

    #[cfg(feature = "bmfont")]
    fn bmfont(&self, name: &str, bytes: &[u8]) -> Result<Font> {
        let descriptor = BmFont::from_bytes(bytes)?;
        Font::from_bmfont(self.gpu(), &descriptor, |page| self.font_page(name, &descriptor, page))
    }

    #[cfg(feature = "bmfont")]
    fn font_page(&self, font: &str, descriptor: &BmFont, page: &str) -> Result<Image> {
        // msdf-atlas-gen does not name its picture.
        let usual = format!("{}.png", crate::formats::files::stem(font));
        let page = if page.is_empty() { &usual } else { page };
        if let Ok(found) = self.find_linked(font, page, super::IMAGE_EXTENSIONS) {
            return self.image(&found);
        }
        // People rename a font and its only picture together.
        let only_page = descriptor.pages().len() == 1;
        #[cfg(feature = "sheets")]
        for named_after in [page].into_iter().chain(only_page.then_some(font)) {
            let region = crate::formats::files::stem(named_after);
            if let Some(image) = self.packed_page(font, region, descriptor.page_size)? {
                return Ok(image);
            }
        }
        let namesake = self.find_namesake(font).filter(|_| only_page);
        let fits = |image: &Image| {
            descriptor.page_size.is_none_or(|size| size == image.rect().size().as_ivec2())
        };
        let image = namesake.map(|name| self.image(&name)).transpose()?;
        image.filter(fits).ok_or_else(|| self.missing_page(page))
    }

    #[cfg(not(feature = "bmfont"))]
    fn bmfont(&self, _: &str, _: &[u8]) -> Result<Font> {
        let message =
            "this is not a TTF or OTF: for a BMFont, enable spritebatch's feature `bmfont`";
        Err(Error::new(ErrorKind::Format, message))
    }
}

#[cfg(feature = "image")]
fn is_binary_bmfont(name: &str, bytes: &[u8]) -> bool {
    bytes.starts_with(b"BMF") && !has_extension(name, &["bmp"])
}
