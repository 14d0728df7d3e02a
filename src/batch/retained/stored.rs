//! A retained batch's quads in drawing order, on the device and in main memory.

use super::bounds_tree::BoundsTree;
use super::heap::Heap;
use super::reels::Reels;
use super::slots::Slots;
use crate::base::{Bounds, Result};
use crate::batch::carried::{Carried, Reel};
use crate::batch::segment::{Record, Segment};
use crate::gpu::{Gpu, Texture, split_at_multiples};
use crate::quad::{Course, Instance, LineSegment, Motion, Shader};
use glam::Vec2;
use std::ops::Range;
use std::sync::Arc;

/// Rewritten quads that are at most this many places apart are uploaded in one write.
const GAP: usize = 256;

pub(crate) struct Stored {
    /// The least that can draw any quad that it has had. Its stride never changes.
    pub(crate) shader: Shader,
    /// Whether a [`Course`] follows what that shader reads of each quad.
    pub(crate) moves: bool,
    /// The most that any quad that it has had draws.
    pub(crate) triangles: u32,
    /// All but the last hold `per_buffer` quads.
    pub(crate) buffers: Vec<wgpu::Buffer>,
    per_buffer: usize,
    /// What the buffers hold, so that scattered changes can be uploaded together.
    bytes: Vec<u8>,
    /// By their numbers in the instances and the reels.
    textures: Slots<Texture>,
    reels: Reels,
    heap: Heap,
    bounds: BoundsTree,
}

/// Memory for [`Stored::write`].
#[derive(Default)]
pub(super) struct Changes {
    numbers: Vec<u32>,
    /// For each stretch of [`GAP`] places, those in it that changed.
    changed: Vec<Range<usize>>,
    stretches: Vec<usize>,
}

impl Stored {
    /// Room for `count` quads, all of which must then be written.
    pub(super) fn new(gpu: &Gpu, count: usize, shader: Shader, moves: bool) -> Result<Self> {
        let stride = shader.stride_if(moves);
        let per_buffer = gpu.max_buffer_bytes()? / stride;
        let create = |first: usize| {
            let bytes = per_buffer.min(count - first) * stride;
            gpu.create_buffer(bytes, wgpu::BufferUsages::VERTEX)
        };
        // A line, since it counts as no texture's.
        let nothing = Instance::line(LineSegment::new(Default::default(), 0.0));
        let mut blank = bytemuck::bytes_of(&nothing).to_vec();
        blank.resize(stride, 0);
        Ok(Self {
            shader,
            moves,
            triangles: 2,
            buffers: (0..count).step_by(per_buffer).map(create).collect::<Result<_>>()?,
            per_buffer,
            bytes: blank.repeat(count),
            textures: Slots::default(),
            reels: Reels::default(),
            heap: Heap::default(),
            bounds: BoundsTree::new(count, moves),
        })
    }

    fn stride(&self) -> usize {
        self.shader.stride_if(self.moves)
    }

    /// What the shader needs in the table to play the animations.
    pub(crate) fn reel_rows(&self) -> &[[u32; 4]] {
        &self.reels.rows
    }

    pub(crate) fn geometry(&self) -> Option<&wgpu::TextureView> {
        self.heap.texture.view()
    }

    /// By their numbers in the instances. A number that is not in use has none.
    pub(crate) fn textures(&self) -> impl ExactSizeIterator<Item = Option<&Texture>> + Clone {
        self.textures.iter()
    }

    pub(crate) fn texture(&self, number: u32) -> Option<&Texture> {
        self.textures.get(number as usize)
    }

    /// A quad with the texture that it shows at a time, and about its size.
    #[inline]
    pub(crate) fn instance_at(&self, place: usize, time: u64) -> Instance {
        let instance = self.instance(place);
        self.animated(place)
            .and_then(|course| self.reels.frame(instance.reel_and_rate(), course.age(time)))
            .map_or(instance, |(size, texture)| instance.about(size).with_texture(texture))
    }

    #[inline]
    fn instance(&self, place: usize) -> Instance {
        bytemuck::pod_read_unaligned(&self.bytes[place * self.stride()..][..size_of::<Instance>()])
    }

    /// The course of a quad that plays an animation.
    #[inline]
    fn animated(&self, place: usize) -> Option<Course> {
        let read = || bytemuck::pod_read_unaligned(&self.bytes[self.course_bytes(place)]);
        self.moves.then(read).filter(Course::is_animated)
    }

