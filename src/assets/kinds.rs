//! Loading a name as whatever its file is.

use super::{Assets, IMAGE_EXTENSIONS};
use crate::base::Result;
use crate::formats::files::{self, has_extension};
use crate::formats::nine_patch;

/// Files that describe a picture come before pictures, since they load theirs.
const DESCRIPTIONS: &[&str] =
    &["json", "aseprite", "ase", "atlas", "xml", "plist", "9.png", "fnt", "ttf", "otf", "ttc"];

impl Assets {
    /// Loads a name as the method for its kind of file does, so that it is found loaded there.
    pub(super) fn load_any(&self, name: &str) -> Result<()> {
        let extensions = [DESCRIPTIONS, IMAGE_EXTENSIONS, &["wgsl", "tmx", "tmj", "ldtk"]].concat();
        let real = match self.find(name, &extensions) {
            #[cfg(feature = "sheets")]
            Err(_) if self.0.source.locate_folder(&super::normalize(name)).is_some() => {
                return self.sheet(name).map(drop);
            }
            found => found?,
        };
        let is = |extensions: &[&str]| has_extension(&real, extensions);
        let bytes = || self.0.source.read(&real, files::MAX_BYTES);
        match () {
            _ if nine_patch::is_named(&real) => self.nine_slice(name).map(drop),
            #[cfg(feature = "xnb")]
            _ if is(&["xnb"]) && crate::formats::xnb::is_font(&bytes()?) => {
                self.font(&real).map(drop)
            }
            _ if is(IMAGE_EXTENSIONS) => {
                #[cfg(feature = "sheets")]
                if is(&["gif"])
                    || is(&["png", "apng", "webp"]) && crate::formats::sheet::is_animated(&bytes()?)
                {
                    self.sheet(&real)?;
                }
                self.texture(name).map(drop)
            }
            #[cfg(feature = "effects")]
            _ if is(&["wgsl"]) => self.effect(name).map(drop),
            #[cfg(feature = "maps")]
            _ if is(&["tmx", "tmj", "ldtk"]) || is(&["json"]) && is_map(&bytes()?) => {
                self.levels(&real).map(drop)
            }
            _ if is(&["fnt", "ttf", "otf", "ttc"]) || is_bmfont(&bytes()?) => {
                self.font(&real).map(drop)
            }
            #[cfg(feature = "sheets")]
            _ => self.sheet(name).map(drop),
            #[cfg(not(feature = "sheets"))]
            _ => self.texture(name).map(drop),
        }
    }
}

/// A BMFont may have any extension.
fn is_bmfont(bytes: &[u8]) -> bool {
    // Without its zeros, UTF-16 reads as ASCII.
    let start: Vec<_> = bytes.iter().copied().take(4096).filter(|&byte| byte != 0).collect();
    let has = |word: &[u8]| start.windows(word.len()).any(|found| found == word);
    start.starts_with(b"BMF\x03")
        || has(b"lineHeight=")
        || has(b"\"lineHeight\"")
        || has(b"\"xadvance\"")
}

/// Both editors can save as plain JSON, and no sheet has this member.
#[cfg(feature = "maps")]
fn is_map(bytes: &[u8]) -> bool {
    String::from_utf8_lossy(bytes).contains("\"tilesets\"")
}
