//! Sparrow and Starling XML, which Kenney and Adobe Animate also write.

use super::{FrameData, Page, SheetData, clips, flag, pixels};
use crate::base::frames::check_frame_count;
use crate::base::{Error, Rect, Result, Turn};
use crate::formats::xml::Xml;
use glam::{IVec2, Vec2, ivec2, vec2};
use roxmltree::Node;
use std::collections::HashMap;

pub(super) fn read(xml: &Xml<'_>) -> Result<SheetData> {
    let root = xml.document.root_element();
    if !is(root, "TextureAtlas") {
        return Err(Error::format(format!(
            "this XML is not a sheet, since its root is <{}> and not <TextureAtlas>: export it as \
             Sparrow / Starling",
            root.tag_name().name()
        )));
    }
    let at = |node: Node<'_, '_>| {
        let line = xml.line_of(node);
        match attribute(node, "name") {
            Some(name) => format!("line {line} ({name:?})"),
            None => format!("line {line}"),
        }
    };
    let mut sheet = SheetData::default();
    let optional = |name| attribute(root, name).and_then(pixels);
    sheet.scale = optional("scale").map(|scale| scale as f32).filter(|&scale| scale > 0.0);
    let size = optional("width").zip(optional("height"));
    sheet.push_page(Page::Linked {
        name: attribute(root, "imagePath").map(Into::into),
        declared_size: size.map(|(width, height)| ivec2(width as i32, height as i32)),
        premultiplied: ["pma", "premultipliedAlpha"]
            .iter()
            .find_map(|name| flag(attribute(root, name)?)),
    })?;
    let nodes = root.descendants().filter(|&node| is(node, "SubTexture"));
    check_frame_count(nodes.clone().count())?;
    for node in nodes {
        sheet.push(frame(node).map_err(|error| error.at(at(node)))?)?;
    }
    if sheet.frames.is_empty() {
        return Err(Error::format(
            "the <TextureAtlas> has no <SubTexture> elements: export it as Sparrow / Starling",
        ));
    }
    let mut comments = root.children().filter(Node::is_comment).filter_map(|node| node.text());
    clips::split_symbols(&mut sheet.frames, comments.any(|comment| comment.contains("Adobe")));
    share_pivots(&mut sheet.frames);
    Ok(sheet)
}

fn frame(node: Node<'_, '_>) -> Result<FrameData> {
    let whole = |name| Ok::<_, Error>(number(node, name)?.map(|number| number.round() as i32));
    let missing = |name| Error::format(format!("`{name}` is missing: export the sheet again"));
    let required = |name| whole(name)?.ok_or_else(|| missing(name));
    let name = attribute(node, "name").ok_or_else(|| missing("name"))?;
    // Adobe Animate's "Sparrow v1" has the short names.
    let side = |long, short| whole(short)?.map_or_else(|| required(long), Ok);
    let rect = Rect::new(required("x")?, required("y")?, side("width", "w")?, side("height", "h")?);
    let rotated = attribute(node, "rotated").unwrap_or_default();
    let stored = match flag(rotated) {
        Some(true) => Turn::Clockwise,
        Some(false) => Turn::None,
        None => return Err(Error::format(format!("rotated={rotated:?}: write true or false"))),
    };
    let mut frame = FrameData::new(name.into(), 0, rect, stored);
    let size = ivec2(whole("frameWidth")?.unwrap_or(0), whole("frameHeight")?.unwrap_or(0));
    if size.cmpne(IVec2::ZERO).all() {
        frame.size = size;
        frame.offset = -ivec2(whole("frameX")?.unwrap_or(0), whole("frameY")?.unwrap_or(0));
    }
    frame.pivot = match (number(node, "pivotX")?, number(node, "pivotY")?) {
        (None, None) => None,
        (x, y) => Some(vec2(x.unwrap_or(0.0) as f32, y.unwrap_or(0.0) as f32)),
    };
    // Starling lets a picture stick out of its frame, and people nudge `frameX` by hand.
    frame.fit(i32::MAX)
}

/// Adobe Animate writes a pivot only on the first frame of an animation.
fn share_pivots(frames: &mut [FrameData]) {
    let mut latest: HashMap<String, Vec2> = HashMap::new();
    for frame in frames {
        let Some((animation, _)) = clips::number(frame) else { continue };
        match frame.pivot {
            Some(pivot) => drop(latest.insert(animation.into(), pivot)),
            None => frame.pivot = latest.get(animation).copied(),
        }
    }
}

fn number(node: Node<'_, '_>, name: &str) -> Result<Option<f64>> {
    let text = attribute(node, name).filter(|text| !text.trim().is_empty());
    let wrong =
        |text| Error::format(format!("{name}={text:?} is not a number of pixels: correct it"));
    text.map(|text| pixels(text).ok_or_else(|| wrong(text))).transpose()
}

fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes()
        .find(|found| found.name().eq_ignore_ascii_case(name))
        .map(|found| found.value())
}

fn is(node: Node<'_, '_>, name: &str) -> bool {
    node.tag_name().name().eq_ignore_ascii_case(name)
}
