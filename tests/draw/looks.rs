//! Flashes, added light, corner colours, fractional sources, and blends and effects within a sort.

use spritebatch::*;
use support::*;

const HALF: Color = Color::new(128, 128, 128, 128);
const GREY: Color = Color::rgb(40, 40, 40);

/// Things that each fill the 4x4 pixels at a sprite's position with white, by different routes.
fn squares() -> Vec<Box<dyn Drawable>> {
    const CORNERS: [Vec2; 4] = [vec2(0.0, 0.0), vec2(4.0, 0.0), vec2(0.0, 4.0), vec2(4.0, 4.0)];
    vec![
        Box::new(blank(4, 4)),
        Box::new(Tiled::new(blank(2, 2)).pixel_size(2.0).scroll(Vec2::ONE)),
        Box::new(Shape::rect(Rect::new(0, 0, 4, 4))),
        Box::new(Shape::line(vec2(0.0, 2.0), vec2(4.0, 2.0), 4.0)),
        Box::new(Shape::polygon(const { &[CORNERS[0], CORNERS[1], CORNERS[3], CORNERS[2]] })),
        Box::new(Warped::new(blank(1, 1), CORNERS)),
    ]
}

fn over_grey(options: BatchOptions, drawable: &dyn Drawable, sprite: Sprite) -> Color {
    at(&render(4, 4, GREY, |batch| batch.begin(options).draw(drawable, sprite)), 1, 1)
}

#[test]
fn every_drawable_flashes_and_adds() {
    let faint_red = Sprite::from(Color::RED * 0.5);
    let cases = [
        (faint_red.flash(Color::BLUE, 1.0), Color::rgb(20, 20, 147)),
        (faint_red.flash(Color::WHITE, 0.5), Color::rgb(147, 83, 83)),
        (
            faint_red.flash(Color::WHITE, f32::NAN).flash(Color::WHITE, -1.0),
            Color::rgb(147, 20, 20),
        ),
        (faint_red.additive(), Color::rgb(167, 40, 40)),
        (faint_red.additive().flash(Color::LIME, 7.0), Color::rgb(40, 167, 40)),
        (
            faint_red.corner_colors([Color::BLACK; 4]).flash(Color::BLUE, 0.5),
            Color::rgb(20, 20, 83),
        ),
        (faint_red.intensity(1.5), Color::rgb(211, 20, 20)),
    ];
    for (drawable, (sprite, expected)) in
        squares().iter().flat_map(|each| cases.map(|case| (each, case)))
    {
        assert_near(over_grey(POINT, drawable, sprite), expected, 2);
        let retained =
            Retained::new(&gpu(), SortMode::Deferred, |sprites| sprites.draw(drawable, sprite))
                .unwrap();
        assert_near(
            at(&render(4, 4, GREY, |batch| batch.begin(POINT).draw_retained(&retained)), 1, 1),
            expected,
            2,
        );
    }
}

#[test]
fn a_loaded_glow_adds_its_alpha_once_under_any_blend() {
    let image = straight(4, 4, |_, _| Color::new(200, 0, 0, 128));
    let load =
        |alpha| Texture::from_image(&gpu(), &image, TextureOptions::new().alpha(alpha)).unwrap();
    let (glow, adds) = (load(Alpha::Premultiply), Sprite::at(Vec2::ZERO).additive());
    for blend in [Blend::ALPHA_BLEND, Blend::ADDITIVE, Blend::OPAQUE, Blend::MULTIPLY] {
        assert_near(over_grey(POINT.blend(blend), &glow, adds), Color::rgb(140, 40, 40), 1);
    }
    let straight = POINT.blend(Blend::NON_PREMULTIPLIED);
    assert_near(over_grey(straight, &load(Alpha::KeepStraight), adds), Color::rgb(140, 40, 40), 1);
    assert_near(
        over_grey(POINT.blend(Blend::ADDITIVE), &glow, Vec2::ZERO.into()),
        Color::rgb(90, 40, 40),
        1,
    );
}

