//! How a `begin`'s coordinates land on a target's pixels.

use crate::base::{Bounds, Rect};
use crate::gpu::shader::switch;
use crate::gpu::{BatchOptions, Filter, TargetInfo};
use crate::quad::flag::when;
use crate::quad::{Instance, Shader};
use bytemuck::{Pod, Zeroable};
use glam::{Affine2, DAffine2, DMat2, DMat4, DVec2, DVec3, Mat2, Mat4, Vec2, Vec4Swizzles, vec2};

/// The origin moves in steps of this, so that it is (0, 0) for any camera that is near there.
const ORIGIN_STEP: f64 = 4096.0;

/// The same as `sb_Globals` in `shaders/quad.wgsl`, which describes the fields.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Globals {
    pub(super) to_pixels: Mat4,
    to_point: [Vec2; 3],
    pub(super) origin: Vec2,
    pub(super) clip: [Vec2; 2],
    to_clip: Vec2,
    pixel: f32,
    alpha_cutoff: f32,
    pub(super) switches: u32,
    pub(super) first_row: u32,
    pub(super) last_level: f32,
    pub(super) epoch: u32,
    pub(super) time: [u32; 2],
    pub(super) first_reel_row: u32,
    pub(super) outer_clips: u32,
}

/// What can be seen, in a batch's coordinates.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// `None` under perspective, or where depth moves sprites sideways.
    bounds: Option<Bounds>,
    /// The longest that a target pixel is, or 0 if that is not known.
    pixel: f32,
    scissor_pixels: f32,
    /// From points to pixels, if it keeps upright rectangles upright: a scale and a shift.
    upright: Option<[Vec2; 2]>,
    /// As `sb_tie` in `shaders/quad.wgsl`.
    pub(super) tie: f32,
}

impl View {
    /// A quad whose bounds do not reach these cannot be seen, smooth edges and all.
    pub(super) fn reach(&self) -> Option<Bounds> {
        self.bounds.map(|bounds| bounds.inflate(2.0 * self.pixel, 2.0 * self.pixel))
    }

    /// Roughly how many pixels a quad covers.
    #[inline]
    pub(super) fn pixels_in(&self, instance: &Instance) -> f32 {
        let mut area = instance.area();
        if let Some(view) = self.bounds {
            let Bounds { min, max } = instance.bounds();
            area =
                area.min((max.min(view.max) - min.max(view.min)).max(Vec2::ZERO).element_product());
        }
        (area / (self.pixel * self.pixel)).min(self.scissor_pixels)
    }

    /// The least shader that can draw a quad. A bar of a pixel or more ends between pixels, and so
    /// needs no smooth edge.
    #[inline]
    pub(super) fn shader_for(&self, instance: &Instance) -> Shader {
        match instance.bar().zip(self.upright) {
            Some((size, [scale, _])) if (size * scale).abs().min_element() >= 1.0 => Shader::Bars,
            _ => instance.shader(),
        }
    }

    /// Where a point, measured from the origin, lands. `None` unless rectangles stay upright.
    pub(super) fn to_pixels(self, point: Vec2) -> Option<Vec2> {
        self.upright.map(|[scale, shift]| point * scale + shift).filter(|pixel| !pixel.is_nan())
    }
}

