//! Native `.aseprite` and `.ase` files, flattened as Aseprite shows them.

mod blend;
mod cel;
mod cursor;
mod document;
mod flatten;

use super::pack::Frames;
use super::{SheetData, timeline};
use crate::base::Result;
use crate::formats::files::stem;
use document::Document;

pub(super) fn read(bytes: &[u8], file_name: &str) -> Result<SheetData> {
    let document = Document::parse(bytes)?;
    flatten::check_work(&document)?;
    let mut frames = Frames::new(document.canvas);
    let mut palette = [crate::base::Color::TRANSPARENT; 256];
    let stem = stem(file_name);
    for (index, frame) in document.frames.iter().enumerate() {
        frame.palette.iter().for_each(|&(entry, color)| palette[usize::from(entry)] = color);
        let patch = flatten::flatten(&document, frame, &palette)
            .map_err(|error| error.at(format_args!("frame {index}")))?;
        // The names that Aseprite's own export gives, so that a game can move between the two.
        let name = match document.frames.len() {
            1 => file_name.into(),
            _ => format!("{stem} {index}.aseprite"),
        };
        frames.add(name, frame.duration, &patch)?;
    }
    let mut sheet = frames.pack()?;
    timeline::add_tags(&mut sheet, document.tags, "move the tag in Aseprite and save again")?;
    timeline::add_slices(&mut sheet, document.slices, 0..);
    Ok(sheet)
}
