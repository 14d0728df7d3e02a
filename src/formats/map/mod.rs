//! Reads Tiled's and LDtk's files into one shape, telling the format from the content.

mod cells;
mod data;
mod element;
mod grid;
mod ldtk;
mod object;
mod properties;
mod tile;
mod tiled;

pub(crate) use cells::Cells;
pub use data::Level;
pub(crate) use data::{
    BlendMode, Content, Head, ImageData, LayerData, LooseTile, MapData, TileData, TileLayerData,
    TilesetData,
};
pub(crate) use grid::{CellGrid, Line};
pub use grid::{Orientation, Stagger};
pub use object::{MapObject, MapText, ObjectShape};
pub use properties::{Properties, Property};
pub use tile::Tile;

use crate::base::{Color, Error, ErrorKind, Result};
use element::{Document, Element};
use glam::IVec2;
use std::borrow::Cow;

/// Three layers of 4,000 x 4,000 cells take up to 300 MB as CSV.
pub(crate) const MAX_BYTES: u64 = 512 << 20;

/// The files that a map names. Each `path` is as it is written in the file `from`.
pub(crate) trait Files {
    /// The file's real name, and its bytes.
    fn read(&mut self, from: &str, path: &str) -> Result<(String, Cow<'static, [u8]>)>;
    /// Loads a picture, whose pixels of the colour `key` are clear.
    fn picture(&mut self, from: &str, path: &str, key: Option<Color>) -> Result<Picture>;
    /// The same for one that lies inside the map.
    fn inline_picture(&mut self, bytes: &[u8], key: Option<Color>) -> Result<Picture>;
    /// The name that a file would be loaded by, whether or not it exists.
    fn name_of(&self, from: &str, path: &str) -> String;
}

/// A picture that [`Files`] has loaded and numbered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Picture {
    pub number: usize,
    pub size: IVec2,
}

/// Which levels of an LDtk project to read. A Tiled map is one level.
#[derive(Clone, Copy)]
pub(crate) enum Wanted<'a> {
    First,
    Named(&'a str),
    All,
}

/// Gives at least one map. The caller puts the file's name to the error.
pub(crate) fn read(
    name: &str,
    bytes: &[u8],
    wanted: Wanted<'_>,
    files: &mut dyn Files,
) -> Result<Vec<MapData>> {
    with_root(bytes, |root| {
        if root.has("defs") {
            return ldtk::read(name, root, wanted, files);
        } else if root.has("layerInstances") {
            return Err(Error::format("this is one level of an LDtk project: load the .ldtk file"));
        } else if root.kind() != "map" && !(root.has("layers") && root.has("tilewidth")) {
            let found = match &*root.kind() {
                kind @ ("tileset" | "template" | "world") => format!("this is a Tiled {kind}"),
                _ => "this is not a map".into(),
            };
            return Err(Error::format(format!("{found}: load a .tmx, .tmj or .ldtk file")));
        } else if let Wanted::Named(level) = wanted {
            let message = format!("a Tiled map has no level {level:?}: load it as a map");
            return Err(Error::new(ErrorKind::NotFound, message));
        }
        Ok(vec![tiled::read(name, root, files)?])
    })
}

fn with_root<T>(bytes: &[u8], read: impl FnOnce(&Element<'_>) -> Result<T>) -> Result<T> {
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    let document = Document::parse(&text)?;
    // Layers and files are found by name, so one that is garbled would be lost.
    if is_garbled {
        let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
        return Err(Error::format(format!("line {line} is not UTF-8: save the file as UTF-8")));
    }
    read(&document.root()?)
}
