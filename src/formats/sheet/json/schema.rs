//! The JSON that Aseprite and TexturePacker write. The one grew out of the other.

use super::super::data::MAX_COORDINATE;
use crate::base::frames::MAX_FRAMES;
use crate::base::{AnimationDirection, Rect, Turn};
use glam::{IVec2, Vec2, ivec2, vec2};
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;
use std::marker::PhantomData;

#[derive(Deserialize)]
#[serde(expecting = "a sheet")]
pub struct File {
    pub frames: Option<Entries<Frame>>,
    pub textures: Option<Vec<Texture>>,
    pub animations: Option<Entries<Vec<String>>>,
    pub meta: Option<Meta>,
    /// Adobe Animate's other kind of export.
    #[serde(rename = "ATLAS")]
    pub body_parts: Option<de::IgnoredAny>,
}

/// One page of Phaser 3's or MonoGame.Extended's layout.
#[derive(Deserialize)]
#[serde(expecting = "a page with \"image\" and \"frames\"")]
pub struct Texture {
    pub image: Option<String>,
    pub filename: Option<String>,
    pub size: Option<Size>,
    pub scale: Option<Number>,
    pub frames: Entries<Frame>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object")]
pub struct Meta {
    pub app: Option<Name>,
    pub version: Option<Name>,
    #[serde(alias = "premultiplyAlpha", alias = "pma")]
    pub premultiplied_alpha: Option<Flag>,
    pub layers: Option<Vec<Layer>>,
    pub image: Option<String>,
    pub size: Option<Size>,
    pub scale: Option<Number>,
    pub frame_tags: Option<Vec<Tag>>,
    pub slices: Option<Vec<Slice>>,
    #[serde(rename = "related_multi_packs", alias = "relatedMultiPacks")]
    pub related_multi_packs: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object with a \"frame\"")]
pub struct Frame {
    pub filename: Option<Name>,
    pub frame: Area,
    pub rotated: Option<Rotated>,
    pub trimmed: Option<Flag>,
    pub sprite_source_size: Option<Area>,
    pub source_size: Option<Size>,
    pub duration: Option<Number>,
    pub pivot: Option<Point>,
    pub anchor: Option<Point>,
    pub borders: Option<Sides>,
    pub scale9_borders: Option<Area>,
    pub size: Option<Size>,
    pub offset: Option<Point>,
    pub vertices: Option<Numbers>,
    #[serde(rename = "verticesUV")]
    pub vertices_uv: Option<Numbers>,
    pub triangles: Option<Numbers>,
}

#[derive(Deserialize)]
#[serde(expecting = "a layer")]
pub struct Layer {
    pub name: Option<Name>,
    pub cels: Option<Vec<Cel>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a cel")]
pub struct Cel {
    pub frame: Option<Number>,
    pub data: Option<Name>,
}

#[derive(Deserialize)]
#[serde(expecting = "a tag with \"name\", \"from\" and \"to\"")]
pub struct Tag {
    pub name: Name,
    pub from: Number,
    pub to: Number,
    pub direction: Option<TagDirection>,
    pub repeat: Option<Number>,
    pub data: Option<Name>,
}

#[derive(Deserialize)]
#[serde(expecting = "a slice with \"name\" and \"keys\"")]
pub struct Slice {
    pub name: Name,
    pub data: Option<Name>,
    pub keys: Vec<Key>,
}

#[derive(Deserialize)]
#[serde(expecting = "a key with \"frame\" and \"bounds\"")]
pub struct Key {
    pub frame: Number,
    pub bounds: Area,
    pub center: Option<Area>,
    pub pivot: Option<Point>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "an object with x, y, w and h")]
pub struct Area {
    x: Number,
    y: Number,
    #[serde(alias = "width")]
    w: Number,
    #[serde(alias = "height")]
    h: Number,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "an object with w and h")]
pub struct Size {
    #[serde(alias = "width")]
    w: Number,
    #[serde(alias = "height")]
    h: Number,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "an object with x and y")]
pub struct Point {
    x: Number,
    y: Number,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "an object with left, top, right and bottom")]
pub struct Sides {
    left: Number,
    top: Number,
    right: Number,
    bottom: Number,
}

impl Area {
    pub fn get(self) -> Rect {
        Rect::new(self.x.whole(), self.y.whole(), self.w.whole(), self.h.whole())
    }
}

impl Size {
    pub fn get(self) -> IVec2 {
        ivec2(self.w.whole(), self.h.whole())
    }
}

impl Point {
    pub fn get(self) -> Vec2 {
        vec2(self.x.0 as f32, self.y.0 as f32)
    }
}

impl Sides {
    pub fn get(self) -> [i32; 4] {
        [self.left, self.top, self.right, self.bottom].map(Number::whole)
    }
}

/// A number, bare or in quotes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Name")]
pub struct Number(pub f64);

