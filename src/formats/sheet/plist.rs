//! Cocos2d's property lists, in formats 0 to 3, which TexturePacker and Zwoptex write.

use super::data::ROUNDING;
use super::polygons::Polygon;
use super::{FrameData, Page, SheetData, flag, pixels};
use crate::base::{Error, Rect, Result, Turn};
use crate::formats::xml::Xml;
use glam::{DVec2, IVec2, dvec2};
use roxmltree::Node;

pub(super) fn read(xml: &Xml<'_>) -> Result<SheetData> {
    let root = xml.document.root_element().first_element_child().map(Dict);
    let Some((root, frames)) = root.and_then(|root| Some((root, root.dict("frames")?))) else {
        return Err(Error::format(
            "this <plist> is not a sheet, since it has no \"frames\": export it as cocos2d-x",
        ));
    };
    let mut sheet = SheetData::default();
    sheet.push_page(page(root.dict("metadata").unwrap_or(root))?)?;
    for (name, node) in frames.entries() {
        let place = |error: Error| error.at(format_args!("line {} ({name:?})", xml.line_of(node)));
        let entry = Dict(node);
        let frame = frame(name, entry).map_err(place)?;
        sheet.push(frame.clone())?;
        for alias in entry.get("aliases").iter().flat_map(Node::children).filter(Node::is_element) {
            sheet.push(FrameData { name: text(alias).into(), ..frame.clone() })?;
        }
    }
    Ok(sheet)
}

fn page(metadata: Dict<'_, '_>) -> Result<Page> {
    // The other name lacks the suffix of a high resolution, which Cocos2d adds by itself.
    let name = metadata.get("realTextureFileName").or(metadata.get("textureFileName"));
    // Zwoptex keeps it here, without its extension.
    let name = name.or_else(|| metadata.dict("target")?.get("textureFileName"));
    Ok(Page::Linked {
        name: name.map(|name| text(name).into()),
        declared_size: metadata.pair("size")?.map(whole),
        premultiplied: metadata.flag("premultiplyAlpha")?,
    })
}

/// The formats are told apart by their keys, since some tools write the wrong number.
fn frame(name: &str, entry: Dict<'_, '_>) -> Result<FrameData> {
    let (corner, size, shift, full) = if let Some((corner, size)) = entry.area("textureRect")? {
        let size = entry.pair("spriteSize")?.unwrap_or(size);
        (corner, size, entry.pair("spriteOffset")?, entry.pair("spriteSourceSize")?)
    } else if let Some((corner, size)) = entry.area("frame")? {
        (corner, size, entry.pair("offset")?, entry.pair("sourceSize")?)
    } else {
        let (corner, size) = (entry.apart("x", "y")?.zip(entry.apart("width", "height")?))
            .ok_or_else(|| {
                Error::format("it has no `textureRect`, `frame` or `x`: export the sheet again")
            })?;
        let full = entry.apart("originalWidth", "originalHeight")?;
        (corner, size, entry.apart("offsetX", "offsetY")?, full.map(DVec2::abs))
    };
    let rotated = entry.flag("textureRotated")?.or(entry.flag("rotated")?);
    let stored = if rotated == Some(true) { Turn::Clockwise } else { Turn::None };
    let (corner, on_page) = (whole(corner), stored.size_of(whole(size)));
    let rect = Rect::new(corner.x, corner.y, on_page.x, on_page.y);
    let mut frame = FrameData::new(name.into(), 0, rect, stored);
    let full = full.filter(|&full| full != DVec2::ZERO).unwrap_or(size);
    // The shift is between the two pictures' middles, with y up.
    let offset = (full - size) / 2.0 + shift.unwrap_or_default() * dvec2(1.0, -1.0);
    // Tools round it to whole pixels, and this rectangle has the half that was lost.
    let exact = entry.area("sourceColorRect")?.or(entry.area("spriteColorRect")?);
    let exact = exact.map(|(corner, _)| corner).filter(|exact| exact.abs_diff_eq(offset, 0.5));
    (frame.offset, frame.size) = (whole(exact.unwrap_or(offset)), whole(full));
    frame.pivot = entry.pair("anchor")?.map(|at| (dvec2(at.x, 1.0 - at.y) * full).as_vec2());
    let [on_page, upright, triangles] =
        ["verticesUV", "vertices", "triangles"].map(|key| entry.list(key));
    frame.polygon = Polygon::new(&frame, on_page?, upright?, triangles?)?;
    // People shift a picture out of its untrimmed size to line it up, and Cocos2d shows all of it.
    let outside = (-frame.offset).max(frame.offset + whole(size) - frame.size).max(IVec2::ZERO);
    if outside.max_element() > ROUNDING {
        (frame.offset, frame.size) = (frame.offset + outside, frame.size + 2 * outside);
        frame.pivot = frame.pivot.map(|pivot| pivot + outside.as_vec2());
    }
    frame.fit(ROUNDING)
}

