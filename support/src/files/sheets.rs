//! One small picture, packed in each way that a format allows.

use crate::Folder;
use spritebatch::{Color, Image};

/// 8x6, with a 3x2 block of different colours at (1, 3).
pub fn original() -> Image {
    Image::from_fn(8, 6, |x, y| content(x.wrapping_sub(1), y.wrapping_sub(3))).unwrap()
}

fn content(x: u32, y: u32) -> Color {
    match x < 3 && y < 2 {
        true => Color::new(40 + 100 * x as u8, 50 + 200 * y as u8, 90, 255),
        false => Color::TRANSPARENT,
    }
}

/// The block upright at (0, 0), clockwise at (4, 0) and counter-clockwise at (7, 0), and the whole
/// original at (0, 4), among magenta.
pub fn page() -> Image {
    let original = original();
    let color = |x, y| match (x, y) {
        (0..=2, 0..=1) => content(x, y),
        (4..=5, 0..=2) => content(y, 5 - x),
        (7..=8, 0..=2) => content(2 - y, x - 7),
        (0..=7, 4..) => original.pixel(x, y - 4).unwrap(),
        _ => Color::MAGENTA,
    };
    Image::from_fn(10, 10, color).unwrap()
}

/// A folder with the page, and this description of it as "hero.txt".
pub fn folder(description: impl AsRef<[u8]>) -> Folder {
    Folder::new().with("page.png", page().to_png().unwrap()).with("hero.txt", description)
}

/// Each of these has three frames that are all the original.
pub const ALL: [&str; 11] =
    [ASEPRITE, PACKER_HASH, PACKER_ARRAY, PHASER, SPARROW, ATLAS_OLD, ATLAS_NEW, EXTENDED, PLIST_0, PLIST_2, PLIST_3];

pub const ASEPRITE: &str = include_str!("sheets/aseprite.json");
pub const PACKER_HASH: &str = include_str!("sheets/packer-hash.json");
pub const PACKER_ARRAY: &str = include_str!("sheets/packer-array.json");
pub const PHASER: &str = include_str!("sheets/phaser.json");
pub const SPARROW: &str = include_str!("sheets/sparrow.xml");
pub const ATLAS_OLD: &str = include_str!("sheets/old.atlas");
pub const ATLAS_NEW: &str = include_str!("sheets/new.atlas");
pub const EXTENDED: &str = include_str!("sheets/monogame-extended.json");
pub const PLIST_0: &str = include_str!("sheets/format-0.plist");
pub const PLIST_2: &str = include_str!("sheets/format-2.plist");
pub const PLIST_3: &str = include_str!("sheets/format-3.plist");

/// Two triangles that share the top left 4x4 of the page.
pub const POLYGONS: &str = include_str!("sheets/polygons.json");

/// A 2x1 GIF with a palette of red, green, blue and transparent. Each frame is the x of its one
/// pixel, that pixel's colour, its delay in hundredths of a second, and its disposal method.
pub fn gif(repeats: Option<u8>, frames: &[(u8, u8, u8, u8)]) -> Vec<u8> {
    let mut gif = b"GIF89a\x02\0\x01\0\x81\0\0\xFF\0\0\0\xFF\0\0\0\xFF\0\0\0".to_vec();
    if let Some(repeats) = repeats {
        gif.extend(b"!\xFF\x0BNETSCAPE2.0\x03\x01".iter().chain(&[repeats, 0, 0]));
    }
    for &(x, color, delay, disposal) in frames {
        gif.extend([b'!', 0xF9, 4, disposal << 2 | 1, delay, 0, 3, 0]);
        // Three codes of three bits: clear, the colour, end.
        gif.extend([b',', x, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44 | color << 3, 1, 0]);
    }
    gif.push(b';');
    gif
}
