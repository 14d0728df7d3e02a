//! XNA's font textures, and grids of glyphs.

use super::both_ways;
use spritebatch::*;
use support::files::pictures::{bmp_32, font_texture, sketch};
use support::*;

fn assert_writes(font: &Font, text: &str, rows: &[&str]) {
    let expected = sketch(rows).premultiplied();
    assert_eq!(font.measure(text), expected.rect().size());
    let size = [expected.width(), expected.height()];
    assert_same(
        &picture(size, POINT, |sprites| sprites.draw_text(font, text, Vec2::ZERO)),
        &expected,
        0,
    );
}

#[test]
fn a_font_texture_counts_from_the_space_unless_its_characters_are_listed() {
    for file in
        [("hud.png", font_texture().to_png().unwrap()), ("hud.bmp", bmp_32(&font_texture()))]
    {
        let (_folder, both) = both_ways(&[file]);
        for assets in both {
            let rows = ["w.h..w", ".w...w"];
            assert_writes(&assets.font("hud").unwrap(), "! \"", &rows);
            assert_writes(&assets.texture_font("hud", "_éz").unwrap(), "é_z", &rows);
            assert_error(assets.texture_font("hud", "abcd"), &["hud.", "3 glyphs", "4 characters"]);
        }
    }
}

#[test]
fn a_grid_has_a_glyph_in_each_cell_whatever_its_background() {
    for background in [".", "m", "#"] {
        let rows = [".ww.", "ww..", "w..."].map(|row| row.replace('.', background));
        let file = sketch(&rows.each_ref().map(String::as_str)).to_png().unwrap();
        let (_folder, both) = both_ways(&[("digits.png", file)]);
        for assets in both {
            let font = assets.grid_font("digits", Grid::new(2, 1), "01234").unwrap();
            assert_writes(&font, "12 0\n4", &["w.ww...w", "w......."]);
            assert_error(assets.grid_font("digits", Grid::new(9, 9), "0"), &["digits.png", "9x9"]);
            assert_error(
                assets.grid_font("digits", Grid::new(2, 1), ""),
                &["digits.png", "0 characters"],
            );
        }
    }
}

#[test]
fn a_picture_with_no_lines_is_no_font() {
    let folder = Folder::new().with("a.png", pattern(4, 4, 0).to_png().unwrap());
    assert_error(folder.assets().font("a"), &["a.png", "magenta", ".fnt", "grid_font"]);
}
