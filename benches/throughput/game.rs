//! A game's frame, as the manual teaches it.

use crate::Result;
use crate::scene::{HEIGHT, WIDTH};
use crate::work::Work;
use bench_scene::game::{self, CELL, CELLS, Game, TILE};
use spritebatch::*;
use std::time::Duration;

const FRAME_TIME: Duration = Duration::from_millis(100);

pub fn layers(gpu: &Gpu, count: u32) -> Result<Vec<Texture>> {
    (0..count).map(|i| Ok(Texture::from_rgba(gpu, WIDTH, HEIGHT, &game::layer(i))?)).collect()
}

pub fn strip(gpu: &Gpu, number: u32) -> Result<Texture> {
    Ok(Texture::from_rgba(gpu, CELL * CELLS, CELL, &game::strip(number))?)
}

pub fn work(gpu: &Gpu, game: Game) -> Result<Work> {
    let layers = layers(gpu, game::LAYERS)?;
    let tiles = Texture::from_rgba(gpu, TILE * 8, TILE, &game::tiles())?;
    let tiles = Sheet::grid(&tiles, Grid::new(TILE, TILE))?;
    let walk = |number| Ok(Animation::strip(&strip(gpu, number)?, FRAME_TIME, true)?);
    let walks = (0..game.strips).map(walk).collect::<Result<Vec<_>>>()?;
    let mut players: Vec<_> =
        game.actors.iter().map(|actor| AnimationPlayer::new(&walks[actor.strip])).collect();
    for (player, actor) in players.iter_mut().zip(&game.actors) {
        player.seek(FRAME_TIME * actor.phase + FRAME_TIME / 2);
    }
    Ok(Box::new(move |frame, [batch, _]| {
        let camera = game.camera(frame);
        let mut sprites = batch.begin(BatchOptions::new());
        for (number, layer) in (0..).zip(&layers) {
            let x = -game::layer_shift(number, camera);
            sprites.draw(layer, vec2(x, 0.0));
            sprites.draw(layer, vec2(x + WIDTH as f32, 0.0));
        }
        let world = BatchOptions::new().transform(Affine2::from_translation(vec2(-camera, 0.0)));
        let mut sprites = batch.begin(world);
        for (x, y, tile) in game::floor(camera) {
            sprites.draw(&tiles.frames()[tile as usize], vec2(x, y));
        }
        let mut sprites = batch.begin(world.sort(SortMode::DepthThenFoot));
        for (player, actor) in players.iter().zip(&game.actors) {
            let feet = Sprite::at(vec2(actor.x, actor.y));
            sprites.draw(player, feet);
            if actor.hurt {
                sprites.draw(&Shape::rect(Rect::new(-12, -56, 24, 4)), feet.tint(Color::RED));
            }
        }
        for player in &mut players {
            player.update(FRAME_TIME);
        }
    }))
}
