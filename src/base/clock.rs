//! XNA's rules for turning the time that has passed into updates and draws.

use crate::base::{Error, Result};
use std::time::Duration;

/// How updates and draws follow the wall clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Timing {
    /// Every update is one step long, and a draw follows at least one: XNA's `IsFixedTimeStep`.
    #[default]
    Fixed,
    /// Every update is one step long, but drawing runs at the display's rate and is given
    /// [`GameTime::interpolation`].
    Interpolated,
    /// Each frame has one update, as long as the time that has passed.
    Variable,
}

/// The time as one update or draw sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameTime {
    elapsed: Duration,
    total: Duration,
    running_slowly: bool,
    interpolation: f32,
}

impl GameTime {
    /// The time of an update that is not running slowly, for testing code that takes one.
    pub const fn new(elapsed: Duration, total: Duration) -> Self {
        Self { elapsed, total, running_slowly: false, interpolation: 1.0 }
    }

    /// The game time that this update covers. In a draw, the sum over the frame's updates.
    pub fn elapsed(self) -> Duration {
        self.elapsed
    }

    /// [`elapsed`](Self::elapsed) in seconds, to multiply a speed by.
    pub fn elapsed_secs(self) -> f32 {
        self.elapsed.as_secs_f32()
    }

    /// The game time since the start, this update included.
    pub fn total(self) -> Duration {
        self.total
    }

    /// Whether draws have lately been skipped so that updates could keep up.
    pub fn is_running_slowly(self) -> bool {
        self.running_slowly
    }

    /// Where to draw between the state before the last update (0) and the state after it (1).
    /// It is 1 except in a draw under [`Timing::Interpolated`].
    pub fn interpolation(self) -> f32 {
        self.interpolation
    }
}

/// XNA's game clock, for a program that has a loop of its own. It never reads the real time.
///
/// ```
/// # use {spritebatch::Clock, std::time::Duration};
/// let mut clock = Clock::new();
/// clock.advance(Duration::from_millis(40));
/// let mut updates = 0;
/// while let Some(_time) = clock.next_update() {
///     updates += 1;
/// }
/// assert_eq!(updates, 2);
/// assert!(clock.next_draw().is_some());
/// ```
#[derive(Clone, Debug)]
pub struct Clock {
    timing: Timing,
    step: Duration,
    accumulated: Duration,
    total: Duration,
    lag: u32,
    running_slowly: bool,
    draw_suppressed: bool,
    frame: FrameSoFar,
}

/// What has happened since the last draw.
#[derive(Clone, Copy, Debug, Default)]
struct FrameSoFar {
    open: bool,
    updates: u32,
    elapsed: Duration,
    step_changed: bool,
}

/// The lag at which the game counts as running slowly.
const SLOW_LAG: u32 = 5;
/// XNA has no limit, so there a slow minute is followed by minutes of "running slowly".
const MAX_LAG: u32 = 30;

impl Clock {
    /// XNA's step, a little over 1/60 s.
    pub const DEFAULT_STEP: Duration = Duration::from_nanos(16_666_700);
    /// The most time that one frame catches up on. The rest is lost to game time.
    pub const MAX_ELAPSED: Duration = Duration::from_millis(500);
    const STEPS: std::ops::RangeInclusive<Duration> =
        Duration::from_micros(100)..=Duration::from_secs(60);

    /// A clock at time zero, with a fixed step of [`DEFAULT_STEP`](Self::DEFAULT_STEP).
    pub fn new() -> Self {
        Self {
            timing: Timing::Fixed,
            step: Self::DEFAULT_STEP,
            accumulated: Duration::ZERO,
            total: Duration::ZERO,
            lag: 0,
            running_slowly: false,
            draw_suppressed: false,
            frame: FrameSoFar::default(),
        }
    }

    /// How updates and draws follow the wall clock.
    pub fn timing(&self) -> Timing {
        self.timing
    }

    /// Changes the timing. A change clears "running slowly".
    pub fn set_timing(&mut self, timing: Timing) {
        if timing != self.timing {
            self.timing = timing;
            self.forget_lag();
        }
    }

    /// The length of a fixed step.
    pub fn target_elapsed_time(&self) -> Duration {
        self.step
    }

    /// Changes the step, from the next update on. A change clears "running slowly".
    ///
    /// # Errors
    /// If the step is under 0.1 ms or over 60 s.
    pub fn set_target_elapsed_time(&mut self, step: Duration) -> Result<()> {
        if !Self::STEPS.contains(&step) {
            return Err(Error::invalid(format!(
                "the target elapsed time is {step:?}: it must be from {:?} to {:?}",
                Self::STEPS.start(),
                Self::STEPS.end()
            )));
        }
        if step != self.step {
            self.step = step;
            self.forget_lag();
        }
        Ok(())
    }

    /// Skips the next draw. Several calls before it count as one.
    pub fn suppress_draw(&mut self) {
        self.draw_suppressed = true;
    }

