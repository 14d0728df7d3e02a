//! Turning batches into draw calls. `prepare.rs` lists the steps, and each step has a file.

mod bind_groups;
mod bindings;
mod check;
mod commands;
mod cull;
mod cut;
mod draw_calls;
mod hide;
mod pipelines;
mod pooling;
mod prepare;
mod prepared;
mod read;
mod renderer;
mod sort;
mod source;
#[cfg_attr(not(any(feature = "window", feature = "effects")), expect(dead_code))]
mod spare_targets;
mod staging;
mod state;
mod stats;
mod stream;
mod table;
mod trim;
mod uniforms;
mod upload;
mod view;

pub use prepared::Prepared;
pub use renderer::Renderer;
pub use stats::{BreakReason, RendererUsage, Stats};
