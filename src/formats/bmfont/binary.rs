//! The binary form, version 3: little-endian blocks of a type, a length and data.

use super::{BmFont, BmGlyph};
use crate::base::{Error, Rect, Result};
use glam::{ivec2, vec2};

/// Reads what follows the letters `BMF`.
pub(super) fn read(bytes: &[u8], font: &mut BmFont) -> Result<()> {
    let mut rest = match bytes {
        [3, rest @ ..] => rest,
        [version, ..] => {
            return Err(Error::format(format!(
                "this is version {version} of binary BMFont, not 3: export it as text or XML"
            )));
        }
        [] => return Err(damaged("it ends after its signature")),
    };
    while !rest.is_empty() {
        let Some((&[kind, a, b, c, d], after)) = rest.split_first_chunk() else {
            return Err(damaged("it ends inside a block's header"));
        };
        let length = u32::from_le_bytes([a, b, c, d]);
        let block;
        (block, rest) = after.split_at_checked(length as usize).ok_or_else(|| {
            damaged(&format!("block {kind} claims {length} bytes and {} are left", after.len()))
        })?;
        read_block(kind, block, font)?;
    }
    Ok(())
}

fn read_block(kind: u8, block: &[u8], font: &mut BmFont) -> Result<()> {
    let wrong_size = || damaged(&format!("block {kind} cannot be {} bytes long", block.len()));
    match kind {
        1 => {
            let info: &[u8; 14] = block.first_chunk().ok_or_else(wrong_size)?;
            font.size = signed(info, 0).abs();
            font.channels.outlined = info[13] > 0;
            // The flag for Unicode is bit 1, and writers disagree on which end that is.
            font.charset = (info[2] & 0x42 == 0).then_some(info[3]);
        }
        2 => {
            let common: &[u8; 15] = block.first_chunk().ok_or_else(wrong_size)?;
            font.line_height = unsigned(common, 0).into();
            font.base = signed(common, 2);
            font.page_size = Some(ivec2(unsigned(common, 4).into(), unsigned(common, 6).into()));
            // It is the field's only flag, and writers disagree on which end is bit 7.
            font.channels.packed = common[10] & 0x81 != 0;
            font.channels.content = [common[12], common[13], common[14], common[11]];
        }
        3 => {
            let names = block.split(|&byte| byte == 0).filter(|name| !name.is_empty());
            for (id, name) in (0..).zip(names) {
                font.add_page(id, String::from_utf8_lossy(name).into())?;
            }
        }
        4 => {
            let (glyphs, []) = block.as_chunks::<20>() else { return Err(wrong_size()) };
            font.glyphs.extend(glyphs.iter().map(|entry| (id(entry, 0), glyph(entry))));
        }
        5 => {
            let (pairs, []) = block.as_chunks::<10>() else { return Err(wrong_size()) };
            font.kerning
                .extend(pairs.iter().map(|pair| ((id(pair, 0), id(pair, 4)), signed(pair, 8))));
        }
        _ => {}
    }
    Ok(())
}

fn glyph(entry: &[u8; 20]) -> BmGlyph {
    let [x, y, width, height] = [4, 6, 8, 10].map(|at| unsigned(entry, at).into());
    BmGlyph {
        source: Rect::new(x, y, width, height),
        offset: vec2(signed(entry, 12), signed(entry, 14)),
        advance: signed(entry, 16),
        page: entry[18].into(),
        channel: entry[19],
    }
}

fn unsigned(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn signed(bytes: &[u8], at: usize) -> f32 {
    unsigned(bytes, at).cast_signed().into()
}

fn id(bytes: &[u8], at: usize) -> u32 {
    u32::from(unsigned(bytes, at)) | u32::from(unsigned(bytes, at + 2)) << 16
}

fn damaged(how: &str) -> Error {
    Error::format(format!("the binary BMFont is damaged or cut short ({how}): export it again"))
}
