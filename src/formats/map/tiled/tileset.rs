//! Tilesets, and from a file's tile numbers to ours.

use super::{MAX_SIDE, Origin, Reader, class, encoding, tile_size};
use crate::base::{Error, Rect, Result};
use crate::formats::map::data::check_tiles;
use crate::formats::map::element::Element;
use crate::formats::map::{CellGrid, Orientation, Picture, Tile, TileData, TilesetData, with_root};
use glam::{IVec2, Vec2, ivec2, vec2};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

const ANCHORS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(vec2(0.0, 0.0))),
    ("top", Some(vec2(0.5, 0.0))),
    ("topright", Some(vec2(1.0, 0.0))),
    ("left", Some(vec2(0.0, 0.5))),
    ("center", Some(vec2(0.5, 0.5))),
    ("right", Some(vec2(1.0, 0.5))),
    ("bottomleft", Some(vec2(0.0, 1.0))),
    ("bottom", Some(vec2(0.5, 1.0))),
    ("bottomright", Some(vec2(1.0, 1.0))),
];

pub(super) struct Tileset {
    name: String,
    /// Its tiles, by rising id.
    numbers: Range<usize>,
}

/// Each tileset of a file with its first number there, in the order of those.
#[derive(Default)]
pub(super) struct Numbering(Vec<(u32, usize)>);

