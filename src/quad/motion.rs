//! How a retained sprite changes with time. `shaders/motion.wgsl` works it out.

use super::Shader;
use super::flag::when;
use crate::base::{Bounds, Color, Error, Result, frames};
use bytemuck::{Pod, Zeroable};
use glam::{Mat2, Vec2};
use std::time::Duration;

/// Later times count as this, so that nanoseconds leave two bits of 64 free.
const MAX_TIME: Duration = Duration::from_hours(100 * 365 * 24);
/// The shader divides by numbers of up to 48 bits.
const MAX_LOOP: Duration = Duration::from_hours(24);

/// Bits of a [`Course`]'s lifetime, and of an animated instance's source.
pub(crate) mod mode {
    crate::quad::flag::shared_with_wgsl! {
        /// These two are in the lifetime's high word.
        LOOPS = 1 << 31;
        ANIMATED = 1 << 30;

        /// The instance's size is what a frame is stretched to, and not its scale.
        SIZED = 1;
        OWN_ORIGIN = 1 << 1;
        ANCHORED = 1 << 2;
        MIRROR_X = 1 << 3;
        MIRROR_Y = 1 << 4;
        /// The bits from here up hold the reel's number.
        REEL_SHIFT = 8;
    }
}

/// When a sprite of a [`Retained`](crate::Retained) is shown, and how it changes with its age.
/// [`Sprites::draw_moving`](crate::Sprites::draw_moving) takes it.
///
/// Without a lifetime, its fade and scale keep their first values.
/// A sprite whose motion has a NaN or infinite number, other than the speed, is not drawn.
/// Times above 100 years count as that.
///
/// ```
/// # use spritebatch::*;
/// # use std::time::Duration;
/// let spark = Motion::new()
///     .start(Duration::from_secs(3))
///     .velocity(vec2(40.0, -200.0))
///     .acceleration(vec2(0.0, 300.0))
///     .lifetime(Duration::from_millis(800))
///     .fade(Color::WHITE, Color::TRANSPARENT);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Motion {
    start: Duration,
    lifetime: Option<Duration>,
    looping: bool,
    speed: f32,
    velocity: Vec2,
    acceleration: Vec2,
    spin: f32,
    scale: [f32; 2],
    fade: [Color; 2],
}

impl Default for Motion {
    fn default() -> Self {
        Self::new()
    }
}

impl Motion {
    /// Starts at time zero, stays where it is, and lives for ever.
    pub const fn new() -> Self {
        Self {
            start: Duration::ZERO,
            lifetime: None,
            looping: false,
            speed: 1.0,
            velocity: Vec2::ZERO,
            acceleration: Vec2::ZERO,
            spin: 0.0,
            scale: [1.0; 2],
            fade: [Color::WHITE; 2],
        }
    }

    /// The time at which its age is zero. It is not drawn before that.
    pub const fn start(self, start: Duration) -> Self {
        Self { start, ..self }
    }

    /// The speed of its animation, as in
    /// [`AnimationPlayer::set_speed`](crate::AnimationPlayer::set_speed). The rest goes by its age.
    pub const fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// In the batch's units a second, at the start.
    pub const fn velocity(self, velocity: Vec2) -> Self {
        Self { velocity, ..self }
    }

    /// What each second adds to the velocity.
    pub const fn acceleration(self, acceleration: Vec2) -> Self {
        Self { acceleration, ..self }
    }

    /// Clockwise about the sprite's position, in radians a second.
    pub const fn spin(self, spin: f32) -> Self {
        Self { spin, ..self }
    }

    /// The age from which it is no longer drawn.
    pub const fn lifetime(self, lifetime: Duration) -> Self {
        Self { lifetime: Some(lifetime), ..self }
    }

    /// Whether it starts again, animation and all, at the end of each lifetime. The lifetime may
    /// then be up to 24 hours.
    pub const fn looping(self, looping: bool) -> Self {
        Self { looping, ..self }
    }

    /// Multiplies its tint by a colour that changes evenly over its lifetime.
    pub const fn fade(self, from: Color, to: Color) -> Self {
        Self { fade: [from, to], ..self }
    }

