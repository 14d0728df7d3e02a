//! Tile maps. A map is cells and not sprites, and a draw records those in view.

mod backdrop;
mod collider;
mod index;
mod layer;
mod lining;
mod live;
mod objects;
mod pen;
mod stance;
mod tile_layer;
mod tiles;
mod view;

pub use collider::Collider;
pub use layer::{LayerKind, MapLayer};
pub use tiles::TileInfo;
pub use view::MapView;

use super::Sheet;
use crate::base::live::{Link, Live};
use crate::base::{Bounds, Color, Error, ErrorKind, Result};
use crate::formats::map::{
    CellGrid, Content, Head, LayerData, Level, MapData, MapObject, Orientation, Properties, Tile,
};
use crate::gpu::Region;
use glam::{IVec2, UVec2, Vec2};
use std::sync::Arc;
use std::time::Duration;

/// A level: layers of tiles, objects and pictures.
///
/// Load one with [`Assets::map`](crate::Assets::map), or make one with [`new`](Self::new). A clone
/// is a map of its own, but shares all cells and objects until one of the two changes them. A
/// [reload](crate::Assets::refresh) undoes those changes, and keeps added and hidden layers.
///
/// ```no_run
/// # use spritebatch::*;
/// # fn draw(assets: &Assets, frame: &mut Frame, camera: &Camera, time: GameTime) -> Result<()> {
/// let map = assets.map("level1")?;
/// let mut sprites = frame.begin(BatchOptions::new().transform(camera.transform()));
/// sprites.draw(&map.view(camera, time.total()), Vec2::ZERO);
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
pub struct Map {
    /// The group of all the layers.
    root: MapLayer,
    background: Color,
    level: Option<Arc<Level>>,
    files: Arc<[String]>,
    link: Link<Self>,
}

impl Map {
    /// A map with no layers and no end, whose tiles are a sheet's frames: `Tile::new(3)` is frame 3.
    /// Each stands on the bottom left of its cell, whatever its size or pivot.
    ///
    /// ```
    /// # use spritebatch::*;
    /// # let picture = Texture::from_rgba(&Gpu::headless()?, 64, 16, &[255; 4096])?;
    /// let sheet = Sheet::grid(&picture, Grid::new(16, 16))?;
    /// let mut map = Map::new(&sheet, uvec2(16, 16), Orientation::Orthogonal)?;
    /// let ground = map.add_layer("ground");
    /// for x in 0..100 {
    ///     ground.set_tile(ivec2(x, 9), Tile::new(3))?;
    /// }
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If a cell has no area, or a side of it is above [`Image::MAX_SIDE`](crate::Image::MAX_SIDE).
    pub fn new(sheet: &Sheet, cell_size: UVec2, orientation: Orientation) -> Result<Self> {
        let grid = CellGrid::new(orientation, cell_size.min(UVec2::MAX / 2).as_ivec2(), 1)?;
        let root = LayerData { head: Head::new(grid, None), content: Content::Group(Vec::new()) };
        Ok(Self {
            root: MapLayer::new(root, &tiles::of_sheet(sheet), &[], true),
            background: Color::TRANSPARENT,
            level: None,
            files: sheet.files().map(Into::into).collect(),
            link: Link::default(),
        })
    }

    /// `pictures` are by the numbers that `data` has for them.
    pub(crate) fn from_data(
        data: MapData,
        pictures: &[Region],
        files: Arc<[String]>,
        copy: tiles::Copier<'_>,
    ) -> Result<Self> {
        let root =
            MapLayer::new(data.root, &tiles::load(data.tiles, pictures, copy)?, pictures, true);
        Ok(Self {
            root,
            background: data.background,
            level: data.level.map(Arc::new),
            files,
            link: Link::default(),
        })
    }

