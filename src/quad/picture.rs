//! A quad that shows part of a texture.

use super::{Instance, flag};
use crate::base::{Color, Flip, Placement, Rect, Turn};
use glam::{BVec4A, Vec2, Vec2Swizzles, Vec4, Vec4Swizzles, vec4};

/// A rectangle that shows part of a texture: what every picture, glyph and panel comes down to.
///
/// Its corner `c`, from (0, 0) to (1, 1), lands at `position + rotate(c * size - origin)`.
/// [`Quads::push`](crate::Quads::push) draws it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Quad {
    /// The point that it turns about.
    pub position: Vec2,
    /// Its size, in the batch's units.
    pub size: Vec2,
    /// From its top-left corner to the position, before it is turned.
    pub origin: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// The key of the depth sorts, and z for a depth test.
    pub depth: f32,
    /// The texels that it shows. A quad with a number here beyond ±32,767 is not drawn.
    pub source: Rect,
    /// Multiplies the texels.
    pub tint: Color,
    /// Mirrors the texels inside the quad.
    pub flip: Flip,
    pub(crate) flags: u32,
}

/// Which texels a [`Quad`] may show beyond its source, when it is filtered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sampling {
    /// Those that the batch's options and sampler give.
    #[default]
    Texture,
    /// The same, but none under a repeating sampler, which would show other pictures.
    Region,
    /// None.
    Source,
}

impl Sampling {
    #[inline(always)]
    pub(crate) fn flags(self) -> u32 {
        match self {
            Self::Texture => 0,
            Self::Region => flag::NO_REPEAT,
            Self::Source => flag::NO_REPEAT | flag::CLAMP_TO_SOURCE,
        }
    }
}

impl Quad {
    /// The quad that fills a placement's box.
    #[inline(always)]
    pub fn whole(placement: &Placement, source: Rect) -> Self {
        let Placement { position, drawn_size: size, rotation, depth, tint, flip, .. } = *placement;
        let origin = placement.origin * placement.scale;
        Self { position, size, origin, rotation, depth, source, tint, flip, flags: 0 }
    }

    /// The quad that fills a rectangle of a placement's box, given in the box's own units.
    #[inline(always)]
    pub fn part(placement: &Placement, corner: Vec2, size: Vec2, source: Rect) -> Self {
        // The size and the origin are worked out together, in one vector.
        let (area, flipped) = (Vec4::from((size, corner)), placement.flip.axes());
        let mirrored = Vec4::from((Vec2::ZERO, placement.size)) - area - area.xyxy();
        let area = Vec4::select(BVec4A::new(false, false, flipped.x, flipped.y), mirrored, area);
        let placed = (Vec4::from((Vec2::ZERO, placement.origin))
            + area * vec4(1.0, 1.0, -1.0, -1.0))
            * placement.scale.xyxy();
        Self { size: placed.xy(), origin: placed.zw(), ..Self::whole(placement, source) }
    }

    /// Says that the source is stored turned, so that it is shown upright.
    #[inline(always)]
    pub fn turned(self, turn: Turn) -> Self {
        self.with(flag::TURNED_CLOCKWISE | flag::TURNED_COUNTER_CLOCKWISE, flag::turned(turn))
    }

    /// Says that the upright picture is transparent beyond its left, top, right and bottom sides.
    /// Filtering fades it out there, as if those pixels had not been cut off.
    #[inline(always)]
    pub fn trimmed(self, sides: [bool; 4]) -> Self {
        self.with(flag::TRIMMED, flag::trimmed(sides))
    }

    /// Says which texels beyond the source may show.
    #[inline(always)]
    pub fn sampling(self, sampling: Sampling) -> Self {
        self.with(Sampling::Source.flags(), sampling.flags())
    }

    /// Whether a quad can have this source.
    #[inline(always)]
    pub fn fits(Rect { x, y, width, height }: Rect) -> bool {
        [x, y, width, height].iter().all(|&number| i32::from(number as i16) == number)
    }

    #[inline(always)]
    fn with(self, mask: u32, flags: u32) -> Self {
        Self { flags: self.flags & !mask | flags, ..self }
    }

    #[inline(always)]
    pub(crate) fn instance(self, texture: u32) -> Instance {
        let Self { position, size, origin, rotation: angle, depth, source, tint, flip, flags } =
            self;
        Instance {
            position,
            size: if Self::fits(source) { size } else { Vec2::ZERO },
            origin,
            angle,
            depth,
            source: [source.x, source.y, source.width, source.height].map(|texels| texels as i16),
            tint,
            flags: flags | flag::flipped(flip) | texture << flag::TEXTURE_SHIFT,
        }
    }
}
