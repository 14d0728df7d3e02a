//! Where cells lie, and the order that they are drawn in.

use crate::base::{Bounds, Error, Image, Result};
use glam::{BVec2, IVec2, Mat2, Vec2, Vec2Swizzles, ivec2, vec2};

/// How a map's cells are laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles, in rows and columns.
    #[default]
    Orthogonal,
    /// Diamonds. x runs down to the right, and y down to the left.
    Isometric,
    /// Diamonds, in a zigzag that fills a rectangle.
    Staggered(Stagger),
    /// Hexagons, whose upright or level sides have this length in pixels.
    Hexagonal(Stagger, u32),
    /// Parallelograms. Each row lies x pixels to the right of the last, and each column y lower.
    Oblique(IVec2),
}

/// Which rows or columns of a staggered or hexagonal map are moved on by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on, to the right.
    OddRows,
    /// Rows 0, 2, 4 and so on, to the right.
    EvenRows,
    /// Columns 1, 3, 5 and so on, down.
    OddColumns,
    /// Columns 0, 2, 4 and so on, down.
    EvenColumns,
}

impl Stagger {
    #[inline]
    fn is_of_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }

    #[inline]
    fn moves(self, index: i32) -> bool {
        (index & 1 == 1) == matches!(self, Self::OddRows | Self::OddColumns)
    }

    /// Columns are rows with x and y swapped.
    #[inline]
    fn swap<T: Vec2Swizzles>(self, pair: T) -> T {
        if self.is_of_columns() { pair.yx() } else { pair }
    }
}

/// Cells that are drawn one after another.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    pub start: IVec2,
    pub step: IVec2,
    pub count: i32,
}

/// Each cell has an upright *box*, which its tile stands on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellGrid {
    pub orientation: Orientation,
    /// As the file gives it.
    pub cell_size: Vec2,
    pub box_size: Vec2,
    /// The axes on which an orthogonal or oblique map is drawn backwards.
    pub backwards: BVec2,
    /// From a cell to the top left of its box, before any stagger.
    steps: Mat2,
    origin: Vec2,
}

impl CellGrid {
    /// An isometric map is moved right until its `rows` are all past x = 0.
    pub fn new(orientation: Orientation, size: IVec2, rows: i32) -> Result<Self> {
        if size.min_element() < 1 || size.max_element() > Image::MAX_SIDE as i32 {
            return Err(Error::invalid(format!(
                "a cell cannot be {}x{} pixels: make each side from 1 to {}",
                size.x,
                size.y,
                Image::MAX_SIDE
            )));
        }
        let cell_size @ Vec2 { x: width, y: height } = size.as_vec2();
        let plain = Self {
            orientation,
            cell_size,
            box_size: cell_size,
            backwards: BVec2::FALSE,
            steps: Mat2::from_diagonal(cell_size),
            origin: Vec2::ZERO,
        };
        let grid = match (orientation, plain.stagger()) {
            (_, Some((stagger, side))) => {
                // Tiled keeps every box on whole pixels, by rounding odd sizes down.
                let (size, side) = (stagger.swap(size), side.min(Image::MAX_SIDE) as i32);
                let height = if side % 2 == 0 { size.y & !1 } else { size.y };
                let step = ivec2(size.x & !1, (height + side) / 2);
                let box_size = stagger.swap(ivec2(step.x, height)).as_vec2();
                Self { box_size, steps: Mat2::from_diagonal(stagger.swap(step).as_vec2()), ..plain }
            }
            (Orientation::Isometric, _) => Self {
                steps: Mat2::from_cols(cell_size / 2.0, vec2(-width, height) / 2.0),
                origin: vec2((rows - 1) as f32 * width / 2.0, 0.0),
                ..plain
            },
            (Orientation::Oblique(skew), _) => Self {
                steps: Mat2::from_cols(vec2(width, skew.y as f32), vec2(skew.x as f32, height)),
                origin: vec2(skew.x as f32, 0.0),
                ..plain
            },
            _ => plain,
        };
        if grid.steps.determinant() == 0.0 {
            return Err(Error::invalid(format!(
                "cells of {width}x{height} have no area as {orientation:?}: change their size"
            )));
        }
        Ok(grid)
    }

