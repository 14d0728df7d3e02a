//! Loading again what was made of saved files.

use super::cache::Loaded;
use super::stamps::Reads;
use super::watched::Watched;
use super::watcher::Watcher;
use super::{Assets, Shared};
use crate::base::{Error, Result, lock};
use crate::gpu::{Gpu, Texture};
use std::any::Any;
use std::collections::BTreeSet;
use std::sync::Arc;

pub(super) type Names = BTreeSet<String>;

/// One attempt to bring handles up to date with the changed files.
///
/// A texture changes in place, under the sheets and maps that use it. So they are first tried on
/// its new picture, and if one fails, it and they stay as they were.
pub(super) struct Reload<'a> {
    pub watcher: &'a Arc<Watcher>,
    pub gpu: &'a Gpu,
    pub changed: &'a Names,
    pub watched: &'a mut [Watched],
}

impl Reload<'_> {
    /// Gives the names of what was reloaded.
    pub fn run(mut self) -> Names {
        let is_stale = |&at: &usize| self.watched[at].is_waiting || self.saved(at).next().is_some();
        let stale: Vec<_> = (0..self.watched.len()).filter(is_stale).collect();
        for &at in &stale {
            let watched = &mut self.watched[at];
            (watched.is_waiting, watched.error, watched.searched) = Default::default();
        }
        let (textures, others): (Vec<_>, Vec<_>) =
            stale.iter().partition(|&&at| self.watched[at].target.texture().is_some());

        let decoded = self.empty_assets(None);
        let pictures = self.try_pictures(&textures, &others, &decoded);
        self.spread_waiting(&textures, &stale);
        for (at, picture) in pictures {
            self.commit(at, Box::new(picture));
        }
        let assets = self.assets(&decoded);
        for at in others {
            if !self.watched[at].is_waiting
                && let Some(new) = self.load(at, &assets)
            {
                self.commit(at, new);
            }
        }
        let done = stale.into_iter().filter(|&at| !self.watched[at].is_waiting);
        done.flat_map(|at| self.saved(at).chain(self.watched[at].files.first())).cloned().collect()
    }

    /// Loads the new pictures of some textures, and tries on them those of `others` that use them.
    fn try_pictures(
        &mut self,
        textures: &[usize],
        others: &[usize],
        decoded: &Assets,
    ) -> Vec<(usize, Texture)> {
        let (assets, mut pictures) = (self.assets(decoded), Vec::new());
        for &at in textures {
            let new = self.load(at, &assets).and_then(|new| new.downcast::<Texture>().ok());
            let Some((new, old)) = new.zip(self.watched[at].target.texture()) else { continue };
            match old.check_replacement(&new) {
                Ok(()) => {
                    seed(&assets, &self.watched[at], Texture::clone(&new));
                    pictures.push((at, *new));
                }
                Err(error) => self.refuse(at, error),
            }
        }
        for &at in others {
            if pictures.iter().any(|&(texture, _)| self.uses(at, texture)) {
                self.load(at, &assets);
            }
        }
        pictures
    }

    /// A texture and all that use it change together, or not at all.
    fn spread_waiting(&mut self, textures: &[usize], stale: &[usize]) {
        let pairs = textures.iter().flat_map(|&texture| stale.iter().map(move |&at| [at, texture]));
        let pairs: Vec<_> = pairs.filter(|&[at, texture]| self.uses(at, texture)).collect();
        while let Some(pair) =
            pairs.iter().find(|&&[a, b]| self.watched[a].is_waiting != self.watched[b].is_waiting)
        {
            pair.iter().for_each(|&at| self.watched[at].is_waiting = true);
        }
    }

    fn uses(&self, at: usize, texture: usize) -> bool {
        self.watched[texture].files.iter().any(|file| self.watched[at].files.contains(file))
    }

    fn saved(&self, at: usize) -> impl Iterator<Item = &String> {
        self.watched[at].files.iter().filter(|&name| self.changed.contains(name))
    }

    fn empty_assets(&self, decoded: Option<Assets>) -> Assets {
        let (source, watcher) = (self.watcher.source.clone(), Some(self.watcher.clone()));
        Assets(Arc::new(Shared {
            gpu: self.gpu.clone(),
            source,
            loaded: Arc::default(),
            watcher,
            decoded,
        }))
    }

    /// Assets that have only the live textures loaded, and read all else anew.
    fn assets(&self, decoded: &Assets) -> Assets {
        let assets = self.empty_assets(Some(decoded.clone()));
        for watched in &*self.watched {
            watched
                .target
                .texture()
                .into_iter()
                .for_each(|texture| seed(&assets, watched, texture));
        }
        assets
    }

    fn load(&mut self, at: usize, assets: &Assets) -> Option<Box<dyn Any>> {
        let watched = &mut self.watched[at];
        let (new, Reads { files, searched }) = Reads::of(|| watched.target.load(assets));
        match new {
            Ok(new) => {
                watched.files = files;
                return Some(new);
            }
            Err(error) => {
                watched.searched = [files, searched].concat();
                (watched.is_waiting, watched.error) = (true, Some(error.into()));
            }
        }
        None
    }

    fn commit(&mut self, at: usize, new: Box<dyn Any>) {
        let watched = &self.watched[at];
        let result: Result<()> =
            if watched.is_waiting { Ok(()) } else { watched.target.replace(new) };
        result.unwrap_or_else(|error| self.refuse(at, error));
    }

    fn refuse(&mut self, at: usize, error: Error) {
        let watched = &mut self.watched[at];
        let error = error.at(watched.files.first().map_or("", String::as_str));
        (watched.is_waiting, watched.error) = (true, Some(error.into()));
    }
}

fn seed(assets: &Assets, watched: &Watched, texture: Texture) {
    let loaded =
        Loaded { value: Box::new(texture), files: watched.files.clone(), follows_files: true };
    lock(&assets.0.loaded).insert(watched.key.clone(), loaded);
}
