//! Recording meshes.

use super::Quads;
use crate::base::{Bounds, Color, Placement, Rect};
use crate::gpu::{Address, Cull, Region};
use crate::quad::geometry::{MAX_VERTICES, finite_bounds};
use crate::quad::{
    EdgeVertex, Free, Geometry, Instance, Quad, RETAINED_CHUNK, Sampling, Vertex, Window,
};
use glam::{Affine2, Vec2};

/// The triangles in each part of a mesh that cannot be added whole.
const PART: usize = 4096;

/// A mesh's look and place.
#[derive(Clone, Copy)]
struct Stub {
    instance: Instance,
    window: Option<Window>,
    transform: Affine2,
    /// Whether its triangles are turned over, to face as they did before the transform.
    is_reversed: bool,
}

impl Quads<'_> {
    /// Draws triangles, three indices to each, whose vertices are in a placement's box. A triangle
    /// with an index out of range, or with a number that is not finite, is left out.
    ///
    /// `picture` has the part of a region that `uv` spans, in its upright pixels, and what lies
    /// beyond the region, as in [`push_window`](Self::push_window). With none, they are white.
    pub fn push_mesh(
        &mut self,
        placement: &Placement,
        picture: Option<(&Region, Bounds, Option<[Address; 2]>)>,
        vertices: &[Vertex],
        indices: &[u32],
    ) {
        let (quad, transform) = (Quad::whole(placement, Rect::default()), placement.transform());
        let (instance, flipped) = (Instance::white_mesh(quad, false), placement.flip.axes());
        let mut stub =
            Stub { instance, window: None, transform, is_reversed: flipped.x != flipped.y };
        if let Some((region, source, address)) = picture {
            let Some(window) = region.window(source, address) else { return };
            let is_whole = source == Bounds::from_position_size(Vec2::ZERO, region.size())
                && address.is_none_or(|address| address == [Address::Clamp; 2]);
            let sampling = if is_whole { Sampling::Source } else { Sampling::Texture };
            let quad =
                Quad { source: region.area(), ..quad }.turned(region.turn()).sampling(sampling);
            let instance = quad.instance(self.batch.number_of(region.texture()));
            (stub.instance, stub.window) =
                (instance.through_window().textured_mesh(), Some(window));
        }
        self.add_mesh(stub, vertices, indices);
    }

    /// As [`push_mesh`](Self::push_mesh), for a shape with smooth edges and no picture.
    pub fn push_smooth_mesh(
        &mut self,
        placement: &Placement,
        vertices: &[EdgeVertex],
        indices: &[u32],
    ) {
        let instance = Instance::white_mesh(Quad::whole(placement, Rect::default()), true);
        let transform = placement.transform();
        // Like any other shape, it has no back.
        let is_reversed = transform.matrix2.determinant() < 0.0;
        let stub = Stub { instance, window: None, transform, is_reversed };
        self.add_mesh(stub, bytemuck::cast_slice(vertices), indices);
    }

    fn add_mesh(&mut self, stub: Stub, vertices: &[Vertex], indices: &[u32]) {
        let (triangles, _) = indices.as_chunks::<3>();
        let is_small = vertices.len() <= MAX_VERTICES && triangles.len() <= 1 << 24;
        if is_small && self.add_piece(stub, vertices, triangles.as_flattened(), 0) {
            return;
        }
        // It is too large for short indices, or has bad triangles. Most of its parts are neither.
        for part in triangles.chunks(PART) {
            let indices = part.as_flattened();
            let (first, last) =
                indices.iter().fold((u32::MAX, 0), |(min, max), &at| (min.min(at), max.max(at)));
            let used = vertices
                .get(first as usize..=last as usize)
                .filter(|used| used.len() <= 3 * indices.len());
            if !used.is_some_and(|used| self.add_piece(stub, used, indices, first)) {
                self.add_one_by_one(stub, vertices, part);
            }
        }
    }

    /// Gives each good triangle vertices of its own.
    fn add_one_by_one(&mut self, stub: Stub, vertices: &[Vertex], triangles: &[[u32; 3]]) {
        const FEW: usize = 128;
        let in_turn: [u32; 3 * FEW] = std::array::from_fn(|index| index as u32);
        let mut good = triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|index| vertices.get(index as usize));
            let corners = [*a?, *b?, *c?];
            finite_bounds(&corners, stub.window.is_some()).map(|_| corners)
        });
        let mut few = [[Vertex::colored(Vec2::ZERO, Color::WHITE); 3]; FEW];
        loop {
            let count =
                few.iter_mut().zip(&mut good).map(|(slot, corners)| *slot = corners).count();
            if count == 0 {
                return;
            }
            self.add_piece(stub, few[..count].as_flattened(), &in_turn[..3 * count], 0);
        }
    }

    /// `first` is the index of the first vertex. Returns false, and adds nothing, if any of it is bad
    /// or there is none of it.
    fn add_piece(&mut self, stub: Stub, vertices: &[Vertex], indices: &[u32], first: u32) -> bool {
        let bytes = self.batch.geometry.bytes().len() + size_of_val(vertices) + indices.len() * 2;
        if bytes > Geometry::MAX_BYTES {
            self.refuse(format!(
                "a batch's meshes take over {} MiB, at 20 bytes a vertex and 6 a triangle: draw fewer",
                Geometry::MAX_BYTES >> 20
            ));
            return true;
        }
        let Some((bounds, [first_vertex, first_index])) =
            self.batch.geometry.push_mesh(vertices, (indices, first), stub.window.is_some())
        else {
            return false;
        };
        if stub.is_reversed && (self.batch.is_retained || self.options().cull != Cull::None) {
            self.batch.geometry.reverse_triangles(first_index, indices.len());
        }
        // The shader places a mesh, so the pose is not left to `settle`.
        self.batch.settle();
        let transform = self.batch.pose.transform * stub.transform;
        let instance = stub.instance.within(bounds.transformed(transform));
        let mut free = Free::new(transform, self.batch.pose.flash);
        let triangles = (indices.len() / 3) as u32;
        let step = if self.batch.is_retained { RETAINED_CHUNK } else { triangles.max(1) };
        for first in (0..triangles).step_by(step as usize) {
            (free.first_vertex, free.first_index) = (first_vertex, first_index + 3 * first);
            let position = self.batch.next_position();
            self.batch.frees.push((position, free));
            self.batch.windows.extend(stub.window.map(|window| (position, window)));
            self.add(instance.with_triangles(step.min(triangles - first)));
        }
        self.batch.settled = self.batch.len();
        true
    }
}
