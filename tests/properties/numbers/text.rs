//! Fonts and text.

use super::neighbours::*;
use super::wild::*;
use spritebatch::*;
use support::gpu;
use support::{upload, worn_pattern};

/// Checks that its measurements are numbers, and lays a text out with it.
fn lay_out(font: &Font, text: Text<'_>) -> TextLayout {
    let layout = font.layout(&text);
    assert_eq!(layout.size(), font.measure(&text), "{font:?}");
    let metrics = [font.size(), font.display_scale(), font.line_height(), font.baseline()];
    assert!(
        layout.size().is_finite() && metrics.iter().all(|n| n.is_finite()),
        "{font:?}, {text:?}"
    );
    layout
}

fn check_sizes_and_widths(font: &Font) {
    let mut layouts = Vec::new();
    for n in floats() {
        for font in
            [font.with_size(n), font.with_display_scale(n), font.with_size(n).with_display_scale(n)]
        {
            layouts.push(lay_out(&font, Text::new("-\t-\n-")));
        }
        for align in [Align::Left, Align::Center, Align::Right] {
            for font in [font, &font.with_size(0.0)] {
                layouts.push(lay_out(font, Text::new("ab\tc d").wrap(n).align(align)));
            }
        }
    }
    draw_each("text", &layouts);
}

#[test]
fn a_bitmap_font_takes_any_size_and_width() {
    check_sizes_and_widths(&Font::builtin(&gpu()).unwrap());
}

#[cfg(feature = "ttf")]
#[test]
fn a_ttf_takes_any_size_and_width() {
    check_sizes_and_widths(&crate::properties::art::ttf(&gpu()));
    let file = support::files::fonts::file(support::files::fonts::SANS);
    for index in UNSIGNED {
        assert_eq!(Font::from_ttc(&gpu(), &file, index).is_ok(), index == 0);
    }
}

#[test]
fn any_glyphs_and_metrics_make_a_font_or_are_refused() {
    let texture = upload(&worn_pattern(8, 8, 0));
    let (glyph, metrics) = (Glyph::new('a', Rect::new(0, 0, 4, 6)), FontMetrics::new(8.0));
    let font = |glyph, metrics| Font::from_glyphs(&texture, [glyph], metrics);
    let mut fonts = Vec::new();
    for n in floats() {
        let kerned =
            [glyph.kerning(n, 4.0, 0.0), glyph.kerning(0.0, n, 0.0), glyph.kerning(0.0, 4.0, n)];
        let spaced = font(glyph, metrics.spacing(n));
        for font in kerned.map(|glyph| font(glyph, metrics)).into_iter().chain([spaced]) {
            assert_eq!(font.is_ok(), n.abs() <= 1.0, "{n}");
            fonts.extend(font);
        }
        fonts.extend(font(glyph, FontMetrics::new(n)));
    }
    for rect in rects() {
        fonts.extend(font(Glyph::new('a', rect), metrics));
        fonts.push(font(glyph.cropping(rect), metrics).unwrap());
    }
    let resized = fonts.iter().flat_map(|font| [font.clone(), font.with_size(f32::MAX)]);
    let layouts: Vec<_> =
        resized.map(|font| lay_out(&font, Text::new("a?\na").wrap(6.0))).collect();
    draw_each("glyphs", &layouts);
}
