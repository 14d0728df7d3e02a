//! What shares a draw call, and how many sprites there can be.

use crate::cases::*;
use spritebatch::*;
use support::*;

fn cell(i: usize, columns: usize) -> Vec2 {
    vec2((i % columns) as f32, (i / columns) as f32)
}

fn colors(count: usize) -> Vec<(Color, Texture)> {
    (0..count)
        .map(|i| Color::rgb(i as u8, (i >> 8) as u8, 255))
        .map(|color| (color, solid(color)))
        .collect()
}

#[test]
fn eight_textures_share_one_draw_call_and_keep_their_order() {
    let colors = colors(8);
    let (drawn, stats) = render_with_stats(100, 100, Color::BLACK, |batch| {
        let mut sprites = batch.begin(POINT);
        // Each is two pixels wide, and half covered by the next.
        (0..10_000).for_each(|i| {
            sprites.draw(&colors[i % 8].1, Sprite::at(cell(i, 100)).scale_xy(vec2(2.0, 1.0)))
        });
    });
    assert!(drawn.pixels().iter().enumerate().all(|(i, &pixel)| pixel == colors[i % 8].0));
    assert_eq!((stats.sprites(), stats.sprite_bytes()), (10_000, 480_000));
    assert_eq!(stats.break_reasons().collect::<Vec<_>>(), [(BreakReason::End, 1)]);
    assert!(stats.bytes_uploaded() <= 480_256);
}

#[test]
fn the_only_limit_is_memory() {
    let small_buffers = wgpu::Limits { max_buffer_size: 100_000, ..Default::default() };
    for (gpu, is_split) in [(gpu(), false), (gpu_with(None, small_buffers), true)] {
        let white = Texture::from_rgba(&gpu, 1, 1, &[255; 4]).unwrap();
        let (target, mut renderer) =
            (RenderTarget::new(&gpu, 1000, 1000).unwrap(), Renderer::new(&gpu));
        for n in [5_462, 16_385, 65_537, 1_000_000] {
            let mut batch = SpriteBatch::new();
            let mut sprites = batch.begin(POINT);
            (0..n).for_each(|i| sprites.draw(&white, cell(i, 1000)));
            let stats = renderer.draw([&batch], &target, Some(Color::BLACK)).unwrap();
            assert_eq!(count(&target.read().wait().unwrap(), Color::WHITE), n);
            assert_eq!(stats.ended_by(BreakReason::BufferFull) > 0, is_split);
        }
    }
}

#[test]
fn begins_clips_and_retained_batches_are_split_at_a_small_buffer_size_too() {
    let gpu = gpu_with(None, wgpu::Limits { max_buffer_size: 8000, ..Default::default() });
    let white = Texture::from_rgba(&gpu, 1, 1, &[255; 4]).unwrap();
    let rest = Retained::new(&gpu, SortMode::Deferred, |sprites| {
        (900..1600).for_each(|i| sprites.draw(&white, cell(i, 40)));
    });
    let mut batch = SpriteBatch::new();
    for i in 0..900 {
        let mut sprites = batch.begin(POINT.transform(Affine2::from_translation(cell(i, 40))));
        match i % 3 {
            0 => sprites.clipped(Rect::new(0, 0, 1, 1), |sprites| {
                sprites.draw(&white, Rect::new(0, 0, 1, 99))
            }),
            _ => sprites.draw(&white, Vec2::ZERO),
        }
    }
    batch.begin(POINT).draw_retained(&rest.unwrap());
    let target = RenderTarget::new(&gpu, 40, 50).unwrap();
    Renderer::new(&gpu).draw([&batch], &target, None).unwrap();
    assert_eq!(count(&target.read().wait().unwrap(), Color::WHITE), 1600);
}

#[test]
fn neighbours_merge_unless_something_differs_and_the_counts_say_what() {
    let colors = colors(2);
    let reasons = |second: BatchOptions| {
        let stats = try_draw(|batch| {
            batch.begin(POINT).draw(&colors[0].1, Vec2::ZERO);
            batch.begin(BatchOptions::xna());
            batch.begin(second).draw(&colors[1].1, Vec2::ONE);
        });
        stats.unwrap().break_reasons().skip(1).map(|(reason, _)| reason).next()
    };
    assert_eq!(reasons(POINT.sort(SortMode::BackToFront).scissor(Rect::new(-1, -1, 99, 99))), None);
    assert_eq!(reasons(POINT.blend(Blend::ADDITIVE)), Some(BreakReason::Blend));
    assert_eq!(reasons(BatchOptions::new()), Some(BreakReason::Sampler));
    assert_eq!(reasons(POINT.transform(Affine2::from_angle(1.0))), Some(BreakReason::Transform));
    assert_eq!(reasons(POINT.scissor(Rect::new(0, 0, 4, 4))), Some(BreakReason::Scissor));
    assert_eq!(reasons(POINT.cull(Cull::Clockwise)), Some(BreakReason::State));
}

#[test]
fn a_long_run_gets_a_draw_call_of_its_own() {
    let colors = colors(3);
    let kind = |i| if (10..1010).contains(&i) { 2 } else { i % 3 };
    let (drawn, stats) = render_with_stats(34, 30, Color::BLACK, |batch| {
        let mut sprites = batch.begin(POINT);
        (0..1020).for_each(|i| sprites.draw(&colors[kind(i)].1, cell(i, 34)));
    });
    assert!(drawn.pixels().iter().enumerate().all(|(i, &pixel)| pixel == colors[kind(i)].0));
    assert_eq!((stats.draw_calls(), stats.ended_by(BreakReason::LongRun)), (3, 2));
}

#[test]
fn reshuffled_textures_need_no_new_bind_groups() {
    let target = RenderTarget::new(&gpu(), 640, 360).unwrap();
    for kinds in [8, 64, 1000] {
        let (colors, mut renderer) = (colors(kinds), Renderer::new(&gpu()));
        let mut is_first = true;
        check(3, several((0..kinds, 0..640 * 360usize), 20_000), |draws| {
            let mut batch = SpriteBatch::new();
            let mut sprites = batch.begin(POINT);
            for (kind, place) in draws {
                sprites.draw(&colors[kind].1, cell(place, 640));
            }
            let stats = renderer.draw([&batch], &target, None).unwrap();
            assert!(stats.draw_calls() <= kinds, "{stats:?}");
            assert!(std::mem::take(&mut is_first) || stats.bind_groups_created() == 0, "{stats:?}");
        });
    }
}

#[test]
fn the_cache_of_bind_groups_is_bounded() {
    let (colors, mut renderer) = (colors(64), Renderer::new(&gpu()));
    let (target, mut created) = (RenderTarget::new(&gpu(), 1, 1).unwrap(), 0);
    check(6, several(0..64usize, 20_000), |kinds| {
        // All on one pixel, so that none can change places.
        let mut batch = SpriteBatch::new();
        let mut sprites = batch.begin(POINT);
        kinds.iter().for_each(|&kind| sprites.draw(&colors[kind].1, Vec2::ZERO));
        created += renderer.draw([&batch], &target, None).unwrap().bind_groups_created();
        assert!(renderer.usage().bind_groups() <= 4096);
    });
    assert!(created >= 10_000, "{created}");
}
