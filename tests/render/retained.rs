//! Retained batches.

use crate::cases::*;
use spritebatch::*;
use support::*;

#[test]
fn they_draw_as_recording_anew_does_and_upload_no_sprite() {
    let textures: Vec<_> = (0..12).map(|i| upload(&pattern(5, 4, i))).collect();
    let choices = several((0..12usize, pick(&[0.0, 2.0]), pick(&[0.0, 1.0, 2.0])), 3000);
    check(1, choices, |choices| {
        let draws = (0..).zip(choices).map(|(i, (texture, rotation, depth))| {
            let sprite = Sprite::at(uvec2(i % 60, i / 60).as_vec2() * 4.0).rotation(rotation);
            (&textures[texture], sprite.depth(depth).tint(Color::WHITE * 0.7))
        });
        assert_retained_alike(&draws.collect::<Vec<_>>());
    });
}

fn assert_retained_alike(draws: &[(&Texture, Sprite)]) {
    let record = |sprites: &mut Sprites<'_>| {
        draws.iter().for_each(|&(texture, sprite)| sprites.draw(texture, sprite))
    };
    let mut perspective = Mat4::IDENTITY;
    perspective.y_axis.w = 0.01;
    for sort in [SortMode::Deferred, SortMode::BackToFront] {
        let retained = Retained::new(&gpu(), sort, record).unwrap();
        for camera in [
            BatchTransform::from(Affine2::from_translation(vec2(-100.0, -77.0))),
            Affine2::from_scale_angle_translation(vec2(-2.0, 1.5), 0.5, vec2(160.0, -20.0)).into(),
            perspective.into(),
        ] {
            let options = POINT.transform(camera).viewport(Rect::new(9, 5, 50, 50));
            let expected =
                render(64, 64, Color::BLACK, |batch| record(&mut batch.begin(options.sort(sort))));
            let (actual, stats) = render_with_stats(64, 64, Color::BLACK, |b| {
                b.begin(options).draw_retained(&retained)
            });
            assert_same(&actual, &expected, 0);
            assert!(stats.sprite_bytes() == 0 && count(&actual, Color::BLACK) < 3000, "{stats:?}");
        }
    }
}

#[test]
fn what_is_off_screen_is_skipped() {
    let white = solid(Color::WHITE);
    let map = Retained::new(&gpu(), SortMode::Deferred, |sprites| {
        (0..1_000_000)
            .for_each(|i| sprites.draw(&white, Rect::new(i % 1000 * 4, i / 1000 * 4, 4, 4)));
    });
    let (drawn, stats) = render_with_stats(320, 180, Color::BLACK, |batch| {
        let camera = Affine2::from_translation(Vec2::splat(-2001.0));
        batch.begin(POINT.transform(camera)).draw_retained(&map.unwrap());
    });
    assert_eq!(count(&drawn, Color::WHITE), 320 * 180);
    assert!(stats.sprites() < 2 * 81 * 46, "{stats:?}");
}

#[test]
fn a_range_is_rewritten_in_place() {
    let (white, other) = (solid(Color::WHITE), solid(Color::WHITE));
    let dot = |x: f32, tint| Sprite::at(vec2(x, 0.0)).tint(tint);
    let retained = Retained::new(&gpu(), SortMode::BackToFront, |sprites| {
        sprites.draw(&white, dot(900.0, Color::RED));
        sprites.draw(&other, dot(901.0, Color::LIME).depth(2.0));
        sprites.draw(&white, dot(902.0, Color::BLUE).depth(1.0));
    })
    .unwrap();
    let row = || render(3, 1, Color::BLACK, |batch| batch.begin(POINT).draw_retained(&retained));
    assert_eq!(count(&row(), Color::BLACK), 3);

    let rewritten = retained.rewrite(1, |sprites| {
        sprites.draw(&other, dot(0.0, Color::YELLOW).scale(2.0));
        sprites.draw(&white, dot(1.0, Color::AQUA).depth(9.0));
    });
    rewritten.unwrap();
    let one = |first, texture, sprite: Sprite| {
        retained.rewrite(first, |sprites| sprites.draw(texture, sprite))
    };
    assert_error(one(3, &white, dot(0.0, Color::RED)), &["number 3", "3 quads"]);
    assert_error(one(usize::MAX, &white, dot(0.0, Color::RED)), &["cannot rewrite"]);
    assert_error(one(1, &white, dot(0.0, Color::RED)), &["quad 1", "keep its texture"]);
    assert_error(one(0, &white, dot(0.0, Color::RED).effect_value([1.0; 4])), &["values"]);
    assert_eq!(row().pixels(), [Color::YELLOW, Color::AQUA, Color::BLACK]);
}

#[test]
fn one_takes_its_place_among_sprites_any_number_of_times_and_is_clipped() {
    let white = solid(Color::WHITE);
    let bar = |x, tint| Sprite::dest(Rect::new(x, 0, 9, 1)).tint(tint);
    let retained = Retained::new(&gpu(), SortMode::Deferred, |sprites| {
        sprites.draw(&white, bar(1, Color::LIME))
    })
    .unwrap();
    let empty = Retained::new(&gpu(), SortMode::Deferred, |_| {}).unwrap();
    let drawn = render(5, 1, Color::BLACK, |batch| {
        let mut sprites = batch.begin(POINT);
        sprites.draw(&white, bar(0, Color::RED));
        sprites.draw_retained(&retained);
        sprites.draw_retained(&empty);
        sprites.draw(&white, bar(2, Color::BLUE));
        sprites.clipped(Rect::new(3, 0, 1, 1), |sprites| sprites.draw_retained(&retained));
    });
    assert_eq!(drawn.pixels(), [Color::RED, Color::LIME, Color::BLUE, Color::LIME, Color::BLUE]);
    assert_error(
        Retained::new(&gpu(), SortMode::Deferred, |sprites| sprites.draw_retained(&retained)),
        &["another"],
    );
}
