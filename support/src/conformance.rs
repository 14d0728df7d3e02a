//! Judges pictures of the conformance scenes, by the rule in `tests/conformance/README.md`.

use crate::outliers;
use crate::replay::Result;
use spritebatch::Image;
use std::path::{Path, PathBuf};

/// Counts of pixels.
pub struct Verdict {
    /// Those that differ at all.
    pub differing: usize,
    /// Those that differ by more than the scene's tolerance.
    pub outliers: usize,
    pub allowed: usize,
}

impl Verdict {
    pub fn passes(&self) -> bool {
        self.outliers <= self.allowed
    }
}

/// The files in a folder's `scenes/`, by name.
pub fn scenes(folder: &Path) -> Result<Vec<PathBuf>> {
    let files = folder.join("scenes").read_dir()?.map(|file| Ok(file?.path()));
    let mut scenes = files.collect::<Result<Vec<_>>>()?;
    scenes.sort();
    Ok(scenes)
}

/// Compares a picture with the one in `expected/`, beside the scene's folder.
pub fn judge(scene: &Path, picture: &Image) -> Result<Verdict> {
    let json: serde_json::Value = serde_json::from_slice(&std::fs::read(scene)?)?;
    let tolerance = |key| json["tolerance"][key].as_f64().ok_or("the scene has no tolerance");
    let name = scene.file_name().ok_or("the scene is no file")?;
    let expected = scene.with_file_name("../expected").join(name).with_extension("png");
    let expected = Image::load(expected)?;
    Ok(Verdict {
        differing: outliers(picture, &expected, 0),
        outliers: outliers(picture, &expected, tolerance("channel")? as u8),
        allowed: (tolerance("share")? * expected.pixels().len() as f64) as usize,
    })
}
