//! Recording: quads in call order, with what they need to be drawn.

mod carried;
mod drawable;
mod looks;
mod quads;
mod retained;
mod scopes;
mod segment;
mod sprite_batch;
mod sprites;
mod texture_list;
mod triangles;

pub(crate) use carried::{Reel, ReelStep};
pub use drawable::Drawable;
pub use quads::Quads;
pub(crate) use retained::Stored;
pub use retained::{Outcome, Retained};
pub(crate) use scopes::{Material, Style};
pub(crate) use segment::{Record, Segment};
pub use sprite_batch::SpriteBatch;
pub use sprites::Sprites;
