//! Finding a file by a name that people typed, in a folder or among embedded files.

use crate::base::{Error, ErrorKind, Result};
use crate::formats::files;
#[cfg(feature = "image")]
use crate::formats::image;
use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub(super) enum Source {
    Folder(PathBuf),
    Embedded(Vec<(String, &'static [u8])>),
}

/// The parts of a name, with either kind of slash, and with `.` and `..` worked out as far as they can be.
pub(super) fn normalize(name: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in name.trim().split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

impl Source {
    /// The folder beside the executable, or else the package's, or else the current directory's.
    pub(super) fn folder(folder: &Path) -> Result<Self> {
        let beside = std::env::current_exe().ok().and_then(|exe| Some(exe.parent()?.to_owned()));
        // Cargo sets this for what it runs. A program in `target/` that was started by hand finds
        // its package by looking upwards.
        let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let above = (beside.iter().flat_map(|beside| beside.ancestors()))
            .find(|folder| folder.join("Cargo.toml").is_file())
            .map(Path::to_owned);
        let roots = [beside, package, above, std::env::current_dir().ok()];
        let mut tried: Vec<_> = roots.into_iter().flatten().map(|root| root.join(folder)).collect();
        tried.dedup();
        match tried.iter().position(|folder| folder.is_dir()) {
            Some(found) => Ok(Self::Folder(tried.swap_remove(found))),
            None => Err(Error::new(
                ErrorKind::NotFound,
                format!("there is no asset folder {folder:?}: put it at one of {tried:?}"),
            )),
        }
    }

    /// The file's own spelling of a normalized name. An exact match wins over one in another case.
    pub(super) fn locate(&self, name: &str) -> Option<String> {
        let same = |a: &str, b: &str| a.to_lowercase() == b.to_lowercase();
        match self {
            Self::Embedded(files) => {
                let names = || files.iter().map(|(name, _)| name);
                names()
                    .find(|known| *known == name)
                    .or_else(|| names().find(|known| same(known, name)))
                    .cloned()
            }
            Self::Folder(root) => {
                let mut found = String::new();
                for part in name.split('/') {
                    let folder = root.join(&found);
                    // Windows and macOS find any spelling, but the cache needs one name for a file.
                    let is_exact = cfg!(target_os = "linux") && folder.join(part).exists();
                    let spelling = if is_exact || part == ".." {
                        part.to_owned()
                    } else {
                        let entries = folder.read_dir().ok()?.flatten();
                        let names =
                            entries.filter_map(|entry| entry.file_name().into_string().ok());
                        names
                            .filter(|known| same(known, part))
                            .min_by_key(|known| (known != part, known.clone()))?
                    };
                    found = if found.is_empty() { spelling } else { format!("{found}/{spelling}") };
                }
                root.join(&found).is_file().then_some(found)
            }
        }
    }

    /// Reads a file that [`locate`](Self::locate) found. One on disk may have `limit` bytes.
    pub(super) fn read(&self, name: &str, limit: u64) -> Result<Cow<'static, [u8]>> {
        let bytes = match self {
            Self::Folder(root) => files::read(&root.join(name), limit).map(Cow::Owned),
            Self::Embedded(files) => {
                let file = files.iter().find(|(known, _)| known == name);
                let &(_, bytes) = file.ok_or_else(|| self.not_found(name, &[]))?;
                files::check_fetched(bytes).map(|()| Cow::Borrowed(bytes))
            }
        };
        bytes.map_err(|error| error.at(name))
    }

    /// Decodes a picture that [`locate`](Self::locate) found.
    #[cfg(feature = "image")]
    pub(super) fn image(&self, name: &str, fits: image::Fits<'_>) -> Result<crate::base::Image> {
        match self {
            Self::Folder(root) => image::load(&root.join(name), fits),
            Self::Embedded(_) => image::decode(&self.read(name, files::MAX_BYTES)?, fits)
                .map_err(|error| error.at(name)),
        }
    }

    pub(super) fn not_found(&self, name: &str, extensions: &[&str]) -> Error {
        let tried = match extensions {
            [] => String::new(),
            _ => format!(", even with .{} added", extensions.join(", .")),
        };
        Error::new(
            ErrorKind::NotFound,
            format!("there is no such file {self}{tried}: check the name"),
        )
        .at(name)
    }
}

impl std::fmt::Display for Source {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Folder(root) => write!(f, "in {}", root.display()),
            Self::Embedded(files) => write!(f, "among the {} embedded files", files.len()),
        }
    }
}
