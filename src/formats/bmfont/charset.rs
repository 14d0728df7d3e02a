//! Fonts whose ids are the bytes of a Windows code page, and not Unicode.

use super::{BmFont, REPLACEMENT_ID};
use crate::base::{Error, Result};
use encoding_rs::*;

/// Windows' character sets: each one's number, its name in a descriptor, and its encoding. Those
/// with none depend on the machine that made the font, or are not to be had.
static CHARSETS: [(u8, &str, Option<&Encoding>); 19] = [
    (0, "ANSI", Some(WINDOWS_1252)),
    (1, "DEFAULT", None),
    (77, "MAC", Some(MACINTOSH)),
    (128, "SHIFTJIS", Some(SHIFT_JIS)),
    (129, "HANGUL", Some(EUC_KR)),
    (129, "HANGEUL", Some(EUC_KR)),
    (130, "JOHAB", None),
    (134, "GB2312", Some(GBK)),
    (136, "CHINESEBIG5", Some(BIG5)),
    (161, "GREEK", Some(WINDOWS_1253)),
    (162, "TURKISH", Some(WINDOWS_1254)),
    (163, "VIETNAMESE", Some(WINDOWS_1258)),
    (177, "HEBREW", Some(WINDOWS_1255)),
    (178, "ARABIC", Some(WINDOWS_1256)),
    (186, "BALTIC", Some(WINDOWS_1257)),
    (204, "RUSSIAN", Some(WINDOWS_1251)),
    (222, "THAI", Some(WINDOWS_874)),
    (238, "EASTEUROPE", Some(WINDOWS_1250)),
    (255, "OEM", None),
];

/// The number of a character set that is given by its name, or as a number.
pub(super) fn number(name: &str) -> Option<u8> {
    let known = CHARSETS.iter().find(|(_, known, _)| name.trim().eq_ignore_ascii_case(known));
    known.map(|&(number, ..)| number).or(name.trim().parse().ok())
}

/// Changes the font's ids to Unicode.
pub(super) fn convert(font: &mut BmFont) -> Result<()> {
    let number = font.charset.take();
    let charset = CHARSETS.iter().find(|(known, ..)| Some(*known) == number);
    let highest = font.glyphs.keys().rev().find(|&&id| id != REPLACEMENT_ID);
    // ASCII needs no change, and an id above a byte shows that the exporter wrote Unicode anyway.
    let (Some(&(_, name, encoding)), Some(128..=255)) = (charset, highest) else { return Ok(()) };
    let encoding = encoding.ok_or_else(|| {
        Error::format(format!(
            "the ids are in the charset {name}, whose letters are not known: export it with the \
             charset set to Unicode"
        ))
    })?;
    let unicode = |id: u32| {
        let Ok(byte) = u8::try_from(id) else { return Some(id) };
        let bytes = [byte];
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes)?;
        text.chars().next().map(u32::from)
    };
    let glyphs = font.glyphs.iter().filter_map(|(&id, &glyph)| Some((unicode(id)?, glyph)));
    font.glyphs = glyphs.collect();
    let pairs = font.kerning.iter().filter_map(|(&(first, second), &amount)| {
        Some(((unicode(first)?, unicode(second)?), amount))
    });
    font.kerning = pairs.collect();
    Ok(())
}
