//! Wrapping, alignment, spans and kept text, with the built-in font and one of plain blocks.

use spritebatch::*;
use support::*;

/// Every character is a solid 4x4 block, on lines of 4.
fn blocks() -> Font {
    let page = upload(&Image::new(4, 4, Color::WHITE).unwrap());
    let space = Glyph::new(' ', Rect::default()).kerning(0.0, 4.0, 0.0);
    let metrics = FontMetrics::new(4.0).default_char('x');
    Font::from_glyphs(&page, [Glyph::new('x', page.rect()), space], metrics).unwrap()
}

/// The text as rows of `#` and `.`, read back from the middle of each block.
fn shape_of(text: Text<'_>) -> Vec<String> {
    let font = blocks();
    let size = font.measure(&text).as_uvec2();
    let image = picture([96, 64], POINT, |sprites| sprites.draw_text(&font, &text, Vec2::ZERO));
    assert!(Rect::new(0, 0, size.x as i32, size.y as i32).contains_rect(ink(&image)));
    let block = |x, y| if image.pixel(x * 4 + 2, y * 4 + 2).unwrap().a > 0 { '#' } else { '.' };
    (0..size.y / 4).map(|y| (0..size.x / 4).map(|x| block(x, y)).collect()).collect()
}

fn wrapped(string: &str, columns: u8) -> Text<'_> {
    Text::new(string).wrap(f32::from(columns) * 4.0)
}

#[test]
fn lines_break_between_words_and_drop_the_spaces_there() {
    assert_eq!(shape_of(wrapped("ab cd   efg h", 5)), ["##.##", "###.#"]);
    assert_eq!(shape_of(wrapped("ab-cde\r\n\n f", 4)), ["###", "###", "...", ".#."]);
    assert_eq!(shape_of(wrapped("a b\u{a0}c", 4)), ["#..", "###"]);
}

#[test]
fn spaces_at_the_end_count_if_they_fit() {
    assert_eq!(shape_of(wrapped("ab ", 5)), ["##."]);
    assert_eq!(shape_of(wrapped("ab     ", 5)), ["##"]);
}

#[test]
fn an_enlarged_font_reaches_the_right_edge() {
    let (font, text) = (blocks().with_size(16.0), Text::new("x").wrap(43.0).align(Align::Right));
    assert_eq!(
        ink(&picture([48, 16], POINT, |s| s.draw_text(&font, text, Vec2::ZERO))).right(),
        43
    );
}

#[test]
fn a_long_word_is_broken_and_every_line_keeps_a_character() {
    assert_eq!(shape_of(wrapped("a bcdefgh i", 3)), ["#..", "###", "###", "#.#"]);
    assert_eq!(shape_of(wrapped("  abcd", 4)), ["..##", "##.."]);
    assert_eq!(shape_of(wrapped("ab c", 0)), ["#", "#", "#"]);
}

#[test]
fn a_soft_hyphen_shows_only_where_a_line_breaks_at_it() {
    let font = Font::builtin(&gpu()).unwrap();
    let draw = |text: Text<'_>| picture([64, 40], POINT, |s| s.draw_text(&font, text, Vec2::ZERO));
    let room = font.measure("a bb-").x;
    for (soft, wrap, plain) in [
        ("a bb\u{ad}cc", 64.0, "a bbcc"),
        ("a bb\u{ad}cc", room, "a bb-\ncc"),
        ("a bb\u{ad}ccc", room - 1.0, "a\nbb-\nccc"),
        ("a bb\u{ad} cc", room, "a bb\ncc"),
    ] {
        let soft = Text::new(soft).wrap(wrap);
        assert_eq!(font.measure(&soft), font.measure(plain), "{plain}");
        assert_same_ink(&draw(soft), &draw(plain.into()));
    }
}

#[test]
fn a_font_with_a_picture_for_the_soft_hyphen_hides_it_in_a_wrapped_word() {
    let page = upload(&Image::new(4, 4, Color::WHITE).unwrap());
    let glyphs = ['x', '-', '\u{ad}'].map(|character| Glyph::new(character, page.rect()));
    let font = Font::from_glyphs(&page, glyphs, FontMetrics::new(4.0)).unwrap();
    let measure = |wrap| font.measure(Text::new("xx\u{ad}xx").wrap(wrap));
    // Without wrapping it is drawn, as in XNA.
    assert_eq!(
        [f32::INFINITY, 99.0, 12.0].map(measure),
        [vec2(20.0, 4.0), vec2(16.0, 4.0), vec2(12.0, 8.0)]
    );
}

#[test]
fn an_anchored_text_is_sharp_and_in_the_same_place_in_any_units() {
    let font = Font::builtin(&gpu()).unwrap();
    let draw = |unit: f32, options: BatchOptions| {
        let options = options.transform(Affine2::from_scale(Vec2::splat(1.0 / unit)));
        let label = Sprite::at(vec2(32.0, 24.0) * unit).anchor(vec2(0.49, 1.0));
        let text = Text::new("Goblin\nI").align(Align::Center);
        picture([64, 32], options, |s| s.draw_text(&font.with_size(10.0 * unit), text, label))
    };
    for unit in [1.0, 0.25, 0.04, 0.002] {
        assert_same(&draw(unit, BatchOptions::new()), &draw(1.0, POINT), 2);
    }
}

