//! The entries that the text, XML and JSON forms share: a tag with named values.

use super::{BmFont, BmGlyph, Field, REPLACEMENT_ID, charset};
use crate::base::{Error, Rect, Result};
use glam::{ivec2, vec2};

/// The most that the binary form can say, and far above any real font.
pub(super) const MAX_PIXELS: f32 = 65_535.0;

pub(super) struct Record<'a> {
    pub(super) tag: &'a str,
    pub(super) values: &'a [(&'a str, &'a str)],
}

impl Record<'_> {
    /// Unknown tags and values are skipped, since each exporter adds its own. So are the declared
    /// counts, which are often wrong.
    pub(super) fn add_to(&self, font: &mut BmFont) -> Result<()> {
        let is = |tag| self.tag.eq_ignore_ascii_case(tag);
        if is("char") {
            font.glyphs.insert(self.id("id")?, self.glyph()?);
        } else if is("kerning") {
            font.kerning.insert((self.id("first")?, self.id("second")?), self.pixels("amount")?);
        } else if is("page") {
            let file = self.get("file").ok_or_else(|| self.lacks("file"))?;
            font.add_page(self.optional("id", Self::id)?, file.into())?;
        } else if is("common") {
            font.line_height = self.pixels("lineHeight")?;
            font.base = self.optional("base", Self::pixels)?;
            let side =
                |name| self.pixels(name).ok().filter(|&side| side > 1.0).map(|side| side as i32);
            font.page_size = side("scaleW").zip(side("scaleH")).map(|(x, y)| ivec2(x, y));
            font.channels.packed = self
                .get("packed")
                .is_some_and(|packed| packed.trim() == "1" || packed.eq_ignore_ascii_case("true"));
            for (content, name) in font.channels.content.iter_mut().zip([
                "redChnl",
                "greenChnl",
                "blueChnl",
                "alphaChnl",
            ]) {
                *content = self.optional(name, Self::pixels)? as u8;
            }
        } else if is("distanceField") {
            let kind = self.get("fieldType").ok_or_else(|| self.lacks("fieldType"))?;
            font.field = Field::new(kind, || self.pixels("distanceRange"))?;
            font.may_be_field = false;
        } else if is("info") {
            let padding = self.get("padding").unwrap_or_default();
            font.may_be_field = padding.contains(|digit| matches!(digit, '1'..='9'));
            // Nothing here moves a glyph, so an odd value is no reason to refuse the font.
            font.size = self.pixels("size").map_or(0.0, f32::abs);
            font.channels.outlined = self.pixels("outline").is_ok_and(|outline| outline > 0.0);
            let is_legacy = self.pixels("unicode").is_ok_and(|unicode| unicode == 0.0);
            font.charset = self.get("charset").filter(|_| is_legacy).and_then(charset::number);
        }
        Ok(())
    }

    fn glyph(&self) -> Result<BmGlyph> {
        let whole = |name| self.pixels(name).map(|pixels| pixels.round() as i32);
        let source = Rect::new(whole("x")?, whole("y")?, whole("width")?, whole("height")?);
        if source.width < 0 || source.height < 0 {
            return Err(Error::format(format!(
                "the `char` has the negative size {}x{}: export the font again",
                source.width, source.height
            )));
        }
        Ok(BmGlyph {
            source,
            offset: vec2(self.pixels("xoffset")?, self.pixels("yoffset")?),
            advance: self.pixels("xadvance")?,
            page: self.optional("page", Self::id)?,
            channel: self.optional("chnl", Self::pixels)? as u8,
        })
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.values.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    fn optional<T: Default>(&self, name: &str, read: fn(&Self, &str) -> Result<T>) -> Result<T> {
        match self.get(name) {
            None | Some("") => Ok(T::default()),
            Some(_) => read(self, name),
        }
    }

    fn pixels(&self, name: &str) -> Result<f32> {
        let value = self.get(name).ok_or_else(|| self.lacks(name))?;
        // An exporter that follows its machine's locale writes a decimal comma.
        let number = value.trim().parse().or_else(|_| value.trim().replacen(',', ".", 1).parse());
        number.ok().filter(|number: &f32| number.abs() <= MAX_PIXELS).ok_or_else(|| {
            wrong(name, value, &format!("a number from -{MAX_PIXELS} to {MAX_PIXELS}"))
        })
    }

    fn id(&self, name: &str) -> Result<u32> {
        let value = self.get(name).ok_or_else(|| self.lacks(name))?;
        match value.trim().parse::<f64>() {
            Ok(-1.0) => Ok(REPLACEMENT_ID),
            Ok(id) if f64::from(id as u32) == id => Ok(id as u32),
            _ => Err(wrong(name, value, "a whole number from -1 up, such as 65 for the letter A")),
        }
    }

    fn lacks(&self, name: &str) -> Error {
        Error::format(format!(
            "the `{}` has no `{name}`, so the file may be cut short: export it again",
            self.tag
        ))
    }
}

fn wrong(name: &str, value: &str, wanted: &str) -> Error {
    let value: String = value.chars().take(40).collect();
    Error::format(format!("`{name}` is {value:?}: write {wanted}"))
}
