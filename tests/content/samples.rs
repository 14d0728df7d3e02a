//! Real `.xnb` files, against the values that were worked out for them independently.

use super::stored;
use serde_json::Value;
use spritebatch::*;
use support::*;

/// They lie beside the other samples.
fn each(section: &str, mut check: impl FnMut(&Assets, &str, &Value)) {
    let folder = samples().join("../xnb");
    let all: Value =
        serde_json::from_slice(&std::fs::read(folder.join("expected.json")).unwrap()).unwrap();
    let (assets, entries) =
        (Assets::new(&gpu(), folder).unwrap(), all[section].as_object().unwrap());
    assert!(!entries.is_empty());
    for (name, expected) in entries {
        println!("{name}");
        check(&assets, name.trim_end_matches(".xnb"), expected);
    }
}

fn assert_shows(actual: &Image, expected: &Image, entry: &Value) {
    assert_same(actual, expected, entry["tolerance"].as_u64().unwrap() as u8);
}

#[test]
#[ignore = "needs other people's files"]
fn textures_have_their_texels() {
    each("textures", |assets, name, entry| {
        let expected = assets.image(entry["picture"].as_str().unwrap()).unwrap();
        assert_shows(&assets.image(name).unwrap(), &expected, entry);
        let is_straight = entry["straight_alpha"] == true;
        let expected = if is_straight { expected.premultiplied() } else { expected };
        assert_shows(&stored(&assets.texture(name).unwrap()), &expected, entry);
    });
}

#[test]
#[ignore = "needs other people's files"]
fn fonts_measure_and_draw_as_xna_does() {
    each("fonts", |assets, name, entry| {
        let (font, number) =
            (assets.font(name).unwrap(), |value: &Value| value.as_f64().unwrap() as f32);
        assert_eq!(font.line_height(), number(&entry["line_spacing"]));
        assert_eq!(font.glyph_count(), entry["glyph_count"]);
        if let Some(default) = entry["default_character"].as_str() {
            assert_eq!(font.measure("\u{e123}"), font.measure(default));
        }
        for case in entry["measure"].as_array().unwrap() {
            let (found, size) = (font.measure(case["text"].as_str().unwrap()), &case["size"]);
            assert!(
                found.abs_diff_eq(vec2(number(&size[0]), number(&size[1])), 0.001),
                "{case}: {found}"
            );
        }
        let drawn = render(640, 160, Color::BLACK, |batch| {
            let mut sprites = batch.begin(BatchOptions::xna().sampler(Sampler::POINT_CLAMP));
            sprites.draw_text(&font, entry["text"].as_str().unwrap(), vec2(8.0, 8.0));
        });
        assert_shows(&drawn, &assets.image(entry["picture"].as_str().unwrap()).unwrap(), entry);
    });
}

#[test]
#[ignore = "needs other people's files"]
fn other_types_and_unreadable_files_are_errors() {
    for section in ["refused", "unreadable"] {
        each(section, |assets, name, entry| {
            let kind = entry.as_str().filter(|_| section == "refused").unwrap_or(name);
            assert_error(assets.texture(name), &[name, kind]);
            assert_error(assets.font(name), &[name, kind]);
        });
    }
}
