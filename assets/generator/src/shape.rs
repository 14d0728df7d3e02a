//! Shapes to paint, and arithmetic that gives the same bits on every platform.

use glam::{Vec2, vec2};

/// A set of points, with a box around it.
pub struct Shape {
    pub min: Vec2,
    pub max: Vec2,
    inside: Box<dyn Fn(Vec2) -> bool>,
}

impl Shape {
    pub fn new(min: Vec2, max: Vec2, inside: impl Fn(Vec2) -> bool + 'static) -> Self {
        Self { min, max, inside: Box::new(inside) }
    }

    pub fn rect(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::new(vec2(x, y), vec2(x + width, y + height), |_| true)
    }

    pub fn ellipse(center: Vec2, radii: Vec2) -> Self {
        Self::new(center - radii, center + radii, move |p| ((p - center) / radii).length() <= 1.0)
    }

    pub fn disc(center: Vec2, radius: f32) -> Self {
        Self::ellipse(center, Vec2::splat(radius))
    }

    /// A line with round ends, whose radius tapers from one to the other.
    pub fn limb(from: Vec2, to: Vec2, from_radius: f32, to_radius: f32) -> Self {
        let (reach, along) = (from_radius.max(to_radius), to - from);
        Self::new(from.min(to) - reach, from.max(to) + reach, move |p| {
            let t = ((p - from).dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
            p.distance(from + along * t) <= from_radius + (to_radius - from_radius) * t
        })
    }

    pub fn polygon(corners: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let corners: Vec<Vec2> = corners.into_iter().map(Into::into).collect();
        let min = corners.iter().copied().fold(Vec2::MAX, Vec2::min);
        let max = corners.iter().copied().fold(Vec2::MIN, Vec2::max);
        Self::new(min, max, move |p| {
            let crossed = |(a, b): &(&Vec2, &Vec2)| {
                (a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)
            };
            corners.iter().zip(corners.iter().cycle().skip(1)).filter(crossed).count() % 2 == 1
        })
    }

    /// A doorway or a headstone: straight sides and a round top.
    pub fn arch(x: f32, y: f32, width: f32, height: f32) -> Self {
        let radius = width / 2.0;
        Self::disc(vec2(x + radius, y + radius), radius).or(Self::rect(
            x,
            y + radius,
            width,
            height - radius,
        ))
    }

    pub fn or(self, other: Self) -> Self {
        let (min, max) = (self.min.min(other.min), self.max.max(other.max));
        Self::new(min, max, move |p| self.contains(p) || other.contains(p))
    }

    pub fn minus(self, other: Self) -> Self {
        self.only(move |p| !other.contains(p))
    }

    pub fn only(self, keep: impl Fn(Vec2) -> bool + 'static) -> Self {
        Self::new(self.min, self.max, move |p| self.contains(p) && keep(p))
    }

    pub fn contains(&self, p: Vec2) -> bool {
        p.cmpge(self.min).all() && p.cmplt(self.max).all() && (self.inside)(p)
    }
}

/// The sine of a number of turns, by Bhaskara's formula: `f32::sin` differs between platforms.
pub fn wave(turns: f32) -> f32 {
    let half_turns = turns.rem_euclid(1.0) * 2.0;
    let bump = half_turns.fract() * (1.0 - half_turns.fract());
    16.0 * bump / (5.0 - 4.0 * bump) * if half_turns < 1.0 { 1.0 } else { -1.0 }
}

/// `vector` turned clockwise.
pub fn turned(vector: Vec2, degrees: f32) -> Vec2 {
    vec2(wave(degrees / 360.0 + 0.25), wave(degrees / 360.0)).rotate(vector)
}

/// A repeatable stream of random numbers.
pub struct Dice(pub u32);

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let mixed = (self.0 ^ (self.0 >> 15)).wrapping_mul(0x2c1b_3c6d);
        low + (high - low) * (mixed >> 16) as f32 / 65_536.0
    }
}

/// Whether this pixel is one of the `share` that an ordered dither picks.
pub fn dither(p: Vec2, share: f32) -> bool {
    const ORDER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    let [x, y] = p.floor().as_ivec2().to_array().map(|side| side.rem_euclid(4) as usize);
    (f32::from(ORDER[y][x]) + 0.5) / 16.0 < share
}
