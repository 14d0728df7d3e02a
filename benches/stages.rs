//! Recording, sorting and preparing, each on its own: `cargo bench --bench stages`.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use spritebatch::*;
use std::time::{Duration, Instant};

const SPRITES: usize = 100_000;

fn record(batch: &mut SpriteBatch, pictures: &[impl Drawable], sort: SortMode) {
    batch.clear();
    let mut sprites = batch.begin(BatchOptions::new().sort(sort));
    for (i, picture) in (0..SPRITES as u32).zip(pictures.iter().cycle()) {
        let random = i.wrapping_mul(0x9E37_79B9);
        let position = vec2((random >> 22) as f32, (random >> 8 & 511) as f32);
        sprites.draw(
            picture,
            Sprite::at(position).rotation(0.5).depth(random as f32 / u32::MAX as f32),
        );
    }
}

fn stages(criterion: &mut Criterion) {
    let gpu = Gpu::headless().unwrap();
    println!("{gpu:?}");
    let image = Image::new(2, 2, Color::WHITE).unwrap();
    let textures =
        [(); 64].map(|()| Texture::from_image(&gpu, &image, TextureOptions::new()).unwrap());
    let regions = [Atlas::new(&gpu).add(&image).unwrap()];
    let mut batch = SpriteBatch::new();

    let mut group = criterion.benchmark_group("record");
    group.throughput(Throughput::Elements(SPRITES as u64));
    group.bench_function("texture", |b| {
        b.iter(|| record(&mut batch, &textures[..1], SortMode::Deferred))
    });
    group.bench_function("64 textures", |b| {
        b.iter(|| record(&mut batch, &textures, SortMode::Deferred))
    });
    group.bench_function("region", |b| b.iter(|| record(&mut batch, &regions, SortMode::Deferred)));
    group.finish();

    // Sorting happens inside `prepare`, so its cost is a sorted case less "prepare/one texture".
    let (mut renderer, mut prepared) = (Renderer::new(&gpu), Prepared::new());
    let target = TargetInfo::new(wgpu::TextureFormat::Rgba8Unorm, 1280, 720);
    for (stage, name, count, sort) in [
        ("prepare", "one texture", 1, SortMode::Deferred),
        ("prepare", "8 textures", 8, SortMode::Deferred),
        ("prepare", "64 textures", 64, SortMode::Deferred),
        ("sort", "back to front", 1, SortMode::BackToFront),
        ("sort", "depth then foot", 1, SortMode::DepthThenFoot),
        ("sort", "by texture", 64, SortMode::Texture),
    ] {
        record(&mut batch, &textures[..count], sort);
        let mut prepare = |_| -> Duration {
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            let start = Instant::now();
            renderer.prepare(&mut encoder, [&batch], &target, &mut prepared).unwrap();
            let time = start.elapsed();
            // Submitting gives the upload memory back for the next round.
            gpu.queue().submit([encoder.finish()]);
            gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
            time
        };
        (criterion.benchmark_group(stage).throughput(Throughput::Elements(SPRITES as u64)))
            .bench_function(name, |b| b.iter_custom(|rounds| (0..rounds).map(&mut prepare).sum()));
    }
}

criterion_group!(benches, stages);
criterion_main!(benches);
