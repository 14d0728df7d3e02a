//! The blends and effects within a retained batch. They are fixed when it is made.

use crate::batch::Segment;
use crate::batch::scopes::{Material, Scopes};
use crate::quad::Order;

/// Materials that are equal share a number, and so a draw call, if they are among this many.
const COMPARED: usize = 64;

#[derive(Default)]
pub(crate) struct Materials {
    pub(super) scopes: Scopes,
    /// By place. Empty if all have number 0, which leaves it to where the batch is drawn.
    numbers: Vec<u32>,
    distinct: Vec<u32>,
}

impl Materials {
    /// The batch's scopes must be moved in afterwards.
    pub(super) fn new(segment: &Segment<'_>, order: &Order) -> Self {
        let mut materials = Self::default();
        if segment.styles().all(|style| style.material == 0) {
            return materials;
        }
        for position in order.positions(0..order.len()) {
            let own = segment.style(position).material;
            let mut known = materials
                .numbers
                .last()
                .into_iter()
                .chain(materials.distinct.iter().take(COMPARED));
            let same = known.find(|&&other| segment.scopes.are_equal(own, other)).copied();
            materials.distinct.extend(same.is_none().then_some(own));
            materials.numbers.push(same.unwrap_or(own));
        }
        materials
    }

    /// The numbers that are in use, if any is not 0.
    pub(crate) fn distinct(&self) -> &[u32] {
        &self.distinct
    }

    pub(crate) fn number_at(&self, place: usize) -> u32 {
        self.numbers.get(place).copied().unwrap_or(0)
    }

    pub(in crate::batch) fn get<'a>(&'a self, number: u32, outer: Material<'a>) -> Material<'a> {
        let own = self.scopes.material(number, outer.blend);
        if own.effect.is_some() { own } else { Material { blend: own.blend, ..outer } }
    }
}
