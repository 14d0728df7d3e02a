//! Plays animations.

use super::clip::Clip;
use super::events::Run;
use super::playhead::Playhead;
use super::timeline::{self, Timeline};
use super::{Animation, AnimationEvents, PlacedSlice, SheetFrame};
use crate::base::frames::{self, TICKS_PER_NANO};
use crate::base::live::{self, Live};
use crate::base::{Bounds, Placement, Sprite};
use crate::batch::{Drawable, Quads};
use glam::{Affine2, Vec2};
use std::sync::Arc;
use std::time::Duration;

/// Plays one [`Animation`] at a time. It is small and shares its animations, so give every
/// character its own.
///
/// It advances only in [`update`](Self::update). [`Sprites::draw`](crate::Sprites::draw) draws its
/// current frame, about [`origin`](Self::origin) unless the sprite gives another. To face left on
/// the spot, use [`Sprite::mirror`].
///
/// ```
/// # use spritebatch::*;
/// # use std::time::Duration;
/// fn run(player: &mut AnimationPlayer, run: &Animation, elapsed: Duration) {
///     player.play(run); // carries on if it is already playing
///     for event in player.update(elapsed) {
///         if event == AnimationEvent::Frame(3) {
///             println!("footstep");
///         }
///     }
/// }
/// ```
#[derive(Clone)]
pub struct AnimationPlayer {
    animation: Animation,
    queued: Option<Animation>,
    head: Playhead,
    /// Ticks for each nanosecond.
    rate: u32,
}

impl AnimationPlayer {
    /// A player at the start of an animation.
    pub fn new(animation: &Animation) -> Self {
        let animation = animation.now();
        let head = Playhead::start(&animation.0.timeline);
        Self { animation: animation.clone(), queued: None, head, rate: TICKS_PER_NANO }
    }

    /// Starts an animation from its beginning, and forgets any queued one. If it is the current
    /// animation, nothing changes, even if it has finished. Speed and pause are kept.
    #[inline]
    pub fn play(&mut self, animation: &Animation) {
        if self.animation != *animation {
            self.animation = animation.now().clone();
            self.restart();
        }
    }

    /// Plays one cycle of an animation from its beginning, whatever its repeat count and even if it
    /// is the current one, and forgets any queued one. Then it holds its last frame and reports
    /// [`Finished`](super::AnimationEvent::Finished).
    pub fn play_once(&mut self, animation: &Animation) {
        self.play(animation);
        self.restart();
        self.finish_cycle();
    }

    /// Whether this is the current animation, and has not finished.
    #[inline]
    pub fn is_playing(&self, animation: &Animation) -> bool {
        self.animation == *animation && !self.head.finished
    }

    /// As [`play`](Self::play), but starts as far through the new cycle as it was through the old
    /// one, so that a walk becomes a run in mid-stride. A frame index that does not change is not
    /// reported again. After a finished animation, the new one starts from its beginning.
    pub fn play_in_phase(&mut self, animation: &Animation) {
        self.catch_up();
        let animation = animation.now();
        if self.animation == *animation || self.head.finished {
            return self.play(animation);
        }
        let (old, new) = (self.timeline(), &animation.0.timeline);
        let mut time =
            (u128::from(self.head.time) * u128::from(new.cycle)).div_ceil(old.cycle.into());
        // A step includes its end, so the very start of one would fall back to the one before.
        time += u128::from(self.head.step > 0 && self.head.time == old.start_of(self.head.step));
        let mut head = Playhead::at_time(new, time);
        head.unreported =
            self.head.unreported || new.frame_at(head.step) != old.frame_at(self.head.step);
        (self.animation, self.queued) = (animation.clone(), None);
        self.move_to(head);
    }

    /// Plays this animation when the current one ends, with no time lost between them. One that
    /// loops for ever ends with its current cycle. It replaces any that was queued before.
    pub fn queue(&mut self, animation: &Animation) {
        if self.queued.as_ref() != Some(animation) {
            self.queued = Some(animation.clone());
        }
        if self.animation.is_looping() {
            self.finish_cycle();
        }
    }

