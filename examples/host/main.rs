//! Sprites inside a host's own 3D pass, which has MSAA and a depth buffer. Writes `host.png`.

mod engine;

use engine::{DEPTH, Engine, FORMAT, SAMPLES, SIZE};
use spritebatch::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let engine = pollster::block_on(Engine::new())?;

    // Once.
    let gpu = Gpu::new(&engine.device, &engine.queue);
    let (mut renderer, mut batch, mut prepared) =
        (Renderer::new(&gpu), SpriteBatch::new(), Prepared::new());
    let info = TargetInfo::new(FORMAT, SIZE[0], SIZE[1]).samples(SAMPLES).depth_stencil(DEPTH);
    let white = Texture::from_rgba(&gpu, 1, 1, &[255; 4])?;

    // Each frame: a banner that the cube hides, and a health bar over everything.
    batch.clear();
    let banner = Sprite::dest(Rect::new(60, 120, 360, 30)).tint(Color::GOLD).depth(0.9);
    batch.begin(BatchOptions::new().depth_stencil(DepthStencil::DEPTH_READ)).draw(&white, banner);
    // Billboards stand in the host's world, and face its camera.
    let camera = Camera3d::new(Mat4::IDENTITY, engine::projection()).pixels_per_unit(16.0);
    let world = BatchOptions::new().transform(&camera).depth_stencil(DepthStencil::DEPTH_READ);
    let mut sprites = batch.begin(world.sort(SortMode::BackToFront));
    for z in [3.5, 5.0, 7.0, 9.5] {
        let lamp = camera.billboard(glam::vec3(-1.9, 1.1, z)).anchor(Vec2::splat(0.5));
        sprites.draw(&white, lamp.size(vec2(5.0, 5.0)).rotation(0.785).tint(Color::LIME_GREEN));
    }
    let mut hud = batch.begin(BatchOptions::new());
    hud.draw(&white, Rect::new(168, 178, 144, 16));
    hud.draw(&white, Sprite::dest(Rect::new(170, 180, 100, 12)).tint(Color::CRIMSON));

    let mut encoder = engine.device.create_command_encoder(&Default::default());
    renderer.prepare(&mut encoder, [&batch], &info, &mut prepared)?;
    prepared.render(&mut engine.draw_world(&mut encoder));
    engine.queue.submit([encoder.finish()]);

    // The host's texture can be drawn as a sprite, or read.
    let screen = Texture::from_wgpu(&gpu, engine.screen.texture(), HostTextureOptions::new())?;
    screen.read().wait()?.save("host.png")?;
    println!("Wrote host.png");
    Ok(())
}