#[test]
fn a_retained_glow_adds_under_any_blend_and_its_neighbour_keeps_that_blend() {
    let glow = solid(Color::new(200, 0, 0, 128));
    let row = |sprites: &mut Sprites<'_>| {
        sprites.draw(&glow, Sprite::at(Vec2::ZERO));
        sprites.draw(&glow, Sprite::at(Vec2::X).additive());
        sprites.draw(&glow, Sprite::at(Vec2::X * 2.0));
    };
    let made = Retained::new(&gpu(), SortMode::Deferred, row).unwrap();
    let plain = |sprites: &mut Sprites<'_>| (0..3).for_each(|_| sprites.draw(&glow, Vec2::ZERO));
    let rewritten = Retained::new(&gpu(), SortMode::Deferred, plain).unwrap();
    rewritten.rewrite(0, row).unwrap();
    for blend in [Blend::ADDITIVE, Blend::NON_PREMULTIPLIED, Blend::OPAQUE, Blend::MULTIPLY] {
        let options = POINT.blend(blend);
        let direct = render(3, 1, GREY, |batch| row(&mut batch.begin(options)));
        let alone = render(1, 1, GREY, |batch| batch.begin(options).draw(&glow, Vec2::ZERO));
        assert_eq!([at(&direct, 0, 0), at(&direct, 2, 0)], [at(&alone, 0, 0); 2]);
        for retained in [&made, &rewritten] {
            let image = render(3, 1, GREY, |batch| batch.begin(options).draw_retained(retained));
            assert_same(&image, &direct, 0);
        }
    }
}

#[test]
fn a_drawable_with_a_blend_of_its_own_can_be_additive() {
    struct Spark(Texture);
    impl Drawable for Spark {
        fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
            quads.with_blend(Blend::ADDITIVE, |quads| quads.draw(&self.0, *sprite));
        }
    }
    let adds = Sprite::from(Color::RED * 0.5).additive();
    assert_near(over_grey(POINT, &Spark(blank(4, 4)), adds), Color::rgb(167, 40, 40), 1);
}

#[test]
fn the_gradients_of_a_drawable_and_of_its_parts_multiply() {
    /// Draws its part with a gradient, and with this shift.
    struct Graded<T>(T, [Color; 4], f32);
    impl<T: Drawable> Drawable for Graded<T> {
        fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
            let at = sprite.get_position() + Vec2::X * self.2;
            quads.draw(&self.0, Sprite::at(at).corner_colors(self.1));
        }
    }
    let white = Color::WHITE;
    let across = |color| [color, white, color, white];
    let down = [Color::MAGENTA, Color::MAGENTA, white, white];
    let nested = Graded(Graded(blank(8, 8), across(Color::CYAN), 8.0), down, 0.0);
    let draw = |sprites: &mut Sprites<'_>| {
        sprites.draw(&nested, Sprite::at(Vec2::Y * 2.0).corner_colors(across(Color::YELLOW)));
    };
    let retained = Retained::new(&gpu(), SortMode::Deferred, draw).unwrap();
    let kept = picture([16, 10], POINT, |sprites| sprites.draw_retained(&retained));
    for image in [picture([16, 10], POINT, draw), kept] {
        for (x, y) in [(0, 0), (7, 1), (2, 6)] {
            let [u, v] = [x, y].map(|n| (n as f32 + 0.5) / 8.0);
            assert_near(at(&image, 8 + x, 2 + y), Color::from_f32(u, v, u, 1.0), 1);
        }
    }
}

#[test]
fn a_flash_a_glow_and_a_skew_in_a_crowd_end_no_draw_call_and_take_no_more_bytes() {
    let actor = upload(&pattern(32, 32, 1));
    let (_, stats) = render_with_stats(64, 64, GREY, |batch| {
        let mut sprites = batch.begin(POINT.sort(SortMode::DepthThenFoot));
        for n in 0..6000 {
            let sprite = Sprite::at(vec2(0.0, (n % 31) as f32));
            let looks = [sprite.flash(Color::WHITE, 0.7), sprite.additive(), sprite.skew(Vec2::X)];
            sprites.draw(&actor, looks.get(n % 2000).copied().unwrap_or(sprite));
        }
    });
    assert_eq!((stats.draw_calls(), stats.sprite_bytes()), (1, 6000 * 48));
}

