//! All the tests of the public API, in one program, so that it is linked once.

mod assets;
mod camera;
mod cases;
mod content;
mod damaged;
mod draw;
mod examples;
mod game;
mod maps;
#[cfg(target_os = "linux")]
mod process;
mod properties;
mod reload;
mod render;
mod sheets;
#[cfg(target_os = "linux")]
mod sighting;
mod text;
#[cfg(target_os = "linux")]
mod web;

#[global_allocator]
static ALLOCATOR: support::allocator::Counting = support::allocator::Counting;
