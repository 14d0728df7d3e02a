//! What every reader produces.

use super::clips::Clip;
use super::polygons::Polygon;
use crate::base::frames::{CelData, DEFAULT_FRAME_TIME, check_frame_count};
use crate::base::{Error, Image, Rect, Result, Slices, Turn};
use crate::formats::MAX_PAGES;
use glam::{IVec2, Vec2, ivec2};
use std::time::Duration;

/// Far above any page, and low enough that sums of coordinates cannot overflow.
pub(super) const MAX_COORDINATE: f64 = 1e8;
/// How far a trimmed picture may stick out of its untrimmed size through rounding.
pub(super) const ROUNDING: i32 = 2;

#[derive(Debug, Default)]
pub(crate) struct SheetData {
    pub pages: Vec<Page>,
    pub frames: Vec<FrameData>,
    pub(super) clips: Vec<Clip>,
    /// Clips that list their frames by name, which may lie in another file of a multipack.
    pub(super) named_clips: Vec<(String, Vec<String>)>,
    /// The other files of a multipack.
    pub related: Vec<String>,
    pub scale: Option<f32>,
}

#[derive(Debug)]
pub(crate) enum Page {
    /// A picture in another file.
    Linked {
        name: Option<String>,
        declared_size: Option<IVec2>,
        /// `None` if the file does not say.
        premultiplied: Option<bool>,
    },
    Pixels(Image),
}

#[derive(Clone, Debug)]
pub(crate) struct FrameData {
    pub name: String,
    /// Its animation and place in it, where the format says more than the name's last digits do:
    /// the length of the animation's name, which starts the frame's, and a number.
    pub sequence: Option<(usize, u32)>,
    pub page: usize,
    /// The area on the page. It is empty if the whole frame was trimmed away.
    pub rect: Rect,
    pub stored: Turn,
    /// Whether it is stored with a half turn, which no region can be.
    pub is_upside_down: bool,
    /// The part of `rect` that is the frame's own, if the file says.
    pub polygon: Option<Polygon>,
    /// Whether its format packs polygons and does not say so.
    pub may_interlock: bool,
    /// From the top left of the untrimmed picture to that of the trimmed one.
    pub offset: IVec2,
    /// The untrimmed, upright size.
    pub size: IVec2,
    pub duration: Duration,
    pub pivot: Option<Vec2>,
    /// Nine-patch borders: left, top, right, bottom.
    pub borders: Option<[i32; 4]>,
    /// The space around a nine-patch's content, in the same order.
    pub padding: Option<[i32; 4]>,
    pub slices: Slices,
    pub user_data: CelData,
}

impl SheetData {
    /// Adds a frame whose numbers have been through [`FrameData::fit`].
    pub(super) fn push(&mut self, frame: FrameData) -> Result<()> {
        check_frame_count(self.frames.len() + 1)?;
        self.frames.push(frame);
        Ok(())
    }

    /// Returns the page's number.
    pub(super) fn push_page(&mut self, page: Page) -> Result<usize> {
        if self.pages.len() == MAX_PAGES {
            return Err(Error::too_large(format!(
                "there are more pages than the limit of {MAX_PAGES}: use larger pages"
            )));
        }
        self.pages.push(page);
        Ok(self.pages.len() - 1)
    }

    /// Adds the next file of a multipack. Each file's pages are loaded, and taken out, before this.
    pub fn append(&mut self, other: Self) -> Result<()> {
        let first = self.frames.len();
        check_frame_count(first + other.frames.len())?;
        self.frames.extend(other.frames);
        self.clips.extend(other.clips.into_iter().map(|clip| clip.shifted(first as u32)));
        self.named_clips.extend(other.named_clips);
        self.scale = self.scale.or(other.scale);
        Ok(())
    }
}

impl FrameData {
    /// An untrimmed frame that covers `rect` on its page.
    pub(super) fn new(name: String, page: usize, rect: Rect, stored: Turn) -> Self {
        Self {
            name,
            sequence: None,
            page,
            rect,
            stored,
            is_upside_down: false,
            polygon: None,
            user_data: CelData::default(),
            may_interlock: false,
            offset: IVec2::ZERO,
            size: stored.size_of(ivec2(rect.width, rect.height)),
            duration: DEFAULT_FRAME_TIME,
            pivot: None,
            borders: None,
            padding: None,
            slices: Slices::default(),
        }
    }

