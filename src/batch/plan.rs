//! Puts a segment's sprites in order, and cuts them into stretches that one draw call can take.

use super::regroup::Regrouper;
use super::{Segment, Traits};
use crate::base::Bounds;
use crate::quad::SortMode;
use crate::quad::instance::{Extra, Instance, WithExtra};
use crate::quad::sort::{Order, float_key};
use std::ops::Range;

/// This many sprites of one texture get a draw call of their own, with the one-slot shader.
const LONG_RUN: usize = 256;
/// The sprites that are looked at before regrouping is considered.
const SAMPLE: usize = 2048;
/// Making a bind group costs about as much as this many draw calls.
const BIND_GROUP_COST: usize = 3;

/// What can be seen, in a batch's coordinates.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub(crate) bounds: Bounds,
    /// The longest that a target pixel is.
    pub(crate) pixel: f32,
}

/// Sprites that are neighbours in drawing order, and whose textures fit the slots.
pub(crate) struct Stretch {
    pub(crate) places: Range<usize>,
    /// A range of `Planner::sets`.
    set: Range<usize>,
    /// Whether it is a long run, which shares its draw call with no other texture.
    pub(crate) is_long: bool,
}

/// The plan for one segment at a time. It keeps its memory.
#[derive(Default)]
pub(crate) struct Planner {
    order: Order,
    /// If not, `order` is stale and the sprites go in call order.
    is_reordered: bool,
    stretches: Vec<Stretch>,
    /// Each stretch's texture indices, rising, so that equal sets find the same bind group.
    sets: Vec<u32>,
    /// A number for each texture index, which each step gives a meaning of its own.
    table: Vec<u32>,
    slots: Vec<u8>,
    scratch: Vec<u32>,
    extras: Vec<Extra>,
    regrouper: Regrouper,
}

impl Planner {
    /// With a view, sprites that do not overlap may change places to save draw calls.
    pub(crate) fn plan(&mut self, segment: &Segment<'_>, slots: usize, view: Option<View>) {
        if self.table.len() < segment.index_limit() {
            self.table.resize(segment.index_limit(), 0);
            self.slots.resize(segment.index_limit(), 0);
        }
        self.sort(segment);
        self.spread_extras(segment);
        let (count, textures) = (segment.instances.len(), segment.used.len());
        if textures <= 1 || (textures <= slots && !self.may_have_long_run(segment)) {
            self.start_again();
            self.sets.extend(segment.used);
            self.close(count, count >= LONG_RUN && textures == 1);
            return;
        }
        // Where the first sprites already show that regrouping pays, the rest need no cutting.
        let mut view = view;
        for places in [SAMPLE, count].into_iter().skip(usize::from(count <= SAMPLE)) {
            self.fill_slots(segment, slots, places);
            let is_choppy = self.stretches.len() > 16 && self.stretches.len() * 48 > places;
            if let Some(view) = view.take_if(|_| is_choppy) {
                let cost = self.stretches.len() + BIND_GROUP_COST * self.distinct_sets();
                if self.regroup(
                    segment,
                    slots,
                    view,
                    (cost as u64 * count as u64 / places as u64) as usize,
                ) {
                    return;
                }
            }
        }
    }

    pub(crate) fn stretch_count(&self) -> usize {
        self.stretches.len()
    }

    /// A stretch and its texture indices.
    pub(crate) fn stretch(&self, number: usize) -> (&Stretch, &[u32]) {
        let stretch = &self.stretches[number];
        (stretch, &self.sets[stretch.set.clone()])
    }

    /// Calls `slot` with each texture index of a stretch, and uses its answers in [`write`](Self::write).
    pub(crate) fn assign_slots(&mut self, stretch: usize, mut slot: impl FnMut(u32) -> usize) {
        for &index in &self.sets[self.stretches[stretch].set.clone()] {
            self.slots[index as usize] = slot(index) as u8;
        }
    }

    /// The position in the segment of the sprite at each place.
    pub(super) fn positions(&self, places: Range<usize>) -> impl Iterator<Item = usize> {
        let (direct, sorted) = if self.is_reordered { (0..0, places) } else { (places, 0..0) };
        direct.chain(self.order.positions(sorted))
    }

