//! The fields of levels and entities.

use super::Reader;
use crate::base::{Rect, Result};
use crate::formats::map::element::{Element, color, unquote};
use crate::formats::map::{Properties, Property};
use glam::ivec2;
use serde_json::value::RawValue;

impl Reader<'_> {
    pub(super) fn fields(&self, owner: &Element<'_>) -> Result<Properties> {
        let read = |field: &Element<'_>| {
            let (name, kind) = (field.string("__identifier"), field.string("__type"));
            let value = match kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')) {
                Some(kind) => field.member::<Vec<&RawValue>>("__value").and_then(|items| {
                    let items =
                        items.into_iter().flatten().map(|item| self.value(field, kind, item.get()));
                    items.collect::<Result<_>>().map(Property::List)
                }),
                None => self.value(field, &kind, field.raw("__value").unwrap_or("null")),
            };
            let value = value.map_err(|error| error.at(format_args!("field {name:?}")))?;
            Ok((name, value))
        };
        Ok(Properties(owner.list("fieldInstances")?.iter().map(read).collect::<Result<_>>()?))
    }

    fn value<'a>(&self, field: &Element<'a>, kind: &str, json: &'a str) -> Result<Property> {
        Ok(match kind {
            _ if json == "null" => Property::Null,
            "Int" => Property::Int(field.parse::<f64>(json)? as i64),
            "Float" => Property::Float(field.parse(json)?),
            "Bool" => Property::Bool(field.parse(json)?),
            "Color" => Property::Color(
                color(&unquote(json)).ok_or_else(|| field.wrong("__value", "#RRGGBB"))?,
            ),
            "FilePath" => Property::File(self.files.name_of(self.project.file, &unquote(json))),
            "Point" => {
                let point = field.object(json)?;
                let axis = |name| point.required(name, i32::MIN..=i32::MAX);
                Property::Cell(ivec2(axis("cx")?, axis("cy")?))
            }
            "EntityRef" => {
                let other = field.object(json)?;
                Property::Object {
                    id: other.string("entityIid"),
                    level: other.text("levelIid").map(Into::into),
                }
            }
            "Tile" => {
                let icon = self.icon(&field.object(json)?)?;
                icon.map_or(Property::Null, |(file, area)| Property::Picture { file, area })
            }
            _ => Property::String(unquote(json).into()),
        })
    }

    /// A tileset's file and a part of it, unless the tileset has no file.
    pub(super) fn icon(&self, tile: &Element<'_>) -> Result<Option<(String, Rect)>> {
        let tileset = self.project.tilesets.get(&tile.string("tilesetUid"));
        let Some(path) = tileset.and_then(|tileset| tileset.text("relPath")) else {
            return Ok(None);
        };
        let side = |name| tile.required(name, i32::MIN..=i32::MAX);
        // Before LDtk 1.0 it was one array.
        let [x, y, width, height] = match tile.member("srcRect")? {
            Some(sides) => sides,
            None => [side("x")?, side("y")?, side("w")?, side("h")?],
        };
        Ok(Some((self.files.name_of(self.project.file, &path), Rect::new(x, y, width, height))))
    }
}
