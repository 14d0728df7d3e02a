//! Six capitals made of bars, as a variable TrueType font and as distance fields.

use crate::straight;
use serde_json::{Value, json};
use spritebatch::*;

/// In the order of their codes.
const LETTERS: &str = " EFHILT";
/// The bars' thickness at the weights 100, 400 and 900. There are 1,000 units to the em.
pub const THICKNESS: [i16; 3] = [30, 125, 250];

/// A letter's advance, and the left, bottom, right and top of its bars.
fn bars(letter: char, thick: i16) -> (i16, Vec<[i16; 4]>) {
    let (right, thin) = (if letter == 'I' { thick } else { 375 + thick }, thick * 3 / 4);
    let stem = |x| [x, 0, x + thick, 750];
    let bar = |y| [0, y, right, y + thin];
    let (low, middle, high) = (bar(0), bar(375 - thin / 2), bar(750 - thin));
    let bars = match letter {
        'E' => vec![stem(0), low, middle, high],
        'F' => vec![stem(0), middle, high],
        'H' => vec![stem(0), stem(375), middle],
        'I' => vec![stem(0)],
        'L' => vec![stem(0), low],
        'T' => vec![stem(187), high],
        _ => return (375, vec![]),
    };
    (right + 125, bars)
}

fn words(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

/// The corners of a letter's bars, and then the four points that stand for its metrics.
fn points(letter: char, thick: i16) -> Vec<[i16; 2]> {
    let (advance, bars) = bars(letter, thick);
    let corners = bars.into_iter().flat_map(|[l, b, r, t]| [[l, b], [l, t], [r, t], [r, b]]);
    corners.chain([[0, 0], [advance, 0], [0, 0], [0, 0]]).collect()
}

fn outline(letter: char) -> Vec<u8> {
    let mut points = points(letter, THICKNESS[1]);
    points.truncate(points.len() - 4);
    let count = points.len() as i16;
    let ends: Vec<_> = (3..count).step_by(4).collect();
    let steps = |axis: usize| {
        let before = [0].into_iter().chain(points.iter().map(|point| point[axis]));
        words(&Vec::from_iter(points.iter().zip(before).map(|(point, last)| point[axis] - last)))
    };
    let header = [words(&[count / 4, 0, 0, 500, 750]), words(&ends), words(&[0])].concat();
    if count == 0 { vec![] } else { [header, vec![1; points.len()], steps(0), steps(1)].concat() }
}

fn variations(letter: char) -> Vec<u8> {
    let regular = points(letter, THICKNESS[1]);
    let [light, heavy] = [THICKNESS[0], THICKNESS[2]].map(|thick| {
        let moves = |axis: usize| {
            let each = points(letter, thick).into_iter().zip(&regular);
            let moves: Vec<_> = each.map(|(to, from)| to[axis] - from[axis]).collect();
            [vec![0x40 | (moves.len() as u8 - 1)], words(&moves)].concat()
        };
        [vec![0], moves(0), moves(1)].concat()
    });
    let (length, flags) = (light.len() as i16, 0xA000_u16 as i16);
    [words(&[2, 16, length, flags, -0x4000, length, flags, 0x4000]), light, heavy].concat()
}

/// A TrueType font with weights from 100 to 900.
pub fn variable() -> Vec<u8> {
    // The first glyph is for missing characters.
    let glyphs = || "?".chars().chain(LETTERS.chars());
    let count = glyphs().count() as i16;
    let listed = |each: fn(char) -> Vec<u8>| {
        let (mut offsets, mut data) = (vec![0; 4], Vec::new());
        for letter in glyphs() {
            data.extend(each(letter));
            offsets.extend((data.len() as u32).to_be_bytes());
        }
        (offsets, data)
    };
    let ((loca, glyf), (offsets, moves)) = (listed(outline), listed(variations));
    let groups = (1..).zip(LETTERS.bytes()).map(|(id, c)| words(&[0, c.into(), 0, c.into(), 0, id]));
    let cmap = words(&[0, 1, 3, 10, 0, 12, 12, 0, 0, 4 + 12 * count, 0, 0, 0, count - 1]);
    let axis = [&b"wght"[..], &words(&[100, 0, 400, 0, 900, 0, 0, 256])].concat();
    let head = [words(&[1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 1000]), vec![0; 30], words(&[1, 0])];
    let start = 24 + 4 * count;
    let tables = [
        (b"cmap", [cmap, groups.flatten().collect()].concat()),
        (b"fvar", [words(&[1, 0, 16, 2, 1, 20, 0, 8]), axis].concat()),
        (b"glyf", glyf),
        (b"gvar", [words(&[1, 0, 1, 0, 0, start, count, 1, 0, start]), offsets, moves].concat()),
        (b"head", head.concat()),
        (b"hhea", [words(&[1, 0, 1000, -250]), vec![0; 26], words(&[count])].concat()),
        (b"hmtx", glyphs().flat_map(|letter| words(&[bars(letter, THICKNESS[1]).0, 0])).collect()),
        (b"loca", loca),
        (b"maxp", [words(&[1, 0, count, 16, 4]), vec![0; 22]].concat()),
    ];
    let (mut font, mut data) = (words(&[1, 0, tables.len() as i16, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        let place = [0, 12 + 16 * tables.len() + data.len(), table.len()];
        font.extend([**tag].into_iter().chain(place.map(|n| (n as u32).to_be_bytes())).flatten());
        data.extend(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [font, data].concat()
}

/// The fields have 32 pixels to the em and a range of 8. Each letter has a cell of 24x32 on a page
/// of 168x40, with its pen at (4, 28).
pub const PAGE: &str = "bars.png";

/// The page, with `texel` for each value of the field.
pub fn page(texel: impl Fn(u8) -> Color) -> Image {
    straight(168, 40, |x, y| {
        let letter = LETTERS.chars().nth(x as usize / 24).unwrap_or(' ');
        let point = vec2((x % 24) as f32 - 3.5, 27.5 - y as f32);
        let inside = bars(letter, THICKNESS[1]).1.into_iter().map(|bar| {
            let [left, bottom, right, top] = bar.map(|units| f32::from(units) * 0.032);
            let out = (vec2(left, bottom) - point).max(point - vec2(right, top));
            -out.max(Vec2::ZERO).length() - out.max_element().min(0.0)
        });
        texel((127.5 + inside.fold(-9.0, f32::max) * 255.0 / 8.0).round() as u8)
    })
}

fn glyphs() -> impl Iterator<Item = (u32, f32, f32)> {
    let advance = |letter| f32::from(bars(letter, THICKNESS[1]).0) * 0.032;
    (0u8..).zip(LETTERS.chars()).map(move |(n, c)| (c.into(), f32::from(n) * 24.0, advance(c)))
}

/// msdf-bmfont-xml's JSON.
pub fn json(kind: &str) -> String {
    let glyph = |(id, x, advance)| {
        json!({"id": id, "char": char::from_u32(id), "x": x, "y": 0, "width": 24, "height": 32,
            "xoffset": -4, "yoffset": 4, "xadvance": advance, "chnl": 15, "page": 0})
    };
    let font = json!({
        "pages": [PAGE],
        "chars": Vec::from_iter(glyphs().map(glyph)),
        "info": {"face": "Bars", "size": 32, "charset": ["E"], "unicode": 1, "padding": [4, 4, 4, 4]},
        "common": {"lineHeight": 40, "base": 32, "scaleW": 168, "scaleH": 40, "pages": 1},
        "distanceField": {"fieldType": kind, "distanceRange": 8},
        "kernings": [{"first": 76, "second": 84, "amount": -4}],
    });
    format!("{font:#}\n")
}

/// The same as text or XML. With no `kind` it is as Hiero writes it.
pub fn text(kind: Option<&str>, is_xml: bool) -> String {
    let mut lines = vec![
        r#"info face="Bars" size="32" unicode="1" padding="4,4,4,4" spacing="-8,-8""#.into(),
        r#"common lineHeight="40" base="32" scaleW="168" scaleH="40" pages="1""#.into(),
        format!(r#"page id="0" file="{PAGE}""#),
        r#"kerning first="76" second="84" amount="-4""#.into(),
    ];
    lines.extend(kind.map(|kind| format!(r#"distanceField fieldType="{kind}" distanceRange="8""#)));
    lines.extend(glyphs().map(|(id, x, advance)| {
        format!(
            r#"char id="{id}" x="{x}" y="0" width="24" height="32" xoffset="-4" yoffset="4" xadvance="{advance}""#
        )
    }));
    let xml = format!("<font>\n<{}/>\n</font>\n", lines.join("/>\n<"));
    if is_xml { xml } else { lines.join("\n").replace('"', "") + "\n" }
}

/// msdf-atlas-gen's JSON.
pub fn atlas(kind: &str, y_origin: &str) -> String {
    let up = if y_origin == "top" { -1.0 } else { 1.0 };
    let row = |y: f32| if y_origin == "top" { y } else { 40.0 - y };
    let glyph = |(id, x, advance): (u32, f32, f32)| -> Value {
        let mut glyph = json!({"unicode": id, "advance": advance / 32.0});
        if id != 32 {
            glyph["atlasBounds"] =
                json!({"left": x + 0.5, "right": x + 23.5, "top": row(0.5), "bottom": row(31.5)});
            glyph["planeBounds"] = json!({"left": -3.5 / 32.0, "right": 19.5 / 32.0,
                "top": up * 27.5 / 32.0, "bottom": up * -3.5 / 32.0});
        }
        glyph
    };
    let font = json!({
        "atlas": {"type": kind, "distanceRange": 8, "distanceRangeMiddle": 0, "size": 32,
            "width": 168, "height": 40, "yOrigin": y_origin},
        "metrics": {"emSize": 1, "lineHeight": 1.25, "ascender": up, "descender": up * -0.25},
        "glyphs": Vec::from_iter(glyphs().map(glyph)),
        "kerning": [{"unicode1": 76, "unicode2": 84, "advance": -0.125}],
    });
    format!("{font:#}\n")
}

/// A font of a single-channel field.
pub fn field(gpu: &Gpu) -> Result<Font> {
    let descriptor = BmFont::from_bytes(json("sdf").as_bytes())?;
    Font::from_bmfont(gpu, &descriptor, |_| Ok(page(|value| Color::rgb(value, value, value))))
}
