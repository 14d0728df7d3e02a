//! Writes that wait their turn.
//!
//! The queue runs its writes before all the passes of the next submit, and a game's frame is
//! recorded before any of it is encoded. So while a frame is being recorded, a thread's writes are
//! held here, and the frame lets each go between the draws before it and those after it.

use super::Texture;
use crate::base::{Image, Result};
use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::VecDeque;

struct Write {
    moment: u64,
    texture: Texture,
    corner: [u32; 2],
    image: Image,
}

thread_local! {
    /// `None` unless writes are being held.
    static HELD: RefCell<Option<VecDeque<Write>>> = const { RefCell::new(None) };
}

/// Stores pixels in a texture, now or when their turn comes.
pub(super) fn write(texture: &Texture, [x, y]: [u32; 2], image: Cow<'_, Image>) -> Result<()> {
    if HELD.with_borrow(Option::is_none) {
        return texture.store(x, y, &image);
    }
    let (moment, texture, image) = (texture.mark_changed(), texture.clone(), image.into_owned());
    let write = Write { moment, texture, corner: [x, y], image };
    HELD.with_borrow_mut(|held| held.get_or_insert_default().push_back(write));
    Ok(())
}

/// Lets every write go, for what must see them at once.
pub(crate) fn release() {
    release_before(u64::MAX);
}

/// Lets the writes go that were made before a moment of [`now`](super::registry::now).
pub(crate) fn release_before(moment: u64) {
    let next =
        || HELD.with_borrow_mut(|held| held.as_mut()?.pop_front_if(|write| write.moment < moment));
    while let Some(Write { texture, corner: [x, y], image, .. }) = next() {
        // Its size was checked when it was made, and a failed device is reported by the frame.
        texture.store(x, y, &image).ok();
    }
}

/// The moment of the first write that is held, or else one that never comes.
#[cfg(feature = "window")]
pub(crate) fn next_moment() -> u64 {
    HELD.with_borrow(|held| held.iter().flatten().next().map_or(u64::MAX, |write| write.moment))
}

/// Holds this thread's writes for as long as it lives.
#[cfg(feature = "window")]
#[derive(Debug)]
pub(crate) struct Hold(());

#[cfg(feature = "window")]
impl Hold {
    pub(crate) fn new() -> Self {
        HELD.with_borrow_mut(|held| *held = held.take().or(Some(VecDeque::new())));
        Self(())
    }
}

#[cfg(feature = "window")]
impl Drop for Hold {
    fn drop(&mut self) {
        release();
        HELD.set(None);
    }
}
