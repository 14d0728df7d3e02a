//! A band along some points.

use super::{quad, source};
use crate::base::{Color, Placement, Sprite};
use crate::batch::{Drawable, Quads};
use crate::draw::points::{place_box, place_points};
use crate::gpu::{Address, Region};
use crate::quad::{EdgeVertex, Vertex};
use glam::{Vec2, vec2};
use std::cell::RefCell;

/// A corner reaches at most this many half widths from its point.
const MITRE_LIMIT: f32 = 2.0;

/// A point on the middle line of a [`Ribbon`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RibbonPoint {
    /// In the ribbon's own units.
    pub position: Vec2,
    /// The ribbon's width there.
    pub width: f32,
    /// Its colour there.
    pub color: Color,
}

impl RibbonPoint {
    /// A point with all three.
    pub const fn new(position: Vec2, width: f32, color: Color) -> Self {
        Self { position, width, color }
    }
}

/// A band along some points, with a width and a colour at each: a trail, a rope or a beam. It is
/// placed as a [`Mesh`](crate::Mesh) is.
///
/// It has no cracks, and overlaps itself only where it turns more tightly than its width allows.
/// A point with a number that is not finite is passed over.
///
/// ```
/// # use spritebatch::*;
/// # let mut batch = SpriteBatch::new();
/// let trail = [
///     RibbonPoint::new(vec2(10.0, 40.0), 0.0, Color::TRANSPARENT),
///     RibbonPoint::new(vec2(40.0, 20.0), 6.0, Color::CYAN),
///     RibbonPoint::new(vec2(70.0, 30.0), 12.0, Color::WHITE),
/// ];
/// batch.begin(BatchOptions::new()).draw(&Ribbon::new(&trail), Vec2::ZERO);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Ribbon<'a> {
    points: &'a [RibbonPoint],
    picture: Option<Region>,
    period: Option<f32>,
}

/// Memory that is kept, so that drawing allocates nothing.
#[derive(Default)]
struct Scratch {
    ribs: Vec<Rib>,
    vertices: Vec<Vertex>,
    edge_vertices: Vec<EdgeVertex>,
    indices: Vec<u32>,
}

thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());

#[derive(Clone, Copy)]
struct Rib {
    point: RibbonPoint,
    /// From the first point.
    distance: f32,
    /// To the bottom edge, for each unit of half the width.
    across: Vec2,
}

impl<'a> Ribbon<'a> {
    /// A white ribbon with smooth edges.
    pub fn new(points: &'a [RibbonPoint]) -> Self {
        Self { points, picture: None, period: None }
    }

    /// Stretches a picture along it, from left to right. The picture's own alpha makes its edges.
    pub fn picture(self, picture: impl Into<Region>) -> Self {
        Self { picture: Some(picture.into()), ..self }
    }

    /// Repeats the picture every so many units, as a rope's or a chain's is, under any sampler.
    pub fn repeat(self, length: f32) -> Self {
        Self { period: Some(length), ..self }
    }

    fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.points.iter().map(|point| point.position)
    }

    fn find_ribs(&self, ribs: &mut Vec<Rib>) {
        ribs.clear();
        for &point in
            self.points.iter().filter(|at| at.position.is_finite() && at.width.is_finite())
        {
            let mut rib = Rib { point, distance: 0.0, across: Vec2::ZERO };
            if let Some(last) = ribs.last_mut() {
                let step = point.position - last.point.position;
                // A shorter step has no direction that survives rounding.
                let is_long = step.length() > point.position.abs().max_element() * 1e-6;
                let Some(along) = step.try_normalize().filter(|_| is_long) else { continue };
                (rib.distance, rib.across) = (last.distance + step.length(), along.perp());
                last.across = mitre(last.across, rib.across, MITRE_LIMIT);
            }
            ribs.push(rib);
        }
    }
}

/// What moves two edges that meet, with these unit normals, out by one unit. One may be zero.
pub(in crate::draw) fn mitre(before: Vec2, after: Vec2, limit: f32) -> Vec2 {
    let straightness = 1.0 + before.dot(after);
    if straightness > 1e-4 {
        ((before + after) / straightness).clamp_length_max(limit)
    } else {
        after
    }
}

impl Rib {
    /// `side` is -1 for the top edge, and 1 for the bottom one.
    fn edge(&self, side: f32) -> Vec2 {
        self.point.position + self.across * (side * self.half_width())
    }

    fn half_width(&self) -> f32 {
        self.point.width.max(0.0) / 2.0
    }
}

impl Drawable for Ribbon<'_> {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let placement = place_points(sprite, self.positions());
        SCRATCH.with_borrow_mut(|Scratch { ribs, vertices, edge_vertices, indices }| {
            self.find_ribs(ribs);
            let [_, .., last] = ribs[..] else { return };
            let joints = 0..ribs.len() as u32 - 1;
            indices.clear();
            if let Some(picture) = &self.picture {
                let period = self.period.unwrap_or(last.distance);
                vertices.clear();
                vertices.extend(ribs.iter().flat_map(|rib| {
                    [0.0, 1.0].map(|v| Vertex {
                        position: rib.edge(2.0 * v - 1.0),
                        uv: vec2(rib.distance / period, v),
                        color: rib.point.color,
                    })
                }));
                indices
                    .extend(joints.flat_map(|at| quad([0, 2, 1, 3].map(|corner| 2 * at + corner))));
                let along = if self.period.is_some() { Address::Wrap } else { Address::Clamp };
                // A part repeats by itself, and not with the rest of its picture.
                let part = sprite.get_source().and_then(|source| picture.part(source).ok());
                let (picture, source) = match &part {
                    Some(part) => (part, source(part, &Vec2::ZERO.into())),
                    None => (picture, source(picture, sprite)),
                };
                let picture = Some((picture, source, Some([along, Address::Clamp])));
                return quads.push_mesh(&placement, picture, vertices, indices);
            }
            // Each rib has an inner and an outer vertex at its top, and then at its bottom.
            edge_vertices.clear();
            edge_vertices.extend(ribs.iter().zip(0..).flat_map(|(rib, at)| {
                let past_end =
                    rib.across.perp() * (f32::from(at == 0) - f32::from(at == joints.end));
                let pair = |side: f32| {
                    EdgeVertex::pair(
                        rib.edge(side),
                        rib.across * side + past_end,
                        rib.half_width(),
                        rib.point.color,
                    )
                };
                [pair(-1.0), pair(1.0)].into_iter().flatten()
            }));
            let strips = [[1, 5, 0, 4], [0, 4, 2, 6], [2, 6, 3, 7]];
            let at = |rib: u32, corners: [u32; 4]| quad(corners.map(|corner| 4 * rib + corner));
            indices.extend([at(0, [1, 0, 3, 2]), at(joints.end, [0, 1, 2, 3])].as_flattened());
            indices.extend(joints.flat_map(|rib| strips.map(|strip| at(rib, strip))).flatten());
            quads.push_smooth_mesh(&placement, edge_vertices, indices);
        });
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(place_box(sprite, self.positions()).0)
    }
}
