//! The file to show, and how to load it.

use crate::font::{has_extension, start_of};
use spritebatch::{Alpha, Assets, GameResult, Gpu, Grid, Sheet, Texture, TextureOptions};
use std::path::{Path, PathBuf};

#[derive(Clone, clap::Args)]
pub struct Source {
    /// A sheet, a folder of numbered pictures, a font or a map. A picture is played if it is a strip
    pub file: PathBuf,
    /// Cut a plain picture into cells of this size, such as 16x24. With --text they are glyphs
    #[arg(long, value_name = "WxH", value_parser = cell)]
    pub cell: Option<Grid>,
}

fn cell(text: &str) -> Result<Grid, &'static str> {
    let sides = text.split_once(['x', 'X']);
    let grid = sides
        .and_then(|(width, height)| Some(Grid::new(width.parse().ok()?, height.parse().ok()?)));
    grid.ok_or("write a width and a height, as in 16x24")
}

impl Source {
    /// New assets for the file's folder, and its name there.
    pub fn open(&self, gpu: &Gpu) -> GameResult<(Assets, String)> {
        let path = self.file.display();
        let name = self.file.file_name().ok_or_else(|| format!("{path}: name a file"))?;
        let assets = Assets::new(gpu, self.folder()).map_err(|error| format!("{path}: {error}"))?;
        Ok((assets, name.to_string_lossy().into()))
    }

    /// Takes what [`open`](Self::open) gave. A plain picture is read and cut afresh.
    pub fn load(&self, (assets, name): &(Assets, String), alpha: Alpha) -> GameResult<Sheet> {
        let path = self.file.display();
        let options = TextureOptions::new().alpha(alpha);
        if self.cell.is_none() && !is_picture(&self.file) {
            return Ok(assets.sheet_with(name, options)?);
        }
        let image = assets.image(name)?;
        // Compiled textures are premultiplied.
        let image = if alpha == Alpha::KeepStraight { image.unpremultiplied() } else { image };
        let picture = Texture::from_image(assets.gpu(), &image, options)
            .map_err(|error| format!("{path}: {error}"))?;
        let (width, height) = (picture.width(), picture.height());
        let cell_width = if width.is_multiple_of(height) { height } else { width };
        let grid = self.cell.unwrap_or(Grid::new(cell_width, height));
        Ok(Sheet::grid(&picture, grid).map_err(|error| format!("{path}: {error}"))?)
    }

    /// Absolute, because `Assets` looks for a relative folder beside the program first.
    fn folder(&self) -> PathBuf {
        let file = std::path::absolute(&self.file).unwrap_or_else(|_| self.file.clone());
        file.parent().map(Path::to_owned).unwrap_or_default()
    }
}

/// Whether it is a picture with no frames or borders of its own.
pub fn is_picture(path: &Path) -> bool {
    let start = start_of(path);
    let has = |chunk: &[u8]| start.windows(4).any(|found| found == chunk);
    match start[..] {
        _ if path.to_string_lossy().to_lowercase().ends_with(".9.png") => false,
        [0x89, b'P', b'N', b'G', ..] => !has(b"acTL"),
        [b'R', b'I', b'F', b'F', ..] => !has(b"ANIM"),
        [0xFF, 0xD8, 0xFF, ..] | [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => true,
        _ => has_extension(path, &["xnb", "tga", "dds", "qoi"]),
    }
}
