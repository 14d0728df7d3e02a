//! Frames that were packed as polygons have parts of their neighbours in their rectangles. They
//! are cut out and packed again, and are then ordinary frames for every use.

use super::islands::{self, Islands};
use super::pack::{self, Frames, Patch};
use super::{FrameData, Page};
use crate::base::{Color, Image, Rect, Result, Turn};
use glam::IVec2;

/// Whether these frames of one page may need it, by what their file says.
pub(crate) fn is_needed(frames: &[&mut FrameData]) -> bool {
    is_declared(frames) || is_interlocked(frames)
}

fn is_declared(frames: &[&mut FrameData]) -> bool {
    frames.iter().any(|frame| frame.polygon.is_some() || frame.is_upside_down)
}

fn is_interlocked(frames: &[&mut FrameData]) -> bool {
    let suspects = frames.iter().filter(|frame| frame.may_interlock);
    islands::any_overlap(suspects.map(|frame| frame.rect).collect())
}

/// Moves the frames, which must lie on the page, to new pages that are numbered from 0.
/// `None` if the pixels show that they can stay.
pub(crate) fn repack(page: &Image, frames: &mut [&mut FrameData]) -> Result<Option<Vec<Image>>> {
    let mut spent = 0;
    let mut work = |more: usize| {
        spent += more as u64;
        pack::check_work(spent)
    };
    let area = |frame: &FrameData| match frame.rect.is_empty() {
        true => Rect::default(),
        false => frame.rect,
    };
    let rects: Vec<_> = frames.iter().map(|frame| area(frame)).collect();
    rects.iter().try_for_each(|rect| work(rect.width as usize * rect.height as usize))?;
    let islands = is_interlocked(frames).then(|| Islands::new(page, &rects));
    let has_intruders = |islands: &Islands| rects.iter().any(|&rect| islands.mask(rect).is_some());
    if !is_declared(frames) && !islands.as_ref().is_some_and(has_intruders) {
        return Ok(None);
    }
    let mut packed = Frames::new(Rect::default());
    for (frame, rect) in frames.iter().zip(rects) {
        let mask = match (&frame.polygon, &islands) {
            (Some(polygon), _) => Some(polygon.mask(rect, &mut work)?),
            (None, Some(islands)) => islands.mask(rect),
            (None, None) => None,
        };
        packed.canvas = Rect::new(0, 0, frame.size.x, frame.size.y);
        packed.add(String::new(), frame.duration, &upright(page, frame, rect, mask))?;
    }
    let packed = packed.pack()?;
    for (frame, new) in frames.iter_mut().zip(packed.frames) {
        (frame.page, frame.rect, frame.offset) = (new.page, new.rect, new.offset);
        (frame.stored, frame.is_upside_down, frame.polygon) = (Turn::None, false, None);
    }
    let pictures = packed.pages.into_iter().filter_map(|packed| match packed {
        Page::Pixels(picture) => Some(picture.known_as(page.is_premultiplied())),
        Page::Linked { .. } => None,
    });
    Ok(Some(pictures.collect()))
}

fn upright(page: &Image, frame: &FrameData, rect: Rect, mask: Option<Vec<bool>>) -> Patch {
    let size = frame.stored.size_of(IVec2::new(rect.width, rect.height));
    let pixel = |upright| {
        let IVec2 { x, y } = frame.stored_at(upright);
        let is_kept = mask.as_ref().is_none_or(|mask| mask[(y * rect.width + x) as usize]);
        let pixel = page.pixel((rect.x + x) as u32, (rect.y + y) as u32);
        pixel.filter(|_| is_kept).unwrap_or(Color::TRANSPARENT)
    };
    let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
    let rect = Rect::new(frame.offset.x, frame.offset.y, size.x, size.y);
    Patch { rect, pixels: places.map(pixel).collect() }
}