impl Number {
    pub fn whole(self) -> i32 {
        self.0.round() as i32
    }
}

impl TryFrom<Name> for Number {
    type Error = String;

    fn try_from(Name(text): Name) -> Result<Self, String> {
        super::super::pixels(&text)
            .map(Self)
            .ok_or_else(|| format!("{text:?} is not a number within ±{MAX_COORDINATE}"))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Name")]
pub struct Flag(pub bool);

impl TryFrom<Name> for Flag {
    type Error = String;

    fn try_from(Name(text): Name) -> Result<Self, String> {
        super::super::flag(&text).map(Self).ok_or_else(|| format!("{text:?} is not true or false"))
    }
}

/// A flag, or degrees clockwise.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Name")]
pub struct Rotated(pub Turn);

impl TryFrom<Name> for Rotated {
    type Error = String;

    fn try_from(Name(text): Name) -> Result<Self, String> {
        match (super::super::flag(&text), super::super::pixels(&text)) {
            (Some(false), _) | (_, Some(0.0)) => Ok(Self(Turn::None)),
            (Some(true), _) | (_, Some(90.0)) => Ok(Self(Turn::Clockwise)),
            (_, Some(270.0 | -90.0)) => Ok(Self(Turn::CounterClockwise)),
            _ => Err(format!("{text:?} is not true or false, nor 0, 90 or 270")),
        }
    }
}

/// All the numbers of an array, which tools group in pairs, in threes or not at all.
#[derive(Deserialize)]
#[serde(from = "Vec<Group>")]
pub struct Numbers(pub Vec<f64>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a polygon's lists must hold numbers of pixels")]
enum Group {
    One(Number),
    Several(Vec<Number>),
    Point(Point),
}

impl From<Vec<Group>> for Numbers {
    fn from(groups: Vec<Group>) -> Self {
        let numbers = groups.into_iter().flat_map(|group| match group {
            Group::One(number) => vec![number],
            Group::Several(numbers) => numbers,
            Group::Point(Point { x, y }) => vec![x, y],
        });
        Self(numbers.map(|number| number.0).collect())
    }
}

#[derive(Deserialize)]
#[serde(try_from = "Name")]
pub struct TagDirection(pub AnimationDirection);

impl TryFrom<Name> for TagDirection {
    type Error = String;

    fn try_from(Name(text): Name) -> Result<Self, String> {
        match text.to_ascii_lowercase().replace(['_', '-', ' '], "").as_str() {
            "forward" | "" => Ok(Self(AnimationDirection::Forward)),
            "reverse" => Ok(Self(AnimationDirection::Reverse)),
            "pingpong" => Ok(Self(AnimationDirection::PingPong)),
            "pingpongreverse" => Ok(Self(AnimationDirection::PingPongReverse)),
            _ => Err(format!(
                "the direction {text:?} is not forward, reverse, pingpong or pingpong_reverse"
            )),
        }
    }
}

/// Any single value, as text. Exporters disagree about what goes in quotes.
pub struct Name(pub String);

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Scalar;
        impl Visitor<'_> for Scalar {
            type Value = Name;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a single value")
            }
            fn visit_str<E>(self, value: &str) -> Result<Name, E> {
                Ok(Name(value.into()))
            }
            fn visit_bool<E>(self, value: bool) -> Result<Name, E> {
                Ok(Name(value.to_string()))
            }
            fn visit_i64<E>(self, value: i64) -> Result<Name, E> {
                Ok(Name(value.to_string()))
            }
            fn visit_u64<E>(self, value: u64) -> Result<Name, E> {
                Ok(Name(value.to_string()))
            }
            fn visit_f64<E>(self, value: f64) -> Result<Name, E> {
                Ok(Name(format!("{value:?}")))
            }
        }
        deserializer.deserialize_any(Scalar)
    }
}

/// An object's or an array's values in file order, with any keys. Tags count frames by position,
/// so a map that sorted its keys would scramble them.
pub struct Entries<T>(pub Vec<(Option<String>, T)>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(InOrder(PhantomData))
    }
}

struct InOrder<T>(PhantomData<T>);

impl<T> InOrder<T> {
    fn gather<E: de::Error>(
        mut next: impl FnMut() -> Result<Option<(Option<String>, T)>, E>,
    ) -> Result<Entries<T>, E> {
        let mut entries = Vec::new();
        while let Some(entry) = next()? {
            if entries.len() == MAX_FRAMES {
                return Err(E::custom(TOO_MANY));
            }
            entries.push(entry);
        }
        Ok(Entries(entries))
    }
}

pub const TOO_MANY: &str = "too many entries";

impl<'de, T: Deserialize<'de>> Visitor<'de> for InOrder<T> {
    type Value = Entries<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        Self::gather(|| Ok(map.next_entry()?.map(|(key, value)| (Some(key), value))))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        Self::gather(|| Ok(list.next_element()?.map(|value| (None, value))))
    }
}
