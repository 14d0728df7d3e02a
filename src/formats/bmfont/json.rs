//! The two JSON forms: the text form's entries as objects, and msdf-atlas-gen's own.

use super::record::{MAX_PIXELS, Record};
use super::{BmFont, BmGlyph, Field};
use crate::base::{Error, Rect, Result};
use glam::{Vec2, vec2};
use serde_json::Value;

pub(super) fn read(text: &str, font: &mut BmFont) -> Result<()> {
    let root: Value = serde_json::from_str(text).map_err(|error| {
        Error::format(format!("the JSON is damaged or cut short ({error}): export it again"))
    })?;
    if root["atlas"].is_object() {
        return read_atlas(&root, font);
    }
    if !root["common"].is_object() {
        return Err(Error::format(
            "this JSON is not a font: it has neither BMFont's `common` nor msdf-atlas-gen's \
             `atlas`. Name the font's descriptor",
        ));
    }
    for tag in ["info", "common", "distanceField"].into_iter().filter(|tag| root[tag].is_object()) {
        add(tag, &root[tag], font).map_err(|error| error.at(tag))?;
    }
    for (id, page) in (0..).zip(list(&root["pages"])) {
        match page.as_str() {
            Some(file) => font.add_page(id, file.into())?,
            None => add("page", page, font)?,
        }
    }
    for (tag, name) in [("char", "chars"), ("kerning", "kernings")] {
        for (index, entry) in list(&root[name]).iter().enumerate() {
            add(tag, entry, font).map_err(|error| error.at(format_args!("{name}[{index}]")))?;
        }
    }
    Ok(())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn add(tag: &str, entry: &Value, font: &mut BmFont) -> Result<()> {
    let members = entry.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let texts: Vec<_> = members
        .map(|(name, value)| (name, value.as_str().map_or_else(|| value.to_string(), Into::into)))
        .collect();
    let values: Vec<_> = texts.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    Record { tag, values: &values }.add_to(font)
}

/// Its lengths are in ems, and it does not name its picture.
fn read_atlas(root: &Value, font: &mut BmFont) -> Result<()> {
    let atlas = &root["atlas"];
    let face = match list(&root["variants"]) {
        [] => root,
        [only] => only,
        many => {
            return Err(Error::format(format!(
                "the atlas holds {} fonts: export each by itself, without -and",
                many.len()
            )));
        }
    };
    let size = vec2(number(atlas, "width")?, number(atlas, "height")?);
    let kind = atlas["type"].as_str().unwrap_or_default();
    font.field = Field::new(kind, || number(atlas, "distanceRange"))?;
    if let Some(field) = &mut font.field {
        field.middle = number(atlas, "distanceRangeMiddle").unwrap_or(0.0);
    }
    font.size = number(atlas, "size")?;
    let metrics = &face["metrics"];
    let scale = font.size / number(metrics, "emSize").unwrap_or(1.0);
    let pixels = |entry: &Value, name: &str| match number(entry, name)? * scale {
        pixels if pixels.abs() <= MAX_PIXELS => Ok(pixels),
        pixels => Err(Error::format(format!(
            "`{name}` comes to {pixels} pixels, past the limit of {MAX_PIXELS}: export it smaller"
        ))),
    };
    font.line_height = pixels(metrics, "lineHeight")?;
    font.base = pixels(metrics, "ascender")?.abs();
    font.page_size = Some(size.as_ivec2());
    font.add_page(0, String::new())?;

    let is_y_up = atlas["yOrigin"] != "top";
    let down = |y: f32, bottom: f32| if is_y_up { bottom - y } else { y };
    let base = font.base;
    let glyph = |entry: &Value| {
        let (mut source, mut offset) = (Rect::default(), Vec2::ZERO);
        if let bounds @ Value::Object(_) = &entry["atlasBounds"] {
            let corner =
                |x, y| Ok::<_, Error>(vec2(number(bounds, x)?, down(number(bounds, y)?, size.y)));
            let (min, max) = (corner("left", "top")?, corner("right", "bottom")?);
            // The bounds run through the centres of the outer texels.
            source = Rect::spanning(min.floor().as_ivec2(), max.max(min).ceil().as_ivec2());
            let plane = &entry["planeBounds"];
            offset = vec2(pixels(plane, "left")?, base + down(pixels(plane, "top")?, 0.0));
            offset -= min - min.floor();
        }
        let advance = pixels(entry, "advance")?;
        Ok((code(entry, "unicode")?, BmGlyph { source, offset, advance, page: 0, channel: 15 }))
    };
    for (index, entry) in list(&face["glyphs"]).iter().enumerate() {
        let (id, glyph) = glyph(entry).map_err(|e: Error| e.at(format_args!("glyphs[{index}]")))?;
        font.glyphs.insert(id, glyph);
    }
    for pair in list(&face["kerning"]) {
        let ids = (code(pair, "unicode1")?, code(pair, "unicode2")?);
        font.kerning.insert(ids, pixels(pair, "advance")?);
    }
    Ok(())
}

/// A number, in quotes or not.
fn bare(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
}

fn number(entry: &Value, name: &str) -> Result<f32> {
    let number = bare(&entry[name]).map(|number| number as f32);
    number.filter(|number| number.abs() <= MAX_PIXELS).ok_or_else(|| {
        Error::format(format!(
            "`{name}` is {:.40}: write a number from -{MAX_PIXELS} to {MAX_PIXELS}",
            entry[name].to_string()
        ))
    })
}

fn code(entry: &Value, name: &str) -> Result<u32> {
    let code = bare(&entry[name]).filter(|&code| f64::from(code as u32) == code);
    code.map(|code| code as u32).ok_or_else(|| {
        Error::format(format!(
            "`{name}` is {:.40}, not a character's number: export with -charset, not by glyph index",
            entry[name].to_string()
        ))
    })
}
