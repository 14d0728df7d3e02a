//! DirectDraw Surface files, with the old header or the DX10 one.

use super::image::{Fits, Levels};
use super::texels::{Texels, level_sizes};
use crate::base::{Error, Image, Result};

// The header's words, counting the magic number as 0.
const HEIGHT: usize = 3;
const WIDTH: usize = 4;
const LEVEL_COUNT: usize = 7;
const FLAGS: usize = 20;
const FOUR_CC: usize = 21;
const BITS: usize = 22;
const MASKS: usize = 23;
const CAPS_2: usize = 28;

const HAS_ALPHA: u32 = 0x1;
const ONLY_ALPHA: u32 = 0x2;
const HAS_FOUR_CC: u32 = 0x4;
const RGB: u32 = 0x40;
const PREMULTIPLIED: u32 = 0x8000;
const LUMINANCE: u32 = 0x2_0000;
const CUBE_OR_VOLUME: u32 = 0x200 | 0x20_0000;

/// A picture of only alpha is white, so that it takes a tint.
const ALPHA: Texels = Texels::Alpha(255);

pub(super) fn read(mut bytes: &[u8], fits: Fits<'_>) -> Result<Levels> {
    let header: [u32; 32] = words(&mut bytes)?;
    let (width, height) = (header[WIDTH], header[HEIGHT]);
    Image::check_size(width, height)?;
    fits(width, height)?;
    let mut is_flat = header[CAPS_2] & CUBE_OR_VOLUME == 0;
    let (texels, premultiplied) = match &header[FOUR_CC].to_le_bytes() {
        _ if header[FLAGS] & HAS_FOUR_CC == 0 => {
            (masked(&header)?, header[FLAGS] & PREMULTIPLIED != 0)
        }
        b"DX10" => {
            let [format, dimension, flags, layers, alpha_mode] = words(&mut bytes)?;
            is_flat &= dimension != 4 && flags & 4 == 0 && layers <= 1;
            (dxgi(format)?, alpha_mode & 7 == 2)
        }
        code => (four_cc(code)?, matches!(code, b"DXT2" | b"DXT4")),
    };
    if !is_flat {
        return Err(Error::format(
            "this DDS is a cube map, a volume or an array: save each picture as a 2D texture",
        ));
    }
    let sizes = level_sizes(width, height).take(header[LEVEL_COUNT].max(1) as usize);
    let levels = sizes.map(|size| {
        let data = bytes.split_off(..texels.length(size)).ok_or_else(cut_short)?;
        Ok(texels.decode(size, data)?.known_as(premultiplied))
    });
    levels.collect::<Result<_>>().map(Levels::new)
}

fn words<const N: usize>(bytes: &mut &[u8]) -> Result<[u32; N]> {
    let (words, _) = bytes.split_off(..N * 4).ok_or_else(cut_short)?.as_chunks();
    Ok(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
}

fn masked(header: &[u32; 32]) -> Result<Texels> {
    let (flags, bits) = (header[FLAGS], header[BITS]);
    let [red, green, blue, alpha] = std::array::from_fn(|index| header[MASKS + index].into());
    let alpha = if flags & (HAS_ALPHA | ONLY_ALPHA) == 0 { 0 } else { alpha };
    let bytes = bits as usize / 8;
    let is_grey = flags & LUMINANCE != 0 || flags & RGB != 0 && green | blue == 0;
    let grey = |mask, alpha| Texels::Packed { bytes, masks: [mask, mask, mask, alpha] };
    match bits {
        // Pillow writes masks that lie outside these pixels.
        8 if is_grey && (red != 0 || alpha == 0) && !(1..=0xFF).contains(&red) => Ok(Texels::GREY),
        16 if is_grey && alpha > 0xFFFF => Ok(grey(0xFF, 0xFF00)),
        8 if is_grey && red == 0 => Ok(ALPHA),
        8 | 16 | 24 | 32 if is_grey => Ok(grey(red, alpha)),
        8 | 16 | 24 | 32 if flags & RGB != 0 => {
            Ok(Texels::Packed { bytes, masks: [red, green, blue, alpha] })
        }
        8 if flags & (HAS_ALPHA | ONLY_ALPHA) != 0 => Ok(ALPHA),
        _ => Err(unread(format_args!("{bits} bits with the flags {flags:#x}"))),
    }
}

fn four_cc(code: &[u8; 4]) -> Result<Texels> {
    Ok(match code {
        b"DXT1" => Texels::Bc1,
        b"DXT2" | b"DXT3" => Texels::Bc2,
        b"DXT4" | b"DXT5" => Texels::Bc3,
        b"ATI1" | b"BC4U" => Texels::Bc4,
        b"ATI2" | b"BC5U" => Texels::Bc5,
        [36, 0, 0, 0] => Texels::RGBA64,
        [number, 0, 0, 0] => return Err(unread(format_args!("Direct3D's format {number}"))),
        _ => return Err(unread(code.escape_ascii())),
    })
}

/// Each run of numbers is a format's typeless, plain and sRGB kinds, whose bytes are alike.
fn dxgi(format: u32) -> Result<Texels> {
    Ok(match format {
        11 => Texels::RGBA64,
        24 => Texels::RGBA1010102,
        27..=29 => Texels::RGBA,
        49 => Texels::Packed { bytes: 2, masks: [0xFF, 0xFF00, 0, 0] },
        61 => Texels::GREY,
        65 => ALPHA,
        70..=72 => Texels::Bc1,
        73..=75 => Texels::Bc2,
        76..=78 => Texels::Bc3,
        79 | 80 => Texels::Bc4,
        82 | 83 => Texels::Bc5,
        85 => Texels::BGR565,
        86 => Texels::BGRA5551,
        87 | 90 | 91 => Texels::BGRA,
        88 | 92 | 93 => Texels::BGRX,
        97..=99 => Texels::Bc7,
        115 => Texels::BGRA4444,
        _ => return Err(unread(format_args!("DXGI's format {format}"))),
    })
}

fn unread(format: impl std::fmt::Display) -> Error {
    Error::format(format!(
        "the DDS image's texels ({format}) are not read: save it as RGBA8, DXT1 to DXT5 or BC7"
    ))
}

fn cut_short() -> Error {
    Error::format("the DDS image is cut short: export it again")
}
