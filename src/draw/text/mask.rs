//! A glyph's shape in main memory, and the larger shape of its outline.

use glam::{IVec2, Vec2, ivec2};

/// How much of each texel is covered.
pub(super) struct Mask {
    pub(super) size: IVec2,
    alpha: Vec<u8>,
}

impl Mask {
    pub(super) fn new(size: IVec2, alpha: impl Fn(IVec2) -> u8) -> Self {
        let texels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
        Self { size, alpha: texels.map(alpha).collect() }
    }

    pub(super) fn of_alpha(image: &crate::base::Image) -> Self {
        let alpha = image.pixels().iter().map(|pixel| pixel.a).collect();
        Self { size: image.rect().size().as_ivec2(), alpha }
    }

    /// A picture that is `texels` large, from its coverage at each fraction of that size.
    pub(super) fn covering(texels: Vec2, alpha: impl Fn(Vec2) -> f32) -> Self {
        Self::new(texels.ceil().as_ivec2(), |at| alpha((at.as_vec2() + 0.5) / texels).round() as u8)
    }

    pub(super) fn bytes(&self) -> usize {
        self.alpha.len()
    }

    /// Whether it has no soft edge, as pixel art has none.
    pub(super) fn is_hard(&self) -> bool {
        self.alpha.iter().all(|&alpha| alpha == 0 || alpha == 255)
    }

    /// It is clear outside.
    #[inline]
    pub(super) fn texel(&self, at: IVec2) -> u8 {
        let is_inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all();
        if is_inside { self.alpha[(at.y * self.size.x + at.x) as usize] } else { 0 }
    }

    /// From 0 to 255, mixed between texels, whose centres are at whole numbers.
    pub(super) fn sample(&self, point: Vec2) -> f32 {
        let (first, share) = (point.floor().as_ivec2(), point - point.floor());
        let texel = |x, y| f32::from(self.texel(first + ivec2(x, y)));
        if share == Vec2::ZERO {
            return texel(0, 0);
        }
        let row = |y| texel(0, y) + (texel(1, y) - texel(0, y)) * share.x;
        row(0) + (row(1) - row(0)) * share.y
    }

    /// The shape drawn round with a brush of this radius. Each side moves out by the radius,
    /// rounded up.
    pub(super) fn grown(self, radius: Vec2, is_square: bool) -> Self {
        if radius.min_element() <= 0.0 {
            return self;
        }
        let (margin, least) = (radius.ceil().as_ivec2(), radius.min_element());
        let across = 2 * margin.x as usize + 1;
        // What is added to a texel's coverage at each distance from it.
        let brush: Vec<i16> = (-margin.y..=margin.y)
            .flat_map(|y| (-margin.x..=margin.x).map(move |x| ivec2(x, y).as_vec2()))
            .map(|arm| if is_square { 0.0 } else { least * (1.0 - (arm / radius).length()) })
            .map(|depth| (depth.clamp(-1.0, 1.0) * 255.0) as i16)
            .collect();
        let mut grown = Self::new(self.size + 2 * margin, |at| self.texel(at - margin));
        for at in (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| ivec2(x, y))) {
            let alpha = self.texel(at);
            // Only the edge can reach further than what is there already.
            if IVec2::AXES.iter().all(|&by| self.texel(at + by).min(self.texel(at - by)) >= alpha) {
                continue;
            }
            for (y, depths) in (at.y..).zip(brush.chunks(across)) {
                let row = &mut grown.alpha[(y * grown.size.x + at.x) as usize..][..across];
                for (texel, depth) in row.iter_mut().zip(depths) {
                    *texel = (*texel).max((depth + i16::from(alpha)).clamp(0, 255) as u8);
                }
            }
        }
        grown
    }
}
