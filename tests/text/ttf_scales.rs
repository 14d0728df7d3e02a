//! TrueType text under transforms: sharp at every scale, in little memory.

use super::ttf::*;
use spritebatch::*;
use support::files::fonts::*;
use support::*;

const SIGN: &str =
    "The old road winds north past the mill, and by dusk you may just reach Fox Valley. ";

fn zoom(scale: f32) -> BatchOptions {
    SMOOTH.transform(Affine2::from_scale(Vec2::splat(scale)))
}

fn inked(options: BatchOptions, draw: impl FnOnce(&mut Sprites<'_>)) -> Image {
    let image = picture([320, 200], options, draw);
    crop(&image, ink(&image))
}

/// Under the point filter no texel is blended with another, so this is as sharp as text can be.
fn sharp(font: &Font, pixels: f32) -> Image {
    inked(POINT, |sprites| sprites.draw_text(&font.with_size(pixels), "Sharp", vec2(4.0, 4.0)))
}

#[test]
fn text_is_sharp_however_it_is_scaled_and_wherever_it_is_put() {
    let sans = font(&[SANS]).with_size(16.0);
    let kept = sans.layout("Sharp");
    for scale in [0.75, 1.0, 1.25, 1.37, 2.0, 2.371, 3.0, 5.03] {
        let expected = sharp(&sans, 16.0 * scale);
        let centred = Sprite::at(vec2(30.3, 15.6)).anchor(Vec2::splat(0.5));
        let camera =
            Affine2::from_translation(vec2(0.4, 7.7)) * Affine2::from_scale(Vec2::splat(scale));
        let (told, metres) = (sans.with_display_scale(scale), sans.with_size(0.32));
        assert_eq!(told.measure("Sharp"), kept.size());
        for image in [
            inked(zoom(scale), |sprites| sprites.draw_text(&sans, "Sharp", centred)),
            inked(zoom(scale), |sprites| sprites.draw_text(&told, "Sharp", centred)),
            inked(SMOOTH.transform(camera), |sprites| sprites.draw(&kept, centred)),
            inked(SMOOTH, |sprites| sprites.draw(&kept, Sprite::at(vec2(9.5, 3.2)).scale(scale))),
            inked(zoom(50.0 * scale), |sprites| {
                let text = Text::new("Sharp").wrap(1.1).align(Align::Center);
                sprites.draw_text(
                    &metres,
                    text,
                    Sprite::at(vec2(0.61, 0.3)).anchor(Vec2::splat(0.5)),
                );
            }),
        ] {
            assert_same(&image, &expected, 1);
        }
    }
}

#[test]
fn flipped_turned_stretched_and_far_text_has_each_texel_on_a_pixel() {
    let kept = font(&[SANS]).layout(Text::new("Sharp\nx").align(Align::Center));
    let at = Sprite::at(vec2(80.3, 50.1)).anchor(Vec2::splat(0.5));
    let far =
        Affine2::from_scale(Vec2::splat(2.0)) * Affine2::from_translation(Vec2::splat(-100_000.0));
    for (transform, sprite) in [
        (Affine2::IDENTITY, at.flip(Flip::Both)),
        (Affine2::IDENTITY, at.scale(1.3).rotation(std::f32::consts::FRAC_PI_2)),
        (Affine2::from_scale(vec2(2.4, 1.7)), at),
        (far, Sprite::at(Vec2::splat(100_010.3))),
    ] {
        let [smooth, point] = [SMOOTH, POINT]
            .map(|options| inked(options.transform(transform), |s| s.draw(&kept, sprite)));
        assert_same(&smooth, &point, 2);
        let wanted = (transform * sprite.placement(kept.size(), Vec2::ZERO).transform())
            .transform_vector2(kept.size())
            .abs();
        assert!(
            (0.7..=1.0).contains(&(smooth.rect().size() / wanted).min_element()),
            "{smooth:?} for {wanted}"
        );
    }
}

#[test]
fn a_retained_text_is_sharp_at_its_display_scale() {
    let sans = font(&[SANS]).with_size(16.0);
    let record = |sprites: &mut Sprites<'_>| {
        sprites.draw_text(&sans.with_display_scale(3.0), "Sharp", vec2(5.1, 5.1))
    };
    let retained = Retained::new(&gpu(), SortMode::Deferred, record).unwrap();
    assert_same(
        &inked(zoom(3.0), |sprites| sprites.draw_retained(&retained)),
        &sharp(&sans, 48.0),
        1,
    );
}

#[test]
fn a_warm_frame_of_kept_text_allocates_nothing_even_while_it_pulses() {
    let sans = font(&[SANS]);
    let (kept, mut batch) = (sans.layout("Level 12"), SpriteBatch::new());
    let mut frames_that_allocate = |frames: u16| {
        let allocates = |frame: &u16| {
            batch.clear();
            let options = zoom(2.01 + 4.0 * f32::from(*frame) / f32::from(frames));
            allocator::measure(|| batch.begin(options).draw(&kept, Vec2::ZERO)).allocations > 0
        };
        (0..frames).filter(allocates).count()
    };
    assert!(frames_that_allocate(499) < 70);
    assert_eq!(frames_that_allocate(499), 0);
    // These scales are all new, and one or two are simple by chance.
    assert!(frames_that_allocate(313) <= 2);
    assert!(sans.cache_bytes() <= 8 << 20);
}

