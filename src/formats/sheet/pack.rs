//! Lays whole pictures out on pages, for the formats that hold their own pixels.

use super::{FrameData, Page, SheetData};
use crate::base::{Color, Error, Image, Rect, Result, Turn};
use glam::{IVec2, ivec2};
use std::collections::HashMap;
use std::time::Duration;

/// Every device takes a page of this size. Only a larger frame makes a page larger.
const PAGE_SIDE: i32 = 2048;
const GAP: i32 = 1;
const MAX_CANVAS_PIXELS: u64 = 1 << 26;
/// The pixels that are decoded or blended, which bounds the time.
const MAX_WORK: u64 = 1 << 31;
/// The pixels that are left after trimming and merging, which bounds the memory.
const MAX_KEPT_PIXELS: usize = 1 << 28;

pub(super) fn check_canvas(width: u32, height: u32) -> Result<()> {
    if Image::check_size(width, height)? as u64 > MAX_CANVAS_PIXELS {
        return Err(Error::too_large(format!(
            "the size {width}x{height} is above the limit of {MAX_CANVAS_PIXELS} pixels a frame: \
             scale it down"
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
pub(super) struct Packer {
    canvas: Rect,
    /// Each picture's size and pixels, and its number.
    pictures: HashMap<(IVec2, Vec<Color>), usize>,
    kept_pixels: usize,
    /// Until `finish`, a frame's `page` is the number of its picture.
    sheet: SheetData,
}

impl Packer {
    pub fn new(canvas: Rect) -> Self {
        Self { canvas, pictures: HashMap::new(), kept_pixels: 0, sheet: SheetData::default() }
    }

    pub fn add(&mut self, name: String, duration: Duration, patch: &Patch) -> Result<()> {
        // A clear pixel is kept on each side, so that filtering fades the edge as it would have.
        let area = patch.visible().and_then(|area| area.inflate(1, 1).intersection(self.canvas));
        let area = area.unwrap_or(Rect::new(0, 0, 1, 1));
        let mut trimmed = Patch::clear(area);
        trimmed.copy(patch);
        let (next, count) = (self.pictures.len(), trimmed.pixels.len());
        let key = (ivec2(area.width, area.height), trimmed.pixels);
        let picture = *self.pictures.entry(key).or_insert(next);
        self.kept_pixels += if picture == next { count } else { 0 };
        if self.kept_pixels > MAX_KEPT_PIXELS {
            return Err(Error::too_large(format!(
                "the trimmed frames hold more than the limit of {MAX_KEPT_PIXELS} pixels: split \
                 the file or scale it down"
            )));
        }
        let mut frame = FrameData::new(name, picture, area, Turn::None);
        frame.offset = ivec2(area.x, area.y);
        frame.size = ivec2(self.canvas.width, self.canvas.height);
        frame.duration = duration;
        self.sheet.push(frame)
    }

    pub fn finish(mut self) -> Result<SheetData> {
        let mut pictures: Vec<_> = self.pictures.into_iter().collect();
        pictures.sort_unstable_by_key(|((size, _), number)| (-size.y, *number));
        let mut places = vec![(0, Rect::default()); pictures.len()];
        let mut pages: Vec<Vec<Patch>> = Vec::new();
        // Shelves, tallest first, on pages that come out about square.
        let width = ((self.kept_pixels as f64 * 1.5).sqrt() as i32).min(PAGE_SIDE);
        let (mut pen, mut next_shelf) = (IVec2::ZERO, 0);
        for ((size, pixels), number) in pictures {
            if pen.x > 0 && pen.x + size.x > width {
                pen = ivec2(0, next_shelf);
            }
            if pages.is_empty() || (pen != IVec2::ZERO && pen.y + size.y > PAGE_SIDE) {
                pages.push(Vec::new());
                (pen, next_shelf) = (IVec2::ZERO, 0);
            }
            let (page, rect) = (pages.len() - 1, Rect::new(pen.x, pen.y, size.x, size.y));
            places[number] = (page, rect);
            pages[page].push(Patch { rect, pixels });
            pen.x += size.x + GAP;
            next_shelf = next_shelf.max(rect.bottom() + GAP);
        }
        for patches in pages {
            let rect = patches.iter().fold(Rect::default(), |all, patch| all.union(patch.rect));
            let mut page = Patch::clear(rect);
            patches.iter().for_each(|patch| page.copy(patch));
            let rgba: &[u8] = bytemuck::cast_slice(&page.pixels);
            let image = Image::from_rgba(rect.width as u32, rect.height as u32, rgba)?;
            self.sheet.push_page(Page::Pixels(image))?;
        }
        for frame in &mut self.sheet.frames {
            (frame.page, frame.rect) = places[frame.page];
        }
        Ok(self.sheet)
    }
}
