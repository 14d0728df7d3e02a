//! The second step: getting the textures that are drawn mixed into the pool.

use crate::batch::Segment;
use crate::gpu::{BatchOptions, Filter, Gpu, Pool, Sampler, Texture};

/// Returns whether any are drawn mixed.
pub(super) fn fill<'a>(
    gpu: &Gpu,
    pool: &mut Pool,
    segments: impl Iterator<Item = Segment<'a>>,
) -> bool {
    let mut is_needed = false;
    // The options of the segments that could share a draw call, and their texture while it is alone.
    let mut group: Option<(&BatchOptions, Mix<'_>)> = None;
    for segment in segments.filter(|segment| can_read_pool(segment.options.sampler)) {
        if let Some(retained) = segment.retained {
            let (stored, mut mix) = (retained.stored(), Mix::Empty);
            stored.textures().flatten().for_each(|texture| mix.add(texture, pool));
            is_needed |= matches!(mix, Mix::Several);
            group = None;
            continue;
        }
        group.take_if(|(options, _)| !may_share_a_call(options, segment.options));
        let (_, mix) = group.get_or_insert((segment.options, Mix::Empty));
        segment.textures.iter().for_each(|texture| mix.add(texture, pool));
        is_needed |= matches!(mix, Mix::Several);
    }
    if is_needed {
        pool.fill(gpu);
    }
    is_needed
}

/// The hardware repeats only a whole texture, and the anisotropic filter needs its gradients.
pub(super) fn can_read_pool(sampler: Sampler) -> bool {
    !sampler.repeats() && sampler.filter != Filter::Anisotropic
}

fn may_share_a_call(a: &BatchOptions, b: &BatchOptions) -> bool {
    (a.blend, a.sampler, a.transform) == (b.blend, b.sampler, b.transform)
}

enum Mix<'a> {
    Empty,
    One(&'a Texture),
    Several,
}

impl<'a> Mix<'a> {
    /// A texture that is drawn alone gains nothing from the pool, so it is asked for only with a second.
    fn add(&mut self, texture: &'a Texture, pool: &mut Pool) {
        match *self {
            Self::One(first) if first == texture => {}
            _ if !Pool::takes(texture) => {}
            Self::Empty => *self = Self::One(texture),
            Self::One(first) => {
                pool.ask(first);
                pool.ask(texture);
                *self = Self::Several;
            }
            Self::Several => pool.ask(texture),
        }
    }
}
