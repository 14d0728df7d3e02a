//! Reading and writing files, with errors that name them.

use crate::base::{Error, ErrorKind, Result};
use std::io::{self, Read};
use std::path::Path;

/// Above an uncompressed image of the largest size.
const MAX_FILE_BYTES: u64 = 1200 << 20;

/// Enough for any header, and too little to be slow.
const START_BYTES: u64 = 4 << 20;

/// Judges a large file by its first bytes and its length, before memory is taken for the rest.
pub(crate) type Admit<'a> = &'a dyn Fn(&[u8], usize) -> Result<()>;

pub(crate) fn read(path: &Path, admit: Admit<'_>) -> Result<Vec<u8>> {
    let failed = |error| io_error(path, "read", error);
    // Checked before opening, because opening a pipe can wait for ever.
    let metadata = path.metadata().map_err(failed)?;
    if !metadata.is_file() {
        return Err(Error::new(ErrorKind::Io, "this is a folder or a device: name a file")
            .at(path.display()));
    }
    if metadata.len() > MAX_FILE_BYTES {
        let (size, limit) = (metadata.len() >> 20, MAX_FILE_BYTES >> 20);
        let message = format!("the file has {size} MiB, above the limit of {limit}: split it");
        return Err(Error::too_large(message).at(path.display()));
    }
    let file = std::fs::File::open(path).map_err(failed)?;
    let mut bytes = Vec::with_capacity(metadata.len().min(START_BYTES) as usize);
    (&file).take(START_BYTES).read_to_end(&mut bytes).map_err(failed)?;
    if metadata.len() > START_BYTES {
        admit(&bytes, metadata.len() as usize).map_err(|error| error.at(path.display()))?;
        bytes.reserve_exact(metadata.len() as usize - bytes.len());
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(failed)?;
    }
    Ok(bytes)
}

fn io_error(path: &Path, verb: &str, error: io::Error) -> Error {
    if error.kind() == io::ErrorKind::NotFound {
        let full = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let message = format!("cannot {verb} it: no such file or folder (as {})", full.display());
        Error::new(ErrorKind::NotFound, message)
    } else {
        Error::new(ErrorKind::Io, format!("cannot {verb} it: {error}"))
    }
    .at(path.display())
    .caused_by(error)
}

#[cfg(feature = "image")]
impl crate::base::Image {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    ///
    /// # Errors
    /// If the file cannot be read or decoded. The message names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_within(path.as_ref(), &|_, _| Ok(()))
    }

    pub(crate) fn load_within(path: &Path, fits: crate::formats::image::Fits<'_>) -> Result<Self> {
        let bytes = read(path, &|start, _| crate::formats::image::admit(start, fits))?;
        crate::formats::image::decode(&bytes, fits).map_err(|error| error.at(path.display()))
    }

    /// Writes a PNG file, as [`to_png`](Self::to_png) encodes it.
    ///
    /// # Errors
    /// If the name ends in another format's extension, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        if image::ImageFormat::from_path(path).is_ok_and(|format| format != image::ImageFormat::Png)
        {
            return Err(
                Error::invalid("only PNG is written: end the name in .png").at(path.display())
            );
        }
        std::fs::write(path, self.to_png()?).map_err(|error| io_error(path, "write", error))
    }
}
