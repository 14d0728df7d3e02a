//! Rectangles, ellipses, polygons and lines, which need no texture.

mod polygon;
mod stroke;

use super::points::{place_box, place_points};
use crate::base::{Bounds, Placement, Rect, Sprite};
use crate::batch::{Drawable, Quads};
use crate::quad::{LineSegment, Quad, Sector};
use glam::{Affine2, Vec2};
use std::f32::consts::TAU;
use std::ops::Range;
use stroke::{Piece, Stroke};

/// A white rectangle, ellipse, polygon or line, with edges that are smooth at any zoom. An upright rectangle
/// with square corners ends between pixels instead, so that two which touch show no line.
///
/// [`Sprites::draw`](crate::Sprites::draw) takes it with a bare [`Color`](crate::Color), which
/// leaves it where its own coordinates say, or with a [`Sprite`], which moves, turns, scales and
/// sorts it as it would a picture with those coordinates. A size or an anchor refers to the box
/// around its points.
///
/// A stretched circle is an ellipse. Thicknesses and the radii of corners follow the smaller of a
/// sprite's two scales.
///
/// ```
/// # use spritebatch::*;
/// # let mut batch = SpriteBatch::new();
/// let mut sprites = batch.begin(BatchOptions::new());
/// sprites.draw(&Shape::rect(Rect::new(8, 8, 100, 12)).rounded(4.0).outline(1.0), Color::WHITE);
/// let ball = Shape::circle(Vec2::ZERO, 6.0);
/// sprites.draw(&ball, Sprite::at(vec2(60.0, 40.0)).tint(Color::RED).depth(0.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Shape<'a> {
    geometry: Geometry<'a>,
    radius: f32,
    /// `None` fills a box.
    thickness: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Geometry<'a> {
    /// Two opposite corners.
    Box([Vec2; 2]),
    Ellipse([Vec2; 2], Sector),
    Polygon {
        points: &'a [Vec2],
        holes: &'a [&'a [Vec2]],
    },
    Line([Vec2; 2]),
    Path {
        points: &'a [Vec2],
        closed: bool,
    },
}

impl<'a> Shape<'a> {
    /// A filled rectangle. Its size may be negative, as when a selection is dragged up and left.
    pub fn rect(bounds: impl Into<Bounds>) -> Self {
        let Bounds { min, max } = bounds.into();
        Self { geometry: Geometry::Box([min, max]), radius: 0.0, thickness: None }
    }

    /// A filled circle. With a radius that is not above 0 it is not drawn.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::ellipse(center, Vec2::splat(radius))
    }

    /// A filled ellipse, with these radii along x and y.
    pub fn ellipse(center: Vec2, radii: Vec2) -> Self {
        Self::sector(center, radii, Sector::new(0.0, TAU))
    }

    /// A filled slice of a circle, between two angles. They are in radians, clockwise from the
    /// right, and the range may run backwards.
    pub fn pie(center: Vec2, radius: f32, angles: Range<f32>) -> Self {
        Self::sector(
            center,
            Vec2::splat(radius),
            Sector::new(angles.start, angles.end - angles.start),
        )
    }

    /// The curve of a [`pie`](Self::pie): a part of the ring that a circle's
    /// [`outline`](Self::outline) is, so its thickness lies inside the radius.
    pub fn arc(center: Vec2, radius: f32, angles: Range<f32>, thickness: f32) -> Self {
        let sector =
            Sector { is_arc: true, ..Sector::new(angles.start, angles.end - angles.start) };
        Self::sector(center, Vec2::splat(radius), sector).outline(thickness)
    }

    /// A filled polygon, which may be concave, and may run either way round. Where it crosses
    /// itself, what it covers an odd number of times is filled.
    pub fn polygon(points: &'a [Vec2]) -> Self {
        Self::polygon_with_holes(points, &[])
    }

    /// A [`polygon`](Self::polygon) with others cut out of it.
    pub fn polygon_with_holes(points: &'a [Vec2], holes: &'a [&'a [Vec2]]) -> Self {
        Self { geometry: Geometry::Polygon { points, holes }, radius: 0.0, thickness: None }
    }

    /// A straight line, centred on the way from one point to the other, and ending square at them.
    pub fn line(from: Vec2, to: Vec2, thickness: f32) -> Self {
        Self { geometry: Geometry::Line([from, to]), radius: 0.0, thickness: Some(thickness) }
    }

    /// A line through the points, with pointed corners. They are cut off where they would reach
    /// further than twice the thickness.
    pub fn polyline(points: &'a [Vec2], thickness: f32) -> Self {
        Self {
            geometry: Geometry::Path { points, closed: false },
            radius: 0.0,
            thickness: Some(thickness),
        }
    }

    /// A [`polyline`](Self::polyline) that returns to its first point. It is not filled.
    pub fn closed_polyline(points: &'a [Vec2], thickness: f32) -> Self {
        Self {
            geometry: Geometry::Path { points, closed: true },
            radius: 0.0,
            thickness: Some(thickness),
        }
    }

    /// Rounds a rectangle's corners, by at most half its shorter side. With any radius above 0, a
    /// line or an arc gets round ends and corners as wide as itself.
    pub fn rounded(mut self, radius: f32) -> Self {
        self.radius = radius.max(0.0);
        self
    }

    /// Draws only a band of this thickness, inside the edge. Of a line, it sets the thickness,
    /// and a polygon becomes lines along its edges. A shape whose thickness is not above 0 is not drawn.
    pub fn outline(mut self, thickness: f32) -> Self {
        self.thickness = Some(thickness);
        self
    }

    fn sector(center: Vec2, radii: Vec2, sector: Sector) -> Self {
        let is_seen = radii.cmpgt(Vec2::ZERO).all() && (sector.start + sector.sweep).is_finite();
        let radii = if is_seen { radii } else { Vec2::ZERO };
        let geometry = Geometry::Ellipse([center - radii, center + radii], sector);
        Self { geometry, radius: 0.0, thickness: None }
    }

    /// Its points, and then those of any holes.
    fn rings(&self) -> impl Iterator<Item = &[Vec2]> + Clone {
        let (points, holes): (&[Vec2], &[&[Vec2]]) = match &self.geometry {
            Geometry::Box(points) | Geometry::Ellipse(points, _) | Geometry::Line(points) => {
                (points, &[])
            }
            Geometry::Path { points, .. } => (points, &[]),
            Geometry::Polygon { points, holes } => (points, holes),
        };
        std::iter::once(points).chain(holes.iter().copied())
    }

    fn points(&self) -> impl Iterator<Item = Vec2> {
        self.rings().flatten().copied()
    }
}

