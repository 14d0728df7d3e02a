//! The user data of Aseprite's cels, which belong to a frame and a layer.

use super::FrameData;
use super::clips::group;
use crate::base::frames::CelData;
use std::collections::HashMap;
use std::sync::Arc;

pub(super) struct Note {
    /// On the timeline.
    pub frame: u32,
    pub layer: Arc<str>,
    pub text: Arc<str>,
}

/// `shown` gives each frame's number on the timeline, and its layer if it shows only one.
pub(super) fn add_notes<'a>(
    frames: &mut [FrameData],
    notes: &'a [Note],
    shown: impl IntoIterator<Item = (u32, Option<&'a str>)>,
) {
    let keyed = notes.iter().filter(|note| !note.text.is_empty()).flat_map(|note| {
        [None, Some(&*note.layer)]
            .map(|layer| ((note.frame, layer), (note.layer.clone(), note.text.clone())))
    });
    let all: HashMap<_, CelData> = group(keyed).into_iter().map(|(k, v)| (k, v.into())).collect();
    for (frame, key) in frames.iter_mut().zip(shown) {
        frame.user_data = all.get(&key).cloned().unwrap_or_default();
    }
}
