//! Rectangles, circles and lines, against their exact areas and outlines.

use crate::cases::*;
use spritebatch::*;
use std::f32::consts::{PI, TAU};
use support::*;

const HALF: Color = Color::new(128, 128, 128, 128);

fn draw(shape: Shape<'_>, sprite: impl Into<Sprite>) -> Image {
    picture([128, 128], BatchOptions::xna(), |sprites| sprites.draw(&shape, sprite))
}

fn star(points: u8) -> Vec<Vec2> {
    let point = |n: u8| {
        Vec2::from_angle(f32::from(n) * PI / f32::from(points)) * [50.0, 22.0][usize::from(n % 2)]
    };
    (0..2 * points).map(|n| point(n) + 64.0).collect()
}

/// Checks each pixel against its centre's distance outside the ideal edge.
#[track_caller]
fn assert_follows(image: &Image, color: Color, distance: impl Fn(Vec2) -> f32) {
    for (x, y, pixel) in pixels(image) {
        let coverage = (0.5 - distance(uvec2(x, y).as_vec2() + 0.5)).clamp(0.0, 1.0);
        let expected = color * coverage;
        assert!(
            support::distance(pixel, expected) <= 3,
            "at ({x}, {y}), {pixel:?} is not {expected:?}"
        );
    }
}

fn distance_to(points: &[Vec2], point: Vec2) -> f32 {
    let to_segment = |ends: &[Vec2]| {
        let way = ends[1] - ends[0];
        point.distance(
            ends[0] + way * ((point - ends[0]).dot(way) / way.length_squared()).clamp(0.0, 1.0),
        )
    };
    points.windows(2).map(to_segment).fold(f32::MAX, f32::min)
}

#[test]
fn whole_rectangles_and_their_outlines_are_exact() {
    let rect = Rect::new(10, 20, 31, 40);
    let paint = |inside: bool| if inside { HALF } else { Color::TRANSPARENT };
    let within = |rect: Rect, x, y| rect.contains(uvec2(x, y).as_vec2());
    assert_pixels(&draw(Shape::rect(rect), HALF), |x, y| paint(within(rect, x, y)));
    assert_same_ink(
        &draw(Shape::rect(Rect::new(41, 60, -31, -40)), HALF),
        &draw(Shape::rect(rect), HALF),
    );
    for thickness in [1, 4, 16, 99] {
        let hole = rect.inflate(-thickness, -thickness);
        let image = draw(Shape::rect(rect).outline(thickness as f32), HALF);
        assert_pixels(&image, |x, y| paint(within(rect, x, y) && !within(hole, x, y)));
    }
    let corners = [vec2(12.0, 22.0), vec2(39.0, 22.0), vec2(39.0, 58.0), vec2(12.0, 58.0)];
    assert_same_ink(
        &draw(Shape::closed_polyline(&corners, 4.0), HALF),
        &draw(Shape::rect(rect).outline(4.0), HALF),
    );
    assert_same_ink(
        &draw(Shape::line(vec2(10.0, 40.0), vec2(41.0, 40.0), 40.0), HALF),
        &draw(Shape::rect(rect), HALF),
    );
}

#[test]
fn edges_are_one_pixel_soft_at_any_zoom() {
    let middle = vec2(64.3, 63.9);
    for zoom in [0.01, 1.0, 7.5, 500.0] {
        let camera = Affine2::from_scale_angle_translation(Vec2::splat(zoom), 0.4, middle);
        let zoomed = |shape: Shape<'_>| {
            picture([128, 128], POINT.transform(camera), |s| s.draw(&shape, HALF))
        };
        let circle = Shape::circle(Vec2::ZERO, 50.0 / zoom);
        assert_follows(&zoomed(circle), HALF, |at| at.distance(middle) - 50.0);
        assert_follows(&zoomed(circle.outline(6.0 / zoom)), HALF, |at| {
            (at.distance(middle) - 47.0).abs() - 3.0
        });

        let local = |at: Vec2| Vec2::from_angle(-0.4).rotate(at - middle).abs();
        let half = vec2(45.0, 25.0);
        let rounded =
            Shape::rect(Bounds { min: -half / zoom, max: half / zoom }).rounded(10.0 / zoom);
        assert_follows(&zoomed(rounded), HALF, |at| {
            (local(at) - half + 10.0).max(Vec2::ZERO).length() - 10.0
        });
        let line =
            Shape::line(vec2(-45.0, 0.0) / zoom, vec2(45.0, 0.0) / zoom, 5.0 / zoom).rounded(1.0);
        assert_follows(&zoomed(line), HALF, |at| {
            (local(at) - vec2(45.0, 0.0)).max(Vec2::ZERO).length() - 2.5
        });
    }
}

