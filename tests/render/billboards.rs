//! Sprites in a 3D world, and tints that are brighter than white.

use spritebatch::glam::camera::{lh, rh};
use spritebatch::glam::{Vec3, vec3};
use spritebatch::*;
use support::*;

const EYE: Vec3 = vec3(3.0, 2.0, 6.0);

fn cameras() -> [(Mat4, Mat4); 4] {
    let (right, left) = (
        rh::view::look_at_mat4(EYE, Vec3::ZERO, Vec3::Y),
        lh::view::look_at_mat4(EYE, Vec3::ZERO, Vec3::Y),
    );
    [
        (right, rh::proj::directx::perspective(0.8, 2.0, 0.5, 50.0)),
        (left, lh::proj::directx::perspective(0.8, 2.0, 0.5, 50.0)),
        (right, rh::proj::directx::perspective_infinite_reverse(0.8, 2.0, 0.5)),
        (right, rh::proj::directx::orthographic(-6.0, 6.0, -3.0, 3.0, 0.5, 50.0)),
    ]
}

fn pixel(view: Mat4, projection: Mat4, point: Vec3) -> Vec2 {
    ((projection * view).project_point3(point).truncate() * vec2(1.0, -1.0) + 1.0)
        * vec2(64.0, 32.0)
}

#[test]
fn a_billboard_stands_upright_where_its_point_is_seen() {
    let art = texture(16, 16, |x, y| if x < 8 && y < 8 { Color::RED } else { Color::WHITE });
    for (view, projection) in cameras() {
        let (camera, foot) =
            (Camera3d::new(view, projection).pixels_per_unit(8.0), vec3(1.0, -0.5, 0.5));
        let image =
            picture([128, 64], POINT.transform(&camera).sort(SortMode::BackToFront), |sprites| {
                let at = |point| camera.billboard(point).anchor(vec2(0.5, 1.0));
                sprites.draw(&art, at(foot));
                // One is further off and so hidden, and one is behind the camera.
                sprites
                    .draw(&art, at(foot - EYE * 0.05 + Vec3::Y * 0.5).scale(0.3).tint(Color::LIME));
                sprites.draw(&art, at(EYE * 2.0).tint(Color::BLUE));
            });
        let corner = |right: f32, up: f32| {
            pixel(view, projection, foot + view.inverse().transform_vector3(vec3(right, up, 0.0)))
        };
        let (seen, red) = (Bounds::from(ink(&image)), extent(&image, |color| color == Color::RED));
        assert!(
            seen.min.abs_diff_eq(corner(-1.0, 2.0), 0.6)
                && seen.max.abs_diff_eq(corner(1.0, 0.0), 0.6),
            "{seen:?}"
        );
        assert_eq!(red.position(), seen.min);
        assert_eq!((count(&image, Color::RED) + count(&image, Color::WHITE)) as f32, area(&image));
    }
}

#[test]
fn sprites_can_lie_on_a_plane() {
    let floor = Mat4::from_rotation_x(-std::f32::consts::FRAC_PI_2);
    for (view, projection) in cameras() {
        let camera = Camera3d::new(view, projection).pixels_per_unit(8.0).plane(floor);
        let image = picture([128, 64], POINT.transform(&camera), |sprites| {
            sprites.draw(
                &blank(4, 4),
                Sprite::at(vec2(8.0, 16.0)).anchor(Vec2::splat(0.5)).depth(7.0),
            );
        });
        assert!(
            ink(&image).center().abs_diff_eq(pixel(view, projection, vec3(1.0, 0.0, 2.0)), 1.0)
        );
    }
}

#[test]
fn an_intensity_above_one_reaches_a_target_of_floats() {
    let (gpu, format) = (gpu(), wgpu::TextureFormat::Rgba16Float);
    let hdr = gpu.device().create_texture(&super::host::descriptor(format, 1, 1));
    let (mut batch, mut prepared) = (SpriteBatch::new(), Prepared::new());
    batch.begin(POINT).draw(&blank(1, 1), Sprite::from(Color::rgb(255, 51, 0)).intensity(4.0));
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    Renderer::new(&gpu)
        .prepare(&mut encoder, [&batch], &TargetInfo::new(format, 1, 1), &mut prepared)
        .unwrap();
    let view = hdr.create_view(&Default::default());
    let attachment = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let descriptor =
        wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    prepared.render(&mut encoder.begin_render_pass(&descriptor));
    gpu.queue().submit([encoder.finish()]);

    let stored = Texture::from_wgpu(&gpu, &hdr, HostTextureOptions::new()).unwrap();
    let dimmed = picture([1, 1], POINT, |sprites| {
        sprites.draw(&stored, Sprite::at(Vec2::ZERO).intensity(0.2))
    });
    assert_near(at(&dimmed, 0, 0), Color::rgb(204, 41, 0), 2);
}

#[test]
fn a_polygons_edge_is_one_pixel_soft_at_any_distance() {
    let corners = [vec2(-9.0, -9.0), vec2(9.0, -9.0), vec2(9.0, 9.0), vec2(-9.0, 9.0)];
    for (view, projection) in cameras() {
        let camera = Camera3d::new(view, projection).pixels_per_unit(8.0);
        // This plane's own origin is far behind the shape.
        let wall = camera.plane(Mat4::from_translation(Vec3::NEG_X * 40.0));
        for (camera, sprite) in
            [(camera, camera.billboard(Vec3::ZERO)), (wall, Sprite::at(vec2(320.0, 0.0)))]
        {
            let [polygon, hard] = [true, false].map(|smooth| {
                let options = POINT.transform(&camera).smooth_shapes(smooth);
                picture([128, 64], options, |sprites| {
                    sprites.draw(&Shape::polygon(&corners), sprite.rotation(0.3))
                })
            });
            let soft = pixels(&polygon).filter(|(.., color)| (1..255).contains(&color.a)).count();
            let around = 4.0 * area(&hard).sqrt();
            assert!((0.8..1.25).contains(&(soft as f32 / around)), "{soft} of {around}");
            assert!((area(&polygon) / area(&hard) - 1.0).abs() < 0.05);
        }
    }
}