    /// libGDX stores "coin_48.png" as "coin" with the index 48. This is "coin_48".
    pub fn indexed_name(&self) -> Option<String> {
        let (_, index) = self.sequence.filter(|&(length, _)| length == self.name.len())?;
        Some(format!("{}_{index}", self.name))
    }

    /// Where a pixel of the trimmed, upright picture lies in `rect`.
    pub(super) fn stored_at(&self, IVec2 { x, y }: IVec2) -> IVec2 {
        let (right, bottom) = (self.rect.width - 1, self.rect.height - 1);
        match self.stored {
            Turn::None if self.is_upside_down => ivec2(right - x, bottom - y),
            Turn::None => ivec2(x, y),
            Turn::Clockwise => ivec2(right - y, x),
            Turn::CounterClockwise => ivec2(y, bottom - x),
        }
    }

    /// The frame's pixels, upright and untrimmed.
    #[cfg(feature = "bmfont")]
    pub fn cut_from(&self, page: &Image) -> Result<Image> {
        let rect = self.rect;
        if !rect.is_empty() && !page.rect().contains_rect(rect) {
            return Err(Error::format(format!(
                "{:?} is {rect}, outside its page: export the image and this file again, together",
                self.name
            )));
        }
        Image::from_fn(self.size.x as u32, self.size.y as u32, |x, y| {
            let IVec2 { x, y } = self.stored_at(ivec2(x as i32, y as i32) - self.offset);
            let is_kept = (0..rect.width).contains(&x) && (0..rect.height).contains(&y);
            let pixel = is_kept.then(|| page.pixel((rect.x + x) as u32, (rect.y + y) as u32));
            pixel.flatten().unwrap_or(crate::base::Color::TRANSPARENT)
        })
    }

    /// Checks the sizes, and cuts off up to `slack` pixels that stick out of the untrimmed picture.
    /// Packers that scale their output round each number separately, which leaves a pixel or two.
    pub(super) fn fit(mut self, slack: i32) -> Result<Self> {
        let Self { rect, offset, size, .. } = self;
        if rect.width.min(rect.height).min(size.min_element()) < 0 {
            return Err(Error::format(format!(
                "a size is negative ({rect}, untrimmed {}x{}): export the sheet again",
                size.x, size.y
            )));
        }
        // A frame with nothing in it may have no size either.
        self.size = size.max(IVec2::ONE);
        Image::check_size(self.size.x as u32, self.size.y as u32)?;
        let trimmed = self.stored.size_of(ivec2(rect.width, rect.height));
        let before = (-offset).max(IVec2::ZERO);
        let after = (offset + trimmed - self.size).max(IVec2::ZERO);
        if !rect.is_empty() && before.max(after).max_element() > slack {
            return Err(Error::format(format!(
                "the trimmed picture, {}, does not fit in its untrimmed size of {}x{}: export the \
                 sheet again",
                Rect::new(offset.x, offset.y, trimmed.x, trimmed.y),
                size.x,
                size.y
            )));
        }
        let corner = match self.stored {
            Turn::None if self.is_upside_down => after,
            Turn::None => before,
            Turn::Clockwise => ivec2(after.y, before.x),
            Turn::CounterClockwise => ivec2(before.y, after.x),
        };
        let kept = self.stored.size_of((trimmed - before - after).max(IVec2::ZERO));
        self.rect = Rect::new(rect.x + corner.x, rect.y + corner.y, kept.x, kept.y);
        self.offset += before;
        self.check_borders()?;
        Ok(self)
    }

    fn check_borders(&self) -> Result<()> {
        let Some(borders @ [left, top, right, bottom]) = self.borders else { return Ok(()) };
        if borders.iter().any(|&side| side < 0)
            || left + right > self.size.x
            || top + bottom > self.size.y
        {
            return Err(Error::format(format!(
                "the nine-patch borders (left {left}, top {top}, right {right}, bottom {bottom}) \
                 do not fit in {}x{}: set them again in the packer",
                self.size.x, self.size.y
            )));
        }
        Ok(())
    }
}
