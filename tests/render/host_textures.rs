//! A host's textures as sprites, and ours in a host's hands.

use super::host::{Host, descriptor};
use spritebatch::*;
use support::*;
use wgpu::util::DeviceExt;
use wgpu::{TextureFormat::*, TextureUsages};

fn filled(descriptor: wgpu::TextureDescriptor<'_>, bytes: &[u8]) -> wgpu::Texture {
    gpu().device().create_texture_with_data(gpu().queue(), &descriptor, Default::default(), bytes)
}

#[test]
fn any_encoding_draws_as_our_own_texture_does() {
    let mut image = Image::from_rgba(4, 4, pattern(4, 4, 2).into_rgba()).unwrap();
    image.pixels_mut()[5] = Color::new(255, 0, 255, 0);
    image.pixels_mut()[10].a = 128;
    let ours = upload(&image);
    let premultiplied = ours.read().wait().unwrap();
    let straight = HostTextureOptions::new().straight_alpha(true);
    for (format, bytes, options) in [
        (Rgba8Unorm, &premultiplied, HostTextureOptions::new()),
        (Rgba8Unorm, &image, straight),
        (Rgba8UnormSrgb, &image, straight),
    ] {
        let theirs =
            Texture::from_wgpu(&gpu(), &filled(descriptor(format, 4, 4), bytes.as_rgba()), options)
                .unwrap();
        assert_same(&theirs.read().wait().unwrap(), &premultiplied, 1);
        for sampler in [Sampler::POINT_CLAMP, Sampler::LINEAR_CLAMP, Sampler::LINEAR_WRAP] {
            let draw = |texture: &Texture| {
                render(24, 24, Color::OLIVE, |batch| {
                    let mut sprites = batch.begin(BatchOptions::new().sampler(sampler));
                    sprites.draw(texture, Sprite::at(Vec2::ZERO).scale(5.0));
                    sprites.draw(&ours, vec2(20.0, 20.0));
                })
            };
            assert_same(&draw(&theirs), &draw(&ours), 3);
        }
    }
}

#[test]
fn linear_light_passes_through_to_a_linear_target() {
    // Premultiplied in linear light, as a host's sRGB target is.
    let bytes = [200, 100, 50, 255, 150, 60, 20, 128, 90, 0, 200, 0];
    let theirs = filled(descriptor(Rgba8UnormSrgb, 3, 1), &bytes);
    let theirs = Texture::from_wgpu(&gpu(), &theirs, HostTextureOptions::new()).unwrap();
    let host = Host::new(TargetInfo::new(Rgba8UnormSrgb, 3, 1));
    let drawn =
        host.draw(Some(Color::TRANSPARENT), |batch| batch.begin(POINT).draw(&theirs, Vec2::ZERO));
    assert_same(&drawn.unwrap(), &Image::from_rgba(3, 1, bytes).unwrap(), 1);
}

#[test]
fn a_mip_and_layer_can_be_picked() {
    let mut layered =
        wgpu::TextureDescriptor { mip_level_count: 2, ..descriptor(Rgba8Unorm, 2, 2) };
    layered.size.depth_or_array_layers = 2;
    let pixels =
        [[Color::RED; 5], [Color::BLUE, Color::BLUE, Color::BLUE, Color::BLUE, Color::LIME]];
    let theirs = filled(layered, bytemuck::cast_slice(&pixels));
    let picked =
        Texture::from_wgpu(&gpu(), &theirs, HostTextureOptions::new().layer(1).mip_level(1));
    if gpu().device().adapter_info().backend == wgpu::Backend::Gl {
        return assert_error(picked, &["OpenGL", "layers"]);
    }
    let drawn =
        render(2, 1, Color::BLACK, |batch| batch.begin(POINT).draw(&picked.unwrap(), Vec2::ZERO));
    assert_eq!(drawn.pixels(), [Color::LIME, Color::BLACK]);
}

