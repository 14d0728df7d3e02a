//! Shapes, nine-slices and users' own drawables, alone and among sprites and text.

mod drawable;
mod nine_slice;
mod shapes;
mod stream;
