//! The way from the world to the window: world → [`Camera`] → virtual [`Screen`] → window pixels.

mod perspective;
mod screen;
mod shake;
mod view;

pub use perspective::Camera3d;
pub use screen::{ScaleMode, Screen, VirtualResolution};
pub use view::Camera;
