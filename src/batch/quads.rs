//! The only writer of quads.

use super::scopes::Change;
use super::{Drawable, Reel, SpriteBatch};
use crate::base::{Bounds, Look, Rect, Sprite};
use crate::gpu::{Address, BatchOptions, BatchTransform, Blend, Effect, Region, Texture};
use crate::quad::{
    DistanceField, Instance, LineSegment, Quad, Sampling, Sector, Shader, SortMode, Window,
};
use glam::{Affine2, DMat4, vec2};
use std::sync::Arc;

/// Where a [`Drawable`] writes itself: as other drawables, or quad by quad.
///
/// Nothing here disturbs the sort. Everything is in the batch's coordinates, which a
/// [`Placement`](crate::Placement) works out.
#[derive(Debug)]
pub struct Quads<'a> {
    pub(super) batch: &'a mut SpriteBatch,
    /// As a key of the sort.
    foot: f32,
}

impl<'a> Quads<'a> {
    #[inline(always)]
    pub(super) fn new(batch: &'a mut SpriteBatch, foot: f32) -> Self {
        Self { batch, foot }
    }

    /// Draws a part. It has the whole's foot and effect value, unless its sprite has its own.
    // Inlined, so that the parts of `Sprite` that a call leaves alone cost nothing.
    #[inline(always)]
    pub fn draw(&mut self, part: &(impl Drawable + ?Sized), sprite: impl Into<Sprite>) {
        let (sprite, batch) = (sprite.into(), &mut *self.batch);
        let outer = sprite.get_effect_value().map(|value| batch.open_scope(Change::Value(value)));
        let own_foot = sprite.get_foot().map(|y| batch.foot(vec2(sprite.get_position().x, y)));
        let additive = sprite.look.is_additive.then(|| batch.open_additive());
        let look =
            sprite.look.needs_scope().then(|| batch.open_look(&sprite, part.placement(&sprite)));
        let mut bare = sprite;
        bare.look = Look::NONE;
        part.record(&mut Quads::new(batch, own_foot.unwrap_or(self.foot)), &bare);
        if let Some(outer) = look {
            batch.close_look(outer);
        }
        if let Some(first) = additive {
            batch.close_additive(first);
        }
        if let Some(outer) = outer {
            batch.close_scope(outer);
        }
    }

    /// Transforms what `draw` draws, as [`Sprites::transformed`](crate::Sprites::transformed) does.
    pub fn transformed<R>(&mut self, transform: Affine2, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.batch.set_pose(self.batch.pose.transformed(transform));
        let result = draw(self);
        self.batch.set_pose(outer);
        result
    }

    /// Shows only the part inside `clip` of what `draw` draws.
    pub fn clipped<R>(&mut self, clip: impl Into<Bounds>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.batch.open_clip(clip.into());
        self.inside(outer, draw)
    }

    /// Blends what `draw` draws in another way than the `begin` says. In drawing order, each change
    /// of blend ends a draw call.
    pub fn with_blend<R>(&mut self, blend: Blend, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.scoped(Change::Blend(blend), draw)
    }

    /// Colours what `draw` draws with an effect, whose uniforms are as in
    /// [`Sprites::with_effect`](crate::Sprites::with_effect). In drawing order, each change of
    /// effect or uniforms ends a draw call.
    pub fn with_effect<R>(
        &mut self,
        effect: &Effect,
        uniforms: &impl bytemuck::NoUninit,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.scoped(Change::effect(effect, uniforms), draw)
    }

    /// Draws one quad of a texture.
    #[inline(always)]
    pub fn push(&mut self, texture: &Texture, quad: Quad) {
        let number = self.batch.number_of(texture);
        self.add(quad.instance(number));
    }

    /// Draws quads of one texture, as a text or a particle system has.
    #[inline(always)]
    pub fn extend(&mut self, texture: &Texture, quads: impl IntoIterator<Item = Quad>) {
        let number = self.batch.number_of(texture);
        let SpriteBatch { instances, feet, open, .. } = &mut *self.batch;
        let (start, mut has_trimmed) = (instances.len(), false);
        instances.extend(quads.into_iter().map(|quad| {
            let instance = quad.instance(number);
            has_trimmed |= instance.is_trimmed();
            instance
        }));
        if has_trimmed {
            open.need(Shader::Trimmed);
        }
        if open.options.sort == SortMode::DepthThenFoot {
            feet.resize(feet.len() + instances.len() - start, self.foot);
        }
    }

    /// Draws a quad that shows a window on a picture, in place of its source. The window is in the
    /// upright picture's pixels, and may be fractional or reach any distance outside. What lies
    /// there is for `address` to say, on x and y, or else for the sampler.
    pub fn push_window(
        &mut self,
        picture: &Region,
        quad: Quad,
        window: Bounds,
        address: Option<[Address; 2]>,
    ) {
        let quad = Quad { source: picture.area(), ..quad }.turned(picture.turn());
        let Some(window) = picture.window(window, address) else {
            return self.push(
                picture.texture(),
                Quad { size: glam::Vec2::ZERO, source: Rect::default(), ..quad },
            );
        };
        let number = self.batch.number_of(picture.texture());
        self.add_with_window((quad.instance(number).through_window(), window));
    }

