//! Sprite sheets, animations and their player.

mod animated;
mod aseprite_exports;
mod bad_files;
mod drawing;
mod folders;
mod formats;
pub mod frames;
#[cfg(feature = "aseprite")]
mod native;
mod player;
mod plist;
mod polygons;
mod samples;
