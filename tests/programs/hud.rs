//! A HUD drawn inside the sRGB, multisampled, depth-tested pass of another wgpu renderer.

use spritebatch::{
    Align, Assets, BatchOptions, Bounds, Color, Effect, Font, Gpu, HostTextureOptions, Image,
    Prepared, Rect, Region, Renderer, Sampler, Shape, Sprite, SpriteBatch, TargetInfo, Text,
    TextLayout, Texture, vec2, wgpu,
};
use wgpu::{TextureFormat as Format, TextureUsages as Usages};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A row of this width is a multiple of 256 bytes, as a copy to a buffer requires.
const WIDTH: u32 = 320;
const HEIGHT: u32 = 180;
const COLOR: Format = Format::Rgba8UnormSrgb;
const DEPTH: Format = Format::Depth32Float;
const SAMPLES: u32 = 4;

const BAR: Bounds = Bounds::new(40.0, 12.0, 100.0, 16.0);
const MINIMAP: Rect = Rect::new(248, 8, 64, 64);

const SCENE: &str = "
    @vertex fn vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
        return vec4f(array(vec2f(-0.8, -0.9), vec2f(0.6, -0.7), vec2f(-0.3, 1.4))[i], 0.5, 1.0);
    }
    @fragment fn fragment() -> @location(0) vec4f { return vec4f(0.0, 0.0, 1.0, 1.0); }";

const GAUGE: &str = "
    var<uniform> drained: vec4f;
    fn effect(input: EffectInput) -> vec4f {
        return input.color * select(drained, input.tint, input.local.x < input.value.x);
    }";

struct Hud {
    renderer: Renderer,
    batch: SpriteBatch,
    prepared: Prepared,
    font: Font,
    hint: TextLayout,
    icon: Region,
    minimap: Texture,
    gauge: Effect,
}

impl Hud {
    fn new(device: &wgpu::Device, queue: &wgpu::Queue, minimap: &wgpu::Texture) -> Result<Self> {
        let gpu = Gpu::new(device, queue);
        let assets = Assets::embedded(&gpu, &[("gem.png", include_bytes!("../../assets/gem.png"))]);
        let font = Font::builtin(&gpu)?;
        let hint = Text::new("Find the ").span("gem", Color::GOLD).then(" before dawn").wrap(80.0);
        Ok(Self {
            renderer: Renderer::new(&gpu),
            batch: SpriteBatch::new(),
            prepared: Prepared::new(),
            hint: font.layout(hint.align(Align::Center)),
            font,
            icon: Region::new(&assets.texture("gem")?, Rect::new(0, 0, 24, 24))?,
            minimap: Texture::from_wgpu(&gpu, minimap, HostTextureOptions::new())?,
            gauge: Effect::new(&gpu, GAUGE)?,
        })
    }

    fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        info: &TargetInfo,
        health: f32,
    ) -> Result<()> {
        self.batch.clear();
        let mut sprites = self.batch.begin(BatchOptions::new().sampler(Sampler::POINT_CLAMP));
        sprites.draw(&self.icon, vec2(8.0, 8.0));
        sprites.with_effect(&self.gauge, &Color::DIM_GRAY.to_f32(), |sprites| {
            let fill = Sprite::from(Color::CRIMSON).effect_value([health, 0.0, 0.0, 0.0]);
            sprites.draw(&Shape::rect(BAR).rounded(4.0), fill);
        });
        let label = format!("{:.0}%", health * 100.0);
        sprites.draw_text(&self.font, label, vec2(BAR.min.x, BAR.max.y + 4.0));
        sprites.draw(&self.hint, Sprite::at(vec2(160.0, 172.0)).anchor(vec2(0.5, 1.0)));
        sprites.draw(&self.minimap, MINIMAP);
        sprites.draw(&Shape::rect(MINIMAP.inflate(2, 2)).outline(2.0), Color::WHITE);
        sprites.draw(&Shape::circle(MINIMAP.center(), 3.0), Color::YELLOW);
        Ok(self.renderer.prepare(encoder, [&self.batch], info, &mut self.prepared)?)
    }
}

fn texture(
    device: &wgpu::Device,
    size: [u32; 2],
    format: Format,
    samples: u32,
    usage: Usages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

fn rows(bytes: u32) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes), ..Default::default() }
}

