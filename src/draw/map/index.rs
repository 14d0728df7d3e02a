//! Finds the things that lie in an area, in a time that follows their number and not the total.

use crate::base::Bounds;
use std::cell::Cell;

const LEAF: usize = 16;

/// Things are halved again and again, across the longer side of their bounds.
#[derive(Clone, Default)]
pub(super) struct Index {
    things: Vec<(Bounds, u32)>,
    /// The halves of node n are 2n + 1 and 2n + 2.
    nodes: Vec<Bounds>,
}

impl Index {
    /// Numbers the things in the order given.
    pub fn new(bounds: impl Iterator<Item = Bounds>) -> Self {
        let things = bounds.zip(0..).filter(|(bounds, _)| !bounds.size().is_nan());
        let mut index = Self { things: things.collect(), nodes: Vec::new() };
        split(&mut index.things, 0, &mut index.nodes);
        index
    }

    /// Visits those that reach `area`, by rising number.
    pub fn visit(&self, area: Bounds, visit: impl FnMut(usize)) {
        thread_local! {
            /// Kept, so that a frame allocates nothing.
            static FOUND: Cell<Vec<u32>> = const { Cell::new(Vec::new()) };
        }
        let mut found = FOUND.take();
        found.clear();
        self.gather(&self.things, 0, area, &mut found);
        found.sort_unstable();
        found.iter().map(|&number| number as usize).for_each(visit);
        FOUND.set(found);
    }

    fn gather(&self, things: &[(Bounds, u32)], node: usize, area: Bounds, found: &mut Vec<u32>) {
        if things.len() <= LEAF {
            found.extend(things.iter().filter(|thing| thing.0.reaches(area)).map(|thing| thing.1));
        } else if self.nodes[node].reaches(area) {
            let (first, second) = things.split_at(things.len() / 2);
            self.gather(first, 2 * node + 1, area, found);
            self.gather(second, 2 * node + 2, area, found);
        }
    }
}

fn split(things: &mut [(Bounds, u32)], node: usize, nodes: &mut Vec<Bounds>) {
    if things.len() > LEAF {
        nodes.resize(nodes.len().max(node + 1), Bounds::NOWHERE);
        nodes[node] = things.iter().map(|thing| thing.0).fold(Bounds::NOWHERE, Bounds::union);
        let (axis, half) = (nodes[node].size().max_position(), things.len() / 2);
        things
            .select_nth_unstable_by(half, |a, b| a.0.center()[axis].total_cmp(&b.0.center()[axis]));
        let (first, second) = things.split_at_mut(half);
        split(first, 2 * node + 1, nodes);
        split(second, 2 * node + 2, nodes);
    }
}
