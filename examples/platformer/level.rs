//! The level, which is a Tiled map: `assets/graveyard.tmx` opens in the editor.

use super::art::Art;
use spritebatch::*;
use std::time::Duration;

/// The depths of what moves. Each layer of the map has its own, as a custom property. The batch
/// sorts by them, so the order of drawing does not matter.
pub mod depth {
    pub const BATS: f32 = 0.87;
    pub const LIGHT: f32 = 0.5;
    pub const GEMS: f32 = 0.4;
    pub const ACTORS: f32 = 0.3;
}

pub struct Level {
    map: Map,
    /// A clone of a layer shares its cells.
    pub ground: MapLayer,
    /// What the camera may show.
    pub bounds: Bounds,
    pub start: Vec2,
}

impl Level {
    pub fn load(assets: &Assets) -> Result<Self> {
        let map = assets.map("graveyard")?;
        Ok(Self {
            ground: map.layer("ground")?.clone(),
            bounds: map.object("bounds")?.bounds(),
            start: map.object("hero")?.position,
            map,
        })
    }

    /// Where the objects of this name are.
    pub fn places(&self, name: &str) -> impl Iterator<Item = Vec2> {
        self.map.objects().filter(move |object| object.name == name).map(|object| object.position)
    }

    /// The class of the tile at a point. Beyond the level's sides there is earth.
    fn class_at(&self, point: Vec2) -> Option<&str> {
        if !(self.bounds.min.x..self.bounds.max.x).contains(&point.x) {
            return Some("earth");
        }
        let tile = self.ground.tile(self.ground.cell_at(point))?;
        Some(self.map.tile_info(tile)?.class())
    }

    /// A ledge is a floor, but no wall.
    pub fn is_wall(&self, point: Vec2) -> bool {
        self.class_at(point) == Some("earth")
    }

    pub fn is_floor(&self, point: Vec2) -> bool {
        self.class_at(point).is_some()
    }

    pub fn draw(&self, sprites: &mut Sprites, art: &Art, camera: &Camera, time: Duration) {
        // The map has each layer's parallax, and says that the backdrops repeat.
        for layer in self.map.layers() {
            let number = |name| layer.properties().float(name).unwrap_or(0.0);
            let blown = vec2(-number("wind") * time.as_secs_f32(), 0.0);
            sprites.draw(&layer.view(camera, time), Sprite::at(blown).depth(number("depth")));
        }
        // Lamps and pumpkins have these properties from their tiles.
        for prop in self.map.objects() {
            if let Some(color) = prop.properties.color("light") {
                let height = prop.properties.float("light_height").unwrap_or(0.0);
                light(sprites, art, prop.position - vec2(0.0, height), color);
            }
        }
    }
}

pub fn light(sprites: &mut Sprites, art: &Art, center: Vec2, color: Color) {
    let sprite = Sprite::at(center).anchor(Vec2::splat(0.5)).depth(depth::LIGHT);
    sprites.draw(&art.glow, sprite.tint(color).additive());
}
