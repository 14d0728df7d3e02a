//! What shares a draw call, and how many sprites there can be.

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
    assert!(stats.bytes_uploaded() <= 480_256 + 8 * 16);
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
fn many_sprites_do_not_pay_for_the_shader_of_one_shape_or_clip() {
    let colors = colors(3);
    let (drawn, stats) = render_with_stats(100, 60, Color::BLACK, |batch| {
        let mut sprites = batch.begin(POINT.sort(SortMode::FrontToBack));
        let dot = |i: usize| Sprite::at(cell(i, 100)).depth(i as f32);
        sprites.draw(&Shape::rect(Rect::new(0, 0, 1, 1)), dot(2000).tint(colors[2].0));
        sprites.clipped(Rect::new(0, 0, 100, 60), |sprites| sprites.draw(&colors[1].1, dot(4000)));
        let rest = (0..6000).filter(|i| ![2000, 4000].contains(i));
        rest.for_each(|i| sprites.draw(&colors[i % 3].1, dot(i)));
    });
    assert!(drawn.pixels().iter().enumerate().all(|(i, &pixel)| pixel == colors[i % 3].0));
    assert_eq!((stats.draw_calls(), stats.ended_by(BreakReason::Shader)), (5, 4));
    assert_eq!(stats.sprite_bytes(), 5999 * 48 + 80);
}

#[test]
fn buffers_grow_in_the_middle_of_a_prepare_without_losing_a_quad() {
    let (white, mut batch) = (solid(Color::WHITE), SpriteBatch::new());
    for i in 0..3000 {
        let row = Rect::new(0, i / 60, 60, 1);
        batch
            .begin(POINT)
            .clipped(row, |sprites| sprites.draw(&white, Rect::new(i % 60, 0, 1, 50)));
    }
    let target = RenderTarget::new(&gpu(), 60, 50).unwrap();
    let stats = Renderer::new(&gpu()).draw([&batch], &target, None).unwrap();
    assert_eq!(
        (stats.draw_calls(), count(&target.read().wait().unwrap(), Color::WHITE)),
        (1, 3000)
    );
}

#[test]
fn what_is_off_the_target_is_neither_uploaded_nor_drawn() {
    let colors = colors(3);
    for sort in [SortMode::Deferred, SortMode::DepthThenFoot] {
        let (drawn, stats) = render_with_stats(20, 10, Color::BLACK, |batch| {
            let camera = Affine2::from_translation(vec2(-100.0, -50.0));
            let mut sprites = batch.begin(POINT.sort(sort).transform(camera));
            (0..40_000).for_each(|i| sprites.draw(&colors[i % 3].1, cell(i, 200)));
        });
        let expected = |x, y| colors[(x + 100 + (y + 50) * 200) as usize % 3].0;
        assert!(pixels(&drawn).all(|(x, y, color)| color == expected(x, y)));
        // The target's own, and those within three pixels of it.
        assert_eq!((stats.sprites(), stats.sprite_bytes()), (26 * 16, 26 * 16 * 48));
    }
}
