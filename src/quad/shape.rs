//! Quads with no texture, and how they fit an instance. `shaders/shape.wgsl` shades them.

use super::{Instance, Quad, flag};
use crate::base::Color;
use glam::Vec2;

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

impl Instance {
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
