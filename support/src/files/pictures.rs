//! Writes pictures in the formats that the crate does not write.

use image::ImageFormat;
use spritebatch::{Color, Image};
use std::io::{Cursor, Write};

pub fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn big_words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

pub fn encode(picture: &Image, format: ImageFormat) -> Vec<u8> {
    let (width, height, mut file) = (picture.width(), picture.height(), Cursor::new(Vec::new()));
    let color = image::ColorType::Rgba8;
    image::write_buffer_with_format(&mut file, picture.as_rgba(), width, height, color, format)
        .unwrap();
    file.into_inner()
}

/// `format` is from [`masks`] or [`four_cc`].
pub fn dds([width, height]: [u32; 2], levels: u32, format: [u32; 7], data: &[u8]) -> Vec<u8> {
    let start = [124, 0x2_1007, height, width, 0, 0, levels];
    let header = [&start[..], &[0; 11], &[32], &format, &[0x1000, 0, 0, 0, 0]].concat();
    [b"DDS ", &*words(&header), data].concat()
}

pub fn masks(flags: u32, bits: u32, [red, green, blue, alpha]: [u32; 4]) -> [u32; 7] {
    [flags, 0, bits, red, green, blue, alpha]
}

pub fn four_cc(code: &[u8; 4]) -> [u32; 7] {
    [4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0]
}

/// As .NET saves it: with alpha, under a header that has no word of that.
pub fn bmp_32(picture: &Image) -> Vec<u8> {
    let (width, height) = (picture.width(), picture.height());
    let header = [54 + width * height * 4, 0, 54, 40, width, height, 32 << 16 | 1, 0, 0, 0, 0, 0, 0];
    let rows = picture.pixels().chunks(width as usize).rev().flatten();
    b"BM".iter().copied().chain(words(&header)).chain(rows.flat_map(|c| [c.b, c.g, c.r, c.a])).collect()
}

/// `m` is magenta, `#` black, `w` white, `h` half-clear white, `r`, `g` and `b` their colours, and
/// anything else clear.
pub fn sketch(rows: &[&str]) -> Image {
    crate::straight(rows[0].len() as u32, rows.len() as u32, |x, y| {
        match rows[y as usize].as_bytes()[x as usize] {
            b'm' => Color::MAGENTA,
            b'#' => Color::BLACK,
            b'w' => Color::WHITE,
            b'h' => Color::new(255, 255, 255, 128),
            b'r' => Color::RED,
            b'g' => Color::LIME,
            b'b' => Color::BLUE,
            _ => Color::TRANSPARENT,
        }
    })
}

/// Three glyphs, 2, 3 and 1 wide.
pub fn font_texture() -> Image {
    sketch(&["mmmmmmmm", "m..mw.hm", "m..m.w.m", "mmmmmmmm", "mmwmmmmm", "mmwmmmmm"])
}

/// 5x3 inside its marks. The green columns and the middle row stretch.
pub fn nine_patch() -> Image {
    sketch(&["..#.#..", ".rgbgr#", "#rgbgr#", ".rgbgr.", ".r##r.."])
}

/// The same, as `aapt` leaves it.
pub fn compiled_nine_patch() -> Vec<u8> {
    let png = sketch(&["rgbgr"; 3]).to_png().unwrap();
    let data = big_words(&[4 << 16 | 2 << 8, 0, 0, 1, 2, 0, 1, 0, 1, 2, 3, 4, 1, 2]);
    [&png[..33], &png_chunk(b"npTc", &data), &png[33..]].concat()
}

fn png_chunk(kind: &[u8; 4], data: &[u8]) -> Vec<u8> {
    let body = [kind, data].concat();
    [big_words(&[data.len() as u32]), body.clone(), big_words(&[crc32fast::hash(&body)])].concat()
}

/// 2x1, with 16 bits a channel. Each frame is the x of its one pixel, that pixel, its delay in
/// hundredths of a second, and how it is disposed of and blended. With no `poster` for other
/// programs, the first frame fills the canvas.
pub fn apng(plays: u32, poster: bool, frames: &[(u32, [u8; 4], u8, u8, u8)]) -> Vec<u8> {
    let row = |pixel: [u8; 4], width: u32| {
        let mut row = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        row.write_all(&[0]).unwrap();
        row.write_all(&pixel.map(|byte| [byte; 2]).concat().repeat(width as usize)).unwrap();
        row.finish().unwrap()
    };
    let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
    png.extend(png_chunk(b"IHDR", &[big_words(&[2, 1]), vec![16, 6, 0, 0, 0]].concat()));
    png.extend(png_chunk(b"acTL", &big_words(&[frames.len() as u32, plays])));
    if poster {
        png.extend(png_chunk(b"IDAT", &row([255; 4], 2)));
    }
    let mut sequence = 0..;
    for (index, &(x, pixel, delay, dispose, blend)) in frames.iter().enumerate() {
        let width = if index == 0 && !poster { 2 } else { 1 };
        let place = big_words(&[sequence.next().unwrap(), width, 1, x, 0]);
        png.extend(png_chunk(b"fcTL", &[place, vec![0, delay, 0, 0, dispose, blend]].concat()));
        png.extend(match width {
            2 => png_chunk(b"IDAT", &row(pixel, 2)),
            _ => png_chunk(b"fdAT", &[big_words(&[sequence.next().unwrap()]), row(pixel, 1)].concat()),
        });
    }
    [png, png_chunk(b"IEND", &[])].concat()
}

/// 3x1. Each frame is the even x of its one pixel, that pixel, its milliseconds, and its flags.
pub fn animated_webp(plays: u8, frames: &[(u8, [u8; 4], u8, u8)]) -> Vec<u8> {
    let chunk = |kind: &[u8], data: &[u8]| [kind, &words(&[data.len() as u32]), data].concat();
    let mut body = b"WEBP".to_vec();
    body.extend(chunk(b"VP8X", &[0x12, 0, 0, 0, 2, 0, 0, 0, 0, 0]));
    body.extend(chunk(b"ANIM", &[255, 255, 255, 255, plays, 0]));
    for &(x, pixel, ms, flags) in frames {
        let still = encode(&Image::from_rgba(1, 1, pixel).unwrap(), ImageFormat::WebP);
        let place = [x / 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ms, 0, 0, flags];
        body.extend(chunk(b"ANMF", &[&place, &still[12..]].concat()));
    }
    chunk(b"RIFF", &body)
}
