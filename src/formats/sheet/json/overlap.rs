//! Frames are drawn as rectangles, so polygons that were packed into each other's cannot be.

use super::FrameData;
use crate::base::{Error, Result};
use std::collections::BTreeMap;

/// Refuses the frames of a page if two overlap without being the same picture.
pub(super) fn check(frames: &[FrameData]) -> Result<()> {
    let mut frames: Vec<_> = frames.iter().filter(|frame| !frame.rect.is_empty()).collect();
    frames.sort_by_key(|frame| frame.rect.x);
    // Going from left to right, the latest frame on each run of rows, by its top.
    let mut latest: BTreeMap<i32, &FrameData> = BTreeMap::new();
    for frame in frames {
        while let Some((&top, &other)) = latest.range(..frame.rect.bottom()).next_back()
            && other.rect.bottom() > frame.rect.y
        {
            if other.rect != frame.rect && other.rect.right() > frame.rect.x {
                return Err(Error::format(format!(
                    "the frames {:?} and {:?} are polygons whose rectangles overlap: pack them \
                     with the MaxRects algorithm",
                    other.name, frame.name
                )));
            }
            latest.remove(&top);
        }
        latest.insert(frame.rect.y, frame);
    }
    Ok(())
}
