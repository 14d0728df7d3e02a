//! Runs: neighbours in drawing order that one draw call can take.

use super::Shader;
use std::ops::Range;

/// Shading this many pixels with a larger shader than they need costs less than a draw call.
const CHEAP_PIXELS: f32 = (1 << 18) as f32;
/// What a quad costs besides its pixels.
const PIXELS_A_QUAD: f32 = 256.0;

/// What a draw call samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding<T> {
    /// Shapes sample nothing, and so can join any draw call.
    Nothing,
    Pool,
    Texture(T),
}

impl<T: PartialEq> Binding<T> {
    /// Whether one draw call can serve both.
    pub(crate) fn suits(&self, other: &Self) -> bool {
        self == other || *self == Self::Nothing || *other == Self::Nothing
    }

    /// Makes this serve `other` too, which it must suit.
    pub(crate) fn include(&mut self, other: Self) {
        if *self == Self::Nothing {
            *self = other;
        }
    }
}

/// What a quad asks of its draw call. The texture and the material are numbers in its segment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RunKey {
    pub(crate) binding: Binding<u32>,
    pub(crate) shader: Shader,
    pub(crate) material: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Run {
    /// In drawing order.
    pub(crate) places: Range<usize>,
    pub(crate) binding: Binding<u32>,
    pub(crate) shading: Shading,
    pub(crate) material: u32,
}

impl Run {
    pub(crate) fn new(key: RunKey, places: Range<usize>, shading: Shading) -> Self {
        Self { places, binding: key.binding, shading, material: key.material }
    }
}

/// A run's shader, and enough of its cost to tell whether it is worth a draw call of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shading {
    pub(crate) shader: Shader,
    pixels: f32,
    /// The pixels since the last quad that needed this shader.
    spare_pixels: f32,
}

impl Shading {
    /// Takes each quad's area in pixels, and reads no more of them than it needs.
    pub(crate) fn new(shader: Shader, areas: impl ExactSizeIterator<Item = f32>) -> Self {
        let mut pixels = areas.len() as f32 * PIXELS_A_QUAD;
        if pixels < CHEAP_PIXELS {
            pixels += areas.sum::<f32>();
        }
        Self { shader, pixels, spare_pixels: 0.0 }
    }

    /// The shading of one draw call for both, unless that would cost more than two.
    pub(crate) fn join(self, next: Self) -> Option<Self> {
        let (shader, pixels) = (self.shader.max(next.shader), self.pixels + next.pixels);
        let (wasted, spare_pixels) = if shader <= Shader::Trimmed || self.shader == next.shader {
            (0.0, next.spare_pixels)
        } else if shader == next.shader {
            (self.pixels, next.spare_pixels)
        } else {
            (self.spare_pixels + next.pixels, self.spare_pixels + next.pixels)
        };
        (wasted < CHEAP_PIXELS).then_some(Self { shader, pixels, spare_pixels })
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
        let key @ RunKey { binding, shader, material } = key_at(start);
        let end = places.clone().find(|&place| key_at(place) != key).unwrap_or(places.end);
        places.start = end;
        let shading = Shading::new(shader, (start..end).map(&area_at));
        if let Some(last) = runs.last_mut()
            && (last.places.end, last.material) == (start, material)
            && last.binding.suits(&binding)
            && let Some(both) = last.shading.join(shading)
        {
            (last.places.end, last.shading) = (end, both);
            last.binding.include(binding);
        } else {
            runs.push(Run::new(key, start..end, shading));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The runs of quads of 100 pixels, as their lengths and shaders.
    fn runs(stretches: &[(usize, Shader)]) -> Vec<(usize, Shader)> {
        let shaders: Vec<_> = stretches.iter().flat_map(|&(count, s)| vec![s; count]).collect();
        let key = |place| RunKey { binding: Binding::Pool, shader: shaders[place], material: 0 };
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
