//! Feeds damaged copies of valid files to each loader, and draws whatever loads. Nothing may panic,
//! an error must name the file, and later frames must be unharmed.

mod damage;
mod load;
mod seeds;
#[cfg(feature = "ttf")]
mod sfnt;

use crate::cases::*;
use damage::{Damage, binary, text};
use spritebatch::*;
use support::*;

const NAME: &str = "damaged.file";

/// Damages a file. Where lengths or checksums would stop the loader at the door, it mends those.
type Apply = fn(&mut Vec<u8>, &Damage, Index);

fn survives(
    cases: u32,
    seeds: Vec<Vec<u8>>,
    damage: impl Strategy<Value = Damage>,
    apply: Apply,
    load: load::Load,
) {
    let wide = coordinates(16, 8).to_png().unwrap();
    let folder = files::sheets::folder("").with("first.png", &wide).with("second page.png", &wide);
    let folder = folder.with("bars.png", coordinates(168, 40).to_png().unwrap());
    // A sheet that names no picture gets the one that is named after it.
    std::fs::copy(folder.path("page.png"), folder.path("damaged.png")).unwrap();
    let (mut renderer, target) = (Renderer::new(&gpu()), RenderTarget::new(&gpu(), 8, 8).unwrap());
    let (picture, texture) = (pattern(8, 8, 0), upload(&pattern(8, 8, 0)));
    let mut try_file = |bytes: &[u8]| {
        std::fs::write(folder.path(NAME), bytes).unwrap();
        let loaded = load(&folder.assets(), NAME, &mut |batch| {
            renderer.draw([batch], &target, None).map(drop)
        });
        let mut later = SpriteBatch::new();
        later.begin(POINT).draw(&texture, Vec2::ZERO);
        renderer.draw([&later], &target, Some(Color::BLACK)).unwrap();
        assert_same(&target.read().wait().unwrap(), &picture, 0);
        loaded.inspect_err(|error| assert_mentions(error, &[NAME]))
    };
    seeds.iter().for_each(|seed| try_file(seed).unwrap());

    let (mut loaded, mut refused) = (0, 0);
    let damages = (several((damage, any::<Index>()), 6), pick(&[1, 1, 1, 2, 2, 3, 6]));
    check(cases, (0..seeds.len(), damages), |(seed, (damages, count))| {
        let mut bytes = seeds[seed].clone();
        damages[..count].iter().for_each(|(damage, part)| apply(&mut bytes, damage, *part));
        *if try_file(&bytes).is_ok() { &mut loaded } else { &mut refused } += 1;
    });
    // Damage that always loads, or never does, tests little.
    assert!(loaded > 0 && refused > 0, "{loaded} loaded, and {refused} did not");
}

fn anywhere(bytes: &mut Vec<u8>, damage: &Damage, _: Index) {
    damage.apply(bytes);
}

fn in_a_png_chunk(bytes: &mut Vec<u8>, damage: &Damage, which: Index) {
    // Each is its type and its data.
    let (mut chunks, mut rest) = (Vec::new(), &bytes[8..]);
    while let Some((length, after)) = rest.split_first_chunk()
        && let Some(chunk) = after.get(..u32::from_be_bytes(*length) as usize + 4)
    {
        chunks.push(chunk.to_vec());
        rest = after.get(chunk.len() + 4..).unwrap_or_default();
    }
    damage.apply(which.get_mut(&mut chunks));
    bytes.truncate(8);
    for chunk in chunks {
        bytes.extend((chunk.len().saturating_sub(4) as u32).to_be_bytes());
        bytes.extend(&chunk);
        bytes.extend(crc32fast::hash(&chunk).to_be_bytes());
    }
}

macro_rules! loaders {
    ($($(#[$when:meta])* $name:ident: $($argument:expr),*;)*) => {$(
        $(#[$when])*
        #[test]
        fn $name() {
            survives($($argument),*);
        }
    )*};
}

loaders! {
    png: 150, seeds::png(), binary(), anywhere, load::image;
    png_chunks: 300, seeds::png(), binary(), in_a_png_chunk, load::image;
    jpeg: 200, seeds::jpeg(), binary(), anywhere, load::image;
    bmp: 300, seeds::bmp(), binary(), anywhere, load::image;
    gif: 300, seeds::gif(), binary(), anywhere, load::image;
    tga: 200, seeds::tga(), binary(), anywhere, load::image;
    webp: 200, seeds::webp(), binary(), anywhere, load::image;
    qoi: 100, seeds::qoi(), binary(), anywhere, load::image;
    dds: 400, seeds::dds(), binary(), anywhere, load::image;
    xnb_texture: 600, seeds::xnb_texture(), binary(), anywhere, load::image;
    xnb_font: 600, seeds::xnb_font(), binary(), anywhere, load::font;
    font_texture: 200, seeds::font_texture(), binary(), anywhere, load::font;
    nine_patch: 200, seeds::nine_patch(), binary(), anywhere, load::nine_slice;
    compiled_nine_patch: 300, seeds::compiled_nine_patch(), binary(), in_a_png_chunk, load::nine_slice;
    apng: 400, seeds::apng(), binary(), in_a_png_chunk, load::sheet;
    webp_sheet: 300, seeds::webp_sheet(), binary(), anywhere, load::sheet;
    plist: 400, seeds::plist(), text(), anywhere, load::sheet;
    polygons: 400, seeds::polygons(), text(), anywhere, load::sheet;
    json_sheet: 500, seeds::json_sheet(), text(), anywhere, load::sheet;
    sparrow: 300, seeds::sparrow(), text(), anywhere, load::sheet;
    atlas: 300, seeds::atlas(), text(), anywhere, load::sheet;
    gif_sheet: 300, seeds::gif(), binary(), anywhere, load::sheet;
    #[cfg(feature = "aseprite")]
    aseprite: 600, seeds::aseprite(), binary(), anywhere, load::sheet;
    bmfont_text: 300, seeds::bmfont_text(), text(), anywhere, load::font;
    bmfont_xml: 300, seeds::bmfont_xml(), text(), anywhere, load::font;
    bmfont_json: 300, seeds::bmfont_json(), text(), anywhere, load::font;
    bmfont_binary: 300, seeds::bmfont_binary(), binary(), anywhere, load::font;
    #[cfg(feature = "ttf")]
    ttf: 60, sfnt::truetype_seeds(), binary(), sfnt::in_a_table, load::font;
    #[cfg(feature = "ttf")]
    otf: 40, sfnt::opentype_seeds(), binary(), sfnt::in_a_table, load::font;
    tmx: 500, seeds::tmx(), text(), anywhere, load::map;
    tmj: 400, seeds::tmj(), text(), anywhere, load::map;
    ldtk: 400, seeds::ldtk(), text(), anywhere, load::map;
    wgsl: 60, seeds::wgsl(), text(), anywhere, load::effect;
}

#[test]
fn hex_colors() {
    let (mut read, mut refused) = (0, 0);
    check(5000, (pick(&["#f80", "f80c", " #FF8800 ", "#ff8800cc"]), binary()), |(seed, damage)| {
        let mut bytes = Vec::from(seed);
        damage.apply(&mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        match Color::from_hex(&text) {
            Ok(_) => read += 1,
            Err(error) => {
                assert_mentions(error, &[&format!("{text:?}"), "#RRGGBB"]);
                refused += 1;
            }
        }
    });
    assert!(read > 0 && refused > 0, "{read} were read, and {refused} were not");
}
