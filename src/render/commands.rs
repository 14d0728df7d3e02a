//! Lists a draw call's commands, leaving out the state that is already set.

use super::bind_groups::BindGroups;
use super::pipelines::{PipelineKey, Pipelines};
use super::prepared::{Buffer, Command};
use super::state::{BeginState, texels_of};
use super::uniforms::Uniforms;
use super::upload::stream_of;
use super::view::Globals;
use super::{BreakReason, Stats};
use crate::base::{Color, Rect, Result};
use crate::batch::{Material, Stored};
use crate::gpu::shader::{Texels, group, switch};
use crate::gpu::{Effect, Gpu, Sampler, TargetInfo, Texture, split_at_multiples};
use crate::quad::flag::when;
use crate::quad::{Shader, Shading};
use std::ops::Range;

/// All that is set up for some quads. Its texture may be borrowed for less long than the rest.
pub(super) struct DrawCall<'a, 't> {
    pub(super) state: BeginState,
    pub(super) material: Material<'a>,
    /// Shapes need none.
    pub(super) texture: Option<&'t Texture>,
    pub(super) shading: Shading,
    /// How many each instance draws.
    pub(super) triangles: u32,
    /// Whether it has only ordinary meshes and pictures.
    pub(super) is_lean: bool,
}

pub(super) struct CommandList<'a> {
    gpu: &'a Gpu,
    target: &'a TargetInfo,
    pipelines: &'a mut Pipelines,
    bind_groups: &'a mut BindGroups,
    commands: &'a mut Vec<Command>,
    uniforms: &'a mut Uniforms,
    stats: &'a mut Stats,
    max_buffer_bytes: usize,
    set: AlreadySet<'a>,
}

#[derive(Default)]
struct AlreadySet<'a> {
    pipeline: Option<PipelineKey>,
    texture: Option<(Option<u64>, Sampler)>,
    /// With a retained batch's own geometry.
    globals: Option<(Globals, Option<wgpu::TextureView>)>,
    effect: Option<(&'a Effect, &'a [u8])>,
    instances: Option<Buffer>,
    scissor: Option<Rect>,
    blend_constant: Option<Color>,
    stencil_reference: Option<u8>,
}

/// Stores `new`, and says whether it differs from what was there.
fn changed<T: PartialEq + Clone>(old: &mut Option<T>, new: &T) -> bool {
    let differs = old.as_ref() != Some(new);
    if differs {
        *old = Some(new.clone());
    }
    differs
}

impl<'a> CommandList<'a> {
    pub(super) fn new(
        gpu: &'a Gpu,
        target: &'a TargetInfo,
        pipelines: &'a mut Pipelines,
        bind_groups: &'a mut BindGroups,
        commands: &'a mut Vec<Command>,
        uniforms: &'a mut Uniforms,
        stats: &'a mut Stats,
    ) -> Result<Self> {
        let (max_buffer_bytes, set) = (gpu.max_buffer_bytes()?, AlreadySet::default());
        Ok(Self {
            gpu,
            target,
            pipelines,
            bind_groups,
            commands,
            uniforms,
            stats,
            max_buffer_bytes,
            set,
        })
    }

    fn bind(&mut self, call: &DrawCall<'a, '_>, stored: Option<&Stored>) -> Result<()> {
        let DrawCall { state, material, texture, shading, .. } = call;
        let mut globals = state.globals;
        if let Some(texture) = texture {
            globals.switches |= when(texture.encoding().linear, switch::LINEAR_TEXELS)
                | when(texture.encoding().straight, switch::STRAIGHT_TEXELS);
            globals.last_level = texture.last_mip_level() as f32;
        }
        let texels = texture.map_or(Texels::Plain, |texture| texels_of(texture, state.sampler));
        let program = material.effect.map(|(effect, _)| effect.program());
        let style = (shading.shader, texels, state.sampler);
        let key = PipelineKey::new(self.target, state.fixed, material.blend, style, program)
            .lean(call.is_lean && state.least_shader == Shader::Plain)
            .moving(stored.is_some_and(|stored| stored.moves));
        if changed(&mut self.set.pipeline, &key) {
            self.commands.push(Command::Pipeline(self.pipelines.get(key, program)?));
        }
        let geometry = stored.and_then(Stored::geometry);
        if changed(&mut self.set.globals, &(globals, geometry.cloned())) {
            self.bind_uniforms(group::GLOBALS, bytemuck::bytes_of(&globals), geometry)?;
        }
        if changed(&mut self.set.texture, &(texture.map(Texture::id), state.device_sampler)) {
            let (layout, before) = (&self.pipelines.texture_layout, self.bind_groups.len());
            let group = self.bind_groups.get(self.gpu, layout, *texture, state.device_sampler)?;
            self.stats.bind_groups_created += self.bind_groups.len() - before;
            self.commands.push(Command::Textures(group::TEXTURES, group));
        }
        if let Some((effect, bytes)) =
            material.effect.filter(|effect| changed(&mut self.set.effect, effect))
        {
            self.bind_uniforms(group::EFFECT_UNIFORMS, bytes, None)?;
            let group = effect.group();
            self.commands
                .extend(group.map(|group| Command::Textures(group::EFFECT_TEXTURES, group)));
        }
        if changed(&mut self.set.scissor, &state.scissor) {
            self.commands.push(Command::Scissor(state.scissor));
        }
        let constant = material.blend.used_constant();
        let constant = constant.filter(|color| changed(&mut self.set.blend_constant, color));
        self.commands.extend(constant.map(Command::BlendConstant));
        let reference =
            state.stencil_reference.filter(|value| changed(&mut self.set.stencil_reference, value));
        self.commands.extend(reference.map(Command::StencilReference));
        Ok(())
    }

    /// The instances are a retained batch's, or else this prepare's for the call's stride.
    pub(super) fn draw(
        &mut self,
        call: &DrawCall<'a, '_>,
        stored: Option<&Stored>,
        instances: Range<usize>,
        reason: BreakReason,
    ) -> Result<()> {
        if call.state.scissor.is_empty() {
            return Ok(());
        }
        let moves = stored.is_some_and(|stored| stored.moves);
        self.bind(call, stored)?;
        let Shading { shader, quads, pixels, .. } = call.shading;
        // The other shaders draw strips.
        let vertices = if shader == Shader::Meshes { 3 * call.triangles } else { 4 };
        self.stats.sprites += quads;
        self.stats.pixels += pixels as u64;
        let mut parts =
            split_at_multiples(instances, self.max_buffer_bytes / shader.stride_if(moves))
                .peekable();
        while let Some((number, part)) = parts.next() {
            let buffer = match stored {
                Some(stored) => Buffer::Retained(stored.buffers[number].clone()),
                None => Buffer::Uploaded { stream: stream_of(shader), number },
            };
            if changed(&mut self.set.instances, &buffer) {
                self.commands.push(Command::Instances(buffer));
            }
            self.commands.push(Command::Draw(vertices, part.start as u32..part.end as u32));
            let reason = if parts.peek().is_some() { BreakReason::BufferFull } else { reason };
            self.stats.breaks[reason as usize] += 1;
            self.stats.shaders[shader as usize] += 1;
        }
        Ok(())
    }

    fn bind_uniforms(
        &mut self,
        number: u32,
        bytes: &[u8],
        geometry: Option<&wgpu::TextureView>,
    ) -> Result<()> {
        self.commands
            .push(Command::Uniforms(self.uniforms.push(self.gpu, number, bytes, geometry)?));
        Ok(())
    }
}
