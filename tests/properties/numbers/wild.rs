//! The numbers.

use spritebatch::{Bounds, Rect, UVec2, Vec2, uvec2, vec2};
use std::time::Duration;

pub const NOT_FINITE: [f32; 4] = [f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
/// The squares of 1e-30 and 1e30 do not fit, and 1e-40 is subnormal.
pub const EXTREME: [f32; 11] =
    [0.0, -0.0, -1.0, 1e-40, f32::MIN_POSITIVE, 1e-30, 1e9, 1e30, -1e30, f32::MAX, f32::MIN];
pub const SIGNED: [i32; 6] = [i32::MIN, -3, 0, 3, 40_000, i32::MAX];
pub const UNSIGNED: [u32; 7] = [0, 1, 3, 65_536, i32::MAX as u32, 1 << 31, u32::MAX];
pub const COUNTS: [usize; 5] = [0, 1, u32::MAX as usize, usize::MAX / 2 + 1, usize::MAX];
pub const DURATIONS: [Duration; 6] = [
    Duration::ZERO,
    Duration::from_nanos(1),
    Duration::from_hours(25),
    Duration::from_nanos(u64::MAX),
    Duration::from_secs(u64::MAX / 2),
    Duration::MAX,
];

pub fn floats() -> impl Iterator<Item = f32> + Clone {
    NOT_FINITE.into_iter().chain(EXTREME)
}

/// The number in either place, and in both.
pub fn vectors_with(n: f32) -> [Vec2; 3] {
    [vec2(n, 7.0), vec2(7.0, n), vec2(n, n)]
}

pub fn vectors() -> impl Iterator<Item = Vec2> + Clone {
    floats().flat_map(vectors_with)
}

pub fn bounds_with(n: f32) -> [Bounds; 5] {
    [
        Bounds::new(n, 2.0, 9.0, 9.0),
        Bounds::new(2.0, 2.0, 9.0, n),
        Bounds::new(n, n, n, n),
        Bounds { min: vec2(2.0, n), max: vec2(9.0, 9.0) },
        Bounds { min: Vec2::splat(-n), max: Vec2::splat(n) },
    ]
}

pub fn bounds() -> impl Iterator<Item = Bounds> + Clone {
    floats().flat_map(bounds_with)
}

pub fn pairs<T: Copy, const N: usize>(values: [T; N]) -> impl Iterator<Item = (T, T)> + Clone {
    values.into_iter().flat_map(move |first| values.map(|second| (first, second)))
}

pub fn sizes() -> impl Iterator<Item = UVec2> + Clone {
    pairs(UNSIGNED).map(|(x, y)| uvec2(x, y))
}

/// Each start with each length: across, down and both ways.
pub fn rects() -> impl Iterator<Item = Rect> + Clone {
    pairs(SIGNED).flat_map(|(start, length)| {
        [
            Rect::new(start, 1, length, 3),
            Rect::new(1, start, 3, length),
            Rect::new(start, start, length, length),
        ]
    })
}

/// What is tried, and a function of the wild value.
pub type Case<Subject, Value, Output> = (Subject, fn(Value) -> Output);
