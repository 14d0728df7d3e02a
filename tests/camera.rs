//! The arithmetic from the window to the world.

use spritebatch::*;
use std::time::Duration;

const MODES: [ScaleMode; 4] =
    [ScaleMode::Stretch, ScaleMode::Fit, ScaleMode::Integer, ScaleMode::Expand];

#[track_caller]
fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(actual.distance(expected) < 0.01, "{actual} is not {expected}");
}

fn turned_camera() -> Camera {
    let mut camera = Camera::new(vec2(320.0, 180.0));
    camera.set_position(vec2(812.3, -95.7));
    camera.set_zoom(1.7);
    camera.set_rotation(0.6);
    camera
}

#[test]
fn a_new_camera_changes_nothing() {
    let camera = Camera::new(vec2(321.0, 180.0));
    assert_eq!(camera.transform(), Affine2::IDENTITY);
    assert_eq!(camera.visible_bounds(), Bounds::new(0.0, 0.0, 321.0, 180.0));
}

#[test]
fn turning_clockwise_brings_what_is_below_to_the_right() {
    let mut camera = Camera::new(vec2(200.0, 100.0));
    camera.set_position(Vec2::ZERO);
    camera.set_rotation(std::f32::consts::FRAC_PI_2);
    assert_near(camera.world_to_screen(vec2(0.0, 10.0)), vec2(110.0, 50.0));
    assert_near(camera.visible_bounds().size(), vec2(100.0, 200.0));
}

#[test]
fn each_mode_places_the_screen() {
    let place = |mode, width, height| {
        let screen = VirtualResolution::new(320, 180, mode).screen(uvec2(width, height));
        (screen.viewport(), screen.size(), screen.scale())
    };
    let size = vec2(320.0, 180.0);
    let [stretch, fit, integer, expand] = MODES;
    assert_eq!(place(integer, 1366, 768), (Rect::new(43, 24, 1280, 720), size, Vec2::splat(4.0)));
    assert_eq!(place(integer, 160, 100), (Rect::new(0, 5, 160, 90), size, Vec2::splat(0.5)));
    assert_eq!(place(fit, 800, 600), (Rect::new(0, 75, 800, 450), size, Vec2::splat(2.5)));
    assert_eq!(place(stretch, 640, 540), (Rect::new(0, 0, 640, 540), size, vec2(2.0, 3.0)));
    let taller = vec2(320.0, 240.0);
    assert_eq!(place(expand, 800, 600), (Rect::new(0, 0, 800, 600), taller, Vec2::splat(2.5)));
    assert!((1..2000).all(|width| place(expand, width, 4000).1.x == 320.0));
}

#[test]
fn the_mouse_comes_back_from_the_world_at_every_display_scale() {
    for factor in [1.0, 1.5, 2.0] {
        for (mode, snap) in MODES.into_iter().flat_map(|mode| [(mode, false), (mode, true)]) {
            let window = (vec2(1000.0, 700.0) * factor).as_uvec2();
            let screen = VirtualResolution::new(320, 180, mode).screen(window);
            let mut camera = turned_camera();
            camera.set_screen_size(screen.size());
            camera.set_pixel_snap(snap);
            for mouse in [vec2(0.0, 0.0), vec2(333.3, 250.0), vec2(999.0, 699.0)] {
                let world = camera.screen_to_world(screen.window_to_screen(mouse * factor));
                assert_near(screen.screen_to_window(camera.world_to_screen(world)), mouse * factor);
                let drawn = (screen.transform() * camera.transform()).transform_point2(world);
                assert_near(drawn + screen.viewport().position(), mouse * factor);
            }
        }
    }
}

#[test]
fn zooming_about_a_point_keeps_it_still() {
    let (mut camera, mouse) = (turned_camera(), vec2(40.0, 150.0));
    let under = camera.screen_to_world(mouse);
    for zoom in [4.0, 0.3, 1.0] {
        camera.zoom_about(mouse, zoom);
        assert_eq!(camera.zoom(), zoom);
        assert_near(camera.screen_to_world(mouse), under);
    }
}

