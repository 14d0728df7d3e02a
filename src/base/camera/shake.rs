//! A camera's shake.

use glam::{Vec2, vec2};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Shake {
    distance: f32,
    duration: Duration,
    left: Duration,
}

impl Shake {
    /// Starts again, unless what is left of this one is stronger.
    pub(super) fn start(&mut self, distance: f32, duration: Duration) {
        if distance.is_finite() && distance >= self.reach() && !duration.is_zero() {
            *self = Self { distance, duration, left: duration };
        }
    }

    pub(super) fn advance(&mut self, elapsed: Duration) {
        self.left = self.left.saturating_sub(elapsed);
    }

    /// It depends on the time alone, so it is the same in every run and at every frame rate.
    pub(super) fn offset(&self) -> Vec2 {
        // Waves of 10 to 20 a second that never fall into step.
        let wave = |rate: f64, phase: f64| (self.left.as_secs_f64() * rate + phase).sin() as f32;
        vec2(wave(67.0, 1.0) + wave(113.0, 0.0), wave(79.0, 0.0) + wave(103.0, 2.0)) / 2.0
            * self.reach()
    }

    fn reach(&self) -> f32 {
        if self.left.is_zero() {
            0.0
        } else {
            self.distance * self.left.div_duration_f32(self.duration)
        }
    }
}
