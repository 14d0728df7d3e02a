//! Sprites between egui's widgets, drawn by egui-wgpu with no window. Writes `egui.png`.

mod callback;

use callback::SpriteResources;
use spritebatch::*;

const SIZE: [u32; 2] = [320, 200];

fn main() -> Result<()> {
    draw()?.0.save("egui.png")?;
    println!("Wrote egui.png");
    Ok(())
}

/// Runs one frame. Returns its picture, and where the two sprite widgets are.
fn draw() -> Result<(Image, Vec<egui::Rect>)> {
    let gpu = Gpu::headless()?;
    let (device, queue) = (gpu.device(), gpu.queue());
    let target = RenderTarget::new(&gpu, SIZE[0], SIZE[1])?;
    let format = target.info().format();
    let mut painter = egui_wgpu::Renderer::new(device, format, Default::default());
    painter.callback_resources.insert(SpriteResources::new(Renderer::new(&gpu), format));
    let white = Texture::from_rgba(&gpu, 1, 1, &[255; 4])?;

    let (context, mut areas) = (egui::Context::default(), Vec::new());
    let screen_rect =
        egui::Rect::from_min_size(egui::Pos2::ZERO, SIZE.map(|side| side as f32).into());
    let input = egui::RawInput { screen_rect: Some(screen_rect), ..Default::default() };
    let mut output = context.run_ui(input, |ui| {
        egui::CentralPanel::default().show(ui, |ui| {
            areas.clear();
            for (label, tint) in [("A sprite view", Color::CRIMSON), ("And another", Color::GOLD)] {
                ui.heading(label);
                let mut batch = SpriteBatch::new();
                let mut sprites = batch.begin(BatchOptions::new());
                sprites.draw(&white, Sprite::dest(Rect::new(-50, -50, 999, 999)).tint(Color::NAVY));
                sprites.draw(&white, Sprite::dest(Rect::new(10, 10, 30, 30)).tint(tint));
                areas.push(callback::show(ui, egui::vec2(200.0, 50.0), batch));
            }
            ui.colored_label(egui::Color32::GREEN, "egui goes on drawing afterwards.");
        });
    });

    let screen = egui_wgpu::ScreenDescriptor {
        size_in_pixels: SIZE,
        pixels_per_point: output.pixels_per_point,
    };
    let shapes = context.tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point);
    for (id, deltas) in &output.textures_delta.set {
        deltas.iter().for_each(|delta| painter.update_texture(device, queue, *id, delta));
    }
    output.textures_delta.clear();
    let mut encoder = device.create_command_encoder(&Default::default());
    let uploads = painter.update_buffers(device, queue, &mut encoder, &shapes, &screen);
    painter.render(&mut target.begin_pass(&mut encoder, None).forget_lifetime(), &shapes, &screen);
    queue.submit(uploads.into_iter().chain([encoder.finish()]));
    Ok((target.read().wait()?, areas))
}

#[test]
fn sprites_stay_in_their_widgets_and_egui_is_undisturbed() {
    let (picture, areas) = draw().unwrap();
    let count = |color| picture.pixels().iter().filter(|&&pixel| pixel == color).count();
    assert_eq!(count(Color::NAVY), 2 * (200 * 50 - 30 * 30));
    for (area, tint) in areas.iter().zip([Color::CRIMSON, Color::GOLD]) {
        let corner = area.min.round() + egui::vec2(10.0, 10.0);
        assert_eq!(
            (picture.pixel(corner.x as u32, corner.y as u32), count(tint)),
            (Some(tint), 900)
        );
    }
    assert!(picture.pixels().iter().filter(|pixel| pixel.g > 150 && pixel.r < 40).count() > 50);
}
