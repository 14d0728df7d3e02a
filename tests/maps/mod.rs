//! Tiled's and LDtk's maps.

mod bad_files;
mod cases;
mod costs;
mod drawing;
mod grids;
mod ldtk;
mod tiled;

use spritebatch::*;
use std::time::Duration;
use support::*;

/// Each has 3x2 cells of 4x4 pixels, and its tiles are cut from "first.png".
pub const TMX: &str = include_str!("files/everything.tmx");
pub const TMJ: &str = include_str!("files/everything.tmj");
pub const LDTK: &str = include_str!("files/everything.ldtk");

const ORIENTATIONS: [Orientation; 11] = [
    Orientation::Orthogonal,
    Orientation::Isometric,
    Orientation::Staggered(Stagger::OddRows),
    Orientation::Staggered(Stagger::EvenRows),
    Orientation::Staggered(Stagger::OddColumns),
    Orientation::Staggered(Stagger::EvenColumns),
    Orientation::Hexagonal(Stagger::OddRows, 4),
    Orientation::Hexagonal(Stagger::EvenRows, 4),
    Orientation::Hexagonal(Stagger::OddColumns, 8),
    Orientation::Hexagonal(Stagger::EvenColumns, 8),
    Orientation::Oblique(ivec2(4, -2)),
];

fn folder(text: impl AsRef<[u8]>) -> Folder {
    Folder::new().with("first.png", coordinates(16, 8).to_png().unwrap()).with("level.txt", text)
}

fn load(text: impl AsRef<[u8]>) -> Result<Map> {
    folder(text).assets().map("level.txt")
}

/// A map of 3x2 cells with the tileset of [`TMX`], and with these attributes and layers.
fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map width="3" height="2" tilewidth="4" tileheight="4" {attributes}>
        <tileset firstgid="1" name="rock" tilewidth="4" tileheight="4"><image source="first.png"/></tileset>
        {layers}</map>"#
    )
}

/// A part of a map at scale 1, over nothing.
fn shown(map: &Map, area: Rect, time: Duration) -> Image {
    let camera = POINT.transform(Affine2::from_translation(-area.position()));
    let size = [area.width as u32, area.height as u32];
    picture(size, camera, |sprites| sprites.draw(&map.view(area, time), Vec2::ZERO))
}

fn still(map: &Map, area: Rect) -> Image {
    shown(map, area, Duration::ZERO)
}

/// A map with one layer, "ground", whose cells from `min` to `max` hold what `tile` says.
fn filled(
    sheet: &Sheet,
    (cell_size, orientation): (UVec2, Orientation),
    [min, max]: [IVec2; 2],
    mut tile: impl FnMut(IVec2) -> Tile,
) -> Map {
    let mut map = Map::new(sheet, cell_size, orientation).unwrap();
    let ground = map.add_layer("ground");
    for cell in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| ivec2(x, y))) {
        ground.set_tile(cell, tile(cell)).unwrap();
    }
    map
}

fn cut(image: &Image, width: u32, height: u32) -> Sheet {
    Sheet::grid(upload(image), Grid::new(width, height)).unwrap()
}