#[test]
fn an_added_layer_hides_nothing() {
    let (under, over) =
        (texture(256, 256, |_, _| Color::RED), texture(256, 256, |_, _| Color::BLUE));
    for blend in [Blend::ALPHA_BLEND, Blend::OPAQUE] {
        let image = picture([256, 256], POINT.blend(blend), |sprites| {
            sprites.draw(&under, Vec2::ZERO);
            sprites.draw(&over, Sprite::at(Vec2::ZERO).additive());
        });
        assert_pixels(&image, |_, _| Color::MAGENTA);
    }
}

#[test]
fn blends_and_effects_stay_in_the_sort() {
    let swap =
        Effect::new(&gpu(), "fn effect(input: EffectInput) -> vec4f { return input.tint.gbra; }")
            .unwrap();
    let row = |x: i32, tint| Sprite::dest(Rect::new(x, 0, 4 - x, 1)).foot(x as f32).tint(tint);
    let dot = blank(1, 1);
    let image = picture([4, 1], POINT.sort(SortMode::DepthThenFoot), |sprites| {
        sprites.draw(&dot, row(3, Color::WHITE));
        sprites.with_blend(Blend::MULTIPLY, |sprites| sprites.draw(&dot, row(2, Color::GRAY)));
        sprites.with_effect(&swap, &(), |sprites| sprites.draw(&dot, row(1, Color::RED)));
        sprites.draw(&dot, row(0, Color::LIME));
    });
    assert_eq!(image.pixels(), [Color::LIME, Color::BLUE, Color::rgb(0, 0, 128), Color::WHITE]);
}

#[test]
fn corner_colours_are_blended_evenly_across_the_whole_of_any_drawable() {
    let colors = [Color::RED, Color::LIME, Color::BLUE, HALF];
    let sprite = Sprite::dest(Rect::new(0, 0, 32, 16)).corner_colors(colors).flip(Flip::Both);
    let panel = NineSlice::new(Region::from(blank(6, 6)).with_borders(Borders::all(2))).unwrap();
    let pair = Pair(blank(1, 1));
    let all = squares();
    let shapes = [0, 1, 2, 4, 5].map(|number| &*all[number]);
    for drawable in shapes.into_iter().chain([&panel as &dyn Drawable, &pair]) {
        for (x, y, color) in
            pixels(&picture([32, 16], POINT, |sprites| sprites.draw(drawable, sprite)))
        {
            let along = (uvec2(x, y).as_vec2() + 0.5) / vec2(32.0, 16.0);
            let [top, bottom] = [0, 2].map(|left| colors[left].lerp(colors[left + 1], along.x));
            assert_near(color, top.lerp(bottom, along.y), 2);
        }
    }
}

/// A drawable that does not say where its box is.
struct Pair(Texture);

impl Drawable for Pair {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let both = sprite.placement(vec2(2.0, 1.0), Vec2::ZERO);
        quads.draw(&self.0, both.part(Vec2::ZERO));
        quads.draw(&self.0, both.part(Vec2::X));
    }
}

#[test]
fn a_fractional_source_scrolls_as_a_moved_picture_does() {
    let page = upload(&pattern(24, 24, 3));
    let part = Region::new(&page, Rect::new(2, 3, 20, 18)).unwrap();
    for (region, options) in
        [(page.into(), POINT), (part.clone(), POINT), (part, BatchOptions::new())]
    {
        let source = Bounds::new(3.25, 2.75, 8.5, 6.0);
        let sprite = Sprite::at(Vec2::ZERO).scale(4.0);
        let scrolled = picture([40, 32], options, |sprites| {
            sprites.draw(&region, sprite.fractional_source(source))
        });
        let moved =
            picture([40, 32], options, |sprites| sprites.draw(&region, sprite.origin(source.min)));
        assert_eq!(ink(&scrolled), Rect::new(0, 0, 34, 24));
        // At its edges, filtering stays inside the texels that the source touches.
        let inside = if options == POINT { ink(&scrolled) } else { Rect::new(2, 2, 30, 20) };
        assert_same(&crop(&scrolled, inside), &crop(&moved, inside), 1);
    }
}