#[test]
fn a_host_can_sample_our_targets() {
    let (gpu, host) = (gpu(), Host::new(TargetInfo::new(Rgba8Unorm, 1, 1)));
    let [ours, copy] = [(); 2].map(|()| RenderTarget::new(&gpu, 1, 1).unwrap());
    Renderer::new(&gpu).draw([], &ours, Some(Color::CORAL)).unwrap();
    let mut encoder = gpu.device().create_command_encoder(&Default::default());
    let blitter = wgpu::util::TextureBlitter::new(gpu.device(), host.info.format());
    blitter.copy(gpu.device(), &mut encoder, ours.view(), copy.view());
    gpu.queue().submit([encoder.finish()]);
    assert_eq!(copy.read().wait().unwrap().pixels(), [Color::CORAL]);
}

#[test]
fn what_cannot_be_sampled_says_why() {
    let plain = descriptor(Rgba8Unorm, 4, 4);
    let wrap = |descriptor, options| {
        Texture::from_wgpu(&gpu(), &gpu().device().create_texture(&descriptor), options)
    };
    let (usual, attachment) = (HostTextureOptions::new(), TextureUsages::RENDER_ATTACHMENT);
    let multisampled = wgpu::TextureDescriptor {
        sample_count: 4,
        usage: attachment | TextureUsages::TEXTURE_BINDING,
        ..plain
    };
    let solid_3d = wgpu::TextureDescriptor {
        dimension: wgpu::TextureDimension::D3,
        usage: TextureUsages::TEXTURE_BINDING,
        ..plain
    };
    assert_error(
        wrap(wgpu::TextureDescriptor { usage: attachment, ..plain }, usual),
        &["TEXTURE_BINDING"],
    );
    assert_error(wrap(multisampled, usual), &["4 samples", "resolve"]);
    assert_error(wrap(solid_3d, usual), &["D3"]);
    for format in [Rgba8Uint, Depth32Float, Depth24PlusStencil8] {
        assert_error(
            wrap(descriptor(format, 4, 4), usual),
            &[&format!("{format:?}"), "filterable"],
        );
    }
    assert_error(wrap(plain.clone(), usual.mip_level(40)), &["mip level 40"]);
    assert_error(wrap(plain.clone(), usual.layer(1)), &["layer 1"]);
    let theirs = wrap(plain, usual).unwrap();
    assert_error(theirs.write(0, 0, &pattern(1, 1, 0)), &["the host's"]);
}

#[test]
fn things_from_another_gpu_are_refused() {
    let other = gpu_with(None, wgpu::Limits::default());
    let foreign = RenderTarget::new(&other, 2, 2).unwrap();
    let retained = Retained::new(&other, SortMode::Deferred, |_| {}).unwrap();
    let parts = ["another Gpu", "clone it"];
    assert_error(try_draw(|batch| batch.begin(POINT).draw(&foreign, Vec2::ZERO)), &parts);
    assert_error(try_draw(|batch| batch.begin(POINT).draw_retained(&retained)), &parts);
    assert_error(Renderer::new(&gpu()).draw([], &foreign, None), &parts);
    assert_error(Atlas::new(&gpu()).add_region(&Region::from(&foreign)), &parts);
    assert_error(
        Retained::new(&gpu(), SortMode::Deferred, |sprites| sprites.draw(&foreign, Vec2::ZERO)),
        &parts,
    );
}

#[test]
#[cfg(target_os = "linux")]
fn two_mip_levels_can_be_drawn_together_on_opengl() {
    let gpu = gpu_with(Some(wgpu::Backends::GL), wgpu::Limits::downlevel_webgl2_defaults());
    let levels = wgpu::TextureDescriptor { mip_level_count: 2, ..descriptor(Rgba8Unorm, 2, 1) };
    let pixels = [Color::RED, Color::RED, Color::LIME];
    let theirs = gpu.device().create_texture_with_data(
        gpu.queue(),
        &levels,
        Default::default(),
        bytemuck::cast_slice(&pixels),
    );
    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(POINT);
    for level in 0..2 {
        let texture = Texture::from_wgpu(&gpu, &theirs, HostTextureOptions::new().mip_level(level));
        sprites.draw(&texture.unwrap(), vec2(2.0 * level as f32, 0.0));
    }
    let target = RenderTarget::new(&gpu, 3, 1).unwrap();
    Renderer::new(&gpu).draw([&batch], &target, None).unwrap();
    assert_eq!(target.read().wait().unwrap().pixels(), pixels);
}
