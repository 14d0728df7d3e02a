//! A step before the cull, over all the segments: finding what large opaque quads hide of the large
//! quads under them, such as the layers of a background.

use super::source::Source;
use super::state::BeginState;
use super::table::Kept;
use crate::base::{Bounds, Rect};
use crate::batch::Segment;
use crate::gpu::TargetInfo;
use crate::quad::{Instance, Order, Shader};
use glam::{IVec2, Vec2, ivec2, vec2};

/// A quad is large from this many pixels.
const LARGE: f32 = 32_768.0;
/// Of a segment with more quads than this, only the first `BACKGROUND` are looked at.
const MANY: usize = 1024;
const BACKGROUND: usize = 64;
const MAX_LAYERS: usize = 256;

#[derive(Default)]
pub(super) struct Layers {
    /// In drawing order during the search. Then only those that lose anything, by rising segment
    /// and position.
    layers: Vec<Layer>,
    /// For each row of pixels, the widest stretch that the layers looked at so far cover.
    covered: Vec<[i32; 2]>,
}

/// A large upright picture.
pub(super) struct Layer {
    segment: usize,
    pub(super) position: usize,
    /// Two opposite corners, in pixels, and the texels that lie there.
    corners: [Vec2; 2],
    texels: [Vec2; 2],
    /// The pixels that it may touch, and those that it wholly replaces.
    touches: Rect,
    covers: Option<Rect>,
    pub(super) kept: Kept,
}

impl Layers {
    pub(super) fn find<'a>(
        &mut self,
        segments: impl Iterator<Item = Segment<'a>>,
        target: &TargetInfo,
        order: &mut Order,
    ) {
        self.layers.clear();
        for (number, segment) in segments.enumerate() {
            let (count, least) = (segment.instances.len(), LARGE / segment.options.pixels_a_unit());
            let looked_at = &segment.instances[..if count > MANY { BACKGROUND } else { count }];
            order.keep_only(
                (0..).zip(looked_at).filter(|(_, quad)| quad.area() >= least).map(|(at, _)| at),
            );
            let Some(state) =
                (order.len() > 0).then(|| BeginState::new(&segment, target)).flatten()
            else {
                continue;
            };
            super::sort::sort(&segment, order);
            let layers = order
                .positions(0..order.len())
                .filter_map(|at| Layer::new(number, at, &segment, &state));
            self.layers.extend(layers.take(MAX_LAYERS - self.layers.len()));
        }
        if self.layers.iter().skip(1).any(|layer| layer.covers.is_some()) {
            self.covered.clear();
            self.covered.resize(target.rect.height as usize, [0; 2]);
            self.layers.iter_mut().rev().for_each(|layer| layer.go_under(&mut self.covered));
        }
        self.layers.retain(|layer| layer.kept != Kept::ALL);
        self.layers.sort_unstable_by_key(|layer| (layer.segment, layer.position));
    }

    /// A segment's large quads that lose anything, by rising position.
    pub(super) fn of_segment(&self, number: usize) -> &[Layer] {
        let [start, end] =
            [number, number + 1].map(|n| self.layers.partition_point(|layer| layer.segment < n));
        &self.layers[start..end]
    }
}

