//! Outlines and shadows.

use spritebatch::*;
use support::files::bar_fonts;
use support::*;

const SIZE: [u32; 2] = [350, 120];
const AT: Vec2 = vec2(12.0, 12.0);
/// Longer than a tile, on two lines.
const WORDS: &str = "THE LITTLE HILT\nFILL IT";

/// A block of 6x10 with a hole, for every letter.
fn blocks(options: TextureOptions) -> Font {
    let ink = |x, y| x < 6 && y < 10 && (x, y) != (2, 2);
    let image = straight(8, 12, |x, y| if ink(x, y) { Color::WHITE } else { Color::TRANSPARENT });
    let texture = Texture::from_image(&gpu(), &image, options).unwrap();
    let glyphs = ('A'..='Z').chain([' ']).map(|letter| Glyph::new(letter, Rect::new(0, 0, 6, 10)));
    Font::from_glyphs(&texture, glyphs, FontMetrics::new(11.0).spacing(1.0)).unwrap()
}

/// One of each kind, with every texel on a pixel.
pub fn fonts() -> Vec<Font> {
    let soft = |value: u8| Color::new(255, 255, 255, value.saturating_sub(112).saturating_mul(8));
    let descriptor = BmFont::from_bytes(bar_fonts::text(Some("none"), false).as_bytes()).unwrap();
    vec![
        Font::builtin(&gpu()).unwrap().with_size(40.0),
        blocks(TextureOptions::new()),
        Font::from_bmfont(&gpu(), &descriptor, |_| Ok(bar_fonts::page(soft))).unwrap(),
        bar_fonts::field(&gpu()).unwrap(),
        #[cfg(feature = "ttf")]
        Font::from_ttf(&gpu(), &bar_fonts::variable()).unwrap().with_size(30.0),
    ]
}

fn draw<'a>(font: &Font, text: impl Into<Text<'a>>, tint: Color) -> Image {
    picture(SIZE, BatchOptions::new(), |s| s.draw_text(font, text, Sprite::at(AT).tint(tint)))
}

fn solid(image: &Image) -> Rect {
    extent(image, |color| color.a > 127)
}

#[test]
fn an_outline_is_as_wide_as_asked_and_under_every_glyph() {
    for font in fonts().into_iter().chain([blocks(TextureOptions::new().mipmaps(true))]) {
        let plain = draw(&font, WORDS, Color::RED);
        for width in [2, 6] {
            let text = Text::new(WORDS).outline(width as f32, Color::BLUE);
            assert_eq!(font.measure(&text), font.measure(WORDS));
            let image = draw(&font, text, Color::RED);
            assert_eq!(solid(&image), solid(&plain).inflate(width, width), "{font:?}");
            for (x, y, Color { r, g, b, a }) in pixels(&image) {
                assert!(r.abs_diff(at(&plain, x, y).r) <= 1 && g == 0, "{font:?}");
                assert!(a.abs_diff(r.saturating_add(b)) <= 2, "{font:?}");
            }
        }
    }
}

#[test]
fn pixel_art_has_a_square_outline_of_whole_pixels() {
    let font = Font::builtin(&gpu()).unwrap();
    let plain = draw(&font, "Wave, 12", Color::WHITE);
    assert_pixels(
        &draw(&font, Text::new("Wave, 12").outline(1.0, Color::RED), Color::WHITE),
        |x, y| {
            let near =
                |n: u32| plain.pixel((x + n % 3).wrapping_sub(1), (y + n / 3).wrapping_sub(1));
            match (0..9).any(|n| near(n) == Some(Color::WHITE)) {
                _ if at(&plain, x, y) == Color::WHITE => Color::WHITE,
                true => Color::RED,
                false => Color::TRANSPARENT,
            }
        },
    );
}