    /// Forgets the time that updates have not yet covered, which ends any catching up.
    pub fn reset_elapsed_time(&mut self) {
        self.accumulated = Duration::ZERO;
    }

    /// Starts a frame, given the wall time since the last one.
    pub fn advance(&mut self, passed: Duration) {
        // A step longer than the cap must still come round.
        let long_step = self.timing != Timing::Variable && self.step > Self::MAX_ELAPSED;
        let cap = if long_step { self.step + Self::MAX_ELAPSED } else { Self::MAX_ELAPSED };
        self.accumulated = self.accumulated.saturating_add(passed).min(cap);
        self.frame = FrameSoFar { open: true, ..FrameSoFar::default() };
    }

    /// The time for the frame's next update, or `None` when it has had them all.
    pub fn next_update(&mut self) -> Option<GameTime> {
        let (due, elapsed) = match self.timing {
            Timing::Variable => (self.frame.updates == 0, self.accumulated),
            Timing::Fixed | Timing::Interpolated => (self.accumulated >= self.step, self.step),
        };
        if !(self.frame.open && due) {
            return None;
        }
        self.accumulated -= elapsed;
        self.total += elapsed;
        self.frame.updates += 1;
        self.frame.elapsed += elapsed;
        Some(self.time(elapsed, 1.0))
    }

    /// Ends the frame. Gives the time for its draw, or `None` if it has none.
    pub fn next_draw(&mut self) -> Option<GameTime> {
        let frame = std::mem::take(&mut self.frame);
        if !frame.open || (frame.updates == 0 && self.draws_need_an_update()) {
            return None;
        }
        if !frame.step_changed {
            self.count_lag(frame.updates);
        }
        let interpolation = match self.timing {
            Timing::Interpolated => self.accumulated.div_duration_f32(self.step).min(1.0),
            Timing::Fixed | Timing::Variable => 1.0,
        };
        let suppressed = std::mem::take(&mut self.draw_suppressed);
        (!suppressed).then(|| self.time(frame.elapsed, interpolation))
    }

    /// The wall time that must pass before a frame has an update. A loop can sleep this long.
    pub fn until_update(&self) -> Duration {
        match self.timing {
            Timing::Variable => Duration::ZERO,
            Timing::Fixed | Timing::Interpolated => self.step.saturating_sub(self.accumulated),
        }
    }

    /// The wall time that updates have not yet covered.
    #[cfg(feature = "window")]
    pub(crate) fn remainder(&self) -> Duration {
        self.accumulated
    }

    /// Before the first update there is nothing to interpolate.
    pub(crate) fn draws_need_an_update(&self) -> bool {
        self.timing != Timing::Interpolated || self.total.is_zero()
    }

    fn count_lag(&mut self, updates: u32) {
        self.lag = (self.lag + updates.saturating_sub(1)).min(MAX_LAG);
        self.running_slowly = self.lag >= if self.running_slowly { 1 } else { SLOW_LAG };
        if updates <= 1 {
            self.lag = self.lag.saturating_sub(1);
        }
    }

    fn forget_lag(&mut self) {
        self.lag = 0;
        self.running_slowly = false;
        self.frame.step_changed = true;
    }

