//! Tells whose ink is whose on a page that Spine packed as polygons. Its atlas has only their
//! rectangles, but the packer leaves a gap around each, so no island of ink is in two pictures.

use crate::base::{Image, Rect};
use std::collections::BTreeMap;

/// How far a packer may have extruded a picture past its rectangle.
const EXTRUSION: i32 = 2;

/// Whether two of the rectangles overlap without being the same.
pub(super) fn any_overlap(mut rects: Vec<Rect>) -> bool {
    rects.retain(|rect| !rect.is_empty());
    rects.sort_by_key(|rect| rect.x);
    // Going from left to right, the latest rectangle on each run of rows, by its top.
    let mut latest: BTreeMap<i32, Rect> = BTreeMap::new();
    for rect in rects {
        while let Some((&top, &other)) = latest.range(..rect.bottom()).next_back()
            && other.bottom() > rect.y
        {
            if other != rect && other.right() > rect.x {
                return true;
            }
            latest.remove(&top);
        }
        latest.insert(rect.y, rect);
    }
    false
}

pub(super) struct Islands {
    width: usize,
    /// Each pixel's island, counted from 1, or 0 if it is clear.
    numbers: Vec<u32>,
    /// For each number, the smallest frame that holds all of the island.
    owners: Vec<Option<Rect>>,
}

impl Islands {
    /// The frames must lie on the page.
    pub fn new(page: &Image, frames: &[Rect]) -> Self {
        let numbers = vec![0; page.pixels().len()];
        let mut islands = Self { width: page.width() as usize, numbers, owners: Vec::new() };
        let mut bounds = vec![Rect::default()];
        for (start, pixel) in page.pixels().iter().enumerate() {
            if pixel.a != 0 && islands.numbers[start] == 0 {
                bounds.push(islands.flood(page, start, bounds.len() as u32));
            }
        }
        let mut owners = vec![None::<Rect>; bounds.len()];
        let area = |rect: Rect| rect.width * rect.height;
        for &frame in frames {
            let room = frame.inflate(EXTRUSION, EXTRUSION);
            for number in islands.under(frame).filter(|&number| number != 0) {
                if room.contains_rect(bounds[number])
                    && owners[number].is_none_or(|owner| area(frame) < area(owner))
                {
                    owners[number] = Some(frame);
                }
            }
        }
        Self { owners, ..islands }
    }

    /// For each pixel of a frame, row by row, whether it is not another frame's. `None` if that is
    /// all of them, or if it has no ink of its own: then it was meant as a view of the others.
    pub fn mask(&self, frame: Rect) -> Option<Vec<bool>> {
        let owners = || self.under(frame).map(|number| self.owners[number]);
        let is_kept = |owner: Option<Rect>| owner.is_none_or(|owner| owner == frame);
        (owners().any(|owner| owner == Some(frame)) && !owners().all(is_kept))
            .then(|| owners().map(is_kept).collect())
    }

    fn under(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let rows = self.numbers.chunks(self.width).skip(rect.y as usize).take(rect.height as usize);
        rows.flat_map(move |row| &row[rect.x as usize..rect.right() as usize])
            .map(|&number| number as usize)
    }

    /// Numbers the ink that touches `start`, and returns the rectangle around it.
    fn flood(&mut self, page: &Image, start: usize, number: u32) -> Rect {
        let (width, height) = (self.width, page.height() as usize);
        let pixel = |at: usize| Rect::new((at % width) as i32, (at / width) as i32, 1, 1);
        let (mut bounds, mut waiting) = (pixel(start), vec![start as u32]);
        self.numbers[start] = number;
        while let Some(at) = waiting.pop().map(|at| at as usize) {
            bounds = bounds.union(pixel(at));
            let near = |middle: usize, side: usize| middle.saturating_sub(1)..side.min(middle + 2);
            for y in near(at / width, height) {
                for next in near(at % width, width).map(|x| y * width + x) {
                    if self.numbers[next] == 0 && page.pixels()[next].a != 0 {
                        self.numbers[next] = number;
                        waiting.push(next as u32);
                    }
                }
            }
        }
        bounds
    }
}
