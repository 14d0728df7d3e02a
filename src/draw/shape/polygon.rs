//! Fills a polygon: lyon cuts it into triangles, and their outer edges get a soft rim.

use crate::base::{Color, Placement};
use crate::batch::Quads;
use crate::draw::mesh::{mitre, quad};
use crate::formats::catch_panic;
use crate::quad::EdgeVertex;
use glam::Vec2;
use lyon_tessellation::geometry_builder::{
    FillGeometryBuilder, GeometryBuilder, GeometryBuilderError,
};
use lyon_tessellation::path::PathEvent;
use lyon_tessellation::{FillOptions, FillTessellator, FillVertex, VertexId, math};
use std::cell::Cell;

/// Of all its rings, with the points at which edges cross.
const MAX_POINTS: usize = 30_000;
/// A sharp corner's rim reaches this many half pixels at most.
const MITRE_LIMIT: f32 = 4.0;
/// lyon's tolerances suit a polygon of about this size.
const SIDE: f32 = 1024.0;

/// Memory that is kept, so that drawing allocates nothing.
#[derive(Default)]
struct Filler {
    tessellator: FillTessellator,
    triangles: Triangles,
    /// Each triangle's edges, clockwise.
    edges: Vec<[u32; 2]>,
    /// For each point, the normals of the outer edges that end and start there, and how many meet.
    corners: Vec<([Vec2; 2], u32)>,
    vertices: Vec<EdgeVertex>,
}

thread_local!(static FILLER: Cell<Option<Box<Filler>>> = const { Cell::new(None) });

#[derive(Default)]
struct Triangles {
    points: Vec<Vec2>,
    indices: Vec<u32>,
}

/// The points are finite, and in the placement's units.
pub(super) fn fill<'a>(
    quads: &mut Quads<'_>,
    placement: &Placement,
    rings: impl Iterator<Item = &'a [Vec2]> + Clone,
) {
    let mut filler = FILLER.take().unwrap_or_default();
    // After a panic, the tessellator is not used again.
    match catch_panic(|| filler.cut(rings)) {
        None => return,
        Some(true) => {
            filler.add_rim();
            quads.push_smooth_mesh(placement, &filler.vertices, &filler.triangles.indices);
        }
        Some(false) => quads.refuse(format!(
            "a polygon has over {MAX_POINTS} points, with those where its edges cross: split it up"
        )),
    }
    FILLER.set(Some(filler));
}

impl Filler {
    /// Returns false if there are too many points.
    fn cut<'a>(&mut self, rings: impl Iterator<Item = &'a [Vec2]> + Clone) -> bool {
        let rings = rings.filter(|ring| ring.len() >= 3);
        let points = rings.clone().flatten().copied();
        let min = points.clone().fold(Vec2::MAX, Vec2::min);
        let size = (points.clone().fold(Vec2::MIN, Vec2::max) - min).max_element();
        let unit = (size / SIDE).log2().round().exp2();
        self.triangles.abort_geometry();
        if points.count() > MAX_POINTS {
            return false;
        } else if !unit.is_normal() {
            return true;
        }
        let at = |point: Vec2| math::Point::from(((point - min) / unit).to_array());
        let events = rings.flat_map(|ring| {
            let (first, last) = (at(ring[0]), at(ring[ring.len() - 1]));
            let lines =
                ring.windows(2).map(|ends| PathEvent::Line { from: at(ends[0]), to: at(ends[1]) });
            [PathEvent::Begin { at: first }].into_iter().chain(lines).chain([PathEvent::End {
                last,
                first,
                close: true,
            }])
        });
        let options = FillOptions::even_odd().with_tolerance(0.001);
        let result = self.tessellator.tessellate(events, &options, &mut self.triangles);
        self.triangles.points.iter_mut().for_each(|point| *point = *point * unit + min);
        !matches!(result, Err(lyon_tessellation::TessellationError::GeometryBuilder(_)))
    }

    /// Makes each point an inner and an outer vertex, and joins those along every outer edge.
    fn add_rim(&mut self) {
        let Self { triangles: Triangles { points, indices }, edges, corners, vertices, .. } = self;
        let point = |index: u32| points[index as usize];
        let triangles = indices.as_chunks_mut().0;
        let doubled = |&[a, b, c]: &[u32; 3]| (point(b) - point(a)).perp_dot(point(c) - point(a));
        let area = triangles.iter().map(doubled).sum::<f32>() / 2.0;
        if area < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        edges.clear();
        edges.extend(triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]));
        let unordered = |&[a, b]: &[u32; 2]| (a.min(b), a.max(b));
        edges.sort_unstable_by_key(unordered);
        let alike = edges.chunk_by(|a, b| unordered(a) == unordered(b));
        let outer = alike.filter(|alike| alike.len() == 1).map(|alike| alike[0]);
        let normal = |[a, b]: [u32; 2]| -(point(b) - point(a)).normalize_or_zero().perp();

        corners.clear();
        corners.resize(points.len(), Default::default());
        let mut perimeter = 0.0;
        for edge @ [from, to] in outer.clone() {
            perimeter += point(from).distance(point(to));
            for (end, index) in [to, from].into_iter().enumerate() {
                let (normals, count) = &mut corners[index as usize];
                (normals[end], *count) = (normal(edge), *count + 1);
            }
        }
        let pair = |at: Vec2, outwards| {
            EdgeVertex::pair(at, outwards, area.abs() / perimeter, Color::WHITE)
        };
        vertices.clear();
        vertices.extend(points.iter().zip(&*corners).flat_map(
            |(&at, &([before, after], count))| {
                pair(at, if count == 2 { mitre(before, after, MITRE_LIMIT) } else { Vec2::ZERO })
            },
        ));
        indices.iter_mut().for_each(|index| *index *= 2);
        for edge @ [from, to] in outer {
            // Where edges cross, each has an outer vertex of its own.
            let [rim_from, rim_to] = edge.map(|index| match corners[index as usize].1 {
                2 => 2 * index + 1,
                _ => {
                    vertices.push(pair(point(index), normal(edge))[1]);
                    vertices.len() as u32 - 1
                }
            });
            indices.extend(quad([rim_from, rim_to, 2 * from, 2 * to]));
        }
    }
}

impl GeometryBuilder for Triangles {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.indices.extend([a.0, b.0, c.0]);
    }

    fn abort_geometry(&mut self) {
        self.points.clear();
        self.indices.clear();
    }
}

impl FillGeometryBuilder for Triangles {
    fn add_fill_vertex(
        &mut self,
        vertex: FillVertex<'_>,
    ) -> Result<VertexId, GeometryBuilderError> {
        if self.points.len() == MAX_POINTS {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        self.points.push(vertex.position().to_array().into());
        Ok(VertexId(self.points.len() as u32 - 1))
    }
}
