//! Where files are.

use crate::gpu;
use spritebatch::*;
use std::path::{Path, PathBuf};

/// A path from the repository's root.
pub fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap().join(path)
}

/// The folder of other people's files, which `SPRITEBATCH_SAMPLES` names.
pub fn samples() -> PathBuf {
    let folder =
        std::env::var_os("SPRITEBATCH_SAMPLES").map_or(root("../shared/samples"), PathBuf::from);
    assert!(
        folder.join("expected.json").is_file(),
        "set SPRITEBATCH_SAMPLES: {folder:?} has no samples"
    );
    folder
}

/// A temporary folder of assets.
pub struct Folder(tempfile::TempDir);

impl Folder {
    #[expect(clippy::new_without_default, reason = "it makes a folder on disk")]
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn assets(&self) -> Assets {
        Assets::new(&gpu(), self.0.path()).unwrap()
    }

    pub fn load(&self, name: &str) -> Result<Sheet> {
        self.assets().sheet(name)
    }

    pub fn load_straight(&self, name: &str) -> Result<Sheet> {
        load_straight(self.0.path(), name)
    }
}

/// A sheet whose pixels stay exactly as the file has them.
pub fn load_straight(folder: &Path, name: &str) -> Result<Sheet> {
    Assets::new(&gpu(), folder)?.sheet_with(name, TextureOptions::new().alpha(Alpha::KeepStraight))
}

