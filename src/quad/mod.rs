//! Quads as plain data: what the device gets, their order, and the runs that they are cut into.

mod animated;
pub(crate) mod flag;
mod instance;
pub(crate) mod motion;
mod order;
mod picture;
mod runs;
mod shape;
mod sort;

pub(crate) use animated::FrameSizes;
pub use instance::Shader;
pub(crate) use instance::{Extra, Instance, Window};
pub(crate) use motion::Course;
pub use motion::Motion;
pub(crate) use order::{Order, sample};
pub use picture::{Quad, Sampling};
pub(crate) use runs::{Binding, Run, RunKey, Shading, cut};
pub use shape::LineSegment;
pub use sort::SortMode;
