//! TrueType and OpenType, with fonts from Debian's packages.

use crate::cases::*;
use spritebatch::*;
use support::files::fonts::*;
use support::*;

pub const SMOOTH: BatchOptions = BatchOptions::new();

pub fn font(sources: &[Source]) -> Font {
    let fonts = sources.iter().map(|&source| Font::from_ttf(&gpu(), &file(source)).unwrap());
    fonts.reduce(|font, next| font.with_fallback(&next).unwrap()).unwrap().with_size(24.0)
}

pub fn draw<'a>(font: &Font, text: impl Into<Text<'a>>) -> Image {
    picture([240, 120], SMOOTH, |sprites| sprites.draw_text(font, text, vec2(4.0, 4.0)))
}

pub fn only(image: &Image, channel: usize) -> Rect {
    extent(image, |color| {
        color.a > 0
            && color.to_array()[channel] == color.a
            && color.to_array()[(channel + 1) % 3] == 0
    })
}

#[test]
fn advances_kerning_and_line_height_are_the_files_own() {
    // In DejaVu Sans an em is 2048 units, A and V are 1401 wide, and the line is 1901 + 483.
    let sans = font(&[SANS]).with_size(2048.0);
    assert_eq!((sans.measure("A"), sans.baseline()), (vec2(1401.0, 2384.0), 1901.0));
    assert!(sans.measure("AV").x < 2.0 * 1401.0 - 100.0);
    // Nimbus Sans has Helvetica's widths.
    assert!((font(&[OTF]).with_size(1000.0).measure("H").x - 722.0).abs() < 0.01);
    assert_eq!(["", "\r", "A\n"].map(|text| sans.measure(text).y / 2384.0), [0.0, 1.0, 2.0]);
}

#[test]
fn the_ink_fills_the_measured_box_and_stands_on_the_baseline() {
    for font in [font(&[SANS]), font(&[OTF])] {
        let (size, ink) = (font.measure("HELLO H"), ink(&draw(&font, "HELLO H")).offset(-4, -4));
        assert!(
            (0..4).contains(&ink.x) && (0..4).contains(&(size.x as i32 - ink.right())),
            "{ink} in {size}"
        );
        assert_eq!(ink.bottom() as f32, font.baseline());
    }
}

#[test]
fn text_is_shaped() {
    let sans = font(&[SANS]);
    assert_same_ink(&draw(&sans, "e\u{301}"), &draw(&sans, "é"));
    assert_same_ink(&draw(&sans, "fi"), &draw(&sans, "\u{fb01}"));
    // Three letters beh join as their initial, medial and final forms.
    assert_same_ink(&draw(&sans, "ببب"), &draw(&sans, "\u{fe91}\u{fe92}\u{fe90}"));
}

#[test]
fn right_to_left_text_runs_and_aligns_from_the_right() {
    let sans = font(&[SANS]);
    let text = Text::default()
        .span("שלום ", Color::RED)
        .span("abc", Color::LIME)
        .span(" עולם", Color::BLUE);
    let line = draw(&sans, &text);
    assert!(only(&line, 2).right() < only(&line, 1).x && only(&line, 1).right() < only(&line, 0).x);
    assert!(ink(&line).x >= 4 && ink(&line).right() as f32 <= 5.0 + sans.measure(&text).x);

    let wrapped = draw(&sans, text.clone().wrap(120.0));
    assert!(only(&wrapped, 2).y > only(&wrapped, 0).bottom());
    assert!([0, 2].iter().all(|&channel| (120..=125).contains(&only(&wrapped, channel).right())));
    assert!(only(&draw(&sans, text.wrap(120.0).align(Align::Left)), 2).x < 8);
}

