//! The game's frame, as macroquad's examples teach it.

use bench_scene::game::{self, CELL, CELLS, Game, TILE};
use bench_scene::scene::{HEIGHT, WIDTH};
use macroquad::prelude::*;

fn draw_cell(texture: &Texture2D, x: f32, y: f32, number: u32, side: u32) {
    let source = Some(Rect::new((number * side) as f32, 0.0, side as f32, side as f32));
    draw_texture_ex(texture, x, y, WHITE, DrawTextureParams { source, ..Default::default() });
}

pub fn load(game: Game, atlas: bool) -> impl FnMut(usize, &RenderTarget) {
    let load =
        |width, height, rgba: Vec<u8>| Texture2D::from_rgba8(width as u16, height as u16, &rgba);
    let strips: Vec<_> =
        (0..game.strips).map(|i| load(CELL * CELLS, CELL, game::strip(i))).collect();
    crate::build_atlas(atlas);
    let layers: Vec<_> = (0..game::LAYERS).map(|i| load(WIDTH, HEIGHT, game::layer(i))).collect();
    let (tiles, mut sorted) = (load(TILE * 8, TILE, game::tiles()), Vec::new());
    move |frame, target| {
        let camera = game.camera(frame);
        crate::start_frame(target, camera);
        for (number, layer) in (0..).zip(&layers) {
            let x = camera - game::layer_shift(number, camera);
            draw_texture(layer, x, 0.0, WHITE);
            draw_texture(layer, x + WIDTH as f32, 0.0, WHITE);
        }
        for (x, y, tile) in game::floor(camera) {
            draw_cell(&tiles, x, y, tile, TILE);
        }
        sorted.clone_from(&game.actors);
        sorted.sort_by(|a, b| a.y.total_cmp(&b.y));
        for actor in &sorted {
            let cell = (actor.phase + frame as u32) % CELLS;
            draw_cell(&strips[actor.strip], actor.x - 32.0, actor.y - 64.0, cell, CELL);
            if actor.hurt {
                let red = Color::new(1.0, 0.0, 0.0, 1.0);
                draw_rectangle(actor.x - 12.0, actor.y - 56.0, 24.0, 4.0, red);
            }
        }
    }
}
