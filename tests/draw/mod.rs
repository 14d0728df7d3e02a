//! Shapes and nine-slices, alone and among sprites and text.

mod nine_slice;
mod shapes;
mod stream;
