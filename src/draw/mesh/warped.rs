//! A picture with four free corners.

use super::{quad, source};
use crate::base::{Placement, Sprite};
use crate::batch::{Drawable, Quads};
use crate::draw::points::{place_box, place_points};
use crate::gpu::Region;
use crate::quad::Vertex;
use glam::{Vec2, uvec2};

/// Two triangles would bend the picture along their diagonal, so it is cut into this many cells a side.
const CELLS: u32 = 8;
const POINTS: u32 = CELLS + 1;

/// A picture that is stretched evenly between four corners. It is placed as a [`Mesh`](crate::Mesh) is.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Warped {
    picture: Region,
    corners: [Vec2; 4],
}

impl Warped {
    /// The corners are the picture's top left, top right, bottom left and bottom right.
    pub fn new(picture: impl Into<Region>, corners: [Vec2; 4]) -> Self {
        Self { picture: picture.into(), corners }
    }
}

impl Drawable for Warped {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let [a, b, c, d] = self.corners;
        let vertices: [_; (POINTS * POINTS) as usize] = std::array::from_fn(|at| {
            let uv = uvec2(at as u32 % POINTS, at as u32 / POINTS).as_vec2() / CELLS as f32;
            // This form of the blend gives the same point to two pictures that share an edge.
            let mix = |from: Vec2, to: Vec2, along: f32| from * (1.0 - along) + to * along;
            Vertex::new(mix(mix(a, b, uv.x), mix(c, d, uv.x), uv.y), uv)
        });
        let cells: [_; (CELLS * CELLS) as usize] = std::array::from_fn(|cell| {
            let first = cell as u32 + cell as u32 / CELLS;
            quad([first, first + 1, first + POINTS, first + POINTS + 1])
        });
        let picture = Some((&self.picture, source(&self.picture, sprite), None));
        quads.push_mesh(
            &place_points(sprite, self.corners.into_iter()),
            picture,
            &vertices,
            cells.as_flattened(),
        );
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(place_box(sprite, self.corners.into_iter()).0)
    }
}
