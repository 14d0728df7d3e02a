//! Allocations, upload memory and freeing.

use spritebatch::*;
use support::*;

/// A device of its own, so that no other test's submit runs its callbacks on another thread.
fn setup() -> (Gpu, Renderer, RenderTarget, Texture) {
    let gpu = gpu_with(None, wgpu::Limits::default());
    let (target, white) =
        (RenderTarget::new(&gpu, 64, 64), Texture::from_rgba(&gpu, 1, 1, &[255; 4]));
    (gpu.clone(), Renderer::new(&gpu), target.unwrap(), white.unwrap())
}

fn wait(gpu: &Gpu) {
    gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
}

fn dots(batch: &mut SpriteBatch, texture: &Texture, count: usize) {
    batch.clear();
    let mut sprites = batch.begin(POINT);
    (0..count).for_each(|_| sprites.draw(texture, vec2(-9.0, 0.0)));
}

#[test]
fn a_warm_frame_allocates_nothing() {
    if allocator::reran_alone() {
        return;
    }
    let (gpu, mut renderer, target, white) = setup();
    let textures: Vec<_> =
        (0..12).map(|_| Texture::from_rgba(&gpu, 1, 1, &[255; 4]).unwrap()).collect();
    let region = Atlas::new(&gpu).add(&pattern(2, 2, 0)).unwrap();
    let retained =
        Retained::new(&gpu, SortMode::Deferred, |sprites| sprites.draw(&white, Vec2::ZERO))
            .unwrap();
    let record = |batch: &mut SpriteBatch| {
        batch.clear();
        for sort in
            [SortMode::Deferred, SortMode::Texture, SortMode::BackToFront, SortMode::DepthThenFoot]
        {
            let mut sprites = batch.begin(POINT.sort(sort));
            for i in 0..3000 {
                let sprite = Sprite::at(uvec2(i * 7 % 64, i / 64).as_vec2()).depth((i % 5) as f32);
                sprites.draw(&textures[i as usize % 12], sprite);
            }
            sprites.draw_retained(&retained);
            sprites.clipped(Rect::new(0, 0, 9, 9), |sprites| {
                sprites.draw(&region, Sprite::at(Vec2::ONE).foot(3.0))
            });
        }
    };
    let mut batch = SpriteBatch::new();
    let mut frame = |batch: &mut SpriteBatch| {
        record(batch);
        retained.rewrite(0, |sprites| sprites.draw(&white, Vec2::ONE)).unwrap();
        renderer.draw([&*batch], &target, None).unwrap();
        wait(&gpu);
    };
    frame(&mut batch);
    frame(&mut batch);
    assert_eq!(allocator::measure(|| record(&mut batch)).allocations, 0);
    assert_eq!(allocator::made_by_the_crate(|| frame(&mut batch)), [""; 0]);
    // The detector does see the crate's allocations when there are some.
    assert!(!allocator::made_by_the_crate(|| record(&mut SpriteBatch::new())).is_empty());
}

#[test]
fn a_growing_count_does_not_pile_up_upload_memory() {
    let ((gpu, mut renderer, target, white), mut batch) = (setup(), SpriteBatch::new());
    for count in (1..=50).map(|frame| frame * 2000) {
        dots(&mut batch, &white, count);
        renderer.draw([&batch], &target, None).unwrap();
        wait(&gpu);
    }
    assert!(renderer.usage().staging_bytes() < 100_000 * 48 + (2 << 20), "{renderer:?}");
    renderer.release_memory();
    assert_eq!(renderer.usage().staging_bytes(), 0);
}

#[test]
fn hundreds_of_small_prepares_take_little_upload_memory() {
    let ((gpu, mut renderer, target, white), mut batch) = (setup(), SpriteBatch::new());
    dots(&mut batch, &white, 10);
    let mut prepared = Prepared::new();
    for submit in [true, true, false, true] {
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        for _ in 0..300 {
            renderer.prepare(&mut encoder, [&batch], &target.info(), &mut prepared).unwrap();
            prepared.render(&mut target.begin_pass(&mut encoder, None));
        }
        assert!(renderer.usage().staging_bytes() <= 300 * 8192, "{renderer:?}");
        gpu.queue().submit(submit.then(|| encoder.finish()));
        wait(&gpu);
    }
}

#[test]
fn dropped_targets_are_freed() {
    let ((gpu, mut renderer, output, _), mut batch) = (setup(), SpriteBatch::new());
    let mut churn = |rounds| {
        for _ in 0..rounds {
            let passing = RenderTarget::new(&gpu, 16, 16).unwrap();
            renderer.draw([], &passing, Some(Color::RED)).unwrap();
            batch.clear();
            batch.begin(POINT).draw(&passing, Vec2::ZERO);
            drop(passing);
            renderer.draw([&batch], &output, None).unwrap();
            assert_eq!(renderer.usage().bind_groups(), 1);
            wait(&gpu);
        }
    };
    churn(100);
    // wgpu keeps over a kilobyte of main memory for each live target.
    let usage = allocator::measure(|| churn(2000));
    assert!(usage.kept < 50_000, "{usage:?}");
    assert_eq!(at(&output.read().wait().unwrap(), 0, 0), Color::RED);
}

#[test]
#[cfg(feature = "wgpu-31")]
fn memory_stays_level_in_a_program_that_writes_and_never_draws() {
    let (gpu, _, _, white) = setup();
    let image = Image::new(512, 512, Color::RED).unwrap();
    let video = Texture::from_image(&gpu, &image, TextureOptions::new()).unwrap();
    let many =
        |sprites: &mut Sprites<'_>| (0..20_000).for_each(|_| sprites.draw(&white, Vec2::ZERO));
    let retained = Retained::new(&gpu, SortMode::Deferred, many).unwrap();
    let updates: [&dyn Fn(); 3] =
        [&|| video.write(0, 0, &image).unwrap(), &|| retained.rewrite(0, many).unwrap(), &|| {
            drop(
                Atlas::with_options(&gpu, AtlasOptions::new().page_size(512))
                    .add(&pattern(1, 1, 0)),
            )
        }];
    for update in updates {
        for _ in 0..150 {
            update();
            assert!(soak::usage::device_bytes(&gpu) < 100 << 20);
        }
    }
}
