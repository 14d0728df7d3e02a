//! The step before the sort: leaving out the quads that are off the target.

use crate::base::Bounds;
use crate::quad::{Instance, Order, sample};

/// A segment is culled only if a sample of it shows that to be worth a pass over all of it.
const SAMPLE: usize = 64;
/// The share of the sample, as one in this many, that must be out of view.
const WORTHWHILE: usize = 8;
/// Fewer quads than this cost less to draw than to sample.
const FEW: usize = 4 * SAMPLE;

/// Starts `order` with the quads that may reach these bounds, in call order.
pub(super) fn cull(instances: &[Instance], reach: Option<Bounds>, order: &mut Order) {
    let count = instances.len();
    let Some(reach) = reach.filter(|_| count >= FEW) else { return order.keep_all(count) };
    let is_seen = |position: &usize| instances[*position].bounds().reaches(reach);
    if SAMPLE - sample(0..count, SAMPLE).filter(is_seen).count() < SAMPLE / WORTHWHILE {
        order.keep_all(count);
    } else {
        order.keep_only((0..count).filter(is_seen));
    }
}
