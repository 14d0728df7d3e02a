//! Finds the visible parts of a retained batch.

use crate::base::Bounds;
use std::ops::Range;

/// Sprites in a run, and runs in a block.
const FAN: usize = 32;

/// The bounds of each run of sprites, and of each block of runs.
pub(super) struct RunBounds {
    count: usize,
    runs: Vec<Bounds>,
    blocks: Vec<Bounds>,
}

impl RunBounds {
    pub(super) fn new(count: usize) -> Self {
        let nowhere = |size| vec![Bounds::NOWHERE; count.div_ceil(size)];
        Self { count, runs: nowhere(FAN), blocks: nowhere(FAN * FAN) }
    }

    /// Bounds only grow, since the other sprites of a run are not kept in main memory.
    pub(super) fn include(&mut self, place: usize, bounds: Bounds) {
        if !bounds.min.is_nan() && !bounds.max.is_nan() {
            for grown in [&mut self.runs[place / FAN], &mut self.blocks[place / (FAN * FAN)]] {
                *grown = grown.union(bounds);
            }
        }
    }

    /// Lists the ranges of sprites that may be in view.
    pub(super) fn visible(&self, view: Bounds, ranges: &mut Vec<Range<usize>>) {
        let blocks = self.blocks.iter().zip(self.runs.chunks(FAN)).enumerate();
        for (block, (_, runs)) in blocks.filter(|(_, (bounds, _))| bounds.reaches(view)) {
            for (run, _) in (block * FAN..).zip(runs).filter(|(_, bounds)| bounds.reaches(view)) {
                let (start, end) = (run * FAN, self.count.min((run + 1) * FAN));
                match ranges.last_mut() {
                    Some(last) if last.end == start => last.end = end,
                    _ => ranges.push(start..end),
                }
            }
        }
    }
}
