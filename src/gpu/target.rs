//! Textures that can be drawn into.

use super::attachments::{self, Attachments, DEPTH_STENCIL};
use super::{Gpu, Region, TargetInfo, Texture, TextureOptions};
use crate::base::{Color, Result};
use glam::Vec2;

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
#[derive(Clone)]
pub struct RenderTarget {
    texture: Texture,
    pub(crate) attachments: Attachments,
    units: Vec2,
}

impl RenderTarget {
    /// A target with no depth buffer.
    ///
    /// # Errors
    /// If the size is empty, or too large for the device or for the video memory that is left.
    pub fn new(gpu: &Gpu, width: u32, height: u32) -> Result<Self> {
        Self::with_options(gpu, width, height, RenderTargetOptions::new())
    }

    /// A target with a depth and stencil buffer, or with multisampling.
    ///
    /// # Errors
    /// If the size is empty, or too large for the device or for the video memory that is left.
    pub fn with_options(
        gpu: &Gpu,
        width: u32,
        height: u32,
        options: RenderTargetOptions,
    ) -> Result<Self> {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let texture = Texture::blank(gpu, width, height, TextureOptions::new(), usage)?;
        let samples = if options.multisample { 4 } else { 1 };
        let create = |format| attachments::create(gpu, [width, height], format, samples);
        let attachments = Attachments {
            color: texture.own_view().clone(),
            multisampled: options.multisample.then(|| create(Texture::FORMAT)).transpose()?,
            depth_stencil: options.depth_stencil.then(|| create(DEPTH_STENCIL)).transpose()?,
        };
        let target = Self { units: texture.size(), texture, attachments };
        if options.depth_stencil {
            // wgpu starts depth at 0, behind which nothing would draw.
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            drop(target.begin_pass(&mut encoder, Some(Color::TRANSPARENT)));
            gpu.queue().submit([encoder.finish()]);
        }
        Ok(target)
    }

    /// The same target, with a size in units other than its pixels. It is drawn at that size, and a
    /// game's `Frame` draws into it in those units. A size that is not above 0 is ignored.
    #[must_use]
    pub fn with_units(self, size: Vec2) -> Self {
        let is_usable =
            size.is_finite() && (self.size() / size).is_finite() && size.min_element() > 0.0;
        Self { units: if is_usable { size } else { self.units }, ..self }
    }

    /// Its size in its units, which are its pixels unless [others](Self::with_units) were given.
    #[inline]
    pub fn units(&self) -> Vec2 {
        self.units
    }

    /// Its pixels to each unit.
    pub fn scale(&self) -> Vec2 {
        self.size() / self.units
    }

    /// Describes the pass that [`begin_pass`](Self::begin_pass) makes.
    pub fn info(&self) -> TargetInfo {
        let mut info = TargetInfo::new(Texture::FORMAT, self.width(), self.height());
        let Attachments { multisampled, depth_stencil, .. } = &self.attachments;
        info.samples = multisampled.as_ref().map_or(1, |view| view.texture().sample_count());
        info.depth_stencil = depth_stencil.as_ref().map(|_| DEPTH_STENCIL);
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
        self.attachments.begin_pass(encoder, clear.map(|color| self.info().clear_color(color)))
    }
}

impl std::ops::Deref for RenderTarget {
    type Target = Texture;

    #[inline]
    fn deref(&self) -> &Texture {
        &self.texture
    }
}

/// All of its texture.
impl From<&RenderTarget> for Region {
    fn from(target: &RenderTarget) -> Self {
        Self::from(&target.texture)
    }
}

/// Clones of one target are equal.
impl PartialEq for RenderTarget {
    fn eq(&self, other: &Self) -> bool {
        self.texture == other.texture
    }
}

impl Eq for RenderTarget {}

impl std::fmt::Debug for RenderTarget {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "RenderTarget({}x{})", self.width(), self.height())
    }
}
