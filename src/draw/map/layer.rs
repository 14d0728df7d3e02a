//! One layer of a map, or a group of them.

use super::TileInfo;
use super::backdrop::Backdrop;
use super::live::Origin;
use super::objects::ObjectLayer;
use super::tile_layer::TileLayer;
use crate::base::live::Live;
use crate::base::{Bounds, Error, Result};
use crate::formats::map::{Content, Head, LayerData, MapObject, Properties, Tile};
use crate::gpu::Region;
use glam::{IVec2, Vec2};
use std::sync::Arc;

/// A layer of a [`Map`](crate::Map), or a group of layers.
///
/// Reading what a layer of its kind does not have gives nothing. Points are in the map's pixels,
/// with the layer's offset and without its parallax.
#[derive(Clone)]
pub struct MapLayer {
    pub(super) head: Head,
    pub(super) body: Body,
    pub(super) tiles: Arc<[TileInfo]>,
    are_groups_visible: bool,
    pub(super) origin: Origin,
}

#[derive(Clone)]
pub(super) enum Body {
    Tiles(Arc<TileLayer>),
    Objects(Arc<ObjectLayer>),
    Image(Option<Backdrop>),
    Group(Vec<MapLayer>),
}

/// What a [`MapLayer`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// Cells with tiles.
    Tiles,
    /// LDtk's IntGrid: cells with values, and with the tiles that its rules made.
    Values,
    /// Objects or entities.
    Objects,
    /// One picture, which may repeat.
    Image,
    /// Other layers.
    Group,
}

impl MapLayer {
    pub(super) fn new(
        LayerData { head, content }: LayerData,
        tiles: &Arc<[TileInfo]>,
        pictures: &[Region],
        are_groups_visible: bool,
    ) -> Self {
        let body = match content {
            Content::Tiles(data) => Body::Tiles(TileLayer::new(data, tiles, &head.grid).into()),
            Content::Objects { objects, is_sorted_by_y } => {
                Body::Objects(ObjectLayer::new(objects, is_sorted_by_y, tiles, &head.grid).into())
            }
            Content::Image(image) => Body::Image(
                image.map(|data| Backdrop { picture: pictures[data.picture].clone(), data }),
            ),
            Content::Group(layers) => {
                let is_visible = are_groups_visible && head.is_visible;
                Body::Group(
                    layers
                        .into_iter()
                        .map(|data| Self::new(data, tiles, pictures, is_visible))
                        .collect(),
                )
            }
        };
        Self { head, body, tiles: tiles.clone(), are_groups_visible, origin: Origin::default() }
    }

    /// Its name. An LDtk level's background picture is the layer "__background".
    pub fn name(&self) -> &str {
        &self.now().head.name
    }

    /// Its class in Tiled, or its type in LDtk.
    pub fn class(&self) -> &str {
        &self.now().head.class
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.now().head.properties
    }

    /// What it holds.
    pub fn kind(&self) -> LayerKind {
        match &self.now().body {
            Body::Tiles(layer) if layer.data.values.is_some() => LayerKind::Values,
            Body::Tiles(_) => LayerKind::Tiles,
            Body::Objects(_) => LayerKind::Objects,
            Body::Image(_) => LayerKind::Image,
            Body::Group(_) => LayerKind::Group,
        }
    }

    /// Whether it is drawn: neither it nor a group that it is in is hidden.
    pub fn is_visible(&self) -> bool {
        self.now().head.is_visible && self.now().are_groups_visible
    }

    /// Shows or hides it, as the editor's eye does.
    pub fn set_visible(&mut self, is_visible: bool) {
        self.catch_up();
        (self.head.is_visible, self.origin.is_visible) = (is_visible, Some(is_visible));
        self.pass_visibility_down();
    }

    fn pass_visibility_down(&mut self) {
        let is_drawn = self.is_visible();
        for layer in self.layers_mut() {
            layer.are_groups_visible = is_drawn;
            layer.pass_visibility_down();
        }
    }