#[test]
fn a_shadow_is_the_outlined_shape_moved() {
    for font in fonts() {
        let outlined = Text::new("HILT").outline(2.0, Color::WHITE);
        let shape = draw(&font, &outlined, Color::WHITE);
        let both = draw(&font, outlined.shadow(vec2(-3.0, 50.0), Color::RED), Color::WHITE);
        let area = solid(&shape);
        assert_same(&crop(&both, area), &crop(&shape, area), 0);
        assert_eq!(extent(&both, |c| c.a > 127 && c.g == 0), area.offset(-3, 50), "{font:?}");
    }
}

#[test]
fn a_fading_text_is_the_opaque_one_faded_as_a_whole() {
    for font in fonts() {
        let text = Text::new(WORDS).outline(4.0, Color::BLUE).shadow(vec2(3.0, 2.0), Color::LIME);
        let [opaque, faded] = [1.0, 0.5].map(|fade| draw(&font, &text, Color::RED * fade));
        let expected = Image::from_fn(SIZE[0], SIZE[1], |x, y| at(&opaque, x, y) * 0.5).unwrap();
        let most = faded.pixels().iter().map(|color| color.a).max().unwrap();
        assert!((127..=131).contains(&most), "{font:?} has an alpha of {most}");
        // Soft edges that overlap add up in the opaque one.
        assert_eq!(outliers(&faded, &expected, 48), 0, "{font:?}");
        assert!(outliers(&faded, &expected, 8) < area(&opaque) as usize / 25, "{font:?}");
    }
}

#[test]
fn a_translucent_outline_and_shadow_have_no_darker_overlaps() {
    for font in fonts() {
        let text = Text::new(WORDS).outline(5.0, Color::BLUE * 0.5);
        let image = draw(&font, text.shadow(vec2(4.0, 4.0), Color::LIME * 0.25), Color::RED);
        let most = |channel| image.pixels().iter().map(|c: &Color| c.to_array()[channel]).max();
        assert_eq!([0, 1, 2].map(most), [255, 63, 127].map(Some), "{font:?}");
    }
}

#[test]
fn it_shares_a_draw_call_stays_under_a_texture_sort_and_allocates_nothing() {
    for font in fonts() {
        let text = Text::new(WORDS).outline(2.0, Color::BLUE).shadow(Vec2::ONE, Color::BLACK * 0.5);
        let layout = font.layout(text);
        let draw = |batch: &mut SpriteBatch, sort| {
            batch.clear();
            batch.begin(BatchOptions::new().sort(sort)).draw(&layout, AT);
        };
        let render = |sort| render_with_stats(330, 120, Color::GRAY, |batch| draw(batch, sort));
        let (image, stats) = render(SortMode::Deferred);
        assert_eq!(stats.draw_calls(), 1, "{font:?}");
        assert_eq!(count(&render(SortMode::Texture).0, Color::WHITE), count(&image, Color::WHITE));
        let mut batch = SpriteBatch::new();
        draw(&mut batch, SortMode::Deferred);
        draw(&mut batch, SortMode::Deferred);
        assert_eq!(allocator::measure(|| draw(&mut batch, SortMode::Deferred)).allocations, 0);
    }
}

#[test]
fn any_number_is_safe() {
    let odd = [f32::NAN, f32::INFINITY, f32::MIN, -1.0, 0.0, 1e-30, 1e9];
    for (font, number) in fonts().iter().flat_map(|font| odd.map(|number| (font, number))) {
        let text = Text::new("HI").picture(blank(2, 2), number).outline(number, Color::RED * 0.5);
        let text = text.shadow(Vec2::splat(number), Color::BLACK * 0.5);
        let (layout, sized) = (font.layout(&text), font.with_size(number).layout(&text));
        let drawn = try_draw(|batch| {
            let mut sprites = batch.begin(BatchOptions::new());
            sprites.draw(&layout.styled(|letter| letter.offset.x = number), AT);
            sprites.draw(&layout, Sprite::at(AT).scale(number));
            sprites.draw(&sized, AT);
        });
        drawn.unwrap();
        assert!(layout.caret_at(Vec2::splat(number)) <= text.as_str().len());
        assert!(font.cache_bytes() <= 64 << 20);
    }
}
