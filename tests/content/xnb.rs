//! Compiled textures and fonts.

use super::{both_ways, shrunk, stored};
use spritebatch::*;
use support::files::{sheets, xnb::Xnb};
use support::*;

fn texels(file: &Xnb) -> Vec<u8> {
    stored(&Texture::from_bytes(&gpu(), &file.plain()).unwrap()).into_rgba()
}

#[test]
fn a_texture_loads_by_its_asset_name_however_it_is_packed() {
    // Two frames of LZX.
    let picture = worn_pattern(100, 90, 0);
    let file = Xnb::picture(&picture);
    for bytes in [file.plain(), file.lz4(), file.lzx()] {
        let (_folder, both) = both_ways(&[("Sprites/Player/Run.xnb", bytes)]);
        for assets in both {
            assert_eq!(stored(&assets.texture("sprites\\Player/Run").unwrap()), picture);
            assert!(assets.image("Sprites/Player/Run").unwrap().is_premultiplied());
        }
    }
}

#[test]
fn each_surface_format_has_its_own_bits() {
    // Blue then red, with every texel the fourth colour.
    let block = [0x1F, 0, 0, 0xF8, 255, 255, 255, 255];
    let cases: [(u32, &[u8], [u8; 4]); 9] = [
        (0, &[200, 20, 30, 40], [200, 20, 30, 40]),
        (1, &0xF810u16.to_le_bytes(), [255, 0, 132, 255]),
        (2, &0x83E0u16.to_le_bytes(), [0, 255, 0, 255]),
        (3, &0x8421u16.to_le_bytes(), [68, 34, 17, 136]),
        (4, &block, [0; 4]),
        (5, &[[0x88; 8], block].concat(), [170, 0, 85, 136]),
        (6, &[[77, 0, 0, 0, 0, 0, 0, 0], block].concat(), [170, 0, 85, 77]),
        (11, &[0, 0, 255, 255, 128, 128, 255, 255], [0, 255, 128, 255]),
        (12, &[99], [0, 0, 0, 99]),
    ];
    for (format, data, expected) in cases {
        let macos = Xnb { platform: b'X', ..Xnb::texture(format, [1, 1], &[data]) };
        assert_eq!(texels(&macos), expected, "format {format}");
        let words = data.chunks(if format == 0 { 4 } else { 2 });
        let swapped: Vec<u8> = words.flat_map(|word| word.iter().rev()).copied().collect();
        let xbox = Xnb { platform: b'x', ..Xnb::texture(format, [1, 1], &[&swapped]) };
        assert_eq!(texels(&xbox), expected, "format {format} on the Xbox");
    }
}

#[test]
fn xna_3_is_blue_first_and_is_premultiplied_on_loading() {
    let file = Xnb { version: 4, ..Xnb::texture(1, [1, 1], &[&[255, 0, 100, 51]]) };
    assert_eq!(texels(&file), [20, 0, 51, 51]);
}

#[test]
fn a_files_own_mip_levels_are_drawn_and_the_rest_are_made() {
    let level = |color: Color, side: usize| color.to_array().repeat(side * side);
    let file = Xnb::texture(0, [8, 8], &[&level(Color::RED, 8), &level(Color::BLUE, 4)]);
    let assets = Folder::new().with("a.xnb", file.plain());
    let texture = assets.assets().texture("a").unwrap();
    let seen = |texture: &Texture| [8, 4, 1].map(|side| shrunk(texture, side));
    assert_eq!(seen(&texture), [Color::RED, Color::BLUE, Color::BLUE]);
    texture.write(0, 0, &Image::new(8, 8, Color::LIME).unwrap()).unwrap();
    assert_eq!(seen(&texture), [Color::LIME; 3]);
    let keyed = assets.assets().texture_with("a", TextureOptions::new().color_key(Color::RED));
    assert_eq!(seen(&keyed.unwrap()), [Color::TRANSPARENT; 3]);
}

#[test]
fn a_font_has_its_metrics_and_its_default_character() {
    let (_folder, both) = both_ways(&[("Fonts/Hud.xnb", Xnb::font().lzx())]);
    for assets in both {
        let font = assets.font("Fonts/Hud").unwrap();
        assert_eq!((font.glyph_count(), font.line_height()), (3, 6.0));
        assert_eq!(font.measure("A日\n?"), vec2(8.5, 12.0));
        assert_eq!(font.measure("?"), vec2(4.0, 6.0));
        let drawn = picture([8, 8], POINT, |sprites| sprites.draw_text(&font, "日", Vec2::ZERO));
        assert_eq!(ink(&drawn), Rect::new(1, 1, 1, 2));
    }
}

#[test]
fn a_sheets_page_may_have_been_compiled() {
    let page = Xnb::picture(&sheets::page()).lz4();
    let files = [("Atlases/hero.json", sheets::EXTENDED.into()), ("textures/page.xnb", page)];
    let (_folder, both) = both_ways(&files);
    for assets in both {
        let sheet = assets.sheet("Atlases/hero").unwrap();
        assert_eq!(crate::sheets::frames::pictures(&sheet), vec![sheets::original(); 3]);
        assert_eq!(sheet.animation("hero/run").unwrap().frame_count(), 2);
        assert_eq!(sheet.frames()[0].region().pivot(), Some(vec2(2.0, 6.0)));
    }
}

#[test]
fn what_cannot_be_read_is_named() {
    let texture = Xnb::texture(0, [1, 1], &[&[0; 4]]);
    let of_type = |reader| Xnb::new(&[reader], &[]).plain();
    let cases = [
        (of_type("SoundEffectReader"), "SoundEffect,"),
        (of_type("TextureCubeReader, MonoGame.Framework"), "TextureCube"),
        (of_type("ReflectiveReader`1[[Quest.Level, Quest, Version=1.0]]"), "Quest.Level"),
        (of_type("ListReader`1[[System.String, mscorlib]]"), "List of System.String"),
        (Xnb::font().plain(), "load it as a font"),
        (Xnb { version: 2, ..texture.clone() }.plain(), "version 2"),
        (Xnb::texture(53, [1, 1], &[&[0; 4]]).plain(), "PVRTC"),
        (Xnb::texture(6, [4, 4], &[&[0; 8]]).plain(), "need 16 bytes"),
        (Xnb::texture(0, [1, 1], &[&[0; 4], &[0; 4]]).plain(), "2 mip levels"),
        (Xnb::texture(0, [1 << 20, 1], &[]).plain(), "limit"),
    ];
    for (file, part) in cases {
        assert_error(Folder::new().with("a.xnb", file).assets().texture("a"), &["a.xnb", part]);
    }
    let folder = Folder::new().with("a.xnb", texture.plain());
    assert_error(folder.assets().font("a"), &["a.xnb", "Texture2D", "as a texture"]);
    for whole in [texture.plain(), texture.lz4(), texture.lzx()] {
        (3..whole.len())
            .for_each(|end| assert_error(Image::from_bytes(&whole[..end]), &["cut short"]));
    }
}
