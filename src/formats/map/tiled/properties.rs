//! Custom properties.

use super::Reader;
use crate::base::{Error, Result};
use crate::formats::map::element::{Element, color, flag, unquote, whole};
use crate::formats::map::{Properties, Property};
use serde_json::value::RawValue;

const MAX_DEPTH: usize = 64;

impl Reader<'_> {
    pub(super) fn properties(&self, owner: &Element<'_>, file: &str) -> Result<Properties> {
        self.nested_properties(owner, file, 0)
    }

    fn nested_properties(
        &self,
        owner: &Element<'_>,
        file: &str,
        depth: usize,
    ) -> Result<Properties> {
        let is_list = owner.raw("properties").is_some_and(|json| json.starts_with('['));
        let all = match if is_list { None } else { owner.child("properties")? } {
            Some(list) if list.is_xml() => list.children(&["property"], "")?,
            // Before Tiled 1.2, JSON had one object of values and one of types.
            Some(values) => {
                return self.members(&values, owner.child("propertytypes")?.as_ref(), file, depth);
            }
            None => owner.list("properties")?,
        };
        let read = |property: &Element<'_>| {
            Ok((property.string("name"), self.property(property, file, depth)?))
        };
        Ok(Properties(all.iter().map(read).collect::<Result<_>>()?))
    }

    /// The members of a JSON object.
    pub(super) fn members(
        &self,
        values: &Element<'_>,
        types: Option<&Element<'_>>,
        file: &str,
        depth: usize,
    ) -> Result<Properties> {
        let read = |name: &str| {
            let kind = types.map(|types| types.string(name)).unwrap_or_default();
            let value =
                self.json(values, &kind, values.raw(name).unwrap_or("null"), file, depth)?;
            Ok((name.into(), value))
        };
        Ok(Properties(values.names().map(read).collect::<Result<_>>()?))
    }

    /// A property, or an item of a list.
    fn property(&self, property: &Element<'_>, file: &str, depth: usize) -> Result<Property> {
        let kind = property.string("type");
        if !property.is_xml() {
            return self.json(
                property,
                &kind,
                property.raw("value").unwrap_or("null"),
                file,
                depth,
            );
        }
        check_depth(property, depth)?;
        match &*kind {
            "class" => self.nested_properties(property, file, depth + 1).map(Property::Class),
            "list" => {
                let items = property.elements().map(|item| self.property(&item, file, depth + 1));
                items.collect::<Result<_>>().map(Property::List)
            }
            _ => self.scalar(
                property,
                &kind,
                property.raw("value").unwrap_or(property.content()),
                file,
            ),
        }
    }

    /// A class's members have no `kind` in the file, so their JSON must tell.
    fn json<'a>(
        &self,
        owner: &Element<'a>,
        kind: &str,
        json: &'a str,
        file: &str,
        depth: usize,
    ) -> Result<Property> {
        check_depth(owner, depth)?;
        let kind = match json.as_bytes() {
            b"null" => return Ok(Property::Null),
            [b'{', ..] => {
                return self
                    .members(&owner.object(json)?, None, file, depth + 1)
                    .map(Property::Class);
            }
            [b'[', ..] => {
                let item = |item: &'a RawValue| match item.get().starts_with('{') {
                    true => self.property(&owner.object(item.get())?, file, depth + 1),
                    false => self.json(owner, "", item.get(), file, depth + 1),
                };
                let items: Vec<&RawValue> = owner.parse(json)?;
                return items.into_iter().map(item).collect::<Result<_>>().map(Property::List);
            }
            _ if !kind.is_empty() => kind,
            [b'"', ..] => "string",
            b"true" | b"false" => "bool",
            _ if json.parse::<i64>().is_ok() => "int",
            _ => "float",
        };
        self.scalar(owner, kind, &unquote(json), file)
    }

    fn scalar(&self, owner: &Element<'_>, kind: &str, text: &str, file: &str) -> Result<Property> {
        let value = match (kind, text.trim()) {
            ("color" | "file" | "object", "") | ("object", "0") => Some(Property::Null),
            ("bool", text) => flag(text).map(Property::Bool),
            ("int", text) => whole(text).map(Property::Int),
            ("float", text) => text.parse().ok().map(Property::Float),
            ("color", text) => color(text).map(Property::Color),
            ("file", path) => Some(Property::File(self.files.name_of(file, path))),
            ("object", id) => Some(Property::Object { id: id.into(), level: None }),
            _ => Some(Property::String(text.into())),
        };
        value.ok_or_else(|| {
            let (name, text) = (owner.string("name"), format!("{text:.40}"));
            owner.error(format!("the {kind} property {name:?} is {text:?}: set it again in Tiled"))
        })
    }
}

fn check_depth(element: &Element<'_>, depth: usize) -> Result<()> {
    if depth > MAX_DEPTH {
        let message = format!("properties lie more than {MAX_DEPTH} deep: move some out");
        return Err(element.locate(Error::too_large(message)));
    }
    Ok(())
}
