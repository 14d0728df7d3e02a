//! Retained sprites that move. `properties/crowd.rs` holds their animations against players.

use crate::cases::*;
use spritebatch::*;
use std::time::Duration;
use support::*;

const SECOND: Duration = Duration::from_secs(1);
const TEN_HOURS: Duration = Duration::from_hours(10);

fn retain(record: impl FnOnce(&mut Sprites<'_>)) -> Retained {
    Retained::new(&gpu(), SortMode::Deferred, record).unwrap()
}

fn shown(retained: &Retained, time: Duration) -> Image {
    picture([64, 64], POINT, |sprites| sprites.draw_retained_at(retained, time))
}

/// Each colour is a texture, and is shown for a second.
fn blinking(colors: &[Color]) -> Animation {
    Animation::from_pictures(colors.iter().map(|&color| solid(color)), SECOND).unwrap()
}

#[test]
fn any_drawable_is_where_its_age_puts_it_after_ten_hours_too() {
    let (texture, font) = (upload(&pattern(8, 6, 0)), Font::builtin(&gpu()).unwrap());
    let motion = Motion::new()
        .velocity(vec2(16.0, -8.0))
        .acceleration(vec2(-8.0, 32.0))
        .spin(0.6)
        .scale(1.0, 3.0)
        .fade(Color::WHITE, Color::new(255, 0, 0, 255))
        .lifetime(2 * SECOND);
    let sprite = Sprite::at(vec2(12.0, 14.0)).tint(Color::rgb(200, 200, 100));
    let later =
        Sprite::at(vec2(24.0, 22.0)).rotation(0.6).scale(2.0).tint(Color::rgb(200, 100, 50));
    let drawables: [&dyn Drawable; 4] = [
        &texture,
        &font.layout("Hi"),
        &Shape::circle(vec2(5.0, 3.0), 4.0),
        &Shape::line(vec2(1.0, 2.0), vec2(12.0, 5.0), 3.0),
    ];
    for drawable in drawables {
        let expected = picture([64, 64], POINT, |sprites| sprites.draw(drawable, later));
        assert!(area(&expected) > 20.0);
        for motion in [motion.start(TEN_HOURS), motion.looping(true)] {
            let retained = retain(|sprites| sprites.draw_moving(drawable, sprite, motion));
            assert_same(&shown(&retained, TEN_HOURS + SECOND), &expected, 1);
        }
    }
}

#[test]
fn a_spin_keeps_its_angle_for_weeks() {
    let (white, time) = (solid(Color::WHITE), Duration::new(2_000_000, 1_234_567));
    let hand = Sprite::at(vec2(32.0, 32.0)).scale_xy(vec2(30.0, 3.0));
    let retained = retain(|sprites| sprites.draw_moving(&white, hand, Motion::new().spin(-7.0)));
    let angle = (-7.0 * time.as_secs_f64() % std::f64::consts::TAU) as f32;
    let expected = picture([64, 64], POINT, |sprites| sprites.draw(&white, hand.rotation(angle)));
    assert!(area(&expected) > 80.0 && outliers(&shown(&retained, time), &expected, 0) < 4);
}

#[test]
fn a_life_starts_and_ends_to_the_nanosecond_and_restarts_the_animation() {
    let (clip, tick) = (blinking(&[Color::RED, Color::LIME, Color::BLUE]), Duration::from_nanos(1));
    let once = Motion::new().start(TEN_HOURS).lifetime(2 * SECOND);
    let retained = retain(|sprites| {
        sprites.draw_moving(&clip, Rect::new(0, 0, 1, 1), once);
        sprites.draw_moving(&clip, Rect::new(1, 0, 1, 1), once.looping(true));
        sprites.draw(&clip, Rect::new(2, 0, 1, 1));
    });
    let (none, red, lime, blue) = (Color::TRANSPARENT, Color::RED, Color::LIME, Color::BLUE);
    for (time, expected) in [
        (TEN_HOURS - tick, [none, none, blue]),
        (TEN_HOURS, [red, red, blue]),
        (TEN_HOURS + 2 * SECOND - tick, [lime, lime, lime]),
        (TEN_HOURS + 2 * SECOND, [none, red, lime]),
        (2 * TEN_HOURS + SECOND, [none, red, red]),
        (2 * TEN_HOURS + SECOND + tick, [none, lime, lime]),
    ] {
        assert_eq!(shown(&retained, time).pixels()[..3], expected, "at {time:?}");
    }
}

#[test]
fn none_that_is_in_view_is_skipped() {
    let (clip, far) = (blinking(&[Color::WHITE]), || (-900.0..900f32, -900.0..900f32));
    let case =
        (far(), far(), far(), pick(&[0.0, 2.0]), pick(&[1.0, 9.0]), 0.0..4f32, any::<bool>());
    check(100, case, |(origin, velocity, pull, spin, scale, age, ends)| {
        let [origin, velocity, pull] = [origin, velocity, pull].map(Vec2::from);
        let motion =
            Motion::new().velocity(velocity).acceleration(pull).spin(spin).scale(scale, scale);
        let motion = if ends { motion.lifetime(4 * SECOND) } else { motion };
        let sprite = Sprite::at(Vec2::ZERO).origin(origin / 8.0).scale(8.0);
        let retained = retain(|sprites| sprites.draw_moving(&clip, sprite, motion));
        let middle = Vec2::from_angle(spin * age).rotate((4.0 - origin) * scale);
        let camera = Affine2::from_translation(-(middle + (velocity + pull * age / 2.0) * age));
        let drawn = picture([1, 1], POINT.transform(camera), |sprites| {
            sprites.draw_retained_at(&retained, Duration::from_secs_f32(age))
        });
        assert_eq!(drawn.pixels(), [Color::WHITE]);
    });
}

#[test]
fn a_crowd_of_mixed_textures_is_one_draw_call_with_no_upload_and_no_allocation() {
    if allocator::reran_alone() {
        return;
    }
    let gpu = gpu_with(None, wgpu::Limits::default());
    let white = || Texture::from_rgba(&gpu, 1, 1, &[255; 4]).unwrap();
    let clips = [0, 1].map(|_| Animation::from_pictures([white(), white()], SECOND).unwrap());
    let (mut renderer, target) = (Renderer::new(&gpu), RenderTarget::new(&gpu, 8, 8).unwrap());
    let motion = Motion::new().velocity(Vec2::X).lifetime(SECOND).looping(true);
    let [few, many] = [10, 50_000].map(|count| {
        let record = |sprites: &mut Sprites<'_>| {
            (0..count).for_each(|i| sprites.draw_moving(&clips[i % 2], Vec2::ONE, motion));
            (0..count).for_each(|_| sprites.draw_moving(&clips[0], vec2(-99.0, 0.0), motion));
        };
        let crowd = Retained::new(&gpu, SortMode::Deferred, record).unwrap();
        let (mut batch, mut stats) = (SpriteBatch::new(), Stats::default());
        let mut frame = || {
            crowd.rewrite(1, |sprites| sprites.draw_moving(&clips[1], Vec2::ONE, motion)).unwrap();
            batch.clear();
            batch.begin(POINT).draw_retained_at(&crowd, TEN_HOURS);
            stats = renderer.draw([&batch], &target, None).unwrap();
            gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        };
        frame();
        frame();
        assert_eq!(allocator::made_by_the_crate(&mut frame), [""; 0]);
        stats
    });
    assert_eq!((many.draw_calls(), many.sprite_bytes()), (1, 0));
    assert_eq!(many.bytes_uploaded(), few.bytes_uploaded());
    assert!((50_000..51_000).contains(&many.sprites()), "{many:?}");
}

