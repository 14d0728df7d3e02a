//! Numbers for textures and effects, and word of their end.
//!
//! The numbers span the process, so that a batch, which knows no device, can rely on them.

use crate::base::{Error, Result, lock};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

/// What fits in an instance's flags.
const INDEX_LIMIT: u32 = 1 << 20;

static NEXT_ID: AtomicU64 = AtomicU64::new(1);
static DROPS: AtomicU64 = AtomicU64::new(0);
static INDICES: Mutex<Indices> = Mutex::new(Indices { issued: 0, free: Vec::new() });

struct Indices {
    issued: u32,
    free: Vec<u32>,
}

/// A number that is never used again. Its drop tells caches that they hold something dead.
#[derive(Debug)]
pub(crate) struct Id(u64);

impl Id {
    pub(crate) fn new() -> Self {
        Self(NEXT_ID.fetch_add(1, Ordering::Relaxed))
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

/// Changes whenever an [`Id`] is dropped.
pub(crate) fn drops() -> u64 {
    DROPS.load(Ordering::Acquire)
}

/// A small number for table look-ups, which is recycled. It is never 0, which means no texture.
#[derive(Debug)]
pub(crate) struct Index(u32);

impl Index {
    pub(crate) fn new() -> Result<Self> {
        let mut indices = lock(&INDICES);
        if let Some(index) = indices.free.pop() {
            return Ok(Self(index));
        }
        if indices.issued + 1 == INDEX_LIMIT {
            return Err(Error::too_large(format!(
                "{} textures are alive, which is the limit: drop some, or pack them in an Atlas",
                indices.issued
            )));
        }
        indices.issued += 1;
        Ok(Self(indices.issued))
    }

    #[inline]
    pub(crate) fn get(&self) -> u32 {
        self.0
    }
}

impl Drop for Index {
    fn drop(&mut self) {
        lock(&INDICES).free.push(self.0);
    }
}

pub(crate) fn live_textures() -> usize {
    let indices = lock(&INDICES);
    indices.issued as usize - indices.free.len()
}
