//! A map's tiles, with their pictures on the device.

use crate::base::{Error, Rect, Result};
use crate::draw::Sheet;
use crate::formats::map::{MapObject, Properties, TileData};
use crate::gpu::{Pool, Region};
use std::collections::HashMap;
use std::sync::Arc;

/// Half of what the renderer's pool holds.
const POOLED_PIXELS: f32 = (1 << 24) as f32;

/// Gives a picture in a texture of its own.
pub(super) type Copier<'a> = &'a dyn Fn(&Region) -> Result<Region>;

/// What a tileset says about one tile. [`Map::tile_info`](crate::Map::tile_info) finds it.
#[derive(Debug)]
pub struct TileInfo {
    pub(super) region: Region,
    pub(super) data: TileData,
}

impl TileInfo {
    /// Its picture, to draw as a sprite.
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// Its id in its tileset.
    pub fn id(&self) -> u32 {
        self.data.id
    }

    /// Its tileset's name.
    pub fn tileset(&self) -> &str {
        &self.data.tileset.name
    }

    /// Its tileset's custom properties.
    pub fn tileset_properties(&self) -> &Properties {
        &self.data.tileset.properties
    }

    /// Its class in Tiled.
    pub fn class(&self) -> &str {
        &self.data.class
    }

    /// Its custom properties. In LDtk, each of its enum tags is true, and "data" is its custom data.
    pub fn properties(&self) -> &Properties {
        &self.data.properties
    }

    /// Its collision shapes, in the pixels of its picture.
    /// [`MapLayer::colliders`](crate::MapLayer::colliders) places them on the map.
    pub fn shapes(&self) -> &[MapObject] {
        &self.data.shapes
    }

    /// The tile whose picture it shows, this many nanoseconds after every animation began.
    #[inline]
    pub(super) fn frame<'a>(&'a self, all: &'a [Self], nanos: u64) -> &'a Self {
        let frames = &self.data.frames;
        let Some(&(_, length)) = frames.last() else { return self };
        // As in Tiled, the moment at which a frame ends is still that frame's.
        let at = nanos.saturating_sub(1) / 1_000_000 % length;
        &all[frames[frames.partition_point(|&(_, end)| end <= at)].0 as usize]
    }
}

pub(super) fn of_sheet(sheet: &Sheet) -> Arc<[TileInfo]> {
    let tileset = Arc::default();
    let tiles = (0..).zip(sheet.own_frames()).map(|(id, frame)| TileInfo {
        region: frame.region().clone(),
        data: TileData::new(&tileset, id, 0, frame.region().area()),
    });
    tiles.collect()
}

pub(super) fn load(
    tiles: Vec<TileData>,
    pictures: &[Region],
    copy: Copier<'_>,
) -> Result<Arc<[TileInfo]>> {
    let tile = |data: TileData| {
        Ok::<_, Error>(TileInfo { region: pictures[data.picture].part(data.area)?, data })
    };
    let mut tiles = tiles.into_iter().map(tile).collect::<Result<Vec<_>>>()?;
    split_large_pictures(&mut tiles, copy)?;
    Ok(tiles.into())
}

/// Tilesets share a draw call through the renderer's pool, so one that is too wide or too tall for
/// that is copied into pieces.
fn split_large_pictures(tiles: &mut [TileInfo], copy: Copier<'_>) -> Result<()> {
    let Some(first) = tiles.first().map(|tile| tile.region.texture().clone()) else {
        return Ok(());
    };
    let is_mixed = tiles.iter().any(|tile| *tile.region.texture() != first);
    let pixels: f32 = tiles.iter().map(|tile| tile.region.size().element_product()).sum();
    if !is_mixed || pixels > POOLED_PIXELS {
        return Ok(());
    }
    // A tile that starts in a square of this side, and is no larger, ends within the pool's limit.
    let side = first.gpu().max_side().min(4096) as i32 / 4 - 1;
    let mut pieces: HashMap<_, (Rect, Vec<&mut Region>)> = HashMap::new();
    for region in tiles.iter_mut().map(|tile| &mut tile.region) {
        let area = region.area();
        if !Pool::takes(region.texture()) && !area.is_empty() && area.width.max(area.height) <= side
        {
            let key = (region.texture().id(), area.x / side, area.y / side);
            let (piece, regions) = pieces.entry(key).or_insert((area, Vec::new()));
            *piece = piece.union(area);
            regions.push(region);
        }
    }
    for (piece, regions) in pieces.into_values() {
        let copy = copy(&Region::new(regions[0].texture(), piece)?)?;
        for region in regions {
            let area = region.area().offset(copy.area().x - piece.x, copy.area().y - piece.y);
            *region = region.clone().moved_to(copy.texture(), area);
        }
    }
    Ok(())
}
