//! The arguments of `begin`.

use super::{Blend, DepthStencil, Sampler};
use crate::base::{Camera3d, Rect};
use crate::quad::SortMode;
use glam::{Affine2, Mat4, Vec2, Vec4};

/// Which quads are dropped, by their winding on screen. An ordinary sprite is clockwise, and one
/// negative scale makes it counter-clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cull {
    /// None are.
    #[default]
    None,
    /// Ordinary ones are.
    Clockwise,
    /// Mirrored ones are, as by default in XNA.
    CounterClockwise,
}

/// A mapping from a batch's coordinates to the viewport. It is made by converting an [`Affine2`], a
/// [`Mat4`] that takes (x, y, depth, 1) to pixels, or a [`&Camera3d`](Camera3d).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BatchTransform {
    pub(crate) matrix: Mat4,
    /// Whether it leads to clip space, and not to pixels.
    is_projection: bool,
}

impl From<Mat4> for BatchTransform {
    #[inline]
    fn from(matrix: Mat4) -> Self {
        Self { matrix, is_projection: false }
    }
}

impl From<Affine2> for BatchTransform {
    #[inline]
    fn from(affine: Affine2) -> Self {
        Self::from(Mat4::from_cols(
            (affine.matrix2.x_axis, 0.0, 0.0).into(),
            (affine.matrix2.y_axis, 0.0, 0.0).into(),
            Vec4::Z,
            (affine.translation, 0.0, 1.0).into(),
        ))
    }
}

impl From<&Camera3d> for BatchTransform {
    fn from(camera: &Camera3d) -> Self {
        Self { matrix: camera.to_clip_space(), is_projection: true }
    }
}

/// The state that the sprites of one `begin` share: the arguments of XNA's `Begin`.
///
/// ```
/// # use spritebatch::{Affine2, BatchOptions, Sampler, SortMode, vec2};
/// let world = BatchOptions::new()
///     .sort(SortMode::BackToFront)
///     .sampler(Sampler::POINT_CLAMP)
///     .transform(Affine2::from_translation(vec2(-320.0, 0.0)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct BatchOptions {
    pub(crate) transform: Mat4,
    pub(crate) is_projection: bool,
    /// Follows the transform. It is kept apart, since their product would round a far camera.
    pub(crate) window_scale: Vec2,
    pub(crate) sort: SortMode,
    pub(crate) blend: Blend,
    pub(crate) sampler: Sampler,
    pub(crate) cull: Cull,
    pub(crate) depth_stencil: DepthStencil,
    pub(crate) viewport: Option<Rect>,
    pub(crate) scissor: Option<Rect>,
    pub(crate) alpha_cutoff: Option<f32>,
    pub(crate) clip_depth: bool,
    /// Until they are chosen, a game's pixel-art mode decides on these two.
    pub(crate) has_sampler: bool,
    pub(crate) smooth_shapes: Option<bool>,
    /// Filtering reads past a source, and ties fall as the hardware has them.
    pub(crate) samples_as_xna: bool,
}

impl BatchOptions {
    /// Call order, premultiplied alpha blending and linear filtering. It differs from
    /// [`xna`](Self::xna) in four ways, each the cure for a well-known trap:
    ///
    /// - Nothing is culled, so a negative scale mirrors.
    /// - With no depth test, depth is only a sort key, and any number draws.
    /// - A clamping sampler stays inside the source rectangle, so that neighbouring frames do not
    ///   bleed in.
    /// - The point filter shows each texel once, even on a half pixel.
    pub const fn new() -> Self {
        Self {
            transform: Mat4::IDENTITY,
            is_projection: false,
            window_scale: Vec2::ONE,
            sort: SortMode::Deferred,
            blend: Blend::ALPHA_BLEND,
            sampler: Sampler::LINEAR_CLAMP,
            cull: Cull::None,
            depth_stencil: DepthStencil::NONE,
            viewport: None,
            scissor: None,
            alpha_cutoff: None,
            clip_depth: false,
            has_sampler: false,
            smooth_shapes: None,
            samples_as_xna: false,
        }
    }

    /// XNA's defaults: mirrored quads are culled, a depth outside 0..=1 is not drawn,
    /// and filtering reads past the source rectangle.
    pub const fn xna() -> Self {
        Self { cull: Cull::CounterClockwise, clip_depth: true, samples_as_xna: true, ..Self::new() }
    }

    /// The order of the sprites.
    pub const fn sort(mut self, sort: SortMode) -> Self {
        self.sort = sort;
        self
    }

    /// How the sprites meet the target.
    pub const fn blend(mut self, blend: Blend) -> Self {
        self.blend = blend;
        self
    }

    /// How their textures are read. The default is linear, except in a
    /// game of pixel art.
    pub const fn sampler(mut self, sampler: Sampler) -> Self {
        (self.sampler, self.has_sampler) = (sampler, true);
        self
    }

    /// Which quads are dropped.
    pub const fn cull(mut self, cull: Cull) -> Self {
        self.cull = cull;
        self
    }

    /// The depth and stencil tests. Under a depth test, a depth outside 0..=1 is not drawn.
    pub const fn depth_stencil(mut self, state: DepthStencil) -> Self {
        self.depth_stencil = state;
        self
    }

    /// Moves every sprite, as a camera does. One with a NaN or infinite number draws nothing.
    #[inline]
    pub fn transform(mut self, transform: impl Into<BatchTransform>) -> Self {
        BatchTransform { matrix: self.transform, is_projection: self.is_projection } =
            transform.into();
        self
    }

    /// Moves (0, 0) to this rectangle's corner, and draws only inside it. It does not scale.
    pub const fn viewport(mut self, viewport: Rect) -> Self {
        self.viewport = Some(viewport);
        self
    }

    /// Draws only inside this rectangle, whatever the transform and viewport. It is in the target's
    /// pixels, or in a game's `Frame` in that frame's units. It may reach outside the target, and an empty one hides everything.
    pub const fn scissor(mut self, scissor: Rect) -> Self {
        self.scissor = Some(scissor);
        self
    }

    /// Drops the pixels whose final alpha is this or less, from 0 to 1, so that they write neither
    /// depth nor stencil.
    pub const fn alpha_cutoff(mut self, alpha: f32) -> Self {
        self.alpha_cutoff = Some(alpha);
        self
    }

    /// Whether shapes have smooth edges, as they do by default. Without, a shape covers each pixel
    /// wholly or not at all, as pixel art does.
    pub const fn smooth_shapes(mut self, smooth: bool) -> Self {
        self.smooth_shapes = Some(smooth);
        self
    }

    /// Roughly how many pixels a square unit covers.
    pub(crate) fn pixels_a_unit(&self) -> f32 {
        let Mat4 { x_axis: x, y_axis: y, .. } = self.transform;
        ((x.x * y.y - x.y * y.x) * self.window_scale.element_product()).abs()
    }

    /// What [`sampler`](Self::sampler) set, for a `Drawable` to read.
    #[inline]
    pub const fn get_sampler(&self) -> Sampler {
        self.sampler
    }
}

impl Default for BatchOptions {
    fn default() -> Self {
        Self::new()
    }
}