    /// All of its layers as they are seen within `visible`, which is a `&Camera` or bounds in the
    /// batch's coordinates. Animated tiles are as they are at `time`.
    pub fn view(&self, visible: impl Into<Bounds>, time: Duration) -> MapView<'_> {
        self.now().root.view(visible, time)
    }

    /// The layers that are in no group, from the bottom up.
    pub fn layers(&self) -> &[MapLayer] {
        self.now().root.layers()
    }

    /// The same, to change.
    pub fn layers_mut(&mut self) -> &mut [MapLayer] {
        self.catch_up();
        self.root.layers_mut()
    }

    /// The layer or group of this name, in any group. Of several it is the lowest, and a path such
    /// as "house/roof" picks another.
    ///
    /// # Errors
    /// If there is none. The message lists those that there are.
    pub fn layer(&self, name: &str) -> Result<&MapLayer> {
        self.now().root.find(name).ok_or_else(|| self.no_layer(name))
    }

    /// The same, to change.
    ///
    /// # Errors
    /// As [`layer`](Self::layer).
    pub fn layer_mut(&mut self, name: &str) -> Result<&mut MapLayer> {
        self.catch_up();
        let path = self.root.path_to(name).ok_or_else(|| self.no_layer(name))?;
        Ok(path
            .into_iter()
            .rev()
            .fold(&mut self.root, |group, index| &mut group.layers_mut()[index]))
    }

    /// Adds an empty tile layer on top.
    pub fn add_layer(&mut self, name: &str) -> &mut MapLayer {
        self.catch_up();
        self.root.add_layer(name)
    }

    /// The objects and entities of every layer, hidden ones too.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.now().root.descendants().flat_map(MapLayer::objects)
    }

    /// The first object with this name, or else the one with this id.
    ///
    /// # Errors
    /// If there is none. The message lists some that there are.
    pub fn object(&self, name: &str) -> Result<&MapObject> {
        let named = self.objects().find(|object| object.name == name);
        let found = named.or_else(|| self.objects().find(|object| object.id == name));
        found
            .ok_or_else(|| self.unknown("object", name, self.objects().map(|object| &*object.name)))
    }

    /// The tile that has this id in the tileset of this name, as the editor shows them.
    ///
    /// # Errors
    /// If there is no such tileset, or it has no such tile.
    pub fn tile(&self, tileset: &str, id: u32) -> Result<Tile> {
        let all = &self.now().root.tiles;
        let first = all.iter().position(|tile| tile.tileset() == tileset);
        let first = first
            .ok_or_else(|| self.unknown("tileset", tileset, all.iter().map(TileInfo::tileset)))?;
        let found =
            all[first..].iter().position(|tile| tile.id() == id && tile.tileset() == tileset);
        found.map(|place| Tile::new((first + place) as u32)).ok_or_else(|| {
            self.missing(format!(
                "the tileset {tileset:?} has no tile {id}: check its id in the editor"
            ))
        })
    }

    /// A tile's picture, class, properties and collision shapes, unless the map has no such tile.
    pub fn tile_info(&self, tile: Tile) -> Option<&TileInfo> {
        self.now().root.tiles.get(tile.number() as usize)
    }

    /// The cell that a point lies in. A layer with an offset or a grid of its own
    /// [has its own answer](MapLayer::cell_at).
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.now().root.cell_at(point)
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        self.now().root.cell_center(cell)
    }

    /// The size of a cell, in pixels.
    pub fn cell_size(&self) -> Vec2 {
        self.now().root.cell_size()
    }

    /// How its cells are laid out.
    pub fn orientation(&self) -> Orientation {
        self.now().root.head.grid.orientation
    }

    /// What it covers, for [`Camera::keep_inside`](crate::Camera::keep_inside). If it has no end,
    /// that is all the cells that were ever filled.
    pub fn bounds(&self) -> Bounds {
        self.now().root.bounds()
    }

    /// Its file's name without the extension, or the identifier of its level.
    pub fn name(&self) -> &str {
        self.now().root.name()
    }

    /// Its class in Tiled.
    pub fn class(&self) -> &str {
        self.now().root.class()
    }

    /// Its custom properties, or its level's fields.
    pub fn properties(&self) -> &Properties {
        self.now().root.properties()
    }

    /// The colour to clear to before it is drawn. It is transparent if the map has none.
    pub fn background(&self) -> Color {
        self.now().background
    }

    /// Its place in an LDtk project, if it is from one.
    pub fn level(&self) -> Option<&Level> {
        self.now().level.as_deref()
    }

    /// The names, in its `Assets`, of the files that it was loaded from.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.now().files.iter().map(String::as_str)
    }

    fn no_layer(&self, name: &str) -> Error {
        self.unknown("layer", name, self.now().root.descendants().map(MapLayer::name))
    }

    fn unknown<'a>(&self, kind: &str, name: &str, all: impl Iterator<Item = &'a str>) -> Error {
        const SHOWN: usize = 24;
        let mut known = Vec::new();
        for other in all.filter(|other| !other.is_empty()) {
            if known.len() < SHOWN && !known.contains(&other) {
                known.push(other);
            }
        }
        self.missing(match known.len() {
            0 => format!("there is no {kind} {name:?}, nor any other with a name"),
            SHOWN => format!("there is no {kind} {name:?}: use one of {known:?} or the others"),
            _ => format!("there is no {kind} {name:?}: use one of {known:?}"),
        })
    }

    fn missing(&self, message: String) -> Error {
        Error::new(ErrorKind::NotFound, message).at(self.files().next().unwrap_or("the map"))
    }
}

impl std::fmt::Debug for Map {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Map({:?}, {:?})", self.name(), self.layers())
    }
}
