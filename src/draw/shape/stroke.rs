//! Cuts a thick line into pieces that do not overlap.

use crate::quad::LineSegment;
use glam::Vec2;

#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub(super) half_thickness: f32,
    pub(super) round: bool,
    pub(super) closed: bool,
}

pub(super) enum Piece {
    Segment(LineSegment),
    /// A disc as wide as the line.
    Dot(Vec2),
}

#[derive(Clone, Copy)]
struct Segment {
    from: Vec2,
    to: Vec2,
    direction: Vec2,
    length: f32,
}

impl Stroke {
    pub(super) fn cut(
        self,
        points: impl Iterator<Item = Vec2> + Clone,
        mut emit: impl FnMut(Piece),
    ) {
        let Some(start) = points.clone().next() else { return };
        let mut from = start;
        let mut segments = points.chain(self.closed.then_some(start)).filter_map(move |to| {
            let length = from.distance(to);
            // A shorter step has no direction that survives rounding.
            let least = (to.abs().max_element() + self.half_thickness) * 1e-6;
            (length > least).then(|| {
                let from = std::mem::replace(&mut from, to);
                Segment { from, to, direction: (to - from) / length, length }
            })
        });
        let last = self.closed.then(|| segments.clone().last()).flatten();
        let Some(first) = segments.next() else {
            if self.round {
                emit(Piece::Dot(start));
            }
            return;
        };
        let (mut segment, mut before) = (first, last.and_then(|last| self.mitre(last, first)));
        for next in segments.map(Some).chain([self.closed.then_some(first)]) {
            let after = next.and_then(|next| self.mitre(segment, next));
            emit(self.piece(segment, before, after));
            let Some(next) = next else { return };
            if after.is_none() && !self.round {
                // Two square ends would leave a notch.
                emit(Piece::Dot(segment.to));
            }
            (segment, before) = (next, after);
        }
    }

    /// The ends of the cut that two segments share, unless it would run past the end of either.
    fn mitre(self, before: Segment, after: Segment) -> Option<[Vec2; 2]> {
        let (a, b) = (before.direction, after.direction);
        let straightness = 1.0 + a.dot(b);
        let stretch = self.half_thickness / straightness;
        let reach = a.perp_dot(b).abs() * stretch;
        let across = (a + b).perp() * stretch;
        let fits = straightness > 1e-3 && reach <= before.length.min(after.length) * 1.001;
        fits.then_some([after.from - across, after.from + across])
    }

    fn piece(self, segment: Segment, start: Option<[Vec2; 2]>, end: Option<[Vec2; 2]>) -> Piece {
        let half = segment.direction * self.half_thickness;
        let cap = if self.round { half } else { Vec2::ZERO };
        let square = |point: Vec2| [point - half.perp(), point + half.perp()];
        let [top_left, bottom_left] = start.unwrap_or_else(|| square(segment.from - cap));
        let [top_right, bottom_right] = end.unwrap_or_else(|| square(segment.to + cap));
        let corners = [top_left, top_right, bottom_left, bottom_right];
        Piece::Segment(LineSegment {
            joined: [start.is_some(), end.is_some()],
            round: self.round,
            ..LineSegment::new(corners, 2.0 * self.half_thickness)
        })
    }
}
