//! Aseprite's tags and slices, which its JSON and its native files share.

use super::SheetData;
use super::clips::{self, Clip};
use crate::base::{AnimationDirection, Error, Rect, Result, Slice, Slices};
use glam::Vec2;
use std::sync::Arc;

pub(super) struct Tag {
    pub name: String,
    pub from: i64,
    pub to: i64,
    pub direction: AnimationDirection,
    pub repeat: u32,
    pub user_data: Arc<str>,
}

impl Tag {
    pub fn clip(&self, frames: Vec<u32>) -> Clip {
        Clip {
            name: self.name.clone(),
            frames,
            direction: self.direction,
            repeat: self.repeat,
            user_data: self.user_data.clone(),
        }
    }
}

pub(super) struct SliceKeys {
    pub name: String,
    pub user_data: String,
    pub keys: Vec<Key>,
}

/// As Aseprite stores it: `center` and `pivot` are measured from `bounds`.
pub(super) struct Key {
    pub frame: u32,
    pub bounds: Rect,
    pub center: Option<Rect>,
    pub pivot: Option<Vec2>,
}

/// `cure` says what to do about a tag that does not match the frames.
pub(super) fn add_tags(sheet: &mut SheetData, tags: Vec<Tag>, cure: &str) -> Result<()> {
    let count = sheet.frames.len() as i64;
    let mut total = 0;
    for Tag { name, from, to, .. } in &tags {
        if *from < 0 || from > to || *to >= count {
            return Err(Error::format(format!(
                "the tag {name:?} covers frames {from} to {to}, but the sheet has frames 0 to {}: \
                 {cure}",
                count - 1
            )));
        }
        total += (to - from + 1) as usize;
        clips::check_total(total)?;
    }
    sheet
        .clips
        .extend(tags.iter().map(|tag| tag.clip((tag.from as u32..=tag.to as u32).collect())));
    Ok(())
}

/// Aseprite's frames have no pivot of their own, so a slice named "pivot" or "origin" gives it.
/// `numbers` are those of the frames on the timeline.
pub(super) fn add_slices(
    sheet: &mut SheetData,
    slices: Vec<SliceKeys>,
    numbers: impl IntoIterator<Item = u32>,
) {
    let anchor = slices.iter().position(|slice| {
        ["pivot", "origin"].iter().any(|name| slice.name.trim().eq_ignore_ascii_case(name))
    });
    let tracks: Arc<[Vec<Slice>]> = slices.into_iter().map(track).collect();
    for (frame, data) in numbers.into_iter().zip(&mut sheet.frames) {
        let anchor = anchor.and_then(|anchor| Slices::key_at(&tracks[anchor], frame));
        data.pivot = anchor.map(Slice::point).or(data.pivot);
        data.slices = Slices { tracks: tracks.clone(), frame };
    }
}

fn track(mut slice: SliceKeys) -> Vec<Slice> {
    slice.keys.sort_by_key(|key| key.frame);
    let (name, user_data): (Arc<str>, Arc<str>) = (slice.name.into(), slice.user_data.into());
    let slice_at = |key: Key| Slice {
        name: name.clone(),
        user_data: user_data.clone(),
        first_frame: key.frame,
        rect: key.bounds,
        center: key.center.map(|center| center.offset(key.bounds.x, key.bounds.y)),
        pivot: key.pivot.map(|pivot| key.bounds.position() + pivot),
    };
    slice.keys.into_iter().map(slice_at).collect()
}
