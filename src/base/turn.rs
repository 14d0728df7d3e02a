//! How a picture lies on its page.

use glam::{IVec2, ivec2};

/// How a packer turned a picture to store it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Turn {
    /// It is upright.
    #[default]
    None,
    /// A quarter turn clockwise: its top-left corner is at the area's top right.
    Clockwise,
    /// A quarter turn counter-clockwise: its top-left corner is at the area's bottom left.
    CounterClockwise,
}

impl Turn {
    /// Converts a size between upright and as it is on the page, either way.
    pub(crate) fn size_of(self, size: IVec2) -> IVec2 {
        if self == Self::None { size } else { ivec2(size.y, size.x) }
    }
}
