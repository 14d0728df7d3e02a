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
pub(crate) use data::{FrameData, Page, SheetData};

use crate::base::{Error, Result};
use crate::formats::files;

/// Reads one file. Its name, without folders, names the frames and clips that have no name.
pub(crate) fn read(bytes: &[u8], file_name: &str) -> Result<SheetData> {
    let sheet = match bytes {
        [b'G', b'I', b'F', b'8', ..] => gif::read(bytes, file_name),
        [_, _, _, _, 0xE0, 0xA5, ..] if bytes.contains(&0) => native(bytes, file_name),
        [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] => Err(Error::format(
            "this is a picture, not a sheet: load the .json, .xml or .atlas file that was \
             exported with it, or load it as a texture for `Animation::strip` or `Sheet::grid`",
        )),
        _ => text(bytes),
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
    files::check_length(bytes.len() as u64, files::MAX_TEXT_BYTES)?;
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    let start = text.trim_start();
    let read = match start.as_bytes() {
        [] => return Err(Error::format("the file is empty: export it again")),
        [b'{', ..] => json::read,
        [b'<', ..] => sparrow::read,
        [b'/', b'/' | b'*', ..] => {
            return Err(Error::format(
                "the file starts with a comment, which no sheet format allows: remove it",
            ));
        }
        _ if libgdx::is_atlas(&text) => libgdx::read,
        _ => {
            return Err(Error::format(format!(
                "this is not a sheet in a known format (it starts {:?}): export it as Aseprite or \
                 TexturePacker JSON, Sparrow XML, a libGDX .atlas, an .aseprite file or a GIF",
                start.chars().take(24).collect::<String>()
            )));
        }
    };
    // Frames are found by name, so one that is garbled would be lost.
    if is_garbled {
        let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
        return Err(Error::format(format!("line {line} is not UTF-8: save the file as UTF-8")));
    }
    read(&text)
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
