//! What happened during an update.

use super::{Animation, AnimationPlayer};
use crate::base::AnimationDirection;

/// Something that happened while an [`AnimationPlayer`](super::AnimationPlayer) advanced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnimationEvent {
    /// It entered the frame with this [index](super::AnimationPlayer::frame_index), even if the
    /// update was so long that the frame is never seen.
    Frame(usize),
    /// The cycle began again. The event for its first frame follows.
    Looped,
    /// The animation ended, as one that loops does only after
    /// [`play_once`](AnimationPlayer::play_once), `queue` or `finish_cycle`. Any events after this
    /// one belong to the queued animation.
    Finished,
}

/// The events of one [`update`](super::AnimationPlayer::update), in order.
///
/// They are worked out as they are asked for. It neither allocates nor borrows the player, so it
/// costs nothing to ignore, and the loop over it may call [`play`](super::AnimationPlayer::play).
#[derive(Clone, Debug)]
pub struct AnimationEvents {
    pub(super) current: Run,
    pub(super) queued: Run,
    /// The animation that the queued one took over from. The player has the other, and to hold that
    /// too would cost every update a reference count.
    pub(super) replaced: Option<Animation>,
}

impl AnimationEvents {
    /// Each event with the animation that it belongs to, for the player that was just updated. It
    /// does not keep the player borrowed.
    ///
    /// ```
    /// # use spritebatch::*;
    /// # fn update(player: &mut AnimationPlayer, attack: &Animation, elapsed: std::time::Duration) {
    /// for (animation, event) in player.update(elapsed).with_animation(player) {
    ///     if animation == *attack && event == AnimationEvent::Frame(2) {
    ///         println!("hit");
    ///     }
    /// }
    /// # }
    /// ```
    pub fn with_animation(
        mut self,
        player: &AnimationPlayer,
    ) -> impl Iterator<Item = (Animation, AnimationEvent)> + use<> {
        let last = player.animation().clone();
        std::iter::from_fn(move || match self.current.next() {
            Some(event) => Some((self.replaced.as_ref().unwrap_or(&last).clone(), event)),
            None => self.queued.next().map(|event| (last.clone(), event)),
        })
    }
}

impl Iterator for AnimationEvents {
    type Item = AnimationEvent;

    #[inline]
    fn next(&mut self) -> Option<AnimationEvent> {
        self.current.next().or_else(|| self.queued.next())
    }
}

impl std::iter::FusedIterator for AnimationEvents {}

/// A stretch of one animation.
#[derive(Clone, Debug)]
pub(super) struct Run {
    /// The steps to enter after `step`.
    pub remaining: u64,
    pub step: u32,
    pub frames: u32,
    pub direction: AnimationDirection,
    /// Whether `step` itself is to be reported.
    pub opening: bool,
    /// Whether the loop into the next step has been reported.
    pub looped: bool,
    /// Whether the last of these steps is the animation's last.
    pub reaches_last: bool,
    pub finished: bool,
}

impl Run {
    pub const NOTHING: Self = Self {
        remaining: 0,
        step: 0,
        frames: 1,
        direction: AnimationDirection::Forward,
        opening: false,
        looped: false,
        reaches_last: false,
        finished: false,
    };

    #[inline]
    fn next(&mut self) -> Option<AnimationEvent> {
        if !std::mem::take(&mut self.opening) {
            if self.remaining == 0 {
                return std::mem::take(&mut self.finished).then_some(AnimationEvent::Finished);
            }
            let wraps = self.step + 1 == self.direction.steps_in_cycle(self.frames);
            // A ping-pong that comes to rest on its first frame has not begun another cycle.
            let rests =
                self.reaches_last && self.remaining == 1 && self.direction.bounces(self.frames);
            self.looped = wraps && !rests && !self.looped;
            if self.looped {
                return Some(AnimationEvent::Looped);
            }
            self.step = if wraps { 0 } else { self.step + 1 };
            self.remaining -= 1;
        }
        Some(AnimationEvent::Frame(self.direction.frame_at(self.frames, self.step) as usize))
    }
}
