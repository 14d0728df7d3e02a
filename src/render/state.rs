//! What a `begin`'s options come to on one target.

use super::BreakReason;
use super::pipelines::FixedState;
use super::view::{self, Globals, View};
use crate::base::{Bounds, Rect};
use crate::batch::Segment;
use crate::gpu::shader::{Texels, switch};
use crate::gpu::{BatchOptions, Cull, Encoding, Filter, Sampler, TargetInfo, Texture};
use crate::quad::{Instance, Shader};
use glam::Vec2;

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
    /// Whether a quad changes nothing but the colour of the pixels whose centres it covers.
    pub(super) may_trim: bool,
    pub(super) view: View,
    /// Mesa cuts a pixel's samples at a scissor's edge, where a clip takes whole pixels.
    pub(super) may_scissor: bool,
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
        let clip = segment.retained.map_or(Bounds::EVERYWHERE, |_| segment.style(0).clip);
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
            may_trim: target.samples == 1
                && !tests.write
                && !tests.writes_stencil()
                && options.sampler.filter != Filter::Anisotropic,
            view,
            may_scissor: target.samples == 1,
        })
    }

    /// The scissor that does a clip's work, if there is a clip and it is upright on the target.
    pub(super) fn scissor_for(&self, clip: Bounds) -> Option<Rect> {
        if !self.may_scissor || clip == Bounds::EVERYWHERE {
            return None;
        }
        let corner = |point: Vec2| self.view.to_pixels(point - self.globals.origin);
        let (a, b) = (corner(clip.min)?, corner(clip.max)?);
        let [min, max] =
            [a.min(b), a.max(b)].map(|edge| (edge - 0.5 - self.view.tie).ceil().as_ivec2());
        let scissor = Rect::spanning(min, max).intersection(self.scissor);
        Some(scissor.filter(|_| !clip.is_empty()).unwrap_or_default())
    }

    /// Whether no test can drop any of an upright quad, whose first and last corners are these pixels.
    pub(super) fn surely_draws(&self, instance: &Instance, [first, last]: [Vec2; 2]) -> bool {
        let FixedState { cull, depth_stencil } = self.fixed;
        let is_clockwise = (last - first).element_product() > 0.0;
        let z = self.globals.to_pixels.row(2);
        let is_within_depth = self.globals.switches & switch::DEPTH_CLIPS == 0
            || z.x == 0.0 && z.y == 0.0 && (0.0..=1.0).contains(&(z.z * instance.depth() + z.w));
        is_within_depth
            && (first + last).is_finite()
            && cull != if is_clockwise { Cull::Clockwise } else { Cull::CounterClockwise }
            && !depth_stencil.uses_depth()
            && !depth_stencil.uses_stencil()
            && self.least_shader == Shader::Plain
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
        Texels::Plain
    }
}
