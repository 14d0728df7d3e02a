//! Quads as plain data: what the device gets, their order, and the runs that they are cut into.

pub(crate) mod flag;
mod instance;
mod order;
mod picture;
mod runs;
mod shape;
mod sort;

pub(crate) use instance::{Extra, Instance, Shader, Window};
pub(crate) use order::Order;
pub use picture::{Quad, Sampling};
pub(crate) use runs::{Binding, Run, RunKey, Shading, cut};
pub use shape::LineSegment;
pub use sort::SortMode;
