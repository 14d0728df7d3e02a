//! The records that the device gets, and their order.

pub(crate) mod instance;
pub(crate) mod sort;

pub use sort::SortMode;
