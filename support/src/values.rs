//! Numbers that many tests use.

use std::time::Duration;

pub const BAD_NUMBERS: [f32; 8] =
    [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, f32::MIN_POSITIVE, 0.0, -3.0];

pub fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