impl Layer {
    fn new(
        number: usize,
        position: usize,
        segment: &Segment<'_>,
        state: &BeginState,
    ) -> Option<Self> {
        let instance = &segment.instances[position];
        let may_trim = state.may_trim && Kept::can_divide(instance.source());
        let (corners, texels) = instance.upright(state.globals.origin).filter(|_| may_trim)?;
        let corners = [state.view.to_pixels(corners[0])?, state.view.to_pixels(corners[1])?];
        let mut layer = Self {
            segment: number,
            position,
            corners,
            texels,
            touches: Rect::default(),
            covers: None,
            kept: Kept::ALL,
        };
        let (min, max) = (corners[0].min(corners[1]), corners[0].max(corners[1]));
        // A trimmed side reaches half a texel further.
        let fade = layer.texel_size() * f32::from(instance.is_trimmed());
        let touches = Rect::spanning((min - fade - 1.5).as_ivec2(), (max + fade + 1.5).as_ivec2());
        layer.touches = touches.intersection(state.scissor).filter(|_| fade.is_finite())?;

        let style = segment.style(position);
        let material = segment.material(segment.material_for(instance, style.material));
        if material.displaces() {
            return None;
        }
        let source =
            Source::of(&segment.textures[instance.texture()?], instance.source(), segment.options);
        if material.ignores_clear_texels() {
            layer.kept = source.as_ref().map_or(Kept::ALL, |source| source.inked);
        }
        let opaque = match source {
            _ if material.blend.replaces(false) => Kept::ALL,
            Some(source) if material.blend.replaces(true) && instance.is_solid() => source.opaque,
            _ => Kept::NOTHING,
        };
        let is_whole = style.shader < Shader::Meshes
            && material.effect.is_none()
            && style.clip == Bounds::EVERYWHERE;
        if is_whole && state.surely_draws(instance, corners) {
            layer.covers = layer.pixels_of(opaque, instance, state).intersection(state.scissor);
        }
        Some(layer)
    }

    fn texel_size(&self) -> Vec2 {
        ((self.corners[1] - self.corners[0]) / (self.texels[1] - self.texels[0])).abs()
    }

    /// The pixels that surely show nothing but these texels.
    fn pixels_of(&self, Kept(min, max): Kept, instance: &Instance, state: &BeginState) -> Rect {
        let ([a, b], fade) = (self.texels, f32::from(instance.is_trimmed()));
        let (min, max) = (min.as_vec2().max(a.min(b) + fade), max.as_vec2().min(a.max(b) - fade));
        if !min.cmplt(max).all() {
            return Rect::default();
        }
        let [p, q] = [min, max].map(|texel| {
            self.corners[0] + (self.corners[1] - self.corners[0]) * ((texel - a) / (b - a))
        });
        // Two halves of a layer must be seen to meet. Upwards, backends settle a tie differently.
        let (tie, doubt) = (0.5 + state.view.tie, vec2(1.0 / 1024.0, 1.0 / 32.0));
        Rect::spanning(
            (p.min(q) - tie + doubt).ceil().as_ivec2(),
            (p.max(q) - tie - doubt).ceil().as_ivec2(),
        )
    }

    /// Gives up the sides of itself that are covered, and then covers what it can.
    fn go_under(&mut self, covered: &mut [[i32; 2]]) {
        let (left, right) = (self.touches.x, self.touches.right());
        let (mut min, mut max) = (IVec2::MAX, IVec2::MIN);
        for (y, &[from, to]) in
            (self.touches.y..self.touches.bottom()).zip(&covered[self.touches.y as usize..])
        {
            let first = if from <= left { left.max(to) } else { left };
            let end = if to >= right { right.min(from) } else { right };
            if first < end {
                (min, max) = (min.min(ivec2(first, y)), max.max(ivec2(end, y + 1)));
            }
        }
        let outer = [ivec2(left, self.touches.y), ivec2(right, self.touches.bottom())];
        if min == IVec2::MAX {
            self.kept = Kept::NOTHING;
        } else if [min, max] != outer {
            let ([p, q], [a, b]) = (self.corners, self.texels);
            let [c, d] = [min, max].map(|pixel| a + (b - a) * ((pixel.as_vec2() - p) / (q - p)));
            let shown =
                Kept((c.min(d).floor() - 1.0).as_i16vec2(), (c.max(d).ceil() + 1.0).as_i16vec2());
            self.kept = self.kept.intersection(if (c + d).is_finite() { shown } else { Kept::ALL });
        }

        let Some(covers) = self.covers else { return };
        let (left, right) = (covers.x, covers.right());
        for [from, to] in &mut covered[covers.y as usize..covers.bottom() as usize] {
            if left <= *to && *from <= right && from < to {
                (*from, *to) = (left.min(*from), right.max(*to));
            } else if right - left > *to - *from {
                (*from, *to) = (left, right);
            }
        }
    }
}