#[test]
fn an_effect_moves_vertices_even_into_view() {
    let sway = "var<uniform> wind: f32;
        fn displace(vertex: EffectVertex) -> vec2f { return vec2f((1.0 - vertex.local.y) * wind + vertex.value.x, 0.0); }";
    let (sway, blade) = (Effect::new(&gpu(), sway).unwrap(), upload(&pattern(8, 16, 2)));
    let foot = Sprite::at(vec2(4.0, 20.0)).anchor(vec2(0.0, 1.0));
    let expected = picture([32, 24], BatchOptions::new(), |sprites| {
        sprites.draw(&blade, foot.skew(vec2(-0.5, 0.0)))
    });
    let far = Sprite::at(vec2(-496.0, 20.0)).anchor(vec2(0.0, 1.0)).effect_value([500.0; 4]);
    let record = |sprites: &mut Sprites<'_>| (0..300).for_each(|_| sprites.draw(&blade, far));
    let retained = Retained::new(&gpu(), SortMode::Deferred, record).unwrap();
    for draw in [&record as &dyn Fn(&mut Sprites<'_>), &|sprites| sprites.draw_retained(&retained)]
    {
        let swayed = picture([32, 24], BatchOptions::new(), |sprites| {
            sprites.with_effect(&sway, &8f32, draw)
        });
        assert_same(&swayed, &expected, 1);
    }
    assert_error(
        Effect::new(&gpu(), "fn displace(v: EffectVertex) -> f32 { return 0.0; }"),
        &["effect:1:", "-> vec2f"],
    );
    let samples = "var t: texture_2d<f32>; var s: sampler;
        fn displace(v: EffectVertex) -> vec2f { return textureSample(t, s, v.local).xy; }";
    assert_error(Effect::new(&gpu(), samples), &["effect:2:", "textureSampleLevel"]);
}

#[test]
fn a_distance_field_is_sharp_at_any_scale_and_can_grow() {
    struct Disc(Texture, DistanceField);
    impl Drawable for Disc {
        fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
            quads.push_field(
                &self.0,
                Quad::whole(&sprite.placement(self.0.size(), Vec2::ZERO), self.0.rect()),
                self.1,
            );
        }
    }
    let distance = |x, y| (uvec2(x, y).as_vec2() - 11.5).length() - 7.0;
    let field =
        texture(24, 24, |x, y| Color::BLACK.lerp(Color::WHITE, 0.502 - distance(x, y) / 8.0));
    for (grow, options) in [(0.0, POINT), (2.0, BatchOptions::new())] {
        let mut disc = Disc(field.clone(), DistanceField::new(8.0));
        disc.1.grow = grow;
        let image = picture([96, 96], options, |sprites| {
            sprites.draw(&disc, Sprite::at(Vec2::ZERO).scale(4.0))
        });
        for (x, y, color) in pixels(&image) {
            let outside = (uvec2(x, y).as_vec2() - 47.5).length() - 4.0 * (7.0 + grow);
            assert_near(color, Color::WHITE * (0.5 - outside).clamp(0.0, 1.0), 40);
        }
    }
}

#[test]
fn a_shapes_flash_comes_after_an_effect() {
    let green = "fn effect(input: EffectInput) -> vec4f { return vec4f(0.0, 1.0, 0.0, 1.0); }";
    let (effect, dot) = (Effect::new(&gpu(), green).unwrap(), blank(8, 8));
    let line = Shape::line(vec2(0.0, 4.0), vec2(8.0, 4.0), 8.0);
    for drawable in [&dot as &dyn Drawable, &Shape::rect(dot.rect()), &line] {
        let image = picture([8, 8], POINT, |sprites| {
            sprites.with_effect(&effect, &(), |sprites| {
                sprites.draw(drawable, Sprite::at(Vec2::ZERO).flash(Color::RED, 0.5));
            });
        });
        assert_near(at(&image, 4, 4), Color::rgb(128, 127, 0), 1);
    }
}
