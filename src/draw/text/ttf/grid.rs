//! How a text meets the target's pixels: the size at which to rasterise, and where glyphs may stand.
//!
//! A scale that is animated takes any value, so only simple sizes are rasterised exactly. The rest
//! share a few steps, which a zoom finds in the cache. Earlier frames play no part in the choice.

use super::cache::GlyphCache;
use crate::base::Placement;
use crate::draw::text::lines::whole_indent;
use glam::{DMat2, DMat4, DVec2, Vec2, Vec4Swizzles, vec2};

/// In pixels to the em, as are all sizes here. Smaller text cannot be read, and is only scaled.
const MIN_FITTED: f32 = 4.0;
/// Above this, a picture for each whole size would crowd the cache, and a scaled one looks as good.
const MAX_STEPPED: f32 = 128.0;
/// Up to this, glyphs stand on quarters of a pixel. Above it nobody sees the rounding.
const MAX_QUARTERED: f32 = 48.0;
/// The same for halves of a pixel, at a size that may be changing.
const MAX_HALVED: f32 = 32.0;
const SIZES: (f32, f32) = (2.0, 2048.0);

pub(super) struct Grid {
    /// The pixels to the em at which glyphs are rasterised, across and down.
    pub(super) em: Vec2,
    /// The text's units for each of those pixels.
    pub(super) texel: Vec2,
    /// `None` unless each texel lands on one pixel.
    fit: Option<Fit>,
}

struct Fit {
    /// The target's pixels for each of the text's units.
    density: Vec2,
    /// From the box's corner to the nearest corner of a pixel, in the text's units.
    shift: Vec2,
    /// The places across a pixel at which a glyph may stand.
    places: f32,
}

impl Grid {
    /// For a text of `size` units to the em, whose different glyphs come to `area` square ems.
    pub(super) fn new(
        to_pixels: &DMat4,
        placement: &Placement,
        size: f32,
        area: f32,
        cache: &GlyphCache,
    ) -> Self {
        let (axes, corner) = project(to_pixels, placement);
        let density = DVec2::new(axes.x_axis.length(), axes.y_axis.length()).as_vec2();
        let wanted = density * size;
        let affordable = |em| cache.affordable(em, area);
        if let Some(corner) = corner.filter(|_| is_upright(axes))
            && let Some((em, places)) = fitted_size(wanted)
            && affordable(em.max_element()) == em.max_element()
        {
            // The excess makes a tie fall the same way whatever the rounding errors.
            let shift = (axes.inverse() * ((corner + 0.501).floor() - corner)).as_vec2();
            let places = if GlyphCache::holds_easily(em.element_product() * area * places) {
                places
            } else {
                1.0
            };
            return Self { em, texel: density.recip(), fit: Some(Fit { density, shift, places }) };
        }
        let wanted = wanted.max_element();
        let wanted = if wanted.is_nan() { SIZES.0 } else { wanted.clamp(SIZES.0, SIZES.1) };
        let em = affordable(simple(wanted).unwrap_or_else(|| step_above(wanted)));
        Self { em: Vec2::splat(em), texel: Vec2::splat(size / em), fit: None }
    }

    pub(super) fn indent(&self, indent: f32) -> f32 {
        self.fit.as_ref().map_or(indent, |fit| whole_indent(indent * fit.density.x) * self.texel.x)
    }

    /// Where a glyph's picture is drawn from, and by how many quarters of a pixel it is moved within it.
    #[inline]
    pub(super) fn pen(&self, position: Vec2) -> (Vec2, u8) {
        let Some(Fit { density, shift, places }) = self.fit else { return (position, 0) };
        let steps = vec2(places, 1.0);
        let exact = (position * density * steps + 0.501).floor() / steps;
        let pixel = exact.floor();
        (pixel * self.texel + shift, ((exact.x - pixel.x) * 4.0) as u8)
    }
}

/// The box's axes in pixels, and the pixel of its corner. Under perspective the axes are those at
/// its middle, and there is no corner to go by. Doubles keep a far camera exact.
fn project(to_pixels: &DMat4, placement: &Placement) -> (DMat2, Option<DVec2>) {
    let mut unmoved = *placement;
    unmoved.position = Vec2::ZERO;
    let local = unmoved.transform();
    let project = |point: Vec2| {
        let point = placement.position.as_dvec2() + local.transform_point2(point).as_dvec2();
        *to_pixels * point.extend(placement.depth.into()).extend(1.0)
    };
    let (corner, middle) = (project(Vec2::ZERO), project(placement.size / 2.0));
    let [across, down] = [to_pixels.x_axis, to_pixels.y_axis];
    let slope = |axis: glam::DVec4| (axis.xy() - middle.xy() * (axis.w / middle.w)) / middle.w;
    let axes = DMat2::from_cols(slope(across), slope(down)) * local.matrix2.as_dmat2();
    (axes, (across.w == 0.0 && down.w == 0.0).then(|| corner.xy() / corner.w))
}

/// Whether the axes lie along the target's, as they do after a flip or a quarter turn too.
fn is_upright(axes: DMat2) -> bool {
    let [across, down] = [axes.x_axis, axes.y_axis].map(|axis| axis.normalize().abs());
    across.min_element() < 1e-5 && down.min_element() < 1e-5 && across.dot(down) < 0.5
}

/// The size at which to draw glyphs texel for pixel, and the places across a pixel for them.
fn fitted_size(wanted: Vec2) -> Option<(Vec2, f32)> {
    let (least, most) = (wanted.min_element(), wanted.max_element());
    if !(least >= MIN_FITTED && most <= SIZES.1) {
        return None;
    }
    if let Some((x, y)) = simple(wanted.x).zip(simple(wanted.y)) {
        return Some((vec2(x, y), if x <= MAX_QUARTERED { 4.0 } else { 1.0 }));
    }
    // The glyphs are up to 3% too large or too small, but stand where they should.
    let step = |em: f32| {
        let step = match em {
            ..8.0 => 0.25,
            ..16.0 => 0.5,
            ..64.0 => 1.0,
            _ => 2.0,
        };
        (em / step).round() * step
    };
    let places = if wanted.x <= MAX_HALVED { 2.0 } else { 1.0 };
    (most <= MAX_STEPPED).then(|| (wanted.map(step), places))
}

/// The size without its rounding errors, if it is a whole number of quarter pixels. A large one
/// must be whole.
fn simple(em: f32) -> Option<f32> {
    let nearest = if em <= MAX_STEPPED { (em * 4.0).round() / 4.0 } else { em.round() };
    ((em - nearest).abs() <= em * 1e-5).then_some(nearest)
}

/// The next of four steps to each doubling.
fn step_above(em: f32) -> f32 {
    f32::from_bits(em.to_bits().next_multiple_of(1 << 21))
}
