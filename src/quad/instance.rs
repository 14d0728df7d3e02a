//! The 48 bytes that the GPU gets for each quad.

use crate::base::{Bounds, Color};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};

/// One quad. Its corner `c`, from (0, 0) to (1, 1), lands at
/// `position + rotate(c * size - origin)`. The other kinds give some fields other meanings.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub(crate) position: Vec2,
    pub(crate) size: Vec2,
    pub(crate) origin: Vec2,
    pub(crate) angle: f32,
    pub(crate) depth: f32,
    /// x, y, width and height, in the texture's texels.
    pub(crate) source: [i16; 4],
    pub(crate) tint: Color,
    pub(crate) flags: u32,
}

/// What only some sprites have. In a `begin` where any does, it follows every instance.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extra {
    pub(crate) value: [f32; 4],
    /// Min and max.
    pub(crate) clip: [Vec2; 2],
}

impl Extra {
    pub(crate) const NONE: Self = Self::new([0.0; 4], Bounds::EVERYWHERE);

    pub(crate) const fn new(value: [f32; 4], clip: Bounds) -> Self {
        Self { value, clip: [clip.min, clip.max] }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct WithExtra(pub(crate) Instance, pub(crate) Extra);

/// The bytes from one instance to the next.
pub(crate) const fn stride(extras: bool) -> usize {
    if extras { size_of::<WithExtra>() } else { size_of::<Instance>() }
}

/// The bits of [`Instance::flags`], as in `shaders/quad.wgsl`. The lowest two are a `Flip`,
/// and the texture gives the rest.
pub(crate) mod flag {
    use crate::base::Turn;

    #[inline(always)]
    pub(crate) fn turned(turn: Turn) -> u32 {
        match turn {
            Turn::None => 0,
            Turn::Clockwise => 1 << 2,
            Turn::CounterClockwise => 1 << 3,
        }
    }

    /// Sampling stays inside the source whatever the batch's options say.
    pub(crate) const CONFINE: u32 = 1 << 4;

    pub(crate) const KIND: u32 = 3 << 7;
    /// The source needs 32 bits a number. `origin` holds their high halves, and counts as 0.
    pub(crate) const KIND_WIDE: u32 = 1 << 7;
    /// A rounded box with no texture. `source` holds its radius and outline thickness as `f32`s.
    pub(crate) const KIND_BOX: u32 = 2 << 7;
    /// Four free corners with no texture, in `position`, `size`, `origin` and `source`: top left,
    /// top right, bottom left, bottom right. It is one segment of a line, whose half thickness is
    /// in `angle` and whose style is in the lowest flags: see `shapes/stroke.rs`.
    pub(crate) const KIND_QUAD: u32 = 3 << 7;
}

/// The bits of an instance's flags that come from its texture, as in `shaders/quad.wgsl`.
pub(crate) mod texture_flag {
    pub(crate) const LINEAR_TEXELS: u32 = 1 << 5;
    pub(crate) const STRAIGHT_TEXELS: u32 = 1 << 6;
    /// Above this is the texture's index while recording, and its slot once uploaded.
    pub(crate) const SHIFT: u32 = 12;
}

impl Instance {
    /// The texture's index, or 0 for a shape.
    #[inline(always)]
    pub(crate) fn texture(&self) -> u32 {
        self.flags >> texture_flag::SHIFT
    }

    #[inline(always)]
    pub(crate) fn in_slot(mut self, slot: u8) -> Self {
        self.flags =
            self.flags & ((1 << texture_flag::SHIFT) - 1) | u32::from(slot) << texture_flag::SHIFT;
        self
    }

    /// A shape's smooth edge reaches a pixel or two outside its [`bounds`](Self::bounds).
    #[inline(always)]
    pub(crate) fn is_shape(&self) -> bool {
        self.flags & flag::KIND >= flag::KIND_BOX
    }

    /// Bounds that hold the quad. A turned one gets those of its circle, which need no sine. They
    /// may hold NaN, but only if the quad is not drawn.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        let origin = match self.flags & flag::KIND {
            flag::KIND_QUAD => {
                return Bounds::around([
                    self.position,
                    self.size,
                    self.origin,
                    bytemuck::cast(self.source),
                ]);
            }
            flag::KIND_WIDE => Vec2::ZERO,
            _ => self.origin,
        };
        let (near, far) = (-origin, self.size - origin);
        let (min, max) = if self.angle == 0.0 {
            (near.min(far), near.max(far))
        } else {
            let radius = near.abs().max(far.abs()).length();
            (vec2(-radius, -radius), vec2(radius, radius))
        };
        Bounds { min: self.position + min, max: self.position + max }
    }
}
