//! A nine-slice picture's edges.

/// The widths of a nine-slice picture's fixed edges, in its own pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Borders {
    /// The left edge's width.
    pub left: u32,
    /// The top edge's height.
    pub top: u32,
    /// The right edge's width.
    pub right: u32,
    /// The bottom edge's height.
    pub bottom: u32,
}

impl Borders {
    /// Borders in the order left, top, right, bottom.
    pub const fn new(left: u32, top: u32, right: u32, bottom: u32) -> Self {
        Self { left, top, right, bottom }
    }

    /// The same width on all four sides.
    pub const fn all(width: u32) -> Self {
        Self::new(width, width, width, width)
    }
}
