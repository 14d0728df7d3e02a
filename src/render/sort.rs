//! The step after the cull: putting the quads that may be seen in drawing order.

use crate::batch::Segment;
use crate::quad::Order;

/// A retained batch is sorted by the same keys, so they are defined with [`SortMode`](crate::SortMode).
pub(super) fn sort(segment: &Segment<'_>, order: &mut Order) {
    segment.options.sort.sort(segment.instances, segment.feet, order);
}
