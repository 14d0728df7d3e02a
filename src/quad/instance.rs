//! The bytes that the device gets for each quad, and the shaders that read them.

use super::{Free, flag};
use crate::base::{Bounds, Color};
use bytemuck::{Pod, Zeroable};
use glam::{BVec2, IVec2, Vec2, ivec2};

/// One quad, in 48 bytes. Its corner `c`, from (0, 0) to (1, 1), lands at
/// `position + rotate(c * size - origin)`. The other kinds and forms use the fields
/// as `shape.rs`, `placed.rs`, `mesh.rs` and `animated.rs` say.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub(super) position: Vec2,
    pub(super) size: Vec2,
    pub(super) origin: Vec2,
    pub(super) angle: f32,
    pub(super) depth: f32,
    /// x, y, width and height, in the texture's texels.
    pub(super) source: [i16; 4],
    pub(super) tint: Color,
    pub(super) flags: u32,
}

/// Follows each instance of a run that has a clip or a value.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extra {
    pub(crate) value: [f32; 4],
    /// Min and max.
    pub(crate) clip: [Vec2; 2],
}

/// Follows each [`Extra`] of a run that repeats a part of a texture. It is in the texture's texels.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Window {
    /// What the quad shows, as x, y, width and height. It may reach far outside the picture.
    pub(crate) source: [f32; 4],
    /// The untrimmed picture. The instance's own source is the part of it that is stored.
    pub(crate) picture: [i16; 4],
    /// What lies beyond the picture, on each of its upright axes.
    pub(crate) address: [u32; 2],
}

/// How much the shader of a draw call can do. Each can draw all that those before it can, to the same pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Shader {
    /// Pictures.
    #[default]
    Plain,
    /// Fades a picture out at its trimmed sides.
    Trimmed,
    /// Pictures that lean or flash.
    Leaning,
    /// Filled upright rectangles with square corners, such as health bars.
    Bars,
    /// Other shapes, effects, the alpha cut-off, mipmaps and a host's texels.
    Rich,
    /// Clips and values.
    Extras,
    /// Regions that repeat, fractional sources, arcs and distance fields.
    Windows,
    /// Triangles, corner colours, intensities and turned clips.
    Meshes,
}

impl Shader {
    pub(crate) const ALL: [Self; 8] = {
        use Shader::*;
        [Plain, Trimmed, Leaning, Bars, Rich, Extras, Windows, Meshes]
    };

    /// The bytes from one instance to the next.
    pub(crate) const fn stride(self) -> usize {
        size_of::<Instance>()
            + match self {
                Self::Plain | Self::Trimmed | Self::Leaning | Self::Bars | Self::Rich => 0,
                Self::Extras => size_of::<Extra>(),
                Self::Windows => size_of::<Extra>() + size_of::<Window>(),
                Self::Meshes => size_of::<Extra>() + size_of::<Window>() + size_of::<Free>(),
            }
    }
}

impl Window {
    /// The numbers of a form that shows no window.
    pub(super) fn of_numbers(source: [f32; 4]) -> Self {
        Self { source, ..Self::default() }
    }
}

impl Extra {
    pub(crate) const NONE: Self =
        Self { value: [0.0; 4], clip: [Bounds::EVERYWHERE.min, Bounds::EVERYWHERE.max] };
}

impl Instance {
    #[inline(always)]
    pub(crate) fn depth(&self) -> f32 {
        self.depth
    }

    /// The number of its texture. A shape has none.
    #[inline(always)]
    pub(crate) fn texture(&self) -> Option<usize> {
        (self.kind() < flag::KIND_BOX).then_some((self.flags >> flag::TEXTURE_SHIFT) as usize)
    }

    #[inline(always)]
    pub(crate) fn with_texture(mut self, number: u32) -> Self {
        self.flags = self.flags & ((1 << flag::TEXTURE_SHIFT) - 1) | number << flag::TEXTURE_SHIFT;
        self
    }

    /// The same quad in a list of textures that has `count` more before its own.
    #[inline(always)]
    pub(crate) fn after_textures(mut self, count: u32) -> Self {
        self.flags += count << flag::TEXTURE_SHIFT;
        self
    }

    /// The same picture, with its source taken from its [`Window`].
    pub(crate) fn through_window(mut self) -> Self {
        self.flags = self.flags & !flag::TRIMMED | flag::KIND_WINDOW;
        self
    }

    pub(crate) fn make_additive(&mut self) {
        self.flags |= flag::ADDITIVE;
    }

    #[inline]
    pub(crate) fn is_additive(&self) -> bool {
        self.flags & flag::ADDITIVE != 0
    }

