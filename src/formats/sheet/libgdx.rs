//! libGDX and Spine `.atlas` files, in the old layout and the new.
//!
//! A file is a series of blocks, each a name and then its `key: value` fields. Blank lines and
//! indentation do not survive editing, so a block is told to be a page or a region by its fields.

use super::data::ROUNDING;
use super::{FrameData, Page, SheetData, flag, pixels};
use crate::base::{Error, Rect, Result, Turn};
use glam::{IVec2, ivec2};

const PAGE_KEYS: [&str; 6] = ["size", "format", "filter", "repeat", "pma", "scale"];
const REGION_KEYS: [&str; 9] =
    ["xy", "bounds", "rotate", "orig", "offset", "offsets", "index", "split", "pad"];

pub(super) fn is_atlas(text: &str) -> bool {
    let mut fields = lines(text).take(32).filter_map(|(_, line)| field(line));
    !text.contains('\0')
        && fields.any(|(key, _)| {
            ["size", "filter", "xy", "bounds"].iter().any(|known| key.eq_ignore_ascii_case(known))
        })
}

pub(super) fn read(text: &str) -> Result<SheetData> {
    let mut sheet = SheetData::default();
    // Fields before the first name are a header, which says nothing about the pictures.
    let mut lines = lines(text).skip_while(|(_, line)| field(line).is_some()).peekable();
    let mut all_indexed = true;
    while let Some((line, name)) = lines.next() {
        let mut block = Block { line, name, fields: Vec::new() };
        while let Some((line, text)) = lines.next_if(|(_, line)| field(line).is_some()) {
            block.add(line, text)?;
        }
        let last = lines.peek().is_none();
        if REGION_KEYS.iter().any(|key| block.has(key)) {
            let Some(page) = sheet.pages.len().checked_sub(1) else {
                return Err(block.error("no picture is named before this region: add its name"));
            };
            // The old layout ends every region with `index`, so a cut before it can be seen.
            let indexed = block.has("index");
            let cut = sheet.frames.last().is_some_and(|before| match block.has("xy") {
                true => all_indexed,
                // In the new one, it shows only as an unfinished line in the midst of an animation.
                false => {
                    before.sequence.is_some()
                        && before.name == name
                        && !text.ends_with(['\n', '\r'])
                }
            });
            if last && !indexed && cut {
                return Err(block.error("the file is cut short before `index`: export it again"));
            }
            all_indexed &= indexed;
            sheet.push(region(&block, page)?)?;
        } else if last {
            return Err(block.error("the file is cut short after this name: export it again"));
        } else {
            let scale = block.text("scale").and_then(pixels).map(|scale| scale as f32);
            sheet.scale = sheet.scale.or(scale.filter(|&scale| scale > 0.0));
            sheet.push_page(Page::Linked {
                name: Some(name.into()),
                declared_size: block.numbers("size")?.map(IVec2::from),
                premultiplied: block.text("pma").and_then(flag),
            })?;
        }
    }
    Ok(sheet)
}

