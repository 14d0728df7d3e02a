//! Clips: those that a file lists, and those that its frames' names imply.

use super::{FrameData, SheetData};
use crate::base::frames::without_picture_extension;
use crate::base::{AnimationDirection, Error, Result};
use crate::formats::files::stem;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::sync::Arc;

/// Tags may overlap, so a small file could otherwise ask for frames times tags.
const MAX_CLIP_FRAMES: usize = 2_000_000;

#[derive(Debug)]
pub(crate) struct Clip {
    pub name: String,
    pub frames: Vec<u32>,
    pub direction: AnimationDirection,
    /// The number of passes, or 0 for ever.
    pub repeat: u32,
    pub user_data: Arc<str>,
}

impl Clip {
    pub(super) fn looping(name: impl Into<String>, frames: Vec<u32>) -> Self {
        Self {
            name: name.into(),
            frames,
            direction: AnimationDirection::Forward,
            repeat: 0,
            user_data: Arc::default(),
        }
    }

    pub(super) fn shifted(mut self, by: u32) -> Self {
        self.frames.iter_mut().for_each(|frame| *frame += by);
        self
    }
}

pub(super) fn check_total(frames: usize) -> Result<()> {
    if frames > MAX_CLIP_FRAMES {
        return Err(Error::too_large(format!(
            "the clips hold more than the limit of {MAX_CLIP_FRAMES} frames between them: split \
             the sheet"
        )));
    }
    Ok(())
}

impl SheetData {
    /// The clips of all the files that were appended, in file order.
    pub fn take_clips(&mut self, file_name: &str) -> Result<Vec<Clip>> {
        let mut clips = std::mem::take(&mut self.clips);
        let listed = self.named_clips.iter().map(|(_, frames)| frames.len());
        check_total(clips.iter().map(|clip| clip.frames.len()).chain(listed).sum())?;
        clips.extend(self.resolve_names()?);
        if clips.is_empty() {
            clips = numbered(&self.frames, stem(file_name));
        }
        Ok(clips)
    }

    fn resolve_names(&self) -> Result<Vec<Clip>> {
        if self.named_clips.is_empty() {
            return Ok(Vec::new());
        }
        let names = || (0..).zip(&self.frames).map(|(index, frame)| (frame.name.as_str(), index));
        let mut by_name = HashMap::new();
        for (name, index) in
            names().chain(names().map(|(name, index)| (without_picture_extension(name), index)))
        {
            by_name.entry(name).or_insert(index);
        }
        let lists = group(self.named_clips.iter().map(|(name, list)| (name.as_str(), list)));
        let mut clips = Vec::new();
        for (name, lists) in lists {
            let find = |frame: &String| {
                by_name.get(frame.as_str()).copied().ok_or_else(|| {
                    Error::format(format!(
                        "the animation {name:?} lists the frame {frame:?}, which the sheet does \
                         not have: if it is in another file, load both with `Assets::multipack`"
                    ))
                })
            };
            let mut frames = lists[0].iter().map(find).collect::<Result<Vec<u32>>>()?;
            // The files of a multipack may each repeat the list, or each hold their own part.
            if lists.iter().any(|list| list != &lists[0]) {
                let all = lists.iter().copied().flatten().map(find);
                frames = all.collect::<Result<HashSet<u32>>>()?.into_iter().collect();
                frames.sort_by_key(|&i| (number(&self.frames[i as usize]).map(|(_, n)| n), i));
            }
            if !frames.is_empty() {
                clips.push(Clip::looping(name, frames));
            }
        }
        Ok(clips)
    }
}

/// Groups frames by the name before their number, and orders each group by that number.
fn numbered(frames: &[FrameData], unnamed: &str) -> Vec<Clip> {
    let members = (0..)
        .zip(frames)
        .filter_map(|(index, frame)| number(frame).map(|(name, number)| (name, (number, index))));
    let groups = group(members);
    // An untagged Aseprite file has no clips, only a timeline, unless it was split into several.
    if groups.len() == 1 && frames.iter().all(|frame| is_aseprite(&frame.name)) {
        return Vec::new();
    }
    let clip = |(name, mut members): (&str, Vec<(u64, u32)>)| {
        members.sort_unstable();
        let name = if name.is_empty() { unnamed } else { name };
        Clip::looping(name, members.into_iter().map(|(_, index)| index).collect())
    };
    groups.into_iter().map(clip).collect()
}

/// Gathers values by key, keeping the order in which keys first appear.
pub(super) fn group<K: Copy + Eq + Hash, T>(
    items: impl Iterator<Item = (K, T)>,
) -> Vec<(K, Vec<T>)> {
    let mut places = HashMap::new();
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for (key, value) in items {
        let place = *places.entry(key).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(value);
    }
    groups
}

pub(super) fn number(frame: &FrameData) -> Option<(&str, u64)> {
    match frame.sequence {
        Some((length, index)) => Some((&frame.name[..length], index.into())),
        None => split_number(&frame.name),
    }
}

/// Adobe Animate adds exactly four digits to a symbol's name, which may itself end in a number:
/// "attack20001" is frame 1 of "attack2". If the file does not say that it is from there, every
/// name must look the part.
pub(super) fn split_symbols(frames: &mut [FrameData], is_adobe: bool) {
    let digits_start = |name: &str| name.trim_end_matches(|c: char| c.is_ascii_digit()).len();
    if !is_adobe && frames.iter().any(|frame| frame.name.len() - digits_start(&frame.name) < 4) {
        return;
    }
    for FrameData { name, sequence, .. } in frames {
        let (start, end) = (digits_start(name), name.len().saturating_sub(4));
        // Elsewhere a zero there is more likely to be wider padding.
        if start < end && (is_adobe || start > 0 && !name[start..].starts_with('0')) {
            *sequence = name[end..].parse().ok().map(|number| (end, number));
        }
    }
}

/// "run_03.png" is frame 3 of "run".
pub(super) fn split_number(name: &str) -> Option<(&str, u64)> {
    let name = without_picture_extension(name);
    let name = match name.rsplit_once('@') {
        Some((name, density)) if density.ends_with('x') => name,
        _ => name,
    };
    let name = name.trim_end_matches([')', ']', ' ']);
    let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = name[prefix.len()..].parse().ok()?;
    Some((prefix.trim_end_matches(['_', '-', ' ', '.', '/', '\\', '(', '[', '#']), number))
}

pub(super) fn is_aseprite(name: &str) -> bool {
    name.ends_with(".aseprite") || name.ends_with(".ase")
}

#[cfg(test)]
mod tests {
    use super::split_number;

    #[test]
    fn numbers_are_found_however_they_are_joined_on() {
        for name in ["run3", "run_03.png", "run-3.PNG", "run/0003", "run (3).png", "run.3@2x.png"] {
            assert_eq!(split_number(name), Some(("run", 3)), "{name}");
        }
        assert_eq!(split_number("p1_run_2"), Some(("p1_run", 2)));
        assert_eq!(split_number("7.png"), Some(("", 7)));
        assert_eq!(split_number("p1_idle.png"), None);
    }
}
