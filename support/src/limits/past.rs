//! Inputs that pass each kind of limit.

use super::case::*;
use crate::files::aseprite::{LAYER, Layer, Writer, on};
use spritebatch::*;

/// Gives each case to `each`, one at a time, since together they are large.
pub fn for_each(gpu: &Gpu, mut each: impl FnMut(&str, Work)) {
    let mut file = |name, file: File, load| each(name, file.loaded(gpu, load));
    file("A file of 2 GiB", File::new(png(8)).padded_to(2048), TEXTURE);
    file("A PNG 20,000 a side, in 500 MiB", File::new(png(20_000)).padded_to(500), TEXTURE);
    file("A sheet of 500 MiB", File::new(r#"{"frames":["#).padded_to(500), SHEET);
    file("A BMFont of 500 MiB", File::new("info size=8\n").padded_to(500), FONT);
    file("An effect of 500 MiB", File::new("fn effect").padded_to(500), EFFECT);
    file("An Aseprite canvas 16,000 a side", File::new(Writer::new(16_000, 16_000, 32).bytes()), SHEET);

    let frames = r#"{"frame":{"x":0,"y":0,"w":1,"h":1}},"#.repeat(TOO_MANY_FRAMES);
    let json = format!(r#"{{"frames":[{}]}}"#, frames.trim_end_matches(','));
    file("200,000 frames of JSON", File::new(json), SHEET);
    let frames =
        r#"<SubTexture name="a" x="0" y="0" width="1" height="1"/>"#.repeat(TOO_MANY_FRAMES);
    file(
        "200,000 frames of XML",
        File::new(format!("<TextureAtlas>{frames}</TextureAtlas>")),
        SHEET,
    );
    let frames = "a\nbounds:0,0,1,1\n".repeat(TOO_MANY_FRAMES);
    file("200,000 frames of an atlas", File::new(format!("sheet.png\nsize:8,8\n{frames}")), SHEET);
    file("200,000 frames of a GIF", File::new(gif(1, TOO_MANY_FRAMES)), SHEET);
    file("1,000 GIF frames 8,000 a side", File::new(gif(8000, 1000)), SHEET);

    file("1,200,000 XML tags", File::new(format!("<a>{}</a>", "<a/>".repeat(1_200_000))), SHEET);
    file("Aseprite groups nested 1,000 deep", File::new(groups(1000)), SHEET);
    file("A map of 600 MiB", File::new("<map>").padded_to(600), MAP);
    let map = r#"<map width="99999" height="99999" tilewidth="8" tileheight="8"/>"#;
    file("A map 99,999 cells a side", File::new(map), MAP);
    let sum = "+a".repeat(1000);
    let wgsl = format!("fn effect(input: EffectInput) -> vec4f {{ let a = input.color; return a{sum}; }}");
    file("An effect with a sum of 1,000 terms", File::new(wgsl), EFFECT);

    let font = Font::builtin(gpu).unwrap();
    each("A text of 100 MiB", text(gpu, font, "word ".repeat(20 << 20), 300.0));
    let device = gpu.clone();
    each(
        "A render target 100,000 a side",
        Box::new(move || RenderTarget::new(&device, 100_000, 100_000).map(drop)),
    );
}

const TOO_MANY_FRAMES: usize = 200_000;

/// A small PNG, whose header claims this side.
pub fn png(side: u32) -> Vec<u8> {
    let mut bytes = Image::new(8, 8, Color::WHITE).unwrap().to_png().unwrap();
    bytes[16..24].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
    let checksum = crc32fast::hash(&bytes[12..29]);
    bytes[29..33].copy_from_slice(&checksum.to_be_bytes());
    bytes
}

/// Each frame changes one pixel.
fn gif(side: u16, frames: usize) -> Vec<u8> {
    let (side, palette) = (side.to_le_bytes(), [0x80, 0, 0, 0, 0, 0, 255, 255, 255]);
    let frame = b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0".repeat(frames);
    [b"GIF89a".as_slice(), &side, &side, &palette, &frame, b";"].concat()
}

fn groups(depth: u16) -> Vec<u8> {
    let mut file = Writer::new(1, 1, 32);
    (0..depth).for_each(|level| _ = file.layer(Layer { kind: 1, level, ..LAYER }));
    file.layer(Layer { level: depth, ..LAYER }).cel(on(depth), [1, 1], &[255; 4]).bytes()
}
