//! A retained batch's quads in drawing order, on the device and in main memory.

use super::bounds_tree::BoundsTree;
use crate::base::{Bounds, Result};
use crate::batch::Segment;
use crate::gpu::{Gpu, Texture, split_at_multiples};
use crate::quad::{Instance, LineSegment, Shader};
use std::collections::HashMap;
use std::ops::Range;

/// Rewritten quads that are at most this many places apart are uploaded in one write.
const GAP: usize = 256;

pub(crate) struct Stored {
    /// The least that can draw any quad that it has had. Its stride never changes.
    pub(crate) shader: Shader,
    /// All but the last hold `per_buffer` quads.
    pub(crate) buffers: Vec<wgpu::Buffer>,
    per_buffer: usize,
    /// What the buffers hold, so that scattered changes can be uploaded together.
    bytes: Vec<u8>,
    /// By their numbers in the instances, with how many show each. One that none does is let go.
    textures: Vec<(Option<Texture>, usize)>,
    /// By the textures' ids.
    numbers: HashMap<u64, u32>,
    free_numbers: Vec<u32>,
    bounds: BoundsTree,
}

/// Memory for [`Stored::write`].
#[derive(Default)]
pub(super) struct Changes {
    numbers: Vec<u32>,
    unused: Vec<usize>,
    /// For each stretch of [`GAP`] places, those in it that changed.
    changed: Vec<Range<usize>>,
    stretches: Vec<usize>,
}

impl Stored {
    /// Room for `count` quads, all of which must then be written.
    pub(super) fn new(gpu: &Gpu, count: usize, shader: Shader) -> Result<Self> {
        let per_buffer = gpu.max_buffer_bytes()? / shader.stride();
        let create = |first: usize| {
            let bytes = per_buffer.min(count - first) * shader.stride();
            gpu.create_buffer(bytes, wgpu::BufferUsages::VERTEX)
        };
        // A line, since it counts as no texture's.
        let nothing = Instance::line(LineSegment::new(Default::default(), 0.0));
        let mut blank = bytemuck::bytes_of(&nothing).to_vec();
        blank.resize(shader.stride(), 0);
        Ok(Self {
            shader,
            buffers: (0..count).step_by(per_buffer).map(create).collect::<Result<_>>()?,
            per_buffer,
            bytes: blank.repeat(count),
            textures: Vec::new(),
            numbers: HashMap::new(),
            free_numbers: Vec::new(),
            bounds: BoundsTree::new(count),
        })
    }

    /// By their numbers in the instances. A number that is not in use has none.
    pub(crate) fn textures(&self) -> impl ExactSizeIterator<Item = Option<&Texture>> + Clone {
        self.textures.iter().map(|(texture, _)| texture.as_ref())
    }

    pub(crate) fn texture(&self, number: u32) -> Option<&Texture> {
        self.textures[number as usize].0.as_ref()
    }

    #[inline]
    pub(crate) fn instance(&self, place: usize) -> Instance {
        let bytes = &self.bytes[place * self.shader.stride()..][..size_of::<Instance>()];
        bytemuck::pod_read_unaligned(bytes)
    }

    /// Lists the ranges of quads that may be in view.
    pub(crate) fn visible(&self, view: Option<Bounds>, ranges: &mut Vec<Range<usize>>) {
        ranges.clear();
        match view {
            Some(view) => self.bounds.visible(view, ranges),
            None => ranges.push(0..self.bytes.len() / self.shader.stride()),
        }
    }

    /// Puts the quad at each position of a segment in a place.
    pub(super) fn write(
        &mut self,
        gpu: &Gpu,
        segment: &Segment<'_>,
        place_of: impl Fn(usize) -> usize,
        changes: &mut Changes,
    ) {
        let Changes { numbers, unused, changed, stretches } = changes;
        numbers.clear();
        numbers.extend(segment.textures.iter().map(|texture| self.number(texture)));
        unused.extend(numbers.iter().map(|&number| number as usize));
        let stride = self.shader.stride();
        changed.resize((self.bytes.len() / stride).div_ceil(GAP), 0..0);
        for (position, &instance) in segment.instances.iter().enumerate() {
            let place = place_of(position);
            let instance =
                instance.texture().map_or(instance, |old| instance.with_texture(numbers[old]));
            if let Some(number) = instance.texture() {
                self.textures[number].1 += 1;
            }
            if let Some(number) = self.instance(place).texture() {
                self.textures[number].1 -= 1;
                unused.extend((self.textures[number].1 == 0).then_some(number));
            }
            self.bounds.include(place, instance.bounds());
            self.bytes[place * stride..][..stride]
                .copy_from_slice(&segment.record(position, instance)[..stride]);
            let stretch = &mut changed[place / GAP];
            if Range::is_empty(stretch) {
                stretches.push(place / GAP);
                *stretch = place..place + 1;
            }
            *stretch = stretch.start.min(place)..stretch.end.max(place + 1);
        }
        unused.drain(..).for_each(|number| self.release(number));

        stretches.sort_unstable();
        for touching in stretches.chunk_by(|a, b| a + 1 == *b) {
            self.upload(gpu, changed[touching[0]].start..changed[touching[touching.len() - 1]].end);
        }
        stretches.drain(..).for_each(|stretch| changed[stretch] = 0..0);
    }

    fn upload(&self, gpu: &Gpu, places: Range<usize>) {
        let stride = self.shader.stride();
        for (buffer, within) in split_at_multiples(places, self.per_buffer) {
            let start = (buffer * self.per_buffer + within.start) * stride;
            let bytes = &self.bytes[start..][..within.len() * stride];
            gpu.write_buffer(&self.buffers[buffer], within.start * stride, bytes);
        }
    }

    fn number(&mut self, texture: &Texture) -> u32 {
        *self.numbers.entry(texture.id()).or_insert_with(|| {
            let number = self.free_numbers.pop().unwrap_or_else(|| {
                self.textures.push((None, 0));
                self.textures.len() as u32 - 1
            });
            self.textures[number as usize].0 = Some(texture.clone());
            number
        })
    }

    /// Lets go of a texture, if no quad shows it.
    fn release(&mut self, number: usize) {
        let (texture, uses) = &mut self.textures[number];
        if let Some(texture) = texture.take_if(|_| *uses == 0) {
            self.numbers.remove(&texture.id());
            self.free_numbers.push(number as u32);
        }
    }
}
