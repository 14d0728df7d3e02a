//! Refusing a batch before wgpu would.

use super::pipelines::FixedState;
use crate::base::{Error, Result};
use crate::batch::{Segment, Traits};
use crate::gpu::{BatchOptions, Gpu, TargetInfo, Texture};

pub(super) fn segment(gpu: &Gpu, segment: &Segment<'_>, target: &TargetInfo) -> Result<()> {
    options(segment.options, target)?;
    let sampled = |texture: &Texture| {
        gpu.check_owns(texture.gpu(), texture)?;
        if target.texture_id == Some(texture.id()) {
            return Err(Error::invalid(format!(
                "the render target {texture:?} is drawn into itself: draw it into a second target"
            )));
        }
        Ok(())
    };
    segment.textures().try_for_each(sampled)?;
    let mut traits = segment.traits;
    if let Some((retained, _)) = segment.retained {
        gpu.check_owns(retained.gpu(), retained)?;
        retained.textures().try_for_each(sampled)?;
        traits = retained.traits();
    }
    if let Some((effect, uniforms)) = segment.effect {
        gpu.check_owns(&effect.program().gpu, effect)?;
        effect.check(uniforms.len())?;
        effect.textures().try_for_each(sampled)?;
        if uniforms.len().next_multiple_of(16) > gpu.max_buffer_bytes()? {
            let message = format!(
                "{} bytes of uniforms are above the device's max_buffer_size",
                uniforms.len()
            );
            return Err(Error::too_large(message));
        }
    }
    let sampler = segment.options.sampler;
    if traits.has(Traits::REGION) && sampler.clamps() != [true; 2] {
        return Err(Error::invalid(format!(
            "a region of an atlas or a sheet cannot repeat, but the sampler's address modes are {:?}: \
             use a clamping sampler, or make the picture a Texture of its own",
            sampler.address
        )));
    }
    Ok(())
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
