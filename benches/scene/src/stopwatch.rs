//! Times frames, and reports them as JSON.

use crate::scene::Scene;
use std::time::Instant;

/// Frames that are drawn before the timed ones.
pub const WARM_UP: usize = 5;

/// Laps cover all the time there is, with no gaps.
pub struct Stopwatch {
    start: Instant,
    marks: Vec<[f64; 4]>,
    waited: f64,
}

/// Medians, in milliseconds a frame.
#[derive(Clone, Copy)]
pub struct Times {
    pub wall: f64,
    /// The calling thread's CPU time, which leaves out a software rasteriser's threads.
    pub cpu: f64,
    pub process_cpu: f64,
    /// The part of `cpu` that went on waiting for the device, in which a driver may spin.
    pub waiting_cpu: f64,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { start: Instant::now(), marks: Vec::new(), waited: 0.0 }
    }

    /// Ends a frame, once `wait` has seen it finished.
    pub fn lap<R>(&mut self, wait: impl FnOnce() -> R) -> R {
        let [before, _] = cpu_ms();
        let result = wait();
        let [thread, process] = cpu_ms();
        self.waited += thread - before;
        self.marks.push([self.start.elapsed().as_secs_f64() * 1e3, thread, process, self.waited]);
        result
    }

    pub fn times(&self) -> Times {
        let laps = |clock: usize| {
            self.marks[WARM_UP - 1..].windows(2).map(move |w| w[1][clock] - w[0][clock])
        };
        let [wall, cpu, process_cpu, waiting_cpu] =
            [0, 1, 2, 3].map(|clock| median(laps(clock).collect()));
        Times { wall, cpu, process_cpu, waiting_cpu }
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[cfg(unix)]
fn cpu_ms() -> [f64; 2] {
    use rustix::time::{ClockId, clock_gettime};
    [ClockId::ThreadCPUTime, ClockId::ProcessCPUTime]
        .map(clock_gettime)
        .map(|time| time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6)
}

/// Windows counts CPU time in steps longer than a frame.
#[cfg(not(unix))]
fn cpu_ms() -> [f64; 2] {
    [f64::NAN; 2]
}

/// One line of JSON. `more` is further members, each with a comma before it.
pub fn report(
    peer: &str,
    driver: &str,
    scene: Option<&Scene>,
    times: Times,
    draw_calls: Option<usize>,
    more: &str,
) -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status
        .split("VmHWM:")
        .nth(1)
        .and_then(|rest| rest.split_whitespace().next())
        .unwrap_or("null");
    let [ms, cpu, process] = [times.wall, times.cpu, times.process_cpu].map(milliseconds);
    let mode = std::env::var("PEER_MODE").unwrap_or("frame".into());
    let scene = scene.map_or(String::new(), |Scene { n, textures, sort, rotate, size, frames }| {
        let (sort, rotate) = (if *sort { "back_to_front" } else { "deferred" }, u8::from(*rotate));
        format!(
            ",\"n\":{n},\"textures\":{textures},\"sort\":{sort:?},\"rotate\":{rotate},\
             \"size\":{size},\"frames\":{frames}"
        )
    });
    let waiting = milliseconds(times.waiting_cpu);
    let draw_calls = draw_calls.map_or("null".into(), |count| count.to_string());
    format!(
        "{{\"peer\":{peer:?},\"mode\":{mode:?},\"driver\":{driver:?}{scene},\"ms\":{ms},\
         \"cpu_ms\":{cpu},\"waiting_cpu_ms\":{waiting},\"process_cpu_ms\":{process},\
         \"draw_calls\":{draw_calls},\"peak_rss_kb\":{peak}{more}}}"
    )
}

/// As JSON. NaN stands for a time that cannot be measured here.
pub fn milliseconds(time: f64) -> String {
    if time.is_nan() { "null".into() } else { format!("{time:.3}") }
}
