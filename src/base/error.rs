//! The one error type.

use std::fmt;

/// A `Result` whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in a message that names the file, the value and the cure.
///
/// `Debug` prints the message too, so that returning an `Error` from `main` reads well.
pub struct Error {
    kind: ErrorKind,
    message: String,
    source: Option<Box<dyn std::error::Error + Send + Sync>>,
}

/// The broad cause of an [`Error`], for programs that react to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no usable graphics adapter.
    NoAdapter,
    /// The device could not be made, was lost, ran out of memory, or failed a request.
    Device,
    /// There is no display to open a window on.
    NoDisplay,
    /// The window or its surface failed.
    Window,
    /// A file, or something asked for by name, does not exist.
    NotFound,
    /// A file could not be read or written.
    Io,
    /// A file is damaged, or is not in a format that the crate reads.
    Format,
    /// An argument, or a combination of them, cannot be used.
    InvalidInput,
    /// A stated size limit was passed.
    TooLarge,
    /// An effect's WGSL is wrong.
    Shader,
    /// The game's own code returned an error. The message has its words, and its causes'.
    Game,
}

impl Error {
    /// The broad cause.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), source: None }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    #[cfg(any(feature = "image", feature = "ttf"))]
    pub(crate) fn format(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Format, message)
    }

    /// Keeps `source` for downcasting. The message should already say what it says.
    pub(crate) fn caused_by(
        mut self,
        source: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Self {
        self.source = Some(source.into());
        self
    }

    /// Puts the place where this happened, usually a file's name, before the message.
    pub(crate) fn at(mut self, place: impl fmt::Display) -> Self {
        self.message = format!("{place}: {}", self.message);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.source.as_deref().map(|source| source as _)
    }
}

/// For a caller's own reading of files, as in the callback of `Font::from_bmfont`.
impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        let missing = error.kind() == std::io::ErrorKind::NotFound;
        let kind = if missing { ErrorKind::NotFound } else { ErrorKind::Io };
        Self::new(kind, error.to_string()).caused_by(error)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::error::Error as _;
    use std::io;

    #[test]
    fn a_callers_io_error_keeps_its_kind_and_message() {
        let error = Error::from(io::Error::new(io::ErrorKind::NotFound, "not in the archive"));
        assert_eq!(
            (error.kind(), &*error.to_string()),
            (ErrorKind::NotFound, "not in the archive")
        );
        assert!(error.source().unwrap().is::<io::Error>());
        assert_eq!(Error::from(io::Error::other("locked")).kind(), ErrorKind::Io);
    }
}