#[test]
fn zoomed_text_is_rasterised_once_however_large_it_is() {
    let words: Vec<_> = ('A'..='Z').chain('a'..='z').map(String::from).collect();
    for texts in [vec![SIGN.repeat(8)], words] {
        let (sans, mut batch) = (font(&[SANS]).with_size(16.0), SpriteBatch::new());
        let kept: Vec<_> =
            texts.iter().map(|text| sans.layout(Text::new(text).wrap(300.0))).collect();
        let mut frame = || {
            batch.clear();
            let mut sprites = batch.begin(zoom(48.0));
            kept.iter().for_each(|layout| sprites.draw(layout, Vec2::ZERO));
        };
        // Separate texts are found not to fit only by trying.
        (0..if texts.len() == 1 { 1 } else { 6 }).for_each(|_| frame());
        assert_eq!(allocator::measure(frame).allocations, 0);
    }
}

#[test]
fn a_layout_holds_no_pages_and_outlives_its_font() {
    let sans = font(&[SANS]);
    let kept = sans.layout("Sharp");
    assert_eq!(sans.cache_bytes(), 0);
    let expected = sharp(&sans, 48.0);
    drop(sans);
    assert_same(&inked(zoom(2.0), |sprites| sprites.draw(&kept, Vec2::ONE)), &expected, 1);
}

#[test]
fn text_is_sharp_in_a_window_of_any_scale() {
    struct Label(Font);
    impl Game for Label {
        fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
            frame.clear(Color::BLACK);
            frame.begin(SMOOTH).draw_text(&self.0, "Sharp", vec2(3.3, 2.0));
            Ok(())
        }
    }
    let options = GameOptions::new("Label").size(64, 32);
    let fitted = options.clone().resolution(VirtualResolution::new(64, 32, ScaleMode::Fit));
    for (options, [width, height], factor, scale) in
        [(options, [128, 64], 2.0, 2.0), (fitted, [150, 99], 1.0, 150.0 / 64.0)]
    {
        let mut run = Headless::new(options, |context| {
            Ok(Label(Font::from_ttf(context.gpu(), &file(SANS))?))
        })
        .unwrap();
        run.resize(width, height, factor).unwrap();
        run.step().unwrap();
        let image = run.image().unwrap();
        let image = crop(&image, extent(&image, |color| color.r > 0));
        let expected = sharp(&font(&[SANS]), 16.0 * scale);
        assert_pixels(&image, |x, y| Color { a: 255, ..expected.pixel(x, y).unwrap() });
    }
}

#[test]
fn text_is_sharp_inside_a_transform_and_in_a_retained_batch() {
    let sans = font(&[SANS]).with_size(16.0);
    let (expected, at) = (sharp(&sans, 48.0), vec2(3.1, 4.7));
    let scaled = |scale| Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, at);
    let nested = |sprites: &mut Sprites<'_>, font: &Font, scale| {
        sprites.transformed(scaled(scale), |sprites| sprites.draw_text(font, "Sharp", at));
    };
    assert_same(&inked(SMOOTH, |sprites| nested(sprites, &sans, 3.0)), &expected, 1);
    assert_same(&inked(zoom(2.0), |sprites| nested(sprites, &sans, 1.5)), &expected, 1);
    for (inner, outer) in [(3.0, 1.0), (1.0, 3.0), (1.5, 2.0)] {
        let told = sans.with_display_scale(outer);
        let kept = Retained::new(&gpu(), SortMode::Deferred, |s| nested(s, &told, inner)).unwrap();
        assert_same(&inked(zoom(outer), |sprites| sprites.draw_retained(&kept)), &expected, 1);
    }
}

#[test]
fn a_variable_font_has_each_weights_strokes_and_advances() {
    let bars = Font::from_ttf(&gpu(), &files::bar_fonts::variable()).unwrap().with_size(40.0);
    let sans = font(&[SANS]).with_size(40.0);
    let both = sans.with_fallback(&bars).unwrap().with_weight(900);
    assert_eq!(both.measure("I"), sans.measure("I"));
    assert_same(&draw(&sans.with_weight(900), "I"), &draw(&sans, "I"), 0);
    for (weight, stem) in [(0, 1.2), (400, 5.0), (650, 7.5), (900, 10.0), (5000, 10.0)] {
        let font = bars.with_weight(weight).with_fallback(&sans).unwrap();
        assert!((font.measure("I").x - (stem + 5.0)).abs() < 0.05, "{weight}");
        assert!((area(&draw(&font, "I")) / 30.0 - stem).abs() < 0.3, "{weight}");
    }
}