#[test]
fn fallbacks_are_tried_in_order_and_what_none_has_is_a_box() {
    let (sans, with_cjk) = (font(&[SANS]), font(&[SANS, CJK]));
    assert!(!sans.has_glyph('日') && with_cjk.has_glyph('日'));
    assert_same_ink(&draw(&sans, "日"), &draw(&sans, "本"));
    let tight = |font: &Font, text| crop(&draw(font, text), ink(&draw(font, text)));
    assert_same_ink(&tight(&with_cjk, "日本語かな"), &tight(&font(&[CJK]), "日本語かな"));
    assert_same_ink(&tight(&font(&[CJK, BOLD, SANS]), "Ж"), &tight(&font(&[BOLD]), "Ж"));
    assert_same_ink(&tight(&font(&[CJK, SANS, BOLD]), "Ж"), &tight(&sans, "Ж"));
    let builtin = Font::builtin(&gpu()).unwrap();
    assert!(sans.with_fallback(&builtin).is_err() && builtin.with_fallback(&sans).is_err());
}

#[test]
fn a_missing_character_shows_even_where_the_fonts_own_stand_in_is_blank() {
    for font in [font(&[OTF]), font(&[EMOJI])] {
        let (size, ink) = (font.measure("日"), ink(&draw(&font, "日")).offset(-4, -4));
        assert!(ink.height == 17 && ink.right() as f32 <= size.x, "{ink} in {size}");
    }
}

#[test]
fn emoji_keep_their_colours_under_a_tint_and_fade_with_it() {
    let font = font(&[SANS, EMOJI]);
    let tinted = |tint| {
        picture([40, 40], SMOOTH, |s| s.draw_text(&font, "😀", Sprite::at(Vec2::ZERO).tint(tint)))
    };
    let face = tinted(Color::WHITE);
    assert!(face.pixels().iter().filter(|c| c.r > 200 && c.g > 150 && c.b < 100).count() > 200);
    assert!(face.pixels().iter().all(|c| c.r.max(c.g).max(c.b) <= c.a), "not premultiplied");
    assert_same_ink(&tinted(Color::BLACK), &face);
    assert!((area(&tinted(Color::BLUE * 0.5)) / area(&face) - 0.5).abs() < 0.01);

    let is_grey = |text| draw(&font, text).pixels().iter().all(|c| c.r == c.g && c.g == c.b);
    assert!(is_grey("1#❤😀\u{fe0e}") && !is_grey("❤\u{fe0f}") && !is_grey("⚡"));
    for one_picture in ["👩\u{200d}🚀", "🇯🇵", "👍🏽", "1\u{fe0f}\u{20e3}"] {
        assert_eq!(font.measure(one_picture), font.measure("😀"), "{one_picture}");
    }
}

#[test]
fn wrapping_keeps_to_the_width_in_any_script() {
    let font = font(&[SANS, CJK]);
    for string in [
        "The quick brown fox jumps",
        "日本語の文章を折り返します。",
        "Donaudampfschifffahrt",
        "مرحبا بالعالم الجميل جدا",
    ] {
        let text = Text::new(string).wrap(120.0);
        let (size, ink) = (font.measure(&text), ink(&draw(&font, &text)).offset(-4, -4));
        assert!(size.x <= 120.01 && size.y >= 2.0 * font.line_height(), "{string}: {size}");
        assert!(
            Rect::new(0, 0, 120, size.y as i32).inflate(2, 2).contains_rect(ink),
            "{string}: {ink}"
        );
        let whole = font.measure(string);
        assert_eq!(font.measure(Text::new(string).wrap(whole.x)).y, whole.y, "{string}");
    }
    let right = ink(&draw(&font, Text::new("HHH   HHHHH").wrap(120.0).align(Align::Right)));
    let first = crop(
        &draw(&font, Text::new("HHH   HHHHH").wrap(120.0).align(Align::Right)),
        Rect::new(0, 0, 240, 30),
    );
    assert!((right.right() - ink(&first).right()).abs() <= 1, "spaces at a break take no room");
}

