//! A map or a layer as a drawable.

use super::layer::Body;
use super::pen::Pen;
use super::{MapLayer, TileInfo};
use crate::base::live::Live;
use crate::base::{Bounds, Color, Placement, Sprite};
use crate::batch::{Drawable, Quads};
use crate::formats::map::{BlendMode, CellGrid, Head};
use crate::gpu::Blend;
use glam::Vec2;
use std::time::Duration;
use wgpu::{BlendFactor, BlendOperation};

/// Past every cell, and near enough that sums stay finite.
const FAR: Vec2 = Vec2::splat(1e12);

/// What can be seen of a map or of one layer: the thing to give to [`Sprites::draw`](crate::Sprites::draw).
///
/// The sprite places the map's (0, 0), and may tint, scale, turn or flip it, and give it a depth.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct MapView<'a> {
    layer: &'a MapLayer,
    visible: Bounds,
    time: Duration,
    has_parallax: bool,
    is_y_sorted: bool,
}

/// What a layer's content is drawn with.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub tiles: &'a [TileInfo],
    pub grid: &'a CellGrid,
    /// In the pen's pixels.
    pub visible: Bounds,
    pub nanos: u64,
}

impl MapLayer {
    /// This layer or group as it is seen within `visible`, which is a `&Camera` or bounds in the
    /// batch's coordinates. Animated tiles are as they are at `time`.
    pub fn view(&self, visible: impl Into<Bounds>, time: Duration) -> MapView<'_> {
        MapView {
            layer: self.now(),
            visible: visible.into(),
            time,
            has_parallax: true,
            is_y_sorted: false,
        }
    }
}

impl MapView<'_> {
    /// Gives each tile its own foot, so that under
    /// [`SortMode::DepthThenFoot`](crate::SortMode::DepthThenFoot) actors walk behind and in front
    /// of it. That is the bottom of a rectangular cell, the middle of a diamond or a hexagon, and
    /// an object's anchor. Otherwise the whole view sorts as one sprite.
    pub fn y_sorted(mut self) -> Self {
        self.is_y_sorted = true;
        self
    }

    /// Whether layers move and scale by their parallax factors, as they do by default.
    pub fn parallax(mut self, is_on: bool) -> Self {
        self.has_parallax = is_on;
        self
    }

    fn place(&self, sprite: &Sprite) -> Placement {
        sprite.placement(self.layer.bounds().max.max(Vec2::ONE), Vec2::ZERO)
    }

    /// `middle` is that of the view, in the map's pixels.
    fn record_layer(&self, quads: &mut Quads<'_>, layer: &MapLayer, map: &Pen, middle: Vec2) {
        let Head { offset, parallax, parallax_origin, parallax_scale, .. } = layer.head;
        if !layer.is_visible() {
            return;
        } else if let Body::Group(layers) = &layer.body {
            return layers.iter().for_each(|layer| self.record_layer(quads, layer, map, middle));
        }
        let mut pen =
            map.tinted(Color::from((layer.head.tint * 255.0 + 0.5).as_u8vec4().to_array()));
        if self.has_parallax {
            pen = pen.moved((middle - parallax_origin) * (1.0 - parallax), 0.0, parallax_scale);
        }
        // Objects have the offset in their positions.
        if !matches!(layer.body, Body::Objects(_)) {
            pen = pen.moved(offset, 0.0, 1.0);
        }
        let Some(visible) = pen.pixels_in(self.visible) else { return };
        // Far out, the view's edges are only known to a float's step.
        let step = visible.min.abs().max(visible.max.abs()) * (4.0 * f32::EPSILON);
        let scene = Scene {
            tiles: &layer.tiles,
            grid: &layer.head.grid,
            visible: visible.inflate(step.x, step.y),
            nanos: u64::try_from(self.time.as_nanos()).unwrap_or(u64::MAX),
        };
        let record = |quads: &mut Quads<'_>| match &layer.body {
            Body::Tiles(tiles) => tiles.record(quads, &pen, &scene),
            Body::Objects(objects) => objects.record(quads, &pen, &scene),
            Body::Image(Some(backdrop)) => backdrop.record(quads, &pen, visible),
            Body::Image(None) | Body::Group(_) => {}
        };
        match blend(layer.head.mode) {
            Some(blend) => quads.with_blend(blend, record),
            None => record(quads),
        }
    }
}

impl Drawable for MapView<'_> {
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        let pen = Pen::new(&self.place(sprite), self.is_y_sorted);
        if self.visible.is_empty() {
            return;
        }
        let [min, max] = [self.visible.min, self.visible.max].map(|corner| corner.clamp(-FAR, FAR));
        let (visible, pose) = (Bounds { min, max }, quads.pose());
        let record = |quads: &mut Quads<'_>, pen: Pen, visible| {
            if let Some(own) = pen.pixels_in(visible) {
                Self { visible, ..*self }.record_layer(quads, self.layer, &pen, own.center());
            }
        };
        // A transform around the draw is applied quad by quad, which would round them apart.
        match pen.transformed(pose) {
            Some(pen) => quads.unposed(|quads| record(quads, pen, visible)),
            None => record(quads, pen, visible.transformed(pose.inverse())),
        }
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        Some(self.place(sprite))
    }
}

fn blend(mode: BlendMode) -> Option<Blend> {
    use {BlendFactor::*, BlendOperation::*};
    let (source, destination, operation) = match mode {
        BlendMode::Normal => return None,
        BlendMode::Add => (One, One, Add),
        BlendMode::Multiply => (Dst, OneMinusSrcAlpha, Add),
        BlendMode::Screen => (One, OneMinusSrc, Add),
        BlendMode::Lighten => (One, One, Max),
        BlendMode::Exclusion => (OneMinusDst, OneMinusSrc, Add),
    };
    Some(Blend::new(source, destination, operation).alpha(One, OneMinusSrcAlpha, Add))
}
