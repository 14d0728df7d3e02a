//! Loading fonts that are only a picture.

use super::{Assets, IMAGE_EXTENSIONS};
use crate::base::{Error, Image, Rect, Result};
use crate::draw::{Font, FontMetrics, Glyph, Grid};
use crate::formats::{files, picture_font};
use crate::gpu::{Texture, TextureOptions};

impl Assets {
    /// An XNA font texture, whose glyphs lie between opaque magenta lines, for these characters in
    /// reading order. [`font`](Self::font) loads one that starts at the space and counts up.
    ///
    /// # Errors
    /// If the file is missing or damaged, or has fewer glyphs than there are characters.
    pub fn texture_font(&self, name: &str, characters: &str) -> Result<Font> {
        self.picture_font(name, None, characters)
    }

    /// A font whose glyphs are the cells of a grid, for these characters in reading order. Each is
    /// as wide as its cell. Magenta is transparent, and grey on opaque black is coverage.
    ///
    /// ```no_run
    /// # use spritebatch::{Assets, Gpu, Grid};
    /// # let assets = Assets::new(&Gpu::headless()?, "assets")?;
    /// let digits = assets.grid_font("digits", Grid::new(6, 8), "0123456789")?;
    /// let ascii = assets.grid_font("ascii", Grid::new(8, 8), &String::from_iter(' '..='~'))?;
    /// # Ok::<(), spritebatch::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file is missing or damaged, or has fewer cells than there are characters.
    pub fn grid_font(&self, name: &str, grid: Grid, characters: &str) -> Result<Font> {
        self.picture_font(name, Some(grid), characters)
    }

    fn picture_font(&self, name: &str, grid: Option<Grid>, characters: &str) -> Result<Font> {
        // No file's name has a NUL in it.
        let key = |name: &str| format!("{name}\0{grid:?}\0{characters}");
        self.cached(&key(name), None, || {
            let name = self.find(name, IMAGE_EXTENSIONS)?;
            let (key, characters) = (key(&name), characters.to_owned());
            self.watched(&key, None, move |assets: &Self| {
                let bytes = assets.0.source.read(&name, files::MAX_BYTES)?;
                assets.listed_font(&bytes, grid, &characters).map_err(|error| error.at(&name))
            })
        })
    }

    fn listed_font(&self, bytes: &[u8], grid: Option<Grid>, characters: &str) -> Result<Font> {
        let picture = picture_font::decode(bytes, &|x, y| self.gpu().check_size(x, y))?;
        let glyphs = match grid {
            Some(grid) => grid.cells(picture.rect().size().as_uvec2())?.collect(),
            None => picture_font::marked_glyphs(&picture)?,
        };
        let (room, count) = (glyphs.len(), characters.chars().count());
        if !(1..=room).contains(&count) {
            return Err(Error::invalid(format!(
                "the picture has {room} glyphs, and {count} characters were given: list one for \
                 each glyph, in reading order"
            )));
        }
        self.font_of(picture, &glyphs[..count], characters.chars())
    }

    pub(super) fn marked_font(
        &self,
        bytes: &[u8],
        characters: impl Iterator<Item = char>,
    ) -> Result<Font> {
        let picture = picture_font::decode(bytes, &|x, y| self.gpu().check_size(x, y))?;
        let glyphs = picture_font::marked_glyphs(&picture)?;
        self.font_of(picture, &glyphs, characters)
    }

    /// There must be a glyph.
    fn font_of(
        &self,
        picture: Image,
        areas: &[Rect],
        characters: impl Iterator<Item = char>,
    ) -> Result<Font> {
        let picture = picture_font::page(picture, areas[0]);
        let page = Texture::from_image(self.gpu(), &picture, TextureOptions::new())?;
        let line_height = areas.iter().map(|area| area.size().y).fold(1.0, f32::max);

        // A picture of only digits or letters still has to set words apart.
        let space = Glyph::new(' ', Rect::default()).kerning(0.0, areas[0].size().x, 0.0);
        let glyphs = characters.zip(areas).map(|(character, &area)| Glyph::new(character, area));
        Font::from_page(
            &page,
            Some(&picture),
            [space].into_iter().chain(glyphs),
            FontMetrics::new(line_height),
        )
    }
}
