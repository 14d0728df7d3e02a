//! The way from batches to draw calls: check, pool, hide, cull, sort, cut into runs, trim and upload.

use super::bindings::Bindings;
use super::commands::CommandList;
use super::draw_calls::DrawCalls;
use super::hide::Layers;
use super::staging::Uploader;
use super::state::BeginState;
use super::trim::Trim;
use super::upload::Instances;
use super::{Prepared, Renderer, check, cull, cut, pooling, sort};
use crate::base::Result;
use crate::batch::Segment;
use crate::gpu::TargetInfo;
use crate::quad::geometry::TEXEL_BYTES;
use crate::quad::{Order, Run};
use std::ops::Range;

/// What each step hands to the next. It keeps its memory.
#[derive(Default)]
pub(super) struct Steps {
    layers: Layers,
    // The rest are for one segment at a time.
    bindings: Bindings,
    order: Order,
    /// In place of `order`, for a retained batch.
    visible: Vec<Range<usize>>,
    runs: Vec<Run>,
    trim: Trim,
}

pub(super) fn prepare<'a>(
    renderer: &mut Renderer,
    encoder: &mut wgpu::CommandEncoder,
    segments: impl Iterator<Item = Segment<'a>> + Clone,
    target: &TargetInfo,
    prepared: &mut Prepared,
) -> Result<()> {
    let Renderer { gpu, pool, pipelines, bind_groups, staging, steps, .. } = renderer;
    let Steps { layers, bindings, order, visible, runs, trim } = steps;
    let Prepared { commands, stats, instances, uniforms, table, geometry, page, .. } = prepared;

    let counts = check::segments(gpu, segments.clone(), target)?;
    uniforms.start();
    table.start(gpu, &counts)?;
    geometry.reserve(gpu, counts.geometry_bytes / TEXEL_BYTES)?;
    let (epoch, epoch_buffer) = gpu.ink_epoch()?;
    let pool = pooling::fill(gpu, pool, segments.clone()).then_some(&*pool);
    *page = pool.and_then(|pool| pool.page().cloned());
    layers.find(segments.clone(), target, order);

    let mut uploader = Uploader { gpu, staging, encoder };
    let mut instances = Instances::new(instances, geometry, counts.quads);
    let list = CommandList::new(gpu, target, pipelines, bind_groups, commands, uniforms, stats)?;
    let mut draw_calls = DrawCalls::new(list, page.as_ref());
    let (mut recorded, mut saved_pixels) = (0, 0.0);
    for (number, segment) in segments.enumerate() {
        recorded += segment.retained.map_or(segment.instances.len(), |retained| retained.len());
        let Some(mut state) = BeginState::new(&segment, target) else { continue };
        (state.globals.epoch, state.globals.first_row) = (epoch, table.first_row());
        let first_texel = instances.upload_geometry(&mut uploader, &segment)?;
        // An effect may move into view what is out of it.
        let reach = state
            .view
            .reach()
            .filter(|_| !segment.materials().any(|material| material.displaces()));
        runs.clear();
        if let Some(retained) = segment.retained {
            // It was sorted and uploaded when it was made.
            let stored = retained.stored();
            state.globals.first_row += bindings.choose(stored.textures(), &state, pool, table);
            let clips = segment.outer_clips();
            state.globals.outer_clips = if clips == 0 { 0 } else { first_texel + clips };
            if stored.moves {
                state.globals.time = [segment.time as u32, (segment.time >> 32) as u32];
                state.globals.first_reel_row = table.push_reels(stored.reel_rows());
            }
            stored.visible(reach, visible);
            cut::retained(&segment, (&stored, visible), bindings, &state, runs);
            draw_calls.add_retained(&segment, &stored, &state, runs)?;
            continue;
        }
        let first_row = bindings.choose(segment.textures.iter().map(Some), &state, pool, table);
        cull::cull(segment.instances, reach, order);
        sort::sort(&segment, order);
        cut::segment(&segment, order, bindings, &state, runs);
        saved_pixels += trim.run(
            &segment,
            (order, runs),
            &state,
            layers.of_segment(number),
            (table, first_row),
        );
        for run in &*runs {
            let uploaded =
                instances.upload(&mut uploader, &segment, order, run, (first_row, &trim.rows))?;
            draw_calls.add(&segment, &state, run, uploaded)?;
        }
    }
    draw_calls.finish()?;

    stats.culled = recorded - stats.sprites;
    stats.pixels = stats.pixels.saturating_sub(saved_pixels as u64);
    (stats.sprite_bytes, stats.mesh_bytes) = instances.finish(&mut uploader);
    if !commands.is_empty() {
        stats.other_bytes = table.upload(&mut uploader)?;
        stats.other_bytes +=
            uniforms.upload(&mut uploader, pipelines, (table, geometry), &epoch_buffer)?;
    }
    Ok(())
}
