//! Text, shapes, nine-slice and the camera.

#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(feature = "bmfont")]
mod bmfont_files;
#[cfg(feature = "bmfont")]
mod bmfont_forms;
mod camera;
#[path = "../common/mod.rs"]
mod common;
#[cfg(all(feature = "window", feature = "bmfont"))]
mod examples;
#[cfg(feature = "ttf")]
mod font_files;
mod layout;
mod nine_slice;
mod picture;
#[cfg(feature = "bmfont")]
mod samples;
mod shapes;
mod stream;
#[cfg(feature = "ttf")]
mod ttf;
mod xna;