#[test]
fn recorded_glyphs_survive_the_cache_turning_over() {
    let font = font(&[CJK, SANS]);
    let (alone, kept) = (draw(&font, "A"), font.layout("A"));
    let many: String = ('\u{4e00}'..).take(5000).collect();
    let image = picture([240, 120], SMOOTH, |sprites| {
        sprites.draw_text(&font, "A", vec2(4.0, 4.0));
        sprites.draw_text(&font.with_size(8.0), &many, vec2(0.0, 500.0));
        // Each of these takes a page to itself, so the first page goes.
        for size in 560..570u16 {
            sprites.draw_text(&font.with_size(size.into()), "本", vec2(0.0, 500.0));
        }
        assert_eq!(font.cache_bytes(), 32 << 20);
        sprites.draw_text(&font, "A", vec2(64.0, 4.0));
        sprites.draw(&kept, vec2(124.0, 4.0));
    });
    for x in [0, 60, 120] {
        assert_same_ink(
            &crop(&image, Rect::new(x, 0, 60, 60)),
            &crop(&alone, Rect::new(0, 0, 60, 60)),
        );
    }
}

#[test]
fn tweening_the_size_keeps_memory_bounded() {
    let font = font(&[SANS]);
    let (mut batch, mut most) = (SpriteBatch::new(), 0);
    for frame in 0..1000 {
        batch.clear();
        let size = 8.0 + 292.0 * frame as f32 / 999.0;
        batch.begin(SMOOTH).draw_text(&font.with_size(size), "g", Vec2::ZERO);
        most = most.max(font.cache_bytes());
        if frame % 200 == 199 {
            assert!(area(&flush([200, 400], &mut batch)) > size * size / 10.0);
        }
    }
    assert!(most <= 8 << 20, "{most}");
}

#[test]
fn measuring_rasterises_nothing_and_huge_sizes_still_draw() {
    let font = font(&[SANS]).with_size(Font::MAX_SIZE);
    let size = font.measure("█");
    assert_eq!(font.cache_bytes(), 0);
    let image = picture([8, 8], SMOOTH, |sprites| sprites.draw_text(&font, "█", -size / 2.0));
    assert_eq!(area(&image), 64.0);
}

#[test]
fn any_string_and_any_number_is_safe() {
    let font = font(&[OTF, EMOJI]);
    let pieces: Vec<char> = "aé日😀\t\r\n\0\u{b}\u{1c}\u{85}\u{2028}\u{2029}א ب1(\u{202e}\u{2067}\u{2069}\u{200d}\u{fe0f}\u{301}\u{10ffff}".chars().collect();
    let mut batch = SpriteBatch::new();
    check(200, (several(pick(&pieces), 0..12), pick(&[f32::NAN, 0.0, 30.0])), |(chars, wrap)| {
        let string: String = chars.into_iter().chain(['x']).collect();
        let text = Text::new(&string).wrap(wrap);
        let layout = font.layout(&text);
        assert!(layout.size() == font.measure(&text) && layout.size().x > 0.0, "{string:?}");
        batch.begin(SMOOTH).draw(&layout, Vec2::ZERO);
    });
    for bad in BAD_NUMBERS {
        for font in [font.with_size(bad), font.with_display_scale(bad)] {
            assert!(font.measure(Text::new("a\t.").wrap(bad)).is_finite());
            batch.begin(SMOOTH).draw_text(&font, ".", Vec2::ZERO);
        }
    }
    assert!(font.measure("ก".repeat(20_000)).x > 20_000.0);
    flush([16, 16], &mut batch);
}

