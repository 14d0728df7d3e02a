//! A folder of numbered pictures.

use super::SheetData;
use super::clips::{self, Clip, split_number};
use super::pack::{Frames, Patch};
use crate::base::frames::{DEFAULT_FRAME_TIME, check_frame_count, without_picture_extension};
use crate::base::{Error, Image, Rect, Result};
use crate::formats::files::split;
use std::collections::{HashMap, HashSet};

/// Packs the pictures, whose names start from the folder. Of those that differ only in their
/// extension, the first is used.
pub(crate) fn read(
    folder_name: &str,
    mut names: Vec<&str>,
    mut picture: impl FnMut(&str) -> Result<Image>,
) -> Result<SheetData> {
    let mut known = HashSet::new();
    names.retain(|name| known.insert(without_picture_extension(name)));
    // "run1@2x.png" is "run1.png" again.
    names.retain(|name| name.rsplit_once('@').is_none_or(|(plain, _)| !known.contains(plain)));
    check_frame_count(names.len())?;
    // Each animation in order, and then the pictures that have no number.
    names.sort_by_cached_key(|&name| {
        let place = split_number(name).map(|(group, number)| (group.to_lowercase(), number));
        (place.is_none(), place, name)
    });
    let clips = clips_of(&names, folder_name);
    if clips.is_empty() {
        return Err(Error::format(
            "the folder has no numbered pictures: name them as in run1.png and run2.png",
        ));
    }
    let mut frames = Frames::new(Rect::default());
    for name in names {
        let picture = picture(name)?.unpremultiplied();
        frames.canvas = picture.rect();
        let patch = Patch { rect: picture.rect(), pixels: picture.pixels().to_vec() };
        frames.add(name.into(), DEFAULT_FRAME_TIME, &patch)?;
    }
    Ok(SheetData { clips, ..frames.pack()? })
}

/// Artists mix "Run1" with "run2". A subfolder that holds one animation gives it its name.
fn clips_of(names: &[&str], folder_name: &str) -> Vec<Clip> {
    let numbered = names.iter().map_while(|name| Some((split(name).0, split_number(name)?.0)));
    let numbered: Vec<_> =
        numbered.map(|(folder, name)| (folder, name, name.to_lowercase())).collect();
    let groups = clips::group(numbered.iter().map(|(.., key)| key.as_str()).zip(0u32..));
    let mut counts = HashMap::<_, usize>::new();
    for (_, members) in &groups {
        *counts.entry(numbered[members[0] as usize].0).or_default() += 1;
    }
    let clip = |(_, members): (&str, Vec<u32>)| {
        let name = match numbered[members[0] as usize] {
            (_, "", _) => folder_name,
            (folder, ..) if !folder.is_empty() && counts[folder] == 1 => folder,
            (_, name, _) => name,
        };
        Clip::looping(name, members)
    };
    groups.into_iter().map(clip).collect()
}
