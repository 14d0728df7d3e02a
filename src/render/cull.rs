//! The third step: leaving out the quads that are off the target.

use super::view::View;
use crate::quad::{Instance, Order};

/// A segment is culled only if a sample of it shows that to be worth a pass over all of it.
const SAMPLE: usize = 64;
/// The share of the sample, as one in this many, that must be out of view.
const WORTHWHILE: usize = 8;
/// Fewer quads than this cost less to draw than to sample.
const FEW: usize = 4 * SAMPLE;

/// Starts `order` with the quads that may be seen, in call order.
pub(super) fn cull(instances: &[Instance], view: &View, order: &mut Order) {
    let count = instances.len();
    let Some(reach) = view.reach().filter(|_| count >= FEW) else { return order.keep_all(count) };
    let is_seen = |position: &usize| instances[*position].bounds().reaches(reach);
    // Steps of the golden ratio never fall into step with the rows of a map.
    let fractions = (1..=SAMPLE as u32).map(|step| u64::from(step.wrapping_mul(0x9E37_79B9)));
    let sample = fractions.map(|fraction| ((fraction * count as u64) >> 32) as usize);
    if SAMPLE - sample.filter(is_seen).count() < SAMPLE / WORTHWHILE {
        order.keep_all(count);
    } else {
        order.keep_only((0..count).filter(is_seen));
    }
}
