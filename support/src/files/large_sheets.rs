//! Sheets of any number of frames, in every format.


use super::aseprite;
use spritebatch::{Color, Image};

const COLUMNS: u32 = 100;
const SIDE: u32 = 8;

/// `item(index, x, y)` for each frame, joined.
fn list(count: u32, separator: &str, item: impl Fn(u32, u32, u32) -> String) -> String {
    let items = (0..count).map(|index| item(index, index % COLUMNS * SIDE, index / COLUMNS * SIDE));
    items.collect::<Vec<_>>().join(separator)
}

/// The same frames in each format, in clips of ten.
pub fn files(count: u32) -> Vec<(&'static str, Vec<u8>)> {
    let name = |index: u32| format!("clip{}_{}", index / 10, index % 10);
    let size = format!(r#""w": {SIDE}, "h": {SIDE}"#);
    let frames = list(count, ",\n", |index, x, y| {
        format!(
            r#""{}": {{"frame": {{"x": {x}, "y": {y}, {size}}}, "rotated": false, "duration": 100,
            "spriteSourceSize": {{"x": 0, "y": 0, {size}}}, "sourceSize": {{{size}}}}}"#,
            name(index)
        )
    });
    let tags = list(count / 10, ",", |tag, _, _| {
        format!(r#"{{"name": "clip{tag}", "from": {}, "to": {}}}"#, tag * 10, tag * 10 + 9)
    });
    let elements = list(count, "\n", |index, x, y| {
        format!(
            r#"<SubTexture name="{}" x="{x}" y="{y}" width="{SIDE}" height="{SIDE}"/>"#,
            name(index)
        )
    });
    let regions = list(count, "\n", |index, x, y| {
        format!("clip{}\nindex:{}\nbounds:{x},{y},{SIDE},{SIDE}", index / 10, index % 10)
    });
    vec![
        (
            "aseprite-json",
            format!(r#"{{"frames": {{{frames}}}, "meta": {{"frameTags": [{tags}]}}}}"#).into(),
        ),
        ("texturepacker", format!(r#"{{"frames": {{{frames}}}}}"#).into()),
        ("sparrow", format!("<TextureAtlas>{elements}</TextureAtlas>").into()),
        ("libgdx", format!("sheet.png\nfilter:Linear,Linear\n{regions}").into()),
        ("gif", gif(count)),
        ("aseprite", native(count)),
    ]
}

fn pixels(index: u32) -> Vec<u8> {
    [index as u8, (index >> 8) as u8, 0, 255].repeat((SIDE * SIDE) as usize)
}

fn native(count: u32) -> Vec<u8> {
    let mut file = aseprite::Writer::new(SIDE as u16, SIDE as u16, 32);
    file.layer(aseprite::LAYER);
    for index in 0..count {
        if index > 0 {
            file.next_frame(100);
        }
        file.cel(aseprite::on(0), [SIDE as u16; 2], &pixels(index));
    }
    file.bytes()
}

fn gif(count: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let picture = |index| image::RgbaImage::from_raw(SIDE, SIDE, pixels(index)).unwrap();
    let frames = (0..count).map(|index| image::Frame::new(picture(index)));
    image::codecs::gif::GifEncoder::new(&mut bytes).encode_frames(frames).unwrap();
    bytes
}

/// The PNG that the descriptions stand on.
pub fn page(count: u32) -> Vec<u8> {
    Image::new(COLUMNS * SIDE, count / COLUMNS * SIDE, Color::WHITE).unwrap().to_png().unwrap()
}
