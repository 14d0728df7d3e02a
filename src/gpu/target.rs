//! Textures that can be drawn into.

use super::{Gpu, TargetInfo, Texture, TextureOptions, compat};
use crate::wgpu::{self, LoadOp, TextureUsages};
use crate::{Color, Result};

const DEPTH_STENCIL: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;

/// What a [`RenderTarget`] has besides its colours. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct RenderTargetOptions {
    depth_stencil: bool,
    multisample: bool,
}

impl RenderTargetOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { depth_stencil: false, multisample: false }
    }

    /// Adds a depth and stencil buffer. A clear sets its depth to 1 and its stencil to 0.
    pub const fn depth_stencil(mut self, enabled: bool) -> Self {
        self.depth_stencil = enabled;
        self
    }

    /// Smooths the edges of quads with four samples a pixel. The next draw into such a target
    /// undoes any [`write`](Texture::write) to it.
    pub const fn multisample(mut self, enabled: bool) -> Self {
        self.multisample = enabled;
        self
    }
}

/// A texture that can be drawn into: XNA's `RenderTarget2D`.
///
/// It starts transparent, and keeps its contents until it is cleared. It is a cheap handle, and
/// dereferences to its [`Texture`], which is drawn and read like any other.
#[derive(Clone, Debug)]
pub struct RenderTarget {
    texture: Texture,
    multisampled: Option<wgpu::TextureView>,
    depth_stencil: Option<wgpu::TextureView>,
}

impl RenderTarget {
    /// A target with no depth buffer.
    ///
    /// # Errors
    /// If the size is empty, or too large for the device.
    pub fn new(gpu: &Gpu, width: u32, height: u32) -> Result<Self> {
        Self::with_options(gpu, width, height, RenderTargetOptions::new())
    }

    /// A target with a depth and stencil buffer, or with multisampling.
    ///
    /// # Errors
    /// If the size is empty, or too large for the device.
    pub fn with_options(
        gpu: &Gpu,
        width: u32,
        height: u32,
        options: RenderTargetOptions,
    ) -> Result<Self> {
        let usage = TextureUsages::RENDER_ATTACHMENT;
        let texture = Texture::blank(gpu, width, height, TextureOptions::new(), usage)?;
        let attachment = |format| {
            let mut descriptor = compat::texture_descriptor(width, height, format, usage);
            descriptor.sample_count = if options.multisample { 4 } else { 1 };
            gpu.device().create_texture(&descriptor).create_view(&Default::default())
        };
        let target = Self {
            texture,
            multisampled: options.multisample.then(|| attachment(Texture::FORMAT)),
            depth_stencil: options.depth_stencil.then(|| attachment(DEPTH_STENCIL)),
        };
        if options.depth_stencil {
            // wgpu starts depth at 0, behind which nothing would draw.
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            drop(target.begin_pass(&mut encoder, Some(Color::TRANSPARENT)));
            gpu.queue().submit([encoder.finish()]);
        }
        Ok(target)
    }

    /// The texture that holds what was drawn.
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// Describes the pass that [`begin_pass`](Self::begin_pass) makes.
    pub fn info(&self) -> TargetInfo {
        let mut info = TargetInfo::new(Texture::FORMAT, self.width(), self.height());
        info.samples = self.multisampled.as_ref().map_or(1, |view| view.texture().sample_count());
        info.depth_stencil = self.depth_stencil.as_ref().map(|_| DEPTH_STENCIL);
        info.texture_id = Some(self.id());
        info
    }

    /// Begins a pass that draws into the target, in an encoder of the caller's. With a colour it
    /// clears first, depth and stencil too.
    pub fn begin_pass<'encoder>(
        &self,
        encoder: &'encoder mut wgpu::CommandEncoder,
        clear: Option<Color>,
    ) -> wgpu::RenderPass<'encoder> {
        fn ops<T>(clear: Option<T>) -> wgpu::Operations<T> {
            wgpu::Operations {
                load: clear.map_or(LoadOp::Load, LoadOp::Clear),
                store: wgpu::StoreOp::Store,
            }
        }
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("spritebatch"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(self.view()),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().map(|_| self.view()),
                ops: ops(clear.map(|color| self.info().clear_color(color))),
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

impl std::ops::Deref for RenderTarget {
    type Target = Texture;

    #[inline]
    fn deref(&self) -> &Texture {
        &self.texture
    }
}
