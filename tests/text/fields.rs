//! Distance-field fonts.

use spritebatch::*;
use support::files::bar_fonts::*;
use support::*;

fn load(name: &str, descriptor: String, page_name: &str, texel: fn(u8) -> Color) -> Result<Font> {
    let folder = Folder::new().with(name, descriptor);
    page(texel).save(folder.path(page_name)).unwrap();
    folder.assets().font(name)
}

fn large(font: &Font) -> Image {
    picture([400, 300], POINT, |s| s.draw_text(font, "LTI", Sprite::at(Vec2::ZERO).scale(8.0)))
}

#[test]
fn every_exporters_form_draws_the_same_sharp_letters() {
    let expected = large(&field(&gpu()).unwrap());
    // The L's stem is 4 wide, and stands from 8 to 32. No edge is more than a pixel soft.
    let row: Vec<_> = (0..40).map(|x| at(&expected, x, 150).a).collect();
    assert!(row[..31].iter().all(|&a| a > 200) && row[33..] == [0; 7], "{row:?}");
    let solid = extent(&expected, |color| color.a > 127);
    assert_eq!((solid.y, solid.bottom()), (64, 256));

    let grey: fn(u8) -> Color = |v| Color::rgb(v, v, v);
    let median: fn(u8) -> Color = |v| Color::new(255, 0, v, 255);
    let with_alpha: fn(u8) -> Color = |v| Color::new(0, v, 255, v / 2);
    for (name, descriptor, page, texel) in [
        ("a.json", json("msdf"), PAGE, median),
        ("a.json", json("sdf"), PAGE, |v| Color::new(v, v, v, v)),
        ("a.fnt", text(Some("msdf"), true), PAGE, median),
        ("a.fnt", text(Some("psdf"), false), PAGE, grey),
        ("hiero.fnt", text(None, false), PAGE, |v| Color::new(255, 255, 255, v)),
        ("a.json", atlas("mtsdf", "bottom"), "a.png", with_alpha),
        ("a.json", atlas("sdf", "top").replace("168", "\"168\""), "a.png", grey),
    ] {
        let font = load(name, descriptor, page, texel).unwrap();
        assert_eq!((font.measure("LT I"), font.baseline()), (vec2(56.0, 40.0), 32.0));
        assert_same(&large(&font), &expected, 2);
    }
}

#[test]
fn a_padded_or_blurred_font_is_not_taken_for_a_field() {
    let smooth: fn(u8) -> Color =
        |v| Color::new(255, 255, 255, v.saturating_sub(100).saturating_mul(6));
    let blurred: fn(u8) -> Color = |v| {
        let t = f32::from(v) / 190.0;
        Color::new(255, 255, 255, (t * t * (3.0 - 2.0 * t) * 255.0) as u8)
    };
    for texel in [smooth, blurred] {
        let [guessed, told] =
            [None, Some("none")].map(|kind| load("a.fnt", text(kind, false), PAGE, texel));
        assert_same(&large(&guessed.unwrap()), &large(&told.unwrap()), 0);
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_cure() {
    let refused = |descriptor: String, parts| {
        assert_error(load("a.json", descriptor, PAGE, |v| [v; 4].into()), parts)
    };
    refused(json("cube"), &["a.json", "\"cube\"", "msdf"][..]);
    refused(json("sdf").replace("Range\": 8", "Range\": 0"), &["distanceRange", "above 0"]);
    refused(json("sdf").replace("\"x\": 24.0", "\"x\": true"), &["chars[1]", "`x`", "true"]);
    refused(json("sdf")[..200].into(), &["cut short", "line"]);
    refused(format!("// mine\n{}", json("sdf")), &["comment"]);
    refused(atlas("sdf", "top"), &["a.png"]);
    refused(atlas("sdf", "top").replace("\"unicode\"", "\"index\""), &["glyphs[0]", "-charset"]);
}

#[test]
fn a_json_font_is_found_without_its_extension() {
    let folder = Folder::new().with("a.json", atlas("sdf", "top"));
    page(|v| Color::rgb(v, v, v)).save(folder.path("a.png")).unwrap();
    assert_eq!(folder.assets().font("a").unwrap().glyph_count(), 7);
}