    fn course_bytes(&self, place: usize) -> Range<usize> {
        place * self.stride() + self.shader.stride()..(place + 1) * self.stride()
    }

    /// Lists the ranges of quads that may be in view.
    pub(crate) fn visible(&self, view: Option<Bounds>, ranges: &mut Vec<Range<usize>>) {
        ranges.clear();
        match view {
            Some(view) => self.bounds.visible(view, ranges),
            None => ranges.push(0..self.bytes.len() / self.stride()),
        }
    }

    /// Puts the quad at each position of a segment in a place.
    pub(super) fn write(
        &mut self,
        gpu: &Gpu,
        (segment, carried): (&Segment<'_>, &Carried),
        place_of: impl Fn(usize) -> usize,
        changes: &mut Changes,
    ) -> Result<()> {
        self.reels.check(gpu, carried)?;
        let (block, first_texel) = self.heap.add(gpu, segment.geometry)?;
        self.shader = self.shader.max(segment.largest_shader());
        let Changes { numbers, changed, stretches } = changes;
        numbers.clear();
        let number =
            |texture: &Texture| self.textures.number(texture.id(), || texture.clone()) as u32;
        numbers.extend(segment.textures.iter().map(number));
        let (stride, quad_bytes) = (self.stride(), self.shader.stride());
        changed.resize((self.bytes.len() / stride).div_ceil(GAP), 0..0);
        let mut carried = self.moves.then(|| carried.each());
        for (position, &instance) in segment.instances.iter().enumerate() {
            let place = place_of(position);
            let instance =
                instance.texture().map_or(instance, |old| instance.with_texture(numbers[old]));
            if let Some(number) = instance.texture() {
                self.textures.hold(number);
            }
            if let Some(number) = self.instance(place).texture() {
                self.textures.let_go(number);
            }
            self.triangles = self.triangles.max(instance.triangles());
            self.heap.give(place, block);
            let mut record = segment.record(position, instance, self.shader, first_texel);
            let bounds = match carried.as_mut().and_then(Iterator::next) {
                Some(carried) => self.carry(place, &mut record, carried),
                None => instance.bounds(),
            };
            self.bounds.include(place, bounds);
            self.bytes[place * stride..][..quad_bytes]
                .copy_from_slice(&bytemuck::bytes_of(&record)[..quad_bytes]);
            let stretch = &mut changed[place / GAP];
            if Range::is_empty(stretch) {
                stretches.push(place / GAP);
                *stretch = place..place + 1;
            }
            *stretch = stretch.start.min(place)..stretch.end.max(place + 1);
        }
        self.reels.settle(&mut self.textures);
        self.textures.sweep(drop);
        self.heap.sweep();

        stretches.sort_unstable();
        for touching in stretches.chunk_by(|a, b| a + 1 == *b) {
            self.upload(gpu, changed[touching[0]].start..changed[touching[touching.len() - 1]].end);
        }
        stretches.drain(..).for_each(|stretch| changed[stretch] = 0..0);
        Ok(())
    }

    /// Gives a place the course and the reel of the quad that is about to take it. Returns bounds
    /// that hold the quad at every time.
    fn carry(
        &mut self,
        place: usize,
        Record { instance, free, .. }: &mut Record,
        (motion, pivot, reel): (Motion, Vec2, Option<&Arc<Reel>>),
    ) -> Bounds {
        if self.animated(place).is_some() {
            self.reels.let_go(self.instance(place).reel_and_rate().0);
        }
        let (course, bytes) = (motion.course(pivot, reel.is_some()), self.course_bytes(place));
        self.bytes[bytes].copy_from_slice(bytemuck::bytes_of(&course));
        let Some(reel) = reel else { return course.sweep(instance.bounds()) };
        *instance = instance.playing(self.reels.hold(reel, &mut self.textures), motion.rate());
        self.shader = self.shader.max(reel.shader);
        course.sweep(instance.bounds_of_frames(reel.sizes).transformed(free.transform()))
    }

    fn upload(&self, gpu: &Gpu, places: Range<usize>) {
        let stride = self.stride();
        for (buffer, within) in split_at_multiples(places, self.per_buffer) {
            let start = (buffer * self.per_buffer + within.start) * stride;
            let bytes = &self.bytes[start..][..within.len() * stride];
            gpu.write_buffer(&self.buffers[buffer], within.start * stride, bytes);
        }
    }
}
