//! The description of a render pass.

use super::attachments::{set_scissor, set_viewport};
use super::{Gpu, compat};
use crate::base::{Color, Error, Rect, Result};
use wgpu::{TextureFormat, TextureFormatFeatureFlags as Flags};

/// What the numbers that a shader reads from a texture, or writes to a target, mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorSpace {
    /// sRGB-encoded, as in image files and in [`Color`]. Blending is as in XNA.
    Gamma,
    /// Proportional to light. Blending is linear, so translucent colours look lighter.
    Linear,
}

impl ColorSpace {
    pub(super) fn of(format: TextureFormat) -> Self {
        use TextureFormat::*;
        let float = matches!(
            format,
            R16Float
                | Rg16Float
                | Rgba16Float
                | R32Float
                | Rg32Float
                | Rgba32Float
                | Rg11b10Ufloat
                | Rgb9e5Ufloat
                | Bc6hRgbUfloat
                | Bc6hRgbFloat
                | Astc { channel: wgpu::AstcChannel::Hdr, .. }
        );
        if float || compat::is_srgb(format) { Self::Linear } else { Self::Gamma }
    }
}

/// Describes the render pass that sprites will be drawn in, since a pass cannot be asked.
///
/// The pass must have one colour attachment. A description that does not match it cannot be
/// detected, and ends in a wgpu validation error.
///
/// ```
/// # use spritebatch::{TargetInfo, wgpu::TextureFormat};
/// let info = TargetInfo::new(TextureFormat::Bgra8UnormSrgb, 1280, 720)
///     .samples(4)
///     .depth_stencil(TextureFormat::Depth32Float);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct TargetInfo {
    pub(crate) format: TextureFormat,
    pub(crate) rect: Rect,
    pub(crate) samples: u32,
    pub(crate) depth_stencil: Option<TextureFormat>,
    pub(crate) depth_read_only: bool,
    pub(crate) stencil_read_only: bool,
    pub(crate) color_space: ColorSpace,
    pub(crate) viewport: Rect,
    pub(crate) scissor: Rect,
    pub(crate) shows_overdraw: bool,
    /// Known only for our own targets.
    pub(crate) texture_id: Option<u64>,
}

impl TargetInfo {
    /// A pass with one sample, no depth buffer, and its whole target to draw on. The format is that
    /// of the attachment's view. A size of zero, as of a minimised window, draws nothing.
    pub fn new(format: TextureFormat, width: u32, height: u32) -> Self {
        let rect = Rect::of_size(width, height);
        Self {
            format,
            rect,
            samples: 1,
            depth_stencil: None,
            depth_read_only: false,
            stencil_read_only: false,
            color_space: ColorSpace::of(format),
            viewport: rect,
            scissor: rect,
            shows_overdraw: false,
            texture_id: None,
        }
    }

    /// The number of samples a pixel.
    pub fn samples(mut self, samples: u32) -> Self {
        self.samples = samples;
        self
    }

    /// The format of the pass's depth and stencil attachment.
    pub fn depth_stencil(mut self, format: TextureFormat) -> Self {
        self.depth_stencil = Some(format);
        self
    }

    /// Says that the pass has no `depth_ops`.
    pub fn depth_read_only(mut self, read_only: bool) -> Self {
        self.depth_read_only = read_only;
        self
    }

    /// Says that the pass has no `stencil_ops`.
    pub fn stencil_read_only(mut self, read_only: bool) -> Self {
        self.stencil_read_only = read_only;
        self
    }

    /// Says what the host's shaders write to the target. Unless told, that is linear for sRGB and
    /// float formats, and gamma for the others.
    pub fn color_space(mut self, color_space: ColorSpace) -> Self {
        self.color_space = color_space;
        self
    }

    /// The host's viewport. Its corner is the sprites' (0, 0), a batch's viewport and scissor are
    /// measured from there, and nothing is drawn outside it.
    pub fn viewport(mut self, viewport: Rect) -> Self {
        self.viewport = viewport;
        self
    }

