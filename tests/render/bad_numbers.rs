//! Numbers that no one means to pass.

use crate::common::*;
use crate::*;

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];
const EXTREME: [f32; 5] = [0.0, -1.0, f32::MAX, f32::MIN, 1e-40];

fn with_each_number(n: f32) -> [Sprite; 6] {
    let sprite = Sprite::at(vec2(8.0, 8.0)).scale(4.0);
    [
        Sprite::at(vec2(n, 8.0)).scale(4.0),
        sprite.scale_xy(vec2(4.0, n)),
        sprite.size(vec2(n, 4.0)),
        sprite.origin(vec2(0.0, n)),
        sprite.rotation(n),
        sprite.rotation(n).source(Rect::new(i32::MIN, i32::MAX, i32::MAX, i32::MIN)),
    ]
}

#[test]
fn a_sprite_that_is_not_finite_is_left_out() {
    let pictures =
        [Region::from(&solid(Color::RED)), Atlas::new(&gpu()).add(&pattern(3, 3, 0)).unwrap()];
    let white = solid(Color::WHITE);
    for options in [POINT, POINT.alpha_cutoff(0.0).sort(SortMode::DepthThenFoot)] {
        let drawn = render(16, 16, Color::BLACK, |batch| {
            let mut sprites = batch.begin(options);
            sprites.draw(&white, Vec2::ZERO);
            for sprite in NOT_FINITE.into_iter().flat_map(with_each_number) {
                sprites.draw(pictures[0].texture(), sprite);
                pictures.iter().for_each(|picture| sprites.draw(picture, sprite));
            }
            sprites.draw(&white, Vec2::ONE);
        });
        assert_eq!((count(&drawn, Color::WHITE), count(&drawn, Color::BLACK)), (2, 254));
    }
}

#[test]
fn no_number_disturbs_what_is_drawn_next() {
    let (textures, white): (Vec<_>, _) =
        ((0..20).map(|_| solid(Color::RED)).collect(), solid(Color::WHITE));
    for n in NOT_FINITE.into_iter().chain(EXTREME) {
        let record = |sprites: &mut Sprites<'_>| {
            for (texture, sprite) in textures.iter().cycle().zip(with_each_number(n).repeat(40)) {
                sprites.draw(texture, sprite.depth(n).foot(n));
            }
            sprites.clipped(Bounds::new(n, 0.0, 5.0, n), |sprites| {
                sprites.draw(&white, Sprite::at(Vec2::ONE).value([n; 4]))
            });
        };
        let retained = Retained::new(&gpu(), SortMode::DepthThenFoot, record).unwrap();
        let drawn = render(16, 16, Color::BLACK, |batch| {
            let cameras =
                [Affine2::from_scale(vec2(n, 1.0)), Affine2::from_translation(vec2(0.0, n))];
            let [scaled, moved] = cameras.map(|camera| POINT.transform(camera));
            for options in
                [POINT, scaled, moved, POINT.transform(Mat4::IDENTITY * n), POINT.alpha_cutoff(n)]
            {
                let mut sprites = batch.begin(options);
                record(&mut sprites);
                sprites.draw_retained(&retained);
            }
            batch.begin(POINT).draw(&white, Rect::new(0, 0, 16, 16));
        });
        assert_eq!(count(&drawn, Color::WHITE), 256, "after {n}");
    }
}

#[test]
fn every_blend_draws_or_is_refused() {
    use wgpu::{BlendFactor::*, BlendOperation::*};
    let white = solid(Color::WHITE);
    let with = |blend| try_draw(|batch| batch.begin(POINT.blend(blend)).draw(&white, Vec2::ZERO));
    assert!(
        with(Blend::new(SrcAlpha, Dst, Max).write_mask(wgpu::ColorWrites::from_bits_retain(!0)))
            .is_ok()
    );
    assert_error(with(Blend::new(Src1, One, Add)), &["Src1", "second source"]);
    assert_error(with(Blend::OPAQUE.alpha(One, SrcAlphaSaturated, Add)), &["SrcAlphaSaturated"]);
}
