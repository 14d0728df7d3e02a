//! Makes a draw call of each run. A run joins the one before it, of another segment, where it can.

use super::BreakReason;
use super::commands::{CommandList, DrawCall};
use super::state::BeginState;
use super::upload::Uploaded;
use crate::base::Result;
use crate::batch::{Segment, Stored};
use crate::gpu::Texture;
use crate::gpu::shader::switch;
use crate::quad::flag::when;
use crate::quad::{Binding, Run};
use std::ops::Range;

pub(super) struct DrawCalls<'a> {
    list: CommandList<'a>,
    /// The pool's.
    page: Option<&'a Texture>,
    /// The last one, which later runs may still join, with its instances.
    open: Option<(DrawCall<'a, 'a>, Range<usize>)>,
}

impl<'a> DrawCalls<'a> {
    pub(super) fn new(list: CommandList<'a>, page: Option<&'a Texture>) -> Self {
        Self { list, page, open: None }
    }

    pub(super) fn add(
        &mut self,
        segment: &Segment<'a>,
        state: &BeginState,
        run: &Run,
        Uploaded { instances: uploaded, triangles, is_lean }: Uploaded,
    ) -> Result<()> {
        let mut next = draw_call(segment, state, (run, triangles), self.page, |number| {
            segment.textures.get(number as usize)
        });
        next.is_lean = is_lean;
        if let Some((open, instances)) = &mut self.open {
            match join(open, &next) {
                Ok(()) => {
                    instances.end = uploaded.end;
                    return Ok(());
                }
                Err(reason) => self.close(reason)?,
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
    ) -> Result<()> {
        for run in runs {
            self.close(BreakReason::Retained)?;
            let call = draw_call(segment, state, (run, stored.triangles), self.page, |number| {
                stored.texture(number)
            });
            self.list.draw(&call, Some(stored), run.places.clone(), BreakReason::Retained)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.close(BreakReason::End)
    }

    fn close(&mut self, reason: BreakReason) -> Result<()> {
        if let Some((call, instances)) = self.open.take() {
            self.list.draw(&call, None, instances, reason)?;
        }
        Ok(())
    }
}

fn draw_call<'a, 't>(
    segment: &Segment<'a>,
    state: &BeginState,
    (run, triangles): (&Run, u32),
    page: Option<&'t Texture>,
    texture: impl FnOnce(u32) -> Option<&'t Texture>,
) -> DrawCall<'a, 't> {
    let texture = match run.binding {
        Binding::Nothing => None,
        Binding::Pool => page,
        Binding::Texture(number) => texture(number),
    };
    let mut state = BeginState { scissor: run.scissor.unwrap_or(state.scissor), ..*state };
    state.globals.switches |= when(segment.adds_by_alpha(run.material), switch::BLEND_ADDS);
    DrawCall {
        state,
        material: segment.material(run.material),
        texture,
        shading: run.shading,
        triangles,
        is_lean: false,
    }
}

/// Makes `open` serve `next` too, or says why it cannot.
fn join<'t>(open: &mut DrawCall<'_, 't>, next: &DrawCall<'_, 't>) -> Result<(), BreakReason> {
    let stride = |call: &DrawCall<'_, '_>| (call.shading.shader.stride(), call.triangles);
    if open.material.effect != next.material.effect {
        return Err(BreakReason::Effect);
    } else if open.material.blend.effective() != next.material.blend.effective() {
        return Err(BreakReason::Blend);
    } else if let Some(reason) = open.state.difference(&next.state) {
        return Err(reason);
    } else if open.texture.zip(next.texture).is_some_and(|(a, b)| a != b) {
        return Err(BreakReason::Texture);
    }
    let both = open.shading.join(next.shading).filter(|_| stride(open) == stride(next));
    open.shading = both.ok_or(BreakReason::Shader)?;
    open.is_lean &= next.is_lean;
    open.texture = open.texture.or(next.texture);
    Ok(())
}
