//! Recording sprites, and putting them in order.

mod drawable;
pub(crate) mod plan;
mod record;
mod regroup;
mod retained;
mod run_bounds;
mod segment;
mod sprites;

pub use drawable::Drawable;
pub(crate) use drawable::Record;
pub use record::SpriteBatch;
pub use retained::Retained;
pub(crate) use segment::{Segment, Traits};
pub use sprites::Sprites;
