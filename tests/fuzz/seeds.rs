//! The valid files that mutation starts from.

use image::{DynamicImage, ImageFormat};
use std::path::Path;
use support::files::sheets::*;

type Files = Vec<Vec<u8>>;

/// Larger ones are slow to try, and have nothing new.
const MAX_SAMPLE_BYTES: usize = 30_000;

pub fn all_under(path: &Path) -> Files {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| all_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![std::fs::read(path).unwrap()],
    }
}

fn with(own: &[&[u8]], samples: &[Vec<u8>], is_one: impl Fn(&[u8]) -> bool) -> Files {
    let samples = samples.iter().filter(|file| file.len() < MAX_SAMPLE_BYTES && is_one(file));
    own.iter().map(|file| file.to_vec()).chain(samples.cloned()).collect()
}

fn has(word: &str) -> impl Fn(&[u8]) -> bool {
    move |file| String::from_utf8_lossy(file).contains(word)
}

/// The files in `own`, and the page in each kind of pixel that the format's encoder takes.
fn pictures(format: ImageFormat, own: &[&[u8]], samples: &[Vec<u8>]) -> Files {
    let page = image::load_from_memory(&page().to_png().unwrap()).unwrap();
    let kinds: [DynamicImage; 5] = [
        page.to_luma8().into(),
        page.to_luma_alpha8().into(),
        page.to_rgb8().into(),
        page.to_rgb16().into(),
        page,
    ];
    let encoded = kinds.iter().filter_map(|picture| {
        let mut file = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut file, format).ok().map(|()| file.into_inner())
    });
    let is_one = |file: &[u8]| image::guess_format(file).is_ok_and(|found| found == format);
    encoded.chain(with(own, samples, is_one)).collect()
}

pub fn png(samples: &[Vec<u8>]) -> Files {
    pictures(ImageFormat::Png, &[include_bytes!("seeds/palette.png")], samples)
}

pub fn jpeg(samples: &[Vec<u8>]) -> Files {
    let own: [&[u8]; 3] = [
        include_bytes!("seeds/progressive.jpg"),
        include_bytes!("seeds/cmyk.jpg"),
        include_bytes!("seeds/turned.jpg"),
    ];
    pictures(ImageFormat::Jpeg, &own, samples)
}

pub fn bmp(samples: &[Vec<u8>]) -> Files {
    let own: [&[u8]; 2] =
        [include_bytes!("seeds/run-length.bmp"), include_bytes!("seeds/bit-fields.bmp")];
    pictures(ImageFormat::Bmp, &own, samples)
}

pub fn gif(samples: &[Vec<u8>]) -> Files {
    let tiny = support::files::sheets::gif(Some(0), &[(0, 0, 5, 1), (1, 1, 0, 3), (0, 2, 20, 2)]);
    pictures(ImageFormat::Gif, &[&tiny, include_bytes!("seeds/interlaced.gif")], samples)
}

pub fn json_sheet(samples: &[Vec<u8>]) -> Files {
    let own = [ASEPRITE, PACKER_HASH, PACKER_ARRAY, PHASER].map(str::as_bytes);
    with(&own, samples, has("\"frame\""))
}

pub fn sparrow(samples: &[Vec<u8>]) -> Files {
    with(&[SPARROW.as_bytes()], samples, has("<TextureAtlas"))
}

pub fn atlas(samples: &[Vec<u8>]) -> Files {
    with(&[ATLAS_OLD, ATLAS_NEW].map(str::as_bytes), samples, has("\nfilter:"))
}

#[cfg(feature = "aseprite")]
pub fn aseprite(samples: &[Vec<u8>]) -> Files {
    use support::files::aseprite::*;
    let mut blended = Writer::new(2, 2, 32);
    for mode in 0..19 {
        blended.layer(Layer { mode, opacity: 200, ..LAYER });
        blended.raw_cel(on(mode), [2, 1], &[9, 200, 90, 255, 250, 13 * mode as u8, 0, 99]);
    }
    let is_one = |file: &[u8]| file.get(4..6) == Some(&[0xE0, 0xA5]);
    with(&[&everything().bytes(), &blended.bytes()], samples, is_one)
}

pub fn bmfont_text(samples: &[Vec<u8>]) -> Files {
    let text = support::files::bmfont::TEXT;
    let packed = text.replace("packed=0", "packed=1").replace("chnl=15", "chnl=4");
    with(&[text.as_bytes(), packed.as_bytes()], samples, has("\nchar id="))
}

pub fn bmfont_xml(samples: &[Vec<u8>]) -> Files {
    with(&[support::files::bmfont::xml().as_bytes()], samples, has("<char "))
}

pub fn bmfont_binary(samples: &[Vec<u8>]) -> Files {
    with(&[&support::files::bmfont::binary()], samples, |file| file.starts_with(b"BMF\x03"))
}

pub fn wgsl(samples: &[Vec<u8>]) -> Files {
    let own: [&[u8]; 5] = [
        include_bytes!("../../examples/effects/flash.wgsl"),
        include_bytes!("../../examples/effects/outline.wgsl"),
        include_bytes!("../../examples/effects/palette.wgsl"),
        include_bytes!("../../examples/effects/scanlines.wgsl"),
        include_bytes!("seeds/everything.wgsl"),
    ];
    with(&own, samples, has("fn effect("))
}
