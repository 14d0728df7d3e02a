//! What is recorded each frame, through the public API alone.

use crate::Result;
use crate::scene::{self, HEIGHT, Item, Scene, TEXTURE_SIDE, WIDTH};
use spritebatch::*;
use std::time::Duration;

/// Records a frame. It takes the frame's number and empty batches.
pub type Work = Box<dyn FnMut(usize, &mut [SpriteBatch; 2])>;

/// How the scene is drawn. The default is loose textures, recorded anew in the scene's order.
#[derive(Clone, Copy, Default)]
pub struct Way {
    pub atlas: bool,
    pub retained: bool,
    pub shuffled: bool,
    pub two_threads: bool,
}

fn work(record: impl FnMut(usize, &mut [SpriteBatch; 2]) + 'static) -> Work {
    Box::new(record)
}

pub fn image(number: usize) -> Result<Image> {
    Ok(Image::from_rgba(TEXTURE_SIDE, TEXTURE_SIDE, scene::texture(number))?)
}

pub fn texture(gpu: &Gpu, number: usize) -> Result<Texture> {
    Ok(Texture::from_image(gpu, &image(number)?, TextureOptions::new())?)
}

#[inline(always)]
fn sprite(item: &Item, shift: f32, scale: f32) -> Sprite {
    let [r, g, b] = item.tint;
    Sprite::at(vec2(item.x + shift, item.y + shift))
        .origin(Vec2::splat(TEXTURE_SIDE as f32 / 2.0))
        .scale(scale)
        .rotation(item.angle)
        .tint(Color::rgb(r, g, b))
        .depth(item.depth)
}

pub fn the_scene(gpu: &Gpu, scene: Scene, way: Way) -> Result<Work> {
    let numbers = 0..scene.textures;
    if way.atlas {
        let mut atlas = Atlas::new(gpu);
        let regions =
            numbers.map(|number| Ok(atlas.add(&image(number)?)?)).collect::<Result<_>>()?;
        with_pictures::<Region>(gpu, scene, way, regions)
    } else {
        with_pictures::<Texture>(
            gpu,
            scene,
            way,
            numbers.map(|number| texture(gpu, number)).collect::<Result<_>>()?,
        )
    }
}

fn with_pictures<P: Drawable + Sync + 'static>(
    gpu: &Gpu,
    scene: Scene,
    way: Way,
    pictures: Vec<P>,
) -> Result<Work> {
    let (items, scale) = (scene.items(), scene.size / TEXTURE_SIDE as f32);
    let sort = if scene.sort { SortMode::BackToFront } else { SortMode::Deferred };
    let draw = move |sprites: &mut Sprites<'_>, items: &[Item], frame: usize| {
        let shift = scene::shift(frame);
        if way.shuffled {
            let mut random = (frame as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            for item in items {
                random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let picture = ((random >> 32) * pictures.len() as u64) >> 32;
                sprites.draw(&pictures[picture as usize], sprite(item, shift, scale));
            }
        } else {
            for item in items {
                sprites.draw(&pictures[item.texture as usize], sprite(item, shift, scale));
            }
        }
    };
    let options = BatchOptions::new().sort(sort);
    Ok(if way.retained {
        let retained = Retained::new(gpu, sort, |sprites| draw(sprites, &items, 0))?;
        work(move |frame, [batch, _]| {
            let camera = Affine2::from_translation(Vec2::splat(scene::shift(frame)));
            batch.begin(BatchOptions::new().transform(camera)).draw_retained(&retained);
        })
    } else if way.two_threads {
        work(move |frame, [first, second]| {
            let (early, late) = items.split_at(items.len() / 2);
            std::thread::scope(|scope| {
                scope.spawn(|| draw(&mut second.begin(options), late, frame));
                draw(&mut first.begin(options), early, frame);
            });
        })
    } else {
        work(move |frame, [batch, _]| draw(&mut batch.begin(options), &items, frame))
    })
}

