//! Tile, auto, IntGrid and entity layers.

use super::{Reader, vector};
use crate::base::{Bounds, Error, Flip, Image, Result};
use crate::formats::map::data::check_cells;
use crate::formats::map::element::{Element, Whole};
use crate::formats::map::{
    CellGrid, Cells, Content, Head, LayerData, LooseTile, MapObject, Orientation, TileLayerData,
};
use glam::{IVec2, Vec2, ivec2};
use serde::Deserialize;

#[derive(Deserialize)]
struct PlacedTile {
    px: [Whole<i32>; 2],
    src: [Whole<i32>; 2],
    #[serde(default)]
    f: Whole<usize>,
    a: Option<f32>,
}

impl Reader<'_> {
    pub(super) fn layer(
        &mut self,
        layer: &Element<'_>,
        mut head: Head,
        level: Vec2,
    ) -> Result<LayerData> {
        let definition = self.project.layers.get(&layer.string("layerDefUid"));
        let side = layer.required("__gridSize", 1..=Image::MAX_SIDE as i32)?;
        head.grid = CellGrid::new(Orientation::Orthogonal, IVec2::splat(side), 0)?;
        head.class = layer.string("__type");
        head.offset = layer.pair(["pxOffsetX", "pxOffsetY"], Vec2::ZERO)?;
        head.offset = layer.pair(["__pxTotalOffsetX", "__pxTotalOffsetY"], head.offset)?;
        head.tint *= layer.number("__opacity", 1.0)?.clamp(0.0, 1.0);
        head.is_visible = layer.flag("visible", true)?;
        if let Some(definition) = definition {
            // LDtk's factor is how far a layer follows the camera.
            let follows = definition.pair(["parallaxFactorX", "parallaxFactorY"], Vec2::ZERO)?;
            head.parallax = 1.0 - follows;
            match definition.flag("parallaxScaling", true)? {
                true => head.parallax_scale = head.parallax.x.max(0.01),
                false => head.parallax_origin = level / 2.0,
            }
        }
        if head.class == "Entities" {
            let entities = layer.list("entityInstances")?;
            let objects = entities.iter().map(|entity| self.entity(entity, head.offset));
            let content = Content::Objects {
                objects: objects.collect::<Result<_>>()?,
                is_sorted_by_y: false,
            };
            return Ok(LayerData { head, content });
        }
        let mut data = self.tile_layer(layer, definition, side)?;
        if head.class == "IntGrid" {
            data.values = Some(self.values(layer)?);
            let names =
                definition.map(|definition| definition.list("intGridValues")).transpose()?;
            for (place, value) in (1..).zip(names.unwrap_or_default()) {
                let number = value.whole("value", 0..=u32::MAX)?.unwrap_or(place);
                data.value_names.extend(value.text("identifier").map(|name| (number, name.into())));
            }
        }
        Ok(LayerData { head, content: Content::Tiles(data) })
    }

    fn tile_layer(
        &mut self,
        layer: &Element<'_>,
        definition: Option<&Element<'_>>,
        side: i32,
    ) -> Result<TileLayerData> {
        let mut placed: Vec<PlacedTile> = layer.member("autoLayerTiles")?.unwrap_or_default();
        placed.extend(layer.member::<Vec<_>>("gridTiles")?.unwrap_or_default());
        let mut data = TileLayerData::default();
        let defined =
            || definition?.text("tilesetDefUid").or(definition?.text("autoTilesetDefUid"));
        let tileset = match layer.text("__tilesetDefUid").or_else(defined) {
            Some(uid) => self.tileset(&uid).map_err(|error| layer.locate(error))?,
            None if placed.is_empty() => None,
            None => return Err(layer.error("it has tiles, but no tileset: give it one in LDtk")),
        };
        let Some(tileset) = tileset else { return Ok(data) };
        let pivot =
            definition.map(|definition| definition.pair(["tilePivotX", "tilePivotY"], Vec2::ZERO));
        let pivot = pivot.transpose()?.unwrap_or_default();
        // Cells are drawn first, so one takes a tile only if nothing so far lies on it.
        let mut covered = Cells::default();
        for PlacedTile { px, src, f: Whole(f), a } in placed {
            let [px, src] = [px, src].map(|pair| pair.map(|number| number.0));
            let mut add = || {
                let flip = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both][f & 3];
                let tile = tileset.tile(src.into())?.with_flip(flip);
                let (px, alpha) = (IVec2::from(px), a.unwrap_or(1.0).clamp(0.0, 1.0));
                let cell = px.saturating_add(IVec2::splat(side / 2)).div_euclid(IVec2::splat(side));
                let first = px.div_euclid(IVec2::splat(side));
                let is_on_grid = px.rem_euclid(IVec2::splat(side)) == IVec2::ZERO;
                if tileset.side == side && is_on_grid && alpha == 1.0 && covered.get(cell) == 0 {
                    data.cells.set(cell, &[tile.bits()])?;
                } else {
                    let pivot = Vec2::select(flip.axes(), 1.0 - pivot, pivot);
                    let corner = px.as_vec2() + pivot * (side - tileset.side) as f32;
                    let area = Bounds::from_position_size(corner, Vec2::splat(tileset.side as f32));
                    data.loose.push(LooseTile { tile: Some(tile), cell, area, alpha });
                }
                let touched = if is_on_grid { 1 } else { 2 };
                for y in 0..touched {
                    covered.set(first.saturating_add(ivec2(0, y)), &[1, 1][..touched as usize])?;
                }
                check_cells(self.cells + covered.held() as u64)
            };
            let place = |error: Error| error.at(format_args!("the tile at ({}, {})", px[0], px[1]));
            add().map_err(|error| layer.locate(place(error)))?;
        }
        self.cells += data.cells.held() as u64;
        Ok(data)
    }

    fn values(&mut self, layer: &Element<'_>) -> Result<Cells> {
        let side = |name| layer.required(name, 0..=i32::MAX).map(|side| side as u64);
        let (width, height) = (side("__cWid")?, side("__cHei")?);
        check_cells(self.cells + width * height).map_err(|error| layer.locate(error))?;
        let (count, width) = ((width * height) as usize, width.max(1) as usize);
        let mut numbers = layer.numbers("intGridCsv")?;
        if !layer.has("intGridCsv") {
            // Before LDtk 0.8 only filled cells were listed, with values from 0.
            numbers.resize(count, 0);
            for cell in layer.list("intGrid")? {
                let place = cell.required("coordId", 0..=count as i64 - 1)?;
                numbers[place as usize] =
                    (cell.required("v", -1..=i64::from(i32::MAX))? + 1) as u32;
            }
        }
        if numbers.len() != count && !numbers.is_empty() {
            return Err(layer.error(format!(
                "its size needs {count} values, but it has {}: save the project again in LDtk",
                numbers.len()
            )));
        }
        let mut values = Cells::default();
        for (y, row) in (0..).zip(numbers.chunks(width)) {
            values.set(ivec2(0, y), row).map_err(|error| layer.locate(error))?;
        }
        self.cells += values.held() as u64;
        Ok(values)
    }

    fn entity(&self, entity: &Element<'_>, offset: Vec2) -> Result<MapObject> {
        let name = entity.string("__identifier");
        let read = || -> Result<_> {
            let size = entity.pair(["width", "height"], Vec2::ZERO)?;
            Ok(MapObject {
                id: entity.string("iid"),
                name: name.clone(),
                class: name.clone(),
                anchor: vector(entity, "__pivot", Vec2::ZERO)?,
                properties: self.fields(entity)?,
                tags: entity.member("__tags")?.unwrap_or_default(),
                icon: entity.child("__tile")?.map(|tile| self.icon(&tile)).transpose()?.flatten(),
                ..MapObject::new(vector(entity, "px", Vec2::ZERO)? + offset, size)
            })
        };
        read().map_err(|error| error.at(format_args!("entity {name:?}")))
    }
}
