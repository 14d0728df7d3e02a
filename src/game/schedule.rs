//! When the next frame is due. It is told the time, so that tests can run it on a fake clock.

use super::smoothing::Smoother;
use crate::base::{Clock, Timing};
use std::time::Duration;

/// How long updates wait for a redraw before the window is taken to be hidden. Waiting at all lets
/// a compositor pace the game as vsync does.
const PATIENCE: Duration = Duration::from_millis(50);

/// Times count from the start of the run.
#[derive(Debug, Default)]
pub(super) struct Schedule {
    smoother: Smoother,
    last_reading: Duration,
    /// A redraw was asked for, and has not come.
    awaiting: bool,
    /// Frames are reaching the display, which can therefore set the pace.
    shown: bool,
}

impl Schedule {
    /// Starts a frame, and gives the time to advance the clock by.
    pub(super) fn read(&mut self, now: Duration, clock: &Clock) -> Duration {
        self.shown &= !self.awaiting;
        let gap = now.saturating_sub(std::mem::replace(&mut self.last_reading, now));
        self.smoother.smooth(gap, clock)
    }

    /// Forgets the time before `now`.
    pub(super) fn restart(&mut self, now: Duration) {
        self.smoother = Smoother::default();
        self.last_reading = now;
    }

    pub(super) fn await_redraw(&mut self) {
        self.awaiting = true;
    }

    /// Ends a frame, which was or was not presented.
    pub(super) fn finish(&mut self, shown: bool) {
        (self.awaiting, self.shown) = (false, shown);
    }

    /// When to start the next frame. `shortest` is the least time between frames that are paced by
    /// the display, in case its vsync does not block.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "the browser starts frames"))]
    pub(super) fn due(&self, clock: &Clock, shortest: Duration) -> Duration {
        let wait = match clock.timing() {
            Timing::Interpolated | Timing::Variable if self.shown => shortest,
            Timing::Variable => clock.target_elapsed_time().min(PATIENCE),
            Timing::Interpolated | Timing::Fixed => self.smoother.until_update(clock),
        };
        self.last_reading + if self.awaiting && self.shown { wait.max(PATIENCE) } else { wait }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIMINGS: [Timing; 3] = [Timing::Fixed, Timing::Interpolated, Timing::Variable];

    /// The loop on a fake clock, whose sleeps overshoot by 0.1 ms.
    #[derive(Default)]
    struct Loop {
        clock: Clock,
        schedule: Schedule,
        now: Duration,
        redraws_come: bool,
    }

    impl Loop {
        fn new(timing: Timing) -> Self {
            let mut fake = Self { redraws_come: true, ..Self::default() };
            fake.clock.set_timing(timing);
            fake
        }

        fn frame(&mut self) -> usize {
            let due = self.schedule.due(&self.clock, Duration::from_secs(1) / 144);
            self.now = self.now.max(due) + Duration::from_micros(100);
            self.clock.advance(self.schedule.read(self.now, &self.clock));
            let updates = std::iter::from_fn(|| self.clock.next_update()).count();
            match self.clock.next_draw() {
                Some(_) if !self.redraws_come => self.schedule.await_redraw(),
                draw => self.schedule.finish(draw.is_some()),
            }
            updates
        }

        /// The number of wake-ups and of updates in three seconds.
        fn three_seconds(&mut self) -> (usize, usize) {
            let end = self.now + Duration::from_secs(3);
            let frames: Vec<_> =
                std::iter::from_fn(|| (self.now < end).then(|| self.frame())).collect();
            (frames.len(), frames.iter().sum())
        }
    }

    #[test]
    fn a_fixed_step_wakes_once_an_update_and_does_not_drift() {
        assert_eq!(Loop::new(Timing::Fixed).three_seconds(), (180, 180));
    }

    #[test]
    fn interpolated_drawing_wakes_at_the_displays_rate() {
        let (frames, updates) = Loop::new(Timing::Interpolated).three_seconds();
        assert!(
            (420..=432).contains(&frames) && (179..=180).contains(&updates),
            "{frames} {updates}"
        );
    }

    #[test]
    fn updates_go_on_without_spinning_when_redraws_are_withheld() {
        for timing in TIMINGS {
            let mut fake = Loop::new(timing);
            let visible = fake.three_seconds();
            fake.redraws_come = false;
            let (frames, updates) = fake.three_seconds();
            assert!(
                frames <= 182 && (176..=182).contains(&updates),
                "{timing:?}: {frames} {updates}"
            );
            fake.redraws_come = true;
            assert!(fake.three_seconds().0.abs_diff(visible.0) <= 3, "{timing:?}");
        }
    }

    #[test]
    fn a_ten_second_stall_is_caught_up_to_the_cap() {
        for (timing, updates) in TIMINGS.into_iter().zip([29, 29, 1]) {
            let mut fake = Loop::new(timing);
            fake.three_seconds();
            fake.now += Duration::from_secs(10);
            assert_eq!(fake.frame(), updates);
            assert!(fake.frame() <= 2);
        }
    }
}
