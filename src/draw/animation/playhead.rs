//! A position on a timeline, and how it moves.

use super::events::Run;
use super::timeline::Timeline;
use std::hint::select_unpredictable;

const ENDLESS: u64 = u64::MAX;

#[derive(Clone)]
pub(super) struct Playhead {
    /// Ticks since the cycle began.
    pub time: u64,
    /// How many more steps will be entered before the end.
    pub ahead: u64,
    pub step: u32,
    /// Whether the current step has yet to be reported.
    pub unreported: bool,
    pub stopping: bool,
    pub paused: bool,
    pub finished: bool,
}

impl Playhead {
    pub fn start(timeline: &Timeline) -> Self {
        Self::at_step(timeline, 0)
    }

    /// At the very start of a step of the first cycle, which playback must reach.
    pub fn at_step(timeline: &Timeline, step: u32) -> Self {
        Self {
            time: timeline.start_of(step),
            ahead: timeline.last_step().map_or(ENDLESS, |last| last - u64::from(step)),
            step,
            unreported: true,
            stopping: false,
            paused: false,
            finished: false,
        }
    }

    /// Where it would be after `ticks`, but short of finishing, which only an update can report.
    pub fn at_time(timeline: &Timeline, ticks: u128) -> Self {
        let mut head = Self::start(timeline);
        head.advance(timeline, ticks);
        Self { unreported: true, finished: false, ..head }
    }

    /// The same place in another edition of its animation: the same step of the same cycle, or the
    /// last that there is.
    pub fn moved(&self, old: &Timeline, new: &Timeline) -> Self {
        let steps = new.steps.len() as u64;
        let passed = old.last_step().filter(|_| !self.stopping).map_or(0, |last| last - self.ahead);
        let cycles = passed / old.steps.len() as u64;
        let has_end = self.stopping || new.last_step().is_some();
        let last =
            if self.stopping { steps - 1 } else { ENDLESS }.min(new.last_step().unwrap_or(ENDLESS));
        let finished = self.finished && has_end;
        let place = if finished {
            last
        } else {
            (cycles * steps + u64::from(self.step).min(steps - 1)).min(last)
        };
        let step = (place % steps) as u32;
        let into_step = if finished { ENDLESS } else { self.time - old.start_of(self.step) };
        Self {
            time: new.start_of(step).saturating_add(into_step).min(new.steps[step as usize].end),
            ahead: if has_end { last - place } else { ENDLESS },
            step,
            finished,
            ..*self
        }
    }

    pub fn finish_cycle(&mut self, timeline: &Timeline) {
        self.stopping = true;
        self.ahead = self.ahead.min(timeline.steps.len() as u64 - 1 - u64::from(self.step));
    }

    /// The usual update, which enters at most one step and does not finish. For any other it does
    /// nothing, and [`advance`](Self::advance) is needed.
    ///
    /// Which players of a crowd change frame cannot be predicted, so that choice is not a branch.
    #[inline(always)]
    pub fn nudge(&mut self, timeline: &Timeline, ticks: u64) -> Option<Run> {
        let (from, time) = (self.step, self.time + ticks);
        let step = timeline.steps.get(from as usize)?;
        if time > (if self.ahead == 0 { step.end } else { step.next_end }) || self.unreported {
            return None;
        }
        let moved = time > step.end;
        self.step = select_unpredictable(moved, step.next, from);
        self.time = time - select_unpredictable(moved & (step.next == 0), step.end, 0);
        self.ahead -= u64::from(moved & (self.ahead != ENDLESS));
        Some(self.run(timeline, from, moved.into()))
    }

    #[inline(always)]
    fn run(&self, timeline: &Timeline, from: u32, moved: u64) -> Run {
        Run {
            remaining: moved,
            step: from,
            frames: timeline.frames,
            direction: timeline.direction,
            reaches_last: self.ahead == 0,
            ..Run::NOTHING
        }
    }

    /// Returns what happened and, once it has finished, the ticks that are left over.
    pub fn advance(&mut self, timeline: &Timeline, ticks: u128) -> (Run, u128) {
        if self.finished {
            return (Run::NOTHING, ticks);
        }
        let from = self.step;
        let time = u128::from(self.time) + ticks;
        let (cycles, step, time_in_cycle) = timeline.locate(time, from);
        let passed =
            cycles.saturating_mul(timeline.steps.len() as u128).saturating_add(step.into());
        let mut moved = u64::try_from(passed - u128::from(from)).unwrap_or(ENDLESS);
        let mut left_over = 0;
        if moved > self.ahead {
            moved = self.ahead;
            let (end, last) = timeline.end_of(u64::from(from) + moved);
            (self.step, self.time) = (last, timeline.steps[last as usize].end);
            (self.finished, left_over) = (true, time - end);
        } else {
            (self.step, self.time) = (step, time_in_cycle);
        }
        if self.ahead != ENDLESS {
            self.ahead -= moved;
        }
        let opening = std::mem::take(&mut self.unreported);
        (Run { opening, finished: self.finished, ..self.run(timeline, from, moved) }, left_over)
    }
}
