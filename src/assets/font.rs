//! Loading fonts.

use super::Assets;
use crate::base::Result;
#[cfg(not(all(feature = "bmfont", feature = "ttf")))]
use crate::base::{Error, ErrorKind};
use crate::draw::Font;
use crate::formats::files::has_extension;

const TTF_EXTENSIONS: &[&str] = &["ttf", "otf", "ttc"];

impl Assets {
    /// A BMFont with its pages, or with the `ttf` feature a TrueType or OpenType font, which is 16
    /// pixels until [`Font::with_size`] says otherwise. The kind is told from the content.
    ///
    /// # Errors
    /// If the file or one of its pages is missing or damaged, or its kind needs a feature that is off.
    pub fn font(&self, name: &str) -> Result<Font> {
        let name = self.find(name, &["fnt", "ttf", "otf", "ttc"])?;
        self.cached(name.clone(), || {
            let bytes = self.read(&name, TTF_EXTENSIONS)?;
            if crate::draw::text::is_ttf(&bytes) || has_extension(&name, TTF_EXTENSIONS) {
                self.ttf(&bytes).map_err(|error| error.at(&name))
            } else {
                self.bmfont(&name, &bytes)
            }
        })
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
        let load = || {
            let descriptor = crate::formats::BmFont::from_bytes(bytes)?;
            Font::from_bmfont(self.gpu(), &descriptor, |page| {
                let linked = self.find_linked(name, page, super::IMAGE_EXTENSIONS).ok();
                let only_page = descriptor.pages().len() == 1;
                let found = linked.or_else(|| self.find_namesake(name).filter(|_| only_page));
                self.image(&found.ok_or_else(|| self.missing_page(page))?)
            })
        };
        load().map_err(|error| error.at(name))
    }

    #[cfg(not(feature = "bmfont"))]
    fn bmfont(&self, name: &str, _: &[u8]) -> Result<Font> {
        let message =
            "this is not a TTF or OTF: for a BMFont, enable spritebatch's feature `bmfont`";
        Err(Error::new(ErrorKind::Format, message).at(name))
    }
}
