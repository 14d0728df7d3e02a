//! The file to show, and how to load it.

use spritebatch::{Alpha, Assets, GameResult, Gpu, Grid, Sheet, TextureOptions};
use std::io::Read;
use std::path::{Path, PathBuf};

#[derive(Clone, clap::Args)]
pub struct Source {
    /// A sheet or a font in any format. A plain picture is played as a strip of square frames
    pub file: PathBuf,
    /// Cut a plain picture into cells of this size, such as 16x24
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
    /// Reads the files afresh.
    pub fn load(&self, gpu: &Gpu, alpha: Alpha) -> GameResult<Sheet> {
        let path = self.file.display();
        let name = self.file.file_name().ok_or_else(|| format!("{path}: name a file"))?;
        let name = name.to_string_lossy();
        let assets = Assets::new(gpu, self.folder()).map_err(|error| format!("{path}: {error}"))?;
        let options = TextureOptions::new().alpha(alpha);
        if self.cell.is_none() && !is_picture(&self.file) {
            return Ok(assets.sheet_with(&name, options)?);
        }
        let picture = assets.texture_with(&name, options)?;
        let (width, height) = (picture.width(), picture.height());
        if self.cell.is_none() && !width.is_multiple_of(height) {
            return Err(format!(
                "{path}: {width}x{height} is not a strip of square frames: open the .json, .xml or \
                 .atlas file that goes with it, or give --cell WxH"
            )
            .into());
        }
        let grid = self.cell.unwrap_or(Grid::new(height, height));
        Ok(Sheet::grid(&picture, grid).map_err(|error| format!("{path}: {error}"))?)
    }

    /// Every file that went into the sheet.
    pub fn files(&self, sheet: &Sheet) -> Vec<PathBuf> {
        let folder = self.folder();
        sheet.files().map(|name| folder.join(name)).chain([self.file.clone()]).collect()
    }

    /// The file's folder, and all that is in it.
    pub fn neighbours(&self) -> Vec<PathBuf> {
        let entries = self.folder().read_dir().into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).chain([self.folder()]).collect()
    }

    /// Absolute, because `Assets` looks for a relative folder beside the program first.
    fn folder(&self) -> PathBuf {
        let file = std::path::absolute(&self.file).unwrap_or_else(|_| self.file.clone());
        file.parent().map(Path::to_owned).unwrap_or_default()
    }
}

fn is_picture(path: &Path) -> bool {
    let mut start = [0; 10];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && matches!(
            start,
            [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] | [b'B', b'M', .., 0, 0, 0, 0]
        )
}
