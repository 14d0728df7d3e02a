//! Effects on a whole picture. They use nothing that a program of yours cannot.

mod bloom;
mod blur;
mod lights;
mod outline;
mod passes;

pub use bloom::Bloom;
pub use blur::Blur;
pub use lights::{Light, Lights};
pub use outline::Outline;
pub use passes::Passes;
