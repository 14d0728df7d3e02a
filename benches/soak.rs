//! Whether memory stays flat over a long run, and comes back after one huge frame.
//!
//! `cargo bench --features ttf --bench soak`

use clap::Parser;
use spritebatch::{Font, Gpu};
use std::path::PathBuf;
use std::time::Instant;
use support::allocator;
use support::soak::{churn::Churn, spike::Spike, usage};

#[global_allocator]
static ALLOCATOR: allocator::Counting = allocator::Counting;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The frames from one new effect, bitmap font and TTF to the next.
const PERIOD: u64 = 500;
const WARM_UP: u64 = 3 * PERIOD;
const ROWS: u64 = 10;

/// Makes and drops resources for many frames, and then draws one huge frame.
#[derive(Parser)]
struct Arguments {
    /// The frames after the warm-up, rounded up to a multiple of 5,000.
    #[arg(long, default_value_t = 100_000)]
    frames: u64,
    /// The sprites in the huge frame.
    #[arg(long, default_value_t = 5_000_000)]
    sprites: u32,
    /// Any TrueType or OpenType file.
    #[arg(long, default_value = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")]
    font: PathBuf,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Arguments { frames, sprites, font, .. } = Arguments::parse();
    let ttf = std::fs::read(&font)
        .map_err(|error| format!("{}: {error}: give another with --font", font.display()))?;
    soak(ttf, frames)?;
    spike(sprites)
}

fn soak(ttf: Vec<u8>, frames: u64) -> Result<()> {
    let (mut meter, began) = (Meter::new()?, Instant::now());
    println!("{:?}\n", meter.gpu);
    let ttf = Box::new(move |gpu: &Gpu| Font::from_ttf(gpu, &ttf));
    let mut churn = meter.track(|gpu| Churn::new(gpu, ttf, PERIOD))?;
    meter.track(|_| churn.run(WARM_UP))?;
    print_heading("frame");
    let (first, step) = (meter.print_row("0"), frames.div_ceil(ROWS).next_multiple_of(PERIOD));
    let mut last = first.clone();
    for row in 1..=ROWS {
        meter.track(|_| churn.run(step))?;
        last = meter.print_row(&(row * step).to_string());
    }
    let ratios = last.iter().zip(first).map(|(&last, first)| match first {
        0 => "-".into(),
        _ => format!("{:.3}", last as f64 / first as f64),
    });
    print_cells("end / start", ratios);
    println!("\n{} resources were made in {:.0?}.\n", churn.made, began.elapsed());
    Ok(())
}

fn spike(sprites: u32) -> Result<()> {
    let mut meter = Meter::new()?;
    let mut spike = meter.track(Spike::new)?;
    print_heading(&format!("{sprites} sprites"));
    for (stage, count, gives_back) in [
        ("before", Spike::USUAL, false),
        ("at the peak", sprites, false),
        ("a frame later", Spike::USUAL, false),
        ("given back", Spike::USUAL, true),
    ] {
        meter.track(|_| {
            if gives_back {
                spike.give_back();
            }
            spike.frame(count)
        })?;
        meter.print_row(stage);
    }
    Ok(())
}

/// A device, and the heap that the work on it has kept.
struct Meter {
    gpu: Gpu,
    heap: isize,
}

impl Meter {
    fn new() -> Result<Self> {
        Ok(Self { gpu: Gpu::headless()?, heap: 0 })
    }

    fn track<T>(&mut self, work: impl FnOnce(&Gpu) -> T) -> T {
        let mut result = None;
        self.heap += allocator::kept_by_all_threads(|| result = Some(work(&self.gpu)));
        result.expect("the work has run")
    }

    fn print_row(&self, name: &str) -> Vec<isize> {
        let mut row = vec![self.heap, resident_bytes().unwrap_or(0)];
        row.extend(usage::counts(&self.gpu));
        print_cells(name, row.iter().map(isize::to_string));
        row
    }
}

/// With the driver's own memory, which the heap's count misses. Only Linux tells.
fn resident_bytes() -> Option<isize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(size.split_whitespace().next()?.parse::<isize>().ok()? * 1024)
}

fn print_heading(name: &str) {
    let columns = ["heap bytes", "resident bytes"].into_iter().chain(usage::COUNTED);
    print_cells(name, columns.clone().map(String::from));
    print_cells("---", columns.map(|_| "--:".into()));
}

fn print_cells(name: &str, cells: impl Iterator<Item = String>) {
    println!("| {name} | {} |", cells.collect::<Vec<_>>().join(" | "));
}
