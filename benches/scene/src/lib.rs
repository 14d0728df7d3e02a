//! What the throughput benchmark and the programs in `benches/peers` draw, and how they time it.

pub mod game;
pub mod meshes;
pub mod scene;
pub mod stopwatch;
