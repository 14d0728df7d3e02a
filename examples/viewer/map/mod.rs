//! Tiled's maps and LDtk's levels.

mod picture;
mod stage;
#[cfg(test)]
mod tests;

pub use stage::KEYS;

use super::source::Source;
use spritebatch::{Bounds, ErrorKind, GameOptions, GameResult, Gpu, Map};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(clap::Args)]
#[group(id = "map")]
pub struct Arguments {
    /// Write a map to this PNG at scale 1, with no parallax and no window
    #[arg(long, value_name = "OUT.png")]
    picture: Option<PathBuf>,
    /// The part of the map to write, in its pixels. The default is all of it
    #[arg(long, value_name = "X,Y,W,H", value_parser = view, allow_hyphen_values = true, requires = "picture")]
    view: Option<Bounds>,
    /// The moment of the map's animations to write
    #[arg(long, value_name = "MS", value_parser = time, requires = "picture")]
    time: Option<Duration>,
    /// A level of an LDtk project. The default is the first
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl Arguments {
    pub fn are_given(&self) -> bool {
        self.picture.is_some() || self.level.is_some()
    }
}

fn view(text: &str) -> Result<Bounds, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    match text.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, width, height]) if width.min(height) >= 1.0 => {
            Ok(Bounds::new(x, y, width, height))
        }
        _ => Err("write a corner and a size of at least one pixel, as in -16,0,320,180"),
    }
}

fn time(text: &str) -> Result<Duration, &'static str> {
    let ms = text.parse().ok().filter(|ms: &f64| ms.is_finite() && *ms >= 0.0);
    ms.map(|ms| Duration::from_nanos((ms * 1e6).round() as u64))
        .ok_or("write milliseconds, as in 250")
}

/// Sheets are XML and JSON too, so a file with neither editor's extension is told by its words.
pub fn is_map(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ["tmx", "tmj", "ldtk", "ldtkl", "tsx", "tsj"].iter().any(|known| extension == *known) {
        return true;
    }
    let mut bytes = Vec::new();
    let read = |file: std::fs::File| file.take(64 << 20).read_to_end(&mut bytes);
    path.is_file() && std::fs::File::open(path).and_then(read).is_ok() && {
        let text = String::from_utf8_lossy(&bytes);
        ["<map ", "\"tilesets\""].iter().any(|word| text.contains(word))
    }
}

pub fn run(source: Source, arguments: Arguments, frames: Option<u64>) -> GameResult {
    let Arguments { picture, view, time, level } = arguments;
    if let Some(path) = picture {
        let gpu = Gpu::headless()?;
        let map = load(&gpu, &source, level.as_deref())?;
        return Ok(picture::draw(&gpu, &map, view, time.unwrap_or_default())?.save(path)?);
    }
    let options = GameOptions::new(source.file.to_string_lossy()).size(1200, 720).live_reload(true);
    let (shown, first) = (source.clone(), level.clone());
    let result = spritebatch::run(options, move |context| {
        stage::Stage::new(context, shown, first.as_deref(), frames)
    });
    match result {
        Err(error) if error.kind() == ErrorKind::NoDisplay => {
            // A fault in the file matters more than the missing window.
            load(&Gpu::headless()?, &source, level.as_deref())?;
            Err(format!("{error}. With no window, use --picture OUT.png").into())
        }
        result => Ok(result?),
    }
}

fn load(gpu: &Gpu, source: &Source, level: Option<&str>) -> GameResult<Map> {
    let (assets, name) = source.open(gpu)?;
    Ok(level.map_or_else(|| assets.map(&name), |level| assets.level(&name, level))?)
}
