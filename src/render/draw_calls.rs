//! Makes a draw call of each run. A run joins the one before it, of another segment, where it can.

use super::BreakReason;
use super::commands::{CommandList, DrawCall, Source};
use super::state::BeginState;
use super::table::Table;
use crate::base::Result;
use crate::batch::{Segment, Stored};
use crate::gpu::Texture;
use crate::quad::{Binding, Run};
use std::ops::Range;

pub(super) struct DrawCalls<'a> {
    list: CommandList<'a>,
    /// The last one, which later runs may still join, with its instances.
    open: Option<(DrawCall<'a, 'a>, Range<usize>)>,
}

impl<'a> DrawCalls<'a> {
    pub(super) fn new(list: CommandList<'a>) -> Self {
        Self { list, open: None }
    }

    /// `uploaded` is where the run's instances are.
    pub(super) fn add(
        &mut self,
        segment: &Segment<'a>,
        state: &BeginState,
        run: &Run,
        uploaded: Range<usize>,
        table: &mut Table,
    ) -> Result<()> {
        let next = draw_call(segment, state, run, |number| segment.textures.get(number as usize));
        if let Some((open, instances)) = &mut self.open {
            match join(open, &next) {
                Ok(()) => {
                    instances.end = uploaded.end;
                    return Ok(());
                }
                Err(reason) => self.close(reason, table)?,
            }
        }
        self.open = Some((next, uploaded));
        Ok(())
    }

    pub(super) fn add_retained(
        &mut self,
        segment: &Segment<'a>,
        stored: &Stored,
        state: &BeginState,
        runs: &[Run],
        table: &mut Table,
    ) -> Result<()> {
        for run in runs {
            self.close(BreakReason::Retained, table)?;
            let call = draw_call(segment, state, run, |number| stored.texture(number));
            self.list.bind(&call, table)?;
            self.list.draw(Source::Retained(stored), run.places.clone(), BreakReason::Retained);
        }
        Ok(())
    }

    pub(super) fn finish(mut self, table: &mut Table) -> Result<()> {
        self.close(BreakReason::End, table)
    }

    fn close(&mut self, reason: BreakReason, table: &mut Table) -> Result<()> {
        if let Some((call, instances)) = self.open.take() {
            self.list.bind(&call, table)?;
            self.list.draw(Source::Uploaded(call.shading.shader), instances, reason);
        }
        Ok(())
    }
}

fn draw_call<'a, 't>(
    segment: &Segment<'a>,
    state: &BeginState,
    run: &Run,
    texture: impl FnOnce(u32) -> Option<&'t Texture>,
) -> DrawCall<'a, 't> {
    let binding = match run.binding {
        Binding::Nothing => Binding::Nothing,
        Binding::Pool => Binding::Pool,
        Binding::Texture(number) => texture(number).map_or(Binding::Nothing, Binding::Texture),
    };
    DrawCall {
        state: *state,
        material: segment.material(run.material),
        binding,
        shading: run.shading,
    }
}

/// Makes `open` serve `next` too, or says why it cannot.
fn join<'t>(open: &mut DrawCall<'_, 't>, next: &DrawCall<'_, 't>) -> Result<(), BreakReason> {
    let stride = |call: &DrawCall<'_, '_>| call.shading.shader.stride();
    if open.material.effect != next.material.effect {
        return Err(BreakReason::Effect);
    } else if open.material.blend.effective() != next.material.blend.effective() {
        return Err(BreakReason::Blend);
    } else if let Some(reason) = open.state.difference(&next.state) {
        return Err(reason);
    } else if !open.binding.suits(&next.binding) {
        return Err(BreakReason::Texture);
    }
    let both = open.shading.join(next.shading).filter(|_| stride(open) == stride(next));
    open.shading = both.ok_or(BreakReason::Shader)?;
    open.binding.include(next.binding);
    Ok(())
}
