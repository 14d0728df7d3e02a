//! Inputs of a usual size, or a multiple of it.

use super::case::*;
use crate::files::large_sheets;
use spritebatch::*;
use std::io::Cursor;

pub fn cases(gpu: &Gpu, ttf: Font, times: u32) -> Vec<(String, Work)> {
    let mut cases = Vec::new();
    let picture = image::RgbImage::from_fn(512, 512 * times, |x, y| {
        image::Rgb([x as u8, y as u8, (x * y % 251) as u8])
    });
    for format in [image::ImageFormat::Png, image::ImageFormat::Jpeg, image::ImageFormat::Bmp] {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, format).unwrap();
        let work = File::new(bytes.into_inner()).loaded(gpu, TEXTURE);
        cases.push((format!("{format:?}, 512x512"), work));
    }
    let page = large_sheets::page(300 * times);
    for (format, bytes) in large_sheets::files(300 * times) {
        let work = File::new(bytes).beside(&page).loaded(gpu, SHEET);
        cases.push((format!("{format}, 300 frames"), work));
    }
    cases.push(("BMFont, 1,000 glyphs".into(), File::new(bmfont(1000 * times)).loaded(gpu, FONT)));
    cases.push(("Effect, 100 lines".into(), File::new(wgsl(100 * times)).loaded(gpu, EFFECT)));

    for (kind, font) in [("Bitmap", Font::builtin(gpu).unwrap()), ("TTF", ttf)] {
        for (shape, gap) in [("words", " "), ("one word", "")] {
            let words: String = (0..1000 * times).map(|word| format!("w{word:08}{gap}")).collect();
            let work = text(gpu, font.clone(), words, 300.0);
            cases.push((format!("{kind} text, 10 kB of {shape}"), work));
        }
    }
    cases
}

fn bmfont(glyphs: u32) -> String {
    let mut text =
        String::from("info size=8\ncommon lineHeight=8 base=7 scaleW=8 scaleH=8 pages=1\n");
    text += "page id=0 file=\"sheet.png\"\n";
    for id in 32..32 + glyphs {
        text += &format!(
            "char id={id} x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0\n"
        );
        text += &format!("kerning first={id} second=32 amount=-1\n");
    }
    text
}

fn wgsl(lines: u32) -> String {
    let lines: String =
        (0..lines).map(|n| format!("let c{} = c{n} * 0.5 + c0;\n", n + 1)).collect();
    format!(
        "fn effect(input: EffectInput) -> vec4f {{\nlet c0 = input.color;\n{lines}return c1;\n}}"
    )
}
