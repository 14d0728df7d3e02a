//! Sprites that stay on the device.

use super::plan::{Planner, View};
use super::run_bounds::RunBounds;
use super::{Segment, SpriteBatch, Sprites, Traits};
use crate::base::{Error, Result, lock};
use crate::gpu::buffers::split_at_multiples;
use crate::gpu::{BatchOptions, Gpu, Texture};
use crate::quad::SortMode;
use crate::quad::instance::{WithExtra, stride};
use std::ops::Range;
use std::sync::{Arc, Mutex};

/// The slot of a shape, which has no texture.
const NO_SLOT: u8 = u8::MAX;

/// Sprites that are recorded and uploaded once, and then drawn under any camera with
/// [`Sprites::draw_retained`].
///
/// Runs of sprites that are off screen are skipped, so record neighbours together, as the rows of a
/// tile map are. It is a cheap handle, and keeps its textures alive.
///
/// ```
/// # use spritebatch::*;
/// # let gpu = Gpu::headless()?;
/// # let tiles = Texture::from_rgba(&gpu, 32, 16, &[255; 2048])?;
/// let tile = |i: usize, kind: i32| {
///     Sprite::at(vec2((i % 100) as f32, (i / 100) as f32) * 16.0).source(Rect::new(kind * 16, 0, 16, 16))
/// };
/// let map = Retained::new(&gpu, SortMode::Deferred, |sprites| {
///     (0..10_000).for_each(|i| sprites.draw(&tiles, tile(i, 0)));
/// })?;
/// map.rewrite(205, |sprites| sprites.draw(&tiles, tile(205, 1)))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Retained(Arc<Shared>);

struct Shared {
    gpu: Gpu,
    has_extras: bool,
    /// All but the last hold `per_buffer` instances.
    buffers: Vec<wgpu::Buffer>,
    per_buffer: usize,
    /// Each lies in one buffer.
    pieces: Vec<Piece>,
    /// The slot of the sprite at each place.
    slots: Vec<u8>,
    /// The place of each sprite, by its number in call order. Empty if they are the same.
    places: Vec<u32>,
    changing: Mutex<(RunBounds, Traits)>,
    /// Kept, so that a rewrite in every frame allocates nothing.
    scratch: Mutex<Option<Scratch>>,
}

#[derive(Default)]
struct Scratch {
    batch: SpriteBatch,
    planner: Planner,
    bytes: Vec<u8>,
}

struct Piece {
    places: Range<usize>,
    textures: Vec<Texture>,
}

impl Retained {
    /// With an effect's eight textures, this is the sixteen that every device has.
    pub(crate) const SLOTS: usize = 8;

    /// Records what `record` draws, sorts it, and uploads it.
    ///
    /// # Errors
    /// If a texture is from another `Gpu`, or `record` uses an effect, or draws a retained batch or
    /// too long a text.
    pub fn new(gpu: &Gpu, sort: SortMode, record: impl FnOnce(&mut Sprites<'_>)) -> Result<Self> {
        let mut batch = SpriteBatch::new();
        record(&mut batch.begin(BatchOptions::new().sort(sort)));
        let segment = only_segment(gpu, &batch)?;
        let has_extras = segment.as_ref().is_some_and(Segment::has_extras);
        let traits = segment.as_ref().map(|segment| segment.traits).unwrap_or_default();
        let mut shared = Shared {
            gpu: gpu.clone(),
            has_extras,
            buffers: Vec::new(),
            per_buffer: gpu.max_buffer_bytes()? / stride(has_extras),
            pieces: Vec::new(),
            slots: Vec::with_capacity(batch.len()),
            places: Vec::new(),
            changing: Mutex::new((RunBounds::new(batch.len()), traits)),
            scratch: Mutex::default(),
        };
        if let Some(segment) = segment {
            shared.fill(&segment);
        }
        Ok(Self(Arc::new(shared)))
    }

    /// Replaces the quads from number `first` on, counted in call order, with what `record` draws.
    ///
    /// Each keeps its place in the order, whatever its depth, and must keep its texture, though it
    /// may show another part of it. As with a texture, every draw of the next submit sees the
    /// change. Skipping gets coarser if sprites move far from their neighbours.
    ///
    /// # Errors
    /// If the quads run past the end, one has another texture, or one has a value or a clip where
    /// none of the original ones did. Nothing is changed then.
    pub fn rewrite(&self, first: usize, record: impl FnOnce(&mut Sprites<'_>)) -> Result<()> {
        let mut scratch = lock(&self.0.scratch).take().unwrap_or_default();
        record(&mut scratch.batch.begin(BatchOptions::new()));
        let result = self.replace(first, &mut scratch);
        scratch.batch.clear();
        *lock(&self.0.scratch) = Some(scratch);
        result
    }

    fn replace(&self, first: usize, Scratch { batch, planner, bytes }: &mut Scratch) -> Result<()> {
        let shared = &*self.0;
        let Some(segment) = only_segment(&shared.gpu, batch)? else { return Ok(()) };
        if first.saturating_add(batch.len()) > self.len() {
            return Err(Error::invalid(format!(
                "cannot rewrite {} quads from number {first} of {self:?}: make a new Retained to grow it",
                batch.len()
            )));
        }
        if segment.has_extras() && !shared.has_extras {
            return Err(Error::invalid(format!(
                "{self:?} has no room for values or clips: give one of its sprites one when it is made"
            )));
        }
        let place_of = |position: usize| {
            shared.places.get(first + position).map_or(first + position, |&place| place as usize)
        };
        for (position, instance) in segment.instances.iter().enumerate() {
            let place = place_of(position);
            let old = shared.pieces_in(place..place + 1)[0]
                .textures
                .get(usize::from(shared.slots[place]));
            if old.map_or(0, Texture::index) != instance.texture() {
                return Err(Error::invalid(format!(
                    "quad {} of {self:?} must keep its texture: put the pictures in one Atlas, \
                     or make a new Retained",
                    first + position
                )));
            }
        }
        planner.plan(&segment, Self::SLOTS, None);
        let moves = (0..batch.len()).map(|position| (position, place_of(position)));
        shared.upload(&segment, planner, moves, bytes);
        Ok(())
    }

    /// The number of quads.
    pub fn len(&self) -> usize {
        self.0.slots.len()
    }

    /// Whether it has no quads.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.0.gpu
    }

    pub(crate) fn traits(&self) -> Traits {
        lock(&self.0.changing).1
    }

    pub(crate) fn has_extras(&self) -> bool {
        self.0.has_extras
    }

    pub(crate) fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.0.pieces.iter().flat_map(|piece| &piece.textures)
    }

