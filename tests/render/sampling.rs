//! Filtering and addressing.

use spritebatch::*;
use support::*;

#[test]
fn a_neighbouring_cell_does_not_bleed_in() {
    let halves = texture(8, 4, |x, _| if x < 4 { Color::RED } else { Color::BLUE });
    let draw = |options| {
        render(32, 32, Color::BLACK, |batch| {
            batch
                .begin(options)
                .draw(&halves, Sprite::at(Vec2::ZERO).source(Rect::new(0, 0, 4, 4)).scale(8.0));
        })
    };
    assert_eq!(count(&draw(BatchOptions::new()), Color::RED), 32 * 32);
    assert!(at(&draw(BatchOptions::xna()), 31, 16).b > 100, "XNA does bleed");
}

fn tiles_have_no_seams(multisample: bool) {
    let inside = |n| (8..16).contains(&n);
    let atlas =
        texture(24, 24, |x, y| if inside(x) && inside(y) { Color::LIME } else { Color::MAGENTA });
    let options = RenderTargetOptions::new().multisample(multisample);
    let target = RenderTarget::with_options(&gpu(), 24, 24, options).unwrap();
    let (mut renderer, mut batch) = (Renderer::new(&gpu()), SpriteBatch::new());
    for sampler in [Sampler::POINT_CLAMP, Sampler::LINEAR_CLAMP, Sampler::SHARP_CLAMP] {
        for zoom in [0.25, 1.0, 1.5, 3.0] {
            for offset in (0..16).map(|k| k as f32 / 16.0).chain([230.12491]) {
                let camera = Affine2::from_scale(Vec2::splat(zoom))
                    * Affine2::from_translation(Vec2::splat(-offset));
                batch.clear();
                let mut sprites =
                    batch.begin(BatchOptions::new().sampler(sampler).transform(camera));
                let first = (offset / 8.0).floor() - 1.0;
                for tile in 0..15 * 15 {
                    let position = (uvec2(tile % 15, tile / 15).as_vec2() + first) * 8.0;
                    sprites.draw(&atlas, Sprite::at(position).source(Rect::new(8, 8, 8, 8)));
                }
                renderer.draw([&batch], &target, Some(Color::BLACK)).unwrap();
                let green = count(&target.read().wait().unwrap(), Color::LIME);
                assert_eq!(green, 24 * 24, "{sampler:?} at zoom {zoom} and offset {offset}");
            }
        }
    }
}

#[test]
fn tiles_have_no_seams_at_any_offset() {
    tiles_have_no_seams(false);
}

#[test]
fn tiles_have_no_seams_when_multisampled() {
    tiles_have_no_seams(true);
}

#[test]
fn a_source_may_be_far_outside_sixteen_bits() {
    let picture = upload(&pattern(8, 8, 0));
    let draw = |sprite: Sprite| {
        render(40, 40, Color::BLACK, |batch| {
            batch.begin(BatchOptions::new().sampler(Sampler::POINT_WRAP)).draw(&picture, sprite);
        })
    };
    let turned =
        Sprite::at(vec2(30.0, 4.0)).origin(vec2(2.0, 1.0)).rotation(std::f32::consts::FRAC_PI_2);
    let near = draw(turned.source(Rect::new(3, 5, 20, 20)));
    assert_same(&draw(turned.source(Rect::new(3 + 80_000, 5 - 40_000, 20, 20))), &near, 0);
    let long = |width| draw(Sprite::at(Vec2::ZERO).source(Rect::new(0, 0, width, 8)));
    assert_same(&long(50_000), &long(40), 0);
}

#[test]
fn each_axis_has_its_own_address_mode() {
    let image = pattern(4, 4, 1);
    let sampler = Sampler::POINT_CLAMP.address_xy(Address::Wrap, Address::Clamp);
    let drawn = render(8, 8, Color::BLACK, |batch| {
        let sprite = Sprite::at(Vec2::ZERO).source(Rect::new(0, 0, 8, 8));
        batch.begin(BatchOptions::new().sampler(sampler)).draw(&upload(&image), sprite);
    });
    assert_eq!(at(&drawn, 5, 6), at(&image, 1, 3));
}

#[test]
fn a_large_angle_turns_as_exactly_as_a_small_one() {
    let white = solid(Color::WHITE);
    for angle in [0.7f32, -2.9, 100.3, -31_415.0] {
        // A 4-pixel dot at the end of an arm of 3,000, aimed at the middle of the target.
        let (sin, cos) = f64::from(angle).sin_cos();
        let shoulder = vec2((8.0 - 3000.0 * cos) as f32, (8.0 - 3000.0 * sin) as f32);
        let drawn = render(16, 16, Color::BLACK, |batch| {
            let sprite = Sprite::at(shoulder).scale(4.0).origin(vec2(-749.5, 0.5)).rotation(angle);
            batch.begin(POINT).draw(&white, sprite);
        });
        let middle = [(7, 7), (8, 7), (7, 8), (8, 8)].map(|(x, y)| at(&drawn, x, y));
        assert_eq!(middle, [Color::WHITE; 4], "at {angle}");
    }
}

#[test]
fn the_defaults_mirror_and_draw_any_depth() {
    let white = solid(Color::WHITE);
    let lit = |options| {
        let drawn = render(8, 8, Color::BLACK, |batch| {
            let mut sprites = batch.begin(options);
            sprites.draw(&white, Sprite::at(vec2(2.0, 0.0)).scale_xy(vec2(-2.0, 1.0)));
            for (x, depth) in [(0.0, 400.0), (1.0, -3.0), (2.0, f32::NAN), (3.0, f32::INFINITY)] {
                sprites.draw(&white, Sprite::at(vec2(x, 4.0)).depth(depth));
            }
        });
        count(&drawn, Color::WHITE)
    };
    assert_eq!((lit(BatchOptions::new()), lit(BatchOptions::xna())), (6, 0));
}
