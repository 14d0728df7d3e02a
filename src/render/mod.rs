//! Turning batches into draw calls.

mod bind_groups;
mod check;
mod commands;
mod draw_calls;
mod pass_state;
mod pipelines;
mod prepared;
mod renderer;
mod staging;
mod stats;
mod stream;

pub use prepared::Prepared;
pub use renderer::Renderer;
pub use stats::{BreakReason, RendererUsage, Stats};
