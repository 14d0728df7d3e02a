//! Drawing in a host's pass.

use super::host::Host;
use spritebatch::*;
use support::*;
use wgpu::TextureFormat::{self, *};

#[test]
fn a_colour_is_the_same_as_clear_tint_or_texel_in_every_format() {
    let (teal, white) = (Color::rgb(85, 160, 158), solid(Color::WHITE));
    for (format, half_white) in [
        (Rgba8Unorm, 128),
        (Bgra8Unorm, 128),
        (Rgb10a2Unorm, 128),
        (Rgba8UnormSrgb, 188),
        (Bgra8UnormSrgb, 188),
        (Rgba16Float, 188),
    ] {
        let drawn = Host::new(TargetInfo::new(format, 6, 1)).draw(Some(teal), |batch| {
            let dot = |x: f32, tint| Sprite::at(vec2(x, 0.0)).tint(tint);
            let mut sprites = batch.begin(POINT);
            sprites.draw(&white, dot(1.0, Color::BLACK).scale(5.0));
            sprites.draw(&white, dot(1.0, teal));
            sprites.draw(&solid(teal), dot(2.0, Color::WHITE));
            sprites.draw(&white, dot(3.0, Color { a: 0, ..teal }));
            sprites.draw(&white, dot(4.0, Color::new(128, 128, 128, 128)));
            batch
                .begin(POINT.blend(Blend::NON_PREMULTIPLIED))
                .draw(&white, dot(5.0, Color::new(255, 255, 255, 128)));
        });
        let grey = Color::rgb(half_white, half_white, half_white);
        for (&actual, expected) in
            drawn.unwrap().pixels().iter().zip([teal, teal, teal, teal, grey, grey])
        {
            assert!(
                distance(Color { a: 255, ..actual }, expected) <= 1,
                "{format:?}: {actual:?} is not {expected:?}"
            );
        }
    }
}

#[test]
fn a_float_target_can_be_in_gamma_space() {
    let info = TargetInfo::new(Rgba16Float, 1, 1).color_space(ColorSpace::Gamma);
    let drawn = Host::new(info)
        .draw(Some(Color::BLACK), |batch| batch.begin(POINT).draw(&solid(Color::GRAY), Vec2::ZERO));
    // The number 0.5 was stored, which the reader takes for light.
    assert_near(at(&drawn.unwrap(), 0, 0), Color::rgb(188, 188, 188), 1);
}

#[test]
fn multisampling_and_every_kind_of_depth_attachment_fit() {
    let white = solid(Color::WHITE);
    for format in [Depth24PlusStencil8, Depth32Float, Depth16Unorm, Stencil8] {
        let mut host =
            Host::new(TargetInfo::new(Bgra8UnormSrgb, 4, 1).samples(4).depth_stencil(format));
        let hud = host.draw(Some(Color::RED), |batch| {
            batch.begin(POINT).draw(&white, Sprite::at(Vec2::ZERO).depth(0.9))
        });
        assert_eq!(hud.unwrap().pixels(), [Color::WHITE, Color::RED, Color::RED, Color::RED]);

        host.info = host.info.depth_read_only(true).stencil_read_only(true);
        let tested = |state| {
            host.draw(None, |batch| {
                let mut sprites = batch.begin(POINT.depth_stencil(state));
                sprites.draw(&white, Sprite::at(vec2(1.0, 0.0)).depth(0.4));
                sprites.draw(&white, Sprite::at(vec2(2.0, 0.0)).depth(0.6));
            })
        };
        let behind = if format == Stencil8 { Color::WHITE } else { Color::RED };
        assert_eq!(
            tested(DepthStencil::DEPTH_READ).unwrap().pixels(),
            [Color::WHITE, Color::WHITE, behind, Color::RED]
        );
        if format == Depth24PlusStencil8 {
            assert!(tested(DepthStencil::inside_mask(0)).is_ok());
            assert_error(tested(DepthStencil::DEPTH_WRITE), &["read-only", "DEPTH_READ"]);
            assert_error(tested(DepthStencil::make_mask(1)), &["read-only", "stencil_ops"]);
        }
    }
}

