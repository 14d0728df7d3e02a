//! Mip levels, made on the CPU so that every backend gets the same ones.

use crate::base::{Color, Image, Rect, Result};
use std::ops::Range;

/// Every level of a texture, from the full size down to one pixel.
pub(super) struct Mipmaps {
    levels: Vec<Image>,
    straight: bool,
}

impl Mipmaps {
    pub(super) fn count(width: u32, height: u32) -> u32 {
        width.max(height).ilog2() + 1
    }

    pub(super) fn new(width: u32, height: u32, straight: bool) -> Result<Self> {
        let level =
            |n: u32| Image::new((width >> n).max(1), (height >> n).max(1), Color::TRANSPARENT);
        Ok(Self {
            levels: (0..Self::count(width, height)).map(level).collect::<Result<_>>()?,
            straight,
        })
    }

    /// A rectangle of the full size, which it must lie inside.
    pub(super) fn pixels(&self, area: Rect) -> Result<Image> {
        let pixel =
            |x, y| self.levels[0].pixel(area.x as u32 + x, area.y as u32 + y).unwrap_or_default();
        Ok(Image::from_fn(area.width as u32, area.height as u32, pixel)?.known_as(!self.straight))
    }

    /// Puts `patch` at (x, y), and reports what changes in each smaller level as
    /// `changed(level, x, y, pixels)`.
    pub(super) fn write(
        &mut self,
        (x, y): (u32, u32),
        patch: &Image,
        changed: impl FnMut(u32, u32, u32, &Image),
    ) -> Result<()> {
        paste(&mut self.levels[0], x, y, patch);
        self.shrink(0, [x, y, patch.width(), patch.height()], changed)
    }

    /// Takes the first levels as they are and makes the rest. All are reported as `changed`.
    #[cfg(feature = "image")]
    pub(super) fn adopt<'a>(
        &mut self,
        given: impl Iterator<Item = std::borrow::Cow<'a, Image>>,
        mut changed: impl FnMut(u32, u32, u32, &Image),
    ) -> Result<()> {
        let mut last = 0;
        for (level, image) in given.enumerate() {
            changed(level as u32, 0, 0, &image);
            (self.levels[level], last) = (image.into_owned(), level);
        }
        self.shrink(last, [0, 0, self.levels[last].width(), self.levels[last].height()], changed)
    }

    /// Carries a rectangle of one level down to all the smaller ones.
    fn shrink(
        &mut self,
        from: usize,
        [mut x, mut y, mut width, mut height]: [u32; 4],
        mut changed: impl FnMut(u32, u32, u32, &Image),
    ) -> Result<()> {
        for level in from + 1..self.levels.len() {
            let (large, small) = (&self.levels[level - 1], &self.levels[level]);
            let columns = rescale(x..x + width, large.width(), small.width());
            let rows = rescale(y..y + height, large.height(), small.height());
            (x, y, width, height) =
                (columns.start, rows.start, columns.len() as u32, rows.len() as u32);
            let patch = Image::from_fn(width, height, |column, row| {
                let columns = rescale(x + column..x + column + 1, small.width(), large.width());
                let rows = rescale(y + row..y + row + 1, small.height(), large.height());
                average(large, columns, rows, self.straight)
            })?;
            paste(&mut self.levels[level], x, y, &patch);
            changed(level as u32, x, y, &patch);
        }
        Ok(())
    }
}

/// The pixels of a side of `to` that `range`, on a side of `from`, touches.
fn rescale(range: Range<u32>, from: u32, to: u32) -> Range<u32> {
    range.start * to / from..(range.end * to).div_ceil(from)
}

fn average(image: &Image, columns: Range<u32>, rows: Range<u32>, straight: bool) -> Color {
    let (mut sums, mut weights) = ([0u32; 4], [0u32; 4]);
    for row in rows {
        for column in columns.clone() {
            let pixel = image.pixels()[(row * image.width() + column) as usize];
            // A straight colour counts as much as it shows; the 1 keeps it where nothing does.
            let weight = if straight { u32::from(pixel.a) * 256 + 1 } else { 1 };
            for (channel, weight) in [weight, weight, weight, 1].into_iter().enumerate() {
                sums[channel] += u32::from(pixel.to_array()[channel]) * weight;
                weights[channel] += weight;
            }
        }
    }
    std::array::from_fn(|channel| ((sums[channel] + weights[channel] / 2) / weights[channel]) as u8)
        .into()
}

fn paste(image: &mut Image, x: u32, y: u32, patch: &Image) {
    let width = image.width();
    for (row, pixels) in (y..).zip(patch.pixels().chunks(patch.width() as usize)) {
        image.pixels_mut()[(row * width + x) as usize..][..pixels.len()].copy_from_slice(pixels);
    }
}
