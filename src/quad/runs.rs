//! Runs: neighbours in drawing order that one draw call can take.

use super::{Shader, sample};
use crate::base::Rect;
use std::ops::Range;

/// Shading this many pixels with a larger shader than they need costs less than a draw call.
const CHEAP_PIXELS: f32 = (1 << 18) as f32;
/// What a quad costs besides its pixels.
const PIXELS_A_QUAD: f32 = 256.0;
/// A longer run's pixels are estimated from this many of its quads.
const SAMPLE: usize = 128;

/// What a draw call samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    /// Shapes sample nothing, and so can join any draw call.
    Nothing,
    Pool,
    /// By its number in its segment.
    Texture(u32),
}

impl Binding {
    /// The one that serves both, if any does.
    fn join(self, other: Self) -> Option<Self> {
        match (self, other) {
            (Self::Nothing, only) | (only, Self::Nothing) => Some(only),
            _ => (self == other).then_some(self),
        }
    }
}

/// What a quad asks of its draw call. The material is a number in its segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RunKey {
    pub(crate) binding: Binding,
    pub(crate) shader: Shader,
    pub(crate) material: u32,
    /// In place of a clip, in the target's pixels.
    pub(crate) scissor: Option<Rect>,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// In drawing order.
    pub(crate) places: Range<usize>,
    pub(crate) binding: Binding,
    pub(crate) shading: Shading,
    pub(crate) material: u32,
    /// In place of a clip, in the target's pixels.
    pub(crate) scissor: Option<Rect>,
}

impl Run {
    /// `area_at` gives the pixels of the quad at a place.
    pub(crate) fn new(key: RunKey, places: Range<usize>, area_at: impl Fn(usize) -> f32) -> Self {
        let RunKey { binding, shader, material, scissor } = key;
        Self {
            shading: Shading::new(shader, places.clone(), area_at),
            places,
            binding,
            material,
            scissor,
        }
    }
}

/// A run's shader, and enough of its cost to tell whether it is worth a draw call of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shading {
    pub(crate) shader: Shader,
    pub(crate) quads: usize,
    /// About how many its quads cover.
    pub(crate) pixels: f32,
    cost: f32,
    /// The cost since the last quad that needed this shader.
    spare_cost: f32,
}

impl Shading {
    pub(crate) fn new(
        shader: Shader,
        places: Range<usize>,
        area_at: impl Fn(usize) -> f32,
    ) -> Self {
        let (quads, count) = (places.len(), places.len() as f32);
        let pixels = match places.len() {
            ..=SAMPLE => places.map(area_at).sum(),
            _ => sample(places, SAMPLE).map(area_at).sum::<f32>() * count / SAMPLE as f32,
        };
        Self { shader, quads, pixels, cost: pixels + count * PIXELS_A_QUAD, spare_cost: 0.0 }
    }

    pub(crate) fn is_cheap(self) -> bool {
        self.cost < CHEAP_PIXELS
    }

    /// The shading of one draw call for both, unless that would cost more than two.
    pub(crate) fn join(self, next: Self) -> Option<Self> {
        let shader = self.shader.max(next.shader);
        let (wasted, spare_cost) = if shader <= Shader::Leaning || self.shader == next.shader {
            (0.0, next.spare_cost)
        } else if shader == next.shader {
            (self.cost, next.spare_cost)
        } else {
            (self.spare_cost + next.cost, self.spare_cost + next.cost)
        };
        let (pixels, cost) = (self.pixels + next.pixels, self.cost + next.cost);
        let quads = self.quads + next.quads;
        (wasted < CHEAP_PIXELS).then_some(Self { shader, quads, pixels, cost, spare_cost })
    }
}

/// Adds the runs of the quads at `places` to `runs`, given each one's key and area in pixels.
pub(crate) fn cut(
    mut places: Range<usize>,
    key_at: impl Fn(usize) -> RunKey,
    area_at: impl Fn(usize) -> f32,
    runs: &mut Vec<Run>,
) {
    while let Some(start) = places.next() {
        let key = key_at(start);
        let end = places.clone().find(|&place| key_at(place) != key).unwrap_or(places.end);
        places.start = end;
        let run = Run::new(key, start..end, &area_at);
        if let Some(last) = runs.last_mut()
            && (last.places.end, last.material, last.scissor) == (start, run.material, run.scissor)
            && let Some(binding) = last.binding.join(run.binding)
            && let Some(both) = last.shading.join(run.shading)
        {
            (last.places.end, last.binding, last.shading) = (end, binding, both);
        } else {
            runs.push(run);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The runs of quads of 100 pixels, as their lengths and shaders.
    fn runs(stretches: &[(usize, Shader)]) -> Vec<(usize, Shader)> {
        let shaders: Vec<_> = stretches.iter().flat_map(|&(count, s)| vec![s; count]).collect();
        let key = |place| RunKey {
            binding: Binding::Pool,
            shader: shaders[place],
            material: 0,
            scissor: None,
        };
        let mut runs = Vec::new();
        cut(0..shaders.len(), key, |_| 100.0, &mut runs);
        runs.iter().map(|run| (run.places.len(), run.shading.shader)).collect()
    }

    #[test]
    fn only_a_small_run_takes_its_neighbours_larger_shader() {
        use Shader::*;
        assert_eq!(runs(&[(9, Plain), (1, Rich), (9, Plain)]), [(19, Rich)]);
        let apart = [(5000, Plain), (1, Rich), (5000, Plain)];
        assert_eq!(runs(&apart), apart);
        assert_eq!(runs(&[(5000, Plain), (1, Trimmed)]), [(5001, Trimmed)]);
        assert_eq!(runs(&[(1, Extras), (500, Rich), (500, Plain)]), [(501, Extras), (500, Plain)]);
    }
}
