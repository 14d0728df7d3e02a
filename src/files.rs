//! Reading and writing files, with errors that name them.

use crate::{Error, ErrorKind, Result};
use std::io::{self, Read};
use std::path::Path;

/// Above an uncompressed image of the largest size.
const MAX_FILE_BYTES: u64 = 1200 << 20;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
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
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let file = std::fs::File::open(path).map_err(failed)?;
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(failed)?;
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
impl crate::Image {
    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    ///
    /// # Errors
    /// If the file cannot be read or decoded. The message names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&read(path)?).map_err(|error| error.at(path.display()))
    }

    /// Writes the bytes, as they are, to a PNG file. For a translucent picture from a render
    /// target, call [`unpremultiplied`](Self::unpremultiplied) first.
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
