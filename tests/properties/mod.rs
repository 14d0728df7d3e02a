//! What must hold for any input: random scenes, orders and time steps, wild numbers, and long runs.

mod art;
mod crowd;
#[cfg(all(feature = "aseprite", feature = "ttf"))]
mod limits;
mod numbers;
mod scenes;
// Only this wgpu is built with its counters.
#[cfg(all(feature = "wgpu-31", feature = "ttf"))]
mod soak;
mod sorting;
mod time;
mod unseen;
