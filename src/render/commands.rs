//! Lists a draw call's commands, leaving out the state that is already set.

use super::bind_groups::BindGroups;
use super::pipelines::{PipelineKey, Pipelines};
use super::prepared::{Buffer, Command};
use super::state::{BeginState, texels_of};
use super::table::Table;
use super::uniforms::Uniforms;
use super::upload::stream_of;
use super::view::Globals;
use super::{BreakReason, Stats};
use crate::base::{Color, Rect, Result};
use crate::batch::{Material, Stored};
use crate::gpu::shader::{Texels, group, switch};
use crate::gpu::{Effect, Gpu, Sampler, TargetInfo, Texture, split_into_buffers};
use crate::quad::flag::when;
use crate::quad::{Binding, Shader, Shading};
use std::ops::Range;

/// All that is set up for some quads. Its texture may be borrowed for less long than the rest.
pub(super) struct DrawCall<'a, 't> {
    pub(super) state: BeginState,
    pub(super) material: Material<'a>,
    pub(super) binding: Binding<&'t Texture>,
    pub(super) shading: Shading,
}

/// The buffers that instances are read from.
pub(super) enum Source<'a> {
    /// This prepare's, for this shader's stride.
    Uploaded(Shader),
    Retained(&'a Stored),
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
    texture: Option<(Binding<u64>, Sampler)>,
    globals: Option<Globals>,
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

    pub(super) fn bind(&mut self, call: &DrawCall<'a, '_>, table: &mut Table) -> Result<()> {
        let DrawCall { state, material, binding, shading } = call;
        let mut globals = state.globals;
        let (texels, id) = match *binding {
            Binding::Nothing => (Texels::Own, Binding::Nothing),
            Binding::Pool => (Texels::Pooled, Binding::Pool),
            Binding::Texture(texture) => {
                globals.switches |= when(texture.encoding().linear, switch::LINEAR_TEXELS)
                    | when(texture.encoding().straight, switch::STRAIGHT_TEXELS);
                globals.last_level = texture.last_mip_level() as f32;
                (texels_of(texture, state.sampler), Binding::Texture(texture.id()))
            }
        };
        let program = material.effect.map(|(effect, _)| effect.program());
        let style = (shading.shader, texels, state.sampler);
        let key = PipelineKey::new(self.target, state.fixed, material.blend, style, program);
        if changed(&mut self.set.pipeline, &key) {
            self.commands.push(Command::Pipeline(self.pipelines.get(key, program)?));
        }
        if changed(&mut self.set.globals, &globals) {
            self.bind_uniforms(group::GLOBALS, bytemuck::bytes_of(&globals))?;
        }
        if changed(&mut self.set.texture, &(id, state.device_sampler)) {
            let layout = self.pipelines.texture_layout(texels);
            let (group, is_new) =
                self.bind_groups.get(self.gpu, layout, *binding, state.device_sampler, table)?;
            self.stats.bind_groups_created += usize::from(is_new);
            self.commands.push(Command::Textures(group::TEXTURES, group));
        }
        if let Some((effect, bytes)) =
            material.effect.filter(|effect| changed(&mut self.set.effect, effect))
        {
            self.bind_uniforms(group::EFFECT_UNIFORMS, bytes)?;
            let group = effect.group().cloned();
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

    pub(super) fn draw(
        &mut self,
        source: Source<'_>,
        instances: Range<usize>,
        reason: BreakReason,
    ) {
        let per_buffer = match source {
            Source::Uploaded(shader) => self.max_buffer_bytes / shader.stride(),
            Source::Retained(stored) => stored.per_buffer,
        };
        self.stats.sprites += instances.len();
        let mut parts = split_into_buffers(instances, per_buffer).peekable();
        while let Some((number, part)) = parts.next() {
            let buffer = match source {
                Source::Uploaded(shader) => Buffer::Uploaded { stream: stream_of(shader), number },
                Source::Retained(stored) => Buffer::Retained(stored.buffers[number].clone()),
            };
            if changed(&mut self.set.instances, &buffer) {
                self.commands.push(Command::Instances(buffer));
            }
            self.commands.push(Command::Draw(part.start as u32..part.end as u32));
            self.stats.breaks[parts.peek().map_or(reason, |_| BreakReason::BufferFull) as usize] +=
                1;
        }
    }

    fn bind_uniforms(&mut self, number: u32, bytes: &[u8]) -> Result<()> {
        self.commands.push(Command::Uniforms(number, self.uniforms.push(self.gpu, bytes)?));
        Ok(())
    }
}
