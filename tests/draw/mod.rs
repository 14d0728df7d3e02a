//! Shapes, meshes, nine-slices and users' own drawables, alone and among sprites and text.

mod drawable;
mod looks;
mod meshes;
mod nine_slice;
mod shapes;
mod stream;
mod transforms;
