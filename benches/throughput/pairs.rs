//! Frames as a game writes them, each beside the same tuned by hand.

use crate::scene::{self, HEIGHT, Item, Scene, TEXTURE_SIDE, WIDTH};
use crate::work::{self, Work};
use crate::{Result, game};
use bench_scene::game::{CELL, CELLS, skyline};
use spritebatch::*;
use std::time::Duration;

pub struct Pair {
    pub obvious: &'static str,
    pub tuned: &'static str,
    pub frames: usize,
    /// Takes whether to tune.
    pub make: fn(&Gpu, bool) -> Result<Work>,
}

const fn pair(
    obvious: &'static str,
    tuned: &'static str,
    frames: usize,
    make: fn(&Gpu, bool) -> Result<Work>,
) -> Pair {
    Pair { obvious, tuned, frames, make }
}

pub const PAIRS: &[Pair] = &[
    pair("8,000 y-sorted cells of 30 loose sheets", "in an atlas", 3, loose_sheets),
    pair("3,000 frames, a third of each inked", "trimmed", 7, padded_frames),
    pair("400,000 y-sorted sprites, 2% in view", "culled by the caller", 9, wide_world),
    pair("6 full-screen layers", "only the bands that show", 15, layers),
    pair("8,000 sprites and one shape", "the shape apart", 7, one_shape),
    pair("8,000 sprites under one clip", "a scissor", 7, one_clip),
    pair("8,000 sprites under the sharp filter", "the linear filter", 7, sharp_filter),
    pair("A million y-sorted, all drifting", "unsorted", 3, drifting),
    pair("A million carried animations", "a million players", 3, crowd),
    pair("A map of 4,000 x 4,000, in three layers", "one of a screen's size", 15, large_map),
];

const BY_FEET: BatchOptions = BatchOptions::new().sort(SortMode::DepthThenFoot);

fn scatter(n: usize, textures: usize) -> Vec<Item> {
    Scene { n, textures, sort: false, rotate: false, size: 0.0, frames: 0 }.items()
}

fn place(item: &Item, frame: usize) -> Vec2 {
    vec2(item.x, item.y) + scene::shift(frame)
}

fn cells_by_feet(cells: Vec<Region>, count: usize) -> Work {
    let items = scatter(count, cells.len());
    Box::new(move |frame, [batch, _]| {
        let mut sprites = batch.begin(BY_FEET);
        for item in &items {
            let feet = Sprite::at(place(item, frame)).anchor(vec2(0.5, 1.0));
            sprites.draw(&cells[item.texture as usize], feet);
        }
    })
}

fn loose_sheets(gpu: &Gpu, tuned: bool) -> Result<Work> {
    let (mut atlas, mut cells) = (Atlas::new(gpu), Vec::new());
    for number in 0..30 {
        let ball = work::image(number)?;
        let texel = |at: u32| at % CELL * TEXTURE_SIDE / CELL;
        let sheet = Image::from_fn(CELL * CELLS, CELL, |x, y| {
            ball.pixel(texel(x), texel(y)).unwrap_or_default()
        })?;
        let sheet = match tuned {
            true => atlas.add(&sheet)?,
            false => Texture::from_image(gpu, &sheet, TextureOptions::new())?.into(),
        };
        cells.extend(Sheet::grid(&sheet, Grid::new(CELL, CELL))?.frames().iter().map(Region::from));
    }
    Ok(cells_by_feet(cells, 8000))
}

fn padded_frames(gpu: &Gpu, tuned: bool) -> Result<Work> {
    let strip = game::strip(gpu, 0)?;
    let cell = |number: i32| {
        let half = 11 + number % 5;
        let ink =
            if tuned { Rect::new(32 - half, 16, 2 * half, 48) } else { Rect::new(0, 0, 64, 64) };
        let region = Region::new(&strip, ink.offset(number * 64, 0))?;
        Ok(region.trimmed(ink.position().as_uvec2(), UVec2::splat(CELL))?)
    };
    Ok(cells_by_feet((0..CELLS as i32).map(cell).collect::<Result<_>>()?, 3000))
}

fn wide_world(gpu: &Gpu, tuned: bool) -> Result<Work> {
    let (texture, items) = (work::texture(gpu, 0)?, scatter(400_000, 1));
    let screen = Bounds::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32);
    let near = screen.inflate(16.0, 16.0);
    Ok(Box::new(move |frame, [batch, _]| {
        let mut sprites = batch.begin(BY_FEET);
        for item in &items {
            let position = (place(item, frame) - screen.center()) * 7.07;
            if !tuned || near.contains(position) {
                sprites.draw(&texture, Sprite::at(position).scale(0.5));
            }
        }
    }))
}

fn layers(gpu: &Gpu, tuned: bool) -> Result<Work> {
    let layers = game::layers(gpu, 6)?;
    Ok(Box::new(move |_, [batch, _]| {
        let mut sprites = batch.begin(BatchOptions::new());
        for (number, layer) in (0..).zip(&layers) {
            let (top, bottom) = match number {
                _ if !tuned => (0, HEIGHT),
                5 => (skyline(5).start, HEIGHT),
                _ => (skyline(number).start, skyline(number + 1).end),
            };
            let band = Rect::new(0, top as i32, WIDTH as i32, (bottom - top) as i32);
            sprites.draw(layer, Sprite::at(band.position()).source(band));
        }
    }))
}

