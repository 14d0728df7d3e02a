//! Sorting.

use crate::cases::*;
use spritebatch::*;
use support::*;

#[test]
fn equal_depths_keep_their_call_order() {
    let white = solid(Color::WHITE);
    for sort in
        [SortMode::BackToFront, SortMode::FrontToBack, SortMode::DepthThenFoot, SortMode::Texture]
    {
        let drawn = render(100, 80, Color::BLACK, |batch| {
            let mut sprites = batch.begin(POINT.sort(sort));
            for i in 0..500 {
                let depths =
                    [[0.5, 0.5], [0.0, -0.0], [-0.0, 0.0], [f32::NAN, -f32::NAN]][i as usize % 4];
                let corner = Sprite::at(uvec2(i % 25, i / 25).as_vec2() * 4.0);
                sprites.draw(&white, corner.scale(3.0).tint(Color::BLUE).depth(depths[0]));
                sprites.draw(&white, corner.tint(Color::RED).depth(depths[1]));
            }
        });
        assert_eq!(count(&drawn, Color::RED), 500, "{sort:?}");
    }
}

#[test]
fn batches_filled_on_threads_are_drawn_in_order_and_sorted_apart() {
    let white = solid(Color::WHITE);
    let mut batches = [SpriteBatch::new(), SpriteBatch::new()];
    std::thread::scope(|scope| {
        for (batch, (tint, depth, width)) in
            batches.iter_mut().zip([(Color::RED, 0.0, 2), (Color::BLUE, 1.0, 1)])
        {
            let sprite = Sprite::dest(Rect::new(0, 0, width, 1)).tint(tint).depth(depth);
            let white = &white;
            scope.spawn(move || batch.begin(POINT.sort(SortMode::BackToFront)).draw(white, sprite));
        }
    });
    let target = RenderTarget::new(&gpu(), 2, 1).unwrap();
    let stats = Renderer::new(&gpu()).draw(&batches, &target, None).unwrap();
    assert_eq!(target.read().wait().unwrap().pixels(), [Color::BLUE, Color::RED]);
    assert_eq!(stats.draw_calls(), 1);
}

/// Pooling, merging and sorting must all be invisible.
#[test]
fn any_batch_gives_the_pixels_of_its_sprites_drawn_one_by_one() {
    let textures: Vec<_> =
        (0..40).map(|seed| upload(&pattern(3 + seed % 5, 2 + seed % 7, seed))).collect();
    let pose = ([-90.0..90.0f32, -70.0..70.0], pick(&[0.0, 1.0, 4.0]), pick(&[0.0, 9.0]));
    let draw = (0..360usize, 0..5, pose);
    let begin = (
        pick(&[SortMode::Deferred, SortMode::BackToFront, SortMode::FrontToBack]),
        (pick(&[1.0, -1.0, 0.4, 2.0]), pick(&[0.0, 0.0, 0.7])),
        pick(&[Blend::ALPHA_BLEND, Blend::OPAQUE]),
        (pick(&[1, 3, 9, 40, 40]), pick(&[1, 1, 1, 300])),
        prop_oneof![several(draw.clone(), 5), several(draw, 1200)],
    );
    check(24, several(begin, 1..=3), |begins| {
        let (mut together, mut alone) = (SpriteBatch::new(), SpriteBatch::new());
        for (sort, (scale, angle), blend, (kinds, run), draws) in begins {
            let camera =
                Affine2::from_scale_angle_translation(vec2(scale, 1.0), angle, Vec2::splat(64.0));
            let options = POINT.blend(blend).transform(camera);
            let draws = (0..).zip(draws).map(|(i, (kind, depth, (position, rotation, origin)))| {
                let sprite = Sprite::at(Vec2::from(position)).rotation(rotation);
                let sprite = sprite.origin(vec2(origin, 1.0)).tint(Color::WHITE * 0.8);
                let kind = if run == 1 { kind } else { i / run };
                (&textures[kind % kinds], sprite.depth(depth as f32), depth)
            });
            let mut draws: Vec<(_, _, i32)> = draws.collect();
            let mut sprites = together.begin(options.sort(sort));
            draws.iter().for_each(|&(texture, sprite, _)| sprites.draw(texture, sprite));
            draws.sort_by_key(|&(.., depth)| match sort {
                SortMode::BackToFront => -depth,
                SortMode::FrontToBack => depth,
                _ => 0,
            });
            for (i, (texture, sprite, _)) in (0..).zip(draws) {
                // Neither culling drops these quads, but changing it keeps neighbours in separate draw calls.
                let cull = [
                    Cull::None,
                    if camera.matrix2.determinant() > 0.0 {
                        Cull::CounterClockwise
                    } else {
                        Cull::Clockwise
                    },
                ];
                alone.begin(options.cull(cull[i % 2])).draw(texture, sprite);
            }
        }
        let (expected, one_by_one) =
            render_with_stats(128, 128, Color::NAVY, |batch| *batch = alone);
        let (actual, stats) = render_with_stats(128, 128, Color::NAVY, |batch| *batch = together);
        assert_eq!(outliers(&actual, &expected, 0), 0);
        assert!(one_by_one.draw_calls() + 2 >= one_by_one.sprites());
        assert_eq!(stats.ended_by(BreakReason::Texture), 0);
    });
}
