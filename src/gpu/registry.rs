//! Numbers for textures and effects, and word of their end.
//!
//! The numbers span the process, so that a batch, which knows no device, can rely on them.

use std::sync::atomic::{AtomicU64, Ordering};

static NEXT_ID: AtomicU64 = AtomicU64::new(1);
static DROPS: AtomicU64 = AtomicU64::new(0);

/// A number that is never used again, and is never 0. Its drop tells caches that they hold something dead.
#[derive(Debug)]
pub(crate) struct Id(u64);

impl Id {
    pub(crate) fn new() -> Self {
        Self(tick())
    }

    #[inline]
    pub(crate) fn get(&self) -> u64 {
        self.0
    }
}

impl Drop for Id {
    fn drop(&mut self) {
        DROPS.fetch_add(1, Ordering::Release);
    }
}

/// A number that is never given again. They rise, so each is a moment too.
pub(crate) fn tick() -> u64 {
    NEXT_ID.fetch_add(1, Ordering::Relaxed)
}

/// A moment that is after every number given so far, and not after the next.
pub(crate) fn now() -> u64 {
    NEXT_ID.load(Ordering::Relaxed)
}

/// Changes whenever an [`Id`] is dropped.
pub(crate) fn drops() -> u64 {
    DROPS.load(Ordering::Acquire)
}
