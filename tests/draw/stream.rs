//! Sprites, text, shapes and panels in the one ordered stream: order, draw calls, clips and feet.

use spritebatch::*;
use support::*;

/// One of each thing that can be drawn.
struct Kit {
    square: Texture,
    font: Font,
    panel: NineSlice,
}

const KINDS: usize = 5;

impl Kit {
    fn new() -> Self {
        let square = upload(&Image::new(12, 12, Color::WHITE).unwrap());
        let glyph = Glyph::new('x', Rect::new(0, 0, 6, 6));
        let font = Font::from_glyphs(&square, [glyph], FontMetrics::new(6.0)).unwrap();
        let panel = NineSlice::new(Region::from(&square).with_borders(Borders::all(3))).unwrap();
        Self { square, font, panel }
    }

    /// Draws a 12x12 square, made of one quad or of several.
    fn draw(&self, sprites: &mut Sprites<'_>, kind: usize, sprite: Sprite) {
        let ring = [vec2(3.0, 3.0), vec2(9.0, 3.0), vec2(9.0, 9.0), vec2(3.0, 9.0)];
        match kind {
            0 => sprites.draw(&self.square, sprite),
            1 => sprites.draw_text(&self.font, "xx\nxx", sprite),
            2 => sprites.draw(&self.panel, sprite),
            3 => sprites.draw(&Shape::rect(Rect::new(0, 0, 12, 12)), sprite),
            _ => sprites.draw(&Shape::closed_polyline(&ring, 6.0), sprite),
        }
    }

    /// Checks that every pair of kinds comes out as two plain sprites do in the given order.
    #[track_caller]
    fn assert_order(&self, options: BatchOptions, calls: [Sprite; 2], order: [usize; 2]) {
        let expected = picture([24, 24], POINT, |sprites| {
            order.iter().for_each(|&call| self.draw(sprites, 0, calls[call]))
        });
        for kinds in (0..KINDS * KINDS).map(|pair| [pair / KINDS, pair % KINDS]) {
            let image = picture([24, 24], options, |sprites| {
                (0..2).for_each(|call| self.draw(sprites, kinds[call], calls[call]));
            });
            assert!(image == expected, "{kinds:?}");
        }
    }
}

fn red_and_blue() -> [Sprite; 2] {
    [Sprite::at(vec2(4.0, 3.0)).tint(Color::RED), Sprite::at(vec2(2.0, 2.0)).tint(Color::BLUE)]
}

#[test]
fn each_kind_covers_what_was_drawn_before_it() {
    Kit::new().assert_order(POINT, red_and_blue(), [0, 1]);
}

#[test]
fn each_kind_sorts_as_one_by_depth_and_then_by_foot() {
    let (kit, [red, blue]) = (Kit::new(), red_and_blue());
    let by_foot = POINT.sort(SortMode::DepthThenFoot);
    kit.assert_order(POINT.sort(SortMode::BackToFront), [red, blue.depth(1.0)], [1, 0]);
    kit.assert_order(by_foot, [red, blue], [1, 0]);
    kit.assert_order(by_foot, [red.depth(1.0), blue], [0, 1]);
    kit.assert_order(by_foot, [red, blue.foot(3.5)], [0, 1]);
    kit.assert_order(by_foot, [red.foot(9.0), blue.foot(9.0)], [0, 1]);
}

#[test]
fn an_anchor_is_a_fraction_of_each_kind_s_size() {
    let (kit, at) = (Kit::new(), Sprite::at(vec2(26.0, 14.0)).scale(2.0));
    for kind in 0..KINDS {
        let image = picture([36, 36], POINT, |s| kit.draw(s, kind, at.anchor(vec2(1.0, 0.5))));
        // A line's box is around its points, and its thickness reaches past them.
        let left = if kind == 4 { 8 } else { 2 };
        assert_eq!(ink(&image), Rect::new(left, 2, 24, 24), "{kind}");
    }
}

#[test]
fn a_centred_bitmap_text_of_odd_width_stays_on_whole_pixels() {
    let font = Font::builtin(&gpu()).unwrap();
    let size = font.measure("GAME OVER");
    assert_eq!(size.x % 2.0, 1.0);
    let draw = |sprite: Sprite| {
        picture([64, 24], BatchOptions::new(), |s| s.draw_text(&font, "GAME OVER", sprite))
    };
    let centred = Sprite::at((size / 2.0).round()).anchor(vec2(0.5, 0.5));
    assert_same_ink(&draw(centred), &draw(Sprite::at(Vec2::ZERO)));
}

