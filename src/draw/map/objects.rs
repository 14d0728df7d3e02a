//! The objects of a layer.

use super::TileInfo;
use super::index::Index;
use super::pen::Pen;
use super::stance::Stance;
use super::tile_layer::faded;
use super::view::Scene;
use crate::base::Bounds;
use crate::batch::Quads;
use crate::formats::map::{CellGrid, MapObject, Tile};
use glam::{Affine2, Vec2};

#[derive(Clone)]
pub(super) struct ObjectLayer {
    pub objects: Vec<MapObject>,
    is_sorted_by_y: bool,
    /// The objects' places, in drawing order. The index numbers them so.
    order: Vec<u32>,
    index: Index,
}

impl ObjectLayer {
    pub fn new(
        objects: Vec<MapObject>,
        is_sorted_by_y: bool,
        tiles: &[TileInfo],
        grid: &CellGrid,
    ) -> Self {
        let mut layer =
            Self { objects, is_sorted_by_y, order: Vec::new(), index: Index::default() };
        layer.arrange(tiles, grid);
        layer
    }

    /// Follows any change to the objects.
    pub fn arrange(&mut self, tiles: &[TileInfo], grid: &CellGrid) {
        let objects = &self.objects;
        self.order = (0..objects.len() as u32).collect();
        if self.is_sorted_by_y {
            let keys: Vec<_> = objects.iter().map(|object| object.order_key(grid)).collect();
            self.order.sort_by(|&a, &b| keys[a as usize].total_cmp(&keys[b as usize]));
        }
        self.index = Index::new(self.order.iter().map(|&place| {
            let object = &objects[place as usize];
            match tile_of(object, tiles) {
                Some((tile, own)) => {
                    let reach =
                        Stance::reach(own, tiles, |frame| stance(object, tile, frame, grid));
                    reach.transformed(anchor(object))
                }
                None => object.bounds(),
            }
        }));
    }

    /// Visits, in drawing order, those that may reach an area of the map.
    pub fn near<'a>(&'a self, area: Bounds, mut visit: impl FnMut(&'a MapObject)) {
        self.index.visit(area, |number| visit(&self.objects[self.order[number] as usize]));
    }

    pub fn record(&self, quads: &mut Quads<'_>, pen: &Pen, scene: &Scene<'_>) {
        self.near(scene.visible, |object| {
            let Some((tile, own)) = tile_of(object, scene.tiles).filter(|_| object.is_visible)
            else {
                return;
            };
            let frame = own.frame(scene.tiles, scene.nanos);
            let mut stance = stance(object, tile, frame, scene.grid);
            let mut own_pen = pen.tinted(faded(object.opacity));
            if object.rotation == 0.0 {
                stance.area = stance.area.offset(object.position);
            } else {
                own_pen = own_pen.moved(object.position, object.rotation, 1.0);
            }
            own_pen.tile(quads, &frame.region, stance, || pen.point(object.position));
        });
    }
}

/// A game may have given it a tile that the map does not have.
pub(super) fn tile_of<'a>(
    object: &MapObject,
    tiles: &'a [TileInfo],
) -> Option<(Tile, &'a TileInfo)> {
    let tile = object.tile()?;
    Some((tile, tiles.get(tile.number() as usize)?))
}

/// Measured from the object's anchor, before it is turned.
pub(super) fn stance(object: &MapObject, tile: Tile, frame: &TileInfo, grid: &CellGrid) -> Stance {
    Stance::new(tile, frame, -object.anchor * object.size, object.size, grid.is_hexagonal())
}

/// From there to the map.
pub(super) fn anchor(object: &MapObject) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::ONE, object.rotation, object.position)
}
