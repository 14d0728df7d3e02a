//! Loading maps.

use super::source::normalize;
use super::{Assets, IMAGE_EXTENSIONS};
use crate::base::{Color, Image, Result};
use crate::draw::Map;
use crate::formats::files::{has_extension, split};
use crate::formats::map::{self, Files, Picture, Wanted};
use crate::gpu::{Atlas, AtlasOptions, Region, Texture, TextureOptions};
use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::Arc;

const EXTENSIONS: &[&str] = &["tmx", "tmj", "ldtk", "json"];

impl Assets {
    /// A Tiled map with its tilesets, templates and pictures, or the first level of an LDtk project.
    /// The format is told from the content. Each call gives the map as its files had it, whatever
    /// has been changed in an earlier one.
    ///
    /// # Errors
    /// If a file is missing, damaged, in another format or past a limit, or a tile number is out of
    /// range. The message names the file and the place.
    pub fn map(&self, name: &str) -> Result<Map> {
        self.load(name, EXTENSIONS, None, |assets, name, _| {
            Ok(assets.read_maps(name, Wanted::First)?.remove(0))
        })
    }

    /// One level of an LDtk project, by its identifier or its id. It may be in any world, and
    /// "World/Level" tells apart two of one name.
    ///
    /// # Errors
    /// If there is no such level, or as [`map`](Self::map).
    pub fn level(&self, project: &str, level: &str) -> Result<Map> {
        self.cached(&level_key(&normalize(project), level), None, || {
            let name = self.find(project, EXTENSIONS)?;
            let (key, level) = (level_key(&name, level), level.to_owned());
            self.watched(&key, None, move |assets: &Self| {
                Ok(assets.read_maps(&name, Wanted::Named(&level))?.remove(0))
            })
        })
    }

    /// Every level of an LDtk project, world by world. A Tiled map is one level.
    ///
    /// # Errors
    /// As [`map`](Self::map).
    pub fn levels(&self, project: &str) -> Result<Vec<Map>> {
        let all = self.load(project, EXTENSIONS, None, |assets, name, _| {
            assets.read_maps(name, Wanted::All)
        })?;
        // `map` and `level` then find them loaded.
        let name = all[0].files().next().unwrap_or_default();
        self.cached(name, None, || Ok(all[0].clone()))?;
        for (map, level) in all.iter().filter_map(|map| Some((map, map.level()?))) {
            for key in [map.name(), &level.id] {
                self.cached(&level_key(name, key), None, || Ok(map.clone()))?;
            }
        }
        Ok(all)
    }

    fn read_maps(&self, name: &str, wanted: Wanted<'_>) -> Result<Vec<Map>> {
        let bytes = self.0.source.read(name, map::MAX_BYTES)?;
        let mut loader = Loader { assets: self, names: vec![name.into()], pictures: Vec::new() };
        let all = map::read(name, &bytes, wanted, &mut loader).map_err(|error| error.at(name))?;
        let mut seen = HashSet::new();
        let names: Arc<[_]> =
            loader.names.iter().filter(|&name| seen.insert(name)).cloned().collect();
        let map = |data| {
            Map::from_data(data, &loader.pictures, names.clone(), &|piece| self.piece(piece))
                .map_err(|error| error.at(name))
        };
        all.into_iter().map(map).collect()
    }

    /// A part of a large tileset, in a texture of its own that all maps share.
    fn piece(&self, piece: &Region) -> Result<Region> {
        let key = format!("\0{} {}", piece.texture().version(), piece.area());
        // With pages this small, each picture gets one of its own.
        let options = AtlasOptions::new().page_size(1);
        self.cached(&key, None, || Atlas::with_options(self.gpu(), options).add_region(piece))
    }
}

/// No file's name has a NUL in it.
fn level_key(project: &str, level: &str) -> String {
    format!("{project}\0{level}")
}

struct Loader<'a> {
    assets: &'a Assets,
    /// Of all the files so far.
    names: Vec<String>,
    pictures: Vec<Region>,
}

impl Loader<'_> {
    fn find(&mut self, from: &str, path: &str, extensions: &[&str]) -> Result<String> {
        let found = self.assets.find_linked(from, path, extensions);
        let name =
            found.map_err(|_| self.assets.0.source.not_found(&self.name_of(from, path), &[]))?;
        self.names.push(name.clone());
        Ok(name)
    }

    fn add(&mut self, picture: Region) -> Picture {
        let size = picture.size().as_ivec2();
        self.pictures.push(picture);
        Picture { number: self.pictures.len() - 1, size }
    }
}

fn options(key: Option<Color>) -> TextureOptions {
    key.into_iter().fold(TextureOptions::new(), TextureOptions::color_key)
}

impl Files for Loader<'_> {
    fn read(&mut self, from: &str, path: &str) -> Result<(String, Cow<'static, [u8]>)> {
        let name = self.find(from, path, &[])?;
        self.assets.0.source.read(&name, map::MAX_BYTES).map(|bytes| (name, bytes))
    }

    fn picture(&mut self, from: &str, path: &str, key: Option<Color>) -> Result<Picture> {
        let name = self.find(from, path, IMAGE_EXTENSIONS)?;
        let picture = match has_extension(&name, &["aseprite", "ase"]) {
            true => self.assets.sheet_with(&name, options(key))?.own_frames()[0].region().clone(),
            false => self.assets.texture_with(&name, options(key))?.into(),
        };
        Ok(self.add(picture))
    }

    fn inline_picture(&mut self, bytes: &[u8], key: Option<Color>) -> Result<Picture> {
        let texture =
            Texture::from_image(self.assets.gpu(), &Image::from_bytes(bytes)?, options(key))?;
        Ok(self.add(texture.into()))
    }

    fn name_of(&self, from: &str, path: &str) -> String {
        normalize(&format!("{}/{path}", split(from).0))
    }
}
