//! A set of frames, and the animations made of them.

use super::live::{self, Pick};
use super::{Animation, Grid, SheetFrame};
use crate::base::frames::{MAX_FRAMES, check_frame_count, without_picture_extension};
use crate::base::live::{Link, Live};
use crate::base::{AnimationDirection, Error, ErrorKind, Result, Slices};
use crate::gpu::{Atlas, Region, registry};
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use unicode_normalization::UnicodeNormalization;

/// A sprite sheet: its frames, and the animations that the artist made of them.
///
/// Load one with `Assets::sheet`, or cut one with [`grid`](Self::grid). It is a cheap handle:
/// clones are the same sheet, and compare equal.
#[derive(Clone)]
pub struct Sheet(Arc<Shared>);

#[derive(Clone)]
struct Shared {
    files: Vec<String>,
    /// Its animations share these, and follow the file as wholes.
    frames: Arc<[SheetFrame]>,
    /// Copies that each follow the file, made when a frame is first asked for.
    linked_frames: OnceLock<Box<[SheetFrame]>>,
    animations: Vec<Animation>,
    timeline: Animation,
    frames_by_name: HashMap<Box<str>, usize>,
    animations_by_name: HashMap<Box<str>, usize>,
    scale: f32,
    /// The same in each of its editions.
    id: u64,
    link: Link<Sheet>,
}

impl Sheet {
    /// Cuts a `&Texture` or a `&Region` into cells, numbered row by row. Make animations of them
    /// with [`sequence`](Self::sequence).
    ///
    /// # Errors
    /// If the cells are empty, or the picture has no room for them.
    pub fn grid(picture: impl Into<Region>, grid: Grid) -> Result<Self> {
        live::cut(vec![picture.into()], move |pictures| Self::cells(&pictures[0], grid))
    }

    pub(super) fn cells(picture: &Region, grid: Grid) -> Result<Self> {
        let frames = grid.cells(picture.size().as_uvec2())?.enumerate();
        let frames = frames.map(|(index, cell)| {
            let cell = grid.pivot.into_iter().fold(picture.part(cell)?, Region::with_pivot);
            Ok(SheetFrame::new(index, cell))
        });
        Self::new(Vec::new(), frames.collect::<Result<_>>()?, Vec::new(), 1.0)
    }

    pub(crate) fn new(
        files: Vec<String>,
        frames: Arc<[SheetFrame]>,
        animations: Vec<Animation>,
        scale: f32,
    ) -> Result<Self> {
        let all = (0..frames.len() as u32).collect();
        let timeline = Animation::new("", frames.clone(), all, AnimationDirection::Forward, 0)?;
        let names = || frames.iter().map(|frame| (frame.name(), frame.index));
        let short = names().map(|(name, index)| (without_picture_extension(name), index));
        let indexed = frames.iter().filter_map(|f| Some((f.indexed_name.as_deref()?, f.index)));
        Ok(Self(Arc::new(Shared {
            files,
            frames_by_name: first_of_each(names().chain(short).chain(indexed)),
            animations_by_name: first_of_each(animations.iter().map(Animation::name).zip(0..)),
            frames,
            linked_frames: OnceLock::new(),
            animations,
            timeline,
            scale,
            id: registry::tick(),
            link: Link::default(),
        })))
    }

