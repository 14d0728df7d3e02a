//! What all the integration tests share.
#![allow(dead_code, reason = "each test program uses its own part")]

pub mod allocator;

use spritebatch::{Color, Gpu, Image, RenderTarget, Renderer, SpriteBatch, Stats};
use spritebatch::{Texture, TextureOptions, wgpu};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{LazyLock, Mutex, PoisonError};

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

/// A picture whose bytes are taken for straight alpha, as a file's are.
pub fn straight(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Image {
    let bytes = Image::from_fn(width, height, color).unwrap().into_rgba();
    Image::from_rgba(width, height, bytes).unwrap()
}

/// A texture on [`gpu`], from straight-alpha colours.
pub fn texture(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Texture {
    let image = straight(width, height, color);
    Texture::from_image(&gpu(), &image, TextureOptions::new()).unwrap()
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

/// The largest difference in any channel.
pub fn distance(a: Color, b: Color) -> u8 {
    (0..4).map(|channel| a.to_array()[channel].abs_diff(b.to_array()[channel])).max().unwrap()
}

/// The number of pixels that differ by more than `tolerance`.
pub fn outliers(a: &Image, b: &Image, tolerance: u8) -> usize {
    assert_eq!(a.rect(), b.rect());
    a.pixels().iter().zip(b.pixels()).filter(|&(&a, &b)| distance(a, b) > tolerance).count()
}

#[track_caller]
pub fn assert_near(actual: Color, expected: Color, tolerance: u8) {
    assert!(distance(actual, expected) <= tolerance, "{actual:?} is not {expected:?}");
}

#[track_caller]
pub fn assert_same(actual: &Image, expected: &Image, tolerance: u8) {
    assert_eq!(actual.rect(), expected.rect());
    for (i, (&a, &b)) in (0..).zip(actual.pixels().iter().zip(expected.pixels())) {
        let (x, y) = (i % actual.width(), i / actual.width());
        assert!(distance(a, b) <= tolerance, "at ({x}, {y}), {a:?} is not {b:?}");
    }
}

/// Asserts that there is an error, and that its message has all these parts.
#[track_caller]
pub fn assert_error<T: std::fmt::Debug>(result: spritebatch::Result<T>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks one of {parts:?}");
}

/// A path from the repository's root.
pub fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The folder of other people's files, which `SPRITEBATCH_SAMPLES` names.
pub fn samples() -> PathBuf {
    let folder =
        std::env::var_os("SPRITEBATCH_SAMPLES").map_or(root("../shared/samples"), PathBuf::from);
    assert!(
        folder.join("expected.json").is_file(),
        "set SPRITEBATCH_SAMPLES: {folder:?} has no samples"
    );
    folder
}

/// Builds an example with this test's features, and gives the command that runs it.
pub fn example(name: &str) -> Command {
    let features = [
        ("aseprite", cfg!(feature = "aseprite")),
        ("ttf", cfg!(feature = "ttf")),
        ("wgpu-30", cfg!(feature = "wgpu-30")),
        ("window", cfg!(feature = "window")),
        ("headless", true),
        ("sheets", cfg!(feature = "sheets")),
        ("bmfont", cfg!(feature = "bmfont")),
        ("effects", cfg!(feature = "effects")),
        ("image", true),
    ];
    let features: Vec<_> = features.iter().filter(|(_, on)| *on).map(|(name, _)| *name).collect();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(root("")).args([
        "build",
        "--message-format=json-render-diagnostics",
        "--example",
        name,
    ]);
    cargo.args(["--features", &features.join(",")]);
    cargo.args(cfg!(not(feature = "wgpu-31")).then_some("--no-default-features"));
    cargo.args(cfg!(not(debug_assertions)).then_some("--release"));
    // Build scripts watch some of the variables that cargo sets for a test, and would run again.
    for (key, _) in std::env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|start| key.to_string_lossy().starts_with(start))
        {
            cargo.env_remove(key);
        }
    }
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let path =
        messages.flatten().filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    Command::new(path.last().unwrap())
}

/// Repeatable pseudo-random numbers.
pub struct Random(pub u64);

impl Random {
    /// From 0 up to, but not including, `limit`.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(1 << 20) as f32 / (1 << 20) as f32
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}
