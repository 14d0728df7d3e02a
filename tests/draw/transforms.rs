//! Skews and the transform stack, against the same transform given to `begin`.

use spritebatch::*;
use std::time::Duration;
use support::*;

const SIZE: [u32; 2] = [128, 128];

/// A shift, a stretch, a turn, a mirrored turn, a quarter turn and a skew.
fn transforms() -> [Affine2; 6] {
    let about = |matrix| Affine2::from_mat2_translation(matrix, vec2(64.3, 63.2));
    use glam::Mat2;
    [
        about(Mat2::IDENTITY),
        about(Mat2::from_diagonal(vec2(-1.5, 0.75))),
        about(Mat2::from_scale_angle(Vec2::splat(1.25), 0.6)),
        about(Mat2::from_scale_angle(vec2(1.0, -1.0), 2.0)),
        about(Mat2::from_cols(Vec2::Y, Vec2::NEG_X)),
        about(Mat2::from_cols(vec2(1.0, 0.3), vec2(-0.6, 0.9))),
    ]
}

/// One of every kind of thing, around (0, 0).
fn things(sprites: &mut Sprites<'_>, art: &Texture, font: &Font) {
    let at = |x, y| Sprite::at(vec2(x, y)).tint(Color::GOLD * 0.8);
    sprites.draw(art, at(-36.0, -36.0).rotation(0.3).flip(Flip::Vertical));
    sprites.draw(art, at(-16.0, -36.0).flash(Color::BLUE, 0.5).skew(vec2(0.2, 0.0)));
    sprites.draw(&Tiled::new(art).scroll(Vec2::ONE), at(6.0, -36.0).size(vec2(28.0, 14.0)));
    sprites.draw(
        &Shape::rect(Rect::new(0, 0, 20, 12)).rounded(5.0).outline(2.0),
        at(-36.0, -14.0).rotation(-0.2),
    );
    sprites.draw(&Shape::ellipse(Vec2::ZERO, vec2(9.0, 5.0)), at(0.0, -10.0));
    sprites.draw(&Shape::pie(Vec2::ZERO, 10.0, 0.3..4.0), at(24.0, -8.0));
    let zigzag = [vec2(0.0, 0.0), vec2(8.0, 12.0), vec2(16.0, 2.0), vec2(20.0, 14.0)];
    sprites.draw(&Shape::polyline(&zigzag, 4.0).rounded(1.0), at(-36.0, 6.0));
    sprites.draw(
        &Shape::polygon(&zigzag[..3]),
        at(-8.0, 6.0).corner_colors([Color::RED, Color::LIME, Color::BLUE, Color::WHITE]),
    );
    sprites.clipped(Rect::new(14, 8, 14, 9), |sprites| sprites.draw(art, Rect::new(10, 4, 24, 20)));
    sprites.draw_text(font, "Lean", at(-30.0, 24.0));
}

/// Edges are rounded in other ways, so a few of their pixels may differ.
#[track_caller]
fn assert_alike(actual: &Image, expected: &Image) {
    assert!(area(expected) > 20.0);
    assert!(outliers(actual, expected, 8) <= 8, "{} pixels differ", outliers(actual, expected, 8));
}

#[test]
fn a_transform_draws_as_a_begins_does() {
    let (art, font) = (upload(&pattern(12, 12, 1)), Font::builtin(&gpu()).unwrap());
    let draw = |sprites: &mut Sprites<'_>| things(sprites, &art, &font);
    let retained = Retained::new(&gpu(), SortMode::Deferred, draw).unwrap();
    let options = BatchOptions::new();
    for transform in transforms() {
        let expected = picture(SIZE, options.transform(transform), draw);
        let (image, stats) = render_with_stats(128, 128, Color::TRANSPARENT, |batch| {
            batch.begin(options).transformed(transform, draw);
        });
        assert_alike(&image, &expected);
        assert_eq!(stats.draw_calls(), 1);
        let outer = transforms()[5];
        let nested = picture(SIZE, options, |sprites| {
            sprites.transformed(outer, |sprites| {
                sprites.transformed(outer.inverse() * transform, draw)
            });
        });
        assert_alike(&nested, &expected);
        let kept = picture(SIZE, options, |sprites| {
            sprites.transformed(transform, |sprites| sprites.draw_retained(&retained));
        });
        assert_alike(&kept, &expected);
        let inside = Retained::new(&gpu(), SortMode::Deferred, |sprites| {
            sprites.transformed(transform, draw)
        })
        .unwrap();
        assert_alike(&picture(SIZE, options, |sprites| sprites.draw_retained(&inside)), &expected);
    }
}

