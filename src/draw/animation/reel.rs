//! An animation as a drawable, which a retained batch plays by itself.

use super::Animation;
use super::clip::Clip;
use super::timeline::{Step, duration};
use crate::base::live::Live;
use crate::base::{Placement, Sprite};
use crate::batch::{Drawable, Quads, Reel, ReelStep};
use std::sync::Arc;

/// In a [`Retained`](crate::Retained) it is one quad, which shows what an
/// [`AnimationPlayer`](super::AnimationPlayer) would. The sprite cannot have a source. Anywhere
/// else it makes the batch an error: draw a player there.
impl Drawable for Animation {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let clip = &self.now().0;
        quads.push_reel(clip.reel.get_or_init(|| Arc::new(reel(clip))), sprite);
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        let first = self.cycle_frames().next()?;
        first.placement(&first.with_origin(*sprite))
    }
}

fn reel(Clip { timeline, sheet, .. }: &Clip) -> Reel {
    let step = |step: &Step| {
        let frame = &sheet[step.picture as usize];
        let end = duration(step.end.into()).as_nanos() as u64;
        ReelStep { end, region: frame.region.clone(), origin: frame.origin }
    };
    let finish = timeline.last_step().map(|last| timeline.end_of(last));
    let finish = finish.map(|(ticks, step)| (duration(ticks).as_nanos(), step));
    Reel::new(timeline.steps.iter().map(step).collect(), finish)
}
