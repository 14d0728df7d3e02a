//! The transform and the flash around a draw, and the rest of a sprite's look.
//!
//! Quads are recorded as if there were none, and are changed when the look next changes. So a plain
//! sprite never asks.

use super::SpriteBatch;
use super::scopes::Change;
use crate::base::{Bounds, Color, Look, Placement, Sprite};
use crate::quad::{Instance, Placing, Shader, SortMode, over};
use glam::{Affine2, Vec2, Vec3};

/// What the calls around a quad do to it.
#[derive(Clone, Copy)]
pub(super) struct Pose {
    pub(super) transform: Affine2,
    pub(super) flash: Color,
    /// Its product with (x, y, 1) rises down the screen. A skew does not change it.
    pub(super) down: Vec3,
}

impl Default for Pose {
    fn default() -> Self {
        Self { transform: Affine2::IDENTITY, flash: Color::TRANSPARENT, down: Vec3::Y }
    }
}

impl Pose {
    /// At the start of a `begin`, whose transform gives a point this y on the screen for each of its
    /// own x and y.
    pub(super) fn facing(down: Vec2) -> Self {
        // An upright camera then leaves a foot exactly as it is.
        let down = Some(down / down.abs().max_element()).filter(|down| down.is_finite());
        Self { down: down.unwrap_or(Vec2::Y).extend(0.0), ..Self::default() }
    }

    pub(super) fn transformed(self, inner: Affine2) -> Self {
        let down = self.down.truncate();
        let down = (inner.matrix2.transpose() * down).extend(self.foot(inner.translation));
        Self { transform: self.transform * inner, down, ..self }
    }

    /// The key that a foot at this point sorts by.
    #[inline(always)]
    fn foot(&self, point: Vec2) -> f32 {
        self.down.x * point.x + self.down.y * point.y + self.down.z
    }

    /// Whether it takes upright rectangles to upright rectangles.
    fn is_upright(&self) -> bool {
        let [a, b, c, d] = self.transform.matrix2.to_cols_array();
        [b, c] == [0.0; 2] || [a, d] == [0.0; 2]
    }
}

/// What [`SpriteBatch::close_look`] goes back to.
pub(super) struct Outer {
    pose: Pose,
    scope: u32,
    /// A gradient that waits to see its quads, and the first of them.
    unframed: Option<(u32, usize)>,
}

impl SpriteBatch {
    /// The key that a foot at this point sorts by, if the sort reads feet.
    // Working it out for every sprite would add a tenth to the cost of one that is not sorted.
    #[inline(always)]
    pub(super) fn foot(&self, point: Vec2) -> f32 {
        if self.open.options.sort == SortMode::DepthThenFoot { self.pose.foot(point) } else { 0.0 }
    }

    /// Returns the last one.
    pub(super) fn set_pose(&mut self, pose: Pose) -> Pose {
        self.settle();
        std::mem::replace(&mut self.pose, pose)
    }

    /// Applies the pose to the quads that were recorded since it was set.
    pub(super) fn settle(&mut self) {
        let numbers = std::mem::replace(&mut self.settled, self.instances.len())..self.len();
        let Pose { transform, flash, .. } = self.pose;
        if numbers.is_empty() || transform == Affine2::IDENTITY && flash == Color::TRANSPARENT {
            return;
        }
        let placing = Placing::new(transform, flash);
        let scope = self.scopes.get(self.scopes.current);
        let material = self.scopes.material(scope.style().material, self.open.options.blend);
        let has_effect = material.effect.is_some();
        let is_graded = scope.shader == Shader::Meshes || has_effect;
        let reels = &self.carried.reels;
        for number in numbers {
            let instance = &mut self.instances[number];
            let is_animated = reels.binary_search_by_key(&number, |(quad, _)| *quad).is_ok();
            let free =
                if is_animated { Some(placing.free()) } else { placing.apply(instance, is_graded) };
            self.open.need(instance.shader());
            if let Some(free) = free {
                let position = number - self.open.first_quad();
                self.frees.push((position, free));
                self.open.need(Shader::Meshes);
                if has_effect {
                    // Nothing in a shape's instance says that its flash is in its `Free`.
                    let outer = self.scopes.open(position, Change::Free);
                    self.scopes.enter(position + 1, outer);
                }
            }
        }
    }

