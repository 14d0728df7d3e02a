//! `Texture2D`.

use super::{Body, damaged};
use crate::base::{Error, Image, Result};
use crate::formats::image::{Fits, Levels};
use crate::formats::texels::{Texels, level_sizes};
use std::borrow::Cow;

const ALPHA_8: Texels = Texels::Alpha(0);

pub(super) fn read(body: &mut Body<'_>, fits: Fits<'_>) -> Result<Levels> {
    let (header, format) = (body.header, body.data.i32()?);
    let texels = if header.is_xna_3 { xna_3(format) } else { xna_4(format) };
    let texels = texels.ok_or_else(|| unread(format))?;
    // From XNA 4.0 on the pipeline premultiplies. No file says if its author turned that off.
    let premultiplied = !header.is_xna_3 || matches!(format, 29 | 31);
    let (width, height, count) = (body.data.u32()?, body.data.u32()?, body.data.u32()? as usize);
    Image::check_size(width, height)?;
    fits(width, height)?;
    let sizes = level_sizes(width, height);
    if !(1..=sizes.len()).contains(&count) {
        return Err(damaged(format_args!("a {width}x{height} texture has {count} mip levels")));
    }
    let levels = sizes.take(count).map(|size @ [width, height]| {
        let (length, needed) = (body.data.u32()? as usize, texels.length(size));
        if length != needed {
            return Err(damaged(format_args!(
                "{width}x{height} texels of surface format {format} need {needed} bytes, not {length}"
            )));
        }
        let mut data = Cow::Borrowed(body.data.take(length)?);
        if header.is_xbox {
            texels.swap_bytes(data.to_mut());
        }
        Ok(texels.decode(size, &data)?.known_as(premultiplied))
    });
    levels.collect::<Result<_>>().map(Levels::new)
}

/// XNA 4.0's `SurfaceFormat`. FNA added 22 to 24, and MonoGame the others from 20 on.
fn xna_4(format: i32) -> Option<Texels> {
    Some(match format {
        0 | 30 => Texels::RGBA,
        1 => Texels::BGR565,
        2 => Texels::BGRA5551,
        3 => Texels::BGRA4444,
        4 | 33 | 70 => Texels::Bc1,
        5 | 34 => Texels::Bc2,
        6 | 22 | 35 => Texels::Bc3,
        9 => Texels::RGBA1010102,
        11 => Texels::RGBA64,
        12 => ALPHA_8,
        20 | 31 => Texels::BGRX,
        21 | 32 => Texels::BGRA,
        23 | 24 => Texels::Bc7,
        _ => return None,
    })
}

fn xna_3(format: i32) -> Option<Texels> {
    Some(match format {
        1 => Texels::BGRA,
        2 => Texels::BGRX,
        4 => Texels::RGBA,
        9 => Texels::BGR565,
        10 => Texels::BGRA5551,
        12 => Texels::BGRA4444,
        15 => ALPHA_8,
        28 => Texels::Bc1,
        29 | 30 => Texels::Bc2,
        31 | 32 => Texels::Bc3,
        33 => Texels::GREY,
        _ => return None,
    })
}

fn unread(format: i32) -> Error {
    let name = match format {
        50..=53 => " (PVRTC)",
        60 | 90..=95 => " (ETC)",
        80 | 81 => " (ATC)",
        _ => "",
    };
    Error::format(format!(
        "the texture's surface format, {format}{name}, is not read: build it for DesktopGL or \
         Windows, or with the texture format Color"
    ))
}
