//! Lays whole pictures out on pages, for the formats that hold their own pixels.

use super::{FrameData, Page, SheetData};
use crate::base::frames::check_frame_count;
use crate::base::{Color, Error, Image, Packer, Rect, Result, Turn};
use crate::formats::MAX_HELD_PIXELS;
use glam::{IVec2, UVec2, ivec2};
use std::collections::HashMap;
use std::time::Duration;

/// Every device takes a page of this size. Only a larger frame makes a page larger.
const PAGE_SIDE: u32 = 2048;
const GAP: u32 = 1;
pub(super) const MAX_CANVAS_PIXELS: u64 = 1 << 26;
/// The pixels that are decoded or blended, which bounds the time.
const MAX_WORK: u64 = 1 << 31;

pub(super) fn check_canvas(width: u32, height: u32) -> Result<()> {
    if Image::check_size(width, height)? as u64 > MAX_CANVAS_PIXELS {
        return Err(Error::too_large(format!(
            "the size {width}x{height} is above the limit of {MAX_CANVAS_PIXELS} pixels a frame: \
             scale it down"
        )));
    }
    Ok(())
}

pub(super) fn check_held(pixels: u64) -> Result<()> {
    if pixels > MAX_HELD_PIXELS {
        return Err(Error::too_large(format!(
            "{pixels} pixels are needed at once, above the limit of {MAX_HELD_PIXELS}: split the \
             file, merge its layers or scale it down"
        )));
    }
    Ok(())
}

pub(super) fn check_work(pixels: u64) -> Result<()> {
    if pixels > MAX_WORK {
        return Err(Error::too_large(format!(
            "the frames hold {pixels} pixels or more, above the limit of {MAX_WORK}: split the \
             file or scale it down"
        )));
    }
    Ok(())
}

/// Straight-alpha pixels that cover `rect` of a canvas.
#[derive(Default)]
pub(super) struct Patch {
    pub rect: Rect,
    pub pixels: Vec<Color>,
}

impl Patch {
    pub fn clear(rect: Rect) -> Self {
        Self { rect, pixels: vec![Color::TRANSPARENT; rect.width as usize * rect.height as usize] }
    }

    /// The rows of `area`, which must lie inside the patch.
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = &[Color]> {
        let (columns, rows) = self.locate(area);
        let all = self.pixels.chunks_exact(self.rect.width.max(1) as usize);
        all.skip(rows.start).take(rows.len()).map(move |row| &row[columns.clone()])
    }

    pub fn rows_mut(&mut self, area: Rect) -> impl Iterator<Item = &mut [Color]> {
        let (columns, rows) = self.locate(area);
        let all = self.pixels.chunks_exact_mut(self.rect.width.max(1) as usize);
        all.skip(rows.start).take(rows.len()).map(move |row| &mut row[columns.clone()])
    }

    fn locate(&self, area: Rect) -> (std::ops::Range<usize>, std::ops::Range<usize>) {
        let (x, y) = ((area.x - self.rect.x) as usize, (area.y - self.rect.y) as usize);
        (x..x + area.width as usize, y..y + area.height as usize)
    }

    /// Copies whatever part of `other` overlaps.
    pub fn copy(&mut self, other: &Self) {
        let Some(area) = self.rect.intersection(other.rect) else { return };
        self.rows_mut(area).zip(other.rows(area)).for_each(|(to, from)| to.copy_from_slice(from));
    }

    /// A copy of any area. What lies outside the patch is clear.
    pub fn part(&self, area: Rect) -> Self {
        let mut part = Self::clear(area);
        part.copy(self);
        part
    }

    fn visible(&self) -> Option<Rect> {
        let rows = (self.rect.y..).zip(self.rows(self.rect));
        let spans = rows.filter_map(|(y, row)| {
            let first = row.iter().position(|pixel| pixel.a != 0)? as i32;
            let last = row.iter().rposition(|pixel| pixel.a != 0)? as i32;
            Some(Rect::new(self.rect.x + first, y, last - first + 1, 1))
        });
        spans.reduce(Rect::union)
    }
}