#[test]
fn the_hosts_viewport_and_clip_hold_and_are_left_as_they_were() {
    let (gpu, white) = (gpu(), solid(Color::WHITE));
    let info = TargetInfo::new(Rgba8Unorm, 32, 32)
        .viewport(Rect::new(-4, 8, 20, 99))
        .scissor(Rect::new(2, 0, 99, 20));
    let (host, mut batch, mut prepared) = (Host::new(info), SpriteBatch::new(), Prepared::new());
    let everywhere = Sprite::dest(Rect::new(-99, -99, 999, 999));
    batch.begin(POINT).draw(&white, everywhere.tint(Color::BLUE));
    batch
        .begin(POINT.viewport(Rect::new(10, 1, 5, 5)))
        .draw(&white, Sprite::at(Vec2::ONE).tint(Color::LIME));
    batch.begin(POINT.scissor(Rect::new(0, 10, 8, 8))).draw(&white, everywhere);

    // The host's own triangle then adds red to the left half of its viewport.
    let source = "@vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
            return vec4f(array(vec2f(0, -9), vec2f(0, 9), vec2f(-9, 0))[i], 0, 1); }
        @fragment fn f() -> @location(0) vec4f { return vec4f(0.2); }";
    let red = wgpu::ColorTargetState { write_mask: wgpu::ColorWrites::RED, ..Rgba8Unorm.into() };
    let pipeline = pipeline(&gpu, source, red, None);
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    Renderer::new(&gpu).prepare(&mut encoder, [&batch], &info, &mut prepared).unwrap();
    let mut pass = host.pass(&mut encoder, Some(Color::BLACK));
    prepared.render(&mut pass);
    pass.set_pipeline(&pipeline);
    pass.draw(0..3, 0..1);
    drop(pass);
    gpu.queue().submit([encoder.finish()]);

    let expected = Image::from_fn(32, 32, |x, y| match (x, y) {
        (7, 10) => Color::LIME,
        (2..4, 18..20) => Color { r: 51, ..Color::WHITE },
        (2..6, 8..20) => Color { r: 51, ..Color::BLUE },
        (6..16, 8..20) => Color::BLUE,
        _ => Color::BLACK,
    });
    assert_same(&host.read(), &expected.unwrap(), 0);
}

#[test]
fn frames_in_flight_do_not_see_each_others_data() {
    let (gpu, white) = (gpu(), solid(Color::WHITE));
    let (mut renderer, mut prepared, mut batch) =
        (Renderer::new(&gpu), Prepared::new(), SpriteBatch::new());
    let targets: Vec<_> = (0..12).map(|_| RenderTarget::new(&gpu, 16, 1).unwrap()).collect();
    let mut recorded = Vec::new();
    for (frame, target) in (0..).zip(&targets) {
        batch.clear();
        let mut sprites =
            batch.begin(POINT.transform(Affine2::from_translation(vec2(f32::from(frame), 0.0))));
        // Each frame has more sprites, so buffers grow under the earlier ones.
        (0..1 << frame).for_each(|_| {
            sprites.draw(&white, Sprite::at(Vec2::ZERO).tint(Color::rgb(frame, 9, 9)))
        });
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        renderer.prepare(&mut encoder, [&batch], &target.info(), &mut prepared).unwrap();
        prepared.render(&mut target.begin_pass(&mut encoder, None));
        recorded.push(encoder.finish());
        if frame % 4 == 3 {
            gpu.queue().submit(recorded.drain(..).rev());
        }
    }
    for (frame, target) in (0..).zip(&targets) {
        let drawn = target.read().wait().unwrap();
        assert_eq!(
            (at(&drawn, frame.into(), 0), count(&drawn, Color::TRANSPARENT)),
            (Color::rgb(frame, 9, 9), 15)
        );
    }
}

