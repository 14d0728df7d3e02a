//! Sprite sheets, animations and their player.

mod aseprite_exports;
mod bad_files;
mod drawing;
mod formats;
mod frames;
#[cfg(feature = "aseprite")]
mod native;
mod player;
mod samples;