    #[inline]
    fn stagger(&self) -> Option<(Stagger, u32)> {
        match self.orientation {
            Orientation::Staggered(stagger) => Some((stagger, 0)),
            Orientation::Hexagonal(stagger, side) => Some((stagger, side)),
            _ => None,
        }
    }

    #[inline]
    pub fn is_hexagonal(&self) -> bool {
        matches!(self.orientation, Orientation::Hexagonal(..))
    }

    /// The top left of a cell's box.
    #[inline]
    pub fn corner(&self, cell: IVec2) -> Vec2 {
        let corner = self.steps * cell.as_vec2() + self.origin;
        match self.stagger() {
            Some((stagger, _)) if stagger.moves(stagger.swap(cell).y) => {
                corner + stagger.swap(Vec2::X) * self.box_size / 2.0
            }
            _ => corner,
        }
    }

    /// From the top left of a box to the middle of its cell.
    fn middle(&self) -> Vec2 {
        match self.orientation {
            Orientation::Oblique(skew) => (self.box_size + ivec2(-skew.x, skew.y).as_vec2()) / 2.0,
            _ => self.box_size / 2.0,
        }
    }

    pub fn center(&self, cell: IVec2) -> Vec2 {
        self.corner(cell) + self.middle()
    }

    /// From the top left of a box to the point that its tile is y-sorted by. Actors stand in front
    /// of a diamond or a hexagon as soon as they are below its middle.
    pub fn foot(&self) -> Vec2 {
        match self.orientation {
            Orientation::Orthogonal | Orientation::Oblique(_) => self.box_size * vec2(0.5, 1.0),
            _ => self.middle(),
        }
    }

