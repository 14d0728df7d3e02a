//! Screenshots. Not every surface can be read, so that frame is drawn on a stand-in for it.

use crate::base::{Image, Result};
use crate::batch::SpriteBatch;
use crate::gpu::attachments::Attachments;
use crate::gpu::{
    BatchOptions, Blend, Gpu, HostTextureOptions, Sampler, TargetInfo, Texture, compat,
};
use crate::render::{Prepared, Renderer};
use glam::Vec2;

pub(super) struct Capture {
    gpu: Gpu,
    stand_in: wgpu::Texture,
    texture: Texture,
}

impl Capture {
    pub(super) fn new(gpu: &Gpu, like: &wgpu::Texture) -> Result<Self> {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
        let descriptor =
            compat::texture_descriptor(like.width(), like.height(), like.format(), usage);
        let stand_in = gpu.create_texture(&descriptor)?;
        let texture = Texture::from_wgpu(gpu, &stand_in, HostTextureOptions::new())?;
        Ok(Self { gpu: gpu.clone(), stand_in, texture })
    }

    pub(super) fn view(&self) -> wgpu::TextureView {
        self.stand_in.create_view(&Default::default())
    }

    /// Copies what was drawn to the window's `view`, and to main memory.
    pub(super) fn show_and_read(self, view: wgpu::TextureView) -> Result<Image> {
        let (width, height) = (self.texture.width(), self.texture.height());
        let (mut renderer, mut batch) = (Renderer::new(&self.gpu), SpriteBatch::new());
        let copy = BatchOptions::new().blend(Blend::OPAQUE).sampler(Sampler::POINT_CLAMP);
        batch.begin(copy).draw(&self.texture, Vec2::ZERO);

        let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
        let (info, mut prepared) =
            (TargetInfo::new(self.stand_in.format(), width, height), Prepared::new());
        renderer.prepare(&mut encoder, [&batch], &info, &mut prepared)?;
        let window = Attachments { color: view, multisampled: None, depth_stencil: None };
        prepared.render(&mut window.begin_pass(&mut encoder, Some(wgpu::Color::BLACK)));
        self.gpu.queue().submit([encoder.finish()]);

        self.texture.read().wait().map(Image::without_alpha)
    }
}
