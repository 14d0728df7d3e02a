//! Fonts and text layout.

mod backing;
mod bmfont;
mod bmfont_files;
mod fields;
mod layout;
mod letters;
mod samples;
#[cfg(feature = "ttf")]
mod ttf;
#[cfg(feature = "ttf")]
mod ttf_lines;
#[cfg(feature = "ttf")]
mod ttf_scales;
mod xna;
