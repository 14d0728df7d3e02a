//! The way from batches to draw calls: check, pool, cull, sort, cut into runs, and upload.

use super::commands::CommandList;
use super::cut::Bindings;
use super::draw_calls::DrawCalls;
use super::staging::Uploader;
use super::state::BeginState;
use super::upload::Instances;
use super::{Prepared, Renderer, check, cull, cut, pooling, sort};
use crate::base::Result;
use crate::batch::Segment;
use crate::gpu::TargetInfo;
use crate::quad::{Order, Run};
use std::ops::Range;

/// What each step hands to the next, for one segment at a time. It keeps its memory.
#[derive(Default)]
pub(super) struct Steps {
    bindings: Bindings,
    order: Order,
    /// In place of `order`, for a retained batch.
    visible: Vec<Range<usize>>,
    runs: Vec<Run>,
}

pub(super) fn prepare<'a>(
    renderer: &mut Renderer,
    encoder: &mut wgpu::CommandEncoder,
    segments: impl Iterator<Item = Segment<'a>> + Clone,
    target: &TargetInfo,
    prepared: &mut Prepared,
) -> Result<()> {
    let Renderer { gpu, pool, pipelines, bind_groups, staging, steps, .. } = renderer;
    let Steps { bindings, order, visible, runs } = steps;

    let most = check::segments(gpu, segments.clone(), target)?;
    let is_pooling = pooling::fill(gpu, pool, segments.clone());

    let Prepared { commands, stats, instances, uniforms, table, .. } = prepared;
    table.start(gpu, pool.page(), if is_pooling { most.textures } else { 0 });
    let mut uploader = Uploader { gpu, staging, encoder };
    let mut instances = Instances::new(instances, most.quads);
    let list = CommandList::new(gpu, target, pipelines, bind_groups, commands, uniforms, stats)?;
    let mut draw_calls = DrawCalls::new(list);

    for segment in segments {
        let Some(mut state) = BeginState::new(&segment, target) else { continue };
        runs.clear();
        if let Some(retained) = segment.retained {
            // It was sorted and uploaded when it was made.
            let stored = retained.stored();
            state.globals.first_row = bindings.choose(stored.textures(), &state, pool, table);
            stored.visible(state.view.reach(), visible);
            cut::retained(&segment, &stored, visible, bindings, runs);
            draw_calls.add_retained(&segment, &stored, &state, runs, table)?;
            continue;
        }
        let first_row = bindings.choose(segment.textures.iter().map(Some), &state, pool, table);
        cull::cull(segment.instances, &state.view, order);
        sort::sort(&segment, order);
        cut::segment(&segment, order, bindings, &state.view, runs);
        for run in &*runs {
            let uploaded = instances.upload(&mut uploader, &segment, order, run, first_row)?;
            draw_calls.add(&segment, &state, run, uploaded, table)?;
        }
    }

    draw_calls.finish(table)?;
    stats.sprite_bytes = instances.finish(&mut uploader);
    stats.other_bytes =
        uniforms.upload(&mut uploader, &pipelines.uniform_layout)? + table.upload(&mut uploader)?;
    Ok(())
}
