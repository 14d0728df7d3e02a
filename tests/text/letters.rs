//! Pictures in a text, part of a layout, and characters one by one.

use super::backing::fonts;
use spritebatch::*;
use support::*;

fn draw(drawable: &impl Drawable) -> Image {
    picture([240, 120], BatchOptions::new(), |sprites| sprites.draw(drawable, vec2(8.0, 8.0)))
}

#[test]
fn the_first_characters_stand_where_they_do_in_the_whole() {
    for font in fonts() {
        let text = |string| Text::new(string).outline(2.0, Color::BLUE * 0.5);
        let layout = font.layout(text("HE\nLIFT"));
        assert_eq!(layout.character_count(), 7);
        for count in 0..=7 {
            let expected = draw(&font.layout(text(&"HE\nLIFT"[..count])));
            assert_same(&draw(&layout.first(count)), &expected, 0);
        }
        assert_same(&draw(&layout.first(usize::MAX)), &draw(&layout), 0);
        let right = font.layout(Text::new("I\nHHH").align(Align::Right));
        let rightmost = |image: Image| extent(&image, |color| color.a > 127).right();
        assert!(rightmost(draw(&right.first(1))).abs_diff(rightmost(draw(&right))) <= 1);
    }
}

#[test]
fn each_character_moves_and_is_coloured_with_its_outline() {
    for font in fonts() {
        let layout = font.layout(Text::new("HI").outline(2.0, Color::BLUE));
        let moved = draw(&layout.styled(|letter| {
            if letter.index == 0 {
                (letter.offset, letter.tint) = (vec2(5.0, 60.0), Color::RED);
            }
        }));
        let alone = draw(&layout.styled(|letter| letter.tint = Color::RED).first(1));
        assert!(count(&alone, Color::RED) > 0 && count(&moved, Color::WHITE) > 0);
        assert_same(&crop(&moved, ink(&alone).offset(5, 60)), &crop(&alone, ink(&alone)), 1);
        assert_eq!(area(&draw(&layout.styled(|letter| letter.tint = Color::TRANSPARENT))), 0.0);
    }
}

#[test]
fn a_wave_allocates_nothing() {
    for font in fonts() {
        let layout = font.layout(Text::new("THE LITTLE HILT").outline(2.0, Color::BLUE * 0.5));
        let mut batch = SpriteBatch::new();
        let mut frame = |time: f32| {
            batch.clear();
            let wave = layout.styled(|letter| letter.offset.y = (time + letter.index as f32).sin());
            batch.begin(BatchOptions::new()).draw(&wave.first(99), Vec2::ZERO);
        };
        [0.5, 0.6].into_iter().for_each(&mut frame);
        let usage = allocator::measure(|| (1..50).for_each(|n| frame(n as f32 * 0.1)));
        assert_eq!(usage.allocations, 0, "{font:?}");
    }
}

#[test]
fn a_picture_takes_its_room_keeps_its_colours_and_wraps() {
    let icon = texture(4, 2, |_, _| Color::LIME);
    for font in fonts() {
        let text = Text::new("H").picture(&icon, 6.0).then("H");
        let layout = font.layout(&text);
        assert_eq!(layout.character_count(), 3);
        let room = layout.selection(1..4).next().unwrap();
        assert!((12.0..=13.01).contains(&room.size().x), "{font:?}: {room:?}");
        let tinted = |tint| {
            let sprite = Sprite::at(Vec2::ZERO).tint(tint);
            picture([99, 99], BatchOptions::new(), |s| s.draw_text(&font, &text, sprite))
        };
        let shown = extent(&tinted(Color::RED), |color| color.g > 127);
        assert_eq!(shown.size(), vec2(12.0, 6.0), "{font:?}");
        assert!(shown.center().distance(room.center()) < 1.2, "{font:?}: {shown}");
        assert!(count(&tinted(Color::RED * 0.5), Color::LIME * 0.5) >= 60);
        assert_eq!(count(&draw(&layout.first(1)), Color::LIME), 0);
        assert_eq!(font.layout(text.wrap(13.0)).line_count(), 3);
    }
}

