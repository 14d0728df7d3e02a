//! Fonts that are only a picture: XNA's font textures, and grids of glyphs.

use super::image::{self, Fits};
use crate::base::{Color, Error, Image, Rect, Result};

/// As many as XNA has characters.
const MAX_GLYPHS: usize = 65_536;

/// Decodes the picture. XNA's font tools write BMPs whose fourth byte is alpha, though their
/// header says that it is padding.
pub(crate) fn decode(bytes: &[u8], fits: Fits<'_>) -> Result<Image> {
    let mut picture = image::decode(bytes, fits)?.first;
    let word = |at: usize| bytes.get(at..)?.first_chunk().map(|word| i32::from_le_bytes(*word));
    let (width, count) = (picture.width() as usize, picture.pixels().len());
    // One plane of 32 bits, and no compression or masks.
    if bytes.starts_with(b"BM")
        && (word(26), word(30)) == (Some(32 << 16 | 1), Some(0))
        && let Some(data) = word(10).and_then(|at| bytes.get(at as usize..)?.get(..count * 4))
        && data.chunks_exact(4).any(|pixel| pixel[3] != 0)
    {
        let mut rows: Vec<_> = data.chunks_exact(width * 4).collect();
        if word(22) > Some(0) {
            rows.reverse();
        }
        let stored = rows.iter().flat_map(|row| row.chunks_exact(4));
        picture.pixels_mut().iter_mut().zip(stored).for_each(|(pixel, bgra)| pixel.a = bgra[3]);
    }
    Ok(picture)
}

/// The areas between magenta lines, in reading order.
pub(crate) fn marked_glyphs(picture: &Image) -> Result<Vec<Rect>> {
    let (width, height) = (picture.width(), picture.height());
    let is_line = |x, y| picture.pixel(x, y).is_none_or(|pixel| pixel == Color::MAGENTA);
    let unmarked = || {
        Error::format(
            "this is an image with no glyphs between opaque magenta lines, as an XNA font texture \
             has: name the descriptor (.fnt) that goes with it, or use `Assets::grid_font`",
        )
    };
    if !is_line(0, 0) {
        return Err(unmarked());
    }
    let mut glyphs = Vec::new();
    for (x, y) in (1..height).flat_map(|y| (1..width).map(move |x| (x, y))) {
        if is_line(x, y) || !is_line(x - 1, y) || !is_line(x, y - 1) {
            continue;
        }
        if glyphs.len() == MAX_GLYPHS {
            return Err(Error::too_large(format!(
                "there are more glyphs than the limit of {MAX_GLYPHS}: split the font"
            )));
        }
        let across = (x..).take_while(|&x| !is_line(x, y)).count();
        let down = (y..).take_while(|&y| !is_line(x, y)).count();
        glyphs.push(Rect::new(x as i32, y as i32, across as i32, down as i32));
    }
    if glyphs.is_empty() { Err(unmarked()) } else { Ok(glyphs) }
}

/// The picture with nothing around its glyphs. Magenta is cleared, and opaque grey glyphs on
/// black become white ones with that coverage.
pub(crate) fn page(mut picture: Image, first_glyph: Rect) -> Image {
    let background = picture.pixel(first_glyph.x as u32, first_glyph.y as u32);
    let others = || picture.pixels().iter().filter(|&&pixel| pixel != Color::MAGENTA);
    let is_coverage = background == Some(Color::BLACK)
        && others().all(|pixel| *pixel == Color::rgb(pixel.r, pixel.r, pixel.r))
        && others().any(|pixel| pixel.r > 0);
    for pixel in picture.pixels_mut() {
        if *pixel == Color::MAGENTA {
            *pixel = Color::TRANSPARENT;
        } else if is_coverage {
            pixel.a = pixel.r;
        }
    }
    if is_coverage { picture.known_as(true) } else { picture }
}