    /// The inverse of `steps`, with its one division last, so that a cell's edge is exact.
    fn unstep(&self, point: Vec2) -> glam::DVec2 {
        let (steps, point) = (self.steps.as_dmat2(), point.as_dvec2());
        glam::dvec2(point.perp_dot(steps.y_axis), steps.x_axis.perp_dot(point))
            / steps.determinant()
    }

    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let Some((stagger, side)) = self.stagger() else {
            let first = self.origin + self.middle() - self.steps * Vec2::splat(0.5);
            return self.unstep(point - first).floor().as_ivec2();
        };
        let (half, at) = (stagger.swap(self.box_size) / 2.0, stagger.swap(point));
        let row = stagger.swap(self.unstep(point)).y.floor() as i32;
        let [below, above] = [row, row.saturating_sub(1)].map(|row| {
            let x = at.x - if stagger.moves(row) { half.x } else { 0.0 };
            let cell = stagger.swap(ivec2((x / (2.0 * half.x)).floor() as i32, row));
            // It is 1 along the slanted sides.
            let arm = stagger.swap(point - self.center(cell)).abs();
            (cell, (arm.y + arm.x / half.x * (half.y - side as f32 / 2.0)) / half.y)
        });
        if above.1 < below.1 { above.0 } else { below.0 }
    }

    /// Whether its cells are diamonds or hexagons.
    pub fn interlocks(&self) -> bool {
        self.orientation == Orientation::Isometric || self.stagger().is_some()
    }

    /// Whether such a cell holds the point that is this far right of its middle, and this far down.
    pub fn holds(&self, arm: Vec2) -> bool {
        let (stagger, side) = self.stagger().unwrap_or((Stagger::OddRows, 0));
        let (half, arm) = (stagger.swap(self.box_size) / 2.0, stagger.swap(arm));
        arm.x < half.x && arm.y + arm.x / half.x * (half.y - side as f32 / 2.0) < half.y
    }

    /// How far such a cell's left tip comes in for each pixel down. An upright side has no tip.
    pub fn taper(&self) -> f32 {
        match self.stagger() {
            Some((stagger, 1..)) if !stagger.is_of_columns() => 0.0,
            Some((_, side)) => (self.box_size.x - side as f32).max(0.0) / self.box_size.y,
            None => self.box_size.x / self.box_size.y,
        }
    }

    /// The diamonds or hexagons that touch one on its lower left, its lower right and its bottom.
    #[inline]
    pub fn below(&self, cell: IVec2) -> [IVec2; 3] {
        let steps = match self.stagger() {
            None => [[0, 1], [1, 0], [1, 1]],
            Some((stagger, side)) => {
                let moved = i32::from(stagger.moves(stagger.swap(cell).y));
                match (stagger.is_of_columns(), side) {
                    (true, _) => [[-1, moved], [1, moved], [0, 1]],
                    (false, 0) => [[moved - 1, 1], [moved, 1], [0, 2]],
                    (false, _) => [[moved - 1, 1], [moved, 1], [moved, 1]],
                }
            }
        };
        steps.map(|step| cell + IVec2::from(step))
    }

    /// Around the cells from `min` to `max`.
    pub fn bounds(&self, [min, max]: [IVec2; 2]) -> Bounds {
        let reach = match self.orientation {
            Orientation::Oblique(skew) => self.box_size + skew.as_vec2().abs(),
            _ => self.box_size,
        };
        // Next to each corner is a cell that is staggered the other way.
        let ends = [
            min,
            min.saturating_add(IVec2::ONE).min(max),
            max.saturating_sub(IVec2::ONE).max(min),
            max,
        ];
        let cells = ends.into_iter().flat_map(|a| ends.map(|b| ivec2(a.x, b.y)));
        cells
            .map(|cell| Bounds::from_center_size(self.center(cell), reach))
            .fold(Bounds::NOWHERE, Bounds::union)
    }

    /// From the units that Tiled places objects in to pixels: a matrix, and then a shift.
    pub fn projection(&self) -> (Mat2, Vec2) {
        let (x_axis, y_axis) = (self.steps.x_axis, self.steps.y_axis);
        let Vec2 { x: width, y: height } = self.cell_size;
        match self.orientation {
            Orientation::Isometric => (
                Mat2::from_cols(x_axis / height, y_axis / height),
                self.origin + vec2(width / 2.0, 0.0),
            ),
            Orientation::Oblique(_) => {
                (Mat2::from_cols(x_axis / width, y_axis / height), Vec2::ZERO)
            }
            _ => (Mat2::IDENTITY, Vec2::ZERO),
        }
    }

    /// The y of a step on the screen, in the units that Tiled places objects in.
    pub fn along_y(&self, step: Vec2) -> f64 {
        (self.projection().0.as_dmat2().inverse() * step.as_dvec2()).y
    }

    /// Visits, in drawing order, the cells of `extent` whose corners may lie in `area`.
    pub fn lines(&self, area: Bounds, extent: [IVec2; 2], mut visit: impl FnMut(Line)) {
        let Bounds { min: low, max: high } = area.offset(-self.origin);
        let corners =
            [low, vec2(low.x, high.y), vec2(high.x, low.y), high].map(|at| self.unstep(at));
        let [first, last] = [glam::DVec2::min, glam::DVec2::max]
            .map(|pick| corners.into_iter().reduce(pick).unwrap_or_default());
        let (min, max) =
            (first.floor().as_ivec2().max(extent[0]), last.ceil().as_ivec2().min(extent[1]));
        if min.cmpgt(max).any() {
            return;
        }
        if self.orientation == Orientation::Isometric {
            // A row of the screen has one x + y, and a column one x - y.
            let [low, high] =
                [(low / self.box_size * 2.0).floor(), (high / self.box_size * 2.0).ceil()]
                    .map(|halves| halves.clamp(Vec2::splat(-1e8), Vec2::splat(1e8)).as_ivec2());
            for sum in low.y.max(min.element_sum())..=high.y.min(max.element_sum()) {
                let first = min.x.max(sum - max.y).max((sum + low.x) >> 1);
                let last = max.x.min(sum - min.y).min((sum + high.x + 1) >> 1);
                visit(Line {
                    start: ivec2(first, sum - first),
                    step: ivec2(1, -1),
                    count: last - first + 1,
                });
            }
            return;
        }
        let step = IVec2::select(self.backwards, IVec2::NEG_ONE, IVec2::ONE);
        let (start, count) = (IVec2::select(self.backwards, max, min), max - min + 1);
        for y in (0..count.y).map(|row| start.y + row * step.y) {
            match self.stagger() {
                Some((stagger, _)) if stagger.is_of_columns() => {
                    for is_moved in [false, true] {
                        let skipped = i32::from(stagger.moves(min.x) != is_moved);
                        let count = (count.x - skipped + 1) / 2;
                        visit(Line { start: ivec2(min.x + skipped, y), step: ivec2(2, 0), count });
                    }
                }
                _ => {
                    visit(Line { start: ivec2(start.x, y), step: ivec2(step.x, 0), count: count.x })
                }
            }
        }
    }
}
