//! Sheets whose frames lie in rows and columns.

use crate::base::frames::check_frame_count;
use crate::base::{Error, Rect, Result};
use glam::{U64Vec2, UVec2, Vec2};

/// How [`Sheet::grid`](super::Sheet::grid) cuts a picture into cells.
///
/// ```
/// # use spritebatch::Grid;
/// let grid = Grid::new(16, 24).margin(1).spacing(2).count(22);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Grid {
    cell: UVec2,
    margin: UVec2,
    spacing: UVec2,
    count: Option<usize>,
    pub(super) pivot: Option<Vec2>,
}

impl Grid {
    /// Cells of this size, which touch, from the top left. As many are cut as fit whole.
    pub const fn new(cell_width: u32, cell_height: u32) -> Self {
        let cell = UVec2::new(cell_width, cell_height);
        Self { cell, margin: UVec2::ZERO, spacing: UVec2::ZERO, count: None, pivot: None }
    }

    /// The pixels to the left of the first column and above the first row.
    pub const fn margin(self, pixels: u32) -> Self {
        self.margin_xy(pixels, pixels)
    }

    /// A margin that differs between the left and the top.
    pub const fn margin_xy(mut self, left: u32, top: u32) -> Self {
        self.margin = UVec2::new(left, top);
        self
    }

    /// The pixels between neighbouring cells.
    pub const fn spacing(self, pixels: u32) -> Self {
        self.spacing_xy(pixels, pixels)
    }

    /// A spacing that differs between columns and rows.
    pub const fn spacing_xy(mut self, between_columns: u32, between_rows: u32) -> Self {
        self.spacing = UVec2::new(between_columns, between_rows);
        self
    }

    /// Cuts only this many cells, for a sheet whose last row is part filled.
    pub const fn count(mut self, cells: usize) -> Self {
        self.count = Some(cells);
        self
    }

    /// The origin that each cell is drawn about, alone or by a player, in the cell's pixels.
    pub const fn pivot(mut self, pivot: Vec2) -> Self {
        self.pivot = Some(pivot);
        self
    }

    /// The cells of a picture of this size, row by row.
    pub(crate) fn cells(self, picture: UVec2) -> Result<impl Iterator<Item = Rect>> {
        let Self { cell, margin, spacing, count, .. } = self;
        let name = format!("cells of {}x{}", cell.x, cell.y);
        if cell.min_element() == 0 || count == Some(0) {
            let count = count.map_or(String::new(), |count| format!("{count} "));
            return Err(Error::invalid(format!("{count}{name} hold nothing: use at least 1")));
        }
        let pitch = cell.as_u64vec2() + spacing.as_u64vec2();
        let fit = (picture.saturating_sub(margin).as_u64vec2() + spacing.as_u64vec2()) / pitch;
        let room = fit.element_product() as usize;
        let count = count.unwrap_or(room);
        if room == 0 || count > room {
            return Err(Error::invalid(format!(
                "the {}x{} picture has room for {room} {name}, not {}: check the cell size, margin \
                 and spacing",
                picture.x,
                picture.y,
                count.max(1)
            )));
        }
        check_frame_count(count)?;
        Ok((0..count as u64).map(move |index| {
            let corner = margin.as_u64vec2() + U64Vec2::new(index % fit.x, index / fit.x) * pitch;
            Rect::new(corner.x as i32, corner.y as i32, cell.x as i32, cell.y as i32)
        }))
    }
}
