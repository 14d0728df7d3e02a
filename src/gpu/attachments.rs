//! What a pass draws into.

use super::{Gpu, compat};
use crate::base::{Rect, Result};
use wgpu::{LoadOp, TextureFormat};

/// The format of every depth and stencil buffer that the crate makes.
pub(crate) const DEPTH_STENCIL: TextureFormat = TextureFormat::Depth24PlusStencil8;

#[derive(Clone, Debug)]
pub(crate) struct Attachments {
    /// Where the picture ends up.
    pub(crate) color: wgpu::TextureView,
    /// If there is one, it is drawn into, and resolved into `color`.
    pub(crate) multisampled: Option<wgpu::TextureView>,
    pub(crate) depth_stencil: Option<wgpu::TextureView>,
}

impl Attachments {
    /// With a colour it clears first, depth and stencil too.
    pub(crate) fn begin_pass<'encoder>(
        &self,
        encoder: &'encoder mut wgpu::CommandEncoder,
        clear: Option<wgpu::Color>,
    ) -> wgpu::RenderPass<'encoder> {
        fn ops<T>(clear: Option<T>) -> wgpu::Operations<T> {
            let load = clear.map_or(LoadOp::Load, LoadOp::Clear);
            wgpu::Operations { load, store: wgpu::StoreOp::Store }
        }
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("spritebatch"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.color),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().map(|_| &self.color),
                ops: ops(clear),
            })],
            depth_stencil_attachment: self.depth_stencil.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(ops(clear.map(|_| 1.0))),
                    stencil_ops: Some(ops(clear.map(|_| 0))),
                }
            }),
            ..Default::default()
        })
    }
}

/// A texture that can only be drawn into.
pub(crate) fn create(
    gpu: &Gpu,
    [width, height]: [u32; 2],
    format: TextureFormat,
    samples: u32,
) -> Result<wgpu::TextureView> {
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
    let mut descriptor = compat::texture_descriptor(width, height, format, usage);
    descriptor.sample_count = samples;
    Ok(gpu.create_texture(&descriptor)?.create_view(&Default::default()))
}

pub(crate) fn set_viewport(pass: &mut wgpu::RenderPass<'_>, rect: Rect) {
    pass.set_viewport(
        rect.x as f32,
        rect.y as f32,
        rect.width as f32,
        rect.height as f32,
        0.0,
        1.0,
    );
}

pub(crate) fn set_scissor(pass: &mut wgpu::RenderPass<'_>, rect: Rect) {
    pass.set_scissor_rect(rect.x as u32, rect.y as u32, rect.width as u32, rect.height as u32);
}
