//! Quads as plain data: what the device gets, their order, and the runs that they are cut into.

pub(crate) mod flag;
mod instance;
mod order;
mod picture;
mod runs;
mod shape;
mod sort;

pub use instance::Shader;
pub(crate) use instance::{Extra, Instance, Window};
pub(crate) use order::{Order, sample};
pub use picture::{Quad, Sampling};
pub(crate) use runs::{Binding, Run, RunKey, Shading, cut};
pub use shape::LineSegment;
pub use sort::SortMode;
