//! One face of a font file, checked so that shaping and rasterising can rely on it.

use crate::base::{Error, Result};
use crate::draw::text::is_ttf;
use crate::formats::catch_panic;
use cosmic_text::skrifa::bitmap::BitmapData;
use cosmic_text::skrifa::instance::{LocationRef, Size};
use cosmic_text::skrifa::raw::{FileRef, TableProvider};
use cosmic_text::skrifa::{FontRef, GlyphId, MetadataProvider, Tag};
use std::sync::Arc;

/// The largest side of an embedded picture, in ems. Real ones are about one.
const MAX_PICTURE_EMS: f32 = 4.0;
const MAX_PICTURE_SIDE: u32 = 2048;

#[derive(Clone)]
pub(super) struct FontFile {
    pub(super) bytes: Arc<Vec<u8>>,
    pub(super) index: u32,
    pub(super) glyph_count: usize,
    pub(super) has_color: bool,
    pub(super) has_weights: bool,
    /// In ems, as are the next two.
    pub(super) ascent: f32,
    pub(super) descent: f32,
    pub(super) line_gap: f32,
}

impl FontFile {
    pub(super) fn new(bytes: &[u8], index: u32) -> Result<Self> {
        if !is_ttf(bytes) || bytes.starts_with(b"wOF") {
            return Err(Error::format(match bytes {
                [] => "the file is empty: fetch the font again",
                [b'w', b'O', b'F', ..] => "this is a WOFF web font: convert it to TTF or OTF",
                _ => "this is not a TrueType or OpenType font: give a .ttf, .otf or .ttc file",
            }));
        }
        catch_panic(|| Self::read(bytes, index))
            .unwrap_or_else(|| Err(damaged("it cannot be read")))
    }

    fn read(bytes: &[u8], index: u32) -> Result<Self> {
        let faces = match FileRef::new(bytes).map_err(damaged)? {
            FileRef::Font(_) => 1,
            FileRef::Collection(collection) => collection.len(),
        };
        if index >= faces {
            return Err(Error::invalid(format!(
                "there is no face {index}: the file has {faces}, numbered from 0"
            )));
        }
        let font = FontRef::from_index(bytes, index).map_err(damaged)?;
        for table in font.table_directory.table_records() {
            if u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64 {
                return Err(damaged(format_args!(
                    "its `{}` table ends after the file",
                    table.tag()
                )));
            }
        }
        let has = |tag| font.table_data(Tag::new(tag)).is_some();
        let has_pictures = has(b"CBDT") || has(b"sbix");
        let has_color = has_pictures || has(b"COLR");
        if !has_color && [b"EBDT", b"bdat", b"SVG "].into_iter().any(has) && !has_outlines(&font) {
            return Err(Error::format(
                "this font's glyphs are only bitmaps or SVG, which are not drawn: use an edition \
                 with outlines, or convert it to a BMFont",
            ));
        }
        let em = font.head().map_err(damaged)?.units_per_em();
        if !(16..=16_384).contains(&em) {
            return Err(damaged(format_args!("it has {em} units to the em")));
        }
        font.hmtx().map_err(damaged)?;
        if !font.charmap().has_map() {
            return Err(Error::format(
                "this font has no Unicode character map, at most an older one such as Mac Roman: \
                 save it with a Unicode encoding from a font editor",
            ));
        }
        if font.outline_glyphs().format().is_none() && !has_pictures {
            return Err(damaged("it has neither outlines nor colour bitmaps"));
        }
        if font.colr().is_ok_and(|colr| colr.version() > 0 && colr.num_base_glyph_records() == 0) {
            return Err(Error::format(
                "this font's colour glyphs are COLR version 1, which is not drawn: use its bitmap \
                 (CBDT) or COLR version 0 edition",
            ));
        }
        let metrics = font.metrics(Size::new(1.0), LocationRef::default());
        let (ascent, descent) = match (metrics.ascent, metrics.descent.abs()) {
            (ascent, descent) if ascent + descent > 0.0 => (ascent, descent),
            _ => (0.8, 0.2),
        };
        Ok(Self {
            bytes: Arc::new(bytes.to_vec()),
            index,
            glyph_count: metrics.glyph_count.into(),
            has_color,
            has_weights: font.axes().get_by_tag(Tag::new(b"wght")).is_some(),
            ascent,
            descent,
            line_gap: metrics.leading.max(0.0),
        })
    }

    fn font(&self) -> Option<FontRef<'_>> {
        FontRef::from_index(&self.bytes, self.index).ok()
    }

    pub(super) fn has_glyph(&self, character: char) -> bool {
        let glyph = catch_panic(|| self.font()?.charmap().map(character));
        glyph.flatten().is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    /// Whether the glyph has embedded pictures, all of a believable size. The rasteriser allocates
    /// whatever their headers claim.
    pub(super) fn has_sound_pictures(&self, glyph: u16) -> bool {
        let Some(font) = self.font() else { return false };
        let mut pictures =
            font.bitmap_strikes().iter().filter_map(|strike| strike.get(glyph.into())).peekable();
        pictures.peek().is_some()
            && pictures.all(|picture| {
                let side = match picture.data {
                    BitmapData::Png(png) => png.get(16..24).map_or(u32::MAX, |size| {
                        size.as_chunks()
                            .0
                            .iter()
                            .map(|&side| u32::from_be_bytes(side))
                            .fold(0, u32::max)
                    }),
                    _ => picture.width.max(picture.height),
                };
                side <= MAX_PICTURE_SIDE && side as f32 <= picture.ppem_y * MAX_PICTURE_EMS
            })
    }
}

/// A font of bitmaps may have the tables for outlines too, with nothing in them.
fn has_outlines(font: &FontRef<'_>) -> bool {
    let (Ok(places), Ok(outlines)) = (font.loca(None), font.glyf()) else {
        return font.cff().is_ok() || font.cff2().is_ok();
    };
    let is_drawn = |glyph| matches!(places.get_glyf(glyph, &outlines), Ok(Some(_)));
    font.charmap().mappings().any(|(_, glyph)| glyph != GlyphId::NOTDEF && is_drawn(glyph))
}

pub(super) fn damaged(how: impl std::fmt::Display) -> Error {
    Error::format(format!("the font is damaged or cut short ({how}): fetch it again"))
}
