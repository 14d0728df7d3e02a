//! Aseprite JSON and TexturePacker JSON: hash, array, Phaser 3 and MonoGame.Extended.

mod schema;
mod tags;

use super::cels::Note;
use super::data::ROUNDING;
use super::polygons::Polygon;
use super::timeline::{Key, SliceKeys, Tag};
use super::{FrameData, Page, SheetData, clips};
use crate::base::frames::MAX_FRAMES;
use crate::base::{AnimationDirection, Error, Rect, Result, Turn};
use glam::{IVec2, ivec2};
use schema::{Area, Entries, File, Frame, Point, Sides, Size};
use serde_json::error::Category;
use std::sync::Arc;
use std::time::Duration;

pub(super) fn read(text: &str) -> Result<SheetData> {
    let file: File = serde_json::from_str(text)
        .or_else(|error| match error.classify() {
            Category::Syntax => serde_json::from_str(&escape_line_ends(text)).or(Err(error)),
            _ => Err(error),
        })
        .map_err(explain)?;
    let meta = file.meta.unwrap_or_default();
    let app = meta.app.map(|app| app.0.to_lowercase()).unwrap_or_default();
    let is_aseprite = app.contains("aseprite") || app.contains("libresprite");
    // Aseprite never premultiplies.
    let premultiplied =
        meta.premultiplied_alpha.map(|flag| flag.0).or(is_aseprite.then_some(false));
    let page = |name, size: Option<Size>| Page::Linked {
        name,
        declared_size: size.map(Size::get),
        premultiplied,
    };
    let is_hash = file.frames.iter().flat_map(|frames| &frames.0).any(|(key, _)| key.is_some());
    let mut sheet = SheetData::default();
    let mut scale = meta.scale;
    match (file.frames, file.textures) {
        (Some(frames), _) => add_page(&mut sheet, page(meta.image, meta.size), frames)?,
        (None, Some(textures)) => {
            for texture in textures {
                scale = scale.or(texture.scale);
                add_page(
                    &mut sheet,
                    page(texture.image.or(texture.filename), texture.size),
                    texture.frames,
                )?;
            }
        }
        (None, None) if file.body_parts.is_some() => {
            return Err(Error::format(
                "this is from Adobe Animate's \"Generate Texture Atlas\", which holds body parts \
                 and not frames: use \"Generate Sprite Sheet\"",
            ));
        }
        (None, None) => {
            return Err(Error::format(
                "this JSON is not a sheet, since it has neither \"frames\" nor \"textures\": \
                 export it as JSON (Hash), JSON (Array) or Phaser 3",
            ));
        }
    }
    if app.is_empty() || app.contains("adobe") {
        clips::split_symbols(&mut sheet.frames, !app.is_empty());
    }
    sheet.scale = scale.map(|scale| scale.0 as f32).filter(|&scale| scale > 0.0);
    sheet.related = meta.related_multi_packs.unwrap_or_default();
    let animations = file.animations.into_iter().flat_map(|entries| entries.0).enumerate();
    sheet.named_clips = animations
        .map(|(index, (name, frames))| (name.unwrap_or_else(|| index.to_string()), frames))
        .collect();
    let has_timeline = is_aseprite || meta.frame_tags.is_some() || meta.slices.is_some();
    if has_timeline && !sheet.frames.is_empty() {
        let tags = meta.frame_tags.into_iter().flatten().map(tag).collect::<Result<_>>()?;
        let slices = meta.slices.into_iter().flatten().map(slice).collect();
        let version = meta.version.map(|version| version.0).unwrap_or_default();
        let notes: Vec<_> = meta.layers.iter().flatten().flat_map(notes).collect();
        let layers = meta.layers.into_iter().flatten().filter_map(|layer| Some(layer.name?.0));
        let export = tags::Export { is_aseprite, is_hash, version, layers: layers.collect() };
        tags::add(&mut sheet, tags, slices, &notes, &export)?;
    }
    Ok(sheet)
}

/// Aseprite writes the line ends and tabs of user data into its strings as they are.
fn escape_line_ends(text: &str) -> String {
    let (mut escaped, mut in_string, mut after_backslash) = (String::new(), false, false);
    for character in text.chars() {
        match character {
            '\r' if in_string => {}
            '\n' if in_string => escaped += "\\n",
            '\t' if in_string => escaped += "\\t",
            _ => escaped.push(character),
        }
        in_string ^= character == '"' && !after_backslash;
        after_backslash = character == '\\' && !after_backslash;
    }
    escaped
}

fn explain(error: serde_json::Error) -> Error {
    let message = error.to_string();
    if message.starts_with(schema::TOO_MANY) {
        return Error::too_large(format!(
            "line {}: there are more frames or animations than the limit of {MAX_FRAMES}: split \
             the sheet",
            error.line()
        ));
    }
    let (fault, cure) = match error.classify() {
        Category::Eof => ("the JSON is cut short", "export it again"),
        Category::Data => ("the JSON does not describe a sheet", "correct it or export it again"),
        _ => ("the JSON is malformed", "correct it or export it again"),
    };
    Error::format(format!("{fault} ({message}): {cure}")).caused_by(error)
}

