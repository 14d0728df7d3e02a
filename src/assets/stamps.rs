//! Which files a load reads, and whether they have changed since.

use crate::base::lock;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::hash::Hasher;
use std::path::Path;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

/// A file system's clock moves in steps, so two saves this close may have one time.
const CLOCK_STEP: Duration = Duration::from_millis(20);

/// What a load depends on.
#[derive(Clone, Default)]
pub(super) struct Reads {
    /// Files and listed folders, in the order in which they were read.
    pub files: Vec<String>,
    /// The folders in which something was not found.
    pub searched: Vec<String>,
}

thread_local! {
    /// Of the loads under way, of which each was started by the one before.
    static READS: RefCell<Vec<Reads>> = const { RefCell::new(Vec::new()) };
}

impl Reads {
    /// Runs a load, whose reads also count for any load that started it.
    pub fn of<T>(load: impl FnOnce() -> T) -> (T, Self) {
        struct Close;
        impl Drop for Close {
            fn drop(&mut self) {
                READS.with_borrow_mut(Vec::pop);
            }
        }
        READS.with_borrow_mut(|open| open.push(Self::default()));
        let close = Close;
        let result = load();
        let reads = READS.with_borrow_mut(|open| open.last_mut().map(std::mem::take));
        drop(close);
        let mut reads = reads.unwrap_or_default();
        let mut seen = BTreeSet::new();
        reads.files.retain(|name| seen.insert(name.clone()));
        Self::add(|outer| {
            outer.files.extend_from_slice(&reads.files);
            outer.searched.extend_from_slice(&reads.searched);
        });
        (result, reads)
    }

    /// Adds to the reads of the load under way, and says whether there is one.
    pub fn add(add: impl FnOnce(&mut Self)) -> bool {
        READS.with_borrow_mut(|open| open.last_mut().map(add).is_some())
    }
}

/// The state of each file when it was first read, or last looked at.
#[derive(Default)]
pub(super) struct Stamps(Mutex<HashMap<String, Stamp>>);

struct Stamp {
    /// `None` if there is no such file.
    outside: Option<(u64, Option<SystemTime>)>,
    /// A hash, if it was so new that it could change again and keep its time.
    inside: Option<u64>,
}

impl Stamps {
    /// Call it before the file is read, so that a save during the read is noticed.
    pub fn note(&self, root: &Path, name: &str) {
        if !lock(&self.0).contains_key(name) {
            let stamp = Stamp::of(&root.join(name));
            lock(&self.0).entry(name.into()).or_insert(stamp);
        }
    }

    /// Whether the file has changed since the last call.
    pub fn has_changed(&self, root: &Path, name: &str) -> bool {
        let (path, mut all) = (root.join(name), lock(&self.0));
        let Some(known) = all.get_mut(name) else { return false };
        let old = std::mem::replace(known, Stamp::of(&path));
        old.outside != known.outside
            || old.inside.is_some() && old.inside != known.inside.or_else(|| hash(&path))
    }
}

impl Stamp {
    fn of(path: &Path) -> Self {
        let outside = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
        let age = outside.and_then(|(_, time)| time?.elapsed().ok());
        Self { outside, inside: age.filter(|&age| age < CLOCK_STEP).and_then(|_| hash(path)) }
    }
}

fn hash(path: &Path) -> Option<u64> {
    const LARGEST: u64 = 1 << 20;
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(&crate::formats::files::read(path, LARGEST).ok()?);
    Some(hasher.finish())
}
