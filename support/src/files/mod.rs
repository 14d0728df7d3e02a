//! Files of each format that the crate reads.

pub mod aseprite;
pub mod bar_fonts;
pub mod bmfont;
pub mod fonts;
pub mod pictures;
pub mod large_sheets;
pub mod sheets;
pub mod xnb;
