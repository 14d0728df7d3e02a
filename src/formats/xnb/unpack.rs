//! The header, and the two kinds of compression.

use super::damaged;
use crate::base::{Error, Result};
use crate::formats::{catch_panic, files};
use lzxd::{Lzxd, WindowSize};
use std::borrow::Cow;

const LZX: u8 = 0x80;
const LZ4: u8 = 0x40;
const LZX_FRAME: usize = 1 << 15;

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub is_xbox: bool,
    pub is_xna_3: bool,
}

pub(super) fn unpack(file: &[u8]) -> Result<(Header, Cow<'_, [u8]>)> {
    let Some((&[b'X', b'N', b'B', platform, version, flags, ref length @ ..], rest)) =
        file.split_first_chunk::<10>()
    else {
        return Err(damaged("it has no header"));
    };
    if !matches!(version, 4 | 5) {
        return Err(Error::format(format!(
            "this .xnb has version {version}, and only 4 (XNA 3.1) and 5 (XNA 4.0 and MonoGame) \
             are read: build it again with one of those"
        )));
    }
    let length = u32::from_le_bytes(*length) as usize;
    if length > file.len() {
        return Err(damaged(format_args!("it has {} of its {length} bytes", file.len())));
    }
    let header = Header { is_xbox: platform == b'x', is_xna_3: version == 4 };
    let expand = match flags & (LZX | LZ4) {
        0 => return Ok((header, rest.into())),
        LZX => lzx,
        LZ4 => lz4,
        _ => {
            return Err(Error::format(format!(
                "this .xnb's flags, {flags:#x}, name neither LZX nor LZ4: build it uncompressed"
            )));
        }
    };
    let (length, packed) = rest.split_first_chunk().ok_or_else(|| damaged("it has no body"))?;
    let length = u32::from_le_bytes(*length);
    files::check_length(length.into(), files::MAX_BYTES)?;
    let body = catch_panic(|| expand(packed, length as usize));
    let body = body.unwrap_or_else(|| Err(damaged("its data cannot be unpacked")))?;
    if body.len() != length as usize {
        return Err(damaged(format_args!("it unpacks to {} bytes, not {length}", body.len())));
    }
    Ok((header, body.into()))
}

fn lz4(packed: &[u8], length: usize) -> Result<Vec<u8>> {
    // No byte of LZ4 stands for more than this many, so a false length takes no memory.
    let mut body = vec![0; length.min(packed.len().saturating_mul(255))];
    let written = lz4_flex::block::decompress_into(packed, &mut body);
    body.truncate(written.map_err(|error| damaged(format_args!("LZ4: {error}")))?);
    Ok(body)
}

fn lzx(mut packed: &[u8], length: usize) -> Result<Vec<u8>> {
    let (mut decoder, mut body) = (Lzxd::new(WindowSize::KB64), Vec::new());
    let number = |high, low| usize::from(u16::from_be_bytes([high, low]));
    while body.len() < length {
        let (unpacked, frame, rest) = match *packed {
            [0xFF, a, b, c, d, ref rest @ ..] => (number(a, b), number(c, d), rest),
            [c, d, ref rest @ ..] => (LZX_FRAME.min(length - body.len()), number(c, d), rest),
            _ => break,
        };
        let Some((frame, rest)) = rest.split_at_checked(frame).filter(|_| frame.min(unpacked) > 0)
        else {
            break;
        };
        let bytes = decoder.decompress_next(frame, unpacked);
        body.extend_from_slice(bytes.map_err(|error| damaged(format_args!("LZX: {error}")))?);
        packed = rest;
    }
    Ok(body)
}
