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
    assert_error(one(0, &white, dot(0.0, Color::RED).effect_value([1.0; 4])), &["values"]);
    assert_eq!(row().pixels(), [Color::YELLOW, Color::AQUA, Color::BLACK]);
}

#[test]
fn a_rewritten_quad_may_show_any_texture_and_lets_go_of_its_last() {
    let (target, mut renderer) = (RenderTarget::new(&gpu(), 3, 1).unwrap(), Renderer::new(&gpu()));
    let retained = Retained::new(&gpu(), SortMode::Deferred, |sprites| {
        (0..3).for_each(|x| sprites.draw(&solid(Color::RED), vec2(x as f32, 0.0)));
    });
    let (retained, mut batch) = (retained.unwrap(), SpriteBatch::new());
    batch.begin(POINT).draw_retained(&retained);
    for shade in 0..40 {
        let color = Color::rgb(0, shade, 0);
        retained.rewrite(1, |sprites| sprites.draw(&solid(color), vec2(1.0, 0.0))).unwrap();
        assert_eq!(renderer.draw([&batch], &target, None).unwrap().draw_calls(), 1);
        assert_eq!(target.read().wait().unwrap().pixels(), [Color::RED, color, Color::RED]);
        assert_eq!(renderer.usage().pooled_textures(), 3);
    }
}

#[test]
fn rewriting_a_sorted_one_takes_no_more_writes_than_an_unsorted_one() {
    let (gpu, white) = (gpu(), solid(Color::WHITE));
    let dots = |sprites: &mut Sprites<'_>, tint: Color| {
        for i in 0..10_000 {
            let sprite = Sprite::at(uvec2(i % 100, i / 100).as_vec2()).tint(tint);
            sprites.draw(&white, sprite.depth((i * 7919 % 10_000) as f32));
        }
    };
    let [unsorted, sorted] = [SortMode::Deferred, SortMode::BackToFront].map(|sort| {
        let retained = Retained::new(&gpu, sort, |sprites| dots(sprites, Color::RED)).unwrap();
        let rewrite = || retained.rewrite(0, |sprites| dots(sprites, Color::LIME)).unwrap();
        rewrite();
        // wgpu allocates for every write.
        let allocations = allocator::measure(rewrite).allocations;
        let drawn = picture([100, 100], POINT, |sprites| sprites.draw_retained(&retained));
        assert_eq!(count(&drawn, Color::LIME), 10_000);
        allocations
    });
    assert!(sorted < unsorted + 100, "{sorted} allocations against {unsorted}");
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

#[test]
fn a_closure_can_fail_and_then_changes_nothing() {
    let (dot, sheet) = (blank(1, 1), Sheet::grid(blank(2, 2), Grid::new(1, 1)).unwrap());
    let fails = |sprites: &mut Sprites<'_>| {
        sprites.draw(&dot, Color::RED);
        sprites.draw(sheet.frame("absent")?, Vec2::ZERO);
        Ok(())
    };
    assert_error(Retained::new(&gpu(), SortMode::Deferred, fails), &["absent"]);
    let retained =
        Retained::new(&gpu(), SortMode::Deferred, |sprites| sprites.draw(&dot, Color::BLUE))
            .unwrap();
    assert_error(retained.rewrite(0, fails), &["absent"]);
    assert_eq!(
        picture([1, 1], POINT, |sprites| sprites.draw_retained(&retained)).pixels(),
        [Color::BLUE]
    );
}

#[test]
fn it_keeps_blends_and_effects_in_its_sort() {
    let effect = |swizzle| {
        Effect::new(
            &gpu(),
            &format!("fn effect(input: EffectInput) -> vec4f {{ return input.tint.{swizzle}; }}"),
        )
        .unwrap()
    };
    let (dot, inner, outer) = (blank(1, 1), effect("gbra"), effect("brga"));
    let row = |x: i32, tint| Sprite::dest(Rect::new(x, 0, 4 - x, 1)).depth(x as f32).tint(tint);
    let retained = Retained::new(&gpu(), SortMode::FrontToBack, |sprites| {
        sprites.with_blend(Blend::ADDITIVE, |sprites| sprites.draw(&dot, row(3, Color::BLUE)));
        sprites.with_effect(&inner, &(), |sprites| sprites.draw(&dot, row(1, Color::LIME)));
        sprites.draw(&dot, row(0, Color::RED));
        sprites.with_effect(&inner, &(), |sprites| sprites.draw(&dot, row(2, Color::LIME)));
    });
    let retained = retained.unwrap();
    retained.rewrite(3, |sprites| sprites.draw(&dot, row(2, Color::RED))).unwrap();
    let (image, stats) = render_with_stats(4, 1, Color::BLACK, |batch| {
        batch.begin(POINT).with_effect(&outer, &(), |sprites| sprites.draw_retained(&retained));
    });
    assert_eq!(image.pixels(), [Color::LIME, Color::RED, Color::BLUE, Color::MAGENTA]);
    assert_eq!(stats.draw_calls(), 3);
    let changed = retained.rewrite(0, |sprites| {
        sprites.with_blend(Blend::OPAQUE, |sprites| sprites.draw(&dot, Vec2::ZERO))
    });
    assert_error(changed, &["keeps its blend"]);
}