impl Reader<'_> {
    pub(super) fn numbering(&mut self, tilesets: &[Element<'_>], file: &str) -> Result<Numbering> {
        let mut all = Vec::new();
        for tileset in tilesets {
            let first = tileset.required("firstgid", 1..=!Tile::FLAGS)?;
            let index = match tileset.text("source") {
                Some(path) => self.tileset_file(file, &path).map_err(|error| tileset.locate(error)),
                None => self.tileset(tileset, file),
            };
            all.push((first, index?));
        }
        all.sort_by_key(|&(first, _)| first);
        Ok(Numbering(all))
    }

    /// The tile that a file's number stands for.
    pub(super) fn tile(&self, bits: u32, numbering: &Numbering) -> Result<Option<Tile>> {
        let number = bits & !Tile::FLAGS;
        if number == 0 {
            return Ok(None);
        }
        let before = &numbering.0[..numbering.0.partition_point(|&(first, _)| first <= number)];
        let cause = match before.last() {
            Some(&(first, index)) => match self.find(index, number - first) {
                Some(found) => {
                    return Ok(Some(Tile::new(found as u32).with(bits & Tile::FLAGS, true)));
                }
                None => {
                    let Tileset { name, numbers } = &self.tilesets[index];
                    let (id, count) = (number - first, numbers.len());
                    format!("no tile of the {count} in the tileset {name:?} has the id {id}")
                }
            },
            None => "no tileset starts that low".into(),
        };
        Err(Error::format(format!(
            "the tile number {number} is out of range, since {cause}: restore the tile, or erase \
             it from the map"
        )))
    }

    fn find(&self, tileset: usize, id: u32) -> Option<usize> {
        let numbers = &self.tilesets[tileset].numbers;
        let tiles = &self.tiles[numbers.clone()];
        let place = match tiles.get(id as usize) {
            Some(tile) if tile.id == id => id as usize,
            _ => tiles.binary_search_by_key(&id, |tile| tile.id).ok()?,
        };
        Some(numbers.start + place)
    }

    fn tileset_file(&mut self, from: &str, path: &str) -> Result<usize> {
        let key = self.files.name_of(from, path);
        if let Some(&known) = self.tileset_files.get(&key) {
            return Ok(known);
        }
        let (file, bytes) = self.files.read(from, path).map_err(|error| error.at("its tileset"))?;
        let index = with_root(&bytes, |root| match root.has("tilewidth") && root.kind() != "map" {
            true => self.tileset(root, &file),
            false => Err(Error::format("this is not a tileset: name a .tsx or .tsj file")),
        });
        let index = index.map_err(|error| error.at(&file))?;
        self.tileset_files.insert(key, index);
        Ok(index)
    }

    fn tileset(&mut self, tileset: &Element<'_>, file: &str) -> Result<usize> {
        let name = tileset.string("name");
        let read = self.read_tileset(tileset, file);
        read.map_err(|error| error.at(format_args!("tileset {name:?}")))
    }

    fn read_tileset(&mut self, tileset: &Element<'_>, file: &str) -> Result<usize> {
        let offset = tileset.child("tileoffset")?.map(|offset| offset.pair(["x", "y"], Vec2::ZERO));
        let shared = Arc::new(TilesetData {
            name: tileset.string("name"),
            properties: self.properties(tileset, file)?,
            offset: offset.transpose()?.unwrap_or_default(),
            fills_cell: tileset.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: tileset
                .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            anchor: tileset.choice("objectalignment", &ANCHORS)?,
        });
        let (first, entries) = (self.tiles.len(), entries(tileset)?);
        match self.picture(tileset, file)? {
            Some(picture) => self.cut(tileset, &shared, picture)?,
            None => {
                check_tiles((first + entries.len()) as u64)?;
                for (&id, entry) in &entries {
                    let here = |error: Error| error.at(format_args!("tile {id}"));
                    if let Some(picture) = self.picture(entry, file).map_err(here)? {
                        let area = part(entry, picture.size).map_err(here)?;
                        self.tiles.push(TileData::new(&shared, id, picture.number, area));
                    }
                }
            }
        }
        let index = self.tilesets.len();
        self.tilesets.push(Tileset { name: shared.name.clone(), numbers: first..self.tiles.len() });
        let grid = shape_grid(tileset)?;
        // Tiled keeps the entries of tiles that a picture no longer has.
        for (&id, entry) in &entries {
            if let Some(number) = self.find(index, id) {
                let read = self.details(entry, (index, number), &grid, file);
                read.map_err(|error| error.at(format_args!("tile {id}")))?;
            }
        }
        // Where JSON had tiles' properties before Tiled 1.2.
        if let Some(old) = tileset.child("tileproperties")? {
            let types = tileset.child("tilepropertytypes")?;
            for id in old.names() {
                let number = id.parse().ok().and_then(|id| self.find(index, id));
                let types = types.as_ref().map(|types| types.child(id)).transpose()?.flatten();
                if let Some((number, values)) = number.zip(old.child(id)?) {
                    self.tiles[number].properties =
                        self.members(&values, types.as_ref(), file, 0)?;
                }
            }
        }
        Ok(index)
    }

    /// As in Tiled, the picture itself says how many columns there are, and needs no far margin.
    fn cut(
        &mut self,
        tileset: &Element<'_>,
        shared: &Arc<TilesetData>,
        picture: Picture,
    ) -> Result<()> {
        let gap = |name| tileset.whole(name, 0..=MAX_SIDE).map(Option::unwrap_or_default);
        let (size, margin, spacing) = (tile_size(tileset)?, gap("margin")?, gap("spacing")?);
        let count = ((picture.size - margin + spacing) / (size + spacing)).max(IVec2::ZERO);
        check_tiles(self.tiles.len() as u64 + count.element_product() as u64)
            .map_err(|error| tileset.locate(error))?;
        self.tiles.extend((0..count.element_product()).map(|id| {
            let IVec2 { x, y } = ivec2(id % count.x, id / count.x) * (size + spacing) + margin;
            TileData::new(shared, id as u32, picture.number, Rect::new(x, y, size.x, size.y))
        }));
        Ok(())
    }

    fn details(
        &mut self,
        entry: &Element<'_>,
        (tileset, number): (usize, usize),
        grid: &CellGrid,
        file: &str,
    ) -> Result<()> {
        let frames = match entry.is_xml() {
            true => entry.child("animation")?.iter().flat_map(Element::elements).collect(),
            false => entry.list("animation")?,
        };
        let mut end = 0;
        for frame in frames {
            let shown = self.find(tileset, frame.required("tileid", 0..=u32::MAX)?);
            let shown =
                shown.ok_or_else(|| frame.wrong("tileid", "the id of a tile of this tileset"))?;
            let duration = frame.required("duration", 0..=u32::MAX)?;
            // Tiled stops for good at a frame that takes no time.
            end = if duration == 0 { u64::MAX } else { end.saturating_add(duration.into()) };
            self.tiles[number].frames.push((shown as u32, end));
        }
        if let Some(group) = entry.child("objectgroup")? {
            let rise = match grid.orientation {
                Orientation::Isometric => self.tiles[number].area.height as f32 - grid.cell_size.y,
                _ => 0.0,
            };
            let origin = Origin { file, numbering: &Numbering::default() };
            self.tiles[number].shapes = self.shapes(&group, origin, grid, vec2(0.0, rise))?;
        }
        self.tiles[number].class = class(entry).unwrap_or_default();
        self.tiles[number].properties = self.properties(entry, file)?;
        Ok(())
    }

    /// That of a tileset, a tile or an image layer, if it has one.
    pub(super) fn picture(&mut self, owner: &Element<'_>, file: &str) -> Result<Option<Picture>> {
        let own = if owner.is_xml() { owner.child("image")? } else { None };
        let (image, path, key) = match &own {
            Some(image) => (image, image.string("source"), image.color("trans")?),
            None => (owner, owner.string("image"), owner.color("transparentcolor")?),
        };
        let picture = match own.as_ref().map(|image| image.child("data")).transpose()?.flatten() {
            _ if !path.is_empty() => self.files.picture(file, &path, key),
            Some(data) => encoding::base64(data.content())
                .and_then(|bytes| self.files.inline_picture(&bytes, key)),
            None => return Ok(None),
        };
        picture.map(Some).map_err(|error| image.locate(error.at("its picture")))
    }
}