fn region(block: &Block<'_>, page: usize) -> Result<FrameData> {
    let old_bounds = block.numbers("xy")?.zip(block.numbers("size")?);
    let [x, y, width, height] = block
        .numbers("bounds")?
        .or(old_bounds.map(|([x, y], [width, height])| [x, y, width, height]))
        .ok_or_else(|| {
            block.error("it needs `bounds`, or `xy` and `size`: export the atlas again")
        })?;
    let stored = match block.text("rotate").map(str::to_ascii_lowercase).as_deref() {
        None | Some("false" | "0" | "180") => Turn::None,
        Some("true" | "90") => Turn::CounterClockwise,
        Some("270") => Turn::Clockwise,
        Some(other) => {
            return Err(block.error(format!(
                "`rotate: {other}` is not true, false, 0, 90, 180 or 270: export the atlas again"
            )));
        }
    };
    let on_page = stored.size_of(ivec2(width, height));
    let rect = Rect::new(x, y, on_page.x, on_page.y);
    let mut frame = FrameData::new(block.name.into(), page, rect, stored);
    (frame.is_upside_down, frame.may_interlock) = (block.text("rotate") == Some("180"), true);
    let [left, below, full_width, full_height] = match block.numbers("offsets")? {
        Some(offsets) => offsets,
        None => {
            let [left, below] = block.numbers("offset")?.unwrap_or_default();
            let [width, height] = block.numbers("orig")?.unwrap_or_default();
            [left, below, width, height]
        }
    };
    if (full_width, full_height) != (0, 0) {
        frame.size = ivec2(full_width, full_height);
    }
    frame.offset = ivec2(left, frame.size.y - height - below);
    let index = block.numbers("index")?.and_then(|[index]| index.try_into().ok());
    frame.sequence = index.map(|index| (block.name.len(), index));
    let clockwise = |[left, right, top, bottom]: [i32; 4]| [left, top, right, bottom];
    // An axis with no marks stretches as a whole, and is written as 0 and its full length.
    let axis = |near, far, length| if near == 0 && far >= length { [0, 0] } else { [near, far] };
    frame.borders = block.numbers("split")?.map(|[left, right, top, bottom]| {
        let [left, right] = axis(left, right, frame.size.x);
        let [top, bottom] = axis(top, bottom, frame.size.y);
        [left, top, right, bottom]
    });
    // A side of -1 is unset, and falls back to the border.
    let borders = frame.borders.unwrap_or_default();
    frame.padding = block.numbers("pad")?.map(clockwise).map(|pad| {
        std::array::from_fn(|side| if pad[side] < 0 { borders[side] } else { pad[side] })
    });
    // Spine's image sequences have an origin, measured from the bottom left.
    let origin = block.numbers("origin")?;
    frame.pivot = origin.map(|[x, y]| ivec2(x, frame.size.y - y).as_vec2());
    frame.fit(ROUNDING).map_err(|error| error.at(block.place()))
}

struct Block<'a> {
    line: usize,
    name: &'a str,
    /// The line, key and value of each field that we know.
    fields: Vec<(usize, &'static str, &'a str)>,
}

impl<'a> Block<'a> {
    fn add(&mut self, line: usize, text: &'a str) -> Result<()> {
        let Some((key, value)) = field(text) else { return Ok(()) };
        let mut known = PAGE_KEYS.into_iter().chain(REGION_KEYS).chain(["origin"]);
        if let Some(key) = known.find(|known| key.eq_ignore_ascii_case(known)) {
            if self.has(key) {
                return Err(self.error(format!(
                    "`{key}` is given again on line {line}: a region's name is missing there, or \
                     has a colon and must be changed"
                )));
            }
            self.fields.push((line, key, value));
        }
        Ok(())
    }

    fn has(&self, key: &str) -> bool {
        self.text(key).is_some()
    }

    fn text(&self, key: &str) -> Option<&'a str> {
        self.fields.iter().find(|field| field.1 == key).map(|field| field.2)
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[i32; N]>> {
        let Some(&(line, _, text)) = self.fields.iter().find(|field| field.1 == key) else {
            return Ok(None);
        };
        let parts = text.trim_end_matches(',').split(',').take(N + 1);
        let numbers: Option<Vec<i32>> =
            parts.map(|part| Some(pixels(part)?.round() as i32)).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).map(Some).ok_or_else(|| {
            Error::format(format!(
                "line {line} ({:?}): `{key}: {text:.60}` should hold {N} number(s) with commas \
                 between: correct it or export the atlas again",
                self.name
            ))
        })
    }

    fn place(&self) -> String {
        format!("line {} ({:?})", self.line, self.name)
    }

    fn error(&self, message: impl Into<String>) -> Error {
        Error::format(message).at(self.place())
    }
}

/// The lines that are not blank, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let end = if text.contains('\n') { '\n' } else { '\r' };
    (1..).zip(text.split(end).map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// A field has a colon, but so has a Windows path.
fn field(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.split_once(':')?;
    let is_path = key.len() == 1 && value.starts_with(['\\', '/']);
    (!is_path).then(|| (key.trim(), value.trim()))
}