/// Trims each frame, and keeps each different picture once.
pub(super) struct Frames {
    /// The untrimmed size of the frames that are added from now on.
    pub canvas: Rect,
    frames: Vec<Trimmed>,
    /// Each picture's size and pixels, and its number.
    pictures: HashMap<(IVec2, Vec<Color>), usize>,
    kept_pixels: u64,
}

struct Trimmed {
    name: String,
    duration: Duration,
    offset: IVec2,
    size: IVec2,
    picture: usize,
}

impl Frames {
    pub fn new(canvas: Rect) -> Self {
        Self { canvas, frames: Vec::new(), pictures: HashMap::new(), kept_pixels: 0 }
    }

    pub fn add(&mut self, name: String, duration: Duration, patch: &Patch) -> Result<()> {
        check_frame_count(self.frames.len() + 1)?;
        // A clear pixel is kept on each side, so that filtering fades the edge as it would have.
        let area = patch.visible().and_then(|area| area.inflate(1, 1).intersection(self.canvas));
        let area = area.unwrap_or(Rect::new(0, 0, 1, 1));
        let (pixels, next) = (patch.part(area).pixels, self.pictures.len());
        let entry = self.pictures.entry((ivec2(area.width, area.height), pixels));
        let picture = *entry.or_insert_with_key(|(_, pixels)| {
            self.kept_pixels += pixels.len() as u64;
            next
        });
        let (offset, size) = (ivec2(area.x, area.y), ivec2(self.canvas.width, self.canvas.height));
        self.frames.push(Trimmed { name, duration, offset, size, picture });
        check_held(self.kept_pixels)
    }

    pub fn pack(self) -> Result<SheetData> {
        let mut pictures: Vec<_> = self.pictures.into_iter().collect();
        pictures.sort_unstable_by_key(|((size, _), number)| (-size.y, *number));
        // A page is cut down to what it holds, so at this width it comes out about square.
        let widest = pictures.iter().map(|((size, _), _)| size.x as u32).max().unwrap_or(0);
        let width = ((self.kept_pixels * 3 / 2).isqrt() as u32).max(widest).min(PAGE_SIDE);
        let page_size = UVec2::new(width, PAGE_SIDE) + GAP;
        let (mut packer, mut pages) = (Packer::default(), Vec::<Vec<Patch>>::new());
        let mut places = vec![(0, Rect::default()); pictures.len()];
        for ((size, pixels), number) in pictures {
            let needed = size.as_uvec2() + GAP;
            let room = loop {
                if let Some(room) = packer.place(needed) {
                    break room;
                }
                packer.add_page(if needed.cmple(page_size).all() { page_size } else { needed });
                pages.push(Vec::new());
            };
            let rect = Rect::new(room.corner.x as i32, room.corner.y as i32, size.x, size.y);
            places[number] = (room.page, rect);
            pages[room.page].push(Patch { rect, pixels });
        }
        let mut sheet = SheetData::default();
        for patches in pages {
            let rect = patches.iter().fold(Rect::default(), |all, patch| all.union(patch.rect));
            let mut page = Patch::clear(rect);
            patches.iter().for_each(|patch| page.copy(patch));
            let rgba: &[u8] = bytemuck::cast_slice(&page.pixels);
            let image = Image::from_rgba(rect.width as u32, rect.height as u32, rgba)?;
            sheet.push_page(Page::Pixels(image))?;
        }
        for Trimmed { name, duration, offset, size, picture } in self.frames {
            let (page, rect) = places[picture];
            let frame = FrameData::new(name, page, rect, Turn::None);
            sheet.frames.push(FrameData { offset, size, duration, ..frame });
        }
        Ok(sheet)
    }
}
