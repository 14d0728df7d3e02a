//! Fonts built from XNA's metrics, against FNA's `MeasureString`.

use serde::Deserialize;
use spritebatch::*;
use support::*;

#[derive(Deserialize)]
struct Metrics {
    line_spacing: f32,
    spacing: f32,
    default_char: Option<char>,
    glyphs: Vec<GlyphMetrics>,
}

#[derive(Deserialize)]
struct GlyphMetrics {
    char: char,
    bounds: [i32; 4],
    cropping: [i32; 4],
    kerning: [f32; 3],
}

#[derive(Deserialize)]
struct Case {
    font: String,
    text: String,
    size: Option<[f32; 2]>,
}

fn read<T: serde::de::DeserializeOwned>(name: &str) -> T {
    let path = format!("{}/tests/conformance/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn font(data: &Metrics) -> Font {
    let rect = |[x, y, width, height]: [i32; 4]| Rect::new(x, y, width, height);
    let glyphs = data.glyphs.iter().map(|glyph| {
        let [left, width, right] = glyph.kerning;
        Glyph::new(glyph.char, rect(glyph.bounds))
            .cropping(rect(glyph.cropping))
            .kerning(left, width, right)
    });
    let metrics = FontMetrics::new(data.line_spacing).spacing(data.spacing);
    let metrics = data.default_char.map_or(metrics, |character| metrics.default_char(character));
    Font::from_glyphs(&upload(&coordinates(256, 256)), glyphs, metrics).unwrap()
}

#[test]
fn every_measure_string_case_agrees_with_fna() {
    let cases: Vec<Case> = read("measure_string");
    assert_eq!(cases.len(), 144);
    for Case { font: name, text, size } in cases {
        let metrics: Metrics = read(&format!("fonts/{name}"));
        let font = font(&metrics);
        let measured = font.measure(&text);
        assert_eq!(font.layout(&text).size(), measured, "{name}: {text:?}");
        let missing = text.chars().find(|&c| !font.has_glyph(c) && c != '\r' && c != '\n');
        assert_eq!(
            size.is_none(),
            missing.is_some() && metrics.default_char.is_none(),
            "{name}: {text:?}"
        );
        match size {
            Some(size) => assert_eq!(measured, size.into(), "{name}: {text:?}"),
            // Where FNA throws, a replacement is shown.
            None => {
                let alone = missing.unwrap().to_string();
                assert!(
                    area(&picture([32, 32], POINT, |s| s.draw_text(&font, &alone, Vec2::ZERO)))
                        > 0.0
                );
            }
        }
    }
}

#[test]
fn a_missing_character_shows_the_default_or_a_question_mark_or_a_box() {
    let page = upload(&coordinates(16, 8));
    let show = |characters: &str, metrics| {
        let glyphs =
            (0..).zip(characters.chars()).map(|(n, c)| Glyph::new(c, Rect::new(n * 4, 0, 4, 8)));
        let font = Font::from_glyphs(&page, glyphs, metrics).unwrap();
        picture([16, 16], POINT, |sprites| sprites.draw_text(&font, "😀", Vec2::ZERO))
    };
    let metrics = FontMetrics::new(12.0);
    assert_eq!(show("ab?", metrics.default_char('b')).pixel(0, 0), Some(coordinate(4, 0)));
    assert_eq!(show("ab?", metrics).pixel(0, 0), Some(coordinate(8, 0)));
    let hollow = show("ab", metrics);
    assert_eq!((ink(&hollow), area(&hollow)), (Rect::new(1, 2, 4, 7), 18.0));
}

#[test]
fn wrong_metrics_are_refused_by_name() {
    let page = upload(&coordinates(16, 8));
    let (glyph, metrics) = (Glyph::new('a', Rect::new(0, 0, 4, 8)), FontMetrics::new(8.0));
    for (glyph, metrics, part) in [
        (
            Glyph::new('a', Rect::new(14, 0, 4, 8)),
            metrics,
            "'a' is 4x8 at (14, 0), which is not inside the 16x8",
        ),
        (Glyph::new('a', Rect::new(8, 0, -4, 8)), metrics, "-4x8"),
        (glyph.kerning(0.0, f32::NAN, 0.0), metrics, "kerning of 'a' is NaN"),
        (glyph, metrics.spacing(f32::INFINITY), "spacing is inf"),
        (glyph, FontMetrics::new(0.0), "line spacing is 0"),
        (glyph, metrics.default_char('b'), "'b' has no glyph"),
    ] {
        let error = Font::from_glyphs(&page, [glyph], metrics).unwrap_err();
        assert!(error.to_string().contains(part), "{error}");
    }
}
