//! TGA, DDS, WebP and QOI.

use super::{both_ways, shrunk, stored};
use image::ImageFormat;
use spritebatch::*;
use support::files::pictures::*;
use support::*;

#[test]
fn each_format_loads_by_name_and_is_premultiplied() {
    let picture = straight(5, 3, |x, y| Color::new(200, 40 * x as u8, 9, 100 + 50 * y as u8));
    let rgba = masks(0x41, 32, [0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000]);
    let (_folder, both) = both_ways(&[
        ("a.tga", encode(&picture, ImageFormat::Tga)),
        ("b.webp", encode(&picture, ImageFormat::WebP)),
        ("c.qoi", encode(&picture, ImageFormat::Qoi)),
        ("d.dds", dds([5, 3], 0, rgba, picture.as_rgba())),
    ]);
    for (assets, name) in
        both.iter().flat_map(|assets| ["a", "b", "c", "d"].map(|name| (assets, name)))
    {
        assert_eq!(
            stored(&assets.texture(name).unwrap()),
            picture.clone().premultiplied(),
            "{name}"
        );
    }
}

fn tga(kind: u8, bits: u8, descriptor: u8, data: &[u8]) -> Vec<u8> {
    [&[0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 2, 0, bits, descriptor], data].concat()
}

#[test]
fn a_tga_starts_at_the_bottom_and_may_pad_its_pixels() {
    let pixels = |file: Vec<u8>| Image::from_bytes(&file).unwrap().pixels().to_vec();
    assert_eq!(pixels(tga(2, 32, 0, &[255, 0, 0, 0, 0, 0, 255, 0])), [Color::RED, Color::BLUE]);
    assert_eq!(pixels(tga(2, 32, 8, &[0; 8])), [Color::TRANSPARENT; 2]);
    assert_eq!(
        pixels(tga(2, 32, 0x20, &[0, 0, 0, 255, 0, 0, 0, 0])),
        [Color::BLACK, Color::TRANSPARENT]
    );
}

#[test]
fn a_dds_is_read_by_its_masks_or_its_code() {
    let block = [0, 0xF8, 0x1F, 0, 0, 0, 0, 0];
    let dxt5 = [[128, 0, 0, 0, 0, 0, 0, 0], block].concat();
    let dx10 =
        |format, alpha_mode, data: &[u8]| [&words(&[format, 3, 0, 1, alpha_mode]), data].concat();
    // Mode 6, with every end colour all ones.
    let bc7 = [0xC0, 255, 255, 255, 255, 255, 255, 255, 1, 0, 0, 0, 0, 0, 0, 0];
    let cases = [
        (masks(0x40, 24, [0xFF_0000, 0xFF00, 0xFF, 0]), vec![1, 2, 3], [3, 2, 1, 255]),
        (masks(0x40, 32, [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000]), vec![1, 2, 3, 0], [3, 2, 1, 255]),
        (masks(0x2_0001, 16, [0xFF, 0, 0, 0xFF00]), vec![255, 51], [51; 4]),
        (masks(0x2_0001, 16, [0xFF, 0xFF, 0xFF, 0xFF00_0000]), vec![255, 51], [51; 4]),
        (masks(0x2_0000, 8, [0xFF00_0000, 0xFF00_0000, 0xFF00_0000, 0]), vec![9], [9, 9, 9, 255]),
        (masks(2, 8, [0, 0, 0, 0xFF]), vec![70], [70; 4]),
        (four_cc(b"DXT1"), block.into(), [255, 0, 0, 255]),
        (four_cc(b"DXT5"), dxt5.clone(), [128, 0, 0, 128]),
        (four_cc(b"DXT4"), dxt5.clone(), [255, 0, 0, 128]),
        (four_cc(b"ATI1"), dxt5[..8].into(), [128, 128, 128, 255]),
        (four_cc(b"DX10"), dx10(78, 2, &dxt5), [255, 0, 0, 128]),
        (four_cc(b"DX10"), dx10(87, 0, &[1, 2, 3, 255]), [3, 2, 1, 255]),
        (four_cc(b"DX10"), dx10(98, 0, &bc7), [255; 4]),
    ];
    for (format, data, expected) in cases {
        let texture = Texture::from_bytes(&gpu(), &dds([1, 1], 1, format, &data)).unwrap();
        assert_eq!(stored(&texture).as_rgba(), expected, "{format:x?}");
    }
    let levels = [block, [0x1F, 0, 0, 0, 0, 0, 0, 0]].concat();
    let file = dds([2, 2], 2, four_cc(b"DXT1"), &levels);
    let texture = Texture::from_bytes(&gpu(), &file).unwrap();
    assert_eq!([2, 1].map(|side| shrunk(&texture, side)), [Color::RED, Color::BLUE]);

    assert_error(Image::from_bytes(&file[..file.len() - 1]), &["DDS", "cut short"]);
    assert_error(Image::from_bytes(&dds([1, 1], 1, four_cc(b"UYVY"), &block)), &["UYVY", "RGBA8"]);
    let mut cube = file;
    cube[113] = 0xFE;
    assert_error(Image::from_bytes(&cube), &["cube map"]);
}

#[test]
fn bmfonts_own_pages_of_eight_bits_are_coverage() {
    let alpha = dds([1, 2], 0, masks(2, 8, [0, 0, 0, 0xFF]), &[255, 100]);
    for (page, bytes) in [("a_0.tga", tga(3, 8, 0x20, &[255, 100])), ("a_0.dds", alpha)] {
        let descriptor = format!(
            "info face=\"a\" size=2\ncommon lineHeight=2 base=2\npage id=0 file=\"{page}\"\n\
             char id=65 x=0 y=0 width=1 height=2 xoffset=0 yoffset=0 xadvance=1 page=0"
        );
        let font =
            Folder::new().with("a.fnt", descriptor).with(page, bytes).assets().font("a").unwrap();
        let drawn = picture([1, 2], POINT, |sprites| sprites.draw_text(&font, "A", Vec2::ZERO));
        assert_eq!(drawn.as_rgba(), [[255; 4], [100; 4]].concat(), "{page}");
    }
}
