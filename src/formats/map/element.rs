//! An XML element or a JSON object, read in the same way.
//!
//! JSON is parsed a level at a time. So a layer's cells never become a tree of values, a level that
//! is not wanted is only skipped over, and every object knows its line.

use crate::base::{Color, Error, Result};
use crate::formats::xml::Xml;
use glam::{Vec2, vec2};
use roxmltree::Node;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// A layer in Tiled's oldest encoding takes two nodes a cell.
const MAX_NODES: u32 = 10_000_000;
/// Far past any map, and low enough that sums and products stay finite.
const MAX_NUMBER: f64 = 1e9;

pub(super) struct Document<'a> {
    text: &'a str,
    xml: Option<Xml<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let start = text.trim_start();
        match start.as_bytes() {
            [] => Err(Error::format("the file is empty: save it again")),
            [b'<', ..] => Ok(Self { text, xml: Some(Xml::parse_up_to(text, MAX_NODES)?) }),
            [b'{', ..] => Ok(Self { text, xml: None }),
            _ => Err(Error::format(format!(
                "this is neither XML nor JSON (it starts {:?}): save it from Tiled or LDtk",
                start.chars().take(24).collect::<String>()
            ))),
        }
    }

    pub fn root(&'a self) -> Result<Element<'a>> {
        match &self.xml {
            Some(xml) => {
                Ok(Element { document: self, body: Body::Xml(xml.document.root_element()) })
            }
            None => self.object(self.text),
        }
    }

    fn object(&'a self, json: &'a str) -> Result<Element<'a>> {
        Ok(Element { document: self, body: Body::Json(json, self.parse_part(json)?) })
    }

    fn parse_part<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let line = self.line_of(part) + error.line().saturating_sub(1);
            let words = error.to_string();
            let (cause, _) = words.rsplit_once(" at line ").unwrap_or((&words, ""));
            let fault = match error.classify() {
                serde_json::error::Category::Eof => "is cut short",
                serde_json::error::Category::Data => "has a wrong value",
                _ => "is malformed",
            };
            let message = format!(
                "the JSON {fault} at line {line} ({cause:.200}): correct it or save it again"
            );
            Error::format(message).caused_by(error)
        })
    }

    /// Takes linear time, so it is for errors.
    fn line_of(&self, part: &str) -> usize {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        self.text[..start].matches('\n').count() + 1
    }
}

pub(super) struct Element<'a> {
    document: &'a Document<'a>,
    body: Body<'a>,
}

enum Body<'a> {
    Xml(Node<'a, 'a>),
    Json(&'a str, BTreeMap<String, &'a RawValue>),
}

impl<'a> Element<'a> {
    pub fn is_xml(&self) -> bool {
        matches!(self.body, Body::Xml(_))
    }

