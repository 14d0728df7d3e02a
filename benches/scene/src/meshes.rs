//! A crowd of bent grids, as skeletal characters are: 100,000 triangles in all.

use crate::scene::{Item, Scene};

pub const FRAMES: usize = 15;
const CELLS: u16 = 10;
const SIDE: f32 = 24.0;

/// Where each mesh is.
pub fn places() -> Vec<Item> {
    Scene { n: 500, textures: 1, sort: false, rotate: true, size: SIDE, frames: FRAMES }.items()
}

/// A mesh's own vertices, about its centre, as x, y, u and v.
pub fn vertices(number: usize) -> impl Iterator<Item = [f32; 4]> {
    (0..(CELLS + 1) * (CELLS + 1)).map(move |at| {
        let [u, v] =
            [at % (CELLS + 1), at / (CELLS + 1)].map(|step| f32::from(step) / f32::from(CELLS));
        [(u - 0.5) * SIDE + 2.0 * (v * 5.0 + number as f32).sin(), (v - 0.5) * SIDE, u, v]
    })
}

pub fn indices() -> impl Iterator<Item = u16> {
    let corners = [0, 1, CELLS + 1, 1, CELLS + 2, CELLS + 1];
    (0..CELLS * CELLS).flat_map(move |cell| corners.map(|corner| corner + cell + cell / CELLS))
}

/// Reads the word after `meshes`. Meshes that are `placed` move and turn in each frame. Those that
/// are `still` have their vertices where they are drawn, so all that is timed is handing them over.
pub fn is_placed(words: &[impl AsRef<str>]) -> Result<bool, String> {
    match words.first().map(AsRef::as_ref) {
        Some(word @ ("placed" | "still")) => Ok(word == "placed"),
        other => Err(format!("after `meshes` comes {other:?}: give placed or still")),
    }
}