    /// The least shader that can draw it.
    #[inline(always)]
    pub(crate) fn shader(&self) -> Shader {
        match (self.kind(), self.form()) {
            (flag::KIND_PICTURE, _) if self.leans() => Shader::Leaning,
            (flag::KIND_PICTURE, _) if self.is_trimmed() => Shader::Trimmed,
            (flag::KIND_PICTURE, _) => Shader::Plain,
            (_, flag::FORM_MESH..=flag::FORM_PLACED) => Shader::Meshes,
            (flag::KIND_WINDOW, _) | (_, flag::FORM_PIE..) => Shader::Windows,
            _ => Shader::Rich,
        }
    }

    /// Its size, if it is a filled box with square corners that is not turned.
    #[inline]
    pub(crate) fn bar(&self) -> Option<Vec2> {
        let is_box = self.flags & (flag::KIND | flag::FORM | flag::LEANS) == flag::KIND_BOX;
        (is_box && self.angle == 0.0 && self.source == [0; 4]).then_some(self.size)
    }

    pub(crate) fn has_window(&self) -> bool {
        self.kind() == flag::KIND_WINDOW
    }

    #[inline(always)]
    pub(crate) fn is_trimmed(&self) -> bool {
        self.kind() == flag::KIND_PICTURE && self.flags & flag::TRIMMED != 0
    }

    /// Whether its tint leaves an opaque texel opaque.
    pub(crate) fn is_solid(&self) -> bool {
        self.tint.a == u8::MAX && !self.is_additive()
    }

    /// Two opposite corners of a picture's source.
    #[inline]
    pub(crate) fn source(&self) -> [IVec2; 2] {
        let [x, y, width, height] = self.source.map(i32::from);
        [ivec2(x, y), ivec2(x + width, y + height)]
    }

    /// In the batch's units. A line's is that of its bounds.
    #[inline(always)]
    pub(crate) fn area(&self) -> f32 {
        match self.kind() {
            flag::KIND_LINE => Bounds::around(self.line_corners()).size().element_product(),
            _ if self.leans() => self.size.perp_dot(self.origin).abs(),
            _ => self.size.element_product().abs(),
        }
    }

    /// If it is a picture that is not turned: its first and last corner, measured from `origin`, and
    /// the texels that lie there.
    pub(crate) fn upright(&self, origin: Vec2) -> Option<([Vec2; 2], [Vec2; 2])> {
        let turns = flag::TURNED_CLOCKWISE | flag::TURNED_COUNTER_CLOCKWISE;
        let [a, b] = self.source().map(|corner| corner.as_vec2());
        let flipped = BVec2::from([flag::FLIP_X, flag::FLIP_Y].map(|flag| self.flags & flag != 0));
        let corners =
            [-self.origin, self.size - self.origin].map(|arm| self.position - origin + arm);
        let texels = [Vec2::select(flipped, b, a), Vec2::select(flipped, a, b)];
        let is_upright = self.flags & (flag::KIND | flag::LEANS | turns) == 0 && self.angle == 0.0;
        is_upright.then_some((corners, texels))
    }

    /// Bounds that hold the quad, though a shape's smooth edge reaches a pixel or two further. A
    /// turned quad gets those of its circle, which need no sine. They hold NaN only if the quad is
    /// not drawn.
    #[inline(always)]
    pub(crate) fn bounds(&self) -> Bounds {
        let (mut near, mut far) = (-self.origin, self.size - self.origin);
        if self.flags & (flag::KIND | flag::TRIMMED | flag::LEANS) != 0 {
            // A trimmed side fades out over half a texel.
            let texels = self.source[2].unsigned_abs().min(self.source[3].unsigned_abs());
            let fade = f32::from(self.is_trimmed()) / (2.0 * f32::from(texels.max(1)));
            match (self.kind(), self.form()) {
                (_, flag::FORM_PLACED) => return Bounds::EVERYWHERE,
                (flag::KIND_LINE, _) => return Bounds::around(self.line_corners()),
                _ if self.is_mesh() => return Bounds::from_position_size(self.position, self.size),
                _ if self.leans() => return self.leaning_bounds(fade),
                _ => (near, far) = (near - self.size * fade, far + self.size * fade),
            }
        }
        let (min, max) = if self.angle == 0.0 {
            (near.min(far), near.max(far))
        } else {
            let radius = Vec2::splat(near.abs().max(far.abs()).length());
            (-radius, radius)
        };
        Bounds { min: self.position + min, max: self.position + max }
    }

    #[inline(always)]
    pub(super) fn kind(&self) -> u32 {
        self.flags & flag::KIND
    }

    #[inline(always)]
    pub(super) fn form(&self) -> u32 {
        flag::when(self.kind() != flag::KIND_PICTURE, self.flags & flag::FORM)
    }

    #[inline(always)]
    pub(super) fn leans(&self) -> bool {
        self.flags & flag::LEANS != 0
    }
}
