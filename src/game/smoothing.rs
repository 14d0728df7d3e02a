//! Takes the jitter out of the wall clock before the game clock sees it.
//!
//! Time is only ever lent or held back, never made or lost, so game time does not drift.

use crate::base::{Clock, Timing};
use std::time::Duration;

/// Gaps further than this from the display's usual one are real, not jitter.
const JITTER: i64 = 2_000_000;
/// How many frames it takes to follow a change of rate, or to pay back a debt.
const MEMORY: i64 = 16;

/// All times are nanoseconds.
#[derive(Debug, Default)]
pub(super) struct Smoother {
    /// Wall time less the time given to the clock.
    debt: i64,
    since_update: i64,
    usual_gap: i64,
}

impl Smoother {
    /// The time to give to `clock`, now that `gap` has really passed.
    pub(super) fn smooth(&mut self, gap: Duration, clock: &Clock) -> Duration {
        let gap = nanos(gap);
        self.debt += gap;
        let given = match clock.timing() {
            Timing::Fixed => self.whole_steps(gap, clock),
            Timing::Interpolated => self.even_gaps(gap),
            Timing::Variable => self.debt,
        }
        .max(0);
        self.debt -= given;
        Duration::from_nanos(given.unsigned_abs())
    }

    /// The wall time from the last reading until the next update is due.
    pub(super) fn until_update(&self, clock: &Clock) -> Duration {
        Duration::from_nanos((nanos(clock.until_update()) - self.debt).max(0).unsigned_abs())
    }

    /// A frame that took about n steps gets n updates, until game time is a quarter of a step out.
    /// So a 59.94 Hz display costs one double update in a thousand frames, not a run of them.
    fn whole_steps(&mut self, gap: i64, clock: &Clock) -> i64 {
        let (step, remainder) = (nanos(clock.target_elapsed_time()), nanos(clock.remainder()));
        let slack = step / 4;
        self.since_update += gap;
        let expected = (self.since_update + step / 2) / step * step;
        let exact = remainder + self.debt;
        let nudged = exact.clamp(expected, expected + step - 1);
        let regular = expected > 0 && (self.since_update - expected).abs() <= slack;
        let accumulated = if regular && (nudged - exact).abs() <= slack { nudged } else { exact };
        // A regular frame that was denied its update must not get it back from the next.
        if regular || accumulated >= step {
            self.since_update = 0;
        }
        accumulated - remainder
    }

    /// The display shows frames evenly, however unevenly we are woken to draw them.
    fn even_gaps(&mut self, gap: i64) -> i64 {
        let early_or_late = self.debt - self.usual_gap;
        if early_or_late.abs() > JITTER {
            self.usual_gap = gap;
            return self.debt;
        }
        self.usual_gap += (gap - self.usual_gap) / MEMORY;
        self.usual_gap + early_or_late / MEMORY
    }
}

/// An hour is far above every step and the cap, and keeps the sums in range.
fn nanos(time: Duration) -> i64 {
    time.min(Duration::from_secs(3600)).as_nanos() as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::GameTime;

    /// Runs 10,000 frames on a display whose frames are reported up to 0.2 ms early or late.
    /// Gives each frame's count of updates and its draw, and checks that game time keeps up.
    fn run(timing: Timing, hertz: f64) -> Vec<(usize, Option<GameTime>)> {
        let (mut clock, mut smoother) = (Clock::new(), Smoother::default());
        clock.set_timing(timing);
        let (mut last, mut random) = (Duration::ZERO, 1_u32);
        let frames = (1..=10_000).map(|index| {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let jitter = (f64::from(random) / f64::from(u32::MAX) - 0.5) * 0.0004;
            let now = Duration::from_secs_f64(f64::from(index) / hertz + jitter);
            clock.advance(smoother.smooth(now - std::mem::replace(&mut last, now), &clock));
            let updates = std::iter::from_fn(|| clock.next_update()).count();
            let draw = clock.next_draw();
            let step = clock.target_elapsed_time();
            assert!(draw.is_none_or(|time| time.total().abs_diff(now) <= step * 5 / 4));
            (updates, draw)
        });
        frames.collect()
    }

    fn irregular(frames: &[(usize, Option<GameTime>)]) -> usize {
        frames.iter().filter(|(updates, _)| *updates != 1).count()
    }

    #[test]
    fn a_60_hz_display_gets_one_update_a_frame() {
        assert_eq!(irregular(&run(Timing::Fixed, 60.0)), 0);
    }

    #[test]
    fn a_display_near_60_hz_pays_for_each_step_of_drift_once() {
        // Each is ten steps out after 10,000 frames.
        for hertz in [59.94, 60.06] {
            let count = irregular(&run(Timing::Fixed, hertz));
            assert!((9..=10).contains(&count), "{count} at {hertz} Hz");
        }
    }

    #[test]
    fn multiples_of_the_step_are_regular_too() {
        assert!(run(Timing::Fixed, 30.0).iter().all(|(updates, _)| *updates == 2));
        assert!(run(Timing::Fixed, 120.0).chunks(2).all(|pair| (pair[0].0, pair[1].0) == (0, 1)));
    }

    #[test]
    fn interpolated_motion_is_even_at_144_hz() {
        let step = Clock::DEFAULT_STEP.as_secs_f64();
        let shown: Vec<f64> = run(Timing::Interpolated, 144.0)[100..]
            .iter()
            .map(|(_, draw)| draw.expect("every frame is drawn"))
            .map(|time| time.total().as_secs_f64() + step * f64::from(time.interpolation()))
            .collect();
        // The raw gaps are up to 5.8% out.
        let errors = shown.windows(2).map(|pair| ((pair[1] - pair[0]) * 144.0 - 1.0).abs());
        let worst = errors.fold(0.0, f64::max);
        assert!(worst < 0.01, "{worst}");
    }
}