#[test]
fn a_snapped_hero_stands_still_under_a_camera_locked_to_him() {
    let mut camera = Camera::new(vec2(321.0, 180.0));
    camera.set_pixel_snap(true);
    camera.set_zoom(2.0);
    for step in -40..40 {
        let hero = vec2(step as f32 * 0.125, step as f32 * 0.37);
        camera.set_position(hero);
        assert_eq!(camera.transform().translation.fract(), Vec2::ZERO);
        assert_eq!(camera.world_to_screen(camera.snap(hero)), vec2(160.0, 90.0));
    }
}

#[test]
fn following_does_not_depend_on_the_frame_rate() {
    for steps in [1, 10, 250] {
        let mut camera = Camera::new(Vec2::ZERO);
        for _ in 0..steps {
            let elapsed = Duration::from_secs(1) / steps;
            camera.follow(vec2(100.0, 0.0), Duration::from_millis(500), elapsed);
        }
        assert_near(camera.position(), vec2(75.0, 0.0));
        camera.follow(Vec2::ONE, Duration::ZERO, Duration::ZERO);
        assert_eq!(camera.position(), Vec2::ONE);
    }
}

#[test]
fn the_view_stays_inside_the_level_or_centres_it() {
    let mut camera = Camera::new(vec2(320.0, 180.0));
    camera.set_position(vec2(-50.0, 900.0));
    camera.keep_inside(Rect::new(0, 0, 1000, 100));
    assert_eq!(camera.position(), vec2(160.0, 50.0));

    let mut camera = turned_camera();
    camera.keep_inside(Rect::new(0, 0, 600, 600));
    let seen = camera.visible_bounds();
    assert_near(vec2(seen.max.x, seen.min.y), vec2(600.0, 0.0));
}

#[test]
fn snapping_does_not_push_the_view_out_of_the_level() {
    let level = Bounds::new(0.0, 0.0, 1000.0, 1000.0);
    for (zoom, rotation) in [(1.0, 0.0), (1.3, 0.0), (3.0, 0.0), (1.0, 0.6)] {
        for far in [-5000.0, 5000.0] {
            let mut camera = Camera::new(vec2(321.0, 210.8));
            camera.set_pixel_snap(true);
            camera.set_zoom(zoom);
            camera.set_rotation(rotation);
            camera.set_position(Vec2::splat(far));
            camera.keep_inside(level);
            let seen = camera.visible_bounds();
            let gap = (seen.min - level.min).min(level.max - seen.max);
            assert!(gap.min_element() > -0.01 && gap.max_element() < 2.0, "{seen:?}");
        }
    }
}

#[test]
fn bad_numbers_do_not_lose_the_camera() {
    let mut camera = turned_camera();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        camera.set_position(Vec2::splat(bad));
        camera.set_screen_size(Vec2::splat(bad));
        camera.set_zoom(bad);
        camera.set_rotation(bad);
        camera.zoom_about(Vec2::splat(bad), bad);
        camera.follow(Vec2::splat(bad), Duration::MAX, Duration::MAX);
        camera.keep_inside(Bounds::new(bad, bad, bad, bad));
        assert_eq!(camera, turned_camera());
    }
    camera.set_zoom(0.0);
    assert!(camera.screen_to_world(Vec2::ZERO).is_finite());
}

#[test]
fn empty_and_huge_windows_map_to_finite_points() {
    let sides = [0, 1, 700, u32::MAX];
    for (mode, side) in MODES.into_iter().flat_map(|mode| sides.map(|side| (mode, side))) {
        for window in sides.map(|width| uvec2(width, 600)) {
            let screen = VirtualResolution::new(side, 180, mode).screen(window);
            assert!(screen.window_to_screen(Vec2::ONE).is_finite() && screen.size().is_finite());
            assert_eq!(screen.viewport().is_empty(), window.x == 0);
        }
    }
}

#[test]
fn a_followed_hero_stands_still_and_the_scenery_never_steps_back() {
    let step = Duration::from_nanos(16_666_667);
    for (speed, zoom) in (1..60).flat_map(|i| [1.0, 3.0].map(|zoom| (i as f32 * 3.7 - 100.0, zoom)))
    {
        let (mut camera, mut hero) = (Camera::new(vec2(320.0, 180.0)), vec2(160.0, 90.0));
        camera.set_pixel_snap(true);
        let mut seen = Vec::new();
        for frame in 0..480 {
            hero.x += if frame < 240 { speed * step.as_secs_f32() } else { 0.0 };
            camera.set_zoom(zoom);
            camera.follow(hero, Duration::from_millis(120), step);
            camera.keep_inside(Rect::new(-9000, 0, 18_000, 180));
            seen.push(
                [camera.snap(hero), Vec2::ZERO]
                    .map(|point| camera.world_to_screen(point).x.round()),
            );
        }
        assert!(seen[150..240].iter().all(|now| now[0] == seen[150][0]), "at {speed}");
        assert!(seen.is_sorted_by(|a, b| (a[1] - b[1]) * speed >= 0.0), "at {speed}");
        assert_eq!(seen[479][0], 160.0);
    }
}