#[test]
fn japanese_breaks_anywhere_but_before_a_full_stop() {
    assert_eq!(shape_of(wrapped("日本語の文。次", 5)), ["####", "###."]);
}

#[test]
fn lines_align_in_the_wrap_width_or_the_widest_line() {
    assert_eq!(shape_of(Text::new("abc\na").align(Align::Center)), ["###", ".#."]);
    assert_eq!(shape_of(Text::new("abc\na").align(Align::Right)), ["###", "..#"]);
    assert_eq!(shape_of(wrapped("abc   def a", 5).align(Align::Center)), [".###.", "###.#"]);
    assert_eq!(shape_of(wrapped("abc de", 5).align(Align::Right)), ["..###", "...##"]);
}

#[test]
fn text_fits_the_width_that_it_measures() {
    let font = Font::builtin(&gpu()).unwrap();
    for font in [font.with_size(13.7), font] {
        let size = font.measure("The quick brown fox");
        assert_eq!(font.measure(Text::new("The quick brown fox").wrap(size.x)), size);
        assert_eq!(
            font.measure(Text::new("The quick brown fox").wrap(size.x - 0.1)).y,
            size.y * 2.0
        );
    }
}

#[test]
fn spans_keep_their_colours_across_a_wrap_and_under_a_tint() {
    let text =
        Text::new("é ").span("日 b", Color::YELLOW).span("", Color::BLUE).then("c").wrap(12.0);
    let image = picture([12, 8], POINT, |sprites| {
        sprites.draw_text(&blocks(), text, Sprite::at(Vec2::ZERO).tint(Color::CYAN));
    });
    let [white, yellow, none] = [Color::CYAN, Color::LIME, Color::TRANSPARENT];
    let expected = [[white, none, yellow], [yellow, white, none]];
    assert_pixels(&image, |x, y| expected[y as usize / 4][x as usize / 4]);
}

/// A block of text must move as a picture of it does.
#[test]
fn text_takes_everything_that_a_sprite_does() {
    let font = Font::builtin(&gpu()).unwrap();
    let text = Text::new("Fig ").span("7,\njump", Color::RED);
    let kept = font.layout(&text);
    let flat =
        upload(&picture(kept.size().as_uvec2().into(), POINT, |s| s.draw(&kept, Vec2::ZERO)));
    let at = Sprite::at(vec2(64.0, 64.0)).origin(vec2(5.0, 3.0));
    let flips = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both];
    for sprite in flips.into_iter().flat_map(|flip| [at.flip(flip), at.mirror(flip)]) {
        for sprite in [
            sprite.tint(Color::YELLOW),
            sprite.scale_xy(vec2(2.0, -3.0)),
            sprite.rotation(std::f32::consts::FRAC_PI_2),
            sprite.size(kept.size() * vec2(2.0, 1.0)),
        ] {
            let expected = picture([128, 128], POINT, |sprites| sprites.draw(&flat, sprite));
            assert_same_ink(&picture([128, 128], POINT, |s| s.draw(&kept, sprite)), &expected);
            assert_same_ink(
                &picture([128, 128], POINT, |s| s.draw_text(&font, &text, sprite)),
                &expected,
            );
        }
    }
}

#[test]
fn measuring_and_drawing_agree_on_characters_that_the_font_lacks() {
    let font = Font::builtin(&gpu()).unwrap();
    let text = "é日本😀\t\r\n";
    assert_eq!(font.measure(text), vec2(24.0, 20.0));
    assert_eq!(font.layout(text).size(), font.measure(text));
    let draw = |text: &str| picture([40, 20], POINT, |s| s.draw_text(&font, text, Vec2::ZERO));
    assert_same_ink(&draw(text), &draw("é\u{fffd}\u{fffd}\u{fffd}"));
    // A bar after the tab starts where the measured text ends.
    assert_eq!(ink(&draw("é日本😀\t\r|")).right(), 25);
    assert_same_ink(&draw("\u{feff}♥\u{fe0f}\u{a0}a"), &draw("♥ a"));
}

#[test]
fn the_built_in_font_has_ascii_and_accents_and_even_digits() {
    let font = Font::builtin(&gpu()).unwrap();
    assert!((' '..='~').chain('À'..='ÿ').all(|character| font.has_glyph(character)));
    assert!(('0'..='9').all(|digit| font.measure(digit.to_string()) == vec2(6.0, 10.0)));
    assert_eq!((font.size(), font.line_height(), font.baseline()), (10.0, 10.0, 8.0));
}

