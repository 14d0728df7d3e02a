//! Uploads each segment's stretches, and joins neighbours into as few draw calls as can be.

use super::BreakReason;
use super::commands::CommandList;
use super::pass_state::PassState;
use super::pipelines::{MAX_SLOTS, level_for};
use super::stream::{Stream, Writer};
use crate::base::{Bounds, Result};
use crate::batch::plan::Planner;
use crate::batch::{Retained, Segment};
use crate::gpu::buffers::split_at_multiples;
use crate::gpu::shader::Level;
use crate::gpu::{Gpu, Texture};
use crate::quad::instance::stride;
use std::ops::Range;

/// The slots that are left of `wanted` beside an effect's textures: a power of two.
pub(super) fn usable_slots(gpu: &Gpu, wanted: usize, effect_textures: usize) -> usize {
    let limit = gpu.limits().max_sampled_textures_per_shader_stage as usize;
    1 << wanted.min(limit.saturating_sub(effect_textures)).clamp(1, MAX_SLOTS).ilog2()
}

pub(super) struct DrawCalls<'a> {
    pub(super) list: CommandList<'a>,
    pub(super) writer: Writer<'a>,
    pub(super) instances: &'a Stream,
    pub(super) planner: &'a mut Planner,
    pub(super) visible: &'a mut Vec<Range<usize>>,
    /// Bound where there are only shapes.
    pub(super) placeholder: &'a Texture,
    pub(super) slots: usize,
    pub(super) open: Option<DrawCall<'a>>,
}

/// A draw call that later sprites may still join.
pub(super) struct DrawCall<'a> {
    state: PassState<'a>,
    level: Level,
    textures: [&'a Texture; MAX_SLOTS],
    taken: usize,
    has_long_run: bool,
    /// In strides from the stream's start.
    instances: Range<usize>,
}

impl<'a> DrawCall<'a> {
    fn slot_of(&self, index: u32) -> Option<usize> {
        self.textures[..self.taken].iter().position(|texture| texture.index() == index)
    }

    /// Why a stretch with these texture indices cannot join, if it cannot.
    fn refusal(&self, indices: &[u32], is_long: bool, slots: usize) -> Option<BreakReason> {
        let needed =
            self.taken + indices.iter().filter(|&&index| self.slot_of(index).is_none()).count();
        if needed > 1 && (is_long || self.has_long_run) {
            Some(BreakReason::LongRun)
        } else {
            (needed > slots).then_some(BreakReason::TextureSlots)
        }
    }
}

impl<'a> DrawCalls<'a> {
    pub(super) fn add(&mut self, segment: &Segment<'a>) -> Result<()> {
        let Some(state) = PassState::new(segment, self.list.target) else { return Ok(()) };
        if let Some((retained, clip)) = segment.retained {
            let level = level_for(segment.options, retained.traits(), self.list.target);
            self.add_retained(
                retained,
                &state,
                if *clip == Bounds::EVERYWHERE { level } else { Level::Rich },
            );
            return Ok(());
        }
        if let Some(reason) = self.open.as_ref().and_then(|open| open.state.difference(&state)) {
            self.close(reason);
        }
        let effect_textures =
            segment.effect.map_or(0, |(effect, _)| effect.program().textures.len());
        let slots = segment.limit_slots(usable_slots(self.list.gpu, self.slots, effect_textures));
        let level = level_for(segment.options, segment.traits, self.list.target);
        self.planner.plan(segment, slots, state.view);

        for number in 0..self.planner.stretch_count() {
            let (stretch, indices) = self.planner.stretch(number);
            let (places, is_long) = (stretch.places.clone(), stretch.is_long);
            if let Some(reason) =
                self.open.as_ref().and_then(|open| open.refusal(indices, is_long, slots))
            {
                self.close(reason);
            }
            let open = self.open.get_or_insert(DrawCall {
                state,
                level: Level::Bare,
                textures: [self.placeholder; MAX_SLOTS],
                taken: 0,
                has_long_run: false,
                instances: 0..0,
            });
            self.planner.assign_slots(number, |index| {
                open.slot_of(index).unwrap_or_else(|| {
                    open.textures[open.taken] = segment.texture(index);
                    open.taken += 1;
                    open.taken - 1
                })
            });
            let first =
                self.writer.append(stride(state.has_extras), places.clone(), |places, out| {
                    self.planner.write(segment, places, is_long, out);
                })?;
            let start = if open.instances.is_empty() { first } else { open.instances.start };
            open.instances = start..first + places.len();
            open.level = open.level.max(level);
            open.has_long_run |= is_long;
        }
        Ok(())
    }

    /// Returns the bytes uploaded.
    pub(super) fn finish(mut self) -> usize {
        self.close(BreakReason::End);
        self.writer.finish()
    }

    fn add_retained(&mut self, retained: &'a Retained, state: &PassState<'a>, level: Level) {
        self.close(BreakReason::Retained);
        let mut bound = None;
        retained.visible(state.view, self.visible, |textures, buffer, instances| {
            if bound.replace(textures) != Some(textures) {
                let mut slots = [self.placeholder; MAX_SLOTS];
                slots.iter_mut().zip(textures).for_each(|(slot, texture)| *slot = texture);
                self.list.bind(state, level, &slots[..textures.len().max(1)]);
            }
            self.list.draw(buffer, instances, BreakReason::Retained);
        });
    }

    fn close(&mut self, reason: BreakReason) {
        let Some(open) = &self.open else { return };
        self.list.bind(&open.state, open.level, &open.textures[..open.taken.max(1)]);
        let per_page = self.instances.page_size / stride(open.state.has_extras);
        for part in split_at_multiples(open.instances.clone(), per_page) {
            let (page, first) = (part.start / per_page, (part.start % per_page) as u32);
            let reason =
                if part.end < open.instances.end { BreakReason::BufferFull } else { reason };
            self.list.draw(&self.instances.pages[page], first..first + part.len() as u32, reason);
        }
        self.open = None;
    }
}
