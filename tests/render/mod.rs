//! The renderer, by its pixels and its counts.

mod atlas;
mod batching;
mod billboards;
mod conformance;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod driver;
mod effects;
mod host;
mod host_pass;
mod host_textures;
mod masks;
mod memory;
mod mipmaps;
mod moving;
mod order;
mod pixel_art;
mod pool;
mod post;
mod regions;
mod repeating;
mod retained;
mod sampling;
mod targets;
mod textures;
mod unasked;
