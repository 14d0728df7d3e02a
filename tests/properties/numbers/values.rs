//! Colours and rectangles.

use super::wild::*;
use spritebatch::*;

#[test]
fn colours_saturate_and_take_nan_for_zero() {
    let (from, to) = (Color::new(1, 2, 3, 4), Color::WHITE);
    for n in floats() {
        let (full, mut faded) = (n > 1.0, from);
        faded *= n;
        for color in [faded, from * n, Color::from_f32(n, n, n, n)] {
            assert_eq!(color, if full { Color::WHITE } else { Color::TRANSPARENT }, "{n}");
        }
        assert_eq!(from.lerp(to, n), if full { to } else { from }, "{n}");
    }
    for (c, a) in pairs([0, u8::MAX]) {
        assert_eq!(Color::from_straight(c, c, c, a), Color::new(c & a, c & a, c & a, a));
        assert_eq!(Color::rgb(c, c, c) * Color::from([a; 4]), Color::from_straight(c, c, c, a));
    }
}

#[test]
fn rectangles_saturate_and_keep_what_is_near_the_origin() {
    let near = Rect::new(1, 1, 2, 2);
    for a in rects() {
        assert!(a.center().is_finite());
        assert!(!vectors().any(|point| a.contains(point) && !point.is_finite()), "{a}");
        for b in rects() {
            let shared = a.intersection(b);
            assert_eq!((shared, shared.is_some()), (b.intersection(a), a.intersects(b)));
            assert!(shared.is_none_or(|both| a.contains_rect(both) && b.contains_rect(both)));
            assert!(!a.contains_rect(near) || a.union(b).contains_rect(near), "{a} and {b}");
        }
        for (x, y) in pairs(SIGNED) {
            assert_eq!(a.offset(x, y).size(), a.size());
            let (grown, grows) = (a.inflate(x, y), x >= 0 && y >= 0);
            assert!(
                !(grows && a.contains_rect(near)) || grown.contains_rect(near),
                "{a} by {x}, {y}"
            );
        }
    }
}

#[test]
fn bounds_with_a_nan_hold_and_touch_nothing() {
    for a in bounds() {
        let has_nan = a.min.is_nan() || a.max.is_nan();
        assert!(!has_nan || a.size().is_nan() && a.center().is_nan());
        assert!(!vectors().any(|point| a.contains(point) && (has_nan || point.is_nan())), "{a:?}");
        for b in bounds() {
            assert!(a.intersects(b) == b.intersects(a) && !(has_nan && a.intersects(b)));
            assert!(a.intersection(b).is_none_or(|both| both.min.cmplt(both.max).all()));
            let point = Vec2::splat(5.0);
            let is_sound = !b.min.is_nan() && !b.max.is_nan();
            assert!(!(is_sound && a.contains(point)) || a.union(b).contains(point), "{a:?}, {b:?}");
        }
    }
}