#[test]
fn a_hero_with_his_shadow_and_sword_passes_a_tree_as_one() {
    let kit = Kit::new();
    for (foot, top) in [(9.0, Color::GREEN), (11.0, Color::SILVER)] {
        let image = picture([24, 24], POINT.sort(SortMode::DepthThenFoot), |sprites| {
            for (kind, y, color) in
                [(3, 12.0, Color::BLACK), (0, 9.0, Color::RED), (4, 6.0, Color::SILVER)]
            {
                kit.draw(sprites, kind, Sprite::at(vec2(0.0, y)).foot(foot).tint(color));
            }
            kit.draw(sprites, 0, Sprite::at(vec2(0.0, 10.0)).tint(Color::GREEN));
        });
        assert_eq!(image.pixel(5, 14), Some(top));
        assert_eq!(image.pixel(5, 19), Some(if foot < 10.0 { Color::GREEN } else { Color::RED }));
    }
}

#[test]
fn a_thousand_rounds_of_sprite_text_and_shape_are_one_draw_call() {
    let (kit, font) = (Kit::new(), Font::builtin(&gpu()).unwrap());
    let (image, stats) = render_with_stats(480, 300, Color::BLACK, |batch| {
        let mut sprites = batch.begin(BatchOptions::new());
        for round in 0..1000 {
            let at = Sprite::at(uvec2(round % 40, round / 40).as_vec2() * 12.0);
            sprites.draw(&kit.square, at.tint(Color::NAVY));
            sprites.draw_text(&font, "Hi", at);
            sprites.draw(&Shape::circle(vec2(5.0, 5.0), 3.0), at.tint(Color::RED));
        }
    });
    assert_eq!((stats.draw_calls(), stats.sprites()), (1, 4000));
    assert_pixels(&image, |x, y| image.pixel(x % 12, y % 12).unwrap());
    let shown = [(11, 11), (0, 1), (4, 4)].map(|(x, y)| image.pixel(x, y).unwrap());
    assert_eq!(shown, [Color::NAVY, Color::WHITE, Color::RED]);
}

#[test]
fn recording_allocates_nothing_once_warm() {
    let (kit, font, mut batch) = (Kit::new(), Font::builtin(&gpu()).unwrap(), SpriteBatch::new());
    let spans =
        Text::new("You found ").span("12 coins", Color::GOLD).wrap(50.0).align(Align::Center);
    let kept = font.layout(&spans);
    let mut frame = || {
        batch.clear();
        let mut sprites = batch.begin(POINT);
        (0..KINDS).for_each(|kind| kit.draw(&mut sprites, kind, Sprite::at(Vec2::ZERO)));
        sprites.draw_text(&font, &spans, font.measure("60 fps"));
        sprites.draw(&kept, Vec2::ZERO);
    };
    frame();
    assert_eq!(allocator::measure(frame).allocations, 0);
}

#[test]
fn each_kind_takes_an_effect_and_a_value() {
    let source = "fn effect(input: EffectInput) -> vec4f { return input.value * input.color.a; }";
    let (kit, effect) = (Kit::new(), Effect::new(&gpu(), source).unwrap());
    let expected = picture([16, 16], POINT, |sprites| kit.draw(sprites, 0, Color::LIME.into()));
    for kind in 0..KINDS {
        let image = render(16, 16, Color::TRANSPARENT, |batch| {
            let sprite = Sprite::at(Vec2::ZERO).effect_value([0.0, 1.0, 0.0, 1.0]);
            batch.begin(POINT).with_effect(&effect, &(), |sprites| kit.draw(sprites, kind, sprite));
        });
        assert_same_ink(&image, &expected);
    }
}

