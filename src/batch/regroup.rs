//! Gathers the sprites of each page of textures, without changing a pixel.
//!
//! Only sprites that overlap need to keep their order. Drawing goes in rounds, and each round draws
//! the pages in turn. A sprite joins the first turn of its page that is not before any sprite under
//! it, which a coarse grid remembers.

use super::plan::View;
use crate::quad::instance::Instance;
use glam::{Vec2, Vec2Swizzles, Vec4};

/// Past this many cells for each sprite, they overlap too much for there to be a gain.
const CELL_VISITS: usize = 64;
/// So that a coordinate fits a byte.
const MAX_GRID_SIDE: f32 = 256.0;

#[derive(Default)]
pub(super) struct Regrouper {
    /// The latest turn in each cell. A turn is `round << page_bits | page`.
    grid: Vec<u32>,
    /// Each sprite's turn.
    keys: Vec<u32>,
    /// The number of sprites in each turn.
    counts: Vec<u32>,
    page_bits: u32,
}

impl Regrouper {
    /// Takes the sprites in drawing order, each with its page unless any will do. Gives up, with
    /// `false`, if it would need more than `budget` draw calls.
    pub(super) fn group<'a>(
        &mut self,
        sprites: impl Iterator<Item = (&'a Instance, Option<u32>)>,
        all: &[Instance],
        pages: usize,
        view: View,
        budget: usize,
    ) -> bool {
        let (scale, columns, rows) = grid_for(all, view);
        self.grid.clear();
        self.grid.resize(columns * rows, 0);
        self.keys.clear();
        self.counts.clear();
        self.page_bits = pages.next_power_of_two().ilog2();
        let round = 1 << self.page_bits;
        let last_cell = Vec2::new(columns as f32 - 1.0, rows as f32 - 1.0).xyxy();
        let (mut visits, mut groups) = (all.len() * CELL_VISITS, 0);

        for (instance, page) in sprites {
            // The rasteriser snaps corners to a fraction of a pixel.
            let margin = view.pixel * if instance.is_shape() { 2.0 } else { 0.125 };
            let bounds = instance.bounds().inflate(margin, margin);
            let turn_over = |under: u32| {
                let turn = page.map_or(under, |page| under & !(round - 1) | page);
                turn + u32::from(turn < under) * round
            };
            let mut turn = turn_over(0);
            if bounds.reaches(view.bounds) {
                let cells = (Vec4::from((bounds.min, bounds.max)) - view.bounds.min.xyxy()) * scale;
                // Adding 2^23 leaves the nearest whole number in the low bits, which beats a cast.
                let cells = cells.max(Vec4::ZERO).min(last_cell) + 8_388_608.0;
                let [left, top, right, bottom] =
                    cells.to_array().map(|cell| usize::from(cell.to_bits() as u8));
                if right - left < 2 && bottom - top < 2 {
                    // The usual case has no loop, whose length the CPU would keep guessing wrong.
                    let (top, bottom) = (top * columns, bottom * columns);
                    let cells = [top + left, top + right, bottom + left, bottom + right];
                    turn =
                        turn_over(cells.iter().fold(0, |under, &cell| under.max(self.grid[cell])));
                    cells.iter().for_each(|&cell| self.grid[cell] = turn);
                } else {
                    let lines =
                        (top..bottom + 1).map(|y| y * columns + left..y * columns + right + 1);
                    let Some(rest) = visits.checked_sub(lines.len() * (right + 1 - left)) else {
                        return false;
                    };
                    visits = rest;
                    turn = turn_over(
                        lines.clone().flat_map(|line| &self.grid[line]).fold(0, |a, &b| a.max(b)),
                    );
                    lines.for_each(|line| self.grid[line].fill(turn));
                }
            }
            if turn as usize >= self.counts.len() {
                // Mostly empty turns would cost more to count than they could save.
                if turn as usize > 16 * budget + 2 * pages {
                    return false;
                }
                self.counts.resize(turn as usize + 1, 0);
            }
            groups += usize::from(self.counts[turn as usize] == 0);
            if groups >= budget {
                return false;
            }
            self.counts[turn as usize] += 1;
            self.keys.push(turn);
        }
        true
    }

    /// The new place of each sprite. It uses the counts up, so call [`groups`](Self::groups) first.
    pub(super) fn new_places(&mut self) -> impl ExactSizeIterator<Item = usize> {
        self.counts.iter_mut().fold(0, |sum, count| sum + std::mem::replace(count, sum));
        self.keys.iter().map(|&turn| {
            self.counts[turn as usize] += 1;
            self.counts[turn as usize] as usize - 1
        })
    }

    /// Each group's page, and the place where it ends in the new order.
    pub(super) fn groups(&self) -> impl Iterator<Item = (usize, usize)> {
        let filled = self.counts.iter().enumerate().filter(|&(_, &count)| count > 0);
        filled.scan(0, |end, (turn, &count)| {
            *end += count as usize;
            Some((turn % (1 << self.page_bits), *end))
        })
    }
}

/// Cells for each unit, and the grid's size. A cell is about as large as a typical sprite, and
/// there are not many more cells than sprites.
fn grid_for(all: &[Instance], view: View) -> (f32, usize, usize) {
    let mut sides: [f32; 15] =
        std::array::from_fn(|i| all[i * all.len() / 15].bounds().size().max_element());
    sides.sort_unstable_by(f32::total_cmp);
    let size = view.bounds.size();
    let sparse = (size.x * size.y / (4 * all.len()) as f32).sqrt();
    let scale = 1.0 / sides[7].max(sparse).max(size.max_element() / MAX_GRID_SIDE);
    let cells = (size * scale)
        .ceil()
        .as_uvec2()
        .clamp(glam::UVec2::ONE, glam::UVec2::splat(MAX_GRID_SIDE as u32));
    (scale, cells.x as usize, cells.y as usize)
}
