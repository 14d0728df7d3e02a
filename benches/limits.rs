//! What a refusal costs past each limit, and how the cost grows below it.
//!
//! `cargo bench --features aseprite,ttf --bench limits`

use spritebatch::{Font, Gpu, wgpu};
use std::time::Instant;
use support::allocator;
use support::files::fonts;
use support::limits::{below, case, past};

#[global_allocator]
static ALLOCATOR: allocator::Counting = allocator::Counting;

/// The least milliseconds and the most megabytes of some runs, after one that warms the caches.
fn measure(gpu: &Gpu, work: &mut case::Work, is_ok: bool) -> (f64, f64) {
    let runs = (0..6).map(|_| {
        let start = Instant::now();
        let peak = allocator::measure(|| assert_eq!(work().is_ok(), is_ok)).peak;
        let milliseconds = start.elapsed().as_secs_f64() * 1e3;
        gpu.queue().submit([]);
        gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        (milliseconds, peak as f64 / 1e6)
    });
    runs.skip(1).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap()
}

fn main() {
    let gpu = Gpu::headless().unwrap();
    println!("{gpu:?}\n\n| Refused | ms | MB |\n|---|--:|--:|");
    past::for_each(&gpu, |name, mut work| {
        let (time, memory) = measure(&gpu, &mut work, false);
        println!("| {name} | {time:.1} | {memory:.1} |");
    });

    println!("\n| Usual size | ms | MB | Time at 10 times | Memory at 10 times |");
    println!("|---|--:|--:|--:|--:|");
    let ttf = || Font::from_ttf(&gpu, &fonts::file(fonts::SANS)).unwrap();
    let [usual, large] = [1, 10].map(|times| below::cases(&gpu, ttf(), times));
    for ((name, usual), (_, large)) in usual.into_iter().zip(large) {
        let [usual, large] = [usual, large].map(|mut work| measure(&gpu, &mut work, true));
        let (time, memory) = (large.0 / usual.0, large.1 / usual.1);
        println!("| {name} | {:.2} | {:.2} | {time:.1} x | {memory:.1} x |", usual.0, usual.1);
    }
}
