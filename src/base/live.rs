//! How a handle follows a file that is loaded again.
//!
//! Handles lend references, so nothing in one is ever replaced. A handle that finds its source
//! changed makes a newer self, keeps it, and passes each question on to that.

// Which kinds of file there are depends on the features.
#![cfg_attr(not(feature = "maps"), allow(dead_code))]

use super::lock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

/// Until something in the process is reloaded, this is all that a handle looks at.
static HAS_RELOADED: AtomicBool = AtomicBool::new(false);

#[inline(always)]
pub(crate) fn has_reloaded() -> bool {
    HAS_RELOADED.load(Ordering::Relaxed)
}

pub(crate) fn note_reload() {
    HAS_RELOADED.store(true, Ordering::Relaxed);
}

cfg_select! {
    target_arch = "wasm32" => {
        /// A browser's handles stay on their thread.
        pub(crate) trait Shareable: 'static {}
        impl<T: 'static> Shareable for T {}
    }
    _ => {
        pub(crate) trait Shareable: Send + Sync + 'static {}
        impl<T: Send + Sync + 'static> Shareable for T {}
    }
}

/// Where newer editions of something come from.
pub(crate) trait Source<W>: Shareable {
    /// Rises with each change.
    fn edition(&self) -> u64;

    /// `None` if there is nothing better than what the handle has.
    fn latest(&self) -> Option<W>;
}

/// What a file held when it was last reloaded.
pub(crate) struct Saved<W> {
    edition: AtomicU64,
    latest: Mutex<Option<W>>,
}

impl<W> Saved<W> {
    pub(crate) fn new() -> Arc<Self> {
        Arc::new(Self { edition: 0.into(), latest: None.into() })
    }

    pub(crate) fn replace(&self, latest: W) {
        *lock(&self.latest) = Some(latest);
        self.edition.fetch_add(1, Ordering::Release);
        note_reload();
    }
}

impl<W: Clone> Source<W> for Saved<W>
where
    Self: Shareable,
{
    fn edition(&self) -> u64 {
        self.edition.load(Ordering::Acquire)
    }

    fn latest(&self) -> Option<W> {
        lock(&self.latest).clone()
    }
}

/// Ties a `T` to the edition of the whole, a `W`, that it was made from.
pub(crate) struct Link<W, T = W> {
    source: Option<Arc<dyn Source<W>>>,
    edition: u64,
    newer: OnceLock<Box<T>>,
}

impl<W: 'static, T> Link<W, T> {
    /// To the source's present edition.
    pub(crate) fn to(source: Arc<dyn Source<W>>) -> Self {
        Self { edition: source.edition(), source: Some(source), newer: OnceLock::new() }
    }

    /// For something else that is made from the same edition.
    pub(crate) fn share<U>(&self) -> Link<W, U> {
        Link { source: self.source.clone(), edition: self.edition, newer: OnceLock::new() }
    }

    pub(crate) fn is_linked(&self) -> bool {
        self.source.is_some()
    }

    /// That of the source, which may be past its own.
    pub(crate) fn latest_edition(&self) -> u64 {
        self.source.as_ref().map_or(0, |source| source.edition())
    }

    #[inline(always)]
    pub(crate) fn is_behind(&self) -> bool {
        has_reloaded() && self.latest_edition() != self.edition
    }
}

impl<W, T> Default for Link<W, T> {
    fn default() -> Self {
        Self { source: None, edition: 0, newer: OnceLock::new() }
    }
}

/// A copy may be changed, so it makes its own newer self.
impl<W: 'static, T> Clone for Link<W, T> {
    fn clone(&self) -> Self {
        self.share()
    }
}

/// It is no part of its owner's value.
impl<W, T> PartialEq for Link<W, T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<W, T> std::fmt::Debug for Link<W, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Link(edition {})", self.edition)
    }
}

/// Something that is made from a file, and follows it.
pub(crate) trait Live: Clone {
    /// What its file is loaded as.
    type Whole: 'static;

    fn link(&self) -> &Link<Self::Whole, Self>;

    /// Itself as it is in a later edition, which `link` is to.
    fn remade(&self, whole: Option<Self::Whole>, link: Link<Self::Whole, Self>) -> Self;

    /// Itself as its file now has it.
    #[inline(always)]
    fn now(&self) -> &Self {
        if has_reloaded() { newest(self) } else { self }
    }

    /// Becomes what [`now`](Self::now) gives, and lets go of older editions.
    #[inline]
    fn catch_up(&mut self) {
        if self.link().is_behind() {
            *self = self.now().clone();
        }
    }
}

#[cold]
fn newest<T: Live>(mut handle: &T) -> &T {
    while let Some(newer) = handle.link().newer.get() {
        handle = newer;
    }
    let link = handle.link();
    match link.source.as_ref().filter(|_| link.is_behind()) {
        Some(source) => link.newer.get_or_init(|| {
            let link = Link::to(source.clone());
            Box::new(handle.remade(source.latest(), link))
        }),
        None => handle,
    }
}