    /// Calls `draw` with the textures, buffer and instances of each part that may be in view.
    pub(crate) fn visible<'a>(
        &'a self,
        view: Option<View>,
        ranges: &mut Vec<Range<usize>>,
        mut draw: impl FnMut(&'a [Texture], &wgpu::Buffer, Range<u32>),
    ) {
        let shared = &*self.0;
        ranges.clear();
        match view {
            Some(View { bounds, pixel }) => {
                lock(&shared.changing).0.visible(bounds.inflate(2.0 * pixel, 2.0 * pixel), ranges);
            }
            None => ranges.push(0..self.len()),
        }
        for range in ranges {
            for Piece { places, textures } in shared.pieces_in(range.clone()) {
                let buffer = places.start / shared.per_buffer;
                let [start, end] = [places.start.max(range.start), places.end.min(range.end)]
                    .map(|place| (place - buffer * shared.per_buffer) as u32);
                draw(textures, &shared.buffers[buffer], start..end);
            }
        }
    }
}

impl Shared {
    fn fill(&mut self, segment: &Segment<'_>) {
        let (count, mut planner) = (segment.instances.len(), Planner::default());
        planner.plan(segment, segment.limit_slots(Retained::SLOTS), None);
        for number in 0..planner.stretch_count() {
            let (stretch, indices) = planner.stretch(number);
            self.slots.extend(planner.positions(stretch.places.clone()).map(|position| {
                let index = segment.instances[position].texture();
                indices.iter().position(|&other| other == index).map_or(NO_SLOT, |slot| slot as u8)
            }));
            for places in split_at_multiples(stretch.places.clone(), self.per_buffer) {
                let textures =
                    indices.iter().map(|&index| segment.texture(index).clone()).collect();
                self.pieces.push(Piece { places, textures });
            }
        }
        for places in split_at_multiples(0..count, self.per_buffer) {
            self.buffers.push(self.gpu.device().create_buffer(&wgpu::BufferDescriptor {
                label: Some("spritebatch retained"),
                size: (places.len() * stride(self.has_extras)) as u64,
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }));
        }
        if !planner.positions(0..count).is_sorted() {
            self.places = vec![0; count];
            for (position, place) in planner.positions(0..count).zip(0..) {
                self.places[position] = place;
            }
        }
        self.upload(segment, &planner, planner.positions(0..count).zip(0..), &mut Vec::new());
    }

    /// Writes the sprite at each position of the segment to a place.
    fn upload(
        &self,
        segment: &Segment<'_>,
        planner: &Planner,
        moves: impl Iterator<Item = (usize, usize)>,
        bytes: &mut Vec<u8>,
    ) {
        let (run_bounds, traits) = &mut *lock(&self.changing);
        traits.add(segment.traits);
        let stride = stride(self.has_extras);
        let mut moves = moves.peekable();
        while let Some((position, place)) = moves.next() {
            let instance = segment.instances[position];
            run_bounds.include(place, instance.bounds());
            let whole = WithExtra(instance.in_slot(self.slots[place]), planner.extra(position));
            bytes.extend_from_slice(&bytemuck::bytes_of(&whole)[..stride]);
            let end = place % self.per_buffer + 1;
            if end == self.per_buffer || moves.peek().is_none_or(|&(_, next)| next != place + 1) {
                let offset = (end * stride - bytes.len()) as u64;
                self.gpu.queue().write_buffer(
                    &self.buffers[place / self.per_buffer],
                    offset,
                    bytes,
                );
                bytes.clear();
            }
        }
    }

    fn pieces_in(&self, places: Range<usize>) -> &[Piece] {
        let rest =
            &self.pieces[self.pieces.partition_point(|piece| piece.places.end <= places.start)..];
        &rest[..rest.partition_point(|piece| piece.places.start < places.end)]
    }
}

fn only_segment<'a>(gpu: &Gpu, batch: &'a SpriteBatch) -> Result<Option<Segment<'a>>> {
    batch.check()?;
    let mut segments = batch.segments();
    let Some(segment) = segments.next() else { return Ok(None) };
    if segment.retained.is_some() || segment.effect.is_some() || segments.next().is_some() {
        return Err(Error::invalid(
            "a Retained cannot hold another, or an effect: use those where it is drawn",
        ));
    }
    segment.textures().try_for_each(|texture| gpu.check_owns(texture.gpu(), texture))?;
    Ok(Some(segment))
}

impl std::fmt::Debug for Retained {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Retained({} quads)", self.len())
    }
}
