//! Tiled's maps, tilesets and templates, each as XML or as JSON.

mod encoding;
mod layer;
mod object;
mod properties;
mod tileset;

use super::cells::MAX_COORDINATE;
use super::data::check_cells;
use super::element::Element;
use super::{
    CellGrid, Content, Files, Head, LayerData, MapData, MapObject, Orientation, Stagger, TileData,
};
use crate::base::{Color, Image, Result};
use crate::formats::files::stem;
use glam::{BVec2, IVec2, Vec2, ivec2};
use std::collections::HashMap;
use tileset::{Numbering, Tileset};

const MAX_SIDE: i32 = Image::MAX_SIDE as i32;

struct Reader<'a> {
    files: &'a mut dyn Files,
    tiles: Vec<TileData>,
    tilesets: Vec<Tileset>,
    /// The tilesets and templates that are read already, by the names of their files.
    tileset_files: HashMap<String, usize>,
    templates: HashMap<String, MapObject>,
    /// In the layers so far.
    cells: u64,
}

/// The file that is being read: paths start from it, and it has its own tile numbers.
#[derive(Clone, Copy)]
struct Origin<'a> {
    file: &'a str,
    numbering: &'a Numbering,
}

pub(super) fn read(file: &str, map: &Element<'_>, files: &mut dyn Files) -> Result<MapData> {
    let (tiles, tilesets, tileset_files, templates) = Default::default();
    let mut reader = Reader { files, tiles, tilesets, tileset_files, templates, cells: 0 };
    let is_infinite = map.flag("infinite", false)?;
    let size = ivec2(map.required("width", 0..=i32::MAX)?, map.required("height", 0..=i32::MAX)?);
    if !is_infinite {
        check_cells(size.as_u64vec2().element_product()).map_err(|error| map.locate(error))?;
    }
    let grid = grid(map, size.y.min(MAX_COORDINATE))?;
    let bounds = (!is_infinite).then(|| grid.bounds([IVec2::ZERO, (size - 1).max(IVec2::ZERO)]));
    let head = Head {
        name: stem(file).into(),
        class: map.string("class"),
        properties: reader.properties(map, file)?,
        parallax_origin: map.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
        ..Head::new(grid, bounds)
    };
    let numbering = reader.numbering(&map.children(&["tileset"], "tilesets")?, file)?;
    let layers = reader.layers(map, &head, Origin { file, numbering: &numbering }, 0)?;
    Ok(MapData {
        root: LayerData { head, content: Content::Group(layers) },
        tiles: reader.tiles,
        background: map.color("backgroundcolor")?.unwrap_or(Color::TRANSPARENT),
        level: None,
    })
}

fn grid(map: &Element<'_>, rows: i32) -> Result<CellGrid> {
    let stagger = map.choice(
        "staggeraxis",
        &[
            ("y", [Stagger::OddRows, Stagger::EvenRows]),
            ("x", [Stagger::OddColumns, Stagger::EvenColumns]),
        ],
    )?[map.choice("staggerindex", &[("odd", 0), ("even", 1)])?];
    let length =
        |name| Ok::<_, crate::base::Error>(map.whole(name, -MAX_SIDE..=MAX_SIDE)?.unwrap_or(0));
    let orientations = [
        ("orthogonal", Orientation::Orthogonal),
        ("isometric", Orientation::Isometric),
        ("staggered", Orientation::Staggered(stagger)),
        ("hexagonal", Orientation::Hexagonal(stagger, length("hexsidelength")?.max(0) as u32)),
        ("oblique", Orientation::Oblique(ivec2(length("skewx")?, length("skewy")?))),
    ];
    let orientation = map.choice("orientation", &orientations)?;
    let grid = CellGrid::new(orientation, tile_size(map)?, rows);
    let mut grid = grid.map_err(|error| map.error(error.to_string()))?;
    if let Orientation::Orthogonal | Orientation::Oblique(_) = orientation {
        let orders = [
            ("right-down", [false, false]),
            ("right-up", [false, true]),
            ("left-down", [true, false]),
            ("left-up", [true, true]),
        ];
        grid.backwards = BVec2::from(map.choice("renderorder", &orders)?);
    }
    Ok(grid)
}

fn tile_size(element: &Element<'_>) -> Result<IVec2> {
    let side = |name| element.required(name, 1..=MAX_SIDE);
    Ok(ivec2(side("tilewidth")?, side("tileheight")?))
}

/// That of a tile or an object, which only Tiled 1.9 calls a class.
fn class(element: &Element<'_>) -> Option<String> {
    ["type", "class"].map(|name| element.string(name)).into_iter().find(|class| !class.is_empty())
}