#[test]
fn a_translucent_polyline_has_no_darker_corners_and_no_cracks() {
    for (points, angle) in [(3, 1.9), (4, 0.3), (5, 4.1), (7, 5.6)] {
        let (mut outline, turn) = (star(points), Vec2::from_angle(angle));
        outline.iter_mut().for_each(|point| *point = turn.rotate(*point - 64.0) + 64.0);
        let mut ring = outline.clone();
        ring.push(ring[0]);
        for thickness in [1.5, 4.0, 9.0] {
            let outside = |at| distance_to(&ring, at) - thickness / 2.0;
            assert_follows(
                &draw(Shape::closed_polyline(&outline, thickness).rounded(1.0), HALF),
                HALF,
                outside,
            );
            let open = draw(Shape::polyline(&outline, thickness).rounded(1.0), HALF);
            assert_follows(&open, HALF, |at| distance_to(&outline, at) - thickness / 2.0);

            // Giving the first point again at the end changes nothing.
            let pointed = draw(Shape::closed_polyline(&ring, thickness), HALF);
            for (x, y, pixel) in pixels(&pointed) {
                assert!(
                    pixel.a <= HALF.a
                        && (pixel == HALF || outside(uvec2(x, y).as_vec2() + 0.5) > -0.51),
                    "({x}, {y})"
                );
            }
        }
    }
}

#[test]
fn a_finely_cut_curve_is_even() {
    let ring: Vec<_> =
        (0..500).map(|n| Vec2::from_angle(n as f32 * TAU / 500.0) * 40.0 + 64.0).collect();
    let image = draw(Shape::closed_polyline(&ring, 12.0), HALF);
    assert_follows(&image, HALF, |at| (at.distance(Vec2::splat(64.0)) - 40.0).abs() - 6.0);
}

#[test]
fn a_scribble_covers_all_that_it_should() {
    check(1, several((0.0..TAU, pick(&[0.01, 1.0, 4.0, 15.0])), 60), |steps| {
        let mut points =
            vec![vec2(20.0, 20.0), vec2(60.0, 20.0), vec2(30.0, 20.0), vec2(64.0, 64.0)];
        for (angle, length) in steps {
            let step = Vec2::from_angle(angle) * length;
            points.push(points[points.len() - 1] + step);
        }
        let image = draw(Shape::polyline(&points, 8.0).rounded(1.0), Color::WHITE);
        for (x, y, pixel) in pixels(&image) {
            let distance = distance_to(&points, uvec2(x, y).as_vec2() + 0.5);
            assert!(
                (distance > 3.4 || pixel.a == 255) && (distance < 4.6 || pixel.a == 0),
                "({x}, {y}): {pixel:?}"
            );
        }
    });
}

#[test]
fn a_needle_sharp_corner_is_cut_off() {
    let needle = [vec2(4.0, 61.0), vec2(90.0, 64.0), vec2(4.0, 67.0)];
    assert!((97..=99).contains(&ink(&draw(Shape::polyline(&needle, 4.0), HALF)).right()));
}

