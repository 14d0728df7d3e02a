//! Where a tile's picture lands.

use super::TileInfo;
use crate::base::Bounds;
use crate::formats::map::{CellGrid, Tile};
use glam::{Affine2, BVec2, Mat2, Vec2, Vec2Swizzles, vec2};

/// A picture is transposed, then mirrored, to fill `area`. That then turns about its middle.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub area: Bounds,
    pub is_transposed: bool,
    pub flip: BVec2,
    pub angle: f32,
}

impl Stance {
    /// For a tile in the cell whose box has this top left. `frame` is the picture that it shows.
    #[inline(always)]
    pub fn in_cell(
        tile: Tile,
        [own, frame]: [&TileInfo; 2],
        corner: Vec2,
        grid: &CellGrid,
    ) -> Self {
        let size = if own.data.tileset.fills_cell { grid.cell_size } else { own.region.size() };
        let corner = corner + vec2(0.0, grid.box_size.y - size.y);
        Self::new(tile, frame, corner, size, grid.is_hexagonal())
    }

    /// For a tile that is stretched over a rectangle.
    #[inline(always)]
    pub fn new(tile: Tile, frame: &TileInfo, corner: Vec2, size: Vec2, is_hexagonal: bool) -> Self {
        let (tileset, natural) = (&*frame.data.tileset, frame.region.size());
        let (mut min, mut drawn) = (corner + tileset.offset, size);
        if size != natural {
            let mut scale = size / natural;
            if tileset.keeps_aspect {
                scale = Vec2::splat(scale.min_element());
                drawn = natural * scale;
            }
            min = corner + (size - drawn) / 2.0 + tileset.offset * scale;
        }
        let is_transposed = tile.is_transposed() && !is_hexagonal;
        if is_transposed {
            // The rectangle keeps its bottom left, and the picture stays in its middle.
            min += (drawn - drawn.yx() + (size.y - size.x)) / 2.0;
            drawn = drawn.yx();
        }
        let sixths = if is_hexagonal { tile.sixths() } else { 0 };
        Self {
            area: Bounds::from_position_size(min, drawn),
            is_transposed,
            flip: tile.flip().axes(),
            angle: sixths as f32 * std::f32::consts::FRAC_PI_3,
        }
    }

    /// From the pixels of a picture of this size to where they land.
    pub fn transform(&self, picture: Vec2) -> Affine2 {
        let swap =
            if self.is_transposed { Mat2::from_cols(Vec2::Y, Vec2::X) } else { Mat2::IDENTITY };
        let scale = Vec2::select(self.flip, -self.area.size(), self.area.size()) / (swap * picture);
        let matrix = Mat2::from_scale_angle(scale, self.angle) * swap;
        Affine2::from_mat2_translation(matrix, self.area.center() - matrix * picture / 2.0)
    }

    /// Upright bounds that hold it.
    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        if self.angle == 0.0 {
            return self.area;
        }
        Bounds::from_center_size(self.area.center(), Vec2::splat(self.area.size().length()))
    }

    /// Bounds around all that a tile may cover: each of its frames, and its collision shapes.
    pub fn reach(own: &TileInfo, all: &[TileInfo], stance: impl Fn(&TileInfo) -> Self) -> Bounds {
        let frames = own.data.frames.iter().map(|&(frame, _)| &all[frame as usize]);
        let pictures = frames.map(|frame| stance(frame).bounds());
        let shapes = own
            .shapes()
            .iter()
            .map(|shape| shape.bounds_under(stance(own).transform(own.region.size())));
        let Bounds { min, max } = stance(own).bounds();
        pictures.chain(shapes).fold(Bounds { min: min.min(max), max: min.max(max) }, Bounds::union)
    }
}
