//! The ways that a layer's numbers are written.

use crate::base::{Error, Result};
use crate::formats::catch_panic;
use crate::formats::map::element::{Element, unquote, whole};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::io::{Cursor, Read};

#[derive(Clone, Copy)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

/// They are read as they are wanted, so a layer is never in memory twice.
pub(super) type Numbers<'a> = Box<dyn Iterator<Item = Result<u32>> + 'a>;

/// Those of a layer or a chunk, unless it has no data. `format` has the encoding.
pub(super) fn numbers<'a>(
    format: &Element<'_>,
    data: &'a Element<'a>,
) -> Result<Option<Numbers<'a>>> {
    let is_base64 = format.choice("encoding", &[("csv", false), ("base64", true)])?;
    if data.is_xml() && !format.has("encoding") && data.elements().next().is_some() {
        let number = |tile: Element<'_>| Ok(tile.whole("gid", 0..=u32::MAX)?.unwrap_or(0));
        return Ok(Some(Box::new(data.elements().map(number))));
    }
    let text = if data.is_xml() { data.content() } else { data.raw("data").unwrap_or_default() };
    let locate = |number: Result<u32>| number.map_err(|error| data.locate(error));
    let list = text.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
    if text.trim().is_empty() {
        return Ok(None);
    } else if list.is_some() || !is_base64 {
        return Ok(Some(Box::new(csv(list.unwrap_or(text)).map(locate))));
    }
    let compressions = [
        ("none", Compression::None),
        ("zlib", Compression::Zlib),
        ("gzip", Compression::Gzip),
        ("zstd", Compression::Zstd),
    ];
    let compression = format.choice("compression", &compressions)?;
    let text = if data.is_xml() { text.into() } else { unquote(text) };
    let numbers = base64(&text).and_then(|bytes| unpack(bytes, compression));
    Ok(Some(Box::new(numbers.map_err(|error| data.locate(error))?.map(locate))))
}

fn csv(text: &str) -> impl Iterator<Item = Result<u32>> {
    text.trim_ascii().split_terminator(',').zip(1_u64..).map(|(item, place)| {
        whole(item).ok_or_else(|| {
            let item = format!("{:.24}", item.trim());
            Error::format(format!("item {place} of its data is {item:?}: make it a tile number"))
        })
    })
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>> {
    let config =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let digits: String = text.split_ascii_whitespace().collect();
    GeneralPurpose::new(&base64::alphabet::STANDARD, config).decode(digits).map_err(|error| {
        Error::format(format!("its data is not base64 ({error}): save the map again in Tiled"))
    })
}

fn unpack(packed: Vec<u8>, compression: Compression) -> Result<impl Iterator<Item = Result<u32>>> {
    const PIECE: u64 = 1 << 14;
    let packed = Cursor::new(packed);
    let mut from: Box<dyn Read> = match compression {
        Compression::None => Box::new(packed),
        Compression::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        Compression::Gzip => Box::new(flate2::bufread::GzDecoder::new(packed)),
        Compression::Zstd => {
            Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?)
        }
    };
    let (mut bytes, mut done) = (Vec::new(), 0);
    Ok(std::iter::from_fn(move || {
        if done == bytes.len() {
            done = 0;
            bytes.clear();
            match catch_panic(|| from.by_ref().take(PIECE).read_to_end(&mut bytes)) {
                Some(Ok(_)) => {}
                Some(Err(error)) => return Some(Err(damaged(error))),
                None => return Some(Err(damaged("its decoder failed"))),
            }
        }
        let number = u32::from_le_bytes(*bytes[done..].first_chunk()?);
        done += 4;
        Some(Ok(number))
    }))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::format(format!("its data cannot be unpacked ({cause}): save the map again in Tiled"))
}
