//! Puts a shader variant together from the files in `shaders/`, and describes its bindings.

use crate::gpu::{Gpu, Texture};
use std::fmt::Write;

/// The bind groups of every pipeline. The last two exist only under an effect.
pub(crate) mod group {
    pub(crate) const GLOBALS: u32 = 0;
    pub(crate) const TEXTURES: u32 = 1;
    pub(crate) const EFFECT_UNIFORMS: u32 = 2;
    pub(crate) const EFFECT_TEXTURES: u32 = 3;
}

/// How much a shader can do. Each level can draw all that the ones before it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Level {
    /// Does not keep sampling inside the source rectangle, and has one slot.
    Bare,
    Plain,
    Rich,
    /// Converts a host's linear or straight texels.
    HostTexels,
}

/// What the last step does to a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Output {
    Gamma,
    Linear,
    /// To linear, for a blend that takes the colour as straight.
    LinearStraight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub(crate) level: Level,
    pub(crate) slots: u32,
    pub(crate) output: Output,
}

impl Variant {
    /// The vertex and the fragment entry point.
    pub(crate) fn entry_points(self, has_extras: bool) -> [&'static str; 2] {
        match (self.level, self.slots) {
            (Level::Bare, _) => ["sb_vertex_bare", "sb_fragment_bare"],
            (Level::Plain, 1) => ["sb_vertex_single", "sb_fragment_single"],
            _ if has_extras => ["sb_vertex_with_extras", "sb_fragment"],
            _ => ["sb_vertex", "sb_fragment"],
        }
    }

    /// An effect's source comes first, so that positions in errors are its author's own.
    pub(crate) fn source(self, effect: Option<&str>) -> String {
        let rich = self.level > Level::Plain;
        let parts = [
            effect.unwrap_or(if rich { include_str!("../../shaders/no_effect.wgsl") } else { "" }),
            &format!("const SB_LINEAR_TARGET = {};", self.output != Output::Gamma),
            &format!("const SB_STRAIGHT_OUTPUT = {};", self.output == Output::LinearStraight),
            &format!("const SB_HOST_TEXELS = {};", self.level == Level::HostTexels),
            &slots(self.slots),
            include_str!("../../shaders/quad.wgsl"),
            include_str!("../../shaders/color.wgsl"),
            if rich { include_str!("../../shaders/shape.wgsl") } else { "" },
            if rich {
                include_str!("../../shaders/rich.wgsl")
            } else {
                include_str!("../../shaders/plain.wgsl")
            },
        ];
        parts.join("\n")
    }
}

/// The textures, and the functions that pick one. WGSL cannot index them, so each has a case.
fn slots(count: u32) -> String {
    let group = group::TEXTURES;
    let mut source = format!("@group({group}) @binding({count}) var sb_sampler: sampler;\n");
    for slot in 0..count {
        let _ = writeln!(
            source,
            "@group({group}) @binding({slot}) var sb_texture{slot}: texture_2d<f32>;"
        );
    }
    for (signature, call) in [
        ("sb_texture_size(slot: u32) -> vec2f", "vec2f(textureDimensions(#))"),
        (
            "sb_sample_level(slot: u32, uv: vec2f) -> vec4f",
            "textureSampleLevel(#, sb_sampler, uv, 0.0)",
        ),
        (
            "sb_sample_grad(slot: u32, uv: vec2f, dx: vec2f, dy: vec2f) -> vec4f",
            "textureSampleGrad(#, sb_sampler, uv, dx, dy)",
        ),
    ] {
        let call = |slot| call.replace('#', &format!("sb_texture{slot}"));
        let cases: String = (1..count)
            .map(|slot| format!("case {slot}u: {{ result = {}; }} ", call(slot)))
            .collect();
        let (first, kind) = (call(0), &signature[signature.len() - "vecNf".len()..]);
        let _ = match count {
            1 => writeln!(source, "fn {signature} {{ return {first}; }}"),
            _ => writeln!(
                source,
                "fn {signature} {{ var result: {kind}; \
                 switch slot {{ {cases}default: {{ result = {first}; }} }} return result; }}"
            ),
        };
    }
    source
}

/// The layout of a group of textures followed by samplers.
pub(crate) fn texture_layout(gpu: &Gpu, textures: u32, samplers: u32) -> wgpu::BindGroupLayout {
    let texture = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let entries: Vec<_> = (0..textures + samplers)
        .map(|binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: if binding < textures { texture } else { sampler },
            count: None,
        })
        .collect();
    let descriptor =
        wgpu::BindGroupLayoutDescriptor { label: Some("spritebatch"), entries: &entries };
    gpu.device().create_bind_group_layout(&descriptor)
}

/// A bind group with a [`texture_layout`].
pub(crate) fn texture_group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    textures: impl Iterator<Item = &'a Texture>,
    samplers: &'a [wgpu::Sampler],
) -> wgpu::BindGroup {
    let entries: Vec<_> = textures
        .map(|texture| wgpu::BindingResource::TextureView(texture.view()))
        .chain(samplers.iter().map(wgpu::BindingResource::Sampler))
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    let descriptor =
        wgpu::BindGroupDescriptor { label: Some("spritebatch"), layout, entries: &entries };
    gpu.device().create_bind_group(&descriptor)
}
