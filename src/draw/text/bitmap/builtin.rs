//! The built-in pixel font.

use super::{BitmapFace, Cell, Page};
use crate::base::{Color, Image, Rect, Result};
use crate::draw::Font;
use crate::gpu::Gpu;
use glam::vec2;

/// Paragraphs of glyphs side by side: a line of characters, then their rows from the cap line down.
const DRAWINGS: &str = include_str!("builtin.txt");

/// Each accent's two rows, the letters that have it, and the same letters without.
const ACCENTS: [([&str; 2], &str, &str); 7] = [
    (["#.", ".#"], "ÀÈÌÒÙàèìòù", "AEIOUaeıou"),
    ([".#", "#."], "ÁÉÍÓÚÝáéíóúý", "AEIOUYaeıouy"),
    ([".#.", "#.#"], "ÂÊÎÔÛâêîôû", "AEIOUaeıou"),
    ([".#.#", "#.#."], "ÃÑÕãñõ", "ANOano"),
    (["...", "#.#"], "ÄËÏÖÜŸäëïöüÿ", "AEIOUYaeıouy"),
    (["###", "#.#"], "Åå", "Aa"),
    (["#.#", ".#."], "ŠŽšž", "SZsz"),
];

const LINE_HEIGHT: usize = 10;
const BASELINE: usize = 8;
const SPACE: f32 = 3.0;
const CELL_WIDTH: usize = 8;
const COLUMNS: usize = 16;
/// Texels per font pixel. With these the default linear filter is sharp at whole scales up to 4.
const TEXELS: usize = 4;

/// Rows of `#` and `.` from the top of the line.
type Drawing = Vec<String>;

impl Font {
    /// A small proportional pixel font that needs no file: capitals 7 pixels high on lines of 10,
    /// with digits of equal width. It has ASCII, the letters of western European languages, and
    /// common punctuation. Each call makes a texture, so keep the font.
    ///
    /// # Errors
    /// If the device cannot make a 512x512 texture.
    pub fn builtin(gpu: &Gpu) -> Result<Self> {
        let glyphs = drawings();
        let size = [COLUMNS * CELL_WIDTH, glyphs.len().div_ceil(COLUMNS) * (LINE_HEIGHT + 1)];
        let [width, height] = size.map(|side| side * TEXELS);
        let mut page = Image::new(width as u32, height as u32, Color::TRANSPARENT)?;
        let mut face = BitmapFace::new(Vec::new(), LINE_HEIGHT as f32);
        for (index, (character, rows)) in glyphs.iter().enumerate() {
            let corner = [index % COLUMNS * CELL_WIDTH, index / COLUMNS * (LINE_HEIGHT + 1)];
            face.insert(*character, paint(&mut page, corner, rows));
        }
        face.insert(' ', Cell { advance: SPACE, ..Cell::default() });
        face.baseline = BASELINE as f32;
        face.texel = 1.0 / TEXELS as f32;
        face.pages.push(Page::new(gpu, &page)?);
        face.set_replacement(gpu, None)?;
        Self::of_bitmap(face)
    }
}

fn drawings() -> Vec<(char, Drawing)> {
    let mut glyphs = Vec::new();
    let mut lines = DRAWINGS.lines();
    while let Some(characters) = lines.next() {
        let first = glyphs.len();
        glyphs.extend(characters.chars().filter(|&c| c != ' ').map(|c| (c, vec![String::new()])));
        for line in lines.by_ref().take_while(|line| !line.is_empty()) {
            for ((_, rows), row) in glyphs[first..].iter_mut().zip(line.split_whitespace()) {
                rows.push(row.into());
            }
        }
    }
    for (accent, letters, plain) in ACCENTS {
        for (letter, plain) in letters.chars().zip(plain.chars()) {
            let base = glyphs.iter().find(|(character, _)| *character == plain);
            glyphs.extend(base.map(|(_, rows)| (letter, accented(rows, plain, accent))));
        }
    }
    glyphs
}

/// The accent takes the top two rows of the line, so a capital gives up two of its own.
fn accented(rows: &Drawing, plain: char, accent: [&str; 2]) -> Drawing {
    let width = rows[1].len();
    let kept: &[usize] = match plain {
        'Y' => &[1, 3, 4, 6, 7],
        'A'..='Z' => &[1, 2, 4, 6, 7],
        _ => &[3, 4, 5, 6, 7, 8, 9],
    };
    let accent = accent.map(|row| format!("{row:.^width$}"));
    let letter = kept.iter().filter_map(|&row| rows.get(row).cloned());
    accent.into_iter().chain([String::new()]).chain(letter).collect()
}

fn paint(page: &mut Image, [left, top]: [usize; 2], rows: &Drawing) -> Cell {
    let pitch = page.width() as usize;
    for (y, row) in rows.iter().enumerate() {
        for (x, _) in row.match_indices('#') {
            for line in (top + y) * TEXELS..(top + y + 1) * TEXELS {
                page.pixels_mut()[line * pitch + (left + x) * TEXELS..][..TEXELS]
                    .fill(Color::WHITE);
            }
        }
    }
    let (width, height) = (rows[1].len(), rows.len());
    let [x, y, w, h] = [left, top, width, height].map(|pixels| (pixels * TEXELS) as i32);
    Cell {
        source: Rect::new(x, y, w, h),
        size: vec2(width as f32, height as f32),
        advance: width as f32 + 1.0,
        ..Cell::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_is_a_distinct_rectangle_that_fits_its_cell() {
        let glyphs = drawings();
        for (index, (character, rows)) in glyphs.iter().enumerate() {
            let width = rows[1].len();
            assert!(
                width < CELL_WIDTH && (BASELINE..=LINE_HEIGHT).contains(&rows.len()),
                "{character}"
            );
            assert!(rows.iter().all(|row| row.is_empty() || row.len() == width), "{character}");
            let twin =
                glyphs[..index].iter().find(|other| other.0 == *character || other.1 == *rows);
            assert_eq!(twin, None, "{character}");
        }
    }
}