#[test]
fn what_is_thinner_than_a_pixel_is_faint_and_not_lost() {
    let mut rings = 0.0;
    for step in 0..8 {
        let y = 60.0 + step as f32 / 8.0;
        let line = draw(Shape::line(vec2(10.0, y), vec2(110.0, y + 7.0), 0.2), Color::WHITE);
        assert!((area(&line) - 20.0).abs() < 0.5, "{}", area(&line));
        // How many pixel centres a ring passes varies with its place, so only the mean is exact.
        rings += area(&draw(Shape::circle(vec2(64.0, y), 50.0).outline(0.2), Color::WHITE));
    }
    assert!((rings / 8.0 - 20.0 * PI).abs() < 0.5, "{}", rings / 8.0);
}

#[test]
fn a_sprite_places_a_shape_as_it_would_a_picture() {
    let hook = [vec2(2.0, 2.0), vec2(30.0, 2.0), vec2(30.0, 12.0)];
    let at = Sprite::at(vec2(64.0, 64.0)).origin(vec2(6.0, 4.0)).tint(HALF);
    for shape in [Shape::polyline(&hook, 4.0), Shape::rect(Rect::new(2, 2, 28, 10)).outline(2.0)] {
        // The picture's middle is the middle of the shape's points, which is what a flip keeps still.
        let flat = upload(&crop(&draw(shape, Color::WHITE), Rect::new(0, 0, 32, 14)));
        for sprite in [at, at.flip(Flip::Both), at.mirror(Flip::Horizontal)] {
            for sprite in [sprite, sprite.scale_xy(vec2(-2.0, 2.0)), sprite.rotation(PI / 2.0)] {
                assert_same_ink(
                    &draw(shape, sprite),
                    &picture([128, 128], POINT, |s| s.draw(&flat, sprite)),
                );
            }
        }
    }
    let fitted = draw(Shape::circle(Vec2::ZERO, 1.0), Rect::new(10, 20, 60, 60));
    assert_same_ink(&fitted, &draw(Shape::circle(vec2(40.0, 50.0), 30.0), Color::WHITE));
}

#[test]
fn empty_and_bad_shapes_draw_nothing() {
    let (a, b) = (vec2(20.0, 20.0), vec2(90.0, 70.0));
    let image = picture([128, 128], POINT, |sprites| {
        for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            let broken = [a, b, Vec2::splat(bad), a];
            sprites.draw(&Shape::polyline(&broken, 3.0), HALF);
            sprites.draw(&Shape::rect(Bounds::new(5.0, 5.0, bad, 9.0)), HALF);
            for shape in [Shape::line(a, b, 3.0).rounded(1.0), Shape::circle(a, 9.0)] {
                for sprite in [
                    Sprite::at(Vec2::splat(bad)),
                    Sprite::at(a).rotation(bad),
                    Sprite::at(a).scale(bad),
                ] {
                    sprites.draw(&shape, sprite);
                }
            }
        }
        for bad in [f32::NAN, f32::INFINITY, 0.0, -3.0] {
            for shape in
                [Shape::circle(a, bad), Shape::circle(a, 9.0).outline(bad), Shape::line(a, b, bad)]
            {
                sprites.draw(&shape, HALF);
            }
        }
        for points in [&[][..], &[a], &[a, a, a]] {
            sprites.draw(&Shape::polyline(points, 3.0), HALF);
            sprites.draw(&Shape::closed_polyline(points, 3.0), HALF);
        }
        sprites.draw(&Shape::rect(Rect::new(5, 5, 0, 9)), HALF);
    });
    assert_eq!(ink(&image), Rect::default());
    assert_same_ink(
        &draw(Shape::line(a, a, 8.0).rounded(1.0), HALF),
        &draw(Shape::circle(a, 4.0), HALF),
    );
    let square = Shape::rect(Rect::new(16, 16, 8, 8));
    assert_same_ink(&draw(square.rounded(f32::INFINITY), HALF), &draw(Shape::circle(a, 4.0), HALF));
    assert_same_ink(&draw(square.rounded(f32::NAN), HALF), &draw(square, HALF));
}

