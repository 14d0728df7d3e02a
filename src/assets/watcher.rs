//! Noticing saved files.

use super::Reloaded;
use super::cache::Cache;
use super::reload::{Names, Reload};
use super::source::Source;
use super::watched::Watched;
use crate::base::lock;
use crate::gpu::Gpu;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, Weak};

/// How many looks in a row may find files still changing before they are loaded regardless.
const PATIENCE: u32 = 2;

/// That of one [`Assets`], which it outlives for as long as something that was loaded does.
pub(super) struct Watcher {
    pub source: Arc<Source>,
    cache: Weak<Cache>,
    /// What was loaded since the last look. Loaders do not wait for a reload.
    added: Mutex<Vec<Watched>>,
    /// Files that the program read for itself.
    plain: Mutex<Names>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    watched: Vec<Watched>,
    /// Saved, and not yet loaded.
    changed: Names,
    /// Saved, and not shown for an error.
    held: Names,
    /// Pictures that a sheet or a map has stopped naming. Its earlier editions keep them alive, but
    /// they may well be deleted.
    retired: Names,
    looks_while_changing: u32,
}

impl State {
    /// The files of all but textures.
    fn described(&self) -> Names {
        let others = self.watched.iter().filter(|watched| watched.target.texture().is_none());
        others.flat_map(|watched| &watched.files).cloned().collect()
    }
}

impl Watcher {
    pub fn new(gpu: &Gpu, source: &Arc<Source>, cache: &Arc<Cache>) -> Arc<Self> {
        let (source, cache) = (source.clone(), Arc::downgrade(cache));
        let (added, plain, state) = Default::default();
        let watcher = Arc::new(Self { source, cache, added, plain, state });
        let mut all = lock(Self::all(gpu));
        all.retain(|other| other.is_needed());
        all.push(watcher.clone());
        watcher
    }

    fn all(gpu: &Gpu) -> &Mutex<Vec<Arc<Self>>> {
        gpu.watchers()
    }

    fn is_needed(&self) -> bool {
        let any_alive = |all: &[Watched]| all.iter().any(|watched| watched.target.is_alive());
        let was_added_to = any_alive(&lock(&self.added));
        self.cache.strong_count() > 0 || was_added_to || any_alive(&lock(&self.state).watched)
    }

    pub fn add(&self, watched: Watched) {
        let mut added = lock(&self.added);
        if added.len() == added.capacity() {
            added.retain(|watched| watched.target.is_alive());
        }
        added.push(watched);
    }

    pub fn add_plain(&self, name: &str) {
        lock(&self.plain).insert(name.into());
    }

    /// With `waits`, files are loaded only once a look finds them as the last did, since an export
    /// writes several, one after another.
    pub fn refresh(self: &Arc<Self>, gpu: &Gpu, waits: bool, reloaded: &mut Reloaded) {
        let state = &mut *lock(&self.state);
        state.watched.append(&mut lock(&self.added));
        state.watched.retain(|watched| watched.target.is_alive());
        // Nobody is editing a folder that has gone.
        if !self.source.exists() {
            return;
        }
        let plain = lock(&self.plain).clone();
        let used = state.watched.iter().flat_map(|each| each.files.iter().chain(&each.searched));
        let mut saved: BTreeSet<_> = used.chain(&plain).collect();
        saved.retain(|name| self.source.has_changed(name));
        let is_changing = !saved.is_empty();
        state.changed.extend(saved.into_iter().cloned());

        if waits && is_changing && state.looks_while_changing < PATIENCE {
            state.looks_while_changing += 1;
        } else if !state.changed.is_empty() {
            state.looks_while_changing = 0;
            let mut changed = std::mem::take(&mut state.changed);
            let mut names: Names = changed.intersection(&plain).cloned().collect();
            changed.append(&mut state.held);
            let before = state.described();
            let watched = &mut state.watched;
            names.append(&mut Reload { watcher: self, gpu, changed: &changed, watched }.run());
            state.retired = &(&state.retired | &before) - &state.described();
            let waiting = state.watched.iter().filter(|watched| watched.is_waiting);
            let files = waiting.flat_map(|watched| &watched.files);
            state.held = files.filter(|&name| changed.contains(name)).cloned().collect();
            if let Some(cache) = self.cache.upgrade() {
                let is_reloaded = |name: &String| names.contains(name);
                lock(&cache).retain(|_, it| it.follows_files || !it.files.iter().any(is_reloaded));
            }
            reloaded.names.append(&mut names);
        }
        let is_used = |it: &&Watched| !it.files.iter().all(|name| state.retired.contains(name));
        for error in
            state.watched.iter().filter(is_used).filter_map(|watched| watched.error.as_ref())
        {
            // A sheet's error repeats that of its picture, which was loaded first.
            let message = error.to_string();
            if !reloaded.errors.iter().any(|known| message.ends_with(&known.to_string())) {
                reloaded.errors.push(error.clone());
            }
        }
    }
}

/// Refreshes all that was loaded onto a device, once its files have settled.
#[cfg(feature = "window")]
pub(crate) fn refresh_all(gpu: &Gpu) -> Reloaded {
    let mut all = lock(Watcher::all(gpu));
    all.retain(|watcher| watcher.is_needed());
    let mut reloaded = Reloaded::default();
    all.iter().for_each(|watcher| watcher.refresh(gpu, true, &mut reloaded));
    reloaded
}
