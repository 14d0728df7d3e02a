//! Reads any sheet file into one shape, telling the format from the content.

mod animated;
#[cfg(feature = "aseprite")]
mod aseprite;
mod cels;
mod clips;
pub(crate) mod cut_out;
mod data;
pub(crate) mod folder;
mod gif;
mod islands;
mod json;
mod libgdx;
mod pack;
mod plist;
mod polygons;
mod sparrow;
mod timeline;

use clips::Clip;
pub(crate) use data::{FrameData, Page, SheetData};

use crate::base::{Borders, Error, Result, Turn};
use crate::formats::nine_patch::{self, NinePatch};
use crate::formats::xml::Xml;
use crate::formats::{files, image};

/// Reads one file. Its name, without folders, names the frames and clips that have no name.
pub(crate) fn read(bytes: &[u8], file_name: &str) -> Result<SheetData> {
    let sheet = match bytes {
        [b'G', b'I', b'F', b'8', ..] => gif::read(bytes, file_name),
        [_, _, _, _, 0xE0, 0xA5, ..] if bytes.contains(&0) => native(bytes, file_name),
        _ if is_animated(bytes) => animated::read(bytes, file_name),
        _ if nine_patch::is_named(file_name) => nine_patch(bytes, file_name),
        [b'b', b'p', b'l', b'i', b's', b't', b'0', ..] => Err(Error::format(
            "this is a binary property list: convert it with `plutil -convert xml1`",
        )),
        [b'X', b'N', b'B', _, 1..=8, ..] => Err(Error::format(
            "this is an .xnb file, not a sheet: load it as a texture or a font, or load the sheet \
             that it was built from",
        )),
        // An atlas starts with its picture's name, which may look like a signature.
        _ if image::is_picture(bytes) && bytes.contains(&0) => Err(Error::format(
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

/// Whether it is a PNG or a WebP that has frames.
pub(crate) fn is_animated(bytes: &[u8]) -> bool {
    animated::is_png(bytes) || animated::is_webp(bytes)
}

fn nine_patch(bytes: &[u8], file_name: &str) -> Result<SheetData> {
    let patch = NinePatch::read(bytes, &|_, _| Ok(()))?;
    let sides = |Borders { left, top, right, bottom }| {
        Some([left, top, right, bottom].map(|side| side.min(i32::MAX as u32) as i32))
    };
    let name = files::stem(files::stem(file_name)).into();
    let mut frame = FrameData::new(name, 0, patch.picture.rect(), Turn::None);
    (frame.borders, frame.padding) = (sides(patch.borders()), sides(patch.padding));
    Ok(SheetData {
        pages: vec![Page::Pixels(patch.picture)],
        frames: vec![frame],
        ..Default::default()
    })
}

fn xml(text: &str) -> Result<SheetData> {
    let xml = Xml::parse(text)?;
    let is_plist = xml.document.root_element().tag_name().name().eq_ignore_ascii_case("plist");
    if is_plist { plist::read(&xml) } else { sparrow::read(&xml) }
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
        [b'<', ..] => xml,
        [b'/', b'/' | b'*', ..] => {
            return Err(Error::format(
                "the file starts with a comment, which no sheet format allows: remove it",
            ));
        }
        _ if libgdx::is_atlas(&text) => libgdx::read,
        _ => {
            return Err(Error::format(format!(
                "this is not a sheet in a known format (it starts {:?}): export it as Aseprite or \
                 TexturePacker JSON, Sparrow XML, a libGDX .atlas, a Cocos .plist, an .aseprite \
                 file, or an animated GIF, PNG or WebP",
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
