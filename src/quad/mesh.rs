//! Triangles. One instance stands for a whole mesh until the upload, so it sorts as one thing.
//!
//! That instance's position and size are the mesh's bounds, and its angle is the number of
//! triangles. The vertices and indices are in the [`Geometry`](super::Geometry).

use super::{Instance, Quad, flag};
use crate::base::{Bounds, Color};
use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// A corner of a [`Mesh`](crate::Mesh)'s triangles.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In the mesh's own units.
    pub position: Vec2,
    /// From (0, 0) to (1, 1) across the upright, untrimmed picture, or across the sprite's source.
    pub uv: Vec2,
    /// Multiplies the picture.
    pub color: Color,
}

impl Vertex {
    /// A white vertex that shows this point of the picture.
    #[inline]
    pub const fn new(position: Vec2, uv: Vec2) -> Self {
        Self { position, uv, color: Color::WHITE }
    }

    /// A vertex for a mesh with no picture.
    #[inline]
    pub const fn colored(position: Vec2, color: Color) -> Self {
        Self { position, uv: Vec2::ZERO, color }
    }
}

/// A vertex on the edge of a smooth shape. Each point has an inner and an outer one, which the shader
/// moves half a pixel each way, so the edge is one pixel soft at any zoom.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct EdgeVertex {
    position: Vec2,
    /// In 1/4,096.
    outwards: [i16; 2],
    /// Negative in an outer vertex.
    room: f32,
    color: Color,
}

impl EdgeVertex {
    /// The inner vertex and the outer one. Moving by `outwards` takes the edges at this point one
    /// unit out, and its length may be up to 7. `room` is half the shape's thickness there: what is
    /// thinner than a pixel is drawn faint.
    pub fn pair(position: Vec2, outwards: Vec2, room: f32, color: Color) -> [Self; 2] {
        let outwards = (outwards * 4096.0).as_i16vec2().into();
        [room.max(0.0), -1.0].map(|room| Self { position, outwards, room, color })
    }
}

/// The triangles that one instance draws on the device can be any of these.
const CHUNKS: [u32; 7] = [2, 4, 8, 16, 32, 64, 128];
/// What an instance costs besides its triangles, in triangles.
const TRIANGLES_AN_INSTANCE: u64 = 24;
/// A retained batch cuts its meshes up when they are recorded, into this many triangles a quad.
pub(crate) const RETAINED_CHUNK: u32 = 8;

/// The cheapest number of triangles for each instance of a draw call to draw. All draw as many, so
/// a large number wastes work on sprites and small meshes.
pub(crate) fn best_chunk<'a>(instances: impl Iterator<Item = &'a Instance>) -> u32 {
    let mut counts = [0u64; CHUNKS.len()];
    for instance in instances {
        for (count, chunk) in counts.iter_mut().zip(CHUNKS) {
            *count += u64::from(instance.triangles().div_ceil(chunk));
        }
    }
    let costs = CHUNKS.into_iter().zip(counts);
    let best =
        costs.min_by_key(|&(chunk, count)| count * (u64::from(chunk) + TRIANGLES_AN_INSTANCE));
    best.map_or(CHUNKS[0], |(chunk, _)| chunk)
}

impl Instance {
    /// A white mesh with the quad's tint and depth, and as yet no triangles.
    pub(crate) fn white_mesh(quad: Quad, is_smooth: bool) -> Self {
        let form = if is_smooth { flag::FORM_SMOOTH_MESH } else { flag::FORM_MESH };
        let white = Self::rounded_box(quad, 0.0, 0.0);
        Self { flags: white.flags | form, ..white }
    }

    /// The same window, as a mesh's picture.
    pub(crate) fn textured_mesh(self) -> Self {
        Self { flags: self.flags & !(flag::FLIP_X | flag::FLIP_Y) | flag::FORM_MESH, ..self }
    }

    /// Whether it is a picture, a white mesh, or a mesh that stays inside all of its picture.
    pub(crate) fn is_ordinary(&self) -> bool {
        let stays = self.kind() == flag::KIND_BOX || self.flags & flag::CLAMP_TO_SOURCE != 0;
        self.kind() == flag::KIND_PICTURE || self.is_mesh() && stays
    }

    pub(crate) fn within(self, bounds: Bounds) -> Self {
        Self { position: bounds.min, size: bounds.size(), origin: Vec2::ZERO, ..self }
    }

    /// `count` is at most 2^24, which a float holds exactly.
    pub(crate) fn with_triangles(self, count: u32) -> Self {
        Self { angle: count as f32, ..self }
    }

    #[inline(always)]
    pub(crate) fn is_mesh(&self) -> bool {
        matches!(self.form(), flag::FORM_MESH | flag::FORM_SMOOTH_MESH)
    }

    #[inline]
    pub(crate) fn triangles(&self) -> u32 {
        if self.is_mesh() { self.angle as u32 } else { 2 }
    }
}
