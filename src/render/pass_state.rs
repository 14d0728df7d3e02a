//! What a `begin`'s options come to on one target.

use super::BreakReason;
use super::pipelines::FixedState;
use crate::base::{Bounds, Color, Rect};
use crate::batch::Segment;
use crate::batch::plan::View;
use crate::gpu::{Effect, Sampler, TargetInfo};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Mat2, Mat4, Vec2, Vec4, Vec4Swizzles, vec2, vec4};

/// The same as `sb_Globals` in `shaders/quad.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Globals {
    to_clip: Mat4,
    clip: [Vec2; 2],
    confine: [f32; 2],
    pixel: f32,
    alpha_cutoff: f32,
    uses_depth: u32,
    filtering: u32,
    padding: [u32; 2],
}

/// All that two neighbouring sprites must share, besides room for their textures, to be in one
/// draw call.
#[derive(Clone, Copy)]
pub(super) struct PassState<'a> {
    pub(super) globals: Globals,
    pub(super) fixed: FixedState,
    pub(super) sampler: Sampler,
    pub(super) scissor: Rect,
    pub(super) blend_constant: Option<Color>,
    pub(super) stencil_reference: Option<u8>,
    pub(super) effect: Option<(&'a Effect, &'a [u8])>,
    pub(super) has_extras: bool,
    /// `None` under perspective, or where depth moves sprites sideways.
    pub(super) view: Option<View>,
}

impl<'a> PassState<'a> {
    /// `None` if nothing of the segment can be seen.
    pub(super) fn new(segment: &Segment<'a>, target: &TargetInfo) -> Option<Self> {
        let (options, host) = (segment.options, target.viewport);
        let in_target = |rect: Rect| rect.offset(host.x, host.y);
        let viewport = options.viewport.map_or(host, in_target);
        let scissor = [target.scissor, host, viewport, options.scissor.map_or(host, in_target)]
            .into_iter()
            .try_fold(target.rect, Rect::intersection)?;

        // The viewport is folded into the matrix, so that it may reach outside the target.
        let scale = vec2(2.0, -2.0) / target.rect.size();
        let shift = viewport.position() * scale + vec2(-1.0, 1.0);
        let projection = Mat4::from_cols(
            Vec4::X * scale.x,
            Vec4::Y * scale.y,
            Vec4::Z,
            vec4(shift.x, shift.y, 0.0, 1.0),
        );
        let to_clip = Some(projection * options.transform).filter(Mat4::is_finite)?;

        let fixed = FixedState::new(options, target);
        let uses_depth = options.clip_depth || fixed.depth_stencil.uses_depth();
        let Mat4 { x_axis, y_axis, z_axis, w_axis } = options.transform;
        let flat = Mat2::from_cols(x_axis.xy() / w_axis.w, y_axis.xy() / w_axis.w);
        let to_batch = Some(flat).filter(|flat| flat.determinant().is_normal()).map(|flat| {
            Affine2::from_mat2_translation(flat, w_axis.xy() / w_axis.w + viewport.position())
                .inverse()
        });
        let pixel = to_batch.map_or(0.0, |to_batch| longest_stretch(to_batch.matrix2));
        let is_flat =
            x_axis.w == 0.0 && y_axis.w == 0.0 && (!uses_depth || z_axis.xyw() == glam::Vec3::ZERO);
        let view = (to_batch.filter(|_| is_flat))
            .map(|to_batch| View { bounds: Bounds::from(scissor).transformed(to_batch), pixel })
            .filter(|view| view.bounds.size().is_finite() && pixel.is_finite());

        let clip = segment.retained.map_or(Bounds::EVERYWHERE, |(_, clip)| *clip);
        let blend = options.blend.state;
        Some(Self {
            globals: Globals {
                to_clip,
                clip: [clip.min, clip.max],
                confine: options
                    .sampler
                    .clamps()
                    .map(|clamps| f32::from(clamps && options.confine)),
                pixel: if pixel.is_finite() { pixel } else { 0.0 },
                alpha_cutoff: options
                    .alpha_cutoff
                    .filter(|alpha| !alpha.is_nan())
                    .unwrap_or(f32::MIN),
                uses_depth: uses_depth.into(),
                filtering: options.sampler.filter as u32,
                padding: [0; 2],
            },
            fixed,
            sampler: options.sampler,
            scissor,
            blend_constant: (blend.color.uses_constant() || blend.alpha.uses_constant())
                .then_some(options.blend.constant),
            stencil_reference: fixed
                .depth_stencil
                .uses_stencil()
                .then_some(options.depth_stencil.reference),
            effect: segment.effect,
            has_extras: segment
                .retained
                .map_or(segment.has_extras(), |(retained, _)| retained.has_extras()),
            view,
        })
    }

    /// Why `next` cannot join a draw call with this state, if it cannot.
    pub(super) fn difference(&self, next: &Self) -> Option<BreakReason> {
        Some(if self.effect != next.effect {
            BreakReason::Effect
        } else if (self.fixed.blend, self.blend_constant) != (next.fixed.blend, next.blend_constant)
        {
            BreakReason::Blend
        } else if self.sampler != next.sampler {
            BreakReason::Sampler
        } else if self.globals.to_clip != next.globals.to_clip {
            BreakReason::Transform
        } else if self.scissor != next.scissor {
            BreakReason::Scissor
        } else if (self.fixed, self.stencil_reference, self.has_extras, self.globals)
            != (next.fixed, next.stencil_reference, next.has_extras, next.globals)
        {
            BreakReason::State
        } else {
            return None;
        })
    }
}

/// The largest singular value.
fn longest_stretch(matrix: Mat2) -> f32 {
    let (x, y) = (matrix.x_axis, matrix.y_axis);
    (vec2(x.x + y.y, x.y - y.x).length() + vec2(x.x - y.y, x.y + y.x).length()) / 2.0
}
