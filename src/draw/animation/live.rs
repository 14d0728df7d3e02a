//! How sheets, their frames and animations follow their files.

use super::clip::Clip;
use super::{Animation, Sheet, SheetFrame};
use crate::base::live::{Link, Live, Shareable, Source};
use crate::base::{AnimationDirection, Result};
use crate::gpu::{Cut, Region, Texture};
use std::sync::Arc;
use std::time::Duration;

/// How an animation was made from its sheet, so that it can be made again.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    pub pick: Pick,
    pub times: Option<Times>,
    pub direction: Option<AnimationDirection>,
    pub repeat: Option<u32>,
}

#[derive(Clone, Copy, Default, Hash)]
pub(super) enum Pick {
    #[default]
    Timeline,
    /// By its name, after this many others of that name.
    Named(usize),
    /// By the places of its frames.
    Sequence,
}

#[derive(Clone, Copy)]
pub(super) enum Times {
    Even(Duration),
    /// Those that it has, for as long as there is one for each frame.
    Own,
}

impl Live for SheetFrame {
    type Whole = Sheet;

    #[inline(always)]
    fn link(&self) -> &Link<Sheet, Self> {
        &self.link
    }

    /// One that the sheet no longer has stays as it was.
    fn remade(&self, sheet: Option<Sheet>, link: Link<Sheet, Self>) -> Self {
        let new = sheet.as_ref().and_then(|sheet| sheet.namesake(self));
        Self { link, ..new.unwrap_or(self).clone() }
    }
}

impl Live for Animation {
    type Whole = Sheet;

    #[inline(always)]
    fn link(&self) -> &Link<Sheet, Self> {
        &self.0.link
    }

    /// One that the sheet no longer has stays as it was.
    fn remade(&self, sheet: Option<Sheet>, link: Link<Sheet, Self>) -> Self {
        let new = sheet.and_then(|sheet| self.made_from(&sheet)).unwrap_or_else(|| self.clone());
        let (id, origin) = (self.0.id, self.0.origin);
        Self(Arc::new(Clip { id, origin, link, ..Arc::unwrap_or_clone(new.0) }))
    }
}

impl Animation {
    fn made_from(&self, sheet: &Sheet) -> Option<Self> {
        let (old, Origin { pick, times, direction, repeat }) = (&*self.0, &self.0.origin);
        let mut new = match *pick {
            Pick::Timeline => sheet.timeline().clone(),
            Pick::Named(earlier) => sheet
                .animations()
                .iter()
                .filter(|new| *new.name() == *old.name)
                .nth(earlier)?
                .clone(),
            Pick::Sequence => {
                let frames = old.members.iter().map(|&at| at as usize);
                let frames = frames.filter(|&at| at < sheet.own_frames().len());
                sheet.sequence(frames, Duration::from_millis(1)).ok()?
            }
        };
        match *times {
            Some(Times::Even(time)) => new = new.with_frame_time(time).ok()?,
            Some(Times::Own) => {
                let last = old.times.last().copied();
                let times = old.times.iter().copied().chain(last.into_iter().cycle());
                new = new.with_frame_times(&Vec::from_iter(times.take(new.frame_count()))).ok()?;
            }
            None => {}
        }
        let new = direction.iter().fold(new, |new, &direction| new.with_direction(direction));
        Some(repeat.iter().fold(new, |new, &repeat| new.with_repeat(repeat)))
    }
}

/// Makes a sheet of some pictures, and makes it again when one that is all of a texture changes size.
pub(super) fn cut<F>(pictures: Vec<Region>, make: F) -> Result<Sheet>
where
    F: Fn(&[Region]) -> Result<Sheet> + Shareable,
{
    let sheet = make(&pictures)?;
    let may_grow =
        |picture: &Region| picture.is_whole_texture() && picture.texture().is_reloadable();
    if !pictures.iter().any(may_grow) {
        return Ok(sheet);
    }
    let cutter = Arc::new(Cutter { pictures, make });
    for picture in cutter.pictures.iter().filter(|picture| may_grow(picture)) {
        picture.texture().add_cut(Arc::downgrade(&cutter) as _);
    }
    Ok(sheet.linked(Link::to(cutter)))
}

struct Cutter<F> {
    pictures: Vec<Region>,
    make: F,
}

impl<F: Fn(&[Region]) -> Result<Sheet>> Cutter<F> {
    fn make<'a>(&'a self, present: impl Fn(&'a Texture) -> &'a Texture) -> Result<Sheet> {
        let whole = |old: &'a Region| {
            let mut new = old.clone();
            if old.is_whole_texture() {
                new = Region::from(present(old.texture()));
                (new.pivot, new.borders) = (old.pivot, old.borders);
            }
            new
        };
        (self.make)(&Vec::from_iter(self.pictures.iter().map(whole)))
    }
}

impl<F: Fn(&[Region]) -> Result<Sheet> + Shareable> Source<Sheet> for Cutter<F> {
    fn edition(&self) -> u64 {
        // A texture's id rises when it changes size.
        self.pictures.iter().map(|picture| picture.texture().id()).sum()
    }

    fn latest(&self) -> Option<Sheet> {
        self.make(|texture| texture).ok()
    }
}

impl<F: Fn(&[Region]) -> Result<Sheet> + Shareable> Cut for Cutter<F> {
    fn check(&self, texture: &Texture, new: &Texture) -> Result<()> {
        self.make(|own| if own == texture { new } else { own }).map(drop)
    }
}
