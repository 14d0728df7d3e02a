//! Every case, as a table.

use crate::measure::{Bench, Figures};
use crate::pairs::{PAIRS, Pair};
use crate::scene::Scene;
use crate::work::{self, Way, Work};
use crate::{Result, game};
use bench_scene::game::Game;
use spritebatch::Gpu;

type Make = Box<dyn Fn(&Gpu) -> Result<Work>>;

struct Case {
    name: String,
    frames: usize,
    make: Make,
}

fn scene(name: &str, words: &str, way: Way) -> Result<Case> {
    let scene = Scene::parse(&words.split(' ').collect::<Vec<_>>())?;
    let make = Box::new(move |gpu: &Gpu| work::the_scene(gpu, scene, way));
    Ok(Case { name: name.into(), frames: scene.frames, make })
}

fn other(name: &str, make: impl Fn(&Gpu) -> Result<Work> + 'static) -> Case {
    Case { name: name.into(), frames: 30, make: Box::new(make) }
}

fn cases() -> Result<Vec<Case>> {
    let plain = Way::default();
    let shuffled = Way { shuffled: true, ..plain };
    Ok(vec![
        scene("100,000 sprites", "100000 1 deferred 1 2 30", plain)?,
        scene("100,000 sprites, sorted", "100000 1 back_to_front 1 2 30", plain)?,
        scene(
            "100,000 sprites, retained",
            "100000 1 deferred 1 2 30",
            Way { retained: true, ..plain },
        )?,
        scene("A million sprites", "1000000 1 deferred 1 1 7", plain)?,
        scene("A million sprites, sorted", "1000000 1 back_to_front 1 1 7", plain)?,
        scene(
            "A million sprites, on two threads",
            "1000000 1 deferred 1 1 7",
            Way { two_threads: true, ..plain },
        )?,
        scene("20,000 larger sprites of 8 loose textures", "20000 8 deferred 1 16 20", plain)?,
        scene(
            "20,000 larger sprites of 8 in an atlas",
            "20000 8 deferred 1 16 20",
            Way { atlas: true, ..plain },
        )?,
        scene(
            "20,000 sprites of 1,000 textures, shuffled",
            "20000 1000 deferred 1 2 30",
            shuffled,
        )?,
        other("A game's frame, with 5,000 actors", |gpu| {
            game::work(gpu, Game::parse(&["5000", "30", "8"])?)
        }),
        other("100,000 plain sprites of a strip", |gpu| work::players(gpu, false)),
        other("100,000 animation players", |gpu| work::players(gpu, true)),
        other("100,000 glyphs of kept text", work::kept_text),
        other("1,000 begins of 10, each its own state", |gpu| work::small_batches(gpu, true)),
        other("1,000 begins of 10, equal state", |gpu| work::small_batches(gpu, false)),
        other("A retained 1,000 x 1,000 tile map", |gpu| work::tile_map(gpu, true)),
        other("That map's visible tiles alone", |gpu| work::tile_map(gpu, false)),
    ])
}

/// Runs the cases whose names have `only` in them.
pub fn print(bench: &Bench, only: &str) -> Result<()> {
    let mut cases = cases()?;
    cases.retain(|case| case.name.contains(only));
    println!("Adapter: {}. Times are medians, in ms a frame.\n", bench.describe());
    println!(
        "| {:<46} |    CPU | ns/sprite |   Host |   Frame |  Device | Draws | Bytes/sprite |",
        "Work"
    );
    println!(
        "|{:-<48}|-------:|----------:|-------:|--------:|--------:|------:|-------------:|",
        ""
    );
    for Case { name, frames, make } in cases {
        let Figures { times, host_ms, gpu_ms, stats } = bench.measure(make(&bench.gpu)?, frames)?;
        let sprites = stats.sprites() as f64;
        let (cpu, each, frame) = (times.cpu, times.cpu * 1e6 / sprites, times.wall);
        let (draws, bytes) = (stats.draw_calls(), stats.bytes_uploaded() as f64 / sprites);
        println!(
            "| {name:<46} | {cpu:6.2} | {each:9.1} | {host_ms:6.2} | {frame:7.2} | {gpu_ms:7.2} | {draws:5} | {bytes:12.1} |"
        );
    }
    print_pairs(bench, only)?;
    if !bench.is_software() {
        println!("\nThe most 16-pixel sprites at 60 frames a second: {}", most_at_60_hz(bench)?);
    }
    Ok(())
}

/// A frame is the process's CPU time on a software rasteriser, and the wall time on a GPU.
fn print_pairs(bench: &Bench, only: &str) -> Result<()> {
    println!(
        "\n| {:<40} | {:<24} |   Frame | Ratio |    CPU | Ratio |",
        "As a game writes it", "Against"
    );
    println!("|{:-<42}|{:-<26}|--------:|------:|-------:|------:|", "", "");
    for Pair { obvious, tuned, frames, make } in
        PAIRS.iter().filter(|pair| pair.obvious.contains(only))
    {
        let mut best = [[f64::NAN; 2]; 2];
        for is_tuned in [false, true, true, false] {
            let times = bench.measure(make(&bench.gpu, is_tuned)?, *frames)?.times;
            let frame = if bench.is_software() { times.process_cpu } else { times.wall };
            let [best_frame, best_cpu] = &mut best[usize::from(is_tuned)];
            (*best_frame, *best_cpu) = (best_frame.min(frame), best_cpu.min(times.cpu));
        }
        let [[frame, cpu], [tuned_frame, tuned_cpu]] = best;
        let (frames, cpus) = (frame / tuned_frame, cpu / tuned_cpu);
        println!(
            "| {obvious:<40} | {tuned:<24} | {frame:7.2} | {frames:5.2} | {cpu:6.2} | {cpus:5.2} |"
        );
    }
    Ok(())
}

/// Doubles the count until a frame is too slow, and then bisects to within 3%.
fn most_at_60_hz(bench: &Bench) -> Result<usize> {
    let (mut holds, mut fails) = (0, None);
    loop {
        let n = fails.map_or((holds * 2).max(10_000), |fails| (holds + fails) / 2);
        if n - holds <= holds / 32 {
            return Ok(holds);
        }
        let scene = Scene { n, textures: 1, sort: false, rotate: true, size: 16.0, frames: 15 };
        let figures =
            bench.measure(work::the_scene(&bench.gpu, scene, Way::default())?, scene.frames)?;
        if figures.times.wall <= 1e3 / 60.0 { holds = n } else { fails = Some(n) }
    }
}
