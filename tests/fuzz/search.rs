//! Chooses the next file to try.

use super::load::Context;
use super::trial::{Bench, Finding, Outcome};
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use support::{Random, root};

/// The most mutants that are kept to be mutated again.
const MAX_KEPT: usize = 400;
/// A mutant that takes more is no seed, or the search would spend its time on large pictures.
const MAX_SEED_BYTES: isize = 12 << 20;

pub struct Target {
    pub name: &'static str,
    /// Of the short run.
    pub rounds: usize,
    /// Valid files, with those of the given samples that are of this format.
    pub seeds: fn(&[Vec<u8>]) -> Vec<Vec<u8>>,
    /// Makes one change, for which it may borrow from another file.
    pub mutate: fn(&mut Random, &mut Vec<u8>, &[u8]),
    /// Loads the named file and uses it. Gives the number of pixels that it stands for.
    pub load: fn(&mut Context, &str) -> spritebatch::Result<u64>,
}

pub struct Search<'a> {
    target: &'a Target,
    bench: Bench<'a>,
    random: Random,
    seeds: Vec<Vec<u8>>,
    kept: Vec<Vec<u8>>,
    /// Each kind of error marks a path through the loader, and stands in for coverage.
    errors: HashSet<String>,
    pub loaded: usize,
    pub latest_pixels: u64,
}

impl<'a> Search<'a> {
    /// A long search is given a folder to work in, and starts from the samples too.
    pub fn new(target: &'a Target, folder: Option<&Path>, seed: u64) -> Self {
        let mut bench = Bench::new(target, folder);
        let mut seeds = (target.seeds)(&[]);
        for (index, seed) in seeds.iter().enumerate() {
            let outcome = bench.judge(seed);
            assert!(matches!(outcome, Ok(Outcome { error: None, .. })), "{index}: {outcome:?}");
        }
        if let Some(samples) = folder.and(std::env::var_os("SPRITEBATCH_SAMPLES")) {
            seeds = (target.seeds)(&super::seeds::all_under(samples.as_ref()));
        }
        let (kept, errors) = Default::default();
        Self {
            target,
            bench,
            random: Random(seed),
            seeds,
            kept,
            errors,
            loaded: 0,
            latest_pixels: 0,
        }
    }

    pub fn step(&mut self) -> Result<(), (Finding, Vec<u8>)> {
        let Self { random, seeds, kept, .. } = self;
        let pool = if kept.is_empty() || random.below(3) == 0 { &*seeds } else { &*kept };
        // The smaller of two, since small files are tried faster.
        let two = [(); 2].map(|()| &pool[random.below(pool.len())]);
        let parent = two.into_iter().min_by_key(|file| file.len()).unwrap();
        let mut bytes = parent.clone();
        for _ in 0..random.pick(&[1, 1, 1, 2, 2, 3, 6]) {
            let other = &seeds[random.below(seeds.len())];
            (self.target.mutate)(random, &mut bytes, other);
        }
        let outcome = match self.bench.judge(&bytes) {
            Ok(outcome) => outcome,
            Err(finding) => return Err((finding, bytes)),
        };
        self.latest_pixels = outcome.pixels;
        self.loaded += usize::from(outcome.error.is_none());
        let is_new = outcome.error.is_none_or(|error| self.errors.insert(gist(&error)));
        let is_cheap = outcome.peak < MAX_SEED_BYTES && outcome.pixels < 1 << 20;
        if is_new && is_cheap && bytes.len() < parent.len().max(4000) + 200 {
            match kept.len() {
                MAX_KEPT => kept[random.below(MAX_KEPT)] = bytes,
                _ => kept.push(bytes),
            }
        }
        Ok(())
    }

    pub fn repeat(&mut self, bytes: &[u8]) {
        self.bench.judge(bytes).ok();
    }
}

/// A message without the names and numbers that come from the file.
fn gist(message: &str) -> String {
    let unquoted = message.split(['"', '`', '\'']).step_by(2).flat_map(str::chars);
    unquoted.filter(char::is_ascii_lowercase).take(60).collect()
}

fn findings_folder() -> PathBuf {
    let folder = std::env::var_os("FUZZ_FOLDER").map_or(root("target/fuzz"), PathBuf::from);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// Keeps the smallest file of each kind of finding, with a note beside it.
pub fn save(target: &Target, finding: &Finding, bytes: &[u8]) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    finding.kind.hash(&mut hasher);
    let path = findings_folder().join(format!("{}-{:08x}", target.name, hasher.finish() as u32));
    if !path.metadata().is_ok_and(|known| known.len() <= bytes.len() as u64) {
        std::fs::write(&path, bytes).unwrap();
        let note = format!("{}\n{}\n", finding.kind, finding.detail);
        std::fs::write(path.with_extension("txt"), note).unwrap();
    }
    path
}
