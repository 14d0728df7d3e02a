//! The few places where the supported majors of wgpu differ.

#[cfg(all(feature = "effects", not(feature = "wgpu-31")))]
pub(crate) use naga30 as naga;
#[cfg(all(feature = "effects", feature = "wgpu-31"))]
pub(crate) use naga31 as naga;

/// A 2D texture with one layer, one mip level and one sample.
pub(crate) fn texture_descriptor(
    width: u32,
    height: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: Some("spritebatch"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        #[cfg(feature = "wgpu-31")]
        texture_binding_view_dimension: None,
    }
}

pub(crate) fn is_srgb(format: wgpu::TextureFormat) -> bool {
    format.remove_srgb_suffix() != format
}
