//! The texture that holds a batch's geometry.

use super::{Gpu, compat};
use crate::base::{Error, Result};
use crate::quad::geometry::TEXEL_BYTES;
use std::ops::Range;

/// The texels of a line.
pub(crate) const GEOMETRY_WIDTH: u32 = 1024;
const MAX_LINES: u32 = 8192;

#[derive(Default)]
pub(crate) struct GeometryTexture(Option<wgpu::TextureView>);

impl GeometryTexture {
    pub(crate) fn view(&self) -> Option<&wgpu::TextureView> {
        self.0.as_ref()
    }

    /// Makes room for this many texels. Returns whether that took a new, empty texture.
    pub(crate) fn reserve(&mut self, gpu: &Gpu, texels: usize) -> Result<bool> {
        let (lines, limit) =
            (texels.div_ceil(GEOMETRY_WIDTH as usize), gpu.max_side().min(MAX_LINES));
        if lines <= self.view().map_or(0, |view| view.texture().height() as usize) {
            return Ok(false);
        } else if lines > limit as usize {
            return Err(Error::too_large(format!(
                "{} bytes of meshes are above this device's limit of {} for one pass or one \
                 Retained, at 20 bytes a vertex and 6 a triangle: draw fewer",
                texels * TEXEL_BYTES,
                (limit * GEOMETRY_WIDTH) as usize * TEXEL_BYTES
            )));
        }
        let lines = (lines as u32).next_power_of_two().min(limit);
        self.0 = Some(create_data_texture(gpu, GEOMETRY_WIDTH, lines)?);
        Ok(true)
    }

    /// Writes through the queue.
    pub(crate) fn write(&self, gpu: &Gpu, first_texel: usize, bytes: &[u8]) {
        let Some(view) = self.view() else { return };
        for (range, to, layout, size) in
            copies(view.texture(), first_texel, bytes.len(), usize::MAX)
        {
            gpu.queue().write_texture(to, &bytes[range], layout, size);
        }
        gpu.count_queued(bytes.len());
    }
}

/// A texture of 16-byte texels, for a shader to read as an array.
pub(crate) fn create_data_texture(gpu: &Gpu, width: u32, lines: u32) -> Result<wgpu::TextureView> {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let descriptor =
        compat::texture_descriptor(width, lines, wgpu::TextureFormat::Rgba32Uint, usage);
    Ok(gpu.create_texture(&descriptor)?.create_view(&Default::default()))
}

/// Cuts `length` bytes for such a texture into rectangles of at most `most` bytes each.
pub(crate) fn copies(
    texture: &wgpu::Texture,
    first_texel: usize,
    length: usize,
    most: usize,
) -> impl Iterator<
    Item = (
        Range<usize>,
        wgpu::TexelCopyTextureInfo<'_>,
        wgpu::TexelCopyBufferLayout,
        wgpu::Extent3d,
    ),
> {
    let (line, mut done) = (texture.width() as usize, 0);
    std::iter::from_fn(move || {
        let (at, texels) =
            (first_texel + done / TEXEL_BYTES, (length - done).min(most) / TEXEL_BYTES);
        let width = texels.min(line - at % line);
        let height = if width == line { texels / line } else { 1 };
        let range = done..done + width * height * TEXEL_BYTES;
        done = range.end;
        let origin = wgpu::Origin3d { x: (at % line) as u32, y: (at / line) as u32, z: 0 };
        let bytes_per_row = (height > 1).then_some((line * TEXEL_BYTES) as u32);
        (width > 0).then(|| {
            (
                range,
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() },
                wgpu::Extent3d { width: width as u32, height: height as u32, ..Default::default() },
            )
        })
    })
}
