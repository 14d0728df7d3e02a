//! Named rectangles on a frame.

use crate::base::Rect;
use glam::Vec2;
use std::sync::Arc;

/// A named rectangle that the artist drew on a frame: a hit box, an attachment point or a
/// nine-patch. Its numbers are pixels from the top left of the untrimmed frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Slice {
    pub(crate) name: Arc<str>,
    pub(crate) user_data: Arc<str>,
    pub(crate) first_frame: u32,
    pub(crate) rect: Rect,
    pub(crate) center: Option<Rect>,
    pub(crate) pivot: Option<Vec2>,
}

impl Slice {
    /// The name that the artist gave it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The text in its user data, or "".
    pub fn user_data(&self) -> &str {
        &self.user_data
    }

    /// The area that it covers.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The part that stretches, if it is a nine-patch.
    pub fn stretch_rect(&self) -> Option<Rect> {
        self.center
    }

    /// Its pivot, if it has one.
    pub fn pivot(&self) -> Option<Vec2> {
        self.pivot
    }

    /// The point that it marks: its pivot, or else its middle.
    pub(crate) fn point(&self) -> Vec2 {
        self.pivot.unwrap_or(self.rect.center())
    }
}

/// The slices of one frame. A file's frames share its keys, so that memory does not grow with
/// frames times slices.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slices {
    /// For each slice, its keys in the order of their first frames.
    pub tracks: Arc<[Vec<Slice>]>,
    pub frame: u32,
}

impl Slices {
    pub fn iter(&self) -> impl Iterator<Item = &Slice> {
        self.tracks.iter().filter_map(|keys| Self::key_at(keys, self.frame))
    }

    /// A key holds until the next one, and an empty key hides the slice.
    pub fn key_at(keys: &[Slice], frame: u32) -> Option<&Slice> {
        let begun = keys.partition_point(|key| key.first_frame <= frame);
        keys[..begun].last().filter(|key| !key.rect.is_empty())
    }
}
