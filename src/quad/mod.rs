//! Quads as plain data: what the device gets, their order, and the runs that they are cut into.

mod animated;
mod field;
pub(crate) mod flag;
pub(crate) mod geometry;
mod instance;
mod mesh;
pub(crate) mod motion;
mod order;
mod picture;
mod placed;
mod runs;
mod shape;
mod sort;

pub(crate) use animated::FrameSizes;
pub use field::DistanceField;
pub(crate) use geometry::Geometry;
pub use instance::Shader;
pub(crate) use instance::{Extra, Instance, Window};
pub use mesh::{EdgeVertex, Vertex};
pub(crate) use mesh::{RETAINED_CHUNK, best_chunk};
pub(crate) use motion::Course;
pub use motion::Motion;
pub(crate) use order::{Order, sample};
pub use picture::{Quad, Sampling};
pub(crate) use placed::{Free, Placing, over};
pub(crate) use runs::{Binding, Run, RunKey, Shading, cut};
pub use shape::{LineSegment, Sector};
pub use sort::SortMode;
