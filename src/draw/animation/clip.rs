//! An animation: frames, their times, and the order to show them in.

use super::timeline::{self, Timeline};
use super::{Grid, Sheet, SheetFrame};
use crate::base::frames::check_frame_count;
use crate::base::{AnimationDirection, Error, Result};
use crate::batch::Reel;
use crate::gpu::Region;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// Frames to be shown one after another by an [`AnimationPlayer`](super::AnimationPlayer).
///
/// It is a cheap handle: clones are the same animation, and compare equal. Each constructor and
/// each `with_` method makes a different one, so call them when loading and not in every update.
#[derive(Clone)]
pub struct Animation(pub(super) Arc<Clip>);

#[derive(Clone)]
pub(super) struct Clip {
    pub timeline: Timeline,
    /// All the frames of the sheet.
    pub sheet: Arc<[SheetFrame]>,
    /// For each of the animation's frames, its place in the sheet.
    members: Box<[u32]>,
    times: Box<[Duration]>,
    name: Box<str>,
    user_data: Arc<str>,
    /// Made when a retained batch first asks for it.
    pub reel: OnceLock<Arc<Reel>>,
}

impl Animation {
    /// A row of square frames, as tall as the picture: the `Animation` of XNA's Platformer sample.
    /// A picture of 640x64 holds 10. It may be a `&Texture` or a `&Region`.
    ///
    /// # Errors
    /// If the frame time is zero, or the width is no multiple of the height.
    pub fn strip(picture: impl Into<Region>, frame_time: Duration, looping: bool) -> Result<Self> {
        let picture = picture.into();
        let (width, height) = (picture.width(), picture.height());
        if height == 0 || !width.is_multiple_of(height) {
            return Err(Error::invalid(format!(
                "a strip's frames are square, but its width of {width} is no multiple of its \
                 height of {height}: crop the picture, or count its frames for `Animation::row`"
            )));
        }
        Self::row(picture, width / height, frame_time, looping)
    }

    /// A row of `count` frames of one width, which need not be square. Any columns of pixels that
    /// are left over at the right are not used.
    ///
    /// # Errors
    /// If the frame time is zero, or the count is 0 or above the picture's width.
    pub fn row(
        picture: impl Into<Region>,
        count: u32,
        frame_time: Duration,
        looping: bool,
    ) -> Result<Self> {
        let picture = picture.into();
        let (width, height) = (picture.width(), picture.height());
        if !(1..=width).contains(&count) {
            return Err(Error::invalid(format!(
                "a {width}x{height} picture cannot hold a row of {count} frames: check the count"
            )));
        }
        let grid = Grid::new(width / count, height).count(count as usize);
        let frames = Sheet::grid(picture, grid)?.timeline().clone();
        Ok(frames.with_frame_time(frame_time)?.with_repeat(u32::from(!looping)))
    }

    /// A looping animation of separate pictures, each a `&Texture` or a `&Region`.
    ///
    /// # Errors
    /// If there are no pictures, or the frame time is zero.
    pub fn from_pictures(
        pictures: impl IntoIterator<Item: Into<Region>>,
        frame_time: Duration,
    ) -> Result<Self> {
        let mut frames = Vec::new();
        for (index, picture) in pictures.into_iter().enumerate() {
            check_frame_count(index + 1)?;
            frames.push(SheetFrame::new(index, picture.into()));
        }
        let members = (0..frames.len() as u32).collect();
        Self::new("", frames.into(), members, AnimationDirection::Forward, 0)?
            .with_frame_time(frame_time)
    }

    /// `members` must be places in `sheet`.
    pub(crate) fn new(
        name: &str,
        sheet: Arc<[SheetFrame]>,
        members: Box<[u32]>,
        direction: AnimationDirection,
        repeat: u32,
    ) -> Result<Self> {
        if members.is_empty() {
            return Err(Error::invalid("an animation needs at least one frame"));
        }
        let mut times: Box<[_]> = members.iter().map(|&at| sheet[at as usize].duration).collect();
        // One clip that takes no time should not keep a file's other clips from loading.
        if times.iter().all(Duration::is_zero) {
            times.fill(Duration::from_millis(1));
        }
        Timeline::check(&times)?;
        let timeline = Timeline::new(&times, &members, direction, repeat);
        Ok(Self(Arc::new(Clip {
            timeline,
            sheet,
            members,
            times,
            name: name.into(),
            user_data: Arc::default(),
            reel: OnceLock::new(),
        })))
    }

