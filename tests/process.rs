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

    /// Waits for the main thread to give up its core of its own accord 100 times, as one that
    /// sleeps between updates does. One that spins never does, and one that has stopped does once.
    #[track_caller]
    pub fn await_sleeps(&self) {
        let sleeps = || -> u64 {
            let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
            let mut lines = status.lines();
            let count = lines.find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
            count.unwrap().trim().parse().unwrap()
        };
        let before = sleeps();
        eventually("it sleep between updates", || (sleeps() >= before + 100).then_some(()));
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
