//! When each frame of an animation is shown.

use crate::base::frames::TICKS_PER_NANO;
use crate::base::{AnimationDirection, Error, Result};
use std::time::Duration;

/// A ping-pong cycle of twice this, plus a second at top speed, fits in 64 bits of ticks.
const MAX_PASS: Duration = Duration::from_hours(24);

pub(super) fn ticks(time: Duration) -> u128 {
    time.as_nanos() * u128::from(TICKS_PER_NANO)
}

pub(super) fn duration(ticks: u128) -> Duration {
    Duration::from_nanos_u128(ticks / u128::from(TICKS_PER_NANO))
}

/// A step is one showing of one frame, and a cycle is the steps that repeat.
#[derive(Clone)]
pub(super) struct Timeline {
    pub steps: Box<[Step]>,
    /// The length of the cycle, which is not 0.
    pub cycle: u64,
    pub frames: u32,
    pub direction: AnimationDirection,
    /// The number of passes, or 0 for ever.
    pub repeat: u32,
}

#[derive(Clone)]
pub(super) struct Step {
    /// When it ends in the cycle. A step includes its end.
    pub end: u64,
    /// When the next step ends, counting on past the end of the cycle.
    pub next_end: u64,
    pub next: u32,
    /// The place in the sheet of the frame that it shows.
    pub picture: u32,
}

impl Timeline {
    pub fn check(times: &[Duration]) -> Result<()> {
        let total = times.iter().fold(Duration::ZERO, |sum, &time| sum.saturating_add(time));
        if total.is_zero() {
            return Err(Error::invalid(
                "the frame time is zero, so the animation would take no time: give a longer one",
            ));
        }
        if total > MAX_PASS {
            return Err(Error::too_large(format!(
                "the frames last {total:?} together, above the limit of 24 hours: shorten them, \
                 or pause the player to hold a frame"
            )));
        }
        Ok(())
    }

    /// The times must have passed [`check`](Self::check).
    pub fn new(
        times: &[Duration],
        members: &[u32],
        direction: AnimationDirection,
        repeat: u32,
    ) -> Self {
        let frames = times.len() as u32;
        let count = direction.steps_in_cycle(frames);
        let frame = |step| direction.frame_at(frames, step) as usize;
        let length = |step| ticks(times[frame(step)]) as u64;
        let mut cycle = 0;
        let step = |step| {
            cycle += length(step);
            let next = (step + 1) % count;
            Step { end: cycle, next_end: cycle + length(next), next, picture: members[frame(step)] }
        };
        let steps = (0..count).map(step).collect();
        Self { steps, cycle, frames, direction, repeat }
    }

    #[inline]
    pub fn frame_at(&self, step: u32) -> u32 {
        self.direction.frame_at(self.frames, step)
    }

    pub fn start_of(&self, step: u32) -> u64 {
        step.checked_sub(1).map_or(0, |before| self.steps[before as usize].end)
    }

    /// The last step of a finite animation, counted across cycles.
    pub fn last_step(&self) -> Option<u64> {
        (self.repeat > 0).then(|| self.direction.steps_in_passes(self.frames, self.repeat) - 1)
    }

    /// When a step that is counted across cycles ends, and which step of the cycle it is.
    pub fn end_of(&self, step: u64) -> (u128, u32) {
        let count = self.steps.len() as u64;
        let (cycles, step) = (step / count, (step % count) as usize);
        (
            u128::from(cycles) * u128::from(self.cycle) + u128::from(self.steps[step].end),
            step as u32,
        )
    }

    /// Splits a time into whole cycles, a step and the time in the cycle. In the first cycle, the
    /// step is `from` or a later one.
    pub fn locate(&self, time: u128, from: u32) -> (u128, u32, u64) {
        let cycle = u128::from(self.cycle);
        let (cycles, from) = if time <= cycle { (0, from) } else { ((time - 1) / cycle, 0) };
        let time = (time - cycles * cycle) as u64;
        let later = self.steps[from as usize..].partition_point(|step| step.end < time);
        (cycles, from + later as u32, time)
    }
}