#[test]
fn clips_at_any_angles_nest() {
    let (dot, square) = (blank(1, 1), Bounds::new(-30.0, -25.0, 60.0, 50.0));
    let everything =
        |sprites: &mut Sprites<'_>| sprites.draw(&dot, Rect::new(-200, -200, 400, 400));
    let retained = Retained::new(&gpu(), SortMode::Deferred, everything).unwrap();
    let (upright, [_, _, first, _, _, second]) = (Rect::new(0, 0, 128, 80), transforms());
    let expected = Image::from_fn(128, 128, |x, y| {
        let point = uvec2(x, y).as_vec2() + 0.5;
        let is_in =
            |transform: Affine2| square.contains(transform.inverse().transform_point2(point));
        if upright.contains(point) && is_in(first) && is_in(second) {
            Color::WHITE
        } else {
            Color::TRANSPARENT
        }
    });
    for draw in
        [&everything as &dyn Fn(&mut Sprites<'_>), &|sprites| sprites.draw_retained(&retained)]
    {
        let image = picture(SIZE, POINT, |sprites| {
            sprites.clipped(upright, |sprites| {
                sprites.transformed(first, |sprites| {
                    sprites.clipped(square, |sprites| {
                        sprites.transformed(first.inverse() * second, |sprites| {
                            sprites.clipped(square, draw)
                        });
                    });
                });
            });
        });
        assert_alike(&image, expected.as_ref().unwrap());
    }
}

#[test]
fn transformed_sprites_stay_48_bytes_in_one_draw_call() {
    let art = upload(&pattern(32, 32, 1));
    let (_, stats) = render_with_stats(128, 128, Color::BLACK, |batch| {
        let mut sprites = batch.begin(POINT.sort(SortMode::DepthThenFoot));
        for transform in transforms() {
            (0..500).for_each(|_| sprites.draw(&art, Vec2::ZERO));
            sprites.transformed(transform, |sprites| sprites.draw(&art, Vec2::ZERO));
        }
    });
    assert_eq!((stats.draw_calls(), stats.sprite_bytes()), (1, 3006 * 48));
}

#[test]
fn feet_are_sorted_by_where_they_land_on_the_screen() {
    let dot = blank(1, 1);
    for transform in transforms() {
        let feet = [vec2(3.0, 1.0), vec2(-4.0, 2.0), vec2(1.0, -3.0), vec2(-2.0, -2.5)];
        let tints = [Color::RED, Color::LIME, Color::BLUE, Color::WHITE];
        let lowest =
            (0..4).max_by_key(|&n| (transform.transform_point2(feet[n]).y * 100.0) as i32).unwrap();
        let crowd = |sprites: &mut Sprites<'_>| {
            for (foot, tint) in feet.into_iter().zip(tints) {
                sprites
                    .draw(&dot, Sprite::at(foot).anchor(Vec2::splat(0.5)).scale(40.0).tint(tint));
            }
        };
        let sorted = POINT.sort(SortMode::DepthThenFoot);
        assert_eq!(at(&picture(SIZE, sorted.transform(transform), crowd), 64, 64), tints[lowest]);
        assert_eq!(
            at(&picture(SIZE, sorted, |sprites| sprites.transformed(transform, crowd)), 64, 64),
            tints[lowest]
        );
    }
}

#[test]
fn a_skew_comes_before_the_stretch_to_a_destination() {
    let (art, skew) = (upload(&pattern(12, 8, 1)), vec2(0.4, -0.2));
    let sprite =
        Sprite::at(vec2(60.3, 50.2)).size(vec2(48.0, 16.0)).origin(vec2(3.0, 2.0)).rotation(0.5);
    let lean = Affine2::from_cols(vec2(1.0, skew.y), vec2(skew.x, 1.0), Vec2::ZERO);
    let whole = Affine2::from_scale_angle_translation(vec2(4.0, 2.0), 0.5, vec2(60.3, 50.2)) * lean;
    assert_alike(
        &picture(SIZE, BatchOptions::new(), |sprites| sprites.draw(&art, sprite.skew(skew))),
        &picture(SIZE, BatchOptions::new().transform(whole), |sprites| {
            sprites.draw(&art, vec2(-3.0, -2.0))
        }),
    );
}

#[test]
fn what_leans_or_flashes_can_move_and_be_animated() {
    let art = upload(&pattern(24, 12, 1));
    let walk = Animation::strip(&art, Duration::from_secs(1), true).unwrap();
    let mut player = AnimationPlayer::new(&walk);
    player.seek(ms(1500));
    let motion = Motion::new().velocity(vec2(20.0, 10.0)).spin(0.4);
    let look =
        |sprite: Sprite| sprite.skew(vec2(0.5, 0.0)).flash(Color::BLUE, 0.4).scale(2.0).additive();
    let (start, end) =
        (look(Sprite::at(vec2(30.0, 40.0))), look(Sprite::at(vec2(60.0, 55.0)).rotation(0.6)));
    let triangle = [Vec2::ZERO, vec2(12.0, 0.0), vec2(0.0, 12.0)];
    let (disc, polygon) = (Shape::circle(Vec2::ZERO, 8.0), Shape::polygon(&triangle));
    let pairs: [(&dyn Drawable, &dyn Drawable); 4] =
        [(&art, &art), (&walk, &player), (&disc, &disc), (&polygon, &polygon)];
    for (moving, still) in pairs {
        let retained = Retained::new(&gpu(), SortMode::Deferred, |sprites| {
            sprites.draw_moving(moving, start, motion)
        })
        .unwrap();
        let draw = |draw: &dyn Fn(&mut Sprites<'_>)| {
            render(128, 128, Color::BLACK, |batch| draw(&mut batch.begin(BatchOptions::new())))
        };
        let expected = draw(&|sprites| sprites.draw(still, end));
        assert!(count(&expected, Color::BLACK) < 128 * 128 - 200);
        assert_alike(&draw(&|sprites| sprites.draw_retained_at(&retained, ms(1500))), &expected);
    }
}

#[test]
fn a_bad_transform_spoils_nothing_outside_it() {
    let (art, font) = (upload(&pattern(12, 12, 1)), Font::builtin(&gpu()).unwrap());
    for bad in BAD_NUMBERS {
        let image = picture(SIZE, POINT.sort(SortMode::DepthThenFoot), |sprites| {
            sprites.clipped(Rect::new(0, 0, 128, 100), |sprites| {
                for transform in [
                    Affine2::from_cols(vec2(1.0, bad), Vec2::Y, Vec2::ZERO),
                    Affine2::from_scale(Vec2::splat(bad)),
                ] {
                    sprites.transformed(transform, |sprites| things(sprites, &art, &font));
                }
                sprites.draw(&art, Sprite::at(Vec2::ZERO).skew(Vec2::splat(bad)).intensity(bad));
            });
            sprites.draw(&art, vec2(0.0, 110.0));
        });
        assert_same_ink(
            &crop(&image, Rect::new(0, 100, 128, 28)),
            &picture([128, 28], POINT, |sprites| sprites.draw(&art, vec2(0.0, 10.0))),
        );
    }
}
