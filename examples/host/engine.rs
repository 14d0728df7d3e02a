//! Someone else's renderer, which knows nothing of sprites.

use spritebatch::wgpu::{self, TextureFormat, TextureUsages};

pub const SIZE: [u32; 2] = [480, 270];
pub const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;

/// That of `cube.wgsl`.
pub fn projection() -> spritebatch::Mat4 {
    spritebatch::glam::camera::lh::proj::directx::perspective(
        2.0 * (1.0_f32 / 2.4).atan(),
        16.0 / 9.0,
        2.0,
        10.0,
    )
}

pub struct Engine {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub screen: wgpu::TextureView,
    multisampled: wgpu::TextureView,
    depth: wgpu::TextureView,
    cube: wgpu::RenderPipeline,
}

impl Engine {
    pub async fn new() -> Result<Self, Box<dyn std::error::Error>> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = instance.request_adapter(&Default::default()).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let attachment = |format, sample_count, usage| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: SIZE[0], height: SIZE[1], depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
                #[cfg(feature = "wgpu-31")]
                texture_binding_view_dimension: None,
            });
            texture.create_view(&Default::default())
        };
        let module = &device.create_shader_module(wgpu::include_wgsl!("cube.wgsl"));
        let cube = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(FORMAT.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        Ok(Self {
            screen: attachment(FORMAT, 1, TextureUsages::TEXTURE_BINDING),
            multisampled: attachment(FORMAT, SAMPLES, TextureUsages::empty()),
            depth: attachment(DEPTH, SAMPLES, TextureUsages::empty()),
            cube,
            device,
            queue,
        })
    }

    /// Draws the 3D scene, and leaves the pass open.
    pub fn draw_world<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let store = wgpu::StoreOp::Discard;
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.multisampled,
                depth_slice: None,
                resolve_target: Some(&self.screen),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.cube);
        pass.draw(0..4, 0..6);
        pass
    }
}
