//! Recording sprites, and putting them in order.

mod drawable;
pub(crate) mod instance;
mod nine_slice;
mod picture;
pub(crate) mod plan;
mod record;
mod regroup;
mod retained;
mod run_bounds;
mod segment;
mod shapes;
mod sort;
mod sprites;

pub use drawable::Drawable;
pub(crate) use drawable::Record;
pub use nine_slice::*;
pub use record::SpriteBatch;
pub use retained::Retained;
pub(crate) use segment::{Segment, Traits};
pub use shapes::*;
pub use sprites::Sprites;