fn add_page(sheet: &mut SheetData, page: Page, frames: Entries<Frame>) -> Result<()> {
    let page = sheet.push_page(page)?;
    for (key, mut entry) in frames.0 {
        let index = sheet.frames.len();
        let name = key.or(entry.filename.take().map(|name| name.0));
        let name = name.unwrap_or_else(|| index.to_string());
        let frame = frame(name.clone(), page, &entry);
        sheet.push(frame.map_err(|error| error.at(format_args!("frame {index} ({name:?})")))?)?;
    }
    Ok(())
}

fn frame(name: String, page: usize, entry: &Frame) -> Result<FrameData> {
    let stored = entry.rotated.map_or(Turn::None, |rotated| rotated.0);
    let mut area = entry.frame.get();
    let trim = entry.sprite_source_size.map(Area::get);
    if let Some(trim) = trim {
        // Aseprite's inner padding is part of `frame`, but not of `spriteSourceSize`.
        let extra = area.width - trim.width;
        if extra > 0 && extra % 2 == 0 && extra == area.height - trim.height {
            area = area.inflate(-extra / 2, -extra / 2);
        }
    }
    let on_page = stored.size_of(ivec2(area.width, area.height));
    let rect = Rect::new(area.x, area.y, on_page.x, on_page.y);
    let mut frame = FrameData::new(name, page, rect, stored);
    // MonoGame.Extended has names of its own for these two.
    let offset = entry.offset.map_or(IVec2::ZERO, |offset| offset.get().round().as_ivec2());
    let offset = trim.map_or(offset, |trim| ivec2(trim.x, trim.y));
    let size = entry.source_size.or(entry.size).map(Size::get).filter(|&size| size != IVec2::ZERO);
    let size = size.unwrap_or(frame.size + offset);
    // PixiJS and Phaser ignore these numbers for an untrimmed frame, so some tools write anything.
    let fits = offset.min_element() >= 0 && (offset + frame.size).cmple(size).all();
    let is_trimmed =
        entry.trimmed.is_none_or(|flag| flag.0) || (fits && entry.source_size.is_some());
    // Aseprite's Split Grid gives a whole cell its place on the canvas as an offset.
    let is_cell = size == frame.size && offset.max_element() > ROUNDING;
    if is_trimmed && !is_cell {
        (frame.offset, frame.size) = (offset, size);
    }
    frame.pivot = entry.pivot.or(entry.anchor).map(|pivot| pivot.get() * frame.size.as_vec2());
    frame.borders = entry.borders.map(Sides::get).or(entry.scale9_borders.map(|center| {
        let center = center.get();
        [center.x, center.y, frame.size.x - center.right(), frame.size.y - center.bottom()]
    }));
    if let Some(schema::Number(ms)) = entry.duration {
        if ms < 0.0 {
            return Err(Error::format(format!("the duration {ms} is negative: correct it")));
        }
        frame.duration = Duration::from_nanos((ms * 1e6).round() as u64);
    }
    let [on_page, upright, triangles] = [&entry.vertices_uv, &entry.vertices, &entry.triangles]
        .map(|list| list.as_ref().map(|list| list.0.clone()).unwrap_or_default());
    frame.polygon = Polygon::new(&frame, on_page, upright, triangles)?;
    frame.fit(ROUNDING)
}

fn tag(tag: schema::Tag) -> Result<Tag> {
    let name = tag.name.0;
    let repeat = tag.repeat.map_or(0, schema::Number::whole);
    let repeat = repeat.try_into().map_err(|_| {
        Error::format(format!("the tag {name:?} repeats {repeat} times: use 0 to repeat for ever"))
    })?;
    Ok(Tag {
        name,
        from: tag.from.whole().into(),
        to: tag.to.whole().into(),
        direction: tag.direction.map_or(AnimationDirection::Forward, |direction| direction.0),
        repeat,
        user_data: tag.data.map(|data| data.0.into()).unwrap_or_default(),
    })
}

fn notes(layer: &schema::Layer) -> impl Iterator<Item = Note> {
    let name: Arc<str> = layer.name.as_ref().map_or("", |name| &name.0).into();
    layer.cels.iter().flatten().filter_map(move |cel| {
        let (frame, text) = (cel.frame?.whole().try_into().ok()?, &*cel.data.as_ref()?.0);
        Some(Note { frame, layer: name.clone(), text: text.into() })
    })
}

fn slice(slice: schema::Slice) -> SliceKeys {
    let key = |key: schema::Key| Key {
        frame: key.frame.whole().max(0) as u32,
        bounds: key.bounds.get(),
        center: key.center.map(Area::get),
        pivot: key.pivot.map(Point::get),
    };
    SliceKeys {
        name: slice.name.0,
        user_data: slice.data.map(|data| data.0).unwrap_or_default(),
        keys: slice.keys.into_iter().map(key).collect(),
    }
}