    /// How far it is moved, with its groups' offsets.
    pub fn offset(&self) -> Vec2 {
        self.now().head.offset
    }

    /// How fast it scrolls on each axis: 1 is with the map, and 0 is not at all.
    pub fn parallax(&self) -> Vec2 {
        self.now().head.parallax
    }

    /// A group's layers, from the bottom up.
    pub fn layers(&self) -> &[Self] {
        if let Body::Group(layers) = &self.now().body { layers } else { &[] }
    }

    /// The same, to change.
    pub fn layers_mut(&mut self) -> &mut [Self] {
        self.catch_up();
        if let Body::Group(layers) = &mut self.body { layers } else { &mut [] }
    }

    /// The cell that a point lies in.
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        self.now().head.grid.cell_at(point - self.now().head.offset)
    }

    /// The middle of a cell.
    pub fn cell_center(&self, cell: IVec2) -> Vec2 {
        self.now().head.grid.center(cell) + self.now().head.offset
    }

    /// The upright bounds of a cell.
    pub fn cell_bounds(&self, cell: IVec2) -> Bounds {
        self.now().head.grid.bounds([cell; 2]).offset(self.now().head.offset)
    }

    /// The size of a cell, in pixels. In LDtk each layer has its own.
    pub fn cell_size(&self) -> Vec2 {
        self.now().head.grid.cell_size
    }

    /// The tile in a cell, or the top one of a stack.
    pub fn tile(&self, cell: IVec2) -> Option<Tile> {
        self.stack(cell).next_back()
    }

    /// All the tiles in a cell, from the bottom up. Only LDtk stacks them.
    pub fn stack(&self, cell: IVec2) -> impl DoubleEndedIterator<Item = Tile> {
        self.tile_layer().into_iter().flat_map(move |layer| layer.stack(cell))
    }

    /// Every tile, with its cell.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        self.tile_layer().into_iter().flat_map(TileLayer::iter)
    }

    /// Puts a tile in a cell in place of all that it held, or with `None` empties it. The cell may
    /// lie outside the map.
    ///
    /// # Errors
    /// If this is no tile layer, the map has no such tile, or the cell is past a limit.
    pub fn set_tile(&mut self, cell: IVec2, tile: impl Into<Option<Tile>>) -> Result<()> {
        self.catch_up();
        let (tile, count) = (tile.into(), self.tiles.len());
        let result = match (&mut self.body, tile.map(Tile::number)) {
            (_, Some(number)) if number as usize >= count => Err(Error::invalid(format!(
                "there is no tile {number}: use a number below {count}"
            ))),
            (Body::Tiles(layer), _) => {
                Arc::make_mut(layer).set(cell, tile, &self.tiles, &self.head.grid)
            }
            _ => Err(Error::invalid("it has no cells: set the tile in a tile layer")),
        };
        result.map_err(|error| self.locate(error))
    }

    /// The value in a cell of an IntGrid, or 0 if it is empty.
    pub fn value(&self, cell: IVec2) -> u32 {
        self.tile_layer()
            .and_then(|layer| layer.data.values.as_ref())
            .map_or(0, |values| values.get(cell))
    }

    /// The identifier that LDtk has for an IntGrid's value.
    pub fn value_name(&self, value: u32) -> Option<&str> {
        let names = &self.tile_layer()?.data.value_names;
        names.iter().find(|(other, _)| *other == value).map(|(_, name)| name.as_str())
    }

    /// Sets the value in a cell of an IntGrid. Its tiles stay, since rules run only in the editor.
    ///
    /// # Errors
    /// If this is no IntGrid, or the cell is past a limit.
    pub fn set_value(&mut self, cell: IVec2, value: u32) -> Result<()> {
        self.catch_up();
        let values = match &mut self.body {
            Body::Tiles(layer) => Arc::make_mut(layer).data.values.as_mut(),
            _ => None,
        };
        let values = values.ok_or_else(|| Error::invalid("it has no values: set it in an IntGrid"));
        values.and_then(|values| values.set(cell, &[value])).map_err(|error| self.locate(error))
    }

    /// Its objects or entities, in the order of the file.
    pub fn objects(&self) -> &[MapObject] {
        if let Body::Objects(layer) = &self.now().body { &layer.objects } else { &[] }
    }

    /// Adds, changes or removes objects. They are sorted anew afterwards, so draw what moves in
    /// every frame as a sprite.
    ///
    /// # Errors
    /// If this is no object layer.
    pub fn edit_objects<R>(&mut self, edit: impl FnOnce(&mut Vec<MapObject>) -> R) -> Result<R> {
        self.catch_up();
        let Body::Objects(layer) = &mut self.body else {
            return Err(self.locate(Error::invalid("it has no objects: edit an object layer")));
        };
        let layer = Arc::make_mut(layer);
        let result = edit(&mut layer.objects);
        layer.arrange(&self.tiles, &self.head.grid);
        Ok(result)
    }

    /// An image layer's picture.
    pub fn picture(&self) -> Option<&Region> {
        if let Body::Image(Some(backdrop)) = &self.now().body {
            Some(&backdrop.picture)
        } else {
            None
        }
    }

    /// The map's, or if that has no end, those of this layer's cells.
    pub(super) fn bounds(&self) -> Bounds {
        self.now().head.bounds.or_else(|| self.filled()).unwrap_or_default()
    }

    fn filled(&self) -> Option<Bounds> {
        let extent = self.tile_layer().and_then(|layer| layer.data.cells.extent());
        let own =
            extent.map(|extent| self.now().head.grid.bounds(extent).offset(self.now().head.offset));
        self.layers().iter().filter_map(Self::filled).chain(own).reduce(Bounds::union)
    }

    fn tile_layer(&self) -> Option<&TileLayer> {
        if let Body::Tiles(layer) = &self.now().body { Some(layer) } else { None }
    }

    fn locate(&self, error: Error) -> Error {
        error.at(format_args!("the layer {:?}", self.name()))
    }
}

