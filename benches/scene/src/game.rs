//! A brawler's frame: a sky, three skylines, a tile floor, and a crowd with health bars, sorted by
//! their feet, in a world that is several screens wide.

use crate::scene::{HEIGHT, WIDTH};

pub const LAYERS: u32 = 4;
pub const TILE: u32 = 32;
pub const CELL: u32 = 64;
pub const CELLS: u32 = 10;
pub const FRAMES: usize = 30;
const FLOOR: u32 = 272;

pub struct Game {
    pub strips: u32,
    pub actors: Vec<Actor>,
    start: f32,
}

#[derive(Clone, Copy)]
pub struct Actor {
    /// The feet, in whole pixels.
    pub x: f32,
    pub y: f32,
    pub strip: usize,
    pub phase: u32,
    pub hurt: bool,
}

impl Game {
    /// From the words after `game`.
    pub fn parse(words: &[impl AsRef<str>]) -> Result<Self, &'static str> {
        let numbers: Vec<_> = words.iter().map(|word| word.as_ref().parse::<u32>()).collect();
        let [Ok(count), Ok(strips @ 1..), Ok(screens @ 1..1000)] = numbers[..] else {
            return Err("give the game as ACTORS STRIPS SCREENS, such as: game 5000 30 8");
        };
        let (world, mut state) = (screens * WIDTH, 12345u64);
        let mut below = |limit: u32| {
            state = state * 48271 % 2_147_483_647;
            state as u32 % limit
        };
        let actors = (0..count).map(|number| Actor {
            x: below(world) as f32,
            y: (FLOOR + below(HEIGHT - FLOOR)) as f32,
            strip: below(strips) as usize,
            phase: below(CELLS),
            hurt: number % 10 == 0,
        });
        Ok(Self { strips, actors: actors.collect(), start: ((world - WIDTH) / 2) as f32 })
    }

    /// The left edge of the view.
    pub fn camera(&self, frame: usize) -> f32 {
        self.start + frame as f32 * 3.0
    }
}

fn picture(width: u32, height: u32, seed: u32, inked: impl Fn(u32, u32) -> bool) -> Vec<u8> {
    let pixel = |x: u32, y: u32| match inked(x, y) {
        true => [(x / 2 + seed * 40) as u8, (y + seed * 90) as u8, (seed * 53) as u8, 255],
        false => [0; 4],
    };
    (0..width * height).flat_map(|at| pixel(at % width, at / width)).collect()
}

/// The rows that a layer's ragged skyline spans.
pub fn skyline(layer: u32) -> std::ops::Range<u32> {
    if layer == 0 { 0..0 } else { 60 * layer..60 * layer + 48 }
}

/// A screenful. Layer 0 is the sky, and each later one is clear above its skyline.
pub fn layer(layer: u32) -> Vec<u8> {
    let height = |x| skyline(layer).start + (x / 40 * 37 + layer * 11) % 48;
    picture(WIDTH, HEIGHT, layer, |x, y| layer == 0 || y >= height(x))
}

pub fn layer_shift(layer: u32, camera: f32) -> f32 {
    (camera * layer as f32 / 8.0).floor() % WIDTH as f32
}

/// Eight tiles in a row.
pub fn tiles() -> Vec<u8> {
    picture(TILE * 8, TILE, 7, |_, _| true)
}

/// The tiles in view, as x, y and number.
pub fn floor(camera: f32) -> impl Iterator<Item = (f32, f32, u32)> {
    let columns = camera as u32 / TILE..=(camera as u32 + WIDTH) / TILE;
    (0..(HEIGHT - FLOOR) / TILE).flat_map(move |y| {
        let tile = move |x| ((x * TILE) as f32, (FLOOR + y * TILE) as f32, (x * 3 + y * 5) % 8);
        columns.clone().map(tile)
    })
}

/// Square frames in a row. As in XNA's Platformer, the figure fills about a third of each.
pub fn strip(number: u32) -> Vec<u8> {
    picture(CELL * CELLS, CELL, number, |x, y| {
        let (dx, dy) = ((x % CELL) as f32 - 31.5, y as f32 - 39.5);
        (dx / (11 + x / CELL % 5) as f32).powi(2) + (dy / 24.0).powi(2) < 1.0
    })
}
