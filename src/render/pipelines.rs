//! Pipelines, compiled when first needed.

use crate::base::{Color, Error, Result};
use crate::gpu::shader::{self, Output, Slot, Texels, Variant};
use crate::gpu::{
    BatchOptions, Blend, ColorSpace, Cull, DepthStencil, Gpu, Program, Sampler, TargetInfo,
    with_stack_for,
};
use crate::quad::Shader;
use std::collections::HashMap;
use std::sync::{Arc, Weak};
use wgpu::{BlendFactor, CompareFunction, TextureFormat};

/// The parts of a `begin`'s options that are baked into a pipeline.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct FixedState {
    pub(super) cull: Cull,
    pub(super) depth_stencil: DepthStencil,
}

impl FixedState {
    pub(super) fn new(options: &BatchOptions, target: &TargetInfo) -> Self {
        let mut depth_stencil = DepthStencil { reference: 0, ..options.depth_stencil };
        if !target.depth_stencil.is_some_and(|format| format.has_depth_aspect()) {
            depth_stencil = depth_stencil.depth(CompareFunction::Always, false);
        }
        Self { cull: options.cull, depth_stencil }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    format: TextureFormat,
    samples: u32,
    depth_format: Option<TextureFormat>,
    fixed: FixedState,
    blend: Blend,
    variant: Variant,
    effect: Option<u64>,
}

impl PipelineKey {
    pub(super) fn new(
        target: &TargetInfo,
        fixed: FixedState,
        blend: Blend,
        (shader, texels, sampler): (Shader, Texels, Sampler),
        effect: Option<&Arc<Program>>,
    ) -> Self {
        let blend = if target.shows_overdraw { Blend::ADDITIVE } else { blend };
        let color = blend.state.color;
        let output = match (target.color_space, color.src_factor, color.dst_factor) {
            _ if target.shows_overdraw => Output::Overdraw,
            (ColorSpace::Gamma, ..) => Output::Gamma,
            (_, BlendFactor::SrcAlpha, BlendFactor::OneMinusSrcAlpha) => Output::LinearStraight,
            _ => Output::Linear,
        };
        Self {
            format: target.format,
            samples: target.samples,
            depth_format: target.depth_stencil,
            fixed,
            blend: blend.constant(Color::WHITE),
            variant: Variant { shader, texels, sampler, output, moves: false, is_lean: false },
            effect: effect.map(|program| program.id.get()),
        }
    }

    /// It makes a difference only to the shader for meshes, with no effect and ordinary texels.
    pub(super) fn lean(mut self, is_lean: bool) -> Self {
        let Variant { shader, texels, sampler, .. } = self.variant;
        let can_be = (shader, texels, self.effect) == (Shader::Meshes, Texels::Plain, None);
        self.variant.is_lean = is_lean && can_be && !sampler.repeats();
        self
    }

    pub(super) fn moving(mut self, moves: bool) -> Self {
        self.variant.moves = moves;
        self
    }
}

pub(super) struct Pipelines {
    gpu: Gpu,
    pub(super) uniform_layout: wgpu::BindGroupLayout,
    pub(super) globals_layout: wgpu::BindGroupLayout,
    pub(super) texture_layout: wgpu::BindGroupLayout,
    modules: HashMap<(Variant, Option<u64>), wgpu::ShaderModule>,
    pipelines: rustc_hash::FxHashMap<PipelineKey, wgpu::RenderPipeline>,
    effects: HashMap<u64, Weak<Program>>,
}

impl Pipelines {
    pub(super) fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            uniform_layout: shader::layout(gpu, [Slot::MovingUniforms]),
            globals_layout: shader::layout(
                gpu,
                [Slot::MovingUniforms, Slot::Table, Slot::Uniforms, Slot::Table, Slot::Table],
            ),
            texture_layout: shader::layout(gpu, [Slot::Texture, Slot::Sampler]),
            modules: HashMap::new(),
            pipelines: Default::default(),
            effects: HashMap::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.pipelines.len()
    }

