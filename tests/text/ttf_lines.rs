//! Breaking and colouring shaped text.

use super::ttf::*;
use spritebatch::*;
use support::files::fonts::*;
use support::*;

#[test]
fn a_soft_hyphen_shows_only_where_a_line_breaks_at_it() {
    for font in [font(&[SANS]), font(&[OTF])] {
        for (first, second) in [("Lebens", "punkte"), ("NAV", "ARE"), ("schaf", "fen")] {
            let (soft, wide) =
                (format!("{first}\u{ad}{second}"), font.measure(format!("{first}-")).x);
            let broken = format!("{first}-\n{second}");
            let wrapped = Text::new(&soft).wrap(wide + 1.0);
            assert_eq!(font.measure(&wrapped), font.measure(&broken), "{soft}");
            assert_same_ink(&draw(&font, wrapped), &draw(&font, &broken));
        }
        assert_same_ink(
            &draw(&font, Text::new("NAV\u{ad}ARE").wrap(200.0)),
            &draw(&font, "NAVARE"),
        );
        // The hyphen needs room too.
        let tight = Text::new("a Ab\u{ad}cd").wrap(font.measure("a Ab-").x - 1.0);
        assert_same_ink(
            &crop(&draw(&font, tight), Rect::new(0, 0, 99, 28)),
            &crop(&draw(&font, "a"), Rect::new(0, 0, 99, 28)),
        );
    }
}

#[test]
fn a_span_keeps_its_colour_inside_a_ligature_and_letters_stay_joined_and_kerned() {
    let sans = font(&[SANS]);
    let split = |first, second| Text::default().span(first, Color::RED).span(second, Color::BLUE);
    for (first, second) in [("f", "i"), ("of", "fice"), ("ل", "ا")] {
        let image = draw(&sans, split(first, second));
        assert!(only(&image, 0).height > 10 && only(&image, 2).height > 10, "{first}{second}");
    }
    for (first, second) in [("A", "V"), ("ب", "بب"), ("fi", "n"), ("لا", "\u{64e}")] {
        let (parted, whole) = (split(first, second), format!("{first}{second}"));
        assert_eq!(sans.measure(&parted), sans.measure(&whole));
        assert_eq!(ink(&draw(&sans, parted)), ink(&draw(&sans, whole)));
    }
}

#[test]
fn a_huge_wrap_width_changes_nothing_in_either_direction() {
    let sans = font(&[SANS]);
    for string in ["שרה 12 abc", "abc שרה"] {
        for width in [1e4, 1e9, 3e38, f32::MAX] {
            let text = Text::new(string).wrap(width).align(Align::Left);
            assert_same_ink(&draw(&sans, text), &draw(&sans, string));
        }
        assert_eq!(sans.measure(Text::new(string).wrap(f32::MAX)), sans.measure(string));
        assert_eq!(
            sans.layout(Text::new(string).wrap(0.0)).line_count(),
            string.replace(' ', "").chars().count()
        );
    }
}

#[test]
fn tab_stops_count_from_the_start_of_a_wrapped_line() {
    let sans = font(&[SANS]);
    assert_same_ink(&draw(&sans, Text::new("HHHH i\ti").wrap(76.0)), &draw(&sans, "HHHH\ni\ti"));
    assert!((sans.measure("\t\t").x - sans.measure(" ").x * 8.0).abs() < 0.01);
}

#[test]
fn ten_times_the_text_takes_ten_times_the_allocations() {
    let font = font(&[SANS, CJK, EMOJI]);
    for piece in ["word 😀 ", "שלום a ", "日", "x", "a\u{ad}"] {
        let [short, long] = [100, 1000].map(|count| {
            let text = Text::new(piece.repeat(count)).wrap(200.0);
            allocator::measure(|| assert!(font.measure(text).y > 0.0)).allocations
        });
        assert!(long <= short * 12, "{piece}: {short} and {long}");
    }
}

#[test]
fn the_last_of_many_fallbacks_costs_as_little_as_the_first() {
    let string = "日本語の文章".repeat(20);
    let [near, far] =
        [font(&[OTF, CJK]), font(&[OTF, OTF, OTF, OTF, OTF, OTF, OTF, CJK])].map(|font| {
            allocator::measure(|| assert_eq!(font.measure(&string).x, 120.0 * 24.0)).allocations
        });
    assert!(far <= near * 2, "{near} and {far}");
}
