//! Programs that end when their test does, and waiting for what they do.

use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}; scripts/test installs it")),
        )
    }

    pub fn has_ended(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().unwrap()
    }

    /// The share of a core that the main thread uses over three seconds.
    pub fn core_share(&self) -> f64 {
        let path = format!("/proc/{0}/task/{0}/stat", self.0.id());
        let hundredths = || -> f64 {
            let stat = std::fs::read_to_string(&path).unwrap();
            let fields = stat.rsplit_once(')').unwrap().1.split_whitespace();
            fields.skip(11).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum()
        };
        let before = hundredths();
        std::thread::sleep(Duration::from_secs(3));
        (hundredths() - before) / 300.0
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked to end, an X server removes its socket. Killed, it does not.
        if self.has_ended().is_none() {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            let _ = self.0.wait();
        }
    }
}

/// Tries until there is an answer. The limit is far above what a busy machine needs.
#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Some(answer) => return answer,
            None => assert!(start.elapsed().as_secs() < 60, "never saw {what}"),
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}