impl Drawable for Shape<'_> {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let (placement, min) = place_box(sprite, self.points());
        let flipped = placement.flip.axes();
        let offset = (Vec2::select(flipped, min + placement.size, -min) - placement.origin)
            * placement.scale;
        let scale = Vec2::select(flipped, -placement.scale, placement.scale);
        // Before it is turned about the position.
        let local = |point: Vec2| point * scale + offset;
        let zoom = scale.abs().min_element();
        let thickness = self.thickness.map(|thickness| thickness * zoom);
        let is_visible = thickness.is_none_or(|thickness| thickness > 0.0 && thickness.is_finite());
        if !is_visible || !self.points().map(local).all(Vec2::is_finite) {
            return;
        }
        let (thickness, round) = (thickness.unwrap_or(0.0), self.radius > 0.0);
        match self.geometry {
            Geometry::Box(corners) | Geometry::Ellipse(corners, _) => {
                let [a, b] = corners.map(local);
                let (size, origin) = ((b - a).abs(), -a.min(b));
                let quad = Quad { size, origin, ..Quad::whole(&placement, Rect::default()) };
                match self.geometry {
                    _ if size.min_element() <= 0.0 => {}
                    Geometry::Ellipse(_, sector) => {
                        let sector = Sector { outline: thickness, round, ..sector };
                        push_ellipse(quads, quad, sector.mirrored(b.cmplt(a)));
                    }
                    _ => quads.push_box(
                        quad,
                        (self.radius * zoom).min(size.min_element()),
                        thickness,
                    ),
                }
            }
            Geometry::Polygon { .. } if self.thickness.is_none() => {
                polygon::fill(quads, &place_points(sprite, self.points()), self.rings());
            }
            Geometry::Line(_) | Geometry::Path { .. } | Geometry::Polygon { .. } => {
                let closed = matches!(
                    self.geometry,
                    Geometry::Path { closed: true, .. } | Geometry::Polygon { .. }
                );
                let stroke = Stroke { half_thickness: thickness / 2.0, round, closed };
                for ring in self.rings() {
                    push_stroke(quads, &placement, stroke, ring.iter().copied().map(local));
                }
            }
        }
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(place_box(sprite, self.points()).0)
    }
}

/// A whole circle, stretched or not, is a box with round corners, which takes a lighter shader.
fn push_ellipse(quads: &mut Quads<'_>, quad: Quad, sector: Sector) {
    let (Vec2 { x: width, y: height }, is_whole) = (quad.size, sector.sweep.abs() >= TAU);
    if is_whole && (width - height).abs() <= width * 1e-4 {
        quads.push_box(quad, width.min(height), sector.outline);
    } else if is_whole && sector.outline == 0.0 {
        let stretch = Vec2::new(1.0, height / width);
        let transform =
            Affine2::from_scale_angle_translation(stretch, quad.rotation, quad.position);
        let (size, origin) = (Vec2::splat(width), quad.origin / stretch);
        let circle = Quad { position: Vec2::ZERO, rotation: 0.0, size, origin, ..quad };
        quads.transformed(transform, |quads| quads.push_box(circle, width, 0.0));
    } else {
        quads.push_sector(quad, sector);
    }
}

fn push_stroke(
    quads: &mut Quads<'_>,
    placement: &Placement,
    stroke: Stroke,
    points: impl Iterator<Item = Vec2> + Clone,
) {
    let Placement { position, rotation, tint, depth, .. } = *placement;
    let (turn, size) = (Vec2::from_angle(rotation), Vec2::splat(2.0 * stroke.half_thickness));
    stroke.cut(points.map(|point| position + turn.rotate(point)), |piece| match piece {
        Piece::Dot(position) => {
            let dot = Quad {
                position,
                size,
                origin: size / 2.0,
                ..Quad::whole(placement, Rect::default())
            };
            quads.push_box(dot, size.x, 0.0);
        }
        Piece::Segment(segment) => quads.push_line(LineSegment { tint, depth, ..segment }),
    });
}
