//! Where a texture is clear and where it is opaque, so that draws can leave out what cannot show.

use super::Gpu;
use crate::base::{Color, Image, Rect, Result, lock};
use glam::UVec2;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Mutex;

/// The most answers that one texture remembers.
const MAX_ANSWERS: usize = 16_384;
/// A texture that has been written over this many times is a video or a canvas, and is not followed.
const MAX_REWRITES: u64 = 4;

/// Two bits for each texel.
pub(super) struct Ink {
    words_a_row: usize,
    /// Bits for the texels that have any byte set, and for those that are opaque.
    words: Vec<[u64; 2]>,
    /// How many more texels may be written.
    patience: u64,
    answers: FxHashMap<Rect, Extent>,
}

/// What lies in a rectangle of a texture.
#[derive(Clone)]
pub(crate) struct Extent {
    /// Around all that is not clear. `None` if there is nothing.
    pub(crate) ink: Option<Rect>,
    /// The longest band of rows that are opaque from side to side.
    pub(crate) opaque_rows: Range<i32>,
}

impl Ink {
    /// That of a clear texture.
    pub(super) fn new(width: u32, height: u32) -> Self {
        let words_a_row = width.div_ceil(64) as usize;
        Self {
            words_a_row,
            words: vec![[0; 2]; words_a_row * height as usize],
            patience: u64::from(width) * u64::from(height) * (1 + MAX_REWRITES),
            answers: FxHashMap::default(),
        }
    }

    /// Follows a write. Returns `false` if the texture changes too much for that to pay.
    pub(super) fn write(&mut self, at: UVec2, image: &Image) -> bool {
        let Some(patience) = self.patience.checked_sub(image.pixels().len() as u64) else {
            return false;
        };
        self.patience = patience;
        let columns = at.x as usize..(at.x + image.width()) as usize;
        for (y, pixels) in (at.y as usize..).zip(image.pixels().chunks(columns.len())) {
            for (word, within) in words_of(columns.clone()) {
                let pixels = &pixels[word * 64 + within.start - columns.start..][..within.len()];
                let new = bits_of(pixels);
                for (old, new) in self.words[y * self.words_a_row + word].iter_mut().zip(new) {
                    *old = *old & !mask(within.clone()) | new << within.start;
                }
            }
        }
        true
    }

    /// A picture of a rectangle that is clear, opaque and neither where the texture is.
    pub(super) fn likeness(&self, area: Rect) -> Result<Image> {
        Image::from_fn(area.width as u32, area.height as u32, |x, y| {
            let (x, y) = (area.x as usize + x as usize, area.y as usize + y as usize);
            let [inked, opaque] =
                self.words[y * self.words_a_row + x / 64].map(|word| word >> (x % 64) & 1);
            Color::new(inked as u8, 0, 0, opaque as u8 * 255)
        })
    }

    /// `area` must have pixels, and lie in the texture.
    pub(super) fn extent(&mut self, area: Rect) -> Extent {
        if let Some(known) = self.answers.get(&area) {
            return known.clone();
        }
        if self.answers.len() == MAX_ANSWERS {
            self.answers.clear();
        }
        let extent = self.measure(area);
        self.answers.insert(area, extent.clone());
        extent
    }

    /// Forgets its answers, and says whether it had given any.
    pub(super) fn take_back_answers(&mut self) -> bool {
        self.answers.drain().next().is_some()
    }

    fn measure(&self, area: Rect) -> Extent {
        let (mut extent, mut band_start) = (Extent { ink: None, opaque_rows: 0..0 }, area.y);
        for y in area.y..area.bottom() {
            let (mut inked, mut is_opaque) = (None, true);
            for (word, within) in words_of(area.x as usize..area.right() as usize) {
                let mask = mask(within);
                let [ink, opaque] =
                    self.words[y as usize * self.words_a_row + word].map(|bits| bits & mask);
                is_opaque &= opaque == mask;
                if ink != 0 {
                    let [first, end] = [ink.trailing_zeros(), 64 - ink.leading_zeros()]
                        .map(|bit| (word * 64) as i32 + bit as i32);
                    inked = Some((inked.map_or(first, |(first, _)| first), end));
                }
            }
            if let Some((first, end)) = inked {
                let row = Rect::new(first, y, end - first, 1);
                extent.ink = Some(extent.ink.map_or(row, |ink| ink.union(row)));
            }
            if !is_opaque {
                band_start = y + 1;
            } else if (band_start..y + 1).len() > extent.opaque_rows.len() {
                extent.opaque_rows = band_start..y + 1;
            }
        }
        extent
    }
}

/// Which of at most 64 pixels have any byte set, and which are opaque.
// With an iterator, a debug build would take four times as long.
fn bits_of(mut pixels: &[Color]) -> [u64; 2] {
    let (mut inked, mut opaque) = (0, 0);
    while let [before @ .., Color { r, g, b, a }] = pixels {
        inked = inked << 1 | (*r | *g | *b | *a != 0) as u64;
        opaque = opaque << 1 | (*a == 255) as u64;
        pixels = before;
    }
    [inked, opaque]
}

/// Each word that some columns touch, with their bits in it.
fn words_of(columns: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    super::split_at_multiples(columns, 64)
}

fn mask(bits: Range<usize>) -> u64 {
    u64::MAX >> (64 - bits.len()) << bits.start
}

/// Counts the writes to textures whose ink a prepare has relied on.
///
/// Such a write is seen by draws that were prepared before it, which may have left out the very
/// texels that it paints. So the count is on the device too, and a draw that finds it changed leaves
/// nothing out.
#[derive(Default)]
pub(super) struct Epoch(Mutex<Option<(u32, wgpu::Buffer)>>);

impl Gpu {
    /// The count, and the uniform buffer that holds it.
    pub(crate) fn ink_epoch(&self) -> Result<(u32, wgpu::Buffer)> {
        match &mut *lock(&self.epoch().0) {
            Some(epoch) => Ok(epoch.clone()),
            none => {
                Ok(none.insert((0, self.create_buffer(16, wgpu::BufferUsages::UNIFORM)?)).clone())
            }
        }
    }

    pub(super) fn end_ink_epoch(&self) {
        if let Some((count, buffer)) = &mut *lock(&self.epoch().0) {
            *count = count.wrapping_add(1);
            self.queue().write_buffer(buffer, 0, bytemuck::bytes_of(count));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::uvec2;

    #[test]
    fn ink_and_opaque_rows_are_found_across_words() {
        let mut ink = Ink::new(200, 9);
        assert!(ink.write(uvec2(60, 2), &Image::new(70, 5, Color::RED).unwrap()));
        assert!(ink.write(uvec2(128, 3), &Image::new(9, 1, Color::new(1, 0, 0, 0)).unwrap()));
        let whole = ink.extent(Rect::new(0, 0, 200, 9));
        assert_eq!((whole.ink, whole.opaque_rows), (Some(Rect::new(60, 2, 77, 5)), 0..0));
        assert_eq!(ink.extent(Rect::new(60, 0, 68, 9)).opaque_rows, 2..7);
        assert_eq!(ink.extent(Rect::new(60, 0, 69, 9)).opaque_rows, 4..7);
        assert_eq!(ink.extent(Rect::new(0, 0, 60, 9)).ink, None);
    }
}
