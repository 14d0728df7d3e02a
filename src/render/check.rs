//! The first step: refusing a batch before wgpu would.

use super::pipelines::FixedState;
use crate::base::{Error, Result};
use crate::batch::{Material, Segment};
use crate::gpu::{BatchOptions, Gpu, TargetInfo, Texture};

/// The most that the later steps can need room for.
#[derive(Default)]
pub(super) struct Counts {
    pub(super) quads: usize,
    pub(super) textures: usize,
    /// The table's rows for retained animations.
    pub(super) reel_rows: usize,
    pub(super) geometry_bytes: usize,
}

pub(super) fn segments<'a>(
    gpu: &Gpu,
    segments: impl Iterator<Item = Segment<'a>>,
    target: &TargetInfo,
) -> Result<Counts> {
    target.check(gpu)?;
    let (mut counts, mut geometry) = (Counts::default(), &[][..]);
    for each in segments {
        let [textures, reel_rows] = segment(gpu, &each, target)?;
        (counts.textures, counts.reel_rows) =
            (counts.textures + textures, counts.reel_rows + reel_rows);
        if !std::ptr::eq(geometry, each.geometry) {
            geometry = each.geometry;
            counts.geometry_bytes += geometry.len();
        }
        counts.quads += each.instances.len();
    }
    Ok(counts)
}

/// Returns the number of its textures, and of the rows that its animations take.
fn segment(gpu: &Gpu, segment: &Segment<'_>, target: &TargetInfo) -> Result<[usize; 2]> {
    options(segment.options, target)?;
    segment.materials().try_for_each(|each| material(gpu, each, target))?;
    let Some(retained) = segment.retained else {
        segment.textures.iter().try_for_each(|each| texture(gpu, each, target))?;
        return Ok([segment.textures.len(), 0]);
    };
    gpu.check_owns(retained.gpu(), retained)?;
    let stored = retained.stored();
    stored.textures().flatten().try_for_each(|each| texture(gpu, each, target))?;
    Ok([stored.textures().len(), stored.reel_rows().len()])
}

fn texture(gpu: &Gpu, texture: &Texture, target: &TargetInfo) -> Result<()> {
    gpu.check_owns(texture.gpu(), texture)?;
    if target.texture_id == Some(texture.id()) {
        return Err(Error::invalid(format!(
            "the render target {texture:?} is drawn into itself: draw it into a second target"
        )));
    }
    Ok(())
}

fn material(gpu: &Gpu, material: Material<'_>, target: &TargetInfo) -> Result<()> {
    material.blend.check()?;
    let Some((effect, uniforms)) = material.effect else { return Ok(()) };
    gpu.check_owns(&effect.program().gpu, effect)?;
    effect.check(uniforms.len(), material.uniform_type)?;
    effect.textures().try_for_each(|each| texture(gpu, each, target))
}

pub(super) fn options(options: &BatchOptions, target: &TargetInfo) -> Result<()> {
    options.blend.check()?;
    let state = FixedState::new(options, target).depth_stencil;
    let problem = if state.uses_stencil()
        && !target.depth_stencil.is_some_and(|f| f.has_stencil_aspect())
    {
        "tests the stencil buffer, but the target has none: ask for one in its options or its TargetInfo"
    } else if state.write && target.depth_read_only {
        "writes depth, but the pass's depth is read-only: use DepthStencil::DEPTH_READ"
    } else if state.writes_stencil() && target.stencil_read_only {
        "writes the stencil buffer, but the pass's is read-only: give the pass stencil_ops"
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("the batch {problem}")))
}
