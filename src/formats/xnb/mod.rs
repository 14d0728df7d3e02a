//! `.xnb`: what XNA's and MonoGame's content pipelines compile. Textures and fonts are read.

mod body;
mod font;
mod texture;
mod unpack;

pub(crate) use font::SpriteFont;

use super::image::{Fits, Levels};
use crate::base::{Error, Result};
use body::Body;

const TEXTURE: &str = "Texture2D";
const FONT: &str = "SpriteFont";
const CURE: &str = "build or copy it again";

pub(super) fn texture(file: &[u8], fits: Fits<'_>) -> Result<Levels> {
    object(file, TEXTURE, |body| texture::read(body, fits))
}

pub(crate) fn font(file: &[u8], fits: Fits<'_>) -> Result<SpriteFont> {
    object(file, FONT, |body| font::read(body, fits))
}

/// Whether the file says that it holds a font.
pub(crate) fn is_font(file: &[u8]) -> bool {
    object(file, FONT, |_| Ok(())).is_ok()
}

fn object<T>(
    file: &[u8],
    wanted: &str,
    read: impl FnOnce(&mut Body<'_>) -> Result<T>,
) -> Result<T> {
    let (header, bytes) = unpack::unpack(file)?;
    let mut body = Body::new(header, &bytes)?;
    let found = body.next_type()?;
    let cure = match &*found {
        _ if found == wanted => return read(&mut body),
        TEXTURE => "load it as a texture",
        FONT => "load it as a font",
        _ => "only Texture2D and SpriteFont are read, so use the file that it was built from",
    };
    Err(Error::format(format!("this .xnb holds the type {found}, not {wanted}: {cure}")))
}

fn damaged(how: impl std::fmt::Display) -> Error {
    Error::format(format!("the .xnb is damaged or cut short ({how}): {CURE}"))
}