#[test]
fn any_quad_is_rewritten_and_lets_go_of_its_animation() {
    let (target, mut renderer) = (RenderTarget::new(&gpu(), 3, 1).unwrap(), Renderer::new(&gpu()));
    let (cell, still) = (|x| Rect::new(x, 0, 1, 1), solid(Color::WHITE));
    let retained = retain(|sprites| {
        sprites.draw(&blinking(&[Color::RED, Color::BLUE]), cell(0));
        (1..3).for_each(|x| sprites.draw(&still, cell(x)));
    });
    let mut batch = SpriteBatch::new();
    batch.begin(POINT).draw_retained_at(&retained, 2 * SECOND);
    for shade in 0..20 {
        let (color, x) = (Color::rgb(0, shade, 0), 1 + i32::from(shade % 2));
        let clip = blinking(&[Color::RED, color]);
        retained.rewrite(x as usize, move |sprites| sprites.draw(&clip, cell(x))).unwrap();
        retained.rewrite(3 - x as usize, |sprites| sprites.draw(&still, cell(3 - x))).unwrap();
        renderer.draw([&batch], &target, None).unwrap();
        let mut expected = [Color::BLUE, Color::WHITE, Color::WHITE];
        expected[x as usize] = color;
        assert_eq!(target.read().wait().unwrap().pixels(), expected);
        assert_eq!(renderer.usage().pooled_textures(), 5);
    }
}