    /// Draws a quad whose source is a distance field, in its tint. It is filtered smoothly whatever
    /// the sampler. Its colours must not have been multiplied by an alpha that differs from 1.
    pub fn push_field(&mut self, texture: &Texture, quad: Quad, field: DistanceField) {
        let instance = quad.sampling(Sampling::Source).instance(self.batch.number_of(texture));
        self.add_with_window(instance.as_field(field));
    }

    /// Draws a part of the ellipse that fills a quad, in its tint.
    pub fn push_sector(&mut self, quad: Quad, sector: Sector) {
        self.add_with_window(Instance::sector(quad, sector));
    }

    /// Draws a quad as a box of its tint, with no texture, and with corners of this radius. With an
    /// `outline` above 0, only a band of that thickness is drawn, inside the edge.
    pub fn push_box(&mut self, quad: Quad, radius: f32, outline: f32) {
        self.add(Instance::rounded_box(quad, radius, outline));
    }

    /// Draws a piece of a line.
    pub fn push_line(&mut self, segment: LineSegment) {
        self.add(Instance::line(segment));
    }

    pub(crate) fn push_reel(&mut self, reel: &Arc<Reel>, sprite: &Sprite) {
        let number = self.batch.number_of(reel.steps[0].region.texture());
        self.batch.carried.reels.push((self.batch.len(), reel.clone()));
        self.batch.carried.is_cropped |= sprite.get_source().is_some();
        self.add(Instance::animated(sprite, number));
    }

    /// Makes the batch an error of the kind `TooLarge` when it is drawn, since recording cannot
    /// fail. The first message is kept.
    #[cold]
    pub fn refuse(&mut self, message: impl Into<String>) {
        self.batch.refusal.get_or_insert_with(|| message.into());
    }

    /// The options of the `begin`. In a [`Retained`](crate::Retained) they are the defaults, with
    /// its sort.
    #[inline(always)]
    pub fn options(&self) -> &BatchOptions {
        &self.batch.open.options
    }

    /// From the quads' coordinates to the viewport's pixels: any transforms around this draw, that
    /// of the `begin`, and then the scale of a `Game`'s window. It is for a drawable whose detail
    /// depends on its size on the target. In a [`Retained`](crate::Retained), or under a 3D
    /// camera, only the first are known.
    pub fn to_pixels(&self) -> DMat4 {
        let BatchOptions { transform, is_projection, window_scale, .. } = self.options();
        let pose = BatchTransform::from(self.batch.pose.transform).matrix;
        if *is_projection {
            return pose.as_dmat4();
        }
        DMat4::from_scale(window_scale.as_dvec2().extend(1.0))
            * transform.as_dmat4()
            * pose.as_dmat4()
    }

    fn add_with_window(&mut self, (instance, window): (Instance, Window)) {
        self.batch.windows.push((self.batch.next_position(), window));
        self.add(instance);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, instance: Instance) {
        let SpriteBatch { instances, feet, open, .. } = &mut *self.batch;
        open.need(instance.shader());
        instances.push(instance);
        if open.options.sort == SortMode::DepthThenFoot {
            feet.push(self.foot);
        }
    }

    fn scoped<R>(&mut self, change: Change<'_>, draw: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.batch.open_scope(change);
        self.inside(outer, draw)
    }

    /// Draws in the scope that was just opened, and goes back to `outer`.
    fn inside<R>(&mut self, outer: u32, draw: impl FnOnce(&mut Self) -> R) -> R {
        let result = draw(self);
        self.batch.close_scope(outer);
        result
    }
}

/// For a map, whose tiles must meet exactly.
#[cfg(feature = "maps")]
impl Quads<'_> {
    /// From the quads' coordinates to those of the `begin`.
    pub(crate) fn pose(&self) -> Affine2 {
        self.batch.pose.transform
    }

    /// Lets `draw` draw in the coordinates of the `begin`.
    pub(crate) fn unposed(&mut self, draw: impl FnOnce(&mut Self)) {
        let mut pose = self.batch.pose.transformed(self.pose().inverse());
        pose.transform = Affine2::IDENTITY;
        let outer = self.batch.set_pose(pose);
        draw(self);
        self.batch.set_pose(outer);
    }

    /// Whether an opaque texel of an opaque tint hides what is under it, as far as can be known.
    pub(crate) fn can_hide(&self) -> bool {
        let SpriteBatch { scopes, open, .. } = &*self.batch;
        let scope = scopes.get(scopes.current);
        let material = scopes.material(scope.style().material, open.options.blend);
        let is_plain = material.effect.is_none() && scope.grade.gradient == 0;
        is_plain
            && open.additive_depth == 0
            && material.ignores_clear_texels()
            && material.blend.replaces(true)
    }
}
