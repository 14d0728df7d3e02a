//! The renderer: what is kept from frame to frame.

use super::bind_groups::BindGroups;
use super::commands::{CommandList, uniform_budget};
use super::draw_calls::{DrawCalls, usable_slots};
use super::pipelines::{FixedState, PipelineKey, Pipelines, level_for};
use super::staging::Staging;
use super::stream::Writer;
use super::{Prepared, RendererUsage, Stats, check};
use crate::base::{Color, Result};
use crate::batch::plan::Planner;
use crate::batch::{Retained, SpriteBatch, Traits};
use crate::gpu::shader::Level;
use crate::gpu::{BatchOptions, Effect, Gpu, RenderTarget, TargetInfo, Texture, registry};
use crate::quad::instance::stride;
use std::ops::Range;
use wgpu::BufferUsages;

/// Draws batches, in a host's render pass or into a [`RenderTarget`].
///
/// It keeps pipelines, bind groups and upload memory, so make one and keep it. It can be used any
/// number of times in a frame, for any number of targets.
pub struct Renderer {
    gpu: Gpu,
    slots: usize,
    pipelines: Pipelines,
    bind_groups: BindGroups,
    staging: Staging,
    planner: Planner,
    visible: Vec<Range<usize>>,
    placeholder: Option<Texture>,
    /// The count of dropped textures and effects when the caches were last swept.
    drops: u64,
    /// For [`draw`](Self::draw).
    prepared: Prepared,
}