/// For the group of all a map's layers.
impl MapLayer {
    pub(super) fn add_layer(&mut self, name: &str) -> &mut Self {
        let data =
            LayerData { head: self.head.child(name), content: Content::Tiles(Default::default()) };
        let layer = Self::new(data, &self.tiles, &[], true);
        let Body::Group(layers) = &mut self.body else { unreachable!("a map's root is a group") };
        layers.push_mut(layer)
    }

    /// Each group comes before its layers.
    pub(super) fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending: Vec<_> = self.layers().iter().rev().collect();
        std::iter::from_fn(move || {
            pending.pop().inspect(|next| pending.extend(next.layers().iter().rev()))
        })
    }

    /// Allocates nothing, since games look layers up in every frame.
    pub(super) fn find(&self, name: &str) -> Option<&Self> {
        self.search(name, &mut |_| {})
    }

    /// The place of a layer in its group, then that of the group, and so on.
    pub(super) fn path_to(&self, name: &str) -> Option<Vec<usize>> {
        let mut path = Vec::new();
        self.search(name, &mut |place| path.push(place)).map(|_| path)
    }

    fn search(&self, name: &str, step: &mut dyn FnMut(usize)) -> Option<&Self> {
        self.layers().iter().enumerate().find_map(|(place, layer)| {
            let rest = name.strip_prefix(layer.name()).and_then(|rest| rest.strip_prefix('/'));
            let found = (layer.name() == name).then_some(layer);
            found.or_else(|| layer.search(rest.unwrap_or(name), step)).inspect(|_| step(place))
        })
    }
}

impl std::fmt::Debug for MapLayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}({:?})", self.kind(), self.name())
    }
}
