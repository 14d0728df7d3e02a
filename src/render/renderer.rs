//! The renderer: what is kept from frame to frame.

use super::bind_groups::BindGroups;
use super::pipelines::{FixedState, PipelineKey, Pipelines};
use super::prepare::{self, Steps};
use super::spare_targets::SpareTargets;
use super::staging::Staging;
use super::state::least_shader;
use super::{Prepared, RendererUsage, Stats, check};
use crate::base::{Color, Result};
use crate::batch::{Segment, SpriteBatch};
use crate::gpu::shader::Texels;
use crate::gpu::{BatchOptions, Effect, Gpu, Pool, RenderTarget, TargetInfo, held, registry};
use crate::quad::Shader;

/// Draws batches, in a host's render pass or into a [`RenderTarget`].
///
/// It keeps pipelines, upload memory and a pool of textures, so make one and keep it. It can be used any
/// number of times in a frame, for any number of targets.
pub struct Renderer {
    pub(super) gpu: Gpu,
    pub(super) pool: Pool,
    pub(super) pipelines: Pipelines,
    pub(super) bind_groups: BindGroups,
    pub(super) staging: Staging,
    pub(super) steps: Steps,
    spare_targets: SpareTargets,
    /// The count of dropped textures and effects when the caches were last swept.
    drops: u64,
    /// For [`draw`](Self::draw).
    prepared: Prepared,
}

impl Renderer {
    /// A renderer for the textures and targets of this `Gpu`.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            pool: Pool::default(),
            pipelines: Pipelines::new(gpu),
            bind_groups: BindGroups::default(),
            staging: Staging::default(),
            steps: Steps::default(),
            spare_targets: SpareTargets::default(),
            drops: 0,
            prepared: Prepared::new(),
        }
    }

    /// Sorts and uploads the batches, in order, so that `prepared` can draw them in a pass.
    ///
    /// The upload is recorded in `encoder`, which the caller submits as usual. The batches may be
    /// cleared as soon as this returns. Textures that are new to the pool are copied in a submit of
    /// our own, which has none of the caller's commands.
    ///
    /// # Errors
    /// If the target cannot be drawn into, or a batch asks for what cannot be done: a texture from
    /// another `Gpu`, a target drawn into itself, a stencil test with no stencil buffer, uniforms
    /// of the wrong size, or too long a text. `prepared` then draws nothing.
    pub fn prepare<'a>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        batches: impl IntoIterator<Item = &'a SpriteBatch, IntoIter: Clone>,
        target: &TargetInfo,
        prepared: &mut Prepared,
    ) -> Result<()> {
        let batches = batches.into_iter();
        batches.clone().try_for_each(SpriteBatch::check).inspect_err(|_| prepared.clear())?;
        held::release();
        self.prepare_segments(encoder, batches.flat_map(SpriteBatch::segments), target, prepared)
    }

    pub(crate) fn prepare_segments<'a>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        segments: impl Iterator<Item = Segment<'a>> + Clone,
        target: &TargetInfo,
        prepared: &mut Prepared,
    ) -> Result<()> {
        self.spare_targets.age();
        self.sweep();
        if prepared.gpu.as_ref() != Some(&self.gpu) {
            *prepared = Prepared { gpu: Some(self.gpu.clone()), ..Prepared::new() };
        }
        prepared.clear();
        prepared.target = Some(*target);
        prepare::prepare(self, encoder, segments, target, prepared)
            .inspect(|()| self.gpu.expect_submit())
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
    /// target, whatever it draws, so that no frame has to. That is up to 17. A retained batch that
    /// moves has its own, which is compiled when it is first drawn.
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
        let least = least_shader(&options).max(effect.map_or(Shader::Plain, |_| Shader::Rich));
        for texels in Texels::ALL {
            for shader in Shader::ALL.into_iter().filter(|&s| s >= least.max(texels.least_shader()))
            {
                let style = (shader, texels, options.sampler);
                let key = PipelineKey::new(target, fixed, options.blend, style, program);
                self.pipelines.get(key, program)?;
                self.pipelines.get(key.lean(least == Shader::Plain), program)?;
            }
        }
        Ok(())
    }

    /// A target that nothing else holds, with any contents.
    #[cfg(any(feature = "window", feature = "effects"))]
    pub(crate) fn lend_target(
        &mut self,
        size: glam::UVec2,
        options: crate::gpu::RenderTargetOptions,
    ) -> Result<RenderTarget> {
        self.spare_targets.lend(&self.gpu, size, options)
    }

    /// What it is holding on to.
    pub fn usage(&self) -> RendererUsage {
        RendererUsage {
            pipelines: self.pipelines.len(),
            bind_groups: self.bind_groups.len(),
            staging_bytes: self.staging.bytes(),
            pool_bytes: self.pool.bytes(),
            pooled_textures: self.pool.len(),
            spare_targets: self.spare_targets.len(),
        }
    }

    /// Gives back the memory that it keeps for its largest frame so far, and its pool, but not its
    /// pipelines. A [`SpriteBatch`] and a [`Prepared`] give theirs back when they are dropped.
    pub fn release_memory(&mut self) {
        (self.staging, self.steps, self.pool, self.bind_groups, self.prepared) = Default::default();
        self.spare_targets = SpareTargets::default();
    }

    /// Lets go of what it keeps for textures and effects that have been dropped.
    fn sweep(&mut self) {
        let drops = registry::drops();
        if std::mem::replace(&mut self.drops, drops) != drops {
            self.bind_groups.sweep();
            self.pipelines.sweep();
            self.pool.sweep();
        }
    }
}

impl std::fmt::Debug for Renderer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Renderer").field("usage", &self.usage()).finish_non_exhaustive()
    }
}