#[test]
fn the_built_in_font_is_sharp_under_the_default_filter() {
    let font = Font::builtin(&gpu()).unwrap();
    for scale in [1.0, 2.0, 3.0, 4.0] {
        let scaled = picture([200, 40], POINT, |s| {
            s.draw_text(&font, "60 fps", Sprite::at(Vec2::ZERO).scale(scale))
        });
        let resized = font.with_size(10.0 * scale);
        assert_same_ink(
            &picture([200, 40], BatchOptions::new(), |s| {
                s.draw_text(&resized, "60 fps", Vec2::ZERO)
            }),
            &scaled,
        );
    }
}

#[test]
fn a_layout_can_be_made_on_another_thread_and_outlives_its_font() {
    let font = Font::builtin(&gpu()).unwrap();
    let expected = picture([32, 32], POINT, |sprites| sprites.draw_text(&font, "a\nb", Vec2::ZERO));
    let kept = std::thread::spawn(move || font.layout("a\nb")).join().unwrap();
    assert_eq!(kept.line_count(), 2);
    assert_same_ink(
        &picture([32, 32], POINT, |sprites| sprites.draw(&kept, Vec2::ZERO)),
        &expected,
    );
}

#[test]
fn text_through_a_transparent_target_has_no_shadow() {
    let font = Font::builtin(&gpu()).unwrap();
    let sprite = Sprite::at(vec2(2.3, 1.6)).scale(2.3).rotation(0.1).tint(Color::WHITE * 0.5);
    let write = |sprites: &mut Sprites<'_>| sprites.draw_text(&font, "Hi", sprite);
    let options = TextureOptions::new().alpha(Alpha::AlreadyPremultiplied);
    let layer =
        Texture::from_image(&gpu(), &picture([32, 32], BatchOptions::new(), write), options)
            .unwrap();
    let direct = render(32, 32, Color::NAVY, |batch| write(&mut batch.begin(BatchOptions::new())));
    let through = render(32, 32, Color::NAVY, |batch| batch.begin(POINT).draw(&layer, Vec2::ZERO));
    assert_same(&through, &direct, 1);
}

#[test]
fn bad_numbers_draw_nothing_wrong() {
    let font = Font::builtin(&gpu()).unwrap();
    let good = |sprites: &mut Sprites<'_>| sprites.draw_text(&font, "ok", vec2(2.0, 2.0));
    let after = picture([16, 16], POINT, |sprites| {
        for bad in BAD_NUMBERS {
            let odd = font.with_size(bad).with_display_scale(bad);
            let text = Text::new("a b\tc\n").wrap(bad).align(Align::Center);
            assert!(odd.measure(&text).is_finite());
            let away = Sprite::at(vec2(-1e6, 0.0)).tint(Color::TRANSPARENT);
            for sprite in [away.scale(bad), away.rotation(bad), away.origin(Vec2::splat(bad))] {
                sprites.draw_text(&odd, &text, sprite);
                sprites.draw_text(&odd, "", sprite.size(Vec2::splat(bad)));
            }
        }
        sprites.draw_text(&font, "lost", Sprite::at(Vec2::NAN));
        sprites.draw_text(&font, "lost", Sprite::at(Vec2::ZERO).scale(f32::INFINITY));
        good(sprites);
    });
    assert_same_ink(&after, &picture([16, 16], POINT, good));
}

#[test]
fn a_text_past_the_limit_is_refused_without_being_laid_out() {
    let (gpu, font, long) = (gpu(), blocks(), "x".repeat(Text::MAX_LEN + 1));
    assert_eq!(font.measure(&long[1..]), vec2(4.0 * Text::MAX_LEN as f32, 4.0));

    let mut batch = SpriteBatch::new();
    let usage = allocator::measure(|| {
        assert_eq!(font.measure(&long), Vec2::ZERO);
        batch.begin(POINT).draw_text(&font, &long, Vec2::ZERO);
    });
    assert!(usage.peak < 1000, "{usage:?}");
    let (mut renderer, target) = (Renderer::new(&gpu), RenderTarget::new(&gpu, 4, 4).unwrap());
    let parts = ["1048577 bytes", "limit of 1048576", "draw only the part"];
    assert_error(renderer.draw([&batch], &target, None), &parts);
    let kept = |sprites: &mut Sprites<'_>| sprites.draw(&font.layout(&long), Vec2::ZERO);
    assert_error(Retained::new(&gpu, SortMode::Deferred, kept), &parts);

    batch.clear();
    batch.begin(POINT).draw_text(&font, "x", Vec2::ZERO);
    assert_eq!(renderer.draw([&batch], &target, None).unwrap().sprites(), 1);
}

#[test]
fn a_thread_keeps_no_memory_for_a_very_long_text() {
    let (font, long) = (blocks(), "x\n".repeat(100_000));
    let usage = allocator::measure(|| assert_eq!(font.layout(&long).line_count(), 100_001));
    assert!(usage.peak > 1 << 20 && usage.kept <= 0, "{usage:?}");
}
