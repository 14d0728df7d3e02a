//! A number for each cell of a layer.

use super::Line;
use crate::base::{Error, Result};
use glam::{IVec2, ivec2};
use std::sync::Arc;

/// No cell is farther than this from (0, 0) on either axis.
pub(super) const MAX_COORDINATE: i32 = 1 << 20;
/// The most cells in the rectangle around all of a layer's, which a draw may have to cross.
const MAX_SPAN: i64 = 1 << 30;

const SHIFT: i32 = 5;
const SIDE: i32 = 1 << SHIFT;
type Chunk = [u32; (SIDE * SIDE) as usize];

/// Cells are kept in square chunks. An empty chunk takes no room, and clones share each chunk until
/// they change it.
#[derive(Clone, Default)]
pub(crate) struct Cells {
    rows: Span<Span<Option<Arc<Chunk>>>>,
    /// The least and the greatest corner of all that was ever filled.
    extent: Option<[IVec2; 2]>,
    held: usize,
}

/// A list that starts at any index, and grows both ways.
#[derive(Clone, Default)]
struct Span<T> {
    first: i32,
    items: Vec<T>,
}

impl<T: Default> Span<T> {
    #[inline]
    fn get(&self, index: i32) -> Option<&T> {
        self.items.get(index.wrapping_sub(self.first) as usize)
    }

    fn reach(&mut self, index: i32) -> &mut T {
        if self.items.is_empty() {
            self.first = index;
        } else if index < self.first {
            self.items.splice(..0, (index..self.first).map(|_| T::default()));
            self.first = index;
        }
        let place = (index - self.first) as usize;
        self.items.resize_with(self.items.len().max(place + 1), T::default);
        &mut self.items[place]
    }
}

#[inline]
fn place_in_chunk(cell: IVec2) -> usize {
    ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as usize
}

impl Cells {
    #[inline]
    pub fn get(&self, cell: IVec2) -> u32 {
        self.chunk(cell).map_or(0, |chunk| chunk[place_in_chunk(cell)])
    }

    pub fn extent(&self) -> Option<[IVec2; 2]> {
        self.extent
    }

    /// The number of cells whose memory it takes.
    pub fn held(&self) -> usize {
        self.held
    }

    /// Sets `start` and the cells to its right. An error leaves them all as they were.
    pub fn set(&mut self, start: IVec2, mut numbers: &[u32]) -> Result<()> {
        let mut filled = (0..).zip(numbers).filter(|&(_, &number)| number != 0);
        if let Some((first, _)) = filled.next() {
            let last = numbers.iter().rposition(|&number| number != 0).unwrap_or(0) as i32;
            self.widen([first, last].map(|x| start.saturating_add(ivec2(x, 0))))?;
        }
        let mut cell = start;
        while !numbers.is_empty() {
            let room = (SIDE - (cell.x & (SIDE - 1))) as usize;
            let (part, rest) = numbers.split_at(room.min(numbers.len()));
            if self.chunk(cell).is_some() || part.iter().any(|&number| number != 0) {
                self.chunk_mut(cell)[place_in_chunk(cell)..][..part.len()].copy_from_slice(part);
            }
            (cell.x, numbers) = (cell.x.saturating_add(room as i32), rest);
        }
        Ok(())
    }

    /// Visits the filled cells of a line. It takes a step a chunk where there are none.
    #[inline]
    pub fn walk(&self, Line { start, step, count }: Line, mut visit: impl FnMut(IVec2, u32)) {
        let steps_left = |at: i32, step: i32| match step {
            0 => i32::MAX,
            1.. => (SIDE - 1 - (at & (SIDE - 1))) / step + 1,
            _ => (at & (SIDE - 1)) / -step + 1,
        };
        let mut done = 0;
        while done < count {
            let first = start + step * done;
            let steps = steps_left(first.x, step.x).min(steps_left(first.y, step.y));
            let steps = steps.min(count - done);
            if let Some(chunk) = self.chunk(first) {
                for cell in (0..steps).map(|index| first + step * index) {
                    match chunk[place_in_chunk(cell)] {
                        0 => {}
                        number => visit(cell, number),
                    }
                }
            }
            done += steps;
        }
    }

    /// The filled cells, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let rows = (self.rows.first..).zip(&self.rows.items);
        let rows = rows.flat_map(|(y, row)| (y * SIDE..(y + 1) * SIDE).map(move |y| (y, row)));
        rows.flat_map(|(y, row)| {
            let chunks = (row.first..).zip(&row.items);
            chunks.filter_map(|(x, chunk)| Some((x, chunk.as_ref()?))).flat_map(
                move |(x, chunk)| {
                    let cells = (x * SIDE..(x + 1) * SIDE).map(move |x| ivec2(x, y));
                    cells.map(|cell| (cell, chunk[place_in_chunk(cell)])).filter(|cell| cell.1 != 0)
                },
            )
        })
    }

    /// Every number, in no order, and with some of the zeros.
    pub fn numbers(&self) -> impl Iterator<Item = &[u32]> {
        self.rows.items.iter().flat_map(|row| row.items.iter().flatten()).map(|chunk| &chunk[..])
    }

    #[inline]
    fn chunk(&self, cell: IVec2) -> Option<&Chunk> {
        self.rows.get(cell.y >> SHIFT)?.get(cell.x >> SHIFT)?.as_deref()
    }

    fn chunk_mut(&mut self, cell: IVec2) -> &mut Chunk {
        let is_new = self.chunk(cell).is_none();
        let height = self.rows.items.len();
        let row = self.rows.reach(cell.y >> SHIFT);
        let width = row.items.len();
        row.reach(cell.x >> SHIFT);
        // A place in a row is as large as two cells, and a row as eight.
        self.held += 2 * (row.items.len() - width) + usize::from(is_new) * (SIDE * SIDE) as usize;
        self.held += 8 * (self.rows.items.len() - height);
        let chunk = self.rows.reach(cell.y >> SHIFT).reach(cell.x >> SHIFT);
        Arc::make_mut(chunk.get_or_insert_with(|| Arc::new([0; _])))
    }

    fn widen(&mut self, [first, last]: [IVec2; 2]) -> Result<()> {
        let [min, max] = self.extent.map_or([first, last], |[a, b]| [a.min(first), b.max(last)]);
        if min.min_element() < -MAX_COORDINATE || max.max_element() > MAX_COORDINATE {
            let IVec2 { x, y } = if first.min_element() < -MAX_COORDINATE { first } else { last };
            return Err(Error::too_large(format!(
                "the cell ({x}, {y}) is past the limit of {MAX_COORDINATE} from (0, 0): move it nearer"
            )));
        }
        let size = (max - min + 1).as_i64vec2();
        if size.element_product() > MAX_SPAN {
            return Err(Error::too_large(format!(
                "the layer would spread over {}x{} cells, past the limit of {MAX_SPAN}: split the map",
                size.x, size.y
            )));
        }
        self.extent = Some([min, max]);
        Ok(())
    }
}