    /// Stops repeating: the animation finishes at the end of its current cycle.
    pub fn finish_cycle(&mut self) {
        self.catch_up();
        self.head.finish_cycle(&self.animation.0.timeline);
    }

    /// Goes back to the beginning, undoing [`queue`](Self::queue), [`play_once`](Self::play_once) and
    /// [`finish_cycle`](Self::finish_cycle).
    pub fn restart(&mut self) {
        self.queued = None;
        self.animation.catch_up();
        self.move_to(Playhead::start(self.timeline()));
    }

    /// Jumps to where it would be this long after the beginning, at speed 1. Nothing on the way is
    /// reported. The next update reports the frame that it lands on, and any end that follows.
    ///
    /// The instant between two frames belongs to the earlier one: to land on a frame's start, use
    /// [`seek_frame`](Self::seek_frame).
    pub fn seek(&mut self, time: Duration) {
        self.catch_up();
        self.jump(Playhead::at_time(self.timeline(), timeline::ticks(time)));
    }

    /// Jumps to the start of a frame's first showing. An index past the last frame means the last.
    pub fn seek_frame(&mut self, index: usize) {
        self.catch_up();
        let timeline = self.timeline();
        let index = index.min(self.frame_count() - 1) as u32;
        // The first pass is its own inverse, whichever way it runs.
        self.jump(Playhead::at_step(timeline, timeline.frame_at(index)));
    }

    fn jump(&mut self, mut head: Playhead) {
        if self.head.stopping {
            head.finish_cycle(self.timeline());
        }
        self.move_to(head);
    }

    /// Moves on to the latest edition of its animation. The head is a place in the one that it holds.
    #[inline(always)]
    fn catch_up(&mut self) {
        if live::has_reloaded() {
            self.follow_reload();
        }
    }

    #[cold]
    fn follow_reload(&mut self) {
        if self.animation.link().is_behind() {
            let new = self.animation.now().clone();
            self.head = self.head.moved(self.timeline(), &new.0.timeline);
            self.animation = new;
        }
    }

    /// The clip and the step that it would have after catching up.
    #[inline(always)]
    fn place(&self) -> (&Clip, u32) {
        if live::has_reloaded() {
            self.place_after_reload()
        } else {
            (&self.animation.0, self.head.step)
        }
    }

    #[cold]
    fn place_after_reload(&self) -> (&Clip, u32) {
        let new = &self.animation.now().0;
        match Arc::ptr_eq(new, &self.animation.0) {
            true => (new, self.head.step),
            false => (new, self.head.moved(self.timeline(), &new.timeline).step),
        }
    }

    fn move_to(&mut self, head: Playhead) {
        self.head = Playhead { paused: self.head.paused, ..head };
    }

    /// Multiplies the time that [`update`](Self::update) is given. It is kept to the nearest
    /// 1/65,536, from 0 to 65,536. NaN and negative speeds count as 0: to play backwards, use
    /// [`Animation::with_direction`].
    #[inline]
    pub fn set_speed(&mut self, speed: f32) {
        self.rate = frames::rate(speed);
    }

    /// Stops or resumes time, keeping the speed.
    #[inline]
    pub fn set_paused(&mut self, paused: bool) {
        self.head.paused = paused;
    }

    /// Advances by `elapsed`, and returns what happened. The events may be ignored.
    ///
    /// A frame ends when its time is exceeded, not when it is reached. A long step skips pictures
    /// but no events, and its length adds nothing to its cost.
    #[inline(always)]
    pub fn update(&mut self, elapsed: Duration) -> AnimationEvents {
        self.catch_up();
        let rate = if self.head.paused { 0 } else { self.rate };
        let ticks = u64::from(elapsed.subsec_nanos()) * u64::from(rate);
        if elapsed.as_secs() == 0
            && !self.head.finished
            && let Some(current) = self.head.nudge(&self.animation.0.timeline, ticks)
        {
            return AnimationEvents { current, queued: Run::NOTHING, replaced: None };
        }
        if self.head.finished && self.queued.is_none() {
            return AnimationEvents { current: Run::NOTHING, queued: Run::NOTHING, replaced: None };
        }
        self.advance(elapsed, rate)
    }