#[test]
fn carets_and_selections_follow_wrapping_and_alignment() {
    // Its digits are 6 wide, its space is 3, and its lines are 10 high.
    let font = Font::builtin(&gpu()).unwrap();
    let layout = font.layout(Text::new("123 45\r\n\n6").wrap(24.0).align(Align::Right));
    let carets = [0, 3, 4, 6, 7, 8, 9, 10, 99].map(|byte| layout.caret(byte).min.to_array());
    let expected =
        [[6, 0], [24, 0], [12, 10], [24, 10], [24, 10], [24, 20], [18, 30], [24, 30], [24, 30]];
    assert_eq!(carets, expected.map(|point| point.map(|n| n as f32)));
    let points = [
        (-9.0, -9.0),
        (8.9, 5.0),
        (9.1, 5.0),
        (99.0, 5.0),
        (0.0, 15.0),
        (99.0, 15.0),
        (0.0, 25.0),
        (99.0, 99.0),
    ];
    assert_eq!(points.map(|point| layout.caret_at(point.into())), [0, 0, 1, 3, 4, 6, 8, 10]);
    let under = [(5.0, 5.0), (12.0, 5.0), (17.9, 15.0), (20.0, 45.0)];
    assert_eq!(under.map(|p| layout.character_at(p.into())), [None, Some(1), Some(4), None]);
    let (from, to) = (5, 1);
    let expected = [Bounds::new(12.0, 0.0, 12.0, 10.0), Bounds::new(12.0, 10.0, 6.0, 10.0)];
    assert_eq!(Vec::from_iter(layout.selection(from..to)), expected);

    let empty = font.layout(Text::new("").wrap(24.0).align(Align::Center));
    assert_eq!((empty.caret(0), empty.caret_at(Vec2::ONE)), (Bounds::new(12.0, 0.0, 0.0, 10.0), 0));
    assert_eq!(font.layout("1\n").caret(2).min, vec2(0.0, 10.0));
    assert_eq!(TextLayout::default().selection(0..9).count(), 0);
}

#[cfg(feature = "ttf")]
#[test]
fn carets_divide_a_ligature_keep_accents_and_run_right_to_left() {
    let sans = super::ttf::font(&[files::fonts::SANS]);
    let joined = sans.layout("fi");
    assert_eq!(joined.caret(1).min.x, joined.size().x / 2.0);
    let accented = sans.layout("e\u{301}\rx");
    assert_eq!((accented.character_count(), accented.caret(1).min.x), (3, 0.0));
    assert_eq!(accented.caret(4).min.x, sans.layout("ex").caret(1).min.x);

    let hebrew = sans.layout(Text::new("אבג").wrap(100.0));
    let edges = [0, 2, 4, 6].map(|byte| hebrew.caret(byte).min.x);
    assert!((edges[0] - 100.0).abs() < 1e-3 && edges.is_sorted_by(|a, b| a > b), "{edges:?}");
    assert_eq!([0.0, 200.0].map(|x| hebrew.caret_at(vec2(x, 5.0))), [6, 0]);
    assert_eq!(hebrew.character_at(vec2(99.0, 5.0)), Some(0));

    // The first Hebrew letter is at the far end of its word.
    let mixed = sans.layout("ab אבג cd");
    let pieces: Vec<_> = mixed.selection(1..5).collect();
    assert!(pieces.len() == 2 && pieces[1].min.x > pieces[0].max.x + 10.0, "{pieces:?}");
    let text = "office affine سلام عليكم fine";
    let wrapped = sans.layout(Text::new(text).wrap(90.0).align(Align::Center));
    for (byte, letter) in text.char_indices().filter(|(_, letter)| *letter != ' ') {
        let room = wrapped.selection(byte..byte + letter.len_utf8()).next().unwrap();
        assert_eq!(wrapped.character_at(room.center()), Some(byte));
        assert_eq!(wrapped.caret_at(room.center().lerp(wrapped.caret(byte).center(), 0.5)), byte);
    }
}
