//! A stable sort of 32-bit keys that keeps its memory.

/// The order in which the sprites of one `begin` are drawn: XNA's `SpriteSortMode`.
///
/// Every sort is stable: sprites with equal keys keep their call order. -0.0 equals 0.0, and NaN
/// counts as larger than any number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SortMode {
    /// Call order. The fastest.
    #[default]
    Deferred,
    /// The same as `Deferred`, for programs ported from XNA.
    Immediate,
    /// Grouped by texture, in the order in which the textures were first drawn. Shapes come first.
    Texture,
    /// The largest depth first, so that 0 is on top.
    BackToFront,
    /// The smallest depth first, so that the largest is on top.
    FrontToBack,
    /// As `BackToFront`, and at equal depths the smallest [foot](crate::Sprite::foot) first, so
    /// that what stands lower on the screen is on top.
    DepthThenFoot,
}

/// Below this, clearing the radix sort's tables costs more than comparing.
const FEW: usize = 192;
const DIGIT_BITS: usize = 11;
const DIGITS: usize = 1 << DIGIT_BITS;

/// A key that rises with the number. -0.0 equals 0.0, and every NaN is above infinity.
#[inline(always)]
pub(crate) fn float_key(number: f32) -> u32 {
    let bits = (number + 0.0).to_bits();
    let key = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
    if number.is_nan() { u32::MAX } else { key }
}

/// An order of `0..n`, which sorts refine.
#[derive(Default)]
pub(crate) struct Order {
    /// A key in the high half of each, and the position that it belongs to in the low half.
    entries: Vec<u64>,
    spare: Vec<u64>,
}

impl Order {
    /// Starts again, from the keys of positions 0, 1, 2 and so on.
    pub(crate) fn sort_by_keys(&mut self, keys: impl Iterator<Item = u32>) {
        self.entries.clear();
        self.entries.extend(keys.enumerate().map(|(position, key)| entry(key, position)));
        self.sort();
    }

    /// Sorts the present order by a more important key for each position.
    pub(crate) fn refine(&mut self, key: impl Fn(usize) -> u32) {
        for slot in &mut self.entries {
            *slot = entry(key(position(*slot)), position(*slot));
        }
        self.sort();
    }

    /// Moves what is at each place to a new one, starting from the present order or from call order.
    pub(crate) fn rearrange(
        &mut self,
        from_present: bool,
        new_places: impl ExactSizeIterator<Item = usize>,
    ) {
        self.spare.resize(new_places.len(), 0);
        for (place, new) in new_places.enumerate() {
            self.spare[new] = if from_present { self.entries[place] } else { entry(0, place) };
        }
        std::mem::swap(&mut self.entries, &mut self.spare);
    }

    pub(crate) fn positions(&self, places: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        self.entries[places].iter().map(|&entry| position(entry))
    }

    fn sort(&mut self) {
        let Self { entries, spare } = self;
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
    fn float_keys_rise_with_their_numbers() {
        let rising = [f32::NEG_INFINITY, -1.0, -1e-40, 0.0, 1e-40, 0.5, f32::INFINITY, f32::NAN];
        assert!(rising.map(float_key).is_sorted_by(|a, b| a < b));
        assert_eq!(float_key(-0.0), float_key(0.0));
        assert_eq!(float_key(-f32::NAN), float_key(f32::NAN));
    }

    #[test]
    fn sorting_agrees_with_the_standard_stable_sort() {
        let mut order = Order::default();
        for count in [0, 1, 2, FEW - 1, FEW, 5000, 300] {
            for mask in [0, 7, 0x7000, 0xF000_000F, u32::MAX] {
                let key = |i: usize| (i as u32).wrapping_mul(0x9E37_79B9).rotate_left(7) & mask;
                let mut expected: Vec<_> = (0..count).collect();
                expected.sort_by_key(|&i| (i % 3, key(i)));
                order.sort_by_keys((0..count).map(key));
                order.refine(|i| i as u32 % 3);
                assert!(order.positions(0..count).eq(expected), "{count} keys under {mask:x}");
            }
        }
    }
}
