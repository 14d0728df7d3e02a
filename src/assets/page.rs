//! Finding the pictures that a sheet or a font names.

use super::source::normalize;
use super::{Assets, IMAGE_EXTENSIONS};
use crate::base::frames::without_picture_extension;
use crate::base::{Error, ErrorKind, Result};
use crate::formats::files::{split, stem};

impl Assets {
    /// The real name of a file that `descriptor` names. Exporters write paths from the artist's
    /// own disk, so after the name as it is written this tries its last part.
    pub(super) fn find_linked(
        &self,
        descriptor: &str,
        declared: &str,
        extensions: &[&str],
    ) -> Result<String> {
        let (folder, declared) = (split(descriptor).0, normalize(declared));
        let find = |name| self.find(&format!("{folder}/{name}"), extensions);
        find(&*declared).or_else(|_| find(split(&declared).1))
    }

    /// The picture beside `descriptor` that has its name, as "hero.png" has that of "hero.json"
    /// and of "hero.aseprite.json".
    pub(super) fn find_namesake(&self, descriptor: &str) -> Option<String> {
        let (folder, own) = (split(descriptor).0, stem(descriptor));
        let mut names = [own, without_picture_extension(own)].into_iter().flat_map(|own| {
            IMAGE_EXTENSIONS.iter().map(move |extension| format!("{folder}/{own}.{extension}"))
        });
        names.find_map(|name| self.find(&name, &[]).ok())
    }

    /// The error for a picture that is in neither place.
    pub(super) fn missing_page(&self, declared: &str) -> Error {
        let source = &self.0.source;
        let message = format!("its page {declared:?} is not {source}: put it beside this file");
        Error::new(ErrorKind::NotFound, message)
    }
}
