//! Reads any sheet file into one shape, telling the format from the content.

#[cfg(feature = "aseprite")]
mod aseprite;
mod clips;
mod data;
mod gif;
mod json;
mod libgdx;
mod pack;
mod sparrow;
mod timeline;

use clips::Clip;
pub(crate) use data::{FrameData, MAX_PAGES, Page, SheetData};

use crate::base::{Error, Result};
use crate::formats::encoding;

enum Kind {
    Gif,
    Native,
    Text,
}

/// Refuses a file whose first bytes and length show that [`read`] would.
pub(crate) fn admit(start: &[u8], length: usize) -> Result<()> {
    let canvas = |at: usize| {
        let size = start.get(at..at + 4).map(size);
        size.map_or(Ok(()), |(width, height)| pack::check_canvas(width, height))
    };
    match kind(start)? {
        Kind::Gif => canvas(6),
        Kind::Native => canvas(8),
        Kind::Text => encoding::check_length(length),
    }
}

fn kind(bytes: &[u8]) -> Result<Kind> {
    if bytes.starts_with(b"GIF8") {
        Ok(Kind::Gif)
    } else if bytes.get(4..6) == Some(&[0xE0, 0xA5]) && bytes.contains(&0) {
        Ok(Kind::Native)
    } else if bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"\xFF\xD8\xFF") {
        Err(Error::format(
            "this is a picture, not a sheet: load the .json, .xml or .atlas file that was \
             exported with it, or load it as a texture for `Animation::strip` or `Sheet::grid`",
        ))
    } else {
        Ok(Kind::Text)
    }
}

/// Reads one file. Its name, without folders, names the frames and clips that have no name.
pub(crate) fn read(bytes: &[u8], file_name: &str) -> Result<SheetData> {
    let sheet = match kind(bytes)? {
        Kind::Gif => gif::read(bytes, file_name),
        Kind::Native => native(bytes, file_name),
        Kind::Text => text(bytes),
    }?;
    if sheet.frames.is_empty() {
        return Err(Error::format("the sheet has no frames: add some and export it again"));
    }
    Ok(sheet)
}

#[cfg(feature = "aseprite")]
use aseprite::read as native;

#[cfg(not(feature = "aseprite"))]
fn native(_: &[u8], _: &str) -> Result<SheetData> {
    Err(Error::format(
        "this is a native Aseprite file: turn on spritebatch's cargo feature `aseprite`, or \
         export a sprite sheet with JSON data",
    ))
}

fn text(bytes: &[u8]) -> Result<SheetData> {
    encoding::check_length(bytes.len())?;
    let text = encoding::decode(bytes);
    // Some editors end a file with NUL or Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\x1a']);
    let start = text.trim_start();
    if start.is_empty() {
        Err(Error::format("the file is empty: export it again"))
    } else if start.starts_with("version https://git-lfs") {
        Err(Error::format("this is a Git LFS pointer, not a sheet: run `git lfs pull`"))
    } else if start.starts_with('{') {
        json::read(text)
    } else if start.starts_with("//") || start.starts_with("/*") {
        Err(Error::format(
            "the file starts with a comment, which no sheet format allows: remove it",
        ))
    } else if start.starts_with('<') {
        sparrow::read(text)
    } else if libgdx::is_atlas(text) {
        libgdx::read(text)
    } else {
        Err(Error::format(format!(
            "this is not a sheet in a known format (it starts {:?}): export it as Aseprite or \
             TexturePacker JSON, Sparrow XML, a libGDX .atlas, an .aseprite file or a GIF",
            start.chars().take(24).collect::<String>()
        )))
    }
}

/// A file's name without its last extension.
fn stem(file_name: &str) -> &str {
    file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem)
}

/// Reads a width and a height of 16 bits each.
fn size(bytes: &[u8]) -> (u32, u32) {
    let side = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]).into();
    (side(0), side(2))
}

/// Reads a number of pixels. Several tools write them with a fraction.
fn pixels(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.abs() <= data::MAX_COORDINATE)
}

fn flag(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" | "" => Some(false),
        _ => None,
    }
}
