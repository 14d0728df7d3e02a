//! Finding a file by a name that people typed, in a folder or among embedded files.

use super::stamps::{Reads, Stamps};
use crate::base::{Error, ErrorKind, Result, lock};
use crate::formats::files;
#[cfg(feature = "image")]
use crate::formats::image;
use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;
use unicode_normalization::UnicodeNormalization;

pub(super) enum Source {
    Folder { root: PathBuf, listings: Listings, stamps: Stamps },
    Embedded { files: HashMap<String, &'static [u8]>, spellings: Spellings },
}

/// Names, under a form that leaves out their letter case and how their accents are encoded.
pub(super) struct Spellings(HashMap<String, Vec<String>>);

impl Spellings {
    fn new(names: impl Iterator<Item = String>) -> Self {
        let mut all: HashMap<_, Vec<_>> = HashMap::new();
        names.for_each(|name| all.entry(Self::fold(&name)).or_default().push(name));
        Self(all)
    }

    /// macOS stores "é" as a letter and a combining mark, and keyboards type it as one character.
    pub(super) fn fold(name: &str) -> String {
        name.to_lowercase().nfc().collect()
    }

    /// An exact match wins.
    fn find(&self, name: &str) -> Option<&str> {
        let known = self.0.get(&Self::fold(name))?.iter().map(String::as_str);
        known.min_by_key(|&known| (known != name, known))
    }
}

/// What each folder held when it last changed, so that a look-up does not list it anew.
#[derive(Default)]
pub(super) struct Listings(Mutex<HashMap<PathBuf, Listing>>);

struct Listing {
    changed: Option<SystemTime>,
    names: Arc<Spellings>,
}

impl Listings {
    /// The disk's spelling of a normalized name, as far as it exists.
    fn spell(&self, root: &Path, name: &str) -> String {
        let mut found = String::new();
        for part in name.split('/') {
            let folder = root.join(&found);
            // Windows and macOS find any spelling, but the cache needs one name for a file.
            let is_exact = cfg!(target_os = "linux") && folder.join(part).exists();
            let listing = if is_exact { None } else { self.of(&folder) };
            // A file that is newer than its folder's time shows is not in the listing.
            let spelling = listing.as_ref().and_then(|all| all.find(part)).unwrap_or(part);
            found += if found.is_empty() { "" } else { "/" };
            found += spelling;
        }
        found
    }