#[test]
fn a_collection_gives_each_of_its_faces() {
    let mut collection = b"ttcf\0\x01\0\0\0\0\0\x02\0\0\0\0\0\0\0\0".to_vec();
    for (index, mut face) in [file(SANS), file(BOLD)].into_iter().enumerate() {
        let start = collection.len() as u32;
        collection[12 + 4 * index..][..4].copy_from_slice(&start.to_be_bytes());
        for table in 0..usize::from(face[5]) {
            let offset = face[12 + 16 * table + 8..].first_chunk_mut().unwrap();
            *offset = (u32::from_be_bytes(*offset) + start).to_be_bytes();
        }
        collection.extend(face);
    }
    let face = |index| Font::from_ttc(&gpu(), &collection, index);
    assert_same_ink(&draw(&face(1).unwrap().with_size(24.0), "Ag"), &draw(&font(&[BOLD]), "Ag"));
    assert!(face(2).unwrap_err().to_string().contains("no face 2: the file has 2"));
}

#[test]
fn assets_tell_a_font_by_its_content_and_name_a_broken_one() {
    let folder = tempfile::tempdir().unwrap();
    let assets = Assets::new(&gpu(), folder.path()).unwrap();
    let load = |name: &str, bytes: &[u8]| {
        std::fs::write(folder.path().join(name), bytes).unwrap();
        assets.font(name)
    };
    assert_eq!(load("sans.dat", &file(OTF)).unwrap().size(), 16.0);
    for (name, bytes, part) in [
        ("cut.ttf", &file(SANS)[..300_000], "cut short"),
        ("web.ttf", b"wOF2\0\x01\0\0", "WOFF"),
        ("page.TTF", b"<html>Not found</html>", "not a TrueType"),
        ("empty.otf", b"", "empty"),
    ] {
        let error = load(name, bytes).unwrap_err().to_string();
        assert!(error.contains(name) && error.contains(part), "{error}");
    }
}

#[test]
fn damage_that_panics_the_font_libraries_goes_no_further() {
    let patched = |tag: &[u8], at: usize, words: &[u16]| {
        let mut bytes = file(SANS);
        let record = bytes[12..].chunks(16).find(|record| record.starts_with(tag)).unwrap();
        let start = u32::from_be_bytes(record[8..12].try_into().unwrap()) as usize + at;
        let patch: Vec<_> = words.iter().flat_map(|word| word.to_be_bytes()).collect();
        bytes[start..][..patch.len()].copy_from_slice(&patch);
        match Font::from_ttf(&gpu(), &bytes) {
            Ok(font) => assert!(font.layout("A waffle").size().is_finite()),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Format),
        }
    };
    // A descender of -32768.
    patched(b"hhea", 6, &[0x8000]);
    // One map, whose one group sends `A` to glyph 65,536.
    let map = [0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, 65, 0, 65, 1, 0];
    patched(b"cmap", 0, &map);
}

#[test]
fn a_font_that_would_show_nothing_is_refused_with_the_cause() {
    let mut bytes = file(SANS);
    let record = |bytes: &[u8], tag: &[u8]| {
        12 + 16 * bytes[12..].chunks(16).position(|record| record.starts_with(tag)).unwrap()
    };
    let table = |bytes: &[u8], tag| {
        let number = |at| u32::from_be_bytes(*bytes[at..].first_chunk().unwrap()) as usize;
        let start = number(record(bytes, tag) + 8);
        start..start + number(record(bytes, tag) + 12)
    };
    let mut mac_roman = bytes.clone();
    // One map, for the Macintosh's platform and Roman script, of one byte a character.
    let map = [0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 12, 0, 0, 1, 6, 0, 0];
    mac_roman[table(&bytes, b"cmap")][..map.len()].copy_from_slice(&map);
    assert_error(Font::from_ttf(&gpu(), &mac_roman), &["character map", "Mac Roman"]);

    // The first table, which only holds dates, takes the name of the one for bitmaps.
    let first = record(&bytes, b"FFTM");
    bytes[first..first + 4].copy_from_slice(b"EBDT");
    assert!(Font::from_ttf(&gpu(), &bytes).unwrap().has_glyph('A'), "it has outlines too");
    let places = table(&bytes, b"loca");
    bytes[places].fill(0);
    assert_error(Font::from_ttf(&gpu(), &bytes), &["only bitmaps", "BMFont"]);
}
