//! Finding the pictures that a sheet or a font names.

use super::source::normalize;
use super::{Assets, IMAGE_EXTENSIONS};
use crate::base::frames::without_picture_extension;
use crate::base::{Error, ErrorKind, Result};
use crate::formats::files::{split, stem};

impl Assets {
    /// The real name of a file that `descriptor` names. Exporters write paths from the artist's
    /// own disk, so after the name as it is written this tries its last part. A content
    /// pipeline names files from its root, and turns a picture into an `.xnb`.
    pub(super) fn find_linked(
        &self,
        descriptor: &str,
        declared: &str,
        extensions: &[&str],
    ) -> Result<String> {
        let (folder, declared) = (split(descriptor).0, normalize(declared));
        let places = [&*declared, split(&declared).1].map(|name| format!("{folder}/{name}"));
        let compiled = |name: &str| {
            let name = format!("{}.xnb", without_picture_extension(name));
            self.find(&name, &[]).ok().filter(|_| extensions.contains(&"xnb"))
        };
        let find =
            |name: &str| self.find(name, extensions).or_else(|error| compiled(name).ok_or(error));
        // From the root, a bare name could well be another sheet's picture.
        let from_root = || declared.contains('/').then(|| find(&declared).ok()).flatten();
        find(&places[0]).or_else(|_| find(&places[1])).or_else(|error| from_root().ok_or(error))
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
