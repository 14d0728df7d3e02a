//! Finds the visible parts of a retained batch.

use crate::base::Bounds;
use std::ops::Range;

/// Quads in a leaf, and leaves in a block.
const FAN: usize = 32;
/// The leaves of a batch that moves grow instead, so that its cost to the CPU does not.
const MAX_MOVING_LEAVES: usize = 256;

/// The bounds of each leaf of neighbouring quads, and of each block of leaves.
pub(super) struct BoundsTree {
    count: usize,
    per_leaf: usize,
    leaves: Vec<Bounds>,
    blocks: Vec<Bounds>,
}

impl BoundsTree {
    pub(super) fn new(count: usize, moves: bool) -> Self {
        let per_leaf = if moves { count.div_ceil(MAX_MOVING_LEAVES).max(FAN) } else { FAN };
        let nowhere = |size| vec![Bounds::NOWHERE; count.div_ceil(size)];
        Self { count, per_leaf, leaves: nowhere(per_leaf), blocks: nowhere(per_leaf * FAN) }
    }

    /// Bounds only grow, so that a rewrite need not read its neighbours.
    pub(super) fn include(&mut self, place: usize, bounds: Bounds) {
        if !bounds.min.is_nan() && !bounds.max.is_nan() {
            let leaf = place / self.per_leaf;
            for grown in [&mut self.leaves[leaf], &mut self.blocks[leaf / FAN]] {
                *grown = grown.union(bounds);
            }
        }
    }

    /// Lists the ranges of quads that may be in view.
    pub(super) fn visible(&self, view: Bounds, ranges: &mut Vec<Range<usize>>) {
        let blocks = self.blocks.iter().zip(self.leaves.chunks(FAN)).enumerate();
        for (block, (_, leaves)) in blocks.filter(|(_, (bounds, _))| bounds.reaches(view)) {
            for (leaf, _) in (block * FAN..).zip(leaves).filter(|(_, bounds)| bounds.reaches(view))
            {
                let (start, end) =
                    (leaf * self.per_leaf, self.count.min((leaf + 1) * self.per_leaf));
                match ranges.last_mut() {
                    Some(last) if last.end == start => last.end = end,
                    _ => ranges.push(start..end),
                }
            }
        }
    }
}