#[test]
fn very_large_shapes_keep_their_edges() {
    let ground = draw(Shape::rect(Bounds::new(-50_000.0, 100.0, 100_000.0, 50_000.0)), HALF);
    assert_same(&ground, &draw(Shape::rect(Rect::new(0, 100, 128, 28)), HALF), 2);
    let ray = |reach: f32| {
        draw(Shape::line(vec2(10.0, 10.0), vec2(10.0 + reach, 10.0 + reach / 2.0), 2.0), HALF)
    };
    assert_same(&ray(100_000.0), &ray(200.0), 6);
}

fn ellipse_points(radii: Vec2, angles: std::ops::Range<f32>) -> Vec<Vec2> {
    let angle = |n: u16| angles.start + (angles.end - angles.start) * f32::from(n) / 400.0;
    (0..=400).map(|n| 64.0 + Vec2::from_angle(angle(n)) * radii).collect()
}

#[test]
fn an_ellipse_is_a_stretched_circle_and_its_outline_is_even() {
    let (centre, radii) = (Vec2::splat(64.0), vec2(56.0, 24.0));
    let edge = ellipse_points(radii, 0.0..TAU);
    let outside = |point: Vec2| {
        distance_to(&edge, point) * (((point - centre) / radii).length() - 1.0).signum()
    };
    let stretched = draw(Shape::circle(Vec2::ZERO, 8.0), Sprite::at(centre).scale_xy(radii / 8.0));
    assert_same_ink(&stretched, &draw(Shape::ellipse(centre, radii), Color::WHITE));
    assert_follows(&stretched, Color::WHITE, outside);
    let ring = draw(Shape::ellipse(centre, radii).outline(6.0), HALF);
    assert_follows(&ring, HALF, |point| (outside(point) + 3.0).abs() - 3.0);
}

#[test]
fn pies_and_arcs_have_their_areas() {
    let centre = Vec2::splat(64.0);
    for sweep in [0.02, 1.0, PI / 2.0, 2.5, PI, 4.0, 6.2, TAU, 50.0, -2.0] {
        let (angles, turned) = (0.7..0.7 + sweep, sweep.abs().min(TAU));
        let near = |shape, expected: f32| {
            let drawn = area(&draw(shape, Color::WHITE));
            assert!(
                (drawn - expected).abs() < 2.0 + expected * 0.003,
                "{sweep}: {drawn} for {expected}"
            );
        };
        near(Shape::pie(centre, 50.0, angles.clone()), turned * 1250.0);
        near(Shape::arc(centre, 50.0, angles, 10.0), turned * 450.0);
    }
    assert_eq!(area(&draw(Shape::pie(centre, 50.0, 1.0..1.0), Color::WHITE)), 0.0);
    let quarter = Shape::pie(Vec2::ZERO, 50.0, 0.0..PI / 2.0);
    assert_eq!(extent(&draw(quarter, centre), |color| color.a > 9), Rect::new(64, 64, 50, 50));
    let mirrored = draw(quarter, Sprite::at(centre).mirror(Flip::Horizontal));
    assert_eq!(extent(&mirrored, |color| color.a > 9), Rect::new(14, 64, 50, 50));
    let band = draw(quarter.outline(4.0), centre);
    assert_eq!([66, 70].map(|x| at(&band, x, 90).a), [255, 0]);

    let middle = ellipse_points(Vec2::splat(45.0), 1.0..5.0);
    let round = draw(Shape::arc(centre, 50.0, 1.0..5.0, 10.0).rounded(1.0), HALF);
    assert_follows(&round, HALF, |point| distance_to(&middle, point) - 5.0);
}

