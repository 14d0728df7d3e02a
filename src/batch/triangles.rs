//! Recording meshes.

use super::Quads;
use crate::base::{Bounds, Color, Placement, Rect};
use crate::gpu::{Address, Region};
use crate::quad::geometry::{MAX_VERTICES, finite_bounds};
use crate::quad::{EdgeVertex, Free, Geometry, Instance, Quad, RETAINED_CHUNK, Vertex, Window};
use glam::Affine2;

/// A mesh's look and place.
#[derive(Clone, Copy)]
struct Stub {
    instance: Instance,
    window: Option<Window>,
    transform: Affine2,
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
        let mut stub =
            Stub { instance: Instance::white_mesh(quad, false), window: None, transform };
        if let Some((region, source, address)) = picture {
            let Some(window) = region.window(source, address) else { return };
            let quad = Quad { source: region.area(), ..quad }.turned(region.turn());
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
        let stub = Stub { instance, window: None, transform: placement.transform() };
        self.add_mesh(stub, bytemuck::cast_slice(vertices), indices);
    }

    fn add_mesh(&mut self, stub: Stub, vertices: &[Vertex], indices: &[u32]) {
        let (triangles, _) = indices.as_chunks::<3>();
        let bytes = self.batch.geometry.bytes().len() + size_of_val(vertices) + triangles.len() * 6;
        if bytes > Geometry::MAX_BYTES {
            return self.refuse(format!(
                "a batch's meshes take over {} MiB, at 20 bytes a vertex and 6 a triangle: draw fewer",
                Geometry::MAX_BYTES >> 20
            ));
        }
        let is_small = vertices.len() <= MAX_VERTICES && triangles.len() <= 1 << 24;
        if is_small && self.add_piece(stub, vertices, triangles.as_flattened()) {
            return;
        }
        // A mesh that is too large for short indices, or has bad triangles, goes a few at a time.
        const FEW: usize = 128;
        let in_turn: [u32; 3 * FEW] = std::array::from_fn(|index| index as u32);
        let mut good = triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|index| vertices.get(index as usize));
            let corners = [*a?, *b?, *c?];
            finite_bounds(&corners, stub.window.is_some()).map(|_| corners)
        });
        let mut few = [[Vertex::colored(Default::default(), Color::WHITE); 3]; FEW];
        loop {
            let count =
                few.iter_mut().zip(&mut good).map(|(slot, corners)| *slot = corners).count();
            let is_full = self.batch.geometry.bytes().len() > Geometry::MAX_BYTES;
            if is_full || !self.add_piece(stub, few[..count].as_flattened(), &in_turn[..3 * count])
            {
                return;
            }
        }
    }

    /// Returns false, and adds nothing, if any of it is bad or there is none of it.
    fn add_piece(&mut self, stub: Stub, vertices: &[Vertex], indices: &[u32]) -> bool {
        let Some((bounds, [first_vertex, first_index])) =
            self.batch.geometry.push_mesh(vertices, indices, stub.window.is_some())
        else {
            return false;
        };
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
