//! Plain values and arithmetic.

mod borders;
mod bounds;
mod camera;
mod clock;
mod color;
mod direction;
mod error;
pub(crate) mod frames;
mod image;
pub(crate) mod live;
mod look;
mod packer;
mod placement;
mod rect;
mod slice;
mod sprite;
mod sync;
mod turn;

pub use borders::Borders;
pub use bounds::Bounds;
pub use camera::{Camera, Camera3d, ScaleMode, Screen, VirtualResolution};
pub use clock::{Clock, GameTime, Timing};
pub use color::Color;
pub use direction::AnimationDirection;
pub use error::{Error, ErrorKind, Result};
pub use image::Image;
pub(crate) use look::Look;
pub(crate) use packer::{Packer, Room};
pub use placement::Placement;
pub use rect::Rect;
pub use slice::Slice;
pub(crate) use slice::Slices;
pub use sprite::{Flip, Sprite};
pub(crate) use sync::lock;
pub use turn::Turn;