    /// `effect` is the one that the key was made with.
    pub(super) fn get(
        &mut self,
        key: PipelineKey,
        effect: Option<&Arc<Program>>,
    ) -> Result<wgpu::RenderPipeline> {
        if let Some(pipeline) = self.pipelines.get(&key) {
            return Ok(pipeline.clone());
        }
        self.effects.extend(effect.map(|program| (program.id.get(), Arc::downgrade(program))));
        // What an adapter can do beyond the guarantees is known only by trying.
        let gpu = self.gpu.clone();
        let mut compile = |program| {
            gpu.catch(wgpu::ErrorFilter::Validation, || self.compile(key, program)).map_err(|error| {
                let PipelineKey { format, samples, .. } = key;
                Error::invalid(format!(
                    "this device cannot draw sprites into {format:?} with {samples} samples: give the \
                     pass's own format and count, or draw into Rgba16Float ({error})"
                ))
            })
        };
        let pipeline = match effect {
            Some(program) => with_stack_for(&program.source, || compile(Some(program)))??,
            None => compile(None)?,
        };
        self.pipelines.insert(key, pipeline.clone());
        Ok(pipeline)
    }

    /// Drops what belongs to effects that are gone.
    pub(super) fn sweep(&mut self) {
        let before = self.effects.len();
        self.effects.retain(|_, program| program.strong_count() > 0);
        if self.effects.len() < before {
            let is_alive =
                |effect: Option<u64>| effect.is_none_or(|id| self.effects.contains_key(&id));
            self.modules.retain(|&(_, effect), _| is_alive(effect));
            self.pipelines.retain(|key, _| is_alive(key.effect));
        }
    }

    fn compile(&mut self, key: PipelineKey, effect: Option<&Program>) -> wgpu::RenderPipeline {
        let (device, label) = (self.gpu.device(), Some("spritebatch"));
        let module = self.modules.entry((key.variant, key.effect)).or_insert_with(|| {
            let source = key.variant.source(effect.map(|program| program.source.as_str()));
            device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            })
        });
        let own = [&self.globals_layout, &self.texture_layout, &self.uniform_layout].map(Some);
        let groups = [own[0], own[1], own[2], effect.map(|program| &program.layout)];
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: &groups[..if effect.is_some() { 4 } else { 2 }],
            ..Default::default()
        });
        let mut attributes = wgpu::vertex_attr_array![
            0 => Uint32x4, 1 => Uint32x4, 2 => Uint32x4, 3 => Float32x4, 4 => Float32x4,
            5 => Float32x4, 6 => Uint32x4, 7 => Uint32x4, 8 => Uint32x4, 9 => Uint32x4, 10 => Uint32x4,
            11 => Uint32x4, 12 => Uint32x4, 13 => Uint32x4
        ];
        // A course, from location 10 on, follows as much of the rest as the shader reads.
        attributes.copy_within(10.., key.variant.shader.stride() / 16);
        attributes.iter_mut().zip(0..).for_each(|(attribute, at)| attribute.offset = at * 16);
        let (stride, blend) = (key.variant.shader.stride_if(key.variant.moves), key.blend);
        let FixedState { cull, depth_stencil } = key.fixed;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("sb_vertex"),
                compilation_options: Default::default(),
                buffers: &[Some(wgpu::VertexBufferLayout {
                    array_stride: stride as u64,
                    step_mode: wgpu::VertexStepMode::Instance,
                    attributes: &attributes[..stride / 16],
                })],
            },
            primitive: wgpu::PrimitiveState {
                topology: match key.variant.shader {
                    Shader::Meshes => wgpu::PrimitiveTopology::TriangleList,
                    _ => wgpu::PrimitiveTopology::TriangleStrip,
                },
                front_face: wgpu::FrontFace::Cw,
                cull_mode: match cull {
                    Cull::None => None,
                    Cull::Clockwise => Some(wgpu::Face::Front),
                    Cull::CounterClockwise => Some(wgpu::Face::Back),
                },
                ..Default::default()
            },
            depth_stencil: key
                .depth_format
                .map(|format| depth_stencil_state(format, depth_stencil)),
            multisample: wgpu::MultisampleState { count: key.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some("sb_fragment"),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState {
                    format: key.format,
                    blend: Some(blend.state).filter(|&state| state != wgpu::BlendState::REPLACE),
                    write_mask: blend.write_mask,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn depth_stencil_state(format: TextureFormat, state: DepthStencil) -> wgpu::DepthStencilState {
    let stencil = wgpu::StencilState {
        front: state.clockwise,
        back: state.counter_clockwise,
        read_mask: state.read_mask.into(),
        write_mask: if state.writes_stencil() { state.write_mask.into() } else { 0 },
    };
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: format.has_depth_aspect().then_some(state.write),
        depth_compare: format.has_depth_aspect().then_some(state.compare),
        stencil: if state.uses_stencil() { stencil } else { Default::default() },
        bias: Default::default(),
    }
}
