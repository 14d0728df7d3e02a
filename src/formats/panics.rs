//! Input that another library does not survive.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// What `decode` gives, or `None` if it panics. The PNG and font libraries do on some damaged
/// files, which should cost a picture or a glyph, and not the game.
pub(crate) fn catch_panic<T>(decode: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(decode)).ok()
}
