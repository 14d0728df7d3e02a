//! The data that designers attach to things.

use crate::base::{Color, Rect};
use glam::IVec2;
use std::collections::BTreeMap;

/// Tiled's custom properties, or LDtk's fields, by name.
///
/// The typed getters give `None` for a name that is missing or has another type, so
/// `properties.float("speed").unwrap_or(40.0)` supplies a default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties(pub(super) BTreeMap<String, Property>);

/// The value of one of the [`Properties`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A field, a colour, a file or a reference that was left empty.
    Null,
    /// True or false.
    Bool(bool),
    /// A whole number, or one of Tiled's enums that is saved as one.
    Int(i64),
    /// Any number.
    Float(f64),
    /// A text, or the name of an enum's value.
    String(String),
    /// A colour.
    Color(Color),
    /// A file, by the name that the map's `Assets` loads it under.
    File(String),
    /// Another object, for [`Map::object`](crate::Map::object).
    Object {
        /// The object's id.
        id: String,
        /// In LDtk, the id of the level that has it.
        level: Option<String>,
    },
    /// LDtk's point: a cell of the entity's layer.
    Cell(IVec2),
    /// LDtk's tile.
    Picture {
        /// The tileset's picture, by its name in the map's `Assets`.
        file: String,
        /// The part of it.
        area: Rect,
    },
    /// The members of one of Tiled's classes that differ from their defaults.
    Class(Properties),
    /// An array or a list.
    List(Vec<Property>),
}

macro_rules! getters {
    ($($(#[$doc:meta])* $name:ident -> $type:ty { $($pattern:pat => $value:expr),* })*) => {$(
        $(#[$doc])*
        pub fn $name(&self, name: &str) -> Option<$type> {
            match self.get(name)? {
                $($pattern => Some($value),)*
                _ => None,
            }
        }
    )*};
}

impl Properties {
    /// The value of this name, whatever its type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.0.get(name)
    }

    /// All of them, in the order of their names.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Property)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value))
    }

    getters! {
        /// True or false.
        bool -> bool { Property::Bool(value) => *value }
        /// A whole number.
        int -> i64 { Property::Int(value) => *value }
        /// Any number, whole or not.
        float -> f32 { Property::Float(value) => *value as f32, Property::Int(value) => *value as f32 }
        /// A text, an enum's value, a file's name or an object's id.
        string -> &str {
            Property::String(text) | Property::File(text) | Property::Object { id: text, .. } => text
        }
        /// A colour.
        color -> Color { Property::Color(color) => *color }
        /// The members of a class.
        class -> &Properties { Property::Class(members) => members }
        /// The items of an array or a list.
        list -> &[Property] { Property::List(items) => items }
    }

    /// Takes those of `defaults` that it lacks.
    pub(super) fn inherit(&mut self, defaults: &Self) {
        for (name, default) in &defaults.0 {
            match (self.0.get_mut(name), default) {
                (Some(Property::Class(own)), Property::Class(default)) => own.inherit(default),
                (Some(_), _) => {}
                (None, _) => drop(self.0.insert(name.clone(), default.clone())),
            }
        }
    }
}