    #[cold]
    fn advance(&mut self, elapsed: Duration, rate: u32) -> AnimationEvents {
        let ticks = elapsed.as_nanos() * u128::from(rate);
        let (current, left_over) = self.head.advance(&self.animation.0.timeline, ticks);
        let (mut queued, mut replaced) = (Run::NOTHING, None);
        if let Some(next) = self.queued.take_if(|_| self.head.finished) {
            replaced = Some(std::mem::replace(&mut self.animation, next));
            self.restart();
            queued = self.head.advance(&self.animation.0.timeline, left_over).0;
        }
        AnimationEvents { current, queued, replaced }
    }

    /// The upright box around the current, untrimmed frame when it is drawn with this sprite.
    pub fn bounds(&self, sprite: impl Into<Sprite>) -> Bounds {
        let sprite = sprite.into();
        let whole = Bounds { min: Vec2::ZERO, max: self.frame_size() };
        sprite.get_exact_source().unwrap_or(whole).transformed(self.transform(sprite))
    }

    /// The current frame's slice of this name, where it lands when drawn with this sprite. It is
    /// `None` if there is none, or it is hidden in this frame.
    pub fn slice(&self, name: &str, sprite: impl Into<Sprite>) -> Option<PlacedSlice<'_>> {
        Some(PlacedSlice::new(self.frame().slice(name)?, self.transform(sprite)))
    }

    /// All the current frame's slices, where they land when drawn with this sprite.
    pub fn slices(&self, sprite: impl Into<Sprite>) -> impl Iterator<Item = PlacedSlice<'_>> {
        let transform = self.transform(sprite);
        self.frame().slices().map(move |slice| PlacedSlice::new(slice, transform))
    }

    /// Takes a point of the current, untrimmed frame to where it lands when drawn with this
    /// sprite, before the batch's own transform.
    pub fn transform(&self, sprite: impl Into<Sprite>) -> Affine2 {
        self.frame().transform(sprite.into())
    }

    /// The current animation.
    #[inline]
    pub fn animation(&self) -> &Animation {
        &self.animation
    }

    /// The animation that will follow it, if there is one.
    pub fn queued(&self) -> Option<&Animation> {
        self.queued.as_ref()
    }

    /// The current frame.
    #[inline]
    pub fn frame(&self) -> &SheetFrame {
        let (clip, step) = self.place();
        &clip.sheet[clip.timeline.steps[step as usize].picture as usize]
    }

    /// The current frame's index in the animation. It counts down while playing in reverse.
    #[inline]
    pub fn frame_index(&self) -> usize {
        let (clip, step) = self.place();
        clip.timeline.frame_at(step) as usize
    }

    /// How many frames the animation has.
    pub fn frame_count(&self) -> usize {
        self.animation.frame_count()
    }

    /// The untrimmed size of the current frame.
    pub fn frame_size(&self) -> Vec2 {
        self.frame().region.size()
    }

    /// The current frame's pivot, or else its bottom centre.
    pub fn origin(&self) -> Vec2 {
        self.frame().origin
    }

    /// How far it is into the current cycle, at speed 1.
    pub fn time(&self) -> Duration {
        timeline::duration(self.head.time.into())
    }

    /// Whether the animation has ended, and is holding its last frame.
    #[inline]
    pub fn is_finished(&self) -> bool {
        self.head.finished
    }

    /// The speed, which is 1 unless it has been set.
    pub fn speed(&self) -> f32 {
        self.rate as f32 / TICKS_PER_NANO as f32
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.head.paused
    }

    #[inline]
    fn timeline(&self) -> &Timeline {
        &self.animation.0.timeline
    }
}

impl Drawable for AnimationPlayer {
    #[inline(always)]
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let frame = self.frame();
        frame.region.record(quads, &frame.with_origin(*sprite));
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        self.frame().placement(&self.frame().with_origin(*sprite))
    }
}

impl std::fmt::Debug for AnimationPlayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("AnimationPlayer")
            .field("animation", &self.animation)
            .field("frame_index", &self.frame_index())
            .field("time", &self.time())
            .field("finished", &self.is_finished())
            .finish_non_exhaustive()
    }
}