    /// The host's scissor rectangle, in the target's pixels. Nothing is drawn outside it.
    pub fn scissor(mut self, scissor: Rect) -> Self {
        self.scissor = scissor;
        self
    }

    /// Draws a heat map in place of the sprites. Over black, a pixel goes through red, at 4 layers,
    /// and yellow, at 12, to white at 32.
    pub fn overdraw(mut self, shown: bool) -> Self {
        self.shows_overdraw = shown;
        self
    }

    /// The colour attachment's format.
    pub fn format(&self) -> TextureFormat {
        self.format
    }

    /// The samples a pixel.
    pub fn sample_count(&self) -> u32 {
        self.samples
    }

    /// The depth and stencil attachment's format, if there is one.
    pub fn depth_stencil_format(&self) -> Option<TextureFormat> {
        self.depth_stencil
    }

    /// The rectangle that covers the target.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The `wgpu::Color` to clear with, which gives the same pixels as a sprite of this colour.
    pub fn clear_color(&self, color: Color) -> wgpu::Color {
        let [r, g, b, a] = color.to_array().map(|channel| f64::from(channel) / 255.0);
        // The same curve as sb_to_linear in the shaders.
        let decode =
            |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        let [r, g, b] = [r, g, b].map(|c| match self.color_space {
            ColorSpace::Gamma => c,
            ColorSpace::Linear if c > a => a + (1.0 - a) * decode((c - a) / (1.0 - a)),
            ColorSpace::Linear => a * decode(c / a.max(f64::MIN_POSITIVE)),
        });
        wgpu::Color { r, g, b, a }
    }

    /// Gives a pass its viewport and scissor.
    pub(crate) fn restrict(&self, pass: &mut wgpu::RenderPass<'_>) {
        set_viewport(pass, if self.viewport.is_empty() { self.rect } else { self.viewport });
        set_scissor(pass, self.rect.intersection(self.scissor).unwrap_or_default());
    }

    /// Refuses what wgpu would refuse in a pipeline or in a pass.
    pub(crate) fn check(&self, gpu: &Gpu) -> Result<()> {
        let Self { format, samples, rect, viewport, .. } = *self;
        let features = gpu.device().features();
        // With this feature the adapter decides, which shows only when a pipeline is made.
        let extended = features.contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
        let refuse = |reason: String| Err(Error::invalid(format!("TargetInfo: {reason}")));
        for format in [Some(format), self.depth_stencil].into_iter().flatten() {
            let support = format.guaranteed_format_features(features);
            if !features.contains(format.required_features())
                || !(extended
                    || support.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT))
            {
                return refuse(format!(
                    "this device cannot draw into {format:?}: give the pass's own format"
                ));
            }
            if !(support.flags.sample_count_supported(samples)
                || extended && [2, 4, 8, 16].contains(&samples))
            {
                return refuse(format!(
                    "{format:?} cannot have {samples} samples: give the pass's own count"
                ));
            }
        }
        if !format.has_color_aspect()
            || !(extended
                || format.guaranteed_format_features(features).flags.contains(Flags::BLENDABLE))
        {
            return refuse(format!(
                "{format:?} cannot be blended: draw into a format such as Rgba8Unorm or Rgba16Float"
            ));
        }
        if let Some(format) = self.depth_stencil.filter(|format| !format.is_depth_stencil_format())
        {
            return refuse(format!("{format:?} is not a depth or stencil format"));
        }
        let limit = i64::from(gpu.limits().max_texture_dimension_2d);
        for (name, rect) in [("size", rect), ("viewport", viewport)] {
            let allowed = |start: i32, length: i32| {
                let (start, length) = (i64::from(start), i64::from(length));
                length <= limit && start >= -2 * limit && start + length < 2 * limit
            };
            if !(rect.is_empty() || allowed(rect.x, rect.width) && allowed(rect.y, rect.height)) {
                return refuse(format!(
                    "the {name} {rect} is beyond the device's limit of {limit} a side"
                ));
            }
        }
        Ok(())
    }
}
