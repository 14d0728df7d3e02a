//! Lists a draw call's commands, leaving out the state that is already set.

use super::bind_groups::{self, BindGroups};
use super::pass_state::{Globals, PassState};
use super::pipelines::{PipelineKey, Pipelines};
use super::prepared::Command;
use super::stream::Stream;
use super::{BreakReason, Stats};
use crate::base::{Color, Rect};
use crate::gpu::shader::{Level, group};
use crate::gpu::{Effect, Gpu, TargetInfo, Texture};
use std::ops::Range;

/// The offset alignment that every device accepts.
const UNIFORM_ALIGNMENT: usize = 256;

/// The most uniform bytes that a segment with this many for its effect can add.
pub(super) fn uniform_budget(effect_bytes: Option<usize>) -> usize {
    // An effect's may have to skip the end of a page.
    UNIFORM_ALIGNMENT
        + effect_bytes.map_or(0, |bytes| 2 * bytes.max(1).next_multiple_of(UNIFORM_ALIGNMENT))
}

pub(super) struct CommandList<'a> {
    pub(super) gpu: &'a Gpu,
    pub(super) target: &'a TargetInfo,
    pub(super) pipelines: &'a mut Pipelines,
    pub(super) bind_groups: &'a mut BindGroups,
    pub(super) commands: &'a mut Vec<Command>,
    pub(super) stats: &'a mut Stats,
    pub(super) uniforms: &'a Stream,
    pub(super) uniform_bytes: &'a mut Vec<u8>,
    pub(super) uniform_groups: &'a mut Vec<((usize, usize), wgpu::BindGroup)>,
    pub(super) set: AlreadySet<'a>,
}

#[derive(Default)]
pub(super) struct AlreadySet<'a> {
    pipeline: Option<PipelineKey>,
    textures: Option<bind_groups::Key>,
    globals: Option<Globals>,
    effect: Option<(&'a Effect, &'a [u8])>,
    instances: Option<wgpu::Buffer>,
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
    /// Sets up for drawing with at least one texture, in slot order.
    pub(super) fn bind(&mut self, state: &PassState<'a>, level: Level, textures: &[&Texture]) {
        let level = textures.iter().fold(level, |level, texture| {
            level.max(match (texture.needs_conversion(), texture.has_mipmaps()) {
                (true, _) => Level::HostTexels,
                (_, true) => Level::Rich,
                _ => Level::Bare,
            })
        });
        let (slots, program) =
            (textures.len().next_power_of_two(), state.effect.map(|(e, _)| e.program()));
        let key =
            PipelineKey::new(self.target, state.fixed, level, slots, state.has_extras, program);
        if changed(&mut self.set.pipeline, &key) {
            self.commands.push(Command::Pipeline(self.pipelines.get(key, program)));
        }
        if changed(&mut self.set.globals, &state.globals) {
            self.bind_uniforms(group::GLOBALS, bytemuck::bytes_of(&state.globals));
        }
        if changed(&mut self.set.textures, &bind_groups::key(state.sampler, textures)) {
            let layout = self.pipelines.texture_layout(slots);
            let group = self.bind_groups.get(self.gpu, layout, state.sampler, textures);
            self.commands.push(Command::Textures(group::TEXTURES, group));
        }
        if let Some((effect, bytes)) =
            state.effect.filter(|effect| changed(&mut self.set.effect, effect))
        {
            self.bind_uniforms(group::EFFECT_UNIFORMS, bytes);
            let group = effect.group().cloned();
            self.commands
                .extend(group.map(|group| Command::Textures(group::EFFECT_TEXTURES, group)));
        }
        if changed(&mut self.set.scissor, &state.scissor) {
            self.commands.push(Command::Scissor(state.scissor));
        }
        let constant =
            state.blend_constant.filter(|color| changed(&mut self.set.blend_constant, color));
        self.commands.extend(constant.map(Command::BlendConstant));
        let reference =
            state.stencil_reference.filter(|value| changed(&mut self.set.stencil_reference, value));
        self.commands.extend(reference.map(Command::StencilReference));
    }

    pub(super) fn draw(
        &mut self,
        buffer: &wgpu::Buffer,
        instances: Range<u32>,
        reason: BreakReason,
    ) {
        if changed(&mut self.set.instances, buffer) {
            self.commands.push(Command::Instances(buffer.clone()));
        }
        self.stats.sprites += instances.len();
        self.stats.breaks[reason as usize] += 1;
        self.commands.push(Command::Draw(instances));
    }

    fn bind_uniforms(&mut self, number: u32, bytes: &[u8]) {
        let (size, page_size) = (bytes.len().max(1).next_multiple_of(16), self.uniforms.page_size);
        let mut start = self.uniform_bytes.len().next_multiple_of(UNIFORM_ALIGNMENT);
        if start % page_size + size > page_size {
            start = start.next_multiple_of(page_size);
        }
        self.uniform_bytes.resize(start + size, 0);
        self.uniform_bytes[start..][..bytes.len()].copy_from_slice(bytes);

        let key = (start / page_size, size);
        let place =
            self.uniform_groups.iter().rposition(|(known, _)| *known == key).unwrap_or_else(|| {
                let buffer = &self.uniforms.pages[key.0];
                let binding = wgpu::BufferBinding {
                    buffer,
                    offset: 0,
                    size: wgpu::BufferSize::new(size as u64),
                };
                let group = self.gpu.device().create_bind_group(&wgpu::BindGroupDescriptor {
                    label: Some("spritebatch"),
                    layout: &self.pipelines.uniform_layout,
                    entries: &[wgpu::BindGroupEntry {
                        binding: 0,
                        resource: wgpu::BindingResource::Buffer(binding),
                    }],
                });
                self.uniform_groups.push((key, group));
                self.uniform_groups.len() - 1
            });
        self.commands.push(Command::Uniforms(number, place, (start % page_size) as u32));
    }
}