fn whole(pair: DVec2) -> IVec2 {
    pair.round().as_ivec2()
}

fn text<'a>(node: Node<'a, '_>) -> &'a str {
    node.text().unwrap_or_default().trim()
}

#[derive(Clone, Copy)]
struct Dict<'a, 'input>(Node<'a, 'input>);

impl<'a, 'input> Dict<'a, 'input> {
    fn entries(self) -> impl Iterator<Item = (&'a str, Node<'a, 'input>)> {
        let keys = self.0.children().filter(|node| node.has_tag_name("key"));
        keys.filter_map(|key| Some((text(key), key.next_sibling_element()?)))
    }

    fn get(self, key: &str) -> Option<Node<'a, 'input>> {
        self.entries().find(|(found, _)| found.eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    fn dict(self, key: &str) -> Option<Self> {
        self.get(key).filter(|node| node.has_tag_name("dict")).map(Self)
    }

    fn flag(self, key: &str) -> Result<Option<bool>> {
        let read = |node: Node<'_, '_>| {
            flag(node.tag_name().name()).or(flag(text(node))).ok_or_else(|| {
                Error::format(format!("`{key}` is {:?}: write <true/> or <false/>", text(node)))
            })
        };
        self.get(key).map(read).transpose()
    }

    /// The numbers of a value such as `{{1,2},{3,4}}` or `1 2 3`.
    fn list(self, key: &str) -> Result<Vec<f64>> {
        let value = self.get(key).map_or("", text);
        let parts = value.split(|c: char| matches!(c, '{' | '}' | ',') || c.is_whitespace());
        parts.filter(|part| !part.is_empty()).map(pixels).collect::<Option<_>>().ok_or_else(|| {
            Error::format(format!("`{key}` is \"{value:.60}\", not numbers of pixels: correct it"))
        })
    }

    fn numbers<const N: usize>(self, key: &str) -> Result<Option<[f64; N]>> {
        let numbers = Some(self.list(key)?).filter(|numbers| !numbers.is_empty());
        numbers.map(TryInto::try_into).transpose().map_err(|numbers: Vec<f64>| {
            Error::format(format!("`{key}` has {} numbers, not {N}: correct it", numbers.len()))
        })
    }

    fn pair(self, key: &str) -> Result<Option<DVec2>> {
        Ok(self.numbers(key)?.map(DVec2::from))
    }

    fn area(self, key: &str) -> Result<Option<(DVec2, DVec2)>> {
        Ok(self.numbers(key)?.map(|[x, y, width, height]| (dvec2(x, y), dvec2(width, height))))
    }

    /// A pair that has a key for each number.
    fn apart(self, x: &str, y: &str) -> Result<Option<DVec2>> {
        Ok(self.numbers(x)?.zip(self.numbers(y)?).map(|([x], [y])| dvec2(x, y)))
    }
}
