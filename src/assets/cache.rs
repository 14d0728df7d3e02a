//! Keeping what was loaded.

#![cfg_attr(not(any(feature = "image", feature = "effects", feature = "ttf")), allow(dead_code))]

use super::Assets;
use super::source::normalize;
use super::stamps::Reads;
use super::watched::{Recipe, Reloadable, Watched};
use crate::base::live::Shareable;
use crate::base::{Result, lock};
use crate::gpu::TextureOptions;
use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::Mutex;

pub(super) type Key = (TypeId, String, Option<TextureOptions>);
pub(super) type Cache = Mutex<HashMap<Key, Loaded>>;

pub(super) struct Loaded {
    #[cfg(not(target_arch = "wasm32"))]
    pub value: Box<dyn Any + Send + Sync>,
    #[cfg(target_arch = "wasm32")]
    pub value: Box<dyn Any>,
    pub files: Vec<String>,
    /// If not, it is forgotten when one of the files is reloaded.
    pub follows_files: bool,
}

impl Assets {
    /// What `load` gives for the real name of a file. It is kept under both names.
    pub(super) fn load<T: Reloadable>(
        &self,
        name: &str,
        extensions: &[&str],
        options: Option<TextureOptions>,
        load: fn(&Self, &str, Option<TextureOptions>) -> Result<T>,
    ) -> Result<T> {
        self.cached(&normalize(name), options, || {
            let real = self.find(name, extensions)?;
            self.watched(&real.clone(), options, move |assets: &Self| load(assets, &real, options))
        })
    }

    /// As [`cached`](Self::cached), for something that follows its files.
    pub(super) fn watched<T: Reloadable>(
        &self,
        name: &str,
        options: Option<TextureOptions>,
        recipe: impl Recipe<T> + Clone,
    ) -> Result<T> {
        self.watched_from(name, options, recipe.clone(), recipe)
    }

    /// The same, where the first load has a shorter way.
    pub(super) fn watched_from<T: Reloadable>(
        &self,
        name: &str,
        options: Option<TextureOptions>,
        first: impl FnOnce(&Self) -> Result<T>,
        recipe: impl Recipe<T>,
    ) -> Result<T> {
        let key = (TypeId::of::<T>(), name.to_owned(), options);
        self.kept(key.clone(), T::FOLLOWS_WHOLLY, || {
            let (value, reads) = Reads::of(|| first(self));
            let Some(watcher) = &self.0.watcher else { return value };
            let (value, watched) = Watched::new(value?, key, reads.files, recipe);
            watcher.add(watched);
            Ok(value)
        })
    }

    /// What `load` gave for this type, name and options, the first time that it succeeded.
    pub(super) fn cached<T: Any + Clone + Shareable>(
        &self,
        name: &str,
        options: Option<TextureOptions>,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        self.kept((TypeId::of::<T>(), name.to_owned(), options), false, load)
    }

    fn kept<T: Any + Clone + Shareable>(
        &self,
        key: Key,
        follows_files: bool,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(known) = lock(&self.0.loaded).get(&key)
            && let Some(value) = known.value.downcast_ref::<T>()
        {
            Reads::add(|reads| reads.files.extend_from_slice(&known.files));
            return Ok(value.clone());
        }
        // The lock is not held meanwhile, because one load may start others.
        let (new, Reads { files, .. }) = Reads::of(load);
        let (new, mut loaded) = (new?, lock(&self.0.loaded));
        let kept = || Loaded { value: Box::new(new.clone()), files, follows_files };
        let first = loaded.entry(key).or_insert_with(kept);
        Ok(first.value.downcast_ref::<T>().cloned().unwrap_or(new))
    }
}
