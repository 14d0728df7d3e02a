//! Devices, and drawing with them.

use crate::straight;
use spritebatch::*;
use std::sync::{LazyLock, Mutex, PoisonError};

pub const POINT: BatchOptions = BatchOptions::new().sampler(Sampler::POINT_CLAMP);

/// One device for the whole program. Any wgpu validation error on it panics.
pub fn gpu() -> Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless().unwrap());
    GPU.clone()
}

/// A device of its own, with no optional feature and exactly these limits.
pub fn gpu_with(backends: Option<wgpu::Backends>, limits: wgpu::Limits) -> Gpu {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    descriptor.backends = backends.unwrap_or(descriptor.backends);
    let instance = wgpu::Instance::new(descriptor);
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))
        .unwrap_or_else(|error| panic!("no adapter for {backends:?}; run scripts/test: {error}"));
    let descriptor = wgpu::DeviceDescriptor { required_limits: limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    Gpu::new(&device, &queue)
}

/// Draws what `record` records over a clear colour, on [`gpu`].
pub fn render(
    width: u32,
    height: u32,
    clear: Color,
    record: impl FnOnce(&mut SpriteBatch),
) -> Image {
    render_with_stats(width, height, clear, record).0
}

pub fn render_with_stats(
    width: u32,
    height: u32,
    clear: Color,
    record: impl FnOnce(&mut SpriteBatch),
) -> (Image, Stats) {
    // Shared, so that each pipeline is compiled once.
    static RENDERER: LazyLock<Mutex<Renderer>> = LazyLock::new(|| Renderer::new(&gpu()).into());
    let mut batch = SpriteBatch::new();
    record(&mut batch);
    let target = RenderTarget::new(&gpu(), width, height).unwrap();
    let drawn = RENDERER.lock().unwrap_or_else(PoisonError::into_inner).draw(
        [&batch],
        &target,
        Some(clear),
    );
    (target.read().wait().unwrap(), drawn.unwrap())
}

/// What `draw` makes of a transparent target.
pub fn picture(
    [width, height]: [u32; 2],
    options: BatchOptions,
    draw: impl FnOnce(&mut Sprites<'_>),
) -> Image {
    render(width, height, Color::TRANSPARENT, |batch| draw(&mut batch.begin(options)))
}

/// Draws a batch and empties it.
pub fn flush([width, height]: [u32; 2], batch: &mut SpriteBatch) -> Image {
    render(width, height, Color::TRANSPARENT, |empty| std::mem::swap(empty, batch))
}

/// The result of drawing into a small target, with a new renderer.
pub fn try_draw(record: impl FnOnce(&mut SpriteBatch)) -> Result<Stats> {
    let mut batch = SpriteBatch::new();
    record(&mut batch);
    Renderer::new(&gpu()).draw([&batch], &RenderTarget::new(&gpu(), 8, 8)?, None)
}

pub fn upload(image: &Image) -> Texture {
    Texture::from_image(&gpu(), image, TextureOptions::new()).unwrap()
}

pub fn solid(color: Color) -> Texture {
    texture(1, 1, |_, _| color)
}

pub fn blank(width: u32, height: u32) -> Texture {
    texture(width, height, |_, _| Color::WHITE)
}

/// A texture on [`gpu`], from straight-alpha colours.
pub fn texture(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Texture {
    upload(&straight(width, height, color))
}

/// A host's own pipeline, from WGSL with one entry point of each stage and no bindings.
pub fn pipeline(
    gpu: &Gpu,
    source: &str,
    target: wgpu::ColorTargetState,
    depth_stencil: Option<wgpu::DepthStencilState>,
) -> wgpu::RenderPipeline {
    let module = &gpu.device().create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    gpu.device().create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: Default::default(),
        depth_stencil,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