    fn time(&self, elapsed: Duration, interpolation: f32) -> GameTime {
        GameTime { elapsed, total: self.total, running_slowly: self.running_slowly, interpolation }
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn frame(clock: &mut Clock, gap: Duration) -> (Vec<GameTime>, Option<GameTime>) {
        clock.advance(gap);
        (std::iter::from_fn(|| clock.next_update()).collect(), clock.next_draw())
    }

    /// The numbers are FNA's, in ticks of 100 ns.
    #[test]
    fn follows_fna_through_a_slow_patch_and_a_stall() {
        let ticks = |time: Duration| time.as_nanos() / 100;
        // Gap, updates, slow in update, draw's elapsed and slow, total, lag, remainder.
        let table = [
            (17, 1, false, Some((166667, false)), 166667, 0, 3333),
            (10, 0, false, None, 166667, 0, 103333),
            (7, 1, false, Some((166667, false)), 333334, 0, 6666),
            (33, 2, false, Some((333334, false)), 666668, 1, 3332),
            (50, 3, false, Some((500001, false)), 1166669, 3, 3331),
            (40, 2, false, Some((333334, false)), 1500003, 4, 69997),
            (34, 2, false, Some((333334, true)), 1833337, 5, 76663),
            (17, 1, true, Some((166667, true)), 2000004, 4, 79996),
            (17, 1, true, Some((166667, true)), 2166671, 3, 83329),
            (17, 1, true, Some((166667, true)), 2333338, 2, 86662),
            (17, 1, true, Some((166667, true)), 2500005, 1, 89995),
            (17, 1, true, Some((166667, true)), 2666672, 0, 93328),
            (17, 1, true, Some((166667, false)), 2833339, 0, 96661),
            (2000, 29, false, Some((4833343, true)), 7666682, 28, 166657),
            (17, 2, true, Some((333334, true)), 8000016, 29, 3323),
        ];
        let mut clock = Clock::new();
        for (gap, count, slow, drawn, total, lag, remainder) in table {
            let before = clock.total;
            let (updates, draw) = frame(&mut clock, ms(gap));
            assert_eq!(updates.len(), count);
            for (index, update) in (1..).zip(updates) {
                assert_eq!(update.elapsed(), Clock::DEFAULT_STEP);
                assert_eq!(update.total(), before + Clock::DEFAULT_STEP * index);
                assert_eq!(update.is_running_slowly(), slow);
            }
            assert_eq!(draw.map(|time| (ticks(time.elapsed()), time.is_running_slowly())), drawn);
            assert!(draw.is_none_or(|time| ticks(time.total()) == total));
            let state = (ticks(clock.total), clock.lag, ticks(clock.accumulated));
            assert_eq!(state, (total, lag, remainder));
        }
    }

    #[test]
    fn running_slowly_ends_within_31_good_frames() {
        let mut clock = Clock::new();
        for _ in 0..100 {
            frame(&mut clock, Clock::DEFAULT_STEP * 10);
        }
        let slow = (0..100).map(|_| frame(&mut clock, Clock::DEFAULT_STEP).1.unwrap());
        assert_eq!(slow.filter(|time| time.is_running_slowly()).count(), 30);
    }

    #[test]
    fn only_a_change_of_step_clears_running_slowly() {
        let mut clock = Clock::new();
        frame(&mut clock, ms(400));
        clock.advance(ms(400));
        clock.set_target_elapsed_time(Clock::DEFAULT_STEP).unwrap();
        assert!(clock.next_update().unwrap().is_running_slowly());
        clock.set_target_elapsed_time(ms(50)).unwrap();
        let rest: Vec<_> = std::iter::from_fn(|| clock.next_update()).collect();
        assert!(rest.iter().all(|time| time.elapsed() == ms(50) && !time.is_running_slowly()));
        let draw = clock.next_draw().unwrap();
        assert_eq!(draw.elapsed(), Clock::DEFAULT_STEP + ms(50) * rest.len() as u32);
        assert!(!draw.is_running_slowly());
    }

    #[test]
    fn a_variable_step_is_the_capped_gap() {
        let mut clock = Clock::new();
        clock.set_timing(Timing::Variable);
        for (gap, seen) in [(ms(3), ms(3)), (ms(0), ms(0)), (Duration::MAX, ms(500))] {
            let (updates, draw) = frame(&mut clock, gap);
            assert_eq!(updates, [draw.unwrap()]);
            assert_eq!(updates[0].elapsed(), seen);
        }
    }

    #[test]
    fn suppressing_skips_one_draw_and_its_time() {
        let mut clock = Clock::new();
        clock.suppress_draw();
        clock.suppress_draw();
        assert_eq!(frame(&mut clock, ms(1)).1, None);
        assert_eq!(frame(&mut clock, ms(17)).1, None);
        assert_eq!(frame(&mut clock, ms(17)).1.unwrap().elapsed(), Clock::DEFAULT_STEP);
    }

    #[test]
    fn resetting_ends_the_catching_up() {
        let mut clock = Clock::new();
        clock.advance(ms(400));
        clock.next_update().unwrap();
        clock.reset_elapsed_time();
        assert_eq!(clock.next_update(), None);
        assert_eq!(clock.next_draw().unwrap().total(), Clock::DEFAULT_STEP);
        assert_eq!(clock.until_update(), Clock::DEFAULT_STEP);
    }

    #[test]
    fn interpolated_frames_draw_without_an_update() {
        let mut clock = Clock::new();
        clock.set_timing(Timing::Interpolated);
        clock.set_target_elapsed_time(ms(40)).unwrap();
        let mut fraction = || frame(&mut clock, ms(30)).1.map(GameTime::interpolation);
        let seen = [(); 4].map(|()| fraction().map(|fraction| (fraction * 100.0).round()));
        assert_eq!(seen, [None, Some(50.0), Some(25.0), Some(0.0)]);
    }

    #[test]
    fn a_step_above_the_cap_runs_and_an_absurd_one_is_refused() {
        let mut clock = Clock::new();
        clock.set_target_elapsed_time(ms(2000)).unwrap();
        assert_eq!(frame(&mut clock, ms(1900)).0.len(), 0);
        assert_eq!(frame(&mut clock, ms(90_000)).0.len(), 1);
        for step in [Duration::ZERO, Duration::from_nanos(1), Duration::MAX] {
            let error = clock.set_target_elapsed_time(step).unwrap_err().to_string();
            assert!(error.contains(&format!("{step:?}")) && error.contains("60s"), "{error}");
        }
    }
}
