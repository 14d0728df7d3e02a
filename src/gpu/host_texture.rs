//! A host's textures as sprites.

use super::texture::{Content, Encoding};
use super::{ColorSpace, Gpu, Texture};
use crate::base::{Error, Result};

/// Which part of a host's texture to draw, and what its texels mean.
///
/// The default is mip level 0 of layer 0, premultiplied, in the colour space that its format
/// suggests.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct HostTextureOptions {
    mip_level: u32,
    layer: u32,
    straight_alpha: bool,
    color_space: Option<ColorSpace>,
}

impl HostTextureOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The mip level to draw.
    pub fn mip_level(mut self, level: u32) -> Self {
        self.mip_level = level;
        self
    }

    /// The array layer to draw.
    pub fn layer(mut self, layer: u32) -> Self {
        self.layer = layer;
        self
    }

    /// Says that the texels are not premultiplied. Each is then premultiplied as it is read,
    /// before filtering, so edges get no fringe.
    pub fn straight_alpha(mut self, straight: bool) -> Self {
        self.straight_alpha = straight;
        self
    }

    /// Says what a shader reads from the texture. Unless told, that is linear for sRGB and float
    /// formats, and gamma for the others.
    pub fn color_space(mut self, color_space: ColorSpace) -> Self {
        self.color_space = Some(color_space);
        self
    }
}

impl Texture {
    /// Wraps a host's texture without copying it, so that later changes to it are seen.
    ///
    /// The texture must be from this `Gpu`'s device and must not be destroyed while it is in use,
    /// neither of which can be checked.
    ///
    /// # Errors
    /// If it is not a 2D, single-sample, filterable colour texture with `TEXTURE_BINDING` usage, or
    /// lacks the level or the layer. OpenGL cannot bind one layer of an array texture.
    pub fn from_wgpu(
        gpu: &Gpu,
        texture: &wgpu::Texture,
        options: HostTextureOptions,
    ) -> Result<Self> {
        let (format, width, height) = (texture.format(), texture.width(), texture.height());
        if let Some(reason) = obstacle(gpu, texture, options) {
            return Err(Error::invalid(format!(
                "the {width}x{height} {format:?} texture cannot be drawn: {reason}"
            )));
        }
        let size = [width, height].map(|side| (side >> options.mip_level).max(1));
        gpu.check_size(size[0], size[1])?;
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some("spritebatch"),
            dimension: Some(wgpu::TextureViewDimension::D2),
            usage: Some(wgpu::TextureUsages::TEXTURE_BINDING),
            base_mip_level: options.mip_level,
            mip_level_count: Some(1),
            base_array_layer: options.layer,
            array_layer_count: Some(1),
            ..Default::default()
        });
        let linear = options.color_space.unwrap_or(ColorSpace::of(format)) == ColorSpace::Linear;
        let encoding = Encoding { linear, straight: options.straight_alpha };
        Ok(Self::wrap(gpu, view, size, Content::Host(encoding)))
    }
}

fn obstacle(gpu: &Gpu, texture: &wgpu::Texture, options: HostTextureOptions) -> Option<String> {
    let (levels, layers) = (texture.mip_level_count(), texture.depth_or_array_layers());
    let filterable = wgpu::TextureSampleType::Float { filterable: true };
    Some(if !texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING) {
        "its usage lacks TEXTURE_BINDING, so add that".into()
    } else if texture.dimension() != wgpu::TextureDimension::D2 {
        format!("it is {:?}, so copy it to a 2D texture", texture.dimension())
    } else if texture.sample_count() > 1 {
        format!("it has {} samples, so resolve it first", texture.sample_count())
    } else if texture.format().sample_type(None, Some(gpu.device().features())) != Some(filterable)
    {
        "its format is not a filterable colour, so use one such as Rgba8Unorm or Rgba16Float".into()
    } else if options.mip_level >= levels {
        format!("it has no mip level {}, so pick one below {levels}", options.mip_level)
    } else if options.layer >= layers {
        format!("it has no layer {}, so pick one below {layers}", options.layer)
    } else if layers > 1 && gpu.device().adapter_info().backend == wgpu::Backend::Gl {
        format!(
            "OpenGL cannot bind one of its {layers} layers, so copy that to a texture of its own"
        )
    } else {
        return None;
    })
}