    /// Its tag, or its "type".
    pub fn kind(&self) -> Cow<'a, str> {
        match &self.body {
            Body::Xml(node) => node.tag_name().name().into(),
            Body::Json(..) => self.text("type").unwrap_or_default(),
        }
    }

    /// Puts its line before the message.
    pub fn locate(&self, error: Error) -> Error {
        let line = match (&self.body, &self.document.xml) {
            (Body::Xml(node), Some(xml)) => xml.line_of(*node),
            (Body::Json(json, _), _) => self.document.line_of(json),
            _ => return error,
        };
        error.at(format_args!("line {line}"))
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.locate(Error::format(message))
    }

    pub fn wrong(&self, name: &str, wanted: impl Display) -> Error {
        self.error(match self.text(name) {
            Some(text) => format!("{name} is {:?}: make it {wanted}", format!("{text:.40}")),
            None => format!("{name} is missing: set it to {wanted}"),
        })
    }

    /// An attribute, or a member's JSON unless that is null.
    pub fn raw(&self, name: &str) -> Option<&'a str> {
        match &self.body {
            Body::Xml(node) => node.attribute(name),
            Body::Json(_, members) => {
                members.get(name).map(|raw| raw.get()).filter(|&raw| raw != "null")
            }
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.raw(name).is_some()
    }

    /// The names of a JSON object's members.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let members = if let Body::Json(_, members) = &self.body { Some(members) } else { None };
        members.into_iter().flat_map(|members| members.keys().map(String::as_str))
    }

    pub fn text(&self, name: &str) -> Option<Cow<'a, str>> {
        let raw = self.raw(name)?;
        Some(if self.is_xml() { raw.into() } else { unquote(raw) })
    }

    /// Empty if it is missing.
    pub fn string(&self, name: &str) -> String {
        self.text(name).unwrap_or_default().into()
    }

    /// The text between an XML element's tags.
    pub fn content(&self) -> &'a str {
        if let Body::Xml(node) = self.body { node.text().unwrap_or_default() } else { "" }
    }

    pub fn number(&self, name: &str, default: f32) -> Result<f32> {
        let Some(text) = self.text(name) else { return Ok(default) };
        number(&text).ok_or_else(|| self.wrong(name, format_args!("a number within ±{MAX_NUMBER}")))
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: Vec2) -> Result<Vec2> {
        Ok(vec2(self.number(x, default.x)?, self.number(y, default.y)?))
    }

    pub fn whole<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        self.has(name).then(|| self.required(name, range)).transpose()
    }

    pub fn required<T>(&self, name: &str, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let value = self.text(name).and_then(|text| whole(&text));
        value.filter(|value| range.contains(value)).ok_or_else(|| {
            self.wrong(
                name,
                format_args!("a whole number from {} to {}", range.start(), range.end()),
            )
        })
    }

    pub fn flag(&self, name: &str, default: bool) -> Result<bool> {
        let Some(text) = self.text(name) else { return Ok(default) };
        flag(&text).ok_or_else(|| self.wrong(name, "true or false"))
    }

    pub fn color(&self, name: &str) -> Result<Option<Color>> {
        let text = self.text(name).filter(|text| !text.is_empty());
        text.map(|text| color(&text).ok_or_else(|| self.wrong(name, "#RRGGBB or #AARRGGBB")))
            .transpose()
    }

    /// The first choice is the default.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<T> {
        let Some(text) = self.text(name).filter(|text| !text.is_empty()) else {
            return Ok(choices[0].1);
        };
        let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
        found.map(|&(_, value)| value).ok_or_else(|| {
            let words: Vec<_> = choices.iter().map(|(word, _)| word).collect();
            self.wrong(name, format_args!("one of {words:?}"))
        })
    }

    /// The whole numbers of the JSON array that is this member.
    pub fn numbers(&self, name: &str) -> Result<Vec<u32>> {
        let all: Vec<Whole<u32>> = self.member(name)?.unwrap_or_default();
        Ok(all.into_iter().map(|number| number.0).collect())
    }

    /// A member of a JSON object, as any type that serde reads.
    pub fn member<T: Deserialize<'a>>(&self, name: &str) -> Result<Option<T>> {
        self.raw(name).filter(|_| !self.is_xml()).map(|raw| self.parse(raw)).transpose()
    }

    /// Parses a part of the same JSON file.
    pub fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        self.document.parse_part(part)
    }

    /// An object that is a part of the same JSON file.
    pub fn object(&self, part: &'a str) -> Result<Self> {
        self.document.object(part)
    }

    /// The first XML element with this tag, or the object that is this member.
    pub fn child(&self, name: &str) -> Result<Option<Self>> {
        match self.body {
            Body::Xml(_) => Ok(self.elements().find(|child| child.kind() == name)),
            Body::Json(..) => self.raw(name).map(|raw| self.object(raw)).transpose(),
        }
    }

    /// The XML elements with one of these tags, or the objects of the array that is this member.
    pub fn children(&self, tags: &[&str], member: &str) -> Result<Vec<Self>> {
        match self.body {
            Body::Xml(_) => {
                Ok(self.elements().filter(|child| tags.contains(&&*child.kind())).collect())
            }
            Body::Json(..) => self.list(member),
        }
    }

    /// The objects of the JSON array that is this member.
    pub fn list(&self, member: &str) -> Result<Vec<Self>> {
        let items: Vec<&RawValue> = self.member(member)?.unwrap_or_default();
        items.into_iter().map(|item| self.object(item.get())).collect()
    }

    /// All of an XML element's children.
    pub fn elements(&self) -> impl Iterator<Item = Self> + use<'a> {
        let document = self.document;
        let node = if let Body::Xml(node) = self.body { Some(node) } else { None };
        let nodes = node.into_iter().flat_map(|node| node.children()).filter(Node::is_element);
        nodes.map(move |node| Self { document, body: Body::Xml(node) })
    }
}

/// What a JSON string says, or else the JSON itself.
pub(super) fn unquote(json: &str) -> Cow<'_, str> {
    let plain = serde_json::from_str(json).map(Cow::Borrowed);
    plain.or_else(|_| serde_json::from_str(json).map(Cow::Owned)).unwrap_or(json.into())
}

pub(super) fn number(text: &str) -> Option<f32> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.abs() <= MAX_NUMBER);
    number.map(|number| number as f32)
}

/// Scripts that write maps may put a point in a whole number.
pub(super) fn whole<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let text = text.trim_ascii();
    let with_point = || text.parse().ok().filter(|number: &f64| number.fract() == 0.0);
    text.parse().ok().or_else(|| with_point().map(|number| number as i64))?.try_into().ok()
}

/// The same, for serde.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64", bound = "T: TryFrom<i64>")]
pub(super) struct Whole<T>(pub T);

impl<T: TryFrom<i64>> TryFrom<f64> for Whole<T> {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
        whole.map(Self).ok_or_else(|| format!("{number} is not a whole number in range"))
    }
}

pub(super) fn flag(text: &str) -> Option<bool> {
    match &*text.trim().to_ascii_lowercase() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    }
}

/// Both editors put the alpha first.
pub(super) fn color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color::rgb(r, g, b)),
        8 => Some(Color::from_straight(r, g, b, a)),
        _ => None,
    }
}
