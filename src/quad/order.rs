//! Drawing order: which quads are drawn, and in what order. It keeps its memory.
//!
//! A quad's *position* counts in call order, and its *place* in drawing order.

use std::ops::Range;

/// Below this, clearing the radix sort's tables costs more than comparing.
const FEW: usize = 192;
const DIGIT_BITS: usize = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

#[derive(Default)]
pub(crate) struct Order {
    /// The number of quads, while all are drawn in call order. Then `entries` is stale.
    in_call_order: Option<usize>,
    /// A key in the high half of each, and the position that it belongs to in the low half.
    entries: Vec<u64>,
    spare: Vec<u64>,
}

impl Order {
    /// Starts again, with every quad in call order.
    pub(crate) fn keep_all(&mut self, count: usize) {
        self.in_call_order = Some(count);
    }

    /// Starts again, with the quads at these positions.
    pub(crate) fn keep_only(&mut self, positions: impl Iterator<Item = usize>) {
        self.in_call_order = None;
        self.entries.clear();
        self.entries.extend(positions.map(|position| entry(0, position)));
    }

    /// Sorts by a key for each position. Quads with equal keys keep their present order.
    pub(crate) fn sort_by(&mut self, key: impl Fn(usize) -> u32) {
        if let Some(count) = self.in_call_order.take() {
            self.entries.clear();
            self.entries.extend((0..count).map(|position| entry(key(position), position)));
        } else {
            for slot in &mut self.entries {
                *slot = entry(key(position(*slot)), position(*slot));
            }
        }
        self.sort();
    }

    pub(crate) fn len(&self) -> usize {
        self.in_call_order.unwrap_or(self.entries.len())
    }

    /// The position of the quad at a place.
    #[inline(always)]
    pub(crate) fn position(&self, place: usize) -> usize {
        if self.in_call_order.is_some() { place } else { position(self.entries[place]) }
    }

    pub(crate) fn positions(&self, places: Range<usize>) -> impl Iterator<Item = usize> {
        places.map(|place| self.position(place))
    }

    /// As [`positions`](Self::positions), but `None` if each is its own place.
    pub(crate) fn moved(&self, places: Range<usize>) -> Option<impl Iterator<Item = usize>> {
        let entries = self.in_call_order.is_none().then(|| &self.entries[places])?;
        Some(entries.iter().map(|&entry| position(entry)))
    }

    fn sort(&mut self) {
        let Self { entries, spare, .. } = self;
        if entries.len() < FEW {
            // The standard stable sort would allocate, or use a large stack frame.
            for next in 1..entries.len() {
                let key = entries[next] >> 32;
                let place = entries[..next].partition_point(|entry| entry >> 32 <= key);
                entries[place..=next].rotate_right(1);
            }
            return;
        }
        if entries.is_sorted_by_key(|entry| entry >> 32) {
            return;
        }
        let digit = |entry: u64, pass: usize| (entry >> (32 + DIGIT_BITS * pass)) as usize % DIGITS;
        let mut counts = [[0u32; DIGITS]; 3];
        for &entry in entries.iter() {
            for (pass, counts) in counts.iter_mut().enumerate() {
                counts[digit(entry, pass)] += 1;
            }
        }
        spare.resize(entries.len(), 0);
        for (pass, next) in counts.iter_mut().enumerate() {
            // A digit that all keys share, as in a game with a few layers, needs no pass.
            if next[digit(entries[0], pass)] as usize == entries.len() {
                continue;
            }
            next.iter_mut().fold(0, |sum, count| sum + std::mem::replace(count, sum));
            for &entry in entries.iter() {
                let place = &mut next[digit(entry, pass)];
                spare[*place as usize] = entry;
                *place += 1;
            }
            std::mem::swap(entries, spare);
        }
    }
}

/// This many of some places. Steps of the golden ratio never fall in with the rows of a map.
pub(crate) fn sample(places: Range<usize>, count: usize) -> impl Iterator<Item = usize> {
    let fractions = (1..=count as u32).map(|step| u64::from(step.wrapping_mul(0x9E37_79B9)));
    fractions.map(move |fraction| places.start + ((fraction * places.len() as u64) >> 32) as usize)
}

#[inline(always)]
fn entry(key: u32, position: usize) -> u64 {
    u64::from(key) << 32 | position as u64
}

#[inline(always)]
fn position(entry: u64) -> usize {
    entry as u32 as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sorting_agrees_with_the_standard_stable_sort() {
        let mut order = Order::default();
        for count in [0, 1, 2, FEW - 1, FEW, 5000, 300] {
            for mask in [0, 7, 0x7000, 0xF000_000F, u32::MAX] {
                let key = |i: usize| (i as u32).wrapping_mul(0x9E37_79B9).rotate_left(7) & mask;
                let mut expected: Vec<_> = (0..count).collect();
                expected.sort_by_key(|&i| (i % 3, key(i)));
                order.keep_all(count);
                order.sort_by(key);
                order.sort_by(|i| i as u32 % 3);
                assert!(order.positions(0..count).eq(expected), "{count} keys under {mask:x}");
            }
        }
    }
}
