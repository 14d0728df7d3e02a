//! AngelCode's BMFont descriptors, in text, XML, JSON and binary.

mod binary;
mod channels;
mod charset;
mod field;
mod json;
mod record;
mod text;
mod xml;

use super::{MAX_PAGES, files};
use crate::base::{Error, Rect, Result};
use channels::Channels;
pub(crate) use field::Field;
use glam::{IVec2, Vec2};
use std::collections::{BTreeMap, HashMap};

/// The id of the glyph that stands in for missing characters.
pub(crate) const REPLACEMENT_ID: u32 = u32::MAX;

/// What a BMFont descriptor (`.fnt`) says. It needs no device and no pages.
///
/// [`Assets::font`](crate::Assets::font) loads a descriptor with its pages in one step. Use this
/// with [`Font::from_bmfont`](crate::Font::from_bmfont) when the bytes come from elsewhere.
#[derive(Clone, Default, PartialEq)]
pub struct BmFont {
    pub(crate) size: f32,
    pub(crate) line_height: f32,
    pub(crate) base: f32,
    pub(crate) channels: Channels,
    pub(crate) field: Option<Field>,
    /// Whether its glyphs have room around them, and it does not say if that holds distances.
    pub(crate) may_be_field: bool,
    /// The Windows character set of the ids, until they are changed to Unicode.
    charset: Option<u8>,
    pub(crate) page_size: Option<IVec2>,
    pub(crate) pages: BTreeMap<u32, String>,
    pub(crate) glyphs: BTreeMap<u32, BmGlyph>,
    pub(crate) kerning: HashMap<(u32, u32), f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BmGlyph {
    pub(crate) source: Rect,
    /// From the pen, at the top of the line, to the glyph's corner.
    pub(crate) offset: Vec2,
    pub(crate) advance: f32,
    pub(crate) page: u32,
    /// Which channels of a packed page hold it.
    pub(crate) channel: u8,
}

impl BmFont {
    /// Reads a descriptor. Text, XML, JSON and binary are told apart by their content.
    ///
    /// # Errors
    /// If it is damaged, is something else, or is past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        files::check_length(bytes.len() as u64, files::MAX_TEXT_BYTES)?;
        let mut font = Self::default();
        if let Some(blocks) = bytes.strip_prefix(b"BMF") {
            binary::read(blocks, &mut font)?;
        } else {
            let (text, ..) = encoding_rs::UTF_8.decode(bytes);
            if let Some(found) = something_else(bytes, &text) {
                return Err(Error::format(found));
            }
            let read = match text.trim_start().chars().next() {
                Some('<') => xml::read,
                Some('{') => json::read,
                _ => text::read,
            };
            read(&text, &mut font)?;
        }
        charset::convert(&mut font)?;
        font.check()?;
        Ok(font)
    }

    /// The file names of the pages, as the descriptor gives them, in the order of their ids.
    /// msdf-atlas-gen gives none, so its one page's name is empty.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = &str> {
        self.pages.values().map(String::as_str)
    }

    /// The number of distinct glyphs.
    pub fn glyph_count(&self) -> usize {
        self.glyphs.len()
    }

    fn add_page(&mut self, id: u32, file: String) -> Result<()> {
        if let Some(earlier) = self.pages.get(&id).filter(|earlier| **earlier != file) {
            return Err(Error::format(format!(
                "page {id} is both {earlier:?} and {file:?}: give each page its own id"
            )));
        }
        self.pages.insert(id, file);
        if self.pages.len() > MAX_PAGES {
            return Err(Error::too_large(format!(
                "there are more than the limit of {MAX_PAGES} pages: export larger ones"
            )));
        }
        Ok(())
    }

    fn check(&self) -> Result<()> {
        let lacks = |what| Err(Error::format(format!("the font has no {what}: export it again")));
        match (self.line_height > 0.0, self.glyphs.is_empty()) {
            (false, true) if self.pages.is_empty() => {
                return Err(Error::format(
                    "this is not a BMFont descriptor, or only the start of one: it has no \
                     `common`, `page` or `char` entry. Export it as BMFont text, XML or binary",
                ));
            }
            (false, _) => return lacks("`common` entry with a `lineHeight` above 0"),
            (true, true) => return lacks("`char` entries, so it may be cut short"),
            (true, false) => {}
        }
        let mut drawn = self.glyphs.iter().filter(|(_, glyph)| !glyph.source.is_empty());
        match drawn.find(|(_, glyph)| !self.pages.contains_key(&glyph.page)) {
            Some((&id, glyph)) => Err(Error::format(format!(
                "{} is on page {}, which is not listed: add a `page` entry with that id",
                describe(id),
                glyph.page
            ))),
            None => Ok(()),
        }
    }
}

impl std::fmt::Debug for BmFont {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "BmFont({} glyphs on {:?})", self.glyphs.len(), self.pages.values())
    }
}

/// Names a glyph in a message.
pub(crate) fn describe(id: u32) -> String {
    match char::from_u32(id) {
        Some(character) => format!("char {id} ({character:?})"),
        None => format!("char {}", id as i32),
    }
}

/// What to tell someone who has picked a file that is often mistaken for a descriptor.
fn something_else(bytes: &[u8], text: &str) -> Option<&'static str> {
    let text = text.trim_start();
    Some(if text.is_empty() {
        "the file is empty: export the font again"
    } else if text.starts_with('/') && text.trim_end().ends_with('}') {
        "the JSON starts with a comment, which it may not have: remove it"
    } else if text.starts_with("XNB") {
        "this is an .xnb file, not a BMFont: load it with `Assets::font`"
    } else if text.contains("<XnaContent") {
        "a .spritefont holds no glyphs: load the .xnb that was built from it, or the TTF itself"
    } else if image::guess_format(bytes).is_ok_and(|format| format.reading_enabled()) {
        "this is an image: name the descriptor (.fnt) that goes with it"
    } else {
        return None;
    })
}