/// `None` if the transform has a NaN or infinite number. The rectangles are in the target's pixels.
pub(super) fn place(
    options: &BatchOptions,
    target: &TargetInfo,
    [viewport, scissor]: [Rect; 2],
    tests_depth: bool,
) -> Option<(Globals, View)> {
    // The viewport is folded into the matrix, so that it may reach outside the target. All this is
    // done in doubles, in which a far camera's large numbers cancel without a trace.
    let shift = DMat4::from_translation(DVec3::new(viewport.x.into(), viewport.y.into(), 0.0));
    let half = viewport.size().as_dvec2() / 2.0;
    let scale = match options.is_projection {
        true => {
            DMat4::from_translation(half.extend(0.0))
                * DMat4::from_scale(DVec3::new(half.x, -half.y, 1.0))
        }
        false => DMat4::from_scale(options.window_scale.as_dvec2().extend(1.0)),
    };
    let mut matrix = shift * scale * options.transform.as_dmat4();
    let has_depth_in_place = matrix.z_axis.xyw() != DVec3::ZERO;
    let has_perspective =
        matrix.x_axis.w != 0.0 || matrix.y_axis.w != 0.0 || matrix.w_axis.w <= 0.0;
    let is_flat = !has_perspective && !has_depth_in_place;
    if is_flat {
        matrix /= matrix.w_axis.w;
    }
    let DMat4 { x_axis, y_axis, w_axis, .. } = matrix;
    let linear = DMat2::from_cols(x_axis.xy() / w_axis.w, y_axis.xy() / w_axis.w);
    let to_batch = (linear.determinant() as f32)
        .is_normal()
        .then(|| DAffine2::from_mat2_translation(linear, w_axis.xy() / w_axis.w).inverse());
    let pixel = to_batch.map(|to_batch| longest_stretch(to_batch.matrix2.as_mat2()));
    let pixel = pixel.filter(|pixel| pixel.is_finite()).unwrap_or(0.0);

    let to_batch = to_batch.filter(|to_batch| is_flat && to_batch.as_affine2().is_finite());
    let origin = to_batch.map_or(DVec2::ZERO, |to_batch| to_batch.translation);
    let origin = ((origin / ORIGIN_STEP).trunc() * ORIGIN_STEP).as_vec2();
    let to_pixels = (matrix * DMat4::from_translation(origin.as_dvec2().extend(0.0))).as_mat4();
    let to_point = to_batch.map_or(Affine2::ZERO, |to_batch| {
        (DAffine2::from_translation(-origin.as_dvec2()) * to_batch).as_affine2()
    });

    let depth_clips = options.clip_depth || options.is_projection || tests_depth;
    let globals = Globals {
        to_pixels: Some(to_pixels).filter(Mat4::is_finite)?,
        to_point: [to_point.x_axis, to_point.y_axis, to_point.translation],
        origin,
        clip: [Bounds::EVERYWHERE.min, Bounds::EVERYWHERE.max],
        to_clip: vec2(2.0, -2.0) / target.rect.size(),
        pixel,
        alpha_cutoff: options.alpha_cutoff.filter(|alpha| !alpha.is_nan()).unwrap_or(f32::MIN),
        switches: when(depth_clips || has_depth_in_place, switch::DEPTH_PLACES)
            | when(depth_clips, switch::DEPTH_CLIPS)
            | when(to_batch.is_some(), switch::FLAT)
            | when(options.smooth_shapes == Some(false), switch::HARD_EDGES)
            | when(!options.samples_as_xna, switch::ALL_CLAMP_TO_SOURCE)
            | when(!options.samples_as_xna && is_flat, switch::AVOID_TIES),
        ..Globals::zeroed()
    };
    let bounds = to_batch.map(|_| Bounds::from(scissor).transformed(to_point).offset(origin));
    let bounds = bounds.filter(|bounds| bounds.size().is_finite()).map(|bounds| {
        // Far out, a float's steps are longer than a pixel.
        let step = bounds.min.abs().max(bounds.max.abs()) * (2.0 * f32::EPSILON);
        bounds.inflate(step.x, step.y)
    });
    let Mat4 { x_axis, y_axis, w_axis, .. } = to_pixels;
    let is_upright = to_batch.is_some() && x_axis.y == 0.0 && y_axis.x == 0.0;
    let avoids_ties =
        options.sampler.filter == Filter::Point && globals.switches & switch::AVOID_TIES != 0;
    let view = View {
        bounds,
        pixel,
        scissor_pixels: scissor.size().element_product(),
        upright: is_upright.then_some([vec2(x_axis.x, y_axis.y), w_axis.xy()]),
        tie: if avoids_ties { 1.5 / 128.0 } else { 1.0 / 512.0 },
    };
    Some((globals, view))
}

/// The largest singular value.
fn longest_stretch(matrix: Mat2) -> f32 {
    let (x, y) = (matrix.x_axis, matrix.y_axis);
    (vec2(x.x + y.y, x.y - y.x).length() + vec2(x.x - y.y, x.y + y.x).length()) / 2.0
}