    pub(super) fn extra(&self, position: usize) -> Extra {
        self.extras.get(position).copied().unwrap_or(Extra::NONE)
    }

    /// Writes the instances at `places` as the GPU reads them. The one-slot shader ignores slots,
    /// so for a long run they need not be filled in.
    pub(crate) fn write(
        &self,
        segment: &Segment<'_>,
        places: Range<usize>,
        is_long: bool,
        mut out: wgpu::WriteOnly<'_, [u8]>,
    ) {
        let (instances, slots) = (segment.instances, &self.slots[..]);
        let slotted = |instance: &Instance| instance.in_slot(slots[instance.texture() as usize]);
        let gathered = || self.order.positions(places.clone()).map(|position| &instances[position]);
        match (segment.has_extras(), self.is_reordered, is_long) {
            (false, false, true) => out.copy_from_slice(bytemuck::cast_slice(&instances[places])),
            (false, false, false) => fill::<48, _>(out, instances[places].iter().map(slotted)),
            (false, true, true) => fill::<48, _>(out, gathered().copied()),
            (false, true, false) => fill::<48, _>(out, gathered().map(slotted)),
            (true, ..) => {
                let with_extra = |at: usize| WithExtra(slotted(&instances[at]), self.extras[at]);
                fill::<80, _>(out, self.positions(places).map(with_extra));
            }
        }
    }

    fn sort(&mut self, segment: &Segment<'_>) {
        let instances = segment.instances;
        let depths = || instances.iter().map(|instance| float_key(instance.depth));
        let has_shapes =
            || segment.traits.has(Traits::RICH) && instances.iter().any(Instance::is_shape);
        self.is_reordered = true;
        match segment.options.sort {
            SortMode::Texture if segment.used.len() > 1 || has_shapes() => {
                self.table[0] = 0;
                for (rank, &index) in (1..).zip(segment.used) {
                    self.table[index as usize] = rank;
                }
                let ranks =
                    instances.iter().map(|instance| self.table[instance.texture() as usize]);
                self.order.sort_by_keys(ranks);
            }
            SortMode::Deferred | SortMode::Immediate | SortMode::Texture => {
                self.is_reordered = false
            }
            SortMode::FrontToBack => self.order.sort_by_keys(depths()),
            SortMode::BackToFront => self.order.sort_by_keys(depths().map(|key| !key)),
            SortMode::DepthThenFoot => {
                self.scratch.clear();
                self.scratch
                    .extend(instances.iter().map(|instance| float_key(instance.position.y)));
                for (range, foot) in segment.feet {
                    self.scratch[range.start - segment.first..range.end - segment.first]
                        .fill(float_key(*foot));
                }
                self.order.sort_by_keys(self.scratch.iter().copied());
                self.scratch.clear();
                self.scratch.extend(depths());
                self.order.refine(|position| !self.scratch[position]);
            }
        }
    }

    fn spread_extras(&mut self, segment: &Segment<'_>) {
        self.extras.clear();
        if segment.has_extras() {
            let mut current = Extra::NONE;
            for &(start, extra) in segment.marks {
                self.extras.resize(start - segment.first, std::mem::replace(&mut current, extra));
            }
            self.extras.resize(segment.instances.len(), current);
        }
    }

    /// A long run must cover one of these blocks, and most are ruled out by their second sprite.
    fn may_have_long_run(&self, segment: &Segment<'_>) -> bool {
        let (count, block) = (segment.instances.len(), LONG_RUN / 2);
        (0..count / block).any(|number| {
            let places = self.positions(number * block..(number + 1) * block);
            let mut textures = places.map(|position| segment.instances[position].texture());
            let first = textures.next();
            textures.all(|texture| Some(texture) == first)
        })
    }

    fn start_again(&mut self) {
        self.stretches.clear();
        self.sets.clear();
    }