    /// Makes it and its animations follow a source.
    pub(crate) fn linked(mut self, link: Link<Self>) -> Self {
        let Shared { linked_frames, animations, timeline, id, link: own, .. } =
            Arc::make_mut(&mut self.0);
        linked_frames.take();
        // So that an animation equals itself in another edition of the sheet.
        let id = |name: &str, pick| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one((*id, name, pick))
        };
        let mut counts = HashMap::new();
        for animation in animations {
            let name = animation.name().to_owned();
            let pick =
                Pick::Named(*counts.entry(name.clone()).and_modify(|n| *n += 1).or_default());
            animation.link_to(link.share(), pick, id(&name, pick));
        }
        timeline.link_to(link.share(), Pick::Timeline, id("", Pick::Timeline));
        *own = link;
        self
    }

    /// The animation of this name, or the first if several share it. It is the same animation each
    /// time, so `player.play(sheet.animation("run")?)` may be called in every update.
    ///
    /// # Errors
    /// If there is none. The message lists those that there are.
    pub fn animation(&self, name: &str) -> Result<&Animation> {
        match self.now().0.animations_by_name.get(name) {
            Some(&index) => Ok(&self.now().0.animations[index]),
            None if self.now().0.animations.is_empty() => Err(self.missing(format!(
                "there is no animation {name:?}, nor any other: tag the frames or number their \
                 names, or use `Sheet::timeline` or `Sheet::sequence`"
            ))),
            None => {
                let names = || self.now().0.animations.iter().map(Animation::name);
                let tag = format!(" #{name}");
                let split: Vec<_> = names().filter(|other| other.ends_with(&tag)).collect();
                Err(match split.len() {
                    0 => self.unknown("animation", name, names()),
                    _ => self.missing(format!(
                        "the sheet has several sprites or \"Split Layers\", each with its own \
                         {name:?}: use one of {split:?}"
                    )),
                })
            }
        }
    }

    /// All the named animations, in file order.
    pub fn animations(&self) -> &[Animation] {
        &self.now().0.animations
    }

    /// Every frame in file order, looping: the way to play a file that has no tags.
    pub fn timeline(&self) -> &Animation {
        &self.now().0.timeline
    }

    /// A new looping animation of the frames with these indices, such as `8..16` or `[0, 1, 0, 2]`.
    ///
    /// # Errors
    /// If there are no indices, one is past the last frame, or the frame time is zero.
    pub fn sequence(
        &self,
        frames: impl IntoIterator<Item = usize>,
        frame_time: Duration,
    ) -> Result<Animation> {
        let count = self.own_frames().len();
        let member = |index: usize| match index < count {
            true => Ok(index as u32),
            false => {
                Err(self.missing(format!("there is no frame {index}: use 0 to {}", count - 1)))
            }
        };
        let members: Box<[u32]> =
            frames.into_iter().take(MAX_FRAMES + 1).map(member).collect::<Result<_>>()?;
        check_frame_count(members.len())?;
        let Shared { frames, link, .. } = &*self.now().0;
        let mut all = Animation::new("", frames.clone(), members, AnimationDirection::Forward, 0)?;
        all.link_to(link.share(), Pick::Sequence, registry::tick());
        all.with_frame_time(frame_time)
    }

    /// All the frames, in file order.
    pub fn frames(&self) -> &[SheetFrame] {
        let Shared { frames, linked_frames, link, .. } = &*self.now().0;
        if !link.is_linked() {
            return frames;
        }
        let linked = |frame: &SheetFrame| SheetFrame { link: link.share(), ..frame.clone() };
        linked_frames.get_or_init(|| frames.iter().map(linked).collect())
    }

    /// The frames without the copy that [`frames`](Self::frames) makes. These do not follow the file.
    pub(crate) fn own_frames(&self) -> &[SheetFrame] {
        &self.now().0.frames
    }

    /// What a frame of another edition is in this one. Of several with its name, that is the one in
    /// its place, or else the first.
    pub(super) fn namesake(&self, old: &SheetFrame) -> Option<&SheetFrame> {
        let Shared { frames, frames_by_name, .. } = &*self.0;
        let is_same =
            |new: &&SheetFrame| new.name == old.name && new.indexed_name == old.indexed_name;
        let by_name = frames_by_name.get(old.indexed_name.as_ref().unwrap_or(&old.name));
        frames.get(old.index).filter(is_same).or(by_name.map(|&index| &frames[index]))
    }

    /// The frame of this name, or the first if several share it. An extension such as ".png" may
    /// be left off. In a libGDX atlas, "coin" with the index 48 is also "coin_48".
    ///
    /// # Errors
    /// If there is none. The message lists some that there are.
    pub fn frame(&self, name: &str) -> Result<&SheetFrame> {
        let all = &self.now().0.frames_by_name;
        // libGDX drops a picture's extension, and the zeros before its index.
        let index = all.get(name).or_else(|| {
            let (name, index) = without_picture_extension(name).rsplit_once('_')?;
            let found = all.get(&*format!("{name}_{}", index.parse::<u32>().ok()?));
            found.filter(|&&found| self.own_frames()[found].indexed_name.is_some())
        });
        index.map(|&index| &self.frames()[index]).ok_or_else(|| {
            self.unknown("frame", name, self.own_frames().iter().map(SheetFrame::name))
        })
    }

    /// The picture under an Aseprite slice, with the slice's pivot and nine-patch borders. It is
    /// taken from the first frame that shows the slice.
    ///
    /// # Errors
    /// If there is no such slice, or it is larger than any picture can be.
    pub fn slice_region(&self, name: &str) -> Result<Region> {
        let frames = self.own_frames();
        match frames.iter().find_map(|frame| Some((frame, frame.slice(name)?))) {
            Some((frame, slice)) => frame
                .under(slice)
                .map_err(|error| error.at(format_args!("{}: slice {name:?}", self.source()))),
            None => Err(self.unknown("slice", name, self.slice_names())),
        }
    }

    /// The name of each slice that some frame shows, once, in file order.
    pub fn slice_names(&self) -> impl Iterator<Item = &str> {
        // The frames of one file share their slices.
        let files =
            self.own_frames().chunk_by(|a, b| Arc::ptr_eq(&a.slices.tracks, &b.slices.tracks));
        let shown = files.flat_map(|frames| {
            let mut numbers: Vec<_> = frames.iter().map(|frame| frame.slices.frame).collect();
            numbers.sort_unstable();
            frames[0].slices.tracks.iter().filter_map(move |keys| {
                let first_from = |start| numbers.get(numbers.partition_point(|&n| n < start));
                keys.iter().find_map(|key| Slices::key_at(keys, *first_from(key.first_frame)?))
            })
        });
        let mut seen = HashSet::new();
        shown.map(|slice| slice.name()).filter(move |&name| seen.insert(name))
    }

    /// The scale at which the packer exported it, such as 2 for an "@2x" file. Frames are always
    /// measured in real texels, so draw at `1.0 / scale` to get the artist's size.
    pub fn scale(&self) -> f32 {
        self.now().0.scale
    }

    /// The names, in its `Assets`, of the files that it was loaded from.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.now().0.files.iter().map(String::as_str)
    }

    /// A copy of the sheet and its animations whose pictures are in an atlas, so that many
    /// characters share one texture. It is not reloaded with this one.
    ///
    /// # Errors
    /// As for [`Atlas::add_region`].
    pub fn copy_into(&self, atlas: &mut Atlas) -> Result<Self> {
        let mut copies = HashMap::new();
        let mut copy = |frame: &SheetFrame| {
            let copy = match copies.entry((frame.region.texture().id(), frame.region.area())) {
                Entry::Occupied(copy) => copy.into_mut(),
                Entry::Vacant(place) => place.insert(atlas.add_region(&frame.region)?),
            };
            frame.moved_to(copy.texture(), copy.area())
        };
        let frames: Result<Arc<[_]>> = self.own_frames().iter().map(&mut copy).collect();
        let frames = frames.map_err(|error| error.at(self.source()))?;
        let animations = self.animations().iter().map(|old| old.moved_to(&frames)).collect();
        Self::new(self.now().0.files.clone(), frames, animations, self.now().0.scale)
    }

    fn source(&self) -> &str {
        self.now().0.files.first().map_or("the grid", String::as_str)
    }

    fn missing(&self, message: String) -> Error {
        Error::new(ErrorKind::NotFound, message).at(self.source())
    }

    fn unknown<'a>(&self, kind: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Error {
        const SHOWN: usize = 12;
        let mut known: Vec<&str> = known.collect();
        // The names that start most like it come first.
        let likeness = |other: &&str| {
            other.bytes().zip(name.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count()
        };
        known.sort_by_key(|other| std::cmp::Reverse(likeness(other)));
        let cure = match known.len() {
            0 => "it has none at all".into(),
            1..=SHOWN => format!("use one of {known:?}"),
            all => format!("use one of {:?} or the {} others", &known[..SHOWN], all - SHOWN),
        };
        self.missing(format!("there is no {kind} {name:?}: {cure}"))
    }
}

fn first_of_each<'a>(names: impl Iterator<Item = (&'a str, usize)>) -> HashMap<Box<str>, usize> {
    let mut map = HashMap::new();
    for (name, index) in names {
        map.entry(name.into()).or_insert(index);
        // A name that came from a file on macOS has its accents apart from their letters.
        if !name.is_ascii() {
            map.entry(name.nfc().collect::<String>().into()).or_insert(index);
        }
    }
    map
}

impl Live for Sheet {
    type Whole = Self;

    #[inline(always)]
    fn link(&self) -> &Link<Self> {
        &self.0.link
    }

    fn remade(&self, new: Option<Self>, link: Link<Self>) -> Self {
        let mut new = new.unwrap_or_else(|| self.clone());
        Arc::make_mut(&mut new.0).id = self.0.id;
        new.linked(link)
    }
}

impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Sheet {}

impl std::fmt::Debug for Sheet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (source, Shared { frames, animations, .. }) = (self.source(), &*self.now().0);
        write!(f, "Sheet({source}, {} frames, {} animations)", frames.len(), animations.len())
    }
}
