//! Texels as graphics cards store them, which DDS and `.xnb` files hold as they are.

use crate::base::{Image, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Texels {
    /// A little-endian number of `bytes`, with masks for red, green, blue and alpha. A colour that
    /// has no mask is 0, and such an alpha is 255.
    Packed {
        bytes: usize,
        masks: [u64; 4],
    },
    /// One byte of alpha, over this grey.
    Alpha(u8),
    Bc1,
    Bc2,
    Bc3,
    Bc4,
    Bc5,
    Bc7,
}

const fn packed(bytes: usize, masks: [u64; 4]) -> Texels {
    Texels::Packed { bytes, masks }
}

impl Texels {
    pub const RGBA: Self = packed(4, [0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000]);
    pub const BGRA: Self = packed(4, [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000]);
    pub const BGRX: Self = packed(4, [0xFF_0000, 0xFF00, 0xFF, 0]);
    pub const BGR565: Self = packed(2, [0xF800, 0x7E0, 0x1F, 0]);
    pub const BGRA5551: Self = packed(2, [0x7C00, 0x3E0, 0x1F, 0x8000]);
    pub const BGRA4444: Self = packed(2, [0xF00, 0xF0, 0xF, 0xF000]);
    pub const RGBA1010102: Self = packed(4, [0x3FF, 0x3FF << 10, 0x3FF << 20, 3 << 30]);
    pub const RGBA64: Self = packed(8, [0xFFFF, 0xFFFF << 16, 0xFFFF << 32, 0xFFFF << 48]);
    pub const GREY: Self = packed(1, [0xFF, 0xFF, 0xFF, 0]);

    /// The side of a block in texels, and its bytes.
    fn block(self) -> (usize, usize) {
        match self {
            Self::Packed { bytes, .. } => (1, bytes),
            Self::Alpha(_) => (1, 1),
            Self::Bc1 | Self::Bc4 => (4, 8),
            Self::Bc2 | Self::Bc3 | Self::Bc5 | Self::Bc7 => (4, 16),
        }
    }

    /// The bytes of a level whose size has passed [`Image::check_size`].
    pub fn length(self, [width, height]: [u32; 2]) -> usize {
        let (side, bytes) = self.block();
        (width as usize).div_ceil(side) * (height as usize).div_ceil(side) * bytes
    }

    /// Converts from the Xbox 360's byte order.
    #[cfg(feature = "xnb")]
    pub fn swap_bytes(self, data: &mut [u8]) {
        let word = match self.block() {
            (1, bytes @ ..=4) => bytes,
            _ => 2,
        };
        data.chunks_exact_mut(word).for_each(<[u8]>::reverse);
    }

    /// `data` must have the level's [`length`](Self::length).
    pub fn decode(self, size @ [width, height]: [u32; 2], data: &[u8]) -> Result<Image> {
        let rgba = match self {
            Self::RGBA => data.to_vec(),
            Self::Packed { bytes, masks } => unpack(data, bytes, masks),
            Self::Alpha(grey) => data.iter().flat_map(|&alpha| [grey, grey, grey, alpha]).collect(),
            Self::Bc1 => self.expand(size, data, bcdec_rs::bc1),
            Self::Bc2 => self.expand(size, data, bcdec_rs::bc2),
            Self::Bc3 => self.expand(size, data, bcdec_rs::bc3),
            Self::Bc4 => self.expand(size, data, bc4),
            Self::Bc5 => self.expand(size, data, bc5),
            Self::Bc7 => self.expand(size, data, bcdec_rs::bc7),
        };
        Image::from_rgba(width, height, rgba)
    }

    fn expand(self, size: [u32; 2], data: &[u8], decode: fn(&[u8], &mut [u8], usize)) -> Vec<u8> {
        let [width, height] = size.map(|side| side as usize);
        let (block_bytes, pitch) = (self.block().1, width.next_multiple_of(4) * 4);
        let (mut rgba, mut band) = (vec![0; width * height * 4], vec![0; pitch * 4]);
        let bands = data.chunks_exact(width.div_ceil(4) * block_bytes);
        for (rows, blocks) in rgba.chunks_mut(width * 16).zip(bands) {
            for (column, block) in blocks.chunks_exact(block_bytes).enumerate() {
                decode(block, &mut band[column * 16..], pitch);
            }
            for (row, padded) in rows.chunks_exact_mut(width * 4).zip(band.chunks_exact(pitch)) {
                row.copy_from_slice(&padded[..width * 4]);
            }
        }
        rgba
    }
}

/// The size of each level of a full chain, from the largest down to one texel.
pub(super) fn level_sizes(width: u32, height: u32) -> impl ExactSizeIterator<Item = [u32; 2]> {
    let count = u32::BITS - width.max(height).leading_zeros();
    (0..count).map(move |level| [width, height].map(|side| (side >> level).max(1)))
}

fn unpack(data: &[u8], bytes: usize, masks: [u64; 4]) -> Vec<u8> {
    // Each channel's shift and largest value, and the byte for each value.
    let channels: [_; 4] = std::array::from_fn(|channel| {
        let mask = masks[channel];
        let bits = u64::BITS - mask.leading_zeros();
        let shift = (mask.trailing_zeros() % 64).max(bits.saturating_sub(16));
        let most = mask >> shift;
        let absent = if channel == 3 { 255 } else { 0 };
        let byte = |value: u64| (value * 255 + most / 2).checked_div(most).unwrap_or(absent) as u8;
        (shift, most, (0..=most).map(byte).collect::<Vec<_>>())
    });
    let mut rgba = Vec::with_capacity(data.len() / bytes * 4);
    for texel in data.chunks_exact(bytes) {
        let texel = texel.iter().rfold(0, |all, &byte| all << 8 | u64::from(byte));
        let byte =
            |(shift, most, table): &(u32, u64, Vec<u8>)| table[(texel >> shift & most) as usize];
        rgba.extend(channels.each_ref().map(byte));
    }
    rgba
}

fn bc4(block: &[u8], rgba: &mut [u8], pitch: usize) {
    let mut greys = [0; 16];
    bcdec_rs::bc4(block, &mut greys, 4, false);
    put(greys.map(|grey| [grey, grey, grey, 255]), rgba, pitch);
}

fn bc5(block: &[u8], rgba: &mut [u8], pitch: usize) {
    let mut pairs = [[0; 2]; 16];
    bcdec_rs::bc5(block, pairs.as_flattened_mut(), 8, false);
    put(pairs.map(|[red, green]| [red, green, 0, 255]), rgba, pitch);
}

fn put(block: [[u8; 4]; 16], rgba: &mut [u8], pitch: usize) {
    for (to, from) in rgba.chunks_mut(pitch).zip(block.as_flattened().chunks_exact(16)) {
        to[..16].copy_from_slice(from);
    }
}
