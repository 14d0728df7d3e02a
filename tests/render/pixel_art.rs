//! Pixel art at any scale, offset and window size: nothing tears, shimmers or shows a seam.

use crate::cases::*;
use spritebatch::*;
use support::*;

/// A scale as a window of some size gives it to a game of 320 by 180, or a whole one.
fn scale() -> impl Strategy<Value = f32> {
    prop_oneof![
        pick(&[1.0, 2.0, 3.0, 1.5, 1.25]),
        (320..1400).prop_map(|width| width as f32 / 320.0)
    ]
}

/// Often on a half, where the ties are.
fn offset() -> impl Strategy<Value = Vec2> {
    let part = || prop_oneof![pick(&[0.0, 0.5, 0.25]), 0.0..1.0f32];
    [part(), part()].prop_map(Vec2::from)
}

fn flip() -> impl Strategy<Value = Flip> {
    pick(&[Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both])
}

fn zoomed(sampler: Sampler, scale: f32, offset: Vec2) -> BatchOptions {
    let camera = Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, offset + 3.0);
    BatchOptions::new().sampler(sampler).transform(camera)
}

#[test]
fn the_point_filter_gives_straight_rows_and_columns_of_even_widths() {
    let sheet = upload(&coordinates(45, 45));
    let size = [3..16, 3..16];
    check(300, (scale(), offset(), flip(), size), |(scale, offset, flip, [width, height])| {
        let sprite = Sprite::at(Vec2::splat(16.0)).source(Rect::new(7, 9, width, height));
        let drawn = picture([128, 128], zoomed(Sampler::POINT_CLAMP, scale, offset), |sprites| {
            sprites.draw(&sheet, sprite.anchor(vec2(0.5, 1.0)).flip(flip));
        });
        let drawn = crop(&drawn, ink(&drawn));
        let straight = |x, y| coordinate(at(&drawn, x, 0).r.into(), at(&drawn, 0, y).g.into());
        assert!(pixels(&drawn).all(|(x, y, color)| color == straight(x, y)));
        let columns: Vec<_> = (0..drawn.width()).map(|x| at(&drawn, x, 0).r).collect();
        let rows: Vec<_> = (0..drawn.height()).map(|y| at(&drawn, 0, y).g).collect();
        for (texels, count) in [(columns, width), (rows, height)] {
            let widths: Vec<_> = texels.chunk_by(u8::eq).map(|same| same.len() as f32).collect();
            assert_eq!(widths.len(), count as usize);
            assert!(widths.iter().all(|width| (width - scale).abs() < 1.0), "{widths:?}");
        }
    });
}

#[test]
fn things_that_touch_leave_no_line_and_do_not_overlap() {
    let white = blank(4, 4);
    let samplers = pick(&[Sampler::POINT_CLAMP, Sampler::LINEAR_CLAMP, Sampler::SHARP_CLAMP]);
    let case = (samplers, scale(), offset(), pick(&[4.0, 5.5, 1.0]), 0..8);
    check(200, case, |(sampler, scale, offset, side, kind)| {
        let glass = Color::WHITE * 0.5;
        let drawn = picture([160, 160], zoomed(sampler, scale, offset), |sprites| {
            for i in 0..36 {
                let cell = Bounds::new((i % 6) as f32 * side, (i / 6) as f32 * side, side, side);
                let all = Sprite::dest(Rect::new(-i, -1, 99, 99 + i)).tint(glass);
                // Past 3, the kinds are mixed.
                match if kind < 4 { kind } else { (kind + i + i / 6) % 4 } {
                    0 => sprites.draw(&white, Sprite::dest(cell).tint(glass)),
                    1 => sprites.draw(&Shape::rect(cell), glass),
                    2 => sprites.draw(&Tiled::new(&white), Sprite::dest(cell).tint(glass)),
                    _ => sprites.clipped(cell, |sprites| sprites.draw(&white, all)),
                }
            }
        });
        let drawn = crop(&drawn, ink(&drawn));
        assert!((drawn.rect().size() - 6.0 * side * scale).abs().max_element() < 1.01);
        assert!(drawn.pixels().iter().all(|&color| distance(color, glass) <= 1));
    });
}

#[test]
fn a_trimmed_frame_draws_as_the_original_does() {
    let art = pattern(3, 4, 1);
    let inked = |x: u32, y: u32| art.pixel(x.checked_sub(2)?, y.checked_sub(1)?);
    let original = upload(&Image::from_fn(8, 5, |x, y| inked(x, y).unwrap_or_default()).unwrap());
    let page = texture(9, 9, |x, y| inked(x, y).unwrap_or(Color::MAGENTA));
    let trimmed = Region::new(&page, Rect::new(2, 1, 3, 4)).unwrap();
    let trimmed = trimmed.trimmed(uvec2(2, 1), uvec2(8, 5)).unwrap();
    let samplers = pick(&[Sampler::LINEAR_CLAMP, Sampler::SHARP_CLAMP]);
    check(150, (samplers, scale(), offset(), flip()), |(sampler, scale, offset, flip)| {
        let (options, sprite) = (zoomed(sampler, scale, offset), Sprite::at(Vec2::ONE).flip(flip));
        let expected = picture([48, 48], options, |sprites| sprites.draw(&original, sprite));
        assert_same(
            &picture([48, 48], options, |sprites| sprites.draw(&trimmed, sprite)),
            &expected,
            4,
        );
    });
}

#[test]
fn a_world_looks_the_same_a_million_units_out() {
    let tile = upload(&pattern(16, 16, 4));
    let draw = |sampler, zoom, place: Vec2| {
        let mut camera = Camera::new(vec2(96.0, 96.0));
        camera.set_pixel_snap(true);
        camera.set_zoom(zoom);
        camera.set_position(place);
        picture(
            [96, 96],
            BatchOptions::new().sampler(sampler).transform(camera.transform()),
            |sprites| {
                sprites.draw(&tile, Sprite::at(place).origin(vec2(2.3, 7.1)));
                sprites.draw(&Shape::circle(Vec2::ZERO, 3.3), Sprite::at(place - 9.0));
            },
        )
    };
    let samplers = pick(&[Sampler::POINT_CLAMP, Sampler::SHARP_CLAMP]);
    let far = [999_000..1_000_000, -1_000_000..-999_000];
    check(40, (samplers, pick(&[1.0, 3.0]), far), |(sampler, zoom, [x, y])| {
        assert_same(
            &draw(sampler, zoom, vec2(x as f32, y as f32)),
            &draw(sampler, zoom, Vec2::ZERO),
            3,
        );
    });
}

#[test]
fn depth_reaches_a_matrix_with_no_depth_test() {
    let mut perspective = Mat4::from_scale(glam::vec3(100.0, 100.0, 1.0));
    (perspective.z_axis, perspective.w_axis) = (glam::vec4(50.0, 50.0, 1.0, 1.0), glam::Vec4::ZERO);
    let drawn = picture([100, 100], BatchOptions::new().transform(perspective), |sprites| {
        sprites
            .draw(&solid(Color::WHITE), Sprite::at(Vec2::ZERO).anchor(Vec2::splat(0.5)).depth(5.0));
    });
    assert_eq!(ink(&drawn), Rect::new(40, 40, 20, 20));
}