struct Host {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    minimap: wgpu::Texture,
    hud: Hud,
}

impl Host {
    async fn new() -> Result<Self> {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = instance.request_adapter(&Default::default()).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let source = wgpu::ShaderSource::Wgsl(SCENE.into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(COLOR.into())],
            }),
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        let minimap =
            texture(&device, [2, 2], COLOR, 1, Usages::TEXTURE_BINDING | Usages::COPY_DST);
        let hud = Hud::new(&device, &queue, &minimap)?;
        Ok(Self { device, queue, pipeline, minimap, hud })
    }

    fn paint_minimap(&self, cells: [Color; 4]) {
        let (map, texels) = (&self.minimap, cells.map(Color::to_array));
        self.queue.write_texture(map.as_image_copy(), texels.as_flattened(), rows(8), map.size());
    }

    fn render(&mut self, health: f32) -> Result<Image> {
        let attachment = |format, samples, usage| {
            texture(
                &self.device,
                [WIDTH, HEIGHT],
                format,
                samples,
                Usages::RENDER_ATTACHMENT | usage,
            )
            .create_view(&Default::default())
        };
        let color = attachment(COLOR, SAMPLES, Usages::empty());
        let depth = attachment(DEPTH, SAMPLES, Usages::empty());
        let resolved = attachment(COLOR, 1, Usages::COPY_SRC);
        let info = TargetInfo::new(COLOR, WIDTH, HEIGHT).samples(SAMPLES).depth_stencil(DEPTH);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.hud.prepare(&mut encoder, &info, health)?;
        let store = wgpu::StoreOp::Discard;
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &color,
                depth_slice: None,
                resolve_target: Some(&resolved),
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(info.clear_color(Color::TEAL)),
                    store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.draw(0..3, 0..1);
        self.hud.prepared.render(&mut pass);
        drop(pass);
        self.submit_and_read(encoder, resolved.texture())
    }

    fn submit_and_read(
        &self,
        mut encoder: wgpu::CommandEncoder,
        frame: &wgpu::Texture,
    ) -> Result<Image> {
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * WIDTH * HEIGHT).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let copy = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: rows(4 * WIDTH) };
        encoder.copy_texture_to_buffer(frame.as_image_copy(), copy, frame.size());
        self.queue.submit([encoder.finish()]);
        // A failure to map shows in `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., |_| ());
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(Image::from_rgba(WIDTH, HEIGHT, buffer.get_mapped_range(..)?.to_vec())?)
    }
}

fn main() -> Result<()> {
    let mut host = pollster::block_on(Host::new())?;
    host.paint_minimap([Color::OLIVE, Color::TAN, Color::STEEL_BLUE, Color::OLIVE]);
    Ok(host.render(0.75)?.save("hud.png")?)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Drivers round differently on the way to linear colour and back.
    #[track_caller]
    fn assert_pixel(image: &Image, x: u32, y: u32, expected: Color) {
        let found = image.pixel(x, y).expect("inside the image");
        let mut channels = found.to_array().into_iter().zip(expected.to_array());
        assert!(channels.all(|(a, b)| a.abs_diff(b) <= 2), "{found:?} is not {expected:?}");
    }

    #[test]
    fn the_hud_covers_the_scene_and_follows_the_host() -> Result<()> {
        let mut host = pollster::block_on(Host::new())?;
        host.paint_minimap([Color::OLIVE, Color::TAN, Color::STEEL_BLUE, Color::OLIVE]);
        let image = host.render(0.75)?;
        assert_pixel(&image, 300, 170, Color::TEAL);
        assert_pixel(&image, 120, 90, Color::BLUE);
        assert_pixel(&image, 110, 20, Color::CRIMSON);
        assert_pixel(&image, 120, 20, Color::DIM_GRAY);
        assert_pixel(&image, 300, 20, Color::TAN);
        assert_pixel(&image, 280, 40, Color::YELLOW);
        assert_ne!(image.pixel(20, 20), image.pixel(0, 0), "the icon is drawn");
        assert!(host.hud.prepared.stats().sprites() > 5, "the text is drawn too");

        host.paint_minimap([Color::SIENNA; 4]);
        let image = host.render(0.25)?;
        assert_pixel(&image, 110, 20, Color::DIM_GRAY);
        assert_pixel(&image, 300, 20, Color::SIENNA);
        Ok(())
    }
}
