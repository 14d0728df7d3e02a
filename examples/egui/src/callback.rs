//! The glue: an egui paint callback that draws a batch. It works as it is in eframe.

use egui_wgpu::{CallbackResources, CallbackTrait, ScreenDescriptor};
use spritebatch::{Prepared, Rect, Renderer, SpriteBatch, TargetInfo, wgpu};
use std::collections::HashMap;

/// Put one in egui's `callback_resources`.
pub struct SpriteResources {
    renderer: Renderer,
    format: wgpu::TextureFormat,
    /// One for each widget, because egui prepares them all before it paints any.
    prepared: HashMap<egui::Id, Prepared>,
}

impl SpriteResources {
    pub fn new(renderer: Renderer, format: wgpu::TextureFormat) -> Self {
        Self { renderer, format, prepared: HashMap::new() }
    }
}

/// Adds a widget of this size that shows a batch, whose (0, 0) is the widget's corner.
pub fn show(ui: &mut egui::Ui, size: egui::Vec2, batch: SpriteBatch) -> egui::Rect {
    let (id, area) = ui.allocate_space(size);
    let callback = SpriteCallback { id, area, clip: ui.clip_rect(), batch };
    ui.painter().add(egui_wgpu::Callback::new_paint_callback(area, callback));
    area
}

struct SpriteCallback {
    id: egui::Id,
    area: egui::Rect,
    clip: egui::Rect,
    batch: SpriteBatch,
}

impl CallbackTrait for SpriteCallback {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        screen: &ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        resources: &mut CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        let pixels = |rect: egui::Rect| {
            let rect = rect * screen.pixels_per_point;
            let [left, top, right, bottom] =
                [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(f32::round);
            Rect::new(left as i32, top as i32, (right - left) as i32, (bottom - top) as i32)
        };
        if let Some(SpriteResources { renderer, format, prepared }) = resources.get_mut() {
            let [width, height] = screen.size_in_pixels;
            let info = TargetInfo::new(*format, width, height)
                .viewport(pixels(self.area))
                .scissor(pixels(self.clip.intersect(self.area)));
            let prepared = prepared.entry(self.id).or_default();
            if let Err(error) = renderer.prepare(encoder, [&self.batch], &info, prepared) {
                eprintln!("{error}");
            }
        }
        Vec::new()
    }

    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        resources: &CallbackResources,
    ) {
        if let Some(prepared) =
            resources.get().and_then(|ours: &SpriteResources| ours.prepared.get(&self.id))
        {
            prepared.render(pass);
        }
    }
}
