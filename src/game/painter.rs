//! Keeps a frame's passes in order, and encodes them.

use crate::base::{Color, Rect, Result, Sprite};
use crate::batch::{Segment, SpriteBatch};
use crate::gpu::attachments::Attachments;
use crate::gpu::held::{self, Hold};
use crate::gpu::{
    BatchOptions, Blend, DepthStencil, Gpu, RenderTarget, RenderTargetOptions, TargetInfo, Texture,
    registry,
};
use crate::render::{Prepared, Renderer, Stats};
use glam::UVec2;

/// A target of `None` is the window.
#[derive(Debug, Default)]
struct Pass {
    target: Option<RenderTarget>,
    clear: Option<Color>,
    batch: SpriteBatch,
    /// When it was opened. It follows the writes to textures that were made before then.
    moment: u64,
}

#[derive(Debug)]
pub(super) struct Painter {
    renderer: Renderer,
    prepared: Prepared,
    white: Texture,
    /// Kept from frame to frame, with their memory. This frame has used the first `recorded`.
    passes: Vec<Pass>,
    recorded: usize,
    encoded: usize,
    window_cleared: bool,
    /// From the first draw until the next flush.
    hold: Option<Hold>,
    pub(super) stats: Stats,
}

impl Painter {
    pub(super) fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            renderer: Renderer::new(gpu),
            prepared: Prepared::new(),
            white: Texture::from_rgba(gpu, 1, 1, &[255; 4])?,
            passes: Vec::new(),
            recorded: 0,
            encoded: 0,
            window_cleared: false,
            hold: None,
            stats: Stats::default(),
        })
    }

    pub(super) fn begin_frame(&mut self) {
        self.passes.truncate(self.recorded);
        // The last frame must not keep its textures alive, or its targets from being lent again.
        for pass in &mut self.passes {
            pass.target = None;
            pass.batch.clear();
        }
        (self.recorded, self.encoded, self.window_cleared) = (0, 0, false);
        self.stats = Stats::default();
    }

    /// Lets go of any writes that are still held, as they are if the frame failed.
    pub(super) fn end_frame(&mut self) {
        self.hold = None;
    }

    /// Must be called between frames.
    pub(super) fn release_memory(&mut self) {
        self.renderer.release_memory();
        (self.prepared, self.passes) = Default::default();
    }

    /// The batch that draws next into `target`.
    pub(super) fn batch(&mut self, target: Option<&RenderTarget>) -> &mut SpriteBatch {
        if !self.is_open(target) {
            let first_on_window = target.is_none() && !self.window_cleared;
            self.open(target, first_on_window.then_some(Color::BLACK));
        }
        self.hold.get_or_insert_with(Hold::new);
        &mut self.passes[self.recorded - 1].batch
    }

    pub(super) fn clear(&mut self, target: Option<&RenderTarget>, color: Color) {
        // What is about to be wiped out need not be drawn.
        self.recorded -= usize::from(self.is_open(target));
        self.open(target, Some(color));
        if target.is_some() {
            self.hold.get_or_insert_with(Hold::new);
        }
    }

    /// Clears a part of a target. A pass can only clear all of one, so this is a sprite.
    pub(super) fn fill(
        &mut self,
        target: Option<&RenderTarget>,
        part: Rect,
        color: Color,
        info: &TargetInfo,
    ) {
        let mut options = BatchOptions::new().blend(Blend::OPAQUE);
        if info.depth_stencil.is_some() {
            options = options.depth_stencil(
                DepthStencil::make_mask(0).depth(wgpu::CompareFunction::Always, true),
            );
        }
        let white = self.white.clone();
        self.batch(target).begin(options).draw(&white, Sprite::dest(part).tint(color).depth(1.0));
    }

    /// A target that nothing else holds, which is transparent from this point of the frame on.
    pub(super) fn lend(
        &mut self,
        size: UVec2,
        options: RenderTargetOptions,
    ) -> Result<RenderTarget> {
        let target = self.renderer.lend_target(size, options)?;
        self.clear(Some(&target), Color::TRANSPARENT);
        Ok(target)
    }

    /// Makes a window of what is drawn on next, after the screen was drawn elsewhere.
    pub(super) fn start_window(&mut self) {
        self.window_cleared = false;
    }

    /// Encodes the passes recorded since the last flush. `window` describes the backbuffer.
    pub(super) fn flush(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        backbuffer: &Attachments,
        window: &TargetInfo,
    ) -> Result<()> {
        if !self.window_cleared {
            self.open(None, Some(Color::BLACK));
        }
        let gpu = self.white.gpu();
        let _hold = self.hold.take();
        while self.encoded < self.recorded {
            let Pass { target, clear, batch, moment } = &self.passes[self.encoded];
            self.encoded += 1;
            if let Some(target) = target {
                gpu.check_owns(target.gpu(), target)?;
            }
            let info = target.as_ref().map_or(*window, RenderTarget::info);
            batch.check()?;
            // The pass is cut wherever a texture was written.
            let (mut segments, mut clear, mut next) =
                (batch.segments().peekable(), *clear, Some(*moment));
            while let Some(moment) = next {
                release_writes(gpu, encoder, moment);
                let write = held::next_moment();
                let is_before = |segment: &Segment<'_>| segment.moment <= write;
                let before = segments.clone().take_while(is_before);
                self.renderer.prepare_segments(encoder, before, &info, &mut self.prepared)?;
                self.prepared.render(&mut match target {
                    Some(target) => target.begin_pass(encoder, clear.take()),
                    None => backbuffer
                        .begin_pass(encoder, clear.take().map(|color| info.clear_color(color))),
                });
                self.stats += self.prepared.stats();
                while segments.next_if(is_before).is_some() {}
                next = segments.peek().map(|segment| segment.moment);
            }
        }
        release_writes(gpu, encoder, u64::MAX);
        Ok(())
    }

    fn is_open(&self, target: Option<&RenderTarget>) -> bool {
        let open = self.passes[self.encoded..self.recorded].last();
        open.is_some_and(|pass| pass.target.as_ref() == target)
    }

    fn open(&mut self, target: Option<&RenderTarget>, clear: Option<Color>) {
        if self.recorded == self.passes.len() {
            self.passes.push(Pass::default());
        }
        let pass = &mut self.passes[self.recorded];
        (pass.target, pass.clear, pass.moment) = (target.cloned(), clear, registry::now());
        pass.batch.clear();
        self.recorded += 1;
        self.window_cleared |= target.is_none();
    }
}

/// Puts the writes that were made before a moment after all that has been encoded.
fn release_writes(gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, moment: u64) {
    if held::next_moment() < moment {
        submit(gpu, encoder);
        held::release_before(moment);
    }
}

/// Submits what has been encoded, and starts again.
pub(super) fn submit(gpu: &Gpu, encoder: &mut wgpu::CommandEncoder) {
    let empty = gpu.device().create_command_encoder(&Default::default());
    gpu.queue().submit([std::mem::replace(encoder, empty).finish()]);
}
