//! A stand-in for someone else's wgpu program.

use spritebatch::*;
use support::*;
use wgpu::{TextureFormat, TextureUsages};

pub fn descriptor(
    format: TextureFormat,
    width: u32,
    height: u32,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC,
        view_formats: &[],
        #[cfg(feature = "wgpu-31")]
        texture_binding_view_dimension: None,
    }
}

/// The attachments that a `TargetInfo` describes.
pub struct Host {
    pub info: TargetInfo,
    color: wgpu::TextureView,
    multisampled: Option<wgpu::TextureView>,
    depth: Option<wgpu::TextureView>,
}

impl Host {
    pub fn new(info: TargetInfo) -> Self {
        let view = |format, sample_count, usage: Option<TextureUsages>| {
            let plain = descriptor(format, info.rect().width as u32, info.rect().height as u32);
            let descriptor = wgpu::TextureDescriptor {
                sample_count,
                usage: usage.unwrap_or(plain.usage),
                ..plain
            };
            gpu().device().create_texture(&descriptor).create_view(&Default::default())
        };
        let attachment =
            |format| view(format, info.sample_count(), Some(TextureUsages::RENDER_ATTACHMENT));
        Self {
            info,
            color: view(info.format(), 1, None),
            multisampled: (info.sample_count() > 1).then(|| attachment(info.format())),
            depth: info.depth_stencil_format().map(attachment),
        }
    }

    /// With a colour, the pass clears to it and to a depth of 0.5. Without, it keeps the colours,
    /// and its depth and stencil are read-only.
    pub fn pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        clear: Option<Color>,
    ) -> wgpu::RenderPass<'a> {
        fn clearing<T>(value: T) -> wgpu::Operations<T> {
            wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
        }
        let keeping = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: self.multisampled.as_ref().unwrap_or(&self.color),
                depth_slice: None,
                resolve_target: self.multisampled.as_ref().map(|_| &self.color),
                ops: clear.map_or(keeping, |color| clearing(self.info.clear_color(color))),
            })],
            depth_stencil_attachment: self.depth.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: (clear.is_some() && view.texture().format().has_depth_aspect())
                        .then(|| clearing(0.5)),
                    stencil_ops: (clear.is_some() && view.texture().format().has_stencil_aspect())
                        .then(|| clearing(0)),
                }
            }),
            ..Default::default()
        })
    }

    pub fn draw(
        &self,
        clear: Option<Color>,
        record: impl FnOnce(&mut SpriteBatch),
    ) -> Result<Image> {
        let (mut batch, mut prepared) = (SpriteBatch::new(), Prepared::new());
        record(&mut batch);
        let mut encoder = gpu().device().create_command_encoder(&Default::default());
        Renderer::new(&gpu()).prepare(&mut encoder, [&batch], &self.info, &mut prepared)?;
        prepared.render(&mut self.pass(&mut encoder, clear));
        gpu().queue().submit([encoder.finish()]);
        Ok(self.read())
    }

    /// The target as a display would show it, decoded without the crate's help.
    pub fn read(&self) -> Image {
        let (gpu, texture) = (gpu(), self.color.texture());
        let buffer = gpu.device().create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 1024 * u64::from(texture.height()),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(1024), ..Default::default() };
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
        let (done, mapped) = std::sync::mpsc::channel();
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |result| {
            done.send(result).unwrap()
        });
        gpu.queue().submit([encoder.finish()]);
        gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        mapped.recv().unwrap().unwrap();
        let (bytes, size) =
            (buffer.get_mapped_range(..).unwrap(), texture.format().block_copy_size(None).unwrap());
        let pixel = |x, y| decode(texture.format(), &bytes[(y * 1024 + x * size) as usize..]);
        Image::from_fn(texture.width(), texture.height(), pixel).unwrap()
    }
}

fn decode(format: TextureFormat, bytes: &[u8]) -> Color {
    match format {
        TextureFormat::Bgra8Unorm | TextureFormat::Bgra8UnormSrgb => {
            Color::new(bytes[2], bytes[1], bytes[0], bytes[3])
        }
        TextureFormat::Rgb10a2Unorm => {
            let bits = u32::from_le_bytes(bytes[..4].try_into().unwrap());
            let [r, g, b] = [0, 10, 20].map(|shift| (bits >> shift & 1023) as f32 / 1023.0);
            Color::from_f32(r, g, b, (bits >> 30) as f32 / 3.0)
        }
        TextureFormat::Rgba16Float => {
            let half = |i: usize| u32::from(u16::from_le_bytes([bytes[2 * i], bytes[2 * i + 1]]));
            let [r, g, b, a] = [0, 1, 2, 3].map(|i| f32::from_bits(half(i) << 13) * 2f32.powi(112));
            let [r, g, b] = [r, g, b].map(|c| {
                if c <= 0.0031308 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 }
            });
            Color::from_f32(r, g, b, a)
        }
        _ => Color::new(bytes[0], bytes[1], bytes[2], bytes[3]),
    }
}
