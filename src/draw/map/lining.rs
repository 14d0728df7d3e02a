//! Closes the seams between diamonds, and between hexagons.
//!
//! Such tiles meet along an edge of their ink, and not of their quads. A filter fades both out
//! there, so that a quarter of the background shows, and at a fractional zoom even the point filter
//! can miss both. So a tile's lower part is first drawn a little lower: a *lining*, which only
//! shows in the seam, because the tile itself and those below it cover the rest.

use super::TileInfo;
use super::pen::Pen;
use super::stance::Stance;
use crate::base::{Bounds, Rect};
use crate::batch::Quads;
use crate::formats::map::{CellGrid, Tile};
use crate::gpu::{Filter, Region};
use glam::{IVec2, Vec2, Vec4Swizzles, vec2};

/// How much lower a lining is, in pixels.
const DROP: f32 = 3.0;
/// Artists round a slanted edge either way, so this much of it need not be opaque.
const SLACK: f32 = 0.7;
/// The most points that are tried along a side of a cell.
const SAMPLES: f32 = 128.0;

/// How much of its cell a tile hides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cover {
    Part,
    /// It ends at the cell's lower edges, and so needs a lining.
    Exactly,
    /// It goes on under the cells below, as a block with sides does.
    More,
}

impl Cover {
    /// The least of all its frames.
    pub fn of(tile: Tile, tiles: &[TileInfo], grid: &CellGrid) -> Self {
        let own = &tiles[tile.number() as usize];
        let frames = own.data.frames.iter().map(|&(frame, _)| &tiles[frame as usize]);
        let cover = |frame: &TileInfo| {
            Self::of_picture(
                &frame.region,
                Stance::in_cell(tile, [own, frame], Vec2::ZERO, grid),
                grid,
            )
        };
        frames.map(cover).min().unwrap_or_else(|| cover(own))
    }

    fn of_picture(picture: &Region, stance: Stance, grid: &CellGrid) -> Self {
        let Some(ink) = picture.texture().ink_likeness(picture.area()) else { return Self::Part };
        let to_picture = stance.transform(picture.size()).inverse();
        let is_opaque = |point: Vec2| {
            let IVec2 { x, y } = to_picture.transform_point2(point).floor().as_ivec2();
            let (stored, area) = (picture.locate(Rect::new(x, y, 1, 1)), picture.area());
            let pixel = ink
                .pixel(stored.x.wrapping_sub(area.x) as u32, stored.y.wrapping_sub(area.y) as u32);
            pixel.is_some_and(|pixel| pixel.a == u8::MAX)
        };
        let (middle, step) = (grid.box_size / 2.0, (grid.box_size / SAMPLES).ceil());
        let (count, mut cover) = ((grid.box_size / step).as_uvec2(), Self::More);
        for (x, y) in (0..count.y).flat_map(|y| (0..count.x).map(move |x| (x, y))) {
            let point = vec2(x as f32, y as f32) * step + 0.5;
            let arm = (point - middle).abs();
            if grid.holds(arm + vec2(0.0, SLACK)) && !is_opaque(point) {
                return Self::Part;
            } else if point.y > middle.y && grid.holds(arm - vec2(0.0, DROP)) && !is_opaque(point) {
                cover = Self::Exactly;
            }
        }
        cover
    }
}

/// Whether seams can open, and an opaque tile would hide a lining.
pub(super) fn is_wanted(quads: &Quads<'_>, pen: &Pen) -> bool {
    let (options, matrix) = (quads.options(), quads.to_pixels());
    let axes = [Vec2::X, Vec2::Y]
        .map(|axis| (matrix * pen.step(axis).as_dvec2().extend(0.0).extend(0.0)).xy());
    let is_whole = axes.iter().all(|axis| *axis == axis.round() && axis.element_product() == 0.0);
    let is_exact = is_whole && options.get_sampler().filter == Filter::Point;
    !is_exact && pen.is_opaque() && quads.can_hide()
}

/// A tile that is out of view may have a lining that is in view.
pub(super) fn widen(visible: Bounds, grid: &CellGrid) -> Bounds {
    visible.inflate(grid.taper() * DROP, DROP)
}

/// The part of a picture that lines the cell whose box has this corner, and where it lands. It stays under
/// those of the cells [below](CellGrid::below) that are `covered`.
pub(super) fn part(
    picture: &Region,
    stance: Stance,
    (grid, corner): (&CellGrid, Vec2),
    covered: [bool; 3],
) -> Option<(Rect, Stance)> {
    let [left, right, bottom] = covered;
    let cell = Bounds::from_position_size(corner, grid.box_size);
    let middle = cell.center();
    let mut dropped = Stance { area: stance.area.offset(vec2(0.0, DROP)), ..stance };
    if stance.angle != 0.0 {
        return (covered == [true; 3] && stance.area == cell)
            .then_some((picture.content(), dropped));
    }
    // It is a little wider too, or the seams between linings would cross those between tiles.
    for edge in [&mut dropped.area.min.x, &mut dropped.area.max.x] {
        *edge += (*edge - middle.x) * grid.taper() * DROP / grid.box_size.x;
    }
    let area = Bounds {
        min: vec2(if left { cell.min.x } else { middle.x }, middle.y - DROP),
        max: vec2(
            if right { cell.max.x } else { middle.x },
            cell.max.y - if bottom { 0.0 } else { DROP },
        ),
    };
    let Bounds { min, max } = area.transformed(stance.transform(picture.size()).inverse());
    let part = Rect::spanning(min.round().as_ivec2(), max.round().as_ivec2());
    Some((part.intersection(picture.content())?, dropped))
}
