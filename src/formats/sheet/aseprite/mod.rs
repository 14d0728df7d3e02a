//! Native `.aseprite` and `.ase` files, flattened as Aseprite shows them.

mod blend;
mod cel;
mod document;
mod flatten;

use super::cels::{Note, add_notes};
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
    let mut notes = Vec::new();
    for (frame, document::Frame { cels, .. }) in (0..).zip(&document.frames) {
        let noted = cels.iter().filter(|(_, cel)| !cel.user_data.is_empty());
        notes.extend(noted.map(|(&layer, cel)| Note {
            frame,
            layer: document.layers[layer].name.clone(),
            text: cel.user_data.clone(),
        }));
    }
    add_notes(&mut sheet.frames, &notes, (0..).map(|frame| (frame, None)));
    timeline::add_tags(&mut sheet, document.tags, "move the tag in Aseprite and save again")?;
    timeline::add_slices(&mut sheet, document.slices, 0..);
    Ok(sheet)
}
