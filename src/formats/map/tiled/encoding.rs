//! The ways that a layer's numbers are written.

use crate::base::{Error, Result};
use crate::formats::catch_panic;
use crate::formats::map::element::{Element, unquote, whole};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use std::io::Read;

#[derive(Clone, Copy)]
enum Compression {
    None,
    Zlib,
    Gzip,
    Zstd,
}

/// Reads the `count` numbers of a layer or a chunk. `format` has the encoding.
pub(super) fn numbers(format: &Element<'_>, data: &Element<'_>, count: usize) -> Result<Vec<u32>> {
    let is_base64 = format.choice("encoding", &[("csv", false), ("base64", true)])?;
    let text = if data.is_xml() { data.content() } else { data.raw("data").unwrap_or_default() };
    let numbers = if let Some(list) = text.strip_prefix('[').and_then(|list| list.strip_suffix(']'))
    {
        csv(list).map_err(|error| data.locate(error))?
    } else if is_base64 {
        let compressions = [
            ("none", Compression::None),
            ("zlib", Compression::Zlib),
            ("gzip", Compression::Gzip),
            ("zstd", Compression::Zstd),
        ];
        let compression = format.choice("compression", &compressions)?;
        let text = if data.is_xml() { text.into() } else { unquote(text) };
        let numbers = base64(&text).and_then(|bytes| unpack(&bytes, compression, count));
        numbers.map_err(|error| data.locate(error))?
    } else if data.is_xml() && !format.has("encoding") {
        let tiles = data.elements().filter(|tile| tile.kind() == "tile");
        let number = |tile: Element<'_>| Ok(tile.whole("gid", 0..=u32::MAX)?.unwrap_or(0));
        tiles.map(number).collect::<Result<_>>()?
    } else {
        csv(text).map_err(|error| data.locate(error))?
    };
    // An infinite map's empty layer has a size, and no data.
    if numbers.len() != count && !(numbers.is_empty() && text.trim().is_empty()) {
        let found = if numbers.len() > count { "more".into() } else { numbers.len().to_string() };
        return Err(data.error(format!(
            "its size needs {count} cells, but its data has {found}: save the map again in Tiled"
        )));
    }
    Ok(numbers)
}

fn csv(text: &str) -> Result<Vec<u32>> {
    let items = text.trim_ascii().split_terminator(',').map(str::trim_ascii).enumerate();
    let number = |(index, item): (usize, &str)| {
        whole(item).ok_or_else(|| {
            let (place, item) = (index + 1, format!("{item:.24}"));
            Error::format(format!("item {place} of its data is {item:?}: make it a tile number"))
        })
    };
    items.map(number).collect()
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>> {
    let config =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let digits: String = text.split_ascii_whitespace().collect();
    GeneralPurpose::new(&base64::alphabet::STANDARD, config).decode(digits).map_err(|error| {
        Error::format(format!("its data is not base64 ({error}): save the map again in Tiled"))
    })
}

fn unpack(packed: &[u8], compression: Compression, count: usize) -> Result<Vec<u32>> {
    let mut bytes = Vec::new();
    // One number too many shows that there are too many.
    let mut read = |from: &mut dyn Read| from.take(4 * (count as u64 + 1)).read_to_end(&mut bytes);
    let result = catch_panic(|| match compression {
        Compression::None => read(&mut &*packed),
        Compression::Zlib => read(&mut flate2::bufread::ZlibDecoder::new(packed)),
        Compression::Gzip => read(&mut flate2::bufread::GzDecoder::new(packed)),
        Compression::Zstd => read(
            &mut ruzstd::decoding::StreamingDecoder::new(packed).map_err(std::io::Error::other)?,
        ),
    });
    result.unwrap_or_else(|| Err(std::io::Error::other("its decoder failed"))).map_err(
        |error| {
            Error::format(format!(
                "its data cannot be unpacked ({error}): save the map again in Tiled"
            ))
        },
    )?;
    Ok(bytes.as_chunks().0.iter().map(|&number| u32::from_le_bytes(number)).collect())
}
