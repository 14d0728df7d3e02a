//! Fonts and text layout.

mod bmfont;
mod bmfont_files;
mod layout;
mod samples;
#[cfg(feature = "ttf")]
mod ttf;
mod xna;
