//! Something that was loaded, and how to load it again. It keeps no handle alive.

#![cfg_attr(not(any(feature = "image", feature = "effects", feature = "ttf")), allow(dead_code))]

use super::Assets;
use super::cache::Key;
use crate::base::live::{Link, Live, Saved, Shareable};
use crate::base::{Error, Result};
use crate::draw::{Font, NineSlice, Sheet};
use crate::gpu::{Texture, WeakTexture};
use std::any::Any;
use std::sync::{Arc, Weak};

/// Loads something from its files, whether or not it is loaded already.
pub(super) trait Recipe<T>: Fn(&Assets) -> Result<T> + Shareable {}
impl<T, F: Fn(&Assets) -> Result<T> + Shareable> Recipe<T> for F {}

/// A kind of handle that can follow its files.
pub(super) trait Reloadable: Any + Clone + Shareable {
    /// If not, asking for it again after a reload loads it anew.
    const FOLLOWS_WHOLLY: bool = true;
    type Weak: Shareable;

    /// Makes a new one follow what is given to `replace`.
    fn watch(self) -> (Self, Self::Weak);
    fn is_alive(weak: &Self::Weak) -> bool;
    fn replace(weak: &Self::Weak, new: Self) -> Result<()>;

    fn texture(_: &Self::Weak) -> Option<Texture> {
        None
    }
}

pub(super) struct Watched {
    pub key: Key,
    pub files: Vec<String>,
    /// Where a missing file may turn up.
    pub searched: Vec<String>,
    /// Whether its last reload was given up, for its own error or for another's.
    pub is_waiting: bool,
    pub error: Option<Arc<Error>>,
    pub target: Box<dyn Target>,
}

impl Watched {
    pub fn new<T: Reloadable>(
        value: T,
        key: Key,
        files: Vec<String>,
        recipe: impl Recipe<T>,
    ) -> (T, Self) {
        let (value, weak) = value.watch();
        let target = Box::new(Handle::<T, _> { weak, recipe });
        (value, Self { key, files, searched: Vec::new(), is_waiting: false, error: None, target })
    }
}

/// A handle of any kind, with its recipe.
pub(super) trait Target: Shareable {
    fn is_alive(&self) -> bool;
    fn texture(&self) -> Option<Texture>;
    fn load(&self, assets: &Assets) -> Result<Box<dyn Any>>;
    /// Takes what `load` gave.
    fn replace(&self, new: Box<dyn Any>) -> Result<()>;
}

struct Handle<T: Reloadable, R> {
    weak: T::Weak,
    recipe: R,
}

impl<T: Reloadable, R: Recipe<T>> Target for Handle<T, R> {
    fn is_alive(&self) -> bool {
        T::is_alive(&self.weak)
    }

    fn texture(&self) -> Option<Texture> {
        T::texture(&self.weak)
    }

    fn load(&self, assets: &Assets) -> Result<Box<dyn Any>> {
        Ok(Box::new((self.recipe)(assets)?))
    }

    fn replace(&self, new: Box<dyn Any>) -> Result<()> {
        new.downcast().map_or(Ok(()), |new| T::replace(&self.weak, *new))
    }
}

impl Reloadable for Texture {
    type Weak = WeakTexture;

    fn watch(self) -> (Self, WeakTexture) {
        self.mark_reloadable();
        let weak = self.downgrade();
        (self, weak)
    }

    fn is_alive(weak: &WeakTexture) -> bool {
        weak.is_alive()
    }

    fn replace(weak: &WeakTexture, new: Self) -> Result<()> {
        weak.upgrade().map_or(Ok(()), |old| old.replace(new))
    }

    fn texture(weak: &WeakTexture) -> Option<Texture> {
        weak.upgrade()
    }
}

#[cfg(feature = "effects")]
impl Reloadable for crate::gpu::Effect {
    type Weak = Weak<crate::gpu::Program>;

    fn watch(self) -> (Self, Self::Weak) {
        let weak = self.family();
        (self, weak)
    }

    fn is_alive(weak: &Self::Weak) -> bool {
        weak.strong_count() > 0
    }

    fn replace(weak: &Self::Weak, new: Self) -> Result<()> {
        weak.upgrade().map_or(Ok(()), |old| old.replace(&new))
    }
}

/// A kind that is all that its file is loaded as, and has a `linked`.
macro_rules! whole {
    ($($kind:ty),*) => {$(
        impl Reloadable for $kind {
            type Weak = Weak<Saved<<Self as Live>::Whole>>;

            fn watch(self) -> (Self, Self::Weak) {
                let saved = Saved::new();
                let weak = Arc::downgrade(&saved);
                (self.linked(Link::to(saved)), weak)
            }

            fn is_alive(weak: &Self::Weak) -> bool {
                weak.strong_count() > 0
            }

            fn replace(weak: &Self::Weak, new: Self) -> Result<()> {
                weak.upgrade().into_iter().for_each(|saved| saved.replace(new.clone()));
                Ok(())
            }
        }
    )*};
}

whole!(Font, NineSlice, Sheet);
#[cfg(feature = "maps")]
use crate::draw::Map;
#[cfg(feature = "maps")]
whole!(Map);

/// The levels of a project, which are read together and told apart by their ids.
#[cfg(feature = "maps")]
impl Reloadable for Vec<Map> {
    const FOLLOWS_WHOLLY: bool = false;
    type Weak = Vec<(Option<String>, Weak<Saved<Map>>)>;

    fn watch(self) -> (Self, Self::Weak) {
        let watch = |map: Map| {
            let (map, weak) = map.watch();
            let id = map.level().map(|level| level.id.clone());
            (map, (id, weak))
        };
        self.into_iter().map(watch).unzip()
    }

    fn is_alive(all: &Self::Weak) -> bool {
        all.iter().any(|(_, weak)| Map::is_alive(weak))
    }

    fn replace(all: &Self::Weak, new: Self) -> Result<()> {
        new.into_iter().try_for_each(|map| {
            let old = all.iter().find(|(id, _)| id.as_ref() == map.level().map(|level| &level.id));
            old.map_or(Ok(()), |(_, weak)| Map::replace(weak, map))
        })
    }
}
