//! Notices when files have been saved.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

const INTERVAL: Duration = Duration::from_millis(150);

type Stamp = Option<(u64, SystemTime)>;

pub struct Watch {
    paths: Vec<PathBuf>,
    stamps: Vec<Stamp>,
    changed: bool,
    since_look: Duration,
}

impl Watch {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { stamps: stamps(&paths), paths, changed: false, since_look: Duration::ZERO }
    }

    /// Keeps the old stamps if it can, so that a save made during a reload is not missed.
    pub fn follow(&mut self, paths: Vec<PathBuf>) {
        if paths != self.paths {
            *self = Self::new(paths);
        }
    }

    /// True once the files have changed and then stayed the same for a moment, since an export
    /// writes several, one after another.
    pub fn saved(&mut self, elapsed: Duration) -> bool {
        self.since_look += elapsed;
        if self.since_look < INTERVAL {
            return false;
        }
        self.since_look = Duration::ZERO;
        let before = std::mem::replace(&mut self.stamps, stamps(&self.paths));
        let changing = before != self.stamps;
        std::mem::replace(&mut self.changed, changing) && !changing
    }
}

fn stamps(paths: &[PathBuf]) -> Vec<Stamp> {
    let stamp = |path: &PathBuf| {
        let metadata = path.metadata().ok()?;
        Some((metadata.len(), metadata.modified().ok()?))
    };
    paths.iter().map(stamp).collect()
}