/// What a tileset says of single tiles, by id. Before Tiled 1.2, JSON had an object for the list.
fn entries<'a>(tileset: &Element<'a>) -> Result<BTreeMap<u32, Element<'a>>> {
    if tileset.raw("tiles").is_some_and(|tiles| tiles.starts_with('{'))
        && let Some(tiles) = tileset.child("tiles")?
    {
        let entry =
            |id: &str| Some(tiles.child(id).transpose()?.map(|entry| (id.parse().ok(), entry)));
        let all = tiles.names().filter_map(entry).collect::<Result<Vec<_>>>()?;
        return Ok(all.into_iter().filter_map(|(id, entry)| Some((id?, entry))).collect());
    }
    let tiles = tileset.children(&["tile"], "tiles")?.into_iter();
    tiles.map(|tile| Ok((tile.required("id", 0..=u32::MAX)?, tile))).collect()
}

/// The part of its picture that a collection's tile shows.
fn part(tile: &Element<'_>, size: IVec2) -> Result<Rect> {
    let side = |name, default| Ok::<_, Error>(tile.whole(name, 0..=MAX_SIDE)?.unwrap_or(default));
    let area =
        Rect::new(side("x", 0)?, side("y", 0)?, side("width", size.x)?, side("height", size.y)?);
    Ok(if area.is_empty() { Rect::new(0, 0, size.x, size.y) } else { area })
}

/// The grid that a tileset's collision shapes are drawn on.
fn shape_grid(tileset: &Element<'_>) -> Result<CellGrid> {
    match tileset.child("grid")?.filter(|grid| grid.string("orientation") == "isometric") {
        Some(grid) => {
            let side = |name| grid.required(name, 1..=MAX_SIDE);
            CellGrid::new(Orientation::Isometric, ivec2(side("width")?, side("height")?), 1)
        }
        None => CellGrid::new(Orientation::Orthogonal, IVec2::ONE, 1),
    }
}
