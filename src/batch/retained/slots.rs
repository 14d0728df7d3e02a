//! Things that a retained batch's quads know by number, each kept for as long as it is held.

use rustc_hash::FxHashMap;

pub(super) struct Slots<T> {
    /// Each with its id, and how often it is held.
    slots: Vec<(Option<(T, u64)>, usize)>,
    numbers: FxHashMap<u64, usize>,
    free: Vec<usize>,
    /// Those that nothing may hold any more.
    doubtful: Vec<usize>,
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        let (slots, numbers, free, doubtful) = Default::default();
        Self { slots, numbers, free, doubtful }
    }
}

impl<T> Slots<T> {
    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn has(&self, id: u64) -> bool {
        self.numbers.contains_key(&id)
    }

    pub(super) fn get(&self, number: usize) -> Option<&T> {
        self.slots[number].0.as_ref().map(|(thing, _)| thing)
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Option<&T>> + Clone {
        (0..self.len()).map(|number| self.get(number))
    }

    /// The number of the thing with this id, which is made if it is new.
    pub(super) fn number(&mut self, id: u64, make: impl FnOnce() -> T) -> usize {
        *self.numbers.entry(id).or_insert_with(|| {
            let number = self.free.pop().unwrap_or_else(|| {
                self.slots.push((None, 0));
                self.slots.len() - 1
            });
            self.slots[number].0 = Some((make(), id));
            self.doubtful.push(number);
            number
        })
    }

    pub(super) fn hold(&mut self, number: usize) {
        self.slots[number].1 += 1;
    }

    pub(super) fn let_go(&mut self, number: usize) {
        self.slots[number].1 -= 1;
        self.doubtful.extend((self.slots[number].1 == 0).then_some(number));
    }

    /// Takes out what is not held.
    pub(super) fn sweep(&mut self, mut taken: impl FnMut(T)) {
        for number in self.doubtful.drain(..) {
            let (slot, holds) = &mut self.slots[number];
            if let Some((thing, id)) = slot.take_if(|_| *holds == 0) {
                self.numbers.remove(&id);
                self.free.push(number);
                taken(thing);
            }
        }
    }
}
