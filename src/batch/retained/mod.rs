//! Sprites that stay on the device.

mod bounds_tree;
mod heap;
mod materials;
mod reels;
mod slots;
mod stored;

pub(crate) use stored::Stored;

use super::carried::Carried;
use super::{Segment, SpriteBatch, Sprites};
use crate::base::{Error, Result, lock};
use crate::gpu::{BatchOptions, Gpu};
use crate::quad::{Order, Shader, SortMode};
use materials::Materials;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use stored::Changes;

/// Sprites that are recorded and uploaded once, and then drawn under any camera with
/// [`Sprites::draw_retained`].
///
/// Stretches of sprites that are off screen are skipped, so record neighbours together, as the rows of a
/// tile map are. It is a cheap handle, and keeps its textures alive.
///
/// Its sprites can play animations and move, with no work for the CPU: see [`Sprites::draw_moving`].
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
    count: usize,
    /// The place of each quad, by its number in call order. Empty if they are the same.
    places: Vec<u32>,
    stored: Mutex<Stored>,
    materials: Materials,
    /// Whether it has ever had an additive sprite.
    has_additive: AtomicBool,
    /// Kept, so that a rewrite in every frame allocates nothing.
    rewriting: Mutex<Option<Box<(SpriteBatch, Changes)>>>,
}

/// What a closure that records a [`Retained`] may return: nothing, or a [`Result`], so that it can use `?`.
pub trait Outcome {
    /// Nothing is a success.
    ///
    /// # Errors
    /// If it is an error.
    fn into_result(self) -> Result<()>;
}

impl Outcome for () {
    fn into_result(self) -> Result<()> {
        Ok(())
    }
}

impl Outcome for Result<()> {
    fn into_result(self) -> Result<()> {
        self
    }
}

impl Retained {
    /// Records what `record` draws, sorts it, and uploads it. `record` returns nothing, or a [`Result`].
    ///
    /// # Errors
    /// If `record` fails, or a texture is from another `Gpu`, or `record` draws a
    /// retained batch or too long a text, or passes a limit on animations or motions.
    pub fn new<R: Outcome>(
        gpu: &Gpu,
        sort: SortMode,
        record: impl FnOnce(&mut Sprites<'_>) -> R,
    ) -> Result<Self> {
        let mut batch = SpriteBatch::new();
        batch.is_retained = true;
        record(&mut batch.begin(BatchOptions::new().sort(sort))).into_result()?;
        let (segment, count) = (only_segment(gpu, &batch)?, batch.len());
        let mut shared = Shared {
            gpu: gpu.clone(),
            count,
            places: Vec::new(),
            stored: Stored::new(
                gpu,
                count,
                segment.as_ref().map_or(Shader::Plain, Segment::largest_shader),
                !batch.carried.is_empty(),
            )?
            .into(),
            materials: Materials::default(),
            has_additive: false.into(),
            rewriting: Mutex::default(),
        };
        if let Some(segment) = segment {
            let mut order = Order::default();
            order.keep_all(count);
            sort.sort(segment.instances, segment.feet, &mut order);
            if !order.positions(0..count).is_sorted() {
                shared.places = vec![0; count];
                for (position, place) in order.positions(0..count).zip(0..) {
                    shared.places[position] = place;
                }
            }
            shared.write(0, &segment, &batch.carried, &mut Changes::default())?;
            shared.materials = Materials::new(&segment, &order);
        }
        if !shared.materials.distinct().is_empty() {
            shared.materials.scopes = batch.scopes;
        }
        Ok(Self(Arc::new(shared)))
    }

    /// Replaces the quads from number `first` on, counted in call order, with what `record` draws.
    ///
    /// Each keeps its place in the order, whatever its depth, and its blend and effect. Do it before the `prepare` that is to
    /// show the change. Skipping gets coarser if sprites move far from their neighbours.
    ///
    /// # Errors
    /// If `record` fails or changes the blend or the effect, or the quads run past the end, or one moves, or takes more [bytes](crate::Stats::sprite_bytes), where
    /// none of the original ones did. Nothing is changed then.
    pub fn rewrite<R: Outcome>(
        &self,
        first: usize,
        record: impl FnOnce(&mut Sprites<'_>) -> R,
    ) -> Result<()> {
        let mut rewriting = lock(&self.0.rewriting).take().unwrap_or_default();
        let (batch, changes) = &mut *rewriting;
        batch.is_retained = true;
        let recorded = record(&mut batch.begin(BatchOptions::new())).into_result();
        let result = recorded.and_then(|()| self.replace(first, batch, changes));
        batch.clear();
        *lock(&self.0.rewriting) = Some(rewriting);
        result
    }

    fn replace(&self, first: usize, batch: &SpriteBatch, changes: &mut Changes) -> Result<()> {
        let Some(segment) = only_segment(self.gpu(), batch)? else { return Ok(()) };
        if first.saturating_add(batch.len()) > self.len() {
            return Err(Error::invalid(format!(
                "cannot rewrite {} quads from number {first} of {self:?}: make a new Retained to grow it",
                batch.len()
            )));
        }
        if segment.styles().any(|style| style.material != 0) {
            return Err(Error::invalid(format!(
                "a rewritten quad of {self:?} keeps its blend and effect: leave out with_blend and with_effect"
            )));
        }
        let needed = segment.largest_shader();
        if needed.stride() > self.stored().shader.stride() {
            let what = match needed {
                Shader::Meshes => "meshes, corner colours, intensities or turned clips",
                Shader::Windows => "repeated regions, fractional sources, arcs or distance fields",
                _ => "values or clips",
            };
            return Err(Error::invalid(format!(
                "{self:?} has no room for {what}: give one of its sprites one when it is made"
            )));
        }
        if !batch.carried.is_empty() && !self.stored().moves {
            return Err(Error::invalid(format!(
                "{self:?} has no room for animations or motions: give one of its sprites one when \
                 it is made"
            )));
        }
        self.0.write(first, &segment, &batch.carried, changes)
    }

    /// The number of quads.
    pub fn len(&self) -> usize {
        self.0.count
    }

    /// Whether it has no quads.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.0.gpu
    }

    pub(crate) fn materials(&self) -> &Materials {
        &self.0.materials
    }

    pub(super) fn has_additive(&self) -> bool {
        self.0.has_additive.load(Ordering::Relaxed)
    }

    pub(crate) fn stored(&self) -> MutexGuard<'_, Stored> {
        lock(&self.0.stored)
    }
}

impl Shared {
    fn write(
        &self,
        first: usize,
        segment: &Segment<'_>,
        carried: &Carried,
        changes: &mut Changes,
    ) -> Result<()> {
        let place_of = |position: usize| {
            self.places.get(first + position).map_or(first + position, |&place| place as usize)
        };
        self.has_additive.fetch_or(segment.has_additive, Ordering::Relaxed);
        let mut stored = lock(&self.stored);
        stored.write(&self.gpu, (segment, carried), place_of, changes)
    }
}

fn only_segment<'a>(gpu: &Gpu, batch: &'a SpriteBatch) -> Result<Option<Segment<'a>>> {
    batch.check_refusal()?;
    batch.carried.check()?;
    let mut segments = batch.segments();
    let Some(segment) = segments.next() else { return Ok(None) };
    if segment.retained.is_some() || segments.next().is_some() {
        return Err(Error::invalid("a Retained cannot hold another: draw one after the other"));
    }
    segment.textures.iter().try_for_each(|texture| gpu.check_owns(texture.gpu(), texture))?;
    Ok(Some(segment))
}

impl std::fmt::Debug for Retained {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Retained({} quads)", self.len())
    }
}
