//! Sheets, the animations in them, and their player.

mod clip;
mod events;
mod frame;
mod grid;
mod live;
mod placed;
mod player;
mod playhead;
mod reel;
mod sheet;
mod timeline;

pub use clip::Animation;
pub use events::{AnimationEvent, AnimationEvents};
pub use frame::SheetFrame;
pub use grid::Grid;
pub use placed::PlacedSlice;
pub use player::AnimationPlayer;
pub use sheet::Sheet;