#[test]
fn clips_nest_and_end_and_move_with_the_transform() {
    let kit = Kit::new();
    let turned = Affine2::from_scale_angle_translation(
        Vec2::splat(2.0),
        std::f32::consts::FRAC_PI_2,
        vec2(40.0, 0.0),
    );
    let options = POINT.transform(turned).sort(SortMode::FrontToBack);
    let big = Sprite::at(Vec2::ZERO).scale(2.0);
    let expected = picture([40, 40], options, |sprites| {
        for (rect, color) in [
            ((0, 0, 20, 20), Color::BLUE),
            ((2, 3, 10, 12), Color::RED),
            ((8, 3, 4, 5), Color::LIME),
        ] {
            sprites.draw(
                &kit.square,
                Sprite::dest(Rect::new(rect.0, rect.1, rect.2, rect.3)).tint(color),
            );
        }
    });
    for kind in 0..KINDS {
        let (image, stats) = render_with_stats(40, 40, Color::TRANSPARENT, |batch| {
            let mut sprites = batch.begin(options);
            sprites.clipped(Rect::new(2, 3, 10, 12), |sprites| {
                sprites.clipped(Rect::new(8, -5, 50, 13), |s| {
                    kit.draw(s, kind, big.tint(Color::LIME).depth(2.0))
                });
                for nothing in [
                    Bounds::new(15.0, 0.0, 5.0, 5.0),
                    Bounds::new(f32::NAN, 0.0, 9.0, 9.0),
                    Bounds::default(),
                ] {
                    sprites.clipped(nothing, |sprites| kit.draw(sprites, kind, big.depth(3.0)));
                }
                kit.draw(sprites, kind, big.tint(Color::RED).depth(1.0));
            });
            kit.draw(&mut sprites, kind, big.tint(Color::BLUE));
        });
        assert_same_ink(&image, &expected);
        assert_eq!(stats.draw_calls(), 1);
    }
}

#[test]
fn what_is_drawn_through_the_camera_is_under_the_mouse() {
    let mut camera = Camera::new(vec2(80.0, 45.0));
    camera.set_position(vec2(500.0, -300.0));
    camera.set_zoom(1.5);
    camera.set_rotation(0.7);
    for factor in [1.0, 1.5, 2.0] {
        let window = (vec2(200.0, 150.0) * factor).as_uvec2();
        let screen = VirtualResolution::new(80, 45, ScaleMode::Fit).screen(window);
        let options =
            POINT.viewport(screen.viewport()).transform(screen.transform() * camera.transform());
        let mouse = vec2(141.3, 52.6) * factor;
        let dot = Shape::circle(camera.screen_to_world(screen.window_to_screen(mouse)), 3.0);
        let image = picture(window.into(), options, |sprites| sprites.draw(&dot, Color::WHITE));
        let moment = pixels(&image)
            .map(|(x, y, pixel)| (uvec2(x, y).as_vec2() + 0.5 - mouse) * f32::from(pixel.a));
        assert!(moment.sum::<Vec2>().length() / 255.0 / area(&image) < 0.01);

        let all = Shape::rect(camera.visible_bounds().inflate(1.0, 1.0));
        let filled = picture(window.into(), options, |sprites| sprites.draw(&all, Color::WHITE));
        assert_eq!(
            (ink(&filled), area(&filled)),
            (screen.viewport(), screen.viewport().size().element_product())
        );
    }
}

#[test]
fn the_sharp_filter_blends_at_most_one_pixel_at_each_texel_edge() {
    let stripes =
        upload(&Image::from_fn(8, 8, |x, _| [Color::RED, Color::BLUE][x as usize % 2]).unwrap());
    let options = BatchOptions::new().sampler(Sampler::SHARP_CLAMP);
    for (left, scale) in [(0.0, 2.5), (0.3, 2.5), (0.0, 3.7), (0.0, 3.0)] {
        let sprite = Sprite::at(vec2(left, 0.0)).scale(scale);
        let image = picture([20, 4], options, |sprites| sprites.draw(&stripes, sprite));
        for (x, _, pixel) in pixels(&image) {
            // Exactly the share of the pixel that red texels cover.
            let samples =
                (0..255).map(|n| ((x as f32 + (n as f32 + 0.5) / 255.0 - left) / scale).max(0.0));
            let red = samples.filter(|&texel| texel as u32 & 1 == 0).count() as u8;
            assert_near(
                pixel,
                Color::rgb(red, 0, 255 - red),
                if matches!(red, 0 | 255) { 0 } else { 3 },
            );
        }
        {
            let source =
                "fn effect(input: EffectInput) -> vec4f { return sample_sprite(input.uv); }";
            let effect = Effect::new(&gpu(), source).unwrap();
            let record = |batch: &mut SpriteBatch| {
                batch
                    .begin(options)
                    .with_effect(&effect, &(), |sprites| sprites.draw(&stripes, sprite))
            };
            assert_same_ink(&render(20, 4, Color::TRANSPARENT, record), &image);
        }
    }
}