#[test]
fn after_compiling_no_frame_needs_a_pipeline() {
    let (target, mut renderer) = (RenderTarget::new(&gpu(), 4, 4).unwrap(), Renderer::new(&gpu()));
    renderer.compile(POINT, None, &target.info()).unwrap();
    assert_eq!(renderer.usage().pipelines(), 17);
    let mut textures: Vec<_> = (0..7).map(|_| solid(Color::RED)).collect();
    textures.push(
        Texture::from_image(&gpu(), &pattern(4, 4, 0), TextureOptions::new().mipmaps(true))
            .unwrap(),
    );
    for used in 1..=8 {
        let mut batch = SpriteBatch::new();
        let mut sprites = batch.begin(POINT);
        textures[..used].iter().for_each(|t| {
            sprites.draw(t, Sprite::at(Vec2::ZERO).effect_value([(used % 3) as f32; 4]))
        });
        renderer.draw([&batch], &target, None).unwrap();
    }
    assert_eq!(renderer.usage().pipelines(), 17);
}

#[test]
fn a_description_that_wgpu_would_refuse_is_an_error() {
    let (gpu, mut batch) = (gpu(), SpriteBatch::new());
    batch.begin(POINT).draw(&solid(Color::RED), Vec2::ZERO);
    let prepare = |info: TargetInfo| {
        let (mut encoder, mut prepared) =
            (gpu.device().create_command_encoder(&Default::default()), Prepared::new());
        Renderer::new(&gpu)
            .prepare(&mut encoder, [&batch], &info, &mut prepared)
            .map(|()| prepared.stats().sprites())
    };
    let info = |format: TextureFormat| TargetInfo::new(format, 8, 8);
    assert_error(prepare(info(Rgba32Float)), &["Rgba32Float", "blended"]);
    assert_error(prepare(info(Rgba8Uint)), &["Rgba8Uint", "blended"]);
    assert_error(prepare(info(Depth32Float)), &["Depth32Float"]);
    assert_error(prepare(info(Bc1RgbaUnorm)), &["cannot draw into"]);
    assert_error(prepare(info(Rgba8Unorm).samples(3)), &["3 samples"]);
    assert_error(prepare(info(Rgba8Unorm).samples(0)), &["0 samples"]);
    assert_error(prepare(info(Rgba8Unorm).depth_stencil(R8Unorm)), &["R8Unorm", "not a depth"]);
    assert_error(
        prepare(info(Rgba8Unorm).viewport(Rect::new(0, 0, i32::MAX, 1))),
        &["viewport", "limit"],
    );
    assert_eq!(prepare(TargetInfo::new(Rgba8Unorm, 800, 0)).unwrap(), 0);
}

#[test]
fn what_should_cross_threads_can() {
    fn shared<T: Send + Sync>() {}
    shared::<(Gpu, Texture, Region, RenderTarget, Atlas, Effect, PendingImage, Assets)>();
    shared::<(SpriteBatch, Sprites<'_>, Retained, Renderer, Prepared, Error, Image)>();
    shared::<(Animation, AnimationPlayer, Sheet)>();
}

#[test]
fn a_format_that_only_the_adapter_can_blend_takes_sprites() {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let required_features = wgpu::Features::TEXTURE_FORMAT_16BIT_NORM
        | wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES;
    let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    let gpu = Gpu::new(&device, &queue);
    let (mut renderer, mut batch) = (Renderer::new(&gpu), SpriteBatch::new());
    batch.begin(POINT).draw(&Texture::from_rgba(&gpu, 1, 1, &[255; 4]).unwrap(), Vec2::ZERO);
    let mut prepare = |format| {
        let (mut encoder, mut prepared) =
            (device.create_command_encoder(&Default::default()), Prepared::new());
        let result =
            renderer.prepare(&mut encoder, [&batch], &TargetInfo::new(format, 8, 8), &mut prepared);
        result.map(|()| prepared.stats().sprites())
    };
    assert_error(prepare(Rgba8Uint), &["Rgba8Uint", "cannot draw"]);
    assert_eq!(prepare(Rgba16Unorm).unwrap(), 1);
}
