//! Depth and stencil tests.

use wgpu::{CompareFunction, StencilFaceState, StencilOperation};

/// The depth and stencil tests: XNA's `DepthStencilState`.
///
/// On a target with no depth buffer the depth test does nothing, as in XNA. A stencil test on a
/// target with no stencil buffer is an error, and so is a write to a read-only buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct DepthStencil {
    pub(crate) compare: CompareFunction,
    pub(crate) write: bool,
    pub(crate) clockwise: StencilFaceState,
    pub(crate) counter_clockwise: StencilFaceState,
    pub(crate) reference: u8,
    pub(crate) read_mask: u8,
    pub(crate) write_mask: u8,
}

impl DepthStencil {
    /// No test and no write. What a batch has unless told otherwise.
    pub const NONE: Self = Self {
        compare: CompareFunction::Always,
        write: false,
        clockwise: StencilFaceState::IGNORE,
        counter_clockwise: StencilFaceState::IGNORE,
        reference: 0,
        read_mask: 255,
        write_mask: 255,
    };
    /// Draws where the depth is less or equal, and writes it: XNA's `Default`.
    pub const DEPTH_WRITE: Self = Self::NONE.depth(CompareFunction::LessEqual, true);
    /// Draws where the depth is less or equal, and does not write it: XNA's `DepthRead`.
    pub const DEPTH_READ: Self = Self::NONE.depth(CompareFunction::LessEqual, false);

    /// Marks the pixels that are drawn with `value` in the stencil buffer. With
    /// [`alpha_cutoff`](crate::BatchOptions::alpha_cutoff), a sprite's shape is the mask.
    pub const fn make_mask(value: u8) -> Self {
        Self::NONE.stencil(face(CompareFunction::Always, StencilOperation::Replace), value)
    }

    /// Draws only on the pixels that are marked with `value`.
    pub const fn inside_mask(value: u8) -> Self {
        Self::NONE.stencil(face(CompareFunction::Equal, StencilOperation::Keep), value)
    }

    /// Draws only on the pixels that are not marked with `value`.
    pub const fn outside_mask(value: u8) -> Self {
        Self::NONE.stencil(face(CompareFunction::NotEqual, StencilOperation::Keep), value)
    }

    /// Sets the depth test, and whether pixels that pass write their depth.
    pub const fn depth(mut self, compare: CompareFunction, write: bool) -> Self {
        (self.compare, self.write) = (compare, write);
        self
    }

    /// Sets the stencil test and its operations for all sprites, and the reference value.
    pub const fn stencil(mut self, test: StencilFaceState, reference: u8) -> Self {
        (self.clockwise, self.counter_clockwise, self.reference) = (test, test, reference);
        self
    }

    /// Gives counter-clockwise (mirrored) quads a stencil test of their own: XNA's two-sided mode.
    /// Call it after [`stencil`](Self::stencil).
    pub const fn counter_clockwise_stencil(mut self, test: StencilFaceState) -> Self {
        self.counter_clockwise = test;
        self
    }

    /// Limits the stencil bits that are compared and that are written.
    pub const fn stencil_bits(mut self, read: u8, write: u8) -> Self {
        (self.read_mask, self.write_mask) = (read, write);
        self
    }

    pub(crate) fn uses_depth(&self) -> bool {
        self.write || self.compare != CompareFunction::Always
    }

    pub(crate) fn uses_stencil(&self) -> bool {
        [self.clockwise, self.counter_clockwise] != [StencilFaceState::IGNORE; 2]
    }

    pub(crate) fn writes_stencil(&self) -> bool {
        let writes = |face: StencilFaceState| {
            [face.pass_op, face.fail_op, face.depth_fail_op] != [StencilOperation::Keep; 3]
        };
        self.write_mask != 0 && (writes(self.clockwise) || writes(self.counter_clockwise))
    }
}

impl Default for DepthStencil {
    fn default() -> Self {
        Self::NONE
    }
}

const fn face(compare: CompareFunction, pass_op: StencilOperation) -> StencilFaceState {
    StencilFaceState { compare, pass_op, ..StencilFaceState::IGNORE }
}
