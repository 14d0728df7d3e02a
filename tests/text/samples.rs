//! Real exporters' fonts, against values from parsers that share nothing with the crate.

use crate::examples::example;
use serde::Deserialize;
use spritebatch::*;
use std::collections::BTreeMap;
use support::*;

#[derive(Deserialize)]
struct Expected {
    size: f32,
    line_height: f32,
    base: f32,
    pages: Vec<String>,
    pages_present: bool,
    page_has_alpha: Option<bool>,
    glyph_count: usize,
    glyphs: Vec<ExpectedGlyph>,
    kerning: Vec<(u32, u32, f32)>,
    pen_advance: BTreeMap<String, f32>,
}

#[derive(Deserialize)]
struct ExpectedGlyph {
    id: u32,
    rect: [i32; 4],
    offset: [i32; 2],
    advance: f32,
    page: usize,
}

fn expected() -> BTreeMap<String, Expected> {
    let mut all: serde_json::Value =
        serde_json::from_slice(&std::fs::read(samples().join("expected.json")).unwrap()).unwrap();
    let fonts: BTreeMap<_, _> = serde_json::from_value(all["fonts"].take()).unwrap();
    assert!(!fonts.is_empty());
    fonts
}

/// Stands in for a page that the samples lack.
fn stand_in() -> Image {
    let mut page = coordinates(512, 512);
    // With an alpha, it is taken as a picture whatever the descriptor says of its channels.
    page.pixels_mut()[512 * 512 - 1] = Color::TRANSPARENT;
    page
}

fn check_glyph(name: &str, font: &Font, expected: &Expected, glyph: &ExpectedGlyph) {
    let character = char::from_u32(glyph.id).unwrap();
    assert!(font.has_glyph(character), "{name}: {character:?}");
    if matches!(character, '\n' | '\r') {
        return;
    }
    let text = character.to_string();
    assert_eq!(font.measure(&text), vec2(glyph.advance, expected.line_height), "{name}: {text:?}");
    let page = match expected.pages_present {
        true => {
            Image::load(samples().join(name).with_file_name(&expected.pages[glyph.page])).unwrap()
        }
        false => stand_in(),
    };
    let ([x, y, width, height], [left, top]) = (glyph.rect, glyph.offset);
    let place = Rect::new(16 + left, 16 + top, width, height);
    let image =
        picture([128, 128], POINT, |sprites| sprites.draw_text(font, &text, vec2(16.0, 16.0)));
    assert_pixels(&image, |column, row| {
        if !place.contains(uvec2(column, row).as_vec2()) {
            return Color::TRANSPARENT;
        }
        let texel = page
            .pixel((x + column as i32 - place.x) as u32, (y + row as i32 - place.y) as u32)
            .unwrap();
        match expected.page_has_alpha {
            Some(false) => Color::from([texel.r; 4]),
            _ => Color::from_straight(texel.r, texel.g, texel.b, texel.a),
        }
    });
}

#[test]
#[ignore = "needs the sample files"]
fn every_font_measures_and_draws_as_expected() {
    for (name, expected) in expected() {
        let descriptor =
            BmFont::from_bytes(&std::fs::read(samples().join(&name)).unwrap()).unwrap();
        assert_eq!(descriptor.pages().collect::<Vec<_>>(), expected.pages, "{name}");
        let font = match expected.pages_present {
            true => Assets::new(&gpu(), samples()).unwrap().font(&name).unwrap(),
            false => Font::from_bmfont(&gpu(), &descriptor, |_| Ok(stand_in())).unwrap(),
        };
        assert_eq!(
            (font.size(), font.line_height(), font.baseline(), font.glyph_count()),
            (expected.size.abs(), expected.line_height, expected.base, expected.glyph_count),
            "{name}"
        );
        for (text, &advance) in &expected.pen_advance {
            assert_eq!(font.measure(text).x, advance, "{name}");
        }
        for &(first, second, amount) in &expected.kerning {
            let [first, second] = [first, second].map(|id| char::from_u32(id).unwrap().to_string());
            let pair = format!("{first}{second}");
            let kerning = font.measure(&pair).x - font.measure(first).x - font.measure(second).x;
            assert_eq!(kerning, if pair.contains('\n') { 0.0 } else { amount }, "{name}: {pair:?}");
        }
        expected.glyphs.iter().for_each(|glyph| check_glyph(&name, &font, &expected, glyph));
    }
}

#[test]
#[ignore = "needs the sample files"]
fn the_viewer_reports_every_font() {
    for (name, expected) in expected() {
        for (text, advance) in expected.pen_advance.into_iter().chain([(String::new(), 0.0)]) {
            let output = example("viewer")
                .arg(samples().join(&name))
                .args(["--text", &text, "--json"])
                .output()
                .unwrap();
            assert!(output.status.success(), "{name}: {}", String::from_utf8_lossy(&output.stderr));
            let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(
                report,
                serde_json::json!({"glyph_count": expected.glyph_count, "advance": advance as i64}),
                "{name}"
            );
        }
    }
}