impl Renderer {
    /// A renderer that binds up to eight textures to a draw call.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            slots: 8,
            pipelines: Pipelines::new(gpu),
            bind_groups: BindGroups::default(),
            staging: Staging::default(),
            planner: Planner::default(),
            visible: Vec::new(),
            placeholder: None,
            drops: 0,
            prepared: Prepared::new(),
        }
    }

    /// Sets how many textures a draw call may bind, which is rounded down to 1, 2, 4, 8 or 16 and
    /// to the device's limit. More slots mean fewer draw calls, but a software rasteriser pays for
    /// each slot in every pixel. No pixel changes. A [`Retained`] always uses up to eight.
    pub fn set_texture_slots(&mut self, slots: usize) {
        self.slots = slots;
    }

    /// Sorts and uploads the batches, in order, so that `prepared` can draw them in a pass.
    ///
    /// The upload is recorded in `encoder`, which the caller submits as usual. Nothing else is
    /// submitted, and the batches may be cleared as soon as this returns.
    ///
    /// # Errors
    /// If the target cannot be drawn into, or a batch asks for what cannot be done: a texture from
    /// another `Gpu`, a target drawn into itself, a repeating sampler on a region, a stencil test
    /// with no stencil buffer, uniforms of the wrong size, or too long a text. `prepared` then
    /// draws nothing.
    pub fn prepare<'a>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        batches: impl IntoIterator<Item = &'a SpriteBatch, IntoIter: Clone>,
        target: &TargetInfo,
        prepared: &mut Prepared,
    ) -> Result<()> {
        let mut batches = batches.into_iter();
        prepared.clear();
        self.reserve(&mut batches.clone(), target, prepared)
            .and_then(|bytes| self.upload(encoder, &mut batches, target, prepared, bytes))
            .inspect_err(|_| prepared.clear())
    }

    /// Draws the batches, in order, into a target, and submits that. With a colour it clears first.
    ///
    /// # Errors
    /// As [`prepare`](Self::prepare). The target is then unchanged.
    pub fn draw<'a>(
        &mut self,
        batches: impl IntoIterator<Item = &'a SpriteBatch, IntoIter: Clone>,
        target: &RenderTarget,
        clear: Option<Color>,
    ) -> Result<Stats> {
        self.gpu.check_owns(target.gpu(), target)?;
        let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
        let mut prepared = std::mem::take(&mut self.prepared);
        let result = self.prepare(&mut encoder, batches, &target.info(), &mut prepared).map(|()| {
            prepared.render(&mut target.begin_pass(&mut encoder, clear));
            self.gpu.queue().submit([encoder.finish()]);
            prepared.stats()
        });
        prepared.clear();
        self.prepared = prepared;
        result
    }

    /// Compiles every pipeline that a `begin` with these options and this effect can need on this
    /// target, whatever it draws, so that no frame has to. That is up to 21 with eight slots.
    ///
    /// # Errors
    /// If the options or the effect cannot be used on the target.
    pub fn compile(
        &mut self,
        options: BatchOptions,
        effect: Option<&Effect>,
        target: &TargetInfo,
    ) -> Result<()> {
        target.check(&self.gpu)?;
        check::options(&options, target)?;
        effect.map_or(Ok(()), |effect| self.gpu.check_owns(&effect.program().gpu, effect))?;
        let (fixed, program) = (FixedState::new(&options, target), effect.map(Effect::program));
        let slots = usable_slots(
            &self.gpu,
            self.slots.max(Retained::SLOTS),
            program.map_or(0, |program| program.textures.len()),
        );
        let least = level_for(&options, Traits::default(), target);
        for slots in (0..=slots.ilog2()).map(|power| 1 << power) {
            for level in [Level::Bare, Level::Plain, Level::Rich, Level::HostTexels]
                .map(|level| level.max(least))
            {
                for has_extras in [false, true] {
                    self.pipelines.get(
                        PipelineKey::new(target, fixed, level, slots, has_extras, program),
                        program,
                    );
                }
            }
        }
        Ok(())
    }

    /// What it is holding on to.
    pub fn usage(&self) -> RendererUsage {
        RendererUsage {
            pipelines: self.pipelines.len(),
            bind_groups: self.bind_groups.len(),
            staging_bytes: self.staging.bytes(),
        }
    }

    /// Gives back the memory that it keeps for its largest frame so far, but not its pipelines. A
    /// [`SpriteBatch`] and a [`Prepared`] give theirs back when they are dropped.
    pub fn release_memory(&mut self) {
        (self.staging, self.planner, self.visible, self.bind_groups, self.prepared) =
            Default::default();
    }

    /// Checks everything, and makes room. Returns the most bytes that the instances can take.
    fn reserve(
        &mut self,
        batches: &mut dyn Iterator<Item = &SpriteBatch>,
        target: &TargetInfo,
        prepared: &mut Prepared,
    ) -> Result<usize> {
        let drops = registry::drops();
        if std::mem::replace(&mut self.drops, drops) != drops {
            self.bind_groups.sweep();
            self.pipelines.sweep();
        }
        target.check(&self.gpu)?;
        let (mut instance_bytes, mut uniform_bytes) = (0, 0);
        for batch in batches {
            batch.check()?;
            for segment in batch.segments() {
                check::segment(&self.gpu, &segment, target)?;
                // A change of stride skips less than one instance, on the way in and on the way out.
                let count = segment.instances.len() + 2 * usize::from(segment.has_extras());
                instance_bytes += count * stride(segment.has_extras());
                uniform_bytes += uniform_budget(segment.effect.map(|(_, bytes)| bytes.len()));
            }
        }
        if prepared.gpu.as_ref() != Some(&self.gpu) {
            *prepared = Prepared { gpu: Some(self.gpu.clone()), ..Prepared::new() };
        }
        prepared.target = Some(*target);
        prepared.instances.reserve(&self.gpu, BufferUsages::VERTEX, instance_bytes)?;
        if prepared.uniforms.reserve(&self.gpu, BufferUsages::UNIFORM, uniform_bytes)? {
            prepared.uniform_groups.clear();
        }
        Ok(instance_bytes)
    }

    fn upload(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        batches: &mut dyn Iterator<Item = &SpriteBatch>,
        target: &TargetInfo,
        prepared: &mut Prepared,
        instance_bytes: usize,
    ) -> Result<()> {
        let Self { gpu, pipelines, bind_groups, staging, planner, visible, placeholder, .. } = self;
        let Prepared {
            commands, stats, instances, uniforms, uniform_bytes, uniform_groups, ..
        } = prepared;
        let placeholder = match placeholder {
            Some(texture) => texture,
            None => placeholder.insert(Texture::from_rgba(gpu, 1, 1, &[255; 4])?),
        };
        let created = bind_groups.created;
        let set = Default::default();
        let mut draw_calls = DrawCalls {
            list: CommandList {
                gpu,
                target,
                pipelines,
                bind_groups,
                commands,
                stats,
                uniforms,
                uniform_bytes,
                uniform_groups,
                set,
            },
            writer: Writer::new(gpu, staging, encoder, instances, instance_bytes),
            instances,
            planner,
            visible,
            placeholder,
            slots: self.slots,
            open: None,
        };
        for segment in batches.flat_map(SpriteBatch::segments) {
            draw_calls.add(&segment)?;
        }
        stats.sprite_bytes = draw_calls.finish();
        stats.bind_groups_created = bind_groups.created - created;

        let mut writer = Writer::new(gpu, staging, encoder, uniforms, uniform_bytes.len());
        writer.append(1, 0..uniform_bytes.len(), |range, mut out| {
            out.copy_from_slice(&uniform_bytes[range])
        })?;
        stats.uniform_bytes = writer.finish();
        Ok(())
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("usage", &self.usage()).finish_non_exhaustive()
    }
}
