//! What a refresh did.

use super::source::{Spellings, normalize};
use crate::base::Error;
use std::collections::BTreeSet;
use std::sync::Arc;

/// What [`Assets::refresh`](crate::Assets::refresh) or a `Game` has just loaded again, and what is
/// still waiting to be put right.
#[derive(Clone, Debug, Default)]
pub struct Reloaded {
    pub(super) names: BTreeSet<String>,
    pub(super) errors: Vec<Arc<Error>>,
}

impl Reloaded {
    /// Whether nothing was reloaded.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Whether this file was saved, or is a sheet, a font or a map that was reloaded for the sake
    /// of another. The name is forgiven as much as when it is loaded.
    pub fn contains(&self, name: &str) -> bool {
        let name = Spellings::fold(&normalize(name));
        self.names.iter().any(|real| {
            let real = Spellings::fold(real);
            let added =
                real.strip_prefix(&name).map(|rest| rest.strip_prefix(".9").unwrap_or(rest));
            added.is_some_and(|added| {
                added.is_empty() || added.strip_prefix('.').is_some_and(|e| !e.contains(['.', '/']))
            })
        })
    }

    /// The real names of those files, in alphabetical order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// Why files cannot be loaded as they now are. Their handles keep the last good version, and
    /// each refresh gives the error again until it is cured.
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.errors.iter().map(|error| &**error)
    }
}
