//! The shapes that lie in an area.

use super::layer::Body;
use super::objects::{anchor, stance, tile_of};
use super::stance::Stance;
use super::{MapLayer, TileInfo};
use crate::base::Bounds;
use crate::base::live::Live;
use crate::formats::map::MapObject;
use glam::{Affine2, IVec2, Vec2};

/// A shape, where it lies on the map. [`MapLayer::colliders`] finds them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Collider<'a> {
    /// An object, or one of a tile's collision shapes.
    pub shape: &'a MapObject,
    /// From where the shape says that it is to the map: a tile's place, flips, turn and stretch.
    pub transform: Affine2,
    /// The tile that it is a shape of.
    pub tile: Option<&'a TileInfo>,
    /// The cell that holds that tile, in a tile layer.
    pub cell: Option<IVec2>,
    /// The object that it is or belongs to, in an object layer.
    pub object: Option<&'a MapObject>,
}

impl Collider<'_> {
    /// The shape's [corners](MapObject::points), on the map.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.shape.points().map(|point| self.transform.transform_point2(point))
    }

    /// Their upright bounds.
    pub fn bounds(&self) -> Bounds {
        self.shape.bounds_under(self.transform)
    }
}

impl MapLayer {
    /// The shapes whose bounds reach into `area`, whether or not they are hidden: the collision
    /// shapes of its tiles and tile objects, its other objects, and those of a group's layers.
    pub fn colliders(&self, area: impl Into<Bounds>) -> Vec<Collider<'_>> {
        let mut found = Vec::new();
        self.gather(area.into(), &mut found);
        found
    }

    fn gather<'a>(&'a self, area: Bounds, found: &mut Vec<Collider<'a>>) {
        let (grid, offset) = (&self.now().head.grid, self.now().head.offset);
        let mut add = |shapes: &'a [MapObject], transform, tile, cell, object| {
            let all = shapes.iter().map(|shape| Collider { shape, transform, tile, cell, object });
            found.extend(all.filter(|collider| collider.bounds().reaches(area)));
        };
        match &self.now().body {
            _ if area.size().is_nan() => {}
            Body::Tiles(layer) => layer.cells_near(area.offset(-offset), grid, |cell, tile| {
                let own = &self.now().tiles[tile.number() as usize];
                if !own.shapes().is_empty() {
                    let stance = Stance::in_cell(tile, [own; 2], grid.corner(cell) + offset, grid);
                    add(
                        own.shapes(),
                        stance.transform(own.region.size()),
                        Some(own),
                        Some(cell),
                        None,
                    );
                }
            }),
            Body::Objects(layer) => {
                layer.near(area, |object| match tile_of(object, &self.now().tiles) {
                    Some((tile, own)) => {
                        let transform =
                            stance(object, tile, own, grid).transform(own.region.size());
                        add(
                            own.shapes(),
                            anchor(object) * transform,
                            Some(own),
                            None,
                            Some(object),
                        );
                    }
                    None => add(
                        std::slice::from_ref(object),
                        Affine2::IDENTITY,
                        None,
                        None,
                        Some(object),
                    ),
                })
            }
            Body::Group(layers) => layers.iter().for_each(|layer| layer.gather(area, found)),
            Body::Image(_) => {}
        }
    }
}
