//! Every number that a caller can pass, as a value that no one means to pass.
//!
//! wgpu panics at a validation error on the shared device, so drawing a result is a check too.

mod animation;
mod camera;
mod game;
mod neighbours;
mod options;
mod pictures;
mod sprites;
mod targets;
mod text;
mod values;
mod wild;
