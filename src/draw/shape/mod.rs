//! Rectangles, circles and lines, which need no texture.

mod stroke;

use crate::base::{Bounds, Placement, Rect, Sprite};
use crate::batch::{Drawable, Quads};
use crate::quad::{LineSegment, Quad};
use glam::Vec2;
use stroke::{Piece, Stroke};

/// A white rectangle, circle or line, with edges that are smooth at any zoom. An upright rectangle
/// with square corners ends between pixels instead, so that two which touch show no line.
///
/// [`Sprites::draw`](crate::Sprites::draw) takes it with a bare [`Color`](crate::Color), which
/// leaves it where its own coordinates say, or with a [`Sprite`], which moves, turns, scales and
/// sorts it as it would a picture with those coordinates. A size or an anchor refers to the box
/// around its points.
///
/// Radii and thicknesses follow the smaller of a sprite's two scales, so a stretched circle is a
/// capsule. For an ellipse, stretch the batch's transform.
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
        let radius = radius.max(0.0);
        Self::rect(Bounds { min: center - radius, max: center + radius }).rounded(radius)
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
    /// line gets round ends and corners as wide as itself.
    pub fn rounded(mut self, radius: f32) -> Self {
        self.radius = radius.max(0.0);
        self
    }

    /// Draws only a band of this thickness, inside the edge. Of a line, it sets the thickness. A
    /// shape whose thickness is not above 0 is not drawn.
    pub fn outline(mut self, thickness: f32) -> Self {
        self.thickness = Some(thickness);
        self
    }

    fn points(&self) -> &[Vec2] {
        match &self.geometry {
            Geometry::Box(points) | Geometry::Line(points) => points,
            Geometry::Path { points, .. } => points,
        }
    }

    /// With the scale and offset that it gives each point, before turning it about the position.
    fn placement(&self, sprite: &Sprite) -> (Placement, Vec2, Vec2) {
        let lowest = |all: Vec2, point: &Vec2| all.min(*point);
        let highest = |all: Vec2, point: &Vec2| all.max(*point);
        let points = self.points().iter();
        let (min, max) = (points.clone().fold(Vec2::MAX, lowest), points.fold(Vec2::MIN, highest));
        // With no size or anchor, the origin is in the shape's own coordinates and not in its box.
        let sprite = match (sprite.get_size(), sprite.get_anchor()) {
            (None, None) => sprite.origin(sprite.get_origin().unwrap_or_default() - min),
            _ => *sprite,
        };
        let placement = sprite.placement(max - min, Vec2::ZERO);
        // A level line has no height to stretch, whatever the destination's.
        let scale = Vec2::select(min.cmplt(max), placement.scale, sprite.get_scale());
        let flipped = placement.flip.axes();
        let offset = (Vec2::select(flipped, max, -min) - placement.origin) * scale;
        (placement, Vec2::select(flipped, -scale, scale), offset)
    }
}

impl Drawable for Shape<'_> {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let (placement, scale, offset) = self.placement(sprite);
        let local = self.points().iter().map(|&point| point * scale + offset);
        let zoom = scale.abs().min_element();
        let thickness = self.thickness.map(|thickness| thickness * zoom);
        let is_visible = thickness.is_none_or(|thickness| thickness > 0.0 && thickness.is_finite());
        if !is_visible || !local.clone().all(Vec2::is_finite) {
            return;
        }
        let (thickness, mut quad) =
            (thickness.unwrap_or(0.0), Quad::whole(&placement, Rect::default()));
        if let Geometry::Box(corners) = self.geometry {
            let [a, b] = corners.map(|corner| corner * scale + offset);
            (quad.size, quad.origin) = ((b - a).abs(), -a.min(b));
            if quad.size.min_element() > 0.0 {
                quads.push_box(quad, (self.radius * zoom).min(quad.size.min_element()), thickness);
            }
            return;
        }
        let closed = matches!(self.geometry, Geometry::Path { closed: true, .. });
        let stroke = Stroke { half_thickness: thickness / 2.0, round: self.radius > 0.0, closed };
        let Placement { position, rotation, tint, depth, .. } = placement;
        let turn = Vec2::from_angle(rotation);
        stroke.cut(local.map(|point| position + turn.rotate(point)), |piece| match piece {
            Piece::Dot(centre) => {
                let size = Vec2::splat(thickness);
                (quad.position, quad.size, quad.origin) = (centre, size, size / 2.0);
                quads.push_box(quad, thickness, 0.0);
            }
            Piece::Segment(segment) => quads.push_line(LineSegment { tint, depth, ..segment }),
        });
    }
}
