//! What a cell holds.

use crate::base::Flip;
use std::num::NonZeroU32;

/// One of a map's tiles, and how it is mirrored and turned. It takes four bytes.
///
/// Tiles are numbered from 0 across all the tilesets of a map. In a map that is made from a sheet,
/// the number is the frame's index. In one from an editor, [`Map::tile`](crate::Map::tile) finds it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile(NonZeroU32);

// The same bits as in Tiled's files.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;
const THIRD_TURN: u32 = 1 << 28;

impl Tile {
    pub(crate) const FLAGS: u32 = FLIP_X | FLIP_Y | TRANSPOSED | THIRD_TURN;

    /// The tile of this number, upright.
    #[inline]
    pub const fn new(number: u32) -> Self {
        let most = !Self::FLAGS - 1;
        Self(NonZeroU32::MIN.saturating_add(if number < most { number } else { most }))
    }

    /// Its number, however it is mirrored or turned.
    #[inline]
    pub const fn number(self) -> u32 {
        (self.bits() & !Self::FLAGS) - 1
    }

    /// How it is mirrored.
    #[inline]
    pub const fn flip(self) -> Flip {
        [Flip::None, Flip::Vertical, Flip::Horizontal, Flip::Both][(self.bits() >> 30) as usize]
    }

    /// The same tile, mirrored in this way.
    #[must_use]
    #[inline]
    pub fn with_flip(self, flip: Flip) -> Self {
        self.with(FLIP_X, flip.axes().x).with(FLIP_Y, flip.axes().y)
    }

    /// Whether x and y are swapped before it is mirrored. With a horizontal flip, that is a quarter
    /// turn clockwise. On a hexagonal map, see [`sixths`](Self::sixths) instead.
    #[inline]
    pub const fn is_transposed(self) -> bool {
        self.bits() & TRANSPOSED != 0
    }

    /// The same tile, [transposed](Self::is_transposed) or not.
    #[must_use]
    #[inline]
    pub fn with_transposed(self, is_transposed: bool) -> Self {
        self.with(TRANSPOSED, is_transposed)
    }

    /// On a hexagonal map, the sixths of a turn that it is turned clockwise after it is mirrored,
    /// from 0 to 3.
    #[inline]
    pub const fn sixths(self) -> u32 {
        self.is_transposed() as u32 + 2 * (self.bits() & THIRD_TURN != 0) as u32
    }

    /// The same tile, turned by these [`sixths`](Self::sixths). Each half turn becomes a flip.
    #[must_use]
    pub fn with_sixths(self, sixths: u32) -> Self {
        let halved = Self::from_bits(self.bits() ^ (FLIP_X | FLIP_Y)).filter(|_| sixths % 6 >= 3);
        halved.unwrap_or(self).with(TRANSPOSED, sixths % 3 == 1).with(THIRD_TURN, sixths % 3 == 2)
    }

    /// An empty cell is 0.
    #[inline]
    pub(crate) fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).map(Self)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn with(self, flags: u32, is_set: bool) -> Self {
        Self::from_bits(self.bits() & !flags | if is_set { flags } else { 0 }).unwrap_or(self)
    }
}

impl std::fmt::Debug for Tile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Tile({}, {:?}, turn bits {})", self.number(), self.flip(), self.sixths())
    }
}
