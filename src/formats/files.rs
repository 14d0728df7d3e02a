//! Reading files, and taking their names apart.

use crate::base::{Error, ErrorKind, Result};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// The limit on any file: above an uncompressed image of the largest size.
pub(crate) const MAX_BYTES: u64 = 1200 << 20;
/// The limit on one that is parsed as text. A font for all of Chinese, or a sheet of 40,000
/// frames, takes about 10 MB.
#[cfg(any(feature = "image", feature = "ttf", feature = "effects"))]
pub(crate) const MAX_TEXT_BYTES: u64 = 64 << 20;

/// Opens a file of at most `limit` bytes. The caller puts its name to the error.
pub(crate) fn open(path: &Path, limit: u64) -> Result<BufReader<File>> {
    let failed = |error| io_error(path, "read", error);
    // Checked before opening, because opening a pipe can wait for ever.
    let metadata = path.metadata().map_err(failed)?;
    if !metadata.is_file() {
        return Err(Error::new(ErrorKind::Io, "this is a folder or a device: name a file"));
    }
    check_length(metadata.len(), limit)?;
    let mut file = BufReader::new(File::open(path).map_err(failed)?);
    check_fetched(file.fill_buf().map_err(failed)?)?;
    Ok(file)
}

/// All of a file that [`open`] accepts.
pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path, limit)?.read_to_end(&mut bytes).map_err(|error| io_error(path, "read", error))?;
    Ok(bytes)
}

pub(crate) fn check_length(bytes: u64, limit: u64) -> Result<()> {
    if bytes > limit {
        return Err(Error::too_large(format!(
            "{bytes} bytes are above the limit of {} MiB for such a file: split it",
            limit >> 20
        )));
    }
    Ok(())
}

/// A clone that was made without Git LFS has a short note in place of each large file.
pub(crate) fn check_fetched(start: &[u8]) -> Result<()> {
    if start.starts_with(b"version https://git-lfs") {
        let message = "this is a Git LFS pointer, not the file itself: run `git lfs pull`";
        return Err(Error::new(ErrorKind::Format, message));
    }
    Ok(())
}

pub(crate) fn io_error(path: &Path, verb: &str, error: io::Error) -> Error {
    if error.kind() == io::ErrorKind::NotFound {
        let full = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let message = format!("cannot {verb} it: no such file or folder (as {})", full.display());
        Error::new(ErrorKind::NotFound, message)
    } else {
        Error::new(ErrorKind::Io, format!("cannot {verb} it: {error}"))
    }
    .caused_by(error)
}

/// A name's folder, and its last part.
#[cfg(any(feature = "sheets", feature = "bmfont"))]
pub(crate) fn split(name: &str) -> (&str, &str) {
    name.rsplit_once(['/', '\\']).unwrap_or(("", name))
}

/// A name without its folder and its last extension.
#[cfg(any(feature = "sheets", feature = "bmfont"))]
pub(crate) fn stem(name: &str) -> &str {
    let (_, file) = split(name);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// Whether a name ends in one of these extensions, in any letter case.
#[cfg(any(feature = "image", feature = "ttf"))]
pub(crate) fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let (_, own) = name.rsplit_once('.').unwrap_or_default();
    extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension))
}