#[test]
fn effects_values_clips_and_windows_work_in_small_buffers_on_every_backend() {
    let limits =
        wgpu::Limits { max_buffer_size: 4096, ..wgpu::Limits::downlevel_webgl2_defaults() };
    for backends in [None, cfg!(target_os = "linux").then_some(wgpu::Backends::GL)] {
        let gpu = gpu_with(backends, limits.clone());
        let texture = Texture::from_image(&gpu, &pattern(4, 4, 0), TextureOptions::new()).unwrap();
        let region = Region::new(&texture, Rect::new(1, 1, 2, 2)).unwrap();
        let source =
            "fn effect(input: EffectInput) -> vec4f { return input.color.bgra + input.value; }";
        let (effect, mut renderer) = (Effect::new(&gpu, source).unwrap(), Renderer::new(&gpu));
        let target = RenderTarget::new(&gpu, 32, 16).unwrap();
        let styles: [fn(Sprite) -> Sprite; 3] =
            [|s| s, |s| s.effect_value([0.2; 4]), |s| s.source(Rect::new(-1, 0, 4, 3))];
        for style in styles {
            let [moved, placed] = [(0, 3.0), (3, 0.0)].map(|(x, speed)| {
                let retained = Retained::new(&gpu, SortMode::Deferred, |sprites| {
                    for i in 0..80 {
                        let sprite = style(Sprite::at(uvec2(x + i % 10 * 3, i / 10 * 2).as_vec2()));
                        match speed {
                            0.0 => sprites.draw(&region, sprite),
                            _ => sprites.draw_moving(
                                &region,
                                sprite,
                                Motion::new().velocity(Vec2::X * speed),
                            ),
                        }
                    }
                });
                let (retained, mut batch) = (retained.unwrap(), SpriteBatch::new());
                let turned = POINT.transform(Affine2::from_angle(0.1)).blend(Blend::ADDITIVE);
                batch.begin(turned).with_effect(&effect, &(), |sprites| {
                    sprites
                        .clipped(Rect::new(5, 1, 20, 14), |s| s.draw_retained_at(&retained, SECOND))
                });
                renderer.draw([&batch], &target, Some(Color::TRANSPARENT)).unwrap();
                target.read().wait().unwrap()
            });
            assert_same_ink(&moved, &placed);
        }
    }
}

#[test]
fn a_bad_number_hides_only_its_own_sprite() {
    let (clip, motion) = (blinking(&[Color::RED]), Motion::new());
    let all = Sprite::dest(Rect::new(0, 0, 64, 64));
    let retained = retain(|sprites| {
        for bad in [f32::NAN, f32::INFINITY] {
            let vector = vec2(0.0, bad);
            for motion in [
                motion.velocity(vector),
                motion.acceleration(vector),
                motion.spin(bad),
                motion.scale(1.0, bad),
                motion.lifetime(Duration::ZERO).looping(bad.is_nan()),
                motion.velocity(Vec2::MAX).acceleration(Vec2::MAX).spin(f32::MAX),
            ] {
                sprites.draw_moving(&clip, all, motion);
            }
            for sprite in [all.rotation(bad), all.origin(vector), all.scale(bad), vector.into()] {
                sprites.draw(&clip, sprite);
            }
        }
        let endless = motion.lifetime(Duration::MAX).speed(f32::INFINITY);
        sprites.draw_moving(&clip, Rect::new(0, 0, 1, 1), endless);
        sprites.draw_moving(&clip, Rect::new(1, 0, 1, 1), motion.looping(true));
        sprites.draw_moving(&clip, Rect::new(2, 0, 1, 1), motion.start(Duration::MAX));
    });
    assert_eq!(ink(&shown(&retained, TEN_HOURS)), Rect::new(0, 0, 2, 1));
    assert_eq!(ink(&shown(&retained, Duration::MAX)), Rect::new(1, 0, 2, 1));
}

#[test]
fn what_cannot_be_played_is_an_error_that_changes_nothing() {
    let (clip, white, dot) = (blinking(&[Color::RED]), solid(Color::WHITE), Rect::new(0, 0, 1, 1));
    assert_error(try_draw(|batch| batch.begin(POINT).draw(&clip, dot)), &["AnimationPlayer"]);
    let moving = |sprites: &mut Sprites<'_>| sprites.draw_moving(&white, dot, Motion::new());
    assert_error(try_draw(|batch| moving(&mut batch.begin(POINT))), &["only a Retained"]);
    assert_error(retain(|sprites| sprites.draw(&white, dot)).rewrite(0, moving), &["no room"]);

    let retained = retain(|sprites| sprites.draw(&clip, dot));
    let rewrite = |clip: &Animation, sprite: Sprite, motion| {
        retained.rewrite(0, |sprites| sprites.draw_moving(clip, sprite, motion))
    };
    let (sprite, motion) = (Sprite::dest(dot), Motion::new());
    assert_error(rewrite(&clip, sprite.source(dot), motion), &["source"]);
    assert_error(
        rewrite(&clip, sprite, motion.lifetime(Duration::MAX).looping(true)),
        &["24 hours"],
    );
    let long = Animation::from_pictures(vec![&white; 60_000], SECOND).unwrap();
    let long = long.with_direction(AnimationDirection::PingPong);
    assert_error(rewrite(&long, sprite, motion), &["limit of 100000"]);
    let foreign = Texture::from_rgba(&gpu_with(None, Default::default()), 1, 1, &[0; 4]).unwrap();
    let mixed = Animation::from_pictures([&white, &foreign], SECOND).unwrap();
    assert_error(rewrite(&mixed, sprite, motion), &["another Gpu"]);
    assert_eq!(at(&shown(&retained, SECOND), 0, 0), Color::RED);
}