    fn of(&self, folder: &Path) -> Option<Arc<Spellings>> {
        let changed = folder.metadata().ok()?.modified().ok();
        let mut listings = lock(&self.0);
        if listings.get(folder).is_none_or(|listing| listing.changed != changed) {
            let entries = folder.read_dir().ok()?.flatten();
            let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
            listings
                .insert(folder.into(), Listing { changed, names: Arc::new(Spellings::new(names)) });
        }
        listings.get(folder).map(|listing| listing.names.clone())
    }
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
            Some(found) => Ok(Self::Folder {
                root: tried.swap_remove(found),
                listings: Listings::default(),
                stamps: Stamps::default(),
            }),
            None => Err(Error::new(
                ErrorKind::NotFound,
                format!("there is no asset folder {folder:?}: put it at one of {tried:?}"),
            )),
        }
    }

    pub(super) fn embedded(files: &[(&str, &'static [u8])]) -> Self {
        // Of two with one name, the first is kept.
        let files: HashMap<_, _> =
            files.iter().rev().map(|&(name, bytes)| (normalize(name), bytes)).collect();
        Self::Embedded { spellings: Spellings::new(files.keys().cloned()), files }
    }

    /// The file's own spelling of a normalized name.
    pub(super) fn locate(&self, name: &str) -> Option<String> {
        match self {
            Self::Embedded { spellings, .. } => spellings.find(name).map(str::to_owned),
            Self::Folder { root, listings, .. } => {
                Some(listings.spell(root, name)).filter(|found| root.join(found).is_file())
            }
        }
    }

    /// A folder's own spelling of a normalized name.
    #[cfg(feature = "sheets")]
    pub(super) fn locate_folder(&self, name: &str) -> Option<String> {
        match self {
            _ if name.is_empty() => None,
            Self::Embedded { files, .. } => {
                let (depth, folded) = (name.matches('/').count(), Spellings::fold(name));
                let folders = files.keys().filter_map(|file| {
                    file.match_indices('/').nth(depth).map(|(end, _)| &file[..end])
                });
                let alike = folders.filter(|folder| Spellings::fold(folder) == folded);
                alike.min_by_key(|&folder| (folder != name, folder)).map(str::to_owned)
            }
            Self::Folder { root, listings, .. } => {
                Some(listings.spell(root, name)).filter(|found| root.join(found).is_dir())
            }
        }
    }

    /// The files in a folder and down to `depth` folders below it, named from there, in no order.
    /// Hidden ones are left out, with what macOS adds to a zip.
    #[cfg(feature = "sheets")]
    pub(super) fn files_under(&self, folder: &str, depth: usize) -> Vec<String> {
        self.note_read(folder);
        let is_shown = |part: &str| !part.starts_with('.') && part != "__MACOSX";
        match self {
            Self::Embedded { files, .. } => {
                let prefix = format!("{folder}/");
                let names = files.keys().filter_map(|name| name.strip_prefix(&prefix));
                let names = names.filter(|name| name.split('/').all(is_shown));
                names.filter(|name| name.matches('/').count() <= depth).map(Into::into).collect()
            }
            Self::Folder { root, listings, .. } => {
                let (listing, mut found) = (listings.of(&root.join(folder)), Vec::new());
                let names = listing.iter().flat_map(|all| all.0.values().flatten());
                for name in names.filter(|name| is_shown(name)) {
                    let inner = normalize(&format!("{folder}/{name}"));
                    if root.join(&inner).is_file() {
                        found.push(name.clone());
                    } else if let Some(depth) = depth.checked_sub(1) {
                        let below = self.files_under(&inner, depth).into_iter();
                        found.extend(below.map(|file| format!("{name}/{file}")));
                    }
                }
                found
            }
        }
    }

    /// The real names of the files in a folder that have this extension, in order.
    #[cfg(all(feature = "sheets", feature = "bmfont"))]
    pub(super) fn files_in(&self, folder: &str, extension: &str) -> Vec<String> {
        let is_wanted = |name: &&String| files::has_extension(name, &[extension]);
        let mut names: Vec<_> = match self {
            Self::Embedded { files, .. } => files
                .keys()
                .filter(is_wanted)
                .filter(|name| files::split(name).0 == folder)
                .cloned()
                .collect(),
            Self::Folder { root, listings, .. } => {
                let listing = listings.of(&root.join(folder));
                let names = listing.iter().flat_map(|all| all.0.values().flatten());
                names.filter(is_wanted).map(|name| normalize(&format!("{folder}/{name}"))).collect()
            }
        };
        names.sort_unstable();
        names
    }

    /// Reads a file that [`locate`](Self::locate) found. One on disk may have `limit` bytes.
    pub(super) fn read(&self, name: &str, limit: u64) -> Result<Cow<'static, [u8]>> {
        self.note_read(name);
        let bytes = match self {
            Self::Folder { root, .. } => files::read(&root.join(name), limit).map(Cow::Owned),
            Self::Embedded { files, .. } => {
                let &bytes = files.get(name).ok_or_else(|| self.not_found(name, &[]))?;
                files::check_fetched(bytes).map(|()| Cow::Borrowed(bytes))
            }
        };
        bytes.map_err(|error| error.at(name))
    }

    /// Decodes a picture that [`locate`](Self::locate) found.
    #[cfg(feature = "image")]
    pub(super) fn image(&self, name: &str, fits: image::Fits<'_>) -> Result<image::Levels> {
        self.note_read(name);
        match self {
            Self::Folder { root, .. } => image::load(&root.join(name), fits),
            Self::Embedded { .. } => image::decode(&self.read(name, files::MAX_BYTES)?, fits)
                .map_err(|error| error.at(name)),
        }
    }

    /// Counts it among the files of the load under way.
    pub(super) fn note_read(&self, name: &str) {
        if let Self::Folder { root, stamps, .. } = self {
            stamps.note(root, name);
            Reads::add(|reads| reads.files.push(name.into()));
        }
    }

    /// Whether a file or a folder has changed since it was first read, or last asked about.
    pub(super) fn has_changed(&self, name: &str) -> bool {
        matches!(self, Self::Folder { root, stamps, .. } if stamps.has_changed(root, name))
    }

    pub(super) fn exists(&self) -> bool {
        !matches!(self, Self::Folder { root, .. } if !root.is_dir())
    }

    pub(super) fn not_found(&self, name: &str, extensions: &[&str]) -> Error {
        if let Self::Folder { root, listings, stamps } = self {
            let folder = listings.spell(root, name.rsplit_once('/').unwrap_or_default().0);
            Reads::add(|reads| {
                stamps.note(root, &folder);
                reads.searched.push(folder);
            });
        }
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
            Self::Folder { root, .. } => write!(f, "in {}", root.display()),
            Self::Embedded { files, .. } => write!(f, "among the {} embedded files", files.len()),
        }
    }
}
