//! Tilesets. Only those that a level's layers use are loaded.

use super::Reader;
use crate::base::{Error, Image, Rect, Result};
use crate::formats::map::data::check_tiles;
use crate::formats::map::element::Element;
use crate::formats::map::{Picture, Property, Tile, TileData, TilesetData};
use glam::{IVec2, ivec2};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Tileset {
    shared: Arc<TilesetData>,
    picture: Picture,
    first: usize,
    count: IVec2,
    padding: i32,
    step: i32,
    pub side: i32,
}

impl Reader<'_> {
    /// `None` for the editor's own icons, which are in no file.
    pub(super) fn tileset(&mut self, uid: &str) -> Result<Option<Tileset>> {
        if let Some(known) = self.tilesets.get(uid) {
            return Ok(Some(known.clone()));
        }
        let definition = self.project.tilesets.get(uid).ok_or_else(|| {
            Error::format(format!("the project has no tileset {uid}: give the layer one in LDtk"))
        })?;
        let Some(path) = definition.text("relPath") else { return Ok(None) };
        let name = definition.string("identifier");
        let read = self.read_tileset(definition, &path);
        let tileset = read.map_err(|error| error.at(format_args!("tileset {name:?}")))?;
        self.tilesets.insert(uid.into(), tileset.clone());
        Ok(Some(tileset))
    }

    fn read_tileset(&mut self, definition: &Element<'_>, path: &str) -> Result<Tileset> {
        let picture = self.files.picture(self.project.file, path, None);
        let picture = picture.map_err(|error| error.at("its picture"))?;
        let most = Image::MAX_SIDE as i32;
        let gap = |name| definition.whole(name, 0..=most).map(Option::unwrap_or_default);
        let (side, padding) = (definition.required("tileGridSize", 1..=most)?, gap("padding")?);
        let step = side + gap("spacing")?;
        // LDtk counts a tile that the picture's edge cuts short.
        let count = ((picture.size - 2 * padding + step - 1) / step).max(IVec2::ZERO);
        let first = self.tiles.len();
        check_tiles(first as u64 + count.element_product() as u64)?;
        let shared =
            Arc::new(TilesetData { name: definition.string("identifier"), ..Default::default() });
        self.tiles.extend((0..count.element_product()).map(|id| {
            let IVec2 { x, y } = ivec2(id % count.x, id / count.x) * step + padding;
            TileData::new(&shared, id as u32, picture.number, Rect::new(x, y, side, side))
        }));
        let mut set = |id: u32, name: String, value| {
            self.tiles[first..]
                .get_mut(id as usize)
                .map(|tile| tile.properties.0.insert(name, value))
        };
        for tag in definition.list("enumTags")? {
            for id in tag.numbers("tileIds")? {
                set(id, tag.string("enumValueId"), Property::Bool(true));
            }
        }
        for custom in definition.list("customData")? {
            let id = custom.required("tileId", 0..=u32::MAX)?;
            set(id, "data".into(), Property::String(custom.string("data")));
        }
        Ok(Tileset { shared, picture, first, count, padding, step, side })
    }
}

impl Tileset {
    /// The tile whose top left is at this pixel.
    pub(super) fn tile(&self, source: IVec2) -> Result<Tile> {
        let inner = source.saturating_sub(IVec2::splat(self.padding));
        let place = inner / self.step;
        if inner.min_element() < 0 || place.cmpge(self.count).any() || place * self.step != inner {
            let (name, size) = (&self.shared.name, self.picture.size);
            return Err(Error::format(format!(
                "its source ({}, {}) is out of range, since the {}x{} picture of the tileset \
                 {name:?} has no tile there: restore the picture, or save the project again in LDtk",
                source.x, source.y, size.x, size.y
            )));
        }
        Ok(Tile::new(self.first as u32 + (place.y * self.count.x + place.x) as u32))
    }
}
