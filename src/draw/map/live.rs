//! How maps and their layers follow their files.

use super::layer::Body;
use super::{Map, MapLayer};
use crate::base::live::{Link, Live};
use std::collections::HashMap;
use std::sync::Arc;

/// What a layer needs to find itself in a later edition of its map.
#[derive(Clone, Default)]
pub(super) struct Origin {
    link: Link<Map, MapLayer>,
    /// Its place in the file: for it and each of its groups, the name, and the number of earlier
    /// layers with that name. `None` if it is not from a file.
    path: Option<Arc<[(String, usize)]>>,
    /// What the program has set, which outlasts a reload.
    pub(super) is_visible: Option<bool>,
}

impl Map {
    pub(crate) fn linked(mut self, link: Link<Self>) -> Self {
        self.root.link_all(&link.share(), Vec::new());
        Self { link, ..self }
    }
}

impl Live for Map {
    type Whole = Self;

    fn link(&self) -> &Link<Self> {
        &self.link
    }

    fn remade(&self, new: Option<Self>, link: Link<Self>) -> Self {
        let Some(new) = new else { return Self { link, ..self.clone() } };
        let mut new = new.linked(link);
        new.root.take_choices(&self.root);
        new
    }
}

impl Live for MapLayer {
    type Whole = Map;

    fn link(&self) -> &Link<Map, Self> {
        &self.origin.link
    }

    /// One that the map no longer has stays as it was.
    fn remade(&self, map: Option<Map>, link: Link<Map, Self>) -> Self {
        let path = self.origin.path.as_deref().unwrap_or_default();
        let found = map.as_ref().and_then(|map| {
            path.iter().try_fold(&map.root, |group, (name, earlier)| {
                group.layers().iter().filter(|layer| layer.name() == name).nth(*earlier)
            })
        });
        let mut new = found.unwrap_or(self).clone();
        new.link_all(&link, path.to_vec());
        if found.is_some() {
            new.take_choices(self);
        }
        new
    }
}

impl MapLayer {
    fn link_all(&mut self, link: &Link<Map, Self>, path: Vec<(String, usize)>) {
        if let Body::Group(layers) = &mut self.body {
            let mut counts = HashMap::new();
            for layer in layers {
                let name = layer.head.name.to_string();
                let earlier = *counts.entry(name.clone()).and_modify(|n| *n += 1).or_default();
                layer.link_all(link, [&path[..], &[(name, earlier)]].concat());
            }
        }
        (self.origin.link, self.origin.path) = (link.clone(), Some(path.into()));
    }

    /// Takes over what the program has shown, hidden and added in an earlier edition.
    fn take_choices(&mut self, old: &Self) {
        if let (Body::Group(layers), Body::Group(old)) = (&mut self.body, &old.body) {
            for old in old {
                match layers.iter_mut().find(|new| new.origin.path == old.origin.path) {
                    _ if old.origin.path.is_none() => layers.push(old.clone()),
                    Some(new) => new.take_choices(old),
                    None => {}
                }
            }
        }
        if let Some(is_visible) = old.origin.is_visible {
            self.set_visible(is_visible);
        }
    }
}
