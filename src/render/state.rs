//! What a `begin`'s options come to on one target.

use super::BreakReason;
use super::pipelines::FixedState;
use super::view::{self, Globals, View};
use crate::base::Rect;
use crate::batch::Segment;
use crate::gpu::shader::Texels;
use crate::gpu::{BatchOptions, Encoding, Filter, Sampler, TargetInfo, Texture};
use crate::quad::Shader;

/// All that two neighbouring quads must share, besides their runs' keys, to be in one draw call.
#[derive(Clone, Copy)]
pub(super) struct BeginState {
    pub(super) globals: Globals,
    pub(super) fixed: FixedState,
    pub(super) sampler: Sampler,
    /// The device's anisotropic filter reaches past a source, so unless that is wanted, the shader
    /// builds it from the linear one.
    pub(super) device_sampler: Sampler,
    pub(super) scissor: Rect,
    pub(super) stencil_reference: Option<u8>,
    pub(super) least_shader: Shader,
    pub(super) view: View,
}

impl BeginState {
    /// `None` if nothing of the segment can be seen.
    pub(super) fn new(segment: &Segment<'_>, target: &TargetInfo) -> Option<Self> {
        let (options, host) = (segment.options, target.viewport);
        let in_target = |rect: Rect| rect.offset(host.x, host.y);
        let viewport = options.viewport.map_or(host, in_target);
        let scissor = [target.scissor, host, viewport, options.scissor.map_or(host, in_target)]
            .into_iter()
            .try_fold(target.rect, Rect::intersection)?;
        let fixed = FixedState::new(options, target);
        let tests = fixed.depth_stencil;
        let (mut globals, view) =
            view::place(options, target, [viewport, scissor], tests.uses_depth())?;
        let clip = segment.retained_clip();
        globals.clip = [clip.min, clip.max];
        Some(Self {
            globals,
            fixed,
            sampler: options.sampler,
            device_sampler: match options.sampler.filter {
                Filter::Anisotropic if !options.samples_as_xna => {
                    Sampler { filter: Filter::Linear, ..options.sampler }
                }
                _ => options.sampler,
            },
            scissor,
            stencil_reference: tests.uses_stencil().then_some(options.depth_stencil.reference),
            least_shader: least_shader(options),
            view,
        })
    }

    /// Why `next` cannot join a draw call with this state, if it cannot.
    pub(super) fn difference(&self, next: &Self) -> Option<BreakReason> {
        let transform = |state: &Self| (state.globals.to_pixels, state.globals.origin);
        let rest = |state: &Self| (state.fixed, state.stencil_reference, state.globals);
        Some(if self.sampler != next.sampler {
            BreakReason::Sampler
        } else if transform(self) != transform(next) {
            BreakReason::Transform
        } else if self.scissor != next.scissor {
            BreakReason::Scissor
        } else if rest(self) != rest(next) {
            BreakReason::State
        } else {
            return None;
        })
    }
}

pub(super) fn least_shader(options: &BatchOptions) -> Shader {
    if options.alpha_cutoff.is_some() { Shader::Rich } else { Shader::Plain }
}

/// How a texture is read when it is bound by itself.
pub(super) fn texels_of(texture: &Texture, sampler: Sampler) -> Texels {
    if texture.encoding() != Encoding::default() {
        Texels::Converted
    } else if texture.has_mipmaps() || sampler.filter == Filter::Anisotropic {
        Texels::Mipmapped
    } else {
        Texels::Own
    }
}
