//! The order in which an animation shows its frames.

/// The order in which an animation shows its frames, as in Aseprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnimationDirection {
    /// 0 1 2, 0 1 2, …
    #[default]
    Forward,
    /// 2 1 0, 2 1 0, …
    Reverse,
    /// 0 1 2 1, 0 1 2 1, …
    PingPong,
    /// 2 1 0 1, 2 1 0 1, …
    PingPongReverse,
}

// A step is one showing of one frame. `frames` is never 0.
impl AnimationDirection {
    #[inline]
    pub(crate) fn bounces(self, frames: u32) -> bool {
        matches!(self, Self::PingPong | Self::PingPongReverse) && frames > 1
    }

    #[inline]
    pub(crate) fn steps_in_cycle(self, frames: u32) -> u32 {
        if self.bounces(frames) { 2 * frames - 2 } else { frames }
    }

    /// A ping-pong pass goes one way, and shares its first frame with the pass before.
    pub(crate) fn steps_in_passes(self, frames: u32, passes: u32) -> u64 {
        let shared = u64::from(self.bounces(frames));
        (u64::from(frames) - shared) * u64::from(passes) + shared
    }

    /// The frame shown at a step of the cycle.
    #[inline]
    pub(crate) fn frame_at(self, frames: u32, step: u32) -> u32 {
        let from_start = if step < frames { step } else { 2 * frames - 2 - step };
        match self {
            Self::Forward | Self::PingPong => from_start,
            Self::Reverse | Self::PingPongReverse => frames - 1 - from_start,
        }
    }
}
