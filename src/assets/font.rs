//! Loading fonts.

use super::Assets;
use crate::base::{Error, ErrorKind, Result};
use crate::draw::Font;

const TTF_EXTENSIONS: [&str; 3] = ["ttf", "otf", "ttc"];

impl Assets {
    /// A BMFont with its pages, or with the `ttf` feature a TrueType or OpenType font, which is 16
    /// pixels until [`Font::with_size`] says otherwise. The kind is told from the content.
    ///
    /// # Errors
    /// If the file or one of its pages is missing or damaged, or its kind needs a feature that is off.
    pub fn font(&self, name: &str) -> Result<Font> {
        let name = self.find(name, &["fnt", "ttf", "otf", "ttc"])?;
        self.cached(name.clone(), || {
            let bytes = self.read(&name, &admit)?;
            let extension = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
            if crate::draw::text::is_ttf(&bytes) || TTF_EXTENSIONS.contains(&&*extension) {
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
                // The last resort, a picture named after the descriptor, can be only one of the pages.
                let found = self.find_image(name, Some(page)).ok();
                let found = found
                    .filter(|found| descriptor.pages().len() == 1 || stem(found) == stem(page));
                self.image(&found.ok_or_else(|| {
                    let message =
                        format!("its page {page:?} is missing: put the picture beside this file");
                    Error::new(ErrorKind::NotFound, message)
                })?)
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

#[cfg_attr(not(feature = "bmfont"), allow(unused_variables))]
fn admit(start: &[u8], length: usize) -> Result<()> {
    #[cfg(feature = "bmfont")]
    if !crate::draw::text::is_ttf(start) {
        crate::formats::encoding::check_length(length)?;
    }
    Ok(())
}

/// A file's name without its folder, its extension or its letter case.
#[cfg(feature = "bmfont")]
fn stem(path: &str) -> String {
    let file = path.trim().rsplit(['/', '\\']).next().unwrap_or_default();
    file.rsplit_once('.').map_or(file, |(stem, _)| stem).to_lowercase()
}