    /// Cuts the first `places` sprites. A stretch gets sprites until one needs a texture too many,
    /// or a long run starts.
    fn fill_slots(&mut self, segment: &Segment<'_>, slots: usize, places: usize) {
        self.start_again();
        let mut textures = std::mem::take(&mut self.scratch);
        textures.clear();
        self.positions(0..places).for_each(|at| textures.push(segment.instances[at].texture()));

        // The table holds the number, from 1, of the last stretch that each texture was in.
        segment.used.iter().for_each(|&index| self.table[index as usize] = 0);
        let (mut place, mut taken) = (0, 0);
        for run in textures.chunk_by(|a, b| a == b) {
            let index = run[0] as usize;
            let is_long = run.len() >= LONG_RUN && index != 0;
            if is_long || (index != 0 && self.table[index] != self.stretches.len() as u32 + 1) {
                if is_long || taken == slots {
                    self.close(place, false);
                    taken = 0;
                }
                self.table[index] = self.stretches.len() as u32 + 1;
                self.sets.push(run[0]);
                taken += 1;
                if is_long {
                    self.close(place + run.len(), true);
                    taken = 0;
                }
            }
            place += run.len();
        }
        self.close(place, false);
        self.scratch = textures;
    }

    /// Ends a stretch, which has the textures added to `sets` since the last, at `end`.
    fn close(&mut self, end: usize, is_long: bool) {
        let (start, first) =
            self.stretches.last().map_or((0, 0), |last| (last.places.end, last.set.end));
        if start < end {
            self.sets[first..].sort_unstable();
            self.stretches.push(Stretch {
                places: start..end,
                set: first..self.sets.len(),
                is_long,
            });
        }
    }

    /// Deals the textures into fixed pages that fill the slots, and gathers each page's sprites as
    /// far as overlaps allow. Keeps the result, and says so, if that costs fewer draw calls than `cost`.
    fn regroup(&mut self, segment: &Segment<'_>, slots: usize, view: View, cost: usize) -> bool {
        let mut paged = std::mem::take(&mut self.scratch);
        paged.clear();
        paged.extend(segment.used);
        paged.sort_unstable();
        for (rank, &index) in paged.iter().enumerate() {
            self.table[index as usize] = (rank / slots) as u32;
        }
        let (count, pages) = (segment.instances.len(), paged.len().div_ceil(slots));
        let mut regrouper = std::mem::take(&mut self.regrouper);
        let sprites = self.positions(0..count).map(|position| {
            let instance = &segment.instances[position];
            (instance, (instance.texture() != 0).then(|| self.table[instance.texture() as usize]))
        });
        let budget = cost.saturating_sub(BIND_GROUP_COST * pages);
        let pays = regrouper.group(sprites, segment.instances, pages, view, budget);
        if pays {
            self.start_again();
            for (page, end) in regrouper.groups() {
                self.sets.extend(&paged[page * slots..paged.len().min((page + 1) * slots)]);
                self.close(end, false);
            }
            self.order.rearrange(self.is_reordered, regrouper.new_places());
            self.is_reordered = true;
        }
        (self.scratch, self.regrouper) = (paged, regrouper);
        pays
    }

    /// An estimate, by hashing.
    fn distinct_sets(&mut self) -> usize {
        let mix = |hash: u32, index: &u32| (hash ^ index).wrapping_mul(0x9E37_79B9).rotate_left(15);
        self.scratch.clear();
        self.scratch.resize(self.stretches.len() * 4, 0);
        let buckets = self.scratch.len() as u32;
        for stretch in &self.stretches {
            self.scratch[(self.sets[stretch.set.clone()].iter().fold(0, mix) % buckets) as usize] =
                1;
        }
        self.scratch.iter().sum::<u32>() as usize
    }
}

#[inline(always)]
fn fill<const SIZE: usize, T: bytemuck::Pod>(
    out: wgpu::WriteOnly<'_, [u8]>,
    items: impl Iterator<Item = T>,
) where
    [u8; SIZE]: bytemuck::Pod,
{
    for (place, item) in out.into_chunks::<SIZE>().0.into_iter().zip(items) {
        place.write(bytemuck::cast(item));
    }
}