#[test]
fn a_camera_with_a_viewport_converts_the_whole_screens_points() {
    let (whole, mut part) = (turned_camera(), turned_camera());
    part.set_viewport(Rect::new(330, 20, 320, 180));
    assert_near(part.screen_to_world(vec2(490.0, 110.0)), whole.position());
    assert_near(part.world_to_screen(whole.position()), vec2(490.0, 110.0));
    assert_eq!(
        (part.transform(), part.visible_bounds()),
        (whole.transform(), whole.visible_bounds())
    );
    let pointed = part.screen_to_world(vec2(400.0, 50.0));
    part.zoom_about(vec2(400.0, 50.0), 3.0);
    assert_near(part.screen_to_world(vec2(400.0, 50.0)), pointed);
}

#[test]
fn a_parallax_layer_moves_by_its_factors() {
    for snaps in [false, true] {
        let mut camera = Camera::new(vec2(320.0, 180.0));
        camera.set_pixel_snap(snaps);
        assert_eq!(camera.parallax(vec2(0.3, 0.0)).transform(), Affine2::IDENTITY);
        camera.set_position(camera.position() + vec2(100.0, 40.0));
        assert_near(camera.parallax(vec2(0.5, 0.0)).world_to_screen(Vec2::ZERO), vec2(-50.0, 0.0));
        assert_eq!(camera.parallax(Vec2::ONE).transform(), camera.transform());
    }
}

#[test]
fn a_target_moves_freely_in_the_dead_zone() {
    let mut camera = turned_camera();
    camera.set_dead_zone(vec2(60.0, 40.0));
    let (start, inside) = (camera.position(), camera.screen_to_world(vec2(185.0, 75.0)));
    camera.follow(inside, Duration::ZERO, Duration::ZERO);
    assert_near(camera.position(), start);
    let outside = camera.screen_to_world(vec2(300.0, 75.0));
    camera.follow(outside, Duration::ZERO, Duration::ZERO);
    assert_near(camera.world_to_screen(outside), vec2(190.0, 75.0));
}

#[test]
fn a_shake_dies_away_and_leaves_the_position_alone() {
    let mut camera = Camera::new(vec2(320.0, 180.0));
    camera.shake(10.0, Duration::from_secs(1));
    camera.shake(1.0, Duration::from_secs(9));
    let mut reach = || {
        camera.update(Duration::from_millis(10));
        camera.transform().translation.abs().max_element()
    };
    let [early, late, after] = [(); 3].map(|()| (0..50).map(|_| reach()).fold(0.0, f32::max));
    assert!((7.0..=10.0).contains(&early) && (2.0..=5.0).contains(&late) && after == 0.0);
    assert_eq!(camera.position(), vec2(160.0, 90.0));
}

#[test]
fn a_camera_is_drawn_between_two_updates() {
    let mut camera = Camera::new(vec2(320.0, 180.0));
    camera.set_rotation(3.0);
    camera.update(Duration::ZERO);
    let before = camera;
    camera.set_position(vec2(200.0, 90.0));
    camera.set_zoom(3.0);
    camera.set_rotation(-3.0);
    let between = camera.interpolated(0.5);
    assert_eq!((between.position(), between.zoom()), (vec2(180.0, 90.0), 2.0));
    assert_near(Vec2::from_angle(between.rotation()), Vec2::NEG_X);
    assert_near(
        camera.interpolated(0.0).world_to_screen(Vec2::ONE),
        before.world_to_screen(Vec2::ONE),
    );
    assert_eq!(camera.interpolated(1.0), camera);
    camera.update(Duration::ZERO);
    assert_near(camera.interpolated(0.0).position(), camera.position());
}
