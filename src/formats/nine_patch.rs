//! Android's `.9.png`: as it is drawn, with marks around it, or as `aapt` compiles it.

use super::image::{self, Fits};
use crate::base::{Borders, Color, Error, Image, Result};
use std::ops::Range;

/// As many as Android has room for.
const MAX_STRETCHES: usize = 127;

pub(crate) struct NinePatch {
    /// Without the marks.
    pub picture: Image,
    /// The columns and the rows that stretch, in order. Neither list is empty.
    pub stretches: [Vec<Range<u32>>; 2],
    pub padding: Borders,
}

pub(crate) fn is_named(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".9.png")
}

impl NinePatch {
    pub fn read(bytes: &[u8], fits: Fits<'_>) -> Result<Self> {
        let picture = image::decode(bytes, fits)?.first;
        let patch = match image::png_chunk(bytes, b"npTc") {
            Some(chunk) => Self::compiled(picture, chunk).ok_or_else(|| {
                Error::format("the compiled nine-patch is damaged: use the file that it came from")
            }),
            None => Self::drawn(&picture),
        }?;
        if patch.stretches.iter().any(|ranges| ranges.len() > MAX_STRETCHES) {
            return Err(Error::too_large(format!(
                "a side has more marks than the limit of {MAX_STRETCHES}: join some"
            )));
        }
        Ok(patch)
    }

    /// What lies outside the first and the last part that stretches.
    pub fn borders(&self) -> Borders {
        around(&self.stretches, &self.picture)
    }

    fn drawn(framed: &Image) -> Result<Self> {
        let [width, height] = [framed.width(), framed.height()].map(|side| side.saturating_sub(2));
        let across = |y| marks(framed, (1..=width).map(|x| (x, y)));
        let down = |x| marks(framed, (1..=height).map(|y| (x, y)));
        let mut stretches = [across(0)?, down(0)?];
        if width.min(height) == 0 || stretches.iter().all(Vec::is_empty) {
            return Err(Error::format(
                "the nine-patch has no marks: draw black lines in its top row and left column",
            ));
        }
        let mut content = [across(height + 1)?, down(width + 1)?];
        for (axis, side) in [width, height].into_iter().enumerate() {
            if stretches[axis].is_empty() {
                stretches[axis].push(0..side);
            }
            if content[axis].is_empty() {
                content[axis].clone_from(&stretches[axis]);
            }
        }
        let inner = |x, y| framed.pixel(x + 1, y + 1).unwrap_or_default();
        let picture = Image::from_fn(width, height, inner)?.known_as(framed.is_premultiplied());
        Ok(Self { padding: around(&content, &picture), picture, stretches })
    }

    fn compiled(picture: Image, chunk: &[u8]) -> Option<Self> {
        let words: Vec<_> = chunk.as_chunks().0.iter().map(|&w| u32::from_be_bytes(w)).collect();
        let (&[counts, _, _, left, right, top, bottom, _], mut edges) =
            words.split_first_chunk()?;
        let [_, across, down, _] = counts.to_be_bytes();
        let mut ranges = |count: u8, side| {
            let edges = edges.split_off(..count.into())?;
            let ranges = edges.as_chunks().0.iter().map(|&[start, end]| start..end);
            let ranges: Vec<_> = ranges.filter(|range| !range.is_empty()).collect();
            (edges.is_sorted() && ranges.last()?.end <= side).then_some(ranges)
        };
        let stretches = [ranges(across, picture.width())?, ranges(down, picture.height())?];
        Some(Self { picture, stretches, padding: Borders::new(left, top, right, bottom) })
    }
}

fn around(ranges: &[Vec<Range<u32>>; 2], picture: &Image) -> Borders {
    let [(left, right), (top, bottom)] =
        ranges.each_ref().map(|all| (all[0].start, all[all.len() - 1].end));
    Borders::new(left, top, picture.width() - right, picture.height() - bottom)
}

/// The runs of black along one side.
fn marks(framed: &Image, side: impl Iterator<Item = (u32, u32)>) -> Result<Vec<Range<u32>>> {
    let mut runs: Vec<Range<u32>> = Vec::new();
    for (index, (x, y)) in (0..).zip(side) {
        match framed.pixel(x, y).unwrap_or_default() {
            Color::BLACK => match runs.last_mut() {
                Some(run) if run.end == index => run.end += 1,
                _ => runs.push(index..index + 1),
            },
            // Red marks the optical bounds, which only Android's layouts use.
            Color { a: 0, .. } | Color::WHITE | Color::RED => {}
            Color { r, g, b, a } => {
                return Err(Error::format(format!(
                    "the pixel at ({x}, {y}) is #{r:02X}{g:02X}{b:02X}{a:02X}: make each pixel \
                     around a nine-patch opaque black or transparent"
                )));
            }
        }
    }
    Ok(runs)
}