/// Gives `record` a way to draw 8,000 sprites.
fn with_sprites(
    gpu: &Gpu,
    record: impl Fn(&mut SpriteBatch, &dyn Fn(&mut Sprites<'_>)) + 'static,
) -> Result<Work> {
    let (texture, items) = (work::texture(gpu, 0)?, scatter(8000, 1));
    Ok(Box::new(move |frame, [batch, _]| {
        record(batch, &|sprites| {
            items.iter().for_each(|item| sprites.draw(&texture, place(item, frame)));
        });
    }))
}

fn one_shape(gpu: &Gpu, tuned: bool) -> Result<Work> {
    with_sprites(gpu, move |batch, draw| {
        let mut sprites = batch.begin(BatchOptions::new());
        draw(&mut sprites);
        if tuned {
            sprites = batch.begin(BatchOptions::new().sampler(Sampler::POINT_CLAMP));
        }
        sprites.draw(&Shape::circle(vec2(99.0, 99.0), 20.0), Color::RED);
    })
}

fn one_clip(gpu: &Gpu, tuned: bool) -> Result<Work> {
    let panel = Rect::new(40, 40, 1200, 640);
    with_sprites(gpu, move |batch, draw| match tuned {
        true => draw(&mut batch.begin(BatchOptions::new().scissor(panel))),
        false => batch.begin(BatchOptions::new()).clipped(panel, draw),
    })
}

fn sharp_filter(gpu: &Gpu, tuned: bool) -> Result<Work> {
    let sampler = if tuned { Sampler::LINEAR_CLAMP } else { Sampler::SHARP_CLAMP };
    with_sprites(gpu, move |batch, draw| {
        draw(&mut batch.begin(BatchOptions::new().sampler(sampler)))
    })
}

fn drifting(gpu: &Gpu, tuned: bool) -> Result<Work> {
    let (texture, items) = (work::texture(gpu, 0)?, scatter(1_000_000, 1));
    Ok(Box::new(move |frame, [batch, _]| {
        let mut sprites = batch.begin(if tuned { BatchOptions::new() } else { BY_FEET });
        for item in &items {
            let position = vec2(item.x, item.y + (item.depth - 0.5) * frame as f32);
            sprites.draw(&texture, Sprite::at(position).scale(1.0 / TEXTURE_SIDE as f32));
        }
    }))
}

/// Each is in a phase of its own, on one of eight textures. The goal for the CPU's ratio is 0.05.
fn crowd(gpu: &Gpu, has_players: bool) -> Result<Work> {
    const STEP: Duration = Duration::from_nanos(16_666_700);
    let clip = |number| Ok(Animation::strip(&game::strip(gpu, number)?, STEP * 6, true)?);
    let (clips, items) = ((0..8).map(clip).collect::<Result<Vec<_>>>()?, scatter(1_000_000, 8));
    let cycle = clips[0].cycle_duration();
    let members = items.iter().map(|item| {
        let sprite = Sprite::at(place(item, 0)).scale(1.0 / CELL as f32);
        (&clips[item.texture as usize], sprite, cycle.mul_f32(item.depth))
    });
    if !has_players {
        let crowd = Retained::new(gpu, SortMode::Deferred, |sprites| {
            for (clip, sprite, start) in members {
                sprites.draw_moving(clip, sprite, Motion::new().start(start));
            }
        })?;
        return Ok(Box::new(move |frame, [batch, _]| {
            batch.begin(BatchOptions::new()).draw_retained_at(&crowd, cycle + STEP * frame as u32);
        }));
    }
    let player = |(clip, sprite, start): (_, Sprite, _)| {
        let mut player = AnimationPlayer::new(clip);
        player.seek(cycle - start);
        (player, sprite.get_position())
    };
    let mut players: Vec<_> = members.map(player).collect();
    Ok(Box::new(move |_, [batch, _]| {
        let mut sprites = batch.begin(BatchOptions::new());
        for (player, position) in &mut players {
            player.update(std::hint::black_box(STEP));
            sprites.draw(player, Sprite::at(*position).scale(1.0 / CELL as f32));
        }
    }))
}

/// Both show the same tiles. The goal for both ratios is 1.2.
fn large_map(gpu: &Gpu, is_small: bool) -> Result<Work> {
    const FIRST: IVec2 = ivec2(2000, 2000);
    let screen = uvec2(WIDTH, HEIGHT);
    let sheet = Sheet::grid(work::texture(gpu, 0)?, Grid::new(16, 16))?;
    let mut map = Map::new(&sheet, uvec2(16, 16), Orientation::Orthogonal)?;
    let (min, end) = match is_small {
        true => (FIRST, FIRST + screen.as_ivec2() / 16 + 2),
        false => (IVec2::ZERO, IVec2::splat(4000)),
    };
    // The ground is full, and the other layers are a third and a seventh full.
    for (name, every) in [("ground", 1), ("walls", 3), ("roofs", 7)] {
        let layer = map.add_layer(name);
        for cell in (min.y..end.y).flat_map(|y| (min.x..end.x).map(move |x| ivec2(x, y))) {
            if (cell.x + 2 * cell.y) % every == 0 {
                layer.set_tile(cell, Tile::new((cell.x ^ cell.y) as u32 % 4))?;
            }
        }
    }
    Ok(Box::new(move |frame, [batch, _]| {
        let mut camera = Camera::new(screen.as_vec2());
        camera.set_position(camera.position() + FIRST.as_vec2() * 16.0 + frame as f32 % 16.0);
        let mut sprites = batch.begin(BatchOptions::new().transform(camera.transform()));
        sprites.draw(&map.view(&camera, Duration::ZERO), Vec2::ZERO);
    }))
}
