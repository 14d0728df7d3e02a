//! Quads with no texture, and how they fit an instance. `shaders/shape.wgsl` shades them.

use super::{Instance, Quad, Window, flag};
use crate::base::Color;
use glam::{BVec2, Vec2};

/// One straight piece of a thick line, with smooth sides.
/// [`Quads::push_line`](crate::Quads::push_line) draws it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LineSegment {
    /// Top left, top right, bottom left and bottom right, for a piece that runs to the right.
    pub corners: [Vec2; 4],
    /// The distance between its long sides.
    pub thickness: f32,
    /// Whether its start, and its end, meets another piece. Such an end is not smoothed.
    pub joined: [bool; 2],
    /// Whether its ends are round.
    pub round: bool,
    /// Its colour.
    pub tint: Color,
    /// The key of the depth sorts, and z for a depth test.
    pub depth: f32,
}

impl LineSegment {
    /// A white piece at depth 0, with square ends that meet nothing.
    pub fn new(corners: [Vec2; 4], thickness: f32) -> Self {
        Self {
            corners,
            thickness,
            joined: [false; 2],
            round: false,
            tint: Color::WHITE,
            depth: 0.0,
        }
    }
}

/// A part of the ellipse that fills a quad. [`Quads::push_sector`](crate::Quads::push_sector) draws it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sector {
    /// Where it starts, clockwise from the right, in radians. Angles stretch with the ellipse.
    pub start: f32,
    /// How far it goes on from there. A whole turn or more is all of the ellipse.
    pub sweep: f32,
    /// If this is above 0, only a band of this thickness is drawn, inside the edge.
    pub outline: f32,
    /// Whether that band follows only the curve, and not the two radii.
    pub is_arc: bool,
    /// Whether an arc's ends are round.
    pub round: bool,
}

impl Sector {
    /// A filled slice.
    pub const fn new(start: f32, sweep: f32) -> Self {
        Self { start, sweep, outline: 0.0, is_arc: false, round: false }
    }

    pub(crate) fn mirrored(mut self, axes: BVec2) -> Self {
        if axes.x {
            (self.start, self.sweep) = (std::f32::consts::PI - self.start, -self.sweep);
        }
        if axes.y {
            (self.start, self.sweep) = (-self.start, -self.sweep);
        }
        self
    }
}

impl Instance {
    /// The window holds the direction in which it starts, and its sweep, which is clockwise.
    pub(crate) fn sector(quad: Quad, sector: Sector) -> (Self, Window) {
        let Sector { start, sweep, outline, is_arc, round } = sector;
        let start = Vec2::from_angle(start + sweep.min(0.0));
        let size = if start.is_finite() && sweep.abs() > 0.0 { quad.size } else { Vec2::NAN };
        let mut instance = Self::rounded_box(Quad { size, ..quad }, 0.0, outline);
        instance.flags |= match (is_arc, round) {
            (false, _) => flag::FORM_PIE,
            (true, false) => flag::FORM_ARC,
            (true, true) => flag::FORM_ROUND_ARC,
        };
        (instance, Window::of_numbers([start.x, start.y, sweep.abs().min(7.0), 0.0]))
    }

    /// The source holds the radius and the outline's thickness.
    pub(crate) fn rounded_box(quad: Quad, radius: f32, outline: f32) -> Self {
        let Quad { position, size, origin, rotation: angle, depth, tint, .. } = quad;
        let source = bytemuck::cast([radius, outline]);
        Self { position, size, origin, angle, depth, source, tint, flags: flag::KIND_BOX }
    }

    /// The position, size, origin and source hold the corners, and the angle half the thickness.
    pub(crate) fn line(segment: LineSegment) -> Self {
        let LineSegment { corners: [position, size, origin, last], depth, tint, .. } = segment;
        let flags = flag::KIND_LINE
            | flag::when(segment.joined[0], flag::LINE_JOINED_START)
            | flag::when(segment.joined[1], flag::LINE_JOINED_END)
            | flag::when(segment.round, flag::LINE_ROUND);
        let (angle, source) = (segment.thickness / 2.0, bytemuck::cast(last));
        Self { position, size, origin, angle, depth, source, tint, flags }
    }

    #[inline(always)]
    pub(super) fn line_corners(&self) -> [Vec2; 4] {
        [self.position, self.size, self.origin, bytemuck::cast(self.source)]
    }
}
