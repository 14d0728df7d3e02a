//! Blur, bloom, outline and lights.

use spritebatch::*;
use support::*;

fn drawn(renderer: &mut Renderer, side: u32, draw: impl FnOnce(&mut Sprites<'_>)) -> RenderTarget {
    renderer.pass(UVec2::splat(side), |batch| draw(&mut batch.begin(POINT))).unwrap()
}

fn read(target: Result<RenderTarget>) -> Image {
    target.unwrap().read().wait().unwrap()
}

#[test]
fn a_blur_of_any_radius_is_gaussian_in_the_targets_units() {
    let (mut renderer, mut blur) = (Renderer::new(&gpu()), Blur::new(&gpu()).unwrap());
    let half = drawn(&mut renderer, 200, |sprites| {
        sprites.draw(&Shape::rect(Rect::new(0, 0, 200, 100)), Color::WHITE)
    });
    let half = half.with_units(Vec2::splat(100.0));
    for radius in [0.5, 1.4, 2.0, 5.0, 11.0] {
        blur.radius = radius;
        let image = read(blur.apply(&mut renderer, &half));
        let weight = |y: i32| (-0.5 * (y as f32 / (2.0 * radius)).powi(2)).exp();
        for y in 0..200 {
            let share =
                (y - 99..300).map(weight).sum::<f32>() / (-300..300).map(weight).sum::<f32>();
            assert_near(at(&image, 77, y as u32), Color::WHITE * share, 5);
        }
    }
    for radius in BAD_NUMBERS {
        blur.radius = radius;
        assert!(
            (area(&read(blur.apply(&mut renderer, &half))) / 20_000.0 - 1.0).abs() < 0.2,
            "{radius}"
        );
    }
}

#[test]
fn only_what_is_bright_blooms() {
    let (mut renderer, bloom) = (Renderer::new(&gpu()), Bloom::new(&gpu()).unwrap());
    let scene = drawn(&mut renderer, 128, |sprites| {
        sprites.draw(&Shape::rect(Rect::new(0, 0, 128, 128)), Color::BLACK);
        sprites.draw(&Shape::rect(Rect::new(0, 0, 32, 128)), Color::RED);
        sprites.draw(&Shape::rect(Rect::new(96, 0, 32, 128)), Color::GRAY);
    });
    let image = read(bloom.apply(&mut renderer, &scene));
    assert_near(at(&image, 32, 64), Color::rgb(121, 0, 0), 5);
    assert_eq!([8, 95, 100].map(|x| at(&image, x, 64)), [Color::RED, Color::BLACK, Color::GRAY]);
}

#[test]
fn an_outline_is_as_thick_all_round() {
    let (mut renderer, mut outline) = (Renderer::new(&gpu()), Outline::new(&gpu()).unwrap());
    let dot = Shape::rect(Rect::new(30, 30, 4, 4));
    let scene = drawn(&mut renderer, 64, |sprites| sprites.draw(&dot, Color::RED));
    for thickness in [1.0, 2.5, 20.0] {
        (outline.thickness, outline.color) = (thickness, Color::BLUE);
        for (x, y, color) in pixels(&read(outline.apply(&mut renderer, &scene))) {
            let distance = ((uvec2(x, y).as_vec2() - 31.5).abs() - 1.5).max(Vec2::ZERO).length();
            let line = Color::BLUE * (thickness + 1.0 - distance).clamp(0.0, 1.0);
            assert_near(color, if distance == 0.0 { Color::RED } else { line }, 2);
        }
    }
    for thickness in [0.0, -1.0, f32::NAN] {
        outline.thickness = thickness;
        assert_eq!(area(&read(outline.apply(&mut renderer, &scene))), 16.0);
    }
}

/// The normal map of a dome is the same however it is flipped or turned, if that is allowed for.
fn normals_follow_their_sprite(gpu: &Gpu) {
    let dome = Image::from_fn(32, 32, |x, y| {
        let slope = (uvec2(x, y).as_vec2() - 15.5) / 24.0;
        let normal =
            glam::vec3(slope.x, -slope.y, (1.0 - slope.length_squared()).sqrt()) * 0.5 + 0.5;
        Color::from_f32(normal.x, normal.y, normal.z, 1.0)
    });
    let dome = dome.unwrap();
    let texture = |image: &Image| Texture::from_image(gpu, image, TextureOptions::new()).unwrap();
    let packed = texture(&Image::from_fn(32, 32, |x, y| at(&dome, y, 31 - x)).unwrap());
    let (packed, dome) =
        (Region::from(packed).turned(Turn::Clockwise), Region::from(texture(&dome)));

    let (mut renderer, mut lights) = (Renderer::new(gpu), Lights::new(gpu).unwrap());
    lights.ambient = Color::BLACK;
    let white = drawn(&mut renderer, 32, |sprites| {
        sprites.draw(&Shape::rect(Rect::new(0, 0, 32, 32)), Color::WHITE)
    });
    let mut lit = |region: &Region, sprite: Sprite| {
        let normals = drawn(&mut renderer, 32, |sprites| {
            sprites.with_effect(lights.normals(), &(), |sprites| sprites.draw(region, sprite));
        });
        // The light is up and to the right, by way of a mirroring camera.
        let (camera, light) = (
            Affine2::from_scale(vec2(2.0, -2.0)),
            Light::new(vec2(100.0, 50.0), 2000.0, Color::WHITE),
        );
        read(lights.apply(
            &mut renderer,
            &white,
            Some(&normals),
            camera,
            [light.height(50.0).cone(-2.7, 2.0)],
        ))
    };
    let centred = Sprite::at(Vec2::splat(16.0)).anchor(Vec2::splat(0.5));
    let upright = lit(&dome, centred);
    for (x, y, color) in pixels(&upright) {
        let point = uvec2(x, y).as_vec2() + 0.5;
        let slope = (point - 16.0) / 24.0;
        let to_light = (vec2(200.0, -100.0) - point).extend(100.0).normalize();
        let facing = slope.extend((1.0 - slope.length_squared()).sqrt()).dot(to_light).max(0.0);
        assert_near(color, Color { a: 255, ..Color::WHITE * facing }, 5);
    }
    let quarter = std::f32::consts::FRAC_PI_2;
    let others = [
        centred.flip(Flip::Horizontal),
        centred.mirror(Flip::Vertical),
        centred.rotation(quarter),
        centred.scale_xy(vec2(-1.0, 1.0)).rotation(-quarter),
    ];
    for sprite in others {
        assert_same(&lit(&dome, sprite), &upright, 4);
        assert_same(&lit(&packed, sprite), &upright, 4);
    }
    let flat = lit(&dome, centred.flash(Lights::FLAT, 1.0));
    assert_same(&flat, &lit(&dome, centred.scale(0.0)), 3);
}

#[test]
fn lights_fall_on_the_side_that_faces_them() {
    normals_follow_their_sprite(&gpu());
    #[cfg(target_os = "linux")]
    normals_follow_their_sprite(&gpu_with(
        Some(wgpu::Backends::GL),
        wgpu::Limits::downlevel_webgl2_defaults(),
    ));
}

#[test]
fn a_light_ends_at_its_radius_and_its_cone_and_a_bad_one_is_left_out() {
    let (mut renderer, lights) = (Renderer::new(&gpu()), Lights::new(&gpu()).unwrap());
    let white = drawn(&mut renderer, 64, |sprites| {
        sprites.draw(&Shape::rect(Rect::new(0, 0, 64, 64)), Color::WHITE)
    });
    let torch = Light::new(Vec2::splat(32.0), 20.0, Color::RED).cone(0.0, 1.0).intensity(3.0);
    let bad = [f32::NAN, f32::INFINITY, -1.0].map(|bad| Light::new(Vec2::ZERO, bad, Color::WHITE));
    let image = read(lights.apply(
        &mut renderer,
        &white,
        None,
        Affine2::IDENTITY,
        bad.into_iter().chain([torch]),
    ));
    let lit = extent(&image, |color| color != lights.ambient);
    assert!(Rect::new(32, 22, 20, 20).contains_rect(lit) && lit.width > 15, "{lit}");
    assert_eq!(at(&image, 36, 32), Color { r: 255, ..lights.ambient });
}

#[test]
fn spare_targets_are_bounded() {
    let (mut renderer, blur) = (Renderer::new(&gpu()), Blur::new(&gpu()).unwrap());
    for side in 8..48 {
        let scene = drawn(&mut renderer, side, |_| ());
        blur.apply(&mut renderer, &scene).unwrap();
    }
    assert!((4..32).contains(&renderer.usage().spare_targets()));
    renderer.release_memory();
    assert_eq!(renderer.usage().spare_targets(), 0);
    assert_error(renderer.pass(UVec2::ZERO, |_| ()), &["0x0"]);
}
