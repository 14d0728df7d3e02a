//! What is placed freely on a map.

use super::{CellGrid, Properties, Tile};
use crate::base::{Bounds, Color, Rect};
use glam::{Affine2, Mat2, Vec2, vec2};

/// One of Tiled's objects, one of LDtk's entities, or a collision shape of a tile.
///
/// It lies in the map's pixels, with its layer's offset added and an isometric map's projection
/// worked out. A tile's collision shape lies in the pixels of that tile's picture.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapObject {
    /// Tiled's number for it, or LDtk's `iid`.
    pub id: String,
    /// Its name. An entity's is its identifier.
    pub name: String,
    /// Its class, or else its template's or its tile's. An entity's is its identifier.
    pub class: String,
    /// Where its anchor is.
    pub position: Vec2,
    /// Its size. That of a shape on an isometric or oblique map is measured along the grid.
    pub size: Vec2,
    /// The point that it is placed by and turns about, as a fraction of its size.
    pub anchor: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// What it is.
    pub shape: ObjectShape,
    /// Whether it is drawn, if it is a tile.
    pub is_visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Its own, then its template's and its tile's.
    pub properties: Properties,
    /// An entity's tags.
    pub tags: Vec<String>,
    /// The picture that LDtk shows for an entity: a file of the map's `Assets`, and the part of it.
    pub icon: Option<(String, Rect)>,
    /// From the grid's axes to the screen's.
    pub(super) projection: Mat2,
    /// Its first position, and its exact key there. Rounding must not break a tie.
    pub(super) as_read: Option<(Vec2, f64)>,
}

/// What a [`MapObject`] is. Only a tile is drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle of the object's size. Every entity is one.
    Rectangle,
    /// The ellipse inside that rectangle.
    Ellipse,
    /// That rectangle, with its short ends fully rounded.
    Capsule,
    /// Only a position.
    Point,
    /// A closed outline. [`MapObject::points`] says where its corners land.
    Polygon(Vec<Vec2>),
    /// An open one.
    Polyline(Vec<Vec2>),
    /// A tile that is stretched to the object's size.
    Tile(Tile),
    /// A text in that rectangle.
    Text(Box<MapText>),
}

/// The words and the style of a text object, for a game to draw in a font of its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapText {
    /// The words.
    pub text: String,
    /// The font's family.
    pub font: String,
    /// The font's size, in pixels.
    pub size: f32,
    /// The colour.
    pub color: Color,
    /// Whether lines are wrapped to the object's width.
    pub wraps: bool,
    /// Where it lies in the object, from (0, 0) for the top left to (1, 1).
    pub align: Vec2,
}

impl MapObject {
    /// A visible rectangle with no name, from its top-left corner.
    pub fn new(position: Vec2, size: Vec2) -> Self {
        Self {
            id: String::new(),
            name: String::new(),
            class: String::new(),
            position,
            size,
            anchor: Vec2::ZERO,
            rotation: 0.0,
            shape: ObjectShape::Rectangle,
            is_visible: true,
            opacity: 1.0,
            properties: Properties::default(),
            tags: Vec::new(),
            icon: None,
            projection: Mat2::IDENTITY,
            as_read: None,
        }
    }

    /// Its tile, if it is one.
    pub fn tile(&self) -> Option<Tile> {
        if let ObjectShape::Tile(tile) = self.shape { Some(tile) } else { None }
    }

    /// From its own rectangle, which runs from (0, 0) to its size, to where it lies.
    pub fn transform(&self) -> Affine2 {
        let matrix = Mat2::from_angle(self.rotation) * self.projection;
        Affine2::from_mat2_translation(matrix, self.position - matrix * (self.anchor * self.size))
    }

    /// Where its corners lie: a polygon's or a polyline's, a point's one, or else its rectangle's four.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        let Vec2 { x, y } = self.size;
        let (own, corners): (&[Vec2], _) = match &self.shape {
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => (points, 0),
            ObjectShape::Point => (&[], 1),
            _ => (&[], 4),
        };
        let corners = [Vec2::ZERO, vec2(x, 0.0), self.size, vec2(0.0, y)].into_iter().take(corners);
        let transform = self.transform();
        own.iter().copied().chain(corners).map(move |point| transform.transform_point2(point))
    }

    /// The upright bounds of its [`points`](Self::points).
    pub fn bounds(&self) -> Bounds {
        self.bounds_under(Affine2::IDENTITY)
    }

    /// What Tiled sorts it by: the y of the file, which on an isometric map runs along the grid.
    pub(crate) fn order_key(&self, grid: &CellGrid) -> f64 {
        match self.as_read {
            Some((position, y)) if position == self.position => y,
            _ => grid.along_y(self.position),
        }
    }

    pub(crate) fn bounds_under(&self, transform: Affine2) -> Bounds {
        let dot = |point| Bounds::from_position_size(transform.transform_point2(point), Vec2::ZERO);
        self.points().map(dot).reduce(Bounds::union).unwrap_or(dot(self.position))
    }
}
