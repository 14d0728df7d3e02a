//! Sprite sheets, animations, their player and the viewer.
#![cfg(all(feature = "sheets", feature = "headless"))]

#[path = "../common/mod.rs"]
mod common;

#[cfg(feature = "aseprite")]
mod aseprite_writer;
mod bad_files;
mod drawing;
mod fixtures;
mod formats;
#[cfg(feature = "aseprite")]
mod native;
mod player;
mod samples;
mod support;
#[cfg(all(feature = "window", feature = "bmfont"))]
mod viewer;
