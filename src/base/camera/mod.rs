//! The way from the world to the window: world → [`Camera`] → virtual [`Screen`] → window pixels.

mod screen;
mod view;

pub use screen::{ScaleMode, Screen, VirtualResolution};
pub use view::Camera;
