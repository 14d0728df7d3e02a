//! Triangles, and the things that are made of them.

mod ribbon;
mod warped;

pub(super) use ribbon::mitre;
pub use ribbon::{Ribbon, RibbonPoint};
pub use warped::Warped;

use super::points::{place_box, place_points};
use crate::base::{Bounds, Placement, Sprite};
use crate::batch::{Drawable, Quads};
use crate::gpu::Region;
use crate::quad::Vertex;
use glam::Vec2;

/// Textured, coloured triangles, which are drawn and sorted as one thing.
///
/// A [`Sprite`] places it as it would a picture with the vertices' coordinates. A size or an anchor
/// refers to the box around them, and a source is the part of the picture that `uv` spans. A
/// triangle with an index out of range, or with a number that is not finite, is left out.
///
/// Drawing copies it, so it may be changed at once. It keeps its memory when it is refilled.
///
/// ```
/// # use spritebatch::*;
/// # let mut batch = SpriteBatch::new();
/// let mut beam = Mesh::new();
/// beam.push_triangle([
///     Vertex::colored(Vec2::ZERO, Color::YELLOW),
///     Vertex::colored(vec2(90.0, -30.0), Color::TRANSPARENT),
///     Vertex::colored(vec2(90.0, 30.0), Color::TRANSPARENT),
/// ]);
/// batch.begin(BatchOptions::new()).draw(&beam, Sprite::at(vec2(20.0, 60.0)).rotation(0.4));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    /// The corners of its triangles.
    pub vertices: Vec<Vertex>,
    /// Three vertices for each triangle, in the order of drawing.
    pub indices: Vec<u32>,
    /// What the vertices' `uv` refer to. With none, the mesh is white.
    pub picture: Option<Region>,
}

impl Mesh {
    /// An empty mesh with no picture.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty mesh over a texture or a region, which may be turned or trimmed.
    pub fn textured(picture: impl Into<Region>) -> Self {
        Self { picture: Some(picture.into()), ..Self::new() }
    }

    /// Forgets its triangles, and keeps its picture and its memory.
    pub fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
    }

    /// Adds a triangle with vertices of its own.
    #[inline]
    pub fn push_triangle(&mut self, corners: [Vertex; 3]) {
        self.extend(corners, [0, 1, 2]);
    }

    /// Adds vertices, and triangles whose indices count from the first of them.
    #[inline]
    pub fn extend(
        &mut self,
        vertices: impl IntoIterator<Item = Vertex>,
        indices: impl IntoIterator<Item = u32>,
    ) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(vertices);
        self.indices.extend(indices.into_iter().map(|index| index.saturating_add(first)));
    }

    fn points(&self) -> impl Iterator<Item = Vec2> {
        self.vertices.iter().map(|vertex| vertex.position)
    }
}

impl Drawable for Mesh {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let picture = self.picture.as_ref().map(|picture| (picture, source(picture, sprite), None));
        quads.push_mesh(
            &place_points(sprite, self.points()),
            picture,
            &self.vertices,
            &self.indices,
        );
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(place_box(sprite, self.points()).0)
    }
}

/// The part of a picture that `uv` spans.
fn source(picture: &Region, sprite: &Sprite) -> Bounds {
    sprite.get_exact_source().unwrap_or(Bounds { min: Vec2::ZERO, max: picture.size() })
}

/// The two clockwise triangles of a top-left, top-right, bottom-left and bottom-right corner.
pub(super) fn quad([a, b, c, d]: [u32; 4]) -> [u32; 6] {
    [a, b, c, b, d, c]
}