/// Checks all but the pixels at corners against the even-odd rule, with soft edges.
#[track_caller]
fn assert_fills(image: &Image, rings: &[&[Vec2]], corners: &[Vec2]) {
    let closed: Vec<Vec<_>> = rings.iter().map(|ring| [ring, &ring[..1]].concat()).collect();
    for (x, y, pixel) in pixels(image) {
        let point = uvec2(x, y).as_vec2() + 0.5;
        let crosses = |ends: &&[Vec2]| {
            let (a, b) = (ends[0] - point, ends[1] - point);
            (a.y > 0.0) != (b.y > 0.0) && a.perp_dot(b) * (b.y - a.y) > 0.0
        };
        let is_inside =
            closed.iter().flat_map(|ring| ring.windows(2)).filter(crosses).count() % 2 == 1;
        let distance = closed.iter().map(|ring| distance_to(ring, point)).fold(f32::MAX, f32::min);
        let expected = HALF * (0.5 + if is_inside { distance } else { -distance }).clamp(0.0, 1.0);
        let is_at_corner =
            rings.concat().iter().chain(corners).any(|corner| corner.distance(point) < 3.0);
        assert!(pixel.a <= 128, "({x}, {y}) is drawn twice");
        let tolerance = if corners.is_empty() { 3 } else { 64 };
        assert!(
            is_at_corner || support::distance(pixel, expected) <= tolerance,
            "at ({x}, {y}), {pixel:?} is not {expected:?}"
        );
    }
}

#[test]
fn polygons_are_filled_once_with_soft_edges_at_any_zoom() {
    let (mut points, hole) = (star(5), [vec2(55.0, 56.0), vec2(74.0, 60.0), vec2(60.0, 73.0)]);
    for zoom in [1.0, 1000.0, 0.001] {
        points.reverse();
        let small = |ring: &[Vec2]| ring.iter().map(|point| point / zoom).collect::<Vec<_>>();
        let options = BatchOptions::xna().transform(Affine2::from_scale(Vec2::splat(zoom)));
        let image = picture([128, 128], options, |sprites| {
            sprites.draw(&Shape::polygon_with_holes(&small(&points), &[&small(&hole)]), HALF);
        });
        assert_fills(&image, &[&points, &hole], &[]);
    }
    let bow = [vec2(14.0, 24.0), vec2(114.0, 104.0), vec2(114.0, 24.0), vec2(14.0, 104.0)];
    assert_fills(&draw(Shape::polygon(&bow), HALF), &[&bow], &[Vec2::splat(64.0)]);
}

#[test]
fn a_tangled_polygon_stays_in_its_box_and_too_large_a_one_is_refused() {
    let mut state = 1u32;
    let mut point = |grid: u32| {
        state = state.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        32.0 + uvec2((state >> 8) % grid, (state >> 20) % grid).as_vec2() * (64.0 / grid as f32)
    };
    let image = picture([128, 128], BatchOptions::new(), |sprites| {
        for round in 0..600 {
            let tangle: Vec<_> = (0..round % 40).map(|_| point([3, 7, 4000][round % 3])).collect();
            sprites.draw(&Shape::polygon(&tangle), HALF);
        }
    });
    assert!(area(&image) > 3000.0 && Rect::new(29, 29, 70, 70).contains_rect(ink(&image)));
    let tangle: Vec<_> = (0..2000).map(|_| point(4000)).collect();
    let refused = try_draw(|batch| batch.begin(POINT).draw(&Shape::polygon(&tangle), HALF));
    assert_error(refused, &["polygon", "30000"]);
}

#[test]
fn shapes_can_have_hard_edges() {
    let (points, centre) = (star(5), Vec2::splat(64.0));
    let shapes = [
        Shape::circle(centre, 30.0).outline(3.0),
        Shape::ellipse(centre, vec2(40.0, 9.0)),
        Shape::arc(centre, 30.0, 0.0..2.0, 5.0).rounded(1.0),
        Shape::polygon(&points),
        Shape::polyline(&points, 2.0),
    ];
    for shape in shapes {
        let hard = picture([128, 128], POINT.smooth_shapes(false), |sprites| {
            sprites.draw(&shape, Color::WHITE)
        });
        assert_eq!(count(&hard, Color::WHITE) + count(&hard, Color::TRANSPARENT), 128 * 128);
        assert!((area(&hard) / area(&draw(shape, Color::WHITE)) - 1.0).abs() < 0.04);
    }
}
