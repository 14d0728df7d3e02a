//! An animation: frames, their times, and the order to show them in.

use super::live::{self, Origin, Pick, Times};
use super::timeline::{self, Timeline};
use super::{Grid, Sheet, SheetFrame};
use crate::base::frames::{MAX_FRAMES, check_frame_count};
use crate::base::live::{Link, Live};
use crate::base::{AnimationDirection, Error, Result};
use crate::batch::Reel;
use crate::gpu::{Region, registry};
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
    pub members: Box<[u32]>,
    pub times: Box<[Duration]>,
    pub name: Box<str>,
    pub user_data: Arc<str>,
    /// Made when a retained batch first asks for it.
    pub reel: OnceLock<Arc<Reel>>,
    /// The same in each of its editions.
    pub id: u64,
    pub origin: Origin,
    pub link: Link<Sheet, Animation>,
}

impl Animation {
    /// A row of square frames, as tall as the picture: the `Animation` of XNA's Platformer sample.
    /// A picture of 640x64 holds 10. It may be a `&Texture` or a `&Region`.
    ///
    /// # Errors
    /// If the frame time is zero, or the width is no multiple of the height.
    pub fn strip(picture: impl Into<Region>, frame_time: Duration, looping: bool) -> Result<Self> {
        let sheet = live::cut(vec![picture.into()], |pictures| {
            let (width, height) = (pictures[0].width(), pictures[0].height());
            if height == 0 || !width.is_multiple_of(height) {
                return Err(Error::invalid(format!(
                    "a strip's frames are square, but its width of {width} is no multiple of its \
                     height of {height}: crop the picture, or count its frames for `Animation::row`"
                )));
            }
            row(&pictures[0], width / height)
        })?;
        Ok(sheet.timeline().with_frame_time(frame_time)?.with_repeat(u32::from(!looping)))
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
        let sheet = live::cut(vec![picture.into()], move |pictures| row(&pictures[0], count))?;
        Ok(sheet.timeline().with_frame_time(frame_time)?.with_repeat(u32::from(!looping)))
    }

    /// A looping animation of separate pictures, each a `&Texture` or a `&Region`.
    ///
    /// # Errors
    /// If there are no pictures, or the frame time is zero.
    pub fn from_pictures(
        pictures: impl IntoIterator<Item: Into<Region>>,
        frame_time: Duration,
    ) -> Result<Self> {
        let pictures: Vec<_> = pictures.into_iter().take(MAX_FRAMES + 1).map(Into::into).collect();
        check_frame_count(pictures.len())?;
        let sheet = live::cut(pictures, |pictures| {
            let frames = pictures.iter().cloned().enumerate();
            let frames = frames.map(|(index, picture)| SheetFrame::new(index, picture));
            Sheet::new(Vec::new(), frames.collect(), Vec::new(), 1.0)
        })?;
        sheet.timeline().with_frame_time(frame_time)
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
            id: registry::tick(),
            origin: Origin::default(),
            link: Link::default(),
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
        self.now().timed(&vec![time; self.frame_count()], Times::Even(time))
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
        self.now().timed(times, Times::Own)
    }

    fn timed(&self, times: &[Duration], kind: Times) -> Result<Self> {
        Timeline::check(times)?;
        Ok(self.retimed(times, Origin { times: Some(kind), ..self.0.origin }))
    }

    /// The same frames, in another order.
    #[must_use]
    pub fn with_direction(&self, direction: AnimationDirection) -> Self {
        let origin = Origin { direction: Some(direction), ..self.0.origin };
        self.now().retimed(self.frame_times(), origin)
    }

    /// The same frames, played this many times, or for ever if it is 0. As in Aseprite, a
    /// ping-pong counts each way: 2 goes there and back.
    #[must_use]
    pub fn with_repeat(&self, passes: u32) -> Self {
        self.now().retimed(self.frame_times(), Origin { repeat: Some(passes), ..self.0.origin })
    }

    fn retimed(&self, times: &[Duration], origin: Origin) -> Self {
        let Timeline { direction, repeat, .. } = self.0.timeline;
        let (direction, repeat) =
            (origin.direction.unwrap_or(direction), origin.repeat.unwrap_or(repeat));
        let timeline = Timeline::new(times, &self.0.members, direction, repeat);
        Self(Arc::new(Clip { timeline, times: times.into(), origin, ..self.copy() }))
    }

    /// The same animation, on a copy of its sheet.
    pub(super) fn moved_to(&self, sheet: &Arc<[SheetFrame]>) -> Self {
        Self(Arc::new(Clip { sheet: sheet.clone(), link: Link::default(), ..self.copy() }))
    }

    /// Makes it follow the sheet that it was picked from.
    pub(super) fn link_to(&mut self, link: Link<Sheet, Self>, pick: Pick, id: u64) {
        let clip = Arc::make_mut(&mut self.0);
        (clip.link, clip.origin.pick, clip.id) = (link, pick, id);
    }

    fn copy(&self) -> Clip {
        Clip { reel: OnceLock::new(), id: registry::tick(), ..Clip::clone(&self.0) }
    }

    /// Its name in the sheet, or "" if it was made in code.
    pub fn name(&self) -> &str {
        &self.now().0.name
    }

    /// The user data of its Aseprite tag, or "".
    pub fn user_data(&self) -> &str {
        &self.now().0.user_data
    }

    /// How many frames it has, however often each is shown.
    pub fn frame_count(&self) -> usize {
        self.now().0.members.len()
    }

    /// One of its frames, or `None` past the last.
    pub fn frame(&self, index: usize) -> Option<&SheetFrame> {
        self.now().0.members.get(index).map(|&at| &self.now().0.sheet[at as usize])
    }

    /// How long each of its frames is shown.
    pub fn frame_times(&self) -> &[Duration] {
        &self.now().0.times
    }

    /// The frames of one cycle, in the order in which they are shown.
    pub fn cycle_frames(&self) -> impl ExactSizeIterator<Item = &SheetFrame> {
        self.now().0.timeline.steps.iter().map(|step| &self.now().0.sheet[step.picture as usize])
    }

    /// How long one cycle lasts. A ping-pong's goes there and back.
    pub fn cycle_duration(&self) -> Duration {
        timeline::duration(self.now().0.timeline.cycle.into())
    }

    /// How long it plays with all its repeats, or `None` if it loops for ever.
    pub fn duration(&self) -> Option<Duration> {
        let last = self.now().0.timeline.last_step()?;
        Some(timeline::duration(self.now().0.timeline.end_of(last).0))
    }

    /// The order of its frames.
    pub fn direction(&self) -> AnimationDirection {
        self.now().0.timeline.direction
    }

    /// How many passes it makes, or 0 if it loops for ever.
    pub fn repeat(&self) -> u32 {
        self.now().0.timeline.repeat
    }

    /// Whether it loops for ever.
    pub fn is_looping(&self) -> bool {
        self.repeat() == 0
    }
}

fn row(picture: &Region, count: u32) -> Result<Sheet> {
    let (width, height) = (picture.width(), picture.height());
    if !(1..=width).contains(&count) {
        return Err(Error::invalid(format!(
            "a {width}x{height} picture cannot hold a row of {count} frames: check the count"
        )));
    }
    Sheet::cells(picture, Grid::new(width / count, height).count(count as usize))
}

impl PartialEq for Animation {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.id == other.0.id
    }
}

impl Eq for Animation {}

impl std::hash::Hash for Animation {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.0.id.hash(state);
    }
}

impl std::fmt::Debug for Animation {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Animation({:?}, {} frames)", self.name(), self.frame_count())
    }
}