    #[cfg(feature = "sheets")]
    pub(crate) fn with_user_data(mut self, user_data: Arc<str>) -> Self {
        Arc::make_mut(&mut self.0).user_data = user_data;
        self
    }

    /// The same frames, each shown for this long.
    ///
    /// # Errors
    /// If the time is zero, or the frames would last more than 24 hours together.
    pub fn with_frame_time(&self, time: Duration) -> Result<Self> {
        self.with_frame_times(&vec![time; self.frame_count()])
    }

    /// The same frames, each with a time of its own. A frame of no time is reported, but not seen.
    ///
    /// # Errors
    /// If there is not one time for each frame, or their sum is zero or more than 24 hours.
    pub fn with_frame_times(&self, times: &[Duration]) -> Result<Self> {
        if times.len() != self.frame_count() {
            return Err(Error::invalid(format!(
                "{} frame times were given for {self:?}: give one for each frame",
                times.len()
            )));
        }
        Timeline::check(times)?;
        Ok(self.retimed(times, self.direction(), self.repeat()))
    }

    /// The same frames, in another order.
    #[must_use]
    pub fn with_direction(&self, direction: AnimationDirection) -> Self {
        self.retimed(&self.0.times, direction, self.repeat())
    }

    /// The same frames, played this many times, or for ever if it is 0. As in Aseprite, a
    /// ping-pong counts each way: 2 goes there and back.
    #[must_use]
    pub fn with_repeat(&self, passes: u32) -> Self {
        self.retimed(&self.0.times, self.direction(), passes)
    }

    fn retimed(&self, times: &[Duration], direction: AnimationDirection, repeat: u32) -> Self {
        let timeline = Timeline::new(times, &self.0.members, direction, repeat);
        Self(Arc::new(Clip { timeline, times: times.into(), ..self.copy() }))
    }

    /// The same animation, on a copy of its sheet.
    pub(super) fn moved_to(&self, sheet: &Arc<[SheetFrame]>) -> Self {
        Self(Arc::new(Clip { sheet: sheet.clone(), ..self.copy() }))
    }

    fn copy(&self) -> Clip {
        Clip { reel: OnceLock::new(), ..Clip::clone(&self.0) }
    }

    /// Its name in the sheet, or "" if it was made in code.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The user data of its Aseprite tag, or "".
    pub fn user_data(&self) -> &str {
        &self.0.user_data
    }

    /// How many frames it has, however often each is shown.
    pub fn frame_count(&self) -> usize {
        self.0.members.len()
    }

    /// One of its frames, or `None` past the last.
    pub fn frame(&self, index: usize) -> Option<&SheetFrame> {
        self.0.members.get(index).map(|&at| &self.0.sheet[at as usize])
    }

    /// How long each of its frames is shown.
    pub fn frame_times(&self) -> &[Duration] {
        &self.0.times
    }

    /// The frames of one cycle, in the order in which they are shown.
    pub fn cycle_frames(&self) -> impl ExactSizeIterator<Item = &SheetFrame> {
        self.0.timeline.steps.iter().map(|step| &self.0.sheet[step.picture as usize])
    }

    /// How long one cycle lasts. A ping-pong's goes there and back.
    pub fn cycle_duration(&self) -> Duration {
        timeline::duration(self.0.timeline.cycle.into())
    }

    /// How long it plays with all its repeats, or `None` if it loops for ever.
    pub fn duration(&self) -> Option<Duration> {
        let last = self.0.timeline.last_step()?;
        Some(timeline::duration(self.0.timeline.end_of(last).0))
    }

    /// The order of its frames.
    pub fn direction(&self) -> AnimationDirection {
        self.0.timeline.direction
    }

    /// How many passes it makes, or 0 if it loops for ever.
    pub fn repeat(&self) -> u32 {
        self.0.timeline.repeat
    }

    /// Whether it loops for ever.
    pub fn is_looping(&self) -> bool {
        self.repeat() == 0
    }
}

impl PartialEq for Animation {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Animation {}

impl std::hash::Hash for Animation {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl std::fmt::Debug for Animation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Animation({:?}, {} frames)", self.name(), self.frame_count())
    }
}