    /// `placement` is where the sprite puts its drawable's box, if that is known.
    pub(super) fn open_look(&mut self, sprite: &Sprite, placement: Option<Placement>) -> Outer {
        let Look { skew, flash, intensity, corner_colors, .. } = sprite.look;
        let mut pose = Pose { flash: over(self.pose.flash, flash, self.pose.flash.a), ..self.pose };
        if skew != Vec2::ZERO {
            let unit = || sprite.size(Vec2::ONE).placement(Vec2::ONE, Vec2::ZERO);
            pose.transform *= placement.unwrap_or_else(unit).leaning(skew);
        }
        let mut outer =
            Outer { pose: self.set_pose(pose), scope: self.scopes.current, unframed: None };
        if intensity != 1.0 {
            // A NaN or an infinity would stay in a target of floats.
            let factor = if intensity > 0.0 { intensity.min(65_504.0) } else { 0.0 };
            self.open_scope(Change::Intensity(factor));
        }
        if let Some(colors) = corner_colors {
            let around = self.scopes.get(self.scopes.current).grade.gradient;
            let gradient = self.geometry.push_gradient(colors, around);
            self.open_scope(Change::Gradient(gradient));
            match placement {
                Some(placement) => {
                    self.geometry.set_frame(gradient, pose.transform * placement.frame())
                }
                None => outer.unframed = Some((gradient, self.len())),
            }
        }
        outer
    }

    pub(super) fn close_look(&mut self, outer: Outer) {
        self.set_pose(outer.pose);
        if let Some((gradient, first)) = outer.unframed {
            let each = self.instances[first..].iter().map(Instance::bounds);
            let all = each.filter(|bounds| bounds.size().is_finite()).reduce(Bounds::union);
            self.geometry.set_frame(gradient, frame_of(all.unwrap_or(Bounds::NOWHERE)));
        }
        self.close_scope(outer.scope);
    }

    /// Makes what is drawn next add, until [`close_additive`](Self::close_additive). Returns the
    /// number of the first quad.
    #[inline]
    pub(super) fn open_additive(&mut self) -> usize {
        self.open.additive_depth += 1;
        self.open.has_additive = true;
        self.len()
    }

    #[inline]
    pub(super) fn close_additive(&mut self, first: usize) {
        self.open.additive_depth -= 1;
        self.instances[first..].iter_mut().for_each(Instance::make_additive);
    }

    /// Returns the outer scope.
    pub(super) fn open_clip(&mut self, clip: Bounds) -> u32 {
        let Pose { transform, .. } = self.pose;
        // What is endless cannot be turned, and no float tells pixels apart this far out.
        let near = clip.intersection(Bounds { min: Vec2::splat(-1e7), max: Vec2::splat(1e7) });
        let change = match near {
            _ if transform == Affine2::IDENTITY => Change::Clip(clip),
            None => Change::Clip(Bounds::NOWHERE),
            Some(clip) if self.pose.is_upright() => Change::Clip(clip.transformed(transform)),
            Some(clip) => {
                let outer = *self.scopes.get(self.scopes.current);
                let chain = self.geometry.push_clip(transform * frame_of(clip), outer.grade.clips);
                Change::Clips(outer.style().clip, chain)
            }
        };
        self.open_scope(change)
    }

    /// Opens a scope with the same clips in the pose's own coordinates, for a retained batch, which
    /// takes the pose as a part of its camera. Returns the outer scope.
    pub(super) fn open_clips_within_pose(&mut self) -> u32 {
        let (scope, back) = (*self.scopes.get(self.scopes.current), self.pose.transform.inverse());
        if self.pose.transform == Affine2::IDENTITY {
            return self.scopes.current;
        }
        let (mut rest, mut chain) = (scope.grade.clips, 0);
        while rest != 0 {
            let (frame, next) = self.geometry.clip(rest);
            (rest, chain) = (next, self.geometry.push_clip(back * frame, chain));
        }
        let outer = self.open_scope(Change::Clips(Bounds::EVERYWHERE, chain));
        if scope.style().clip != Bounds::EVERYWHERE {
            let pose = self.set_pose(Pose { transform: back, ..self.pose });
            self.open_clip(scope.style().clip);
            self.set_pose(pose);
        }
        outer
    }
}

/// From the unit square to a rectangle.
fn frame_of(bounds: Bounds) -> Affine2 {
    Affine2::from_scale_angle_translation(bounds.size(), 0.0, bounds.min)
}