/// 1,000 begins of 10 sprites. If `changing`, each has a scissor and a transform of its own.
pub fn small_batches(gpu: &Gpu, changing: bool) -> Result<Work> {
    let texture = texture(gpu, 0)?;
    Ok(work(move |frame, [batch, _]| {
        for widget in 0..1000 {
            let panel = Rect::new(widget % 40 * 32, widget / 40 * 28, 30, 26);
            let corner = panel.position() + scene::shift(frame);
            let (options, offset) = match changing {
                true => (
                    BatchOptions::new().scissor(panel).transform(Affine2::from_translation(corner)),
                    Vec2::ZERO,
                ),
                false => (BatchOptions::new(), corner),
            };
            let mut sprites = batch.begin(options);
            for i in 0..10 {
                sprites.draw(&texture, Sprite::at(offset + vec2(i as f32 * 3.0, 8.0)).scale(0.125));
            }
        }
    }))
}

/// A retained map of 16-pixel tiles: 1,000 by 1,000, or only those that the camera sees.
pub fn tile_map(gpu: &Gpu, whole: bool) -> Result<Work> {
    let texture = texture(gpu, 0)?;
    let (columns, rows) = match whole {
        true => (0..1000, 0..1000),
        false => (500..501 + WIDTH as i32 / 16, 500..501 + HEIGHT as i32 / 16),
    };
    let map = Retained::new(gpu, SortMode::Deferred, |sprites| {
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let source = Rect::new(x % 2 * 16, y % 2 * 16, 16, 16);
            sprites.draw(&texture, Sprite::at(vec2(x as f32, y as f32) * 16.0).source(source));
        }
    })?;
    Ok(work(move |frame, [batch, _]| {
        let camera = Affine2::from_translation(Vec2::splat(-8000.0 - scene::shift(frame)));
        batch.begin(BatchOptions::new().transform(camera)).draw_retained(&map);
    }))
}

/// 100,000 players, each in a phase of its own, updated and drawn; or as many plain sprites.
pub fn players(gpu: &Gpu, animated: bool) -> Result<Work> {
    let scene = Scene { n: 100_000, textures: 1, sort: false, rotate: true, size: 2.0, frames: 0 };
    let (items, scale) = (scene.items(), scene.size / TEXTURE_SIDE as f32);
    let strip =
        Texture::from_rgba(gpu, TEXTURE_SIDE * 10, TEXTURE_SIDE, &scene::texture(0).repeat(10))?;
    let run = Animation::strip(&strip, Duration::from_millis(100), true)?;
    let mut players = vec![AnimationPlayer::new(&run); scene.n];
    for (player, item) in players.iter_mut().zip(&items) {
        player.seek(run.cycle_duration().mul_f32(item.depth));
    }
    let first_frame = Rect::new(0, 0, TEXTURE_SIDE as i32, TEXTURE_SIDE as i32);
    Ok(work(move |frame, [batch, _]| {
        let (mut sprites, shift) = (batch.begin(BatchOptions::new()), scene::shift(frame));
        if animated {
            let step = std::hint::black_box(Duration::from_nanos(16_666_700));
            for (player, item) in players.iter_mut().zip(&items) {
                player.update(step);
                sprites.draw(player, sprite(item, shift, scale));
            }
        } else {
            for item in &items {
                sprites.draw(&strip, sprite(item, shift, scale).source(first_frame));
            }
        }
    }))
}

/// 2,500 labels of 40 glyphs, laid out once.
pub fn kept_text(gpu: &Gpu) -> Result<Work> {
    let font = Font::builtin(gpu)?;
    let labels: Vec<_> = (0..2500)
        .map(|i| font.layout(format!("{i:05}.jackdaws-love-my-sphinx-of-quartz.")))
        .collect();
    Ok(work(move |frame, [batch, _]| {
        let mut sprites = batch.begin(BatchOptions::new());
        for (i, label) in (0..).zip(&labels) {
            let corner = uvec2(i % 16 * 78, i / 16 * 4).as_vec2() + scene::shift(frame);
            sprites.draw(label, Sprite::at(corner).scale(0.3));
        }
    }))
}
