//! Fonts and text layout.

mod bmfont;
mod bmfont_files;
mod layout;
mod samples;
#[cfg(feature = "ttf")]
mod ttf;
#[cfg(feature = "ttf")]
mod ttf_lines;
#[cfg(feature = "ttf")]
mod ttf_scales;
mod xna;
