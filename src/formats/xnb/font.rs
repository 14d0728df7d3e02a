//! `SpriteFont`.

use super::{Body, TEXTURE, damaged, texture};
use crate::base::{Rect, Result};
use crate::formats::image::{Fits, Levels};

pub(crate) struct SpriteFont {
    pub page: Levels,
    /// Each one's character, bounds, cropping and kerning.
    pub glyphs: Vec<(char, Rect, Rect, [f32; 3])>,
    pub line_spacing: i32,
    pub spacing: f32,
    pub default_char: Option<char>,
}

pub(super) fn read(body: &mut Body<'_>, fits: Fits<'_>) -> Result<SpriteFont> {
    let found = body.next_type()?;
    if found != TEXTURE {
        return Err(damaged(format_args!("the font has {found} in place of its texture")));
    }
    let page = texture::read(body, fits)?;
    let mut rects = || body.list(|body| body.data.rect());
    let (bounds, cropping) = (rects()?, rects()?);
    let characters = body.list(Body::character)?;
    let (line_spacing, spacing) = (body.data.i32()?, body.data.f32()?);
    let kerning = body.list(|body| Ok([body.data.f32()?, body.data.f32()?, body.data.f32()?]))?;
    let default_char = (body.data.u8()? != 0).then(|| body.character()).transpose()?;
    let lengths = [characters.len(), bounds.len(), cropping.len(), kerning.len()];
    if lengths != [characters.len(); 4] {
        return Err(damaged(format_args!("the font's lists have the lengths {lengths:?}")));
    }
    let glyph = |index| (characters[index], bounds[index], cropping[index], kerning[index]);
    let glyphs = (0..characters.len()).map(glyph).collect();
    // XNA complains of a default that has no glyph only when a text needs it.
    let default_char = default_char.filter(|default| characters.contains(default));
    Ok(SpriteFont { page, glyphs, line_spacing, spacing, default_char })
}
