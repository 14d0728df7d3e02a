//! What both readers produce.

use super::{CellGrid, Cells, MapObject, Properties, Tile};
use crate::base::{Bounds, Color, Error, Rect, Result};
use glam::{BVec2, IVec2, Vec2, Vec4};
use std::sync::Arc;

/// The most cells in all the layers of a map. They take a gibibyte.
const MAX_CELLS: u64 = 1 << 28;
/// The most tiles in all its tilesets: a picture of the largest size, cut into 16x16.
const MAX_TILES: u64 = 1 << 20;

pub(crate) struct MapData {
    /// The group of all the layers. Its head has the map's own name, class and properties.
    pub root: LayerData,
    /// By their numbers.
    pub tiles: Vec<TileData>,
    pub background: Color,
    pub level: Option<Level>,
}

/// Where a level of an LDtk project belongs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// Its `iid`, which references and neighbours name it by.
    pub id: String,
    /// The identifier of its world.
    pub world: String,
    /// Where its top left lies in that world. The levels of a linear layout lie end to end.
    pub position: Vec2,
    /// Its floor, in a world that has several.
    pub depth: i32,
    /// The levels that touch it: a direction as LDtk writes it, such as "n" or "se", and an id.
    pub neighbours: Vec<(String, String)>,
}

#[derive(Debug, Default)]
pub(crate) struct TilesetData {
    pub name: String,
    pub properties: Properties,
    /// Moves each tile, in the pixels of its picture.
    pub offset: Vec2,
    /// Whether a tile in a cell is stretched to the cell's size.
    pub fills_cell: bool,
    /// Whether a tile that is stretched keeps its proportions.
    pub keeps_aspect: bool,
    /// That of its tile objects, if it sets one.
    pub anchor: Option<Vec2>,
}

#[derive(Debug)]
pub(crate) struct TileData {
    pub tileset: Arc<TilesetData>,
    pub id: u32,
    pub picture: usize,
    pub area: Rect,
    /// Each frame's tile number, and the millisecond at which it ends.
    pub frames: Vec<(u32, u64)>,
    pub class: String,
    pub properties: Properties,
    pub shapes: Vec<MapObject>,
}

impl TileData {
    pub fn new(tileset: &Arc<TilesetData>, id: u32, picture: usize, area: Rect) -> Self {
        let (frames, class, properties, shapes) = Default::default();
        Self { tileset: tileset.clone(), id, picture, area, frames, class, properties, shapes }
    }
}

pub(crate) struct LayerData {
    pub head: Head,
    pub content: Content,
}

/// What every kind of layer has. Its groups' offsets, tints and parallax are worked in.
#[derive(Clone, Debug)]
pub(crate) struct Head {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub is_visible: bool,
    pub grid: CellGrid,
    /// The map's, unless it has no end.
    pub bounds: Option<Bounds>,
    pub offset: Vec2,
    /// Premultiplied, and with the opacity in it.
    pub tint: Vec4,
    pub mode: BlendMode,
    /// How fast it scrolls, where 1 is with the map.
    pub parallax: Vec2,
    /// The middle of the view at which parallax does not move it.
    pub parallax_origin: Vec2,
    pub parallax_scale: f32,
}

impl Head {
    pub fn new(grid: CellGrid, bounds: Option<Bounds>) -> Self {
        Self {
            name: String::new(),
            class: String::new(),
            properties: Properties::default(),
            is_visible: true,
            grid,
            bounds,
            offset: Vec2::ZERO,
            tint: Vec4::ONE,
            mode: BlendMode::Normal,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            parallax_scale: 1.0,
        }
    }

    /// For a layer of this group, before it has anything of its own.
    pub fn child(&self, name: &str) -> Self {
        let Self { offset, tint, parallax, parallax_origin, .. } = *self;
        let plain = Self::new(self.grid, self.bounds);
        Self { name: name.into(), offset, tint, parallax, parallax_origin, ..plain }
    }
}

/// Those of Tiled's modes that blending hardware has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BlendMode {
    Normal,
    Add,
    Multiply,
    Screen,
    Lighten,
    Exclusion,
}

pub(crate) enum Content {
    Tiles(TileLayerData),
    Objects { objects: Vec<MapObject>, is_sorted_by_y: bool },
    Image(Option<ImageData>),
    Group(Vec<LayerData>),
}

#[derive(Clone, Default)]
pub(crate) struct TileLayerData {
    pub cells: Cells,
    /// Drawn over the cells, in this order.
    pub loose: Vec<LooseTile>,
    /// LDtk's IntGrid, and the names of its values.
    pub values: Option<Cells>,
    pub value_names: Vec<(u32, String)>,
}

/// One of LDtk's tiles that a cell cannot hold: it is stacked, off the grid or translucent.
#[derive(Clone, Copy)]
pub(crate) struct LooseTile {
    /// `None` once its cell has been set.
    pub tile: Option<Tile>,
    /// The nearest.
    pub cell: IVec2,
    pub area: Bounds,
    pub alpha: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct ImageData {
    pub picture: usize,
    /// Where it lies in its layer.
    pub area: Bounds,
    /// What that shows of the picture.
    pub window: Bounds,
    /// Whether the picture repeats to fill the window.
    pub wraps: bool,
    /// The axes on which the area repeats without end.
    pub repeats: BVec2,
}

impl ImageData {
    pub(super) fn whole(picture: super::Picture) -> Self {
        let area = Bounds::from_position_size(Vec2::ZERO, picture.size.as_vec2());
        Self { picture: picture.number, area, window: area, wraps: false, repeats: BVec2::FALSE }
    }
}

pub(super) fn check_cells(count: u64) -> Result<()> {
    if count > MAX_CELLS {
        return Err(Error::too_large(format!(
            "the map has {count} cells or more, past the limit of {MAX_CELLS} in all its layers: \
             split it"
        )));
    }
    Ok(())
}

pub(super) fn check_tiles(count: u64) -> Result<()> {
    if count > MAX_TILES {
        return Err(Error::too_large(format!(
            "the tilesets have {count} tiles or more, past the limit of {MAX_TILES}: check their \
             tile size"
        )));
    }
    Ok(())
}
