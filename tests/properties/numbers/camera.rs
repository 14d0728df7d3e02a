//! The camera and the virtual screen.

use super::neighbours::*;
use super::wild::*;
use crate::properties::art::TEXTURES;
use spritebatch::*;
use std::time::Duration;

const SCREEN: Vec2 = vec2(48.0, 48.0);

/// The camera after each call that can be made with a wild number.
fn shaken(camera: Camera) -> Vec<Camera> {
    let mut all: Vec<_> = vectors().map(Camera::new).collect();
    let mut after = |change: &dyn Fn(&mut Camera)| {
        all.push(camera);
        change(all.last_mut().unwrap());
    };
    for n in floats() {
        after(&|camera| camera.set_zoom(n));
        after(&|camera| camera.set_rotation(n));
        after(&|camera| {
            camera.shake(n, Duration::MAX);
            camera.update(Duration::MAX);
            camera.set_position(Vec2::splat(n));
            *camera = camera.interpolated(n);
        });
        after(&|camera| camera.zoom_about(Vec2::ONE, n));
    }
    for v in vectors() {
        after(&|camera| camera.set_screen_size(v));
        after(&|camera| camera.set_position(v));
        after(&|camera| *camera = camera.parallax(v));
        after(&|camera| camera.zoom_about(v, 2.0));
        after(&|camera| camera.follow(v, Duration::from_secs(1), Duration::from_secs(1)));
    }
    for (half_life, elapsed) in pairs(DURATIONS) {
        after(&|camera| camera.follow(Vec2::ONE, half_life, elapsed));
    }
    for level in bounds().chain(rects().map(Bounds::from)) {
        after(&|camera| camera.keep_inside(level));
    }
    all
}

#[test]
fn no_number_loses_the_camera() {
    let mut turned = Camera::new(SCREEN);
    turned.set_rotation(0.5);
    turned.set_pixel_snap(true);
    let cameras = [Camera::new(SCREEN), turned].map(shaken).concat();
    for mut camera in cameras.iter().copied() {
        let is_finite = camera.position().is_finite() && camera.screen_size().is_finite();
        assert!(
            is_finite && camera.rotation().is_finite() && camera.zoom().is_normal(),
            "{camera:?}"
        );

        camera.set_screen_size(SCREEN);
        camera.set_zoom(1.0);
        camera.set_rotation(0.0);
        camera.follow(SCREEN / 2.0, Duration::ZERO, Duration::ZERO);
        assert_eq!(camera.visible_bounds(), Bounds { min: Vec2::ZERO, max: SCREEN }, "{camera:?}");
    }
    assert!(between_begins("a camera", |batch| {
        for camera in &cameras {
            batch.begin(PLAIN.transform(camera.transform())).draw(&TEXTURES[0], SUSPECT);
        }
    }));
}

#[test]
fn a_point_that_is_not_finite_maps_to_one_that_is_not_drawn() {
    let (camera, screen) = (Camera::new(SCREEN), Screen::scaled(uvec2(48, 48), 2.0));
    let seen = with_each_float("a mapped point", |sprites, n| {
        for v in vectors_with(n) {
            let by_camera = [camera.snap(v), camera.world_to_screen(v), camera.screen_to_world(v)];
            for point in by_camera
                .into_iter()
                .chain([screen.window_to_screen(v), screen.screen_to_window(v)])
            {
                sprites.draw(&TEXTURES[0], Sprite::at(point).tint(GLOW));
            }
        }
    });
    assert!(!seen);
}

#[test]
fn any_screen_lies_in_its_window_and_has_a_size() {
    use ScaleMode::*;
    let mut screens = Vec::new();
    for window in sizes() {
        let virtual_screens = sizes().flat_map(|size| {
            [Stretch, Fit, Integer, Expand]
                .map(|mode| VirtualResolution::new(size.x, size.y, mode).screen(window))
        });
        for screen in virtual_screens.chain(floats().map(|scale| Screen::scaled(window, scale))) {
            let viewport = screen.viewport();
            let (corner, size) = (viewport.position(), viewport.size());
            let is_inside =
                corner.min_element() >= 0.0 && (corner + size).cmple(window.as_vec2()).all();
            assert!(is_inside && viewport.is_empty() == (window.min_element() == 0), "{screen:?}");
            assert!(screen.size().is_finite() && screen.scale().min_element() > 0.0, "{screen:?}");
            assert!(screen.window_to_screen(Vec2::splat(1000.0)).is_finite(), "{screen:?}");
            screens.extend((window == uvec2(3, 65_536)).then_some(screen));
        }
    }
    assert!(between_begins("a screen", |batch| {
        for screen in &screens {
            let options = PLAIN.viewport(screen.viewport()).transform(screen.transform());
            batch.begin(options).draw(&TEXTURES[0], Sprite::from(GLOW));
        }
    }));
}
