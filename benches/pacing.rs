//! How evenly and how cheaply the loop paces an empty game with vsync off.
//!
//! `cargo bench --bench pacing`, under `xvfb-run -a` where there is no display.

use spritebatch::*;
use std::time::{Duration, Instant};

const LENGTH: Duration = Duration::from_secs(4);
const WARM_UP: Duration = Duration::from_millis(500);
/// Each rate, and whether it draws. Without draws, what is left is the loop outside the driver.
const RUNS: [(u32, bool); 5] = [(20, true), (30, true), (60, true), (144, true), (60, false)];

struct Pacing {
    run: usize,
    began: Instant,
    /// The wall time and the thread's CPU time at the start of each frame.
    frames: Vec<(Instant, Option<Duration>)>,
}

impl Game for Pacing {
    fn update(&mut self, context: &mut Context, _: GameTime) -> GameResult {
        let (now, (rate, draws)) = (Instant::now(), RUNS[self.run]);
        if now - self.began > WARM_UP {
            self.frames.push((now, cpu_time()));
        }
        context.set_target_elapsed_time(Duration::from_secs(1) / rate)?;
        if !draws {
            context.suppress_draw();
        }
        if now - self.began > WARM_UP + LENGTH {
            report(rate, draws, &self.frames);
            *self = Self { run: self.run + 1, began: now, frames: Vec::new() };
            if self.run == RUNS.len() {
                context.exit();
            }
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        frame.clear(Color::CORNFLOWER_BLUE);
        Ok(())
    }
}

fn report(rate: u32, draws: bool, frames: &[(Instant, Option<Duration>)]) {
    let [first, .., last] = frames else { return println!("{rate} Hz: too few frames") };
    let step = Duration::from_secs(1) / rate;
    let mut errors: Vec<_> =
        frames.windows(2).map(|pair| (pair[1].0 - pair[0].0).abs_diff(step)).collect();
    errors.sort();
    let [median, worst] =
        [50, 99].map(|percent| errors[errors.len() * percent / 100].as_secs_f64() * 1000.0);
    let wall = last.0 - first.0;
    let cpu = first.1.zip(last.1).map(|(first, last)| (last - first).div_duration_f64(wall));
    let cpu = cpu.map_or("unknown".into(), |share| format!("{:.1}%", share * 100.0));
    let achieved = errors.len() as f64 / wall.as_secs_f64();
    println!(
        "| {rate} | {} | {achieved:.2} | {median:.3} | {worst:.3} | {cpu} |",
        if draws { "yes" } else { "no" }
    );
}

fn cpu_time() -> Option<Duration> {
    #[cfg(unix)]
    return rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok();
    #[cfg(not(unix))]
    None
}

fn main() -> Result<()> {
    run(GameOptions::new("Pacing").vsync(false), |context| {
        println!("{:?}", context.gpu());
        println!(
            "| Hz | Draws | Updates/s | Median error, ms | 99th percentile, ms | Main thread's CPU |"
        );
        println!("|---|---|---|---|---|---|");
        Ok(Pacing { run: 0, began: Instant::now(), frames: Vec::new() })
    })
}