    /// Scales it about the sprite's position, by a factor that changes evenly over its lifetime.
    pub const fn scale(self, from: f32, to: f32) -> Self {
        Self { scale: [from, to], ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        match self.lifetime {
            Some(lifetime) if self.looping && lifetime > MAX_LOOP => {
                Err(Error::too_large(format!(
                    "a looping lifetime of {lifetime:?} is above the limit of 24 hours: shorten it"
                )))
            }
            _ => Ok(()),
        }
    }

    /// The same motion, seen through a transform.
    pub(crate) fn transformed(self, matrix: Mat2) -> Self {
        let (velocity, acceleration) = (matrix * self.velocity, matrix * self.acceleration);
        Self { velocity, acceleration, spin: self.spin * matrix.determinant().signum(), ..self }
    }

    pub(crate) fn rate(&self) -> u32 {
        frames::rate(self.speed)
    }

    /// For a quad of a sprite whose position is `pivot`.
    pub(crate) fn course(&self, pivot: Vec2, is_animated: bool) -> Course {
        let Self { velocity, acceleration, spin, scale, fade, .. } = *self;
        let numbers = [velocity, acceleration, pivot, Vec2::splat(spin), scale.into()];
        let lifetime = match numbers.iter().all(|number| number.is_finite()) {
            true => self.lifetime.map_or(u64::MAX >> 2, nanos),
            false => 0,
        };
        let loops = self.looping && self.lifetime.is_some() && lifetime > 0;
        let modes = when(loops, mode::LOOPS) | when(is_animated, mode::ANIMATED);
        let turns = f64::from(spin) / std::f64::consts::TAU / 1e9;
        Course {
            start: nanos(self.start),
            lifetime: lifetime | u64::from(modes) << 32,
            velocity,
            acceleration,
            spin: ((turns - turns.round()) * 2f64.powi(64)) as i64,
            scale,
            fade,
            pivot,
        }
    }
}

/// A time as the shader counts it.
pub(crate) fn nanos(time: Duration) -> u64 {
    time.min(MAX_TIME).as_nanos() as u64
}

/// A [`Motion`] as the device gets it. It ends each record of a retained batch that moves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Course {
    start: u64,
    lifetime: u64,
    velocity: Vec2,
    acceleration: Vec2,
    /// In 2^-64 of a turn each nanosecond, so that whole turns overflow and leave no error.
    spin: i64,
    scale: [f32; 2],
    fade: [Color; 2],
    pivot: Vec2,
}

impl Shader {
    /// Its stride, with a course after each quad if they move.
    pub(crate) const fn stride_if(self, moves: bool) -> usize {
        self.stride() + if moves { size_of::<Course>() } else { 0 }
    }
}

impl Course {
    pub(crate) fn is_animated(&self) -> bool {
        self.has(mode::ANIMATED)
    }

    /// In nanoseconds, as the time is.
    pub(crate) fn age(&self, time: u64) -> u64 {
        let elapsed = time.saturating_sub(self.start);
        if self.has(mode::LOOPS) { elapsed % self.lifetime() } else { elapsed }
    }

    /// Bounds that hold, at every age, a quad that has these at rest.
    pub(crate) fn sweep(&self, mut body: Bounds) -> Bounds {
        if self.spin != 0 || self.scale != [1.0; 2] {
            let arm = (body.min - self.pivot).abs().max((body.max - self.pivot).abs());
            let radius = arm.length() * Vec2::from(self.scale).abs().max_element();
            body = Bounds { min: self.pivot - radius, max: self.pivot + radius };
        }
        let (velocity, pull) = (self.velocity, self.acceleration / 2.0);
        let end = Vec2::splat(self.lifetime() as f32 / 1e9);
        let turn = Vec2::select(pull.cmpeq(Vec2::ZERO), end, -velocity / self.acceleration);
        let [a, b] = [end, turn.clamp(Vec2::ZERO, end)].map(|age| (velocity + pull * age) * age);
        // The shader rounds in its own way.
        let slack = (velocity.abs() + pull.abs() * end) * end * 1e-6;
        let min = body.min + a.min(b).min(Vec2::ZERO) - slack;
        let max = body.max + a.max(b).max(Vec2::ZERO) + slack;
        if (max - min).is_finite() { Bounds { min, max } } else { Bounds::EVERYWHERE }
    }

    fn lifetime(&self) -> u64 {
        self.lifetime & u64::MAX >> 2
    }

    fn has(&self, mode: u32) -> bool {
        (self.lifetime >> 32) as u32 & mode != 0
    }
}
