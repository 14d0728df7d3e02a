//! What a `begin` chooses: order, blending, sampling, depth and placement.

mod blend;
mod depth_stencil;
mod options;
mod sampler;

pub use blend::Blend;
pub use depth_stencil::DepthStencil;
pub use options::{BatchOptions, BatchTransform, Cull};
pub use sampler::{Address, Filter, Sampler};
