//! What a batch stores.

use super::{Retained, Segment, Sprites, Traits};
use crate::base::{Bounds, Error, Result, Sprite};
use crate::gpu::{BatchOptions, Effect, Texture};
use crate::quad::instance::{Extra, Instance};
use std::ops::Range;

/// A list of things to draw: XNA's `SpriteBatch`.
///
/// It is plain data and needs no device, so it can be filled on any thread. A
/// [`Renderer`](crate::Renderer) draws it, as often as wanted. Keep one and
/// [`clear`](Self::clear) it each frame, and recording allocates nothing.
///
/// ```
/// # use spritebatch::{BatchOptions, Gpu, SpriteBatch, Texture, vec2};
/// # let gpu = Gpu::headless()?;
/// # let coin = Texture::from_rgba(&gpu, 1, 1, &[255; 4])?;
/// let mut batch = SpriteBatch::new();
/// let mut sprites = batch.begin(BatchOptions::new());
/// sprites.draw(&coin, vec2(10.0, 20.0));
/// assert_eq!(batch.len(), 1);
/// # Ok::<(), spritebatch::Error>(())
/// ```
pub struct SpriteBatch {
    pub(crate) instances: Vec<Instance>,
    /// For each texture index, the stamp of the last segment that used it.
    stamps: Vec<u64>,
    /// The open segment's stamp. Stamps only rise, so nothing is wiped between frames.
    stamp: u64,
    /// The flags of the open segment's first texture, or 0. Many segments have no other.
    first_texture: u32,
    /// The stamp of the first segment since the last clear.
    first_stamp: u64,
    /// Each texture once, which also keeps its index from being recycled.
    held: Vec<Texture>,
    /// For each texture index, its place in `held`.
    places: Vec<u32>,
    /// The indices of each segment's textures, in order of first use.
    used: Vec<u32>,
    /// The extra data of the instances from each position on.
    marks: Vec<(usize, Extra)>,
    /// Instances whose foot is not their position's y. A later entry wins.
    feet: Vec<(Range<usize>, f32)>,
    uniforms: Vec<u8>,
    closed: Vec<(Header, Cursor)>,
    open: Header,
    clip: Bounds,
    /// Why something was too large to record.
    refusal: Option<String>,
}

/// An effect, and where its uniforms are.
type EffectUse = (Effect, Range<usize>);

/// A segment is the sprites of one `begin`, or those between two changes inside it.
#[derive(Clone, Default)]
struct Header {
    options: BatchOptions,
    traits: Traits,
    effect: Option<EffectUse>,
    retained: Option<(Retained, Bounds)>,
    start: Cursor,
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    instances: usize,
    used: usize,
    marks: usize,
    feet: usize,
}

impl SpriteBatch {
    /// An empty batch.
    pub fn new() -> Self {
        Self {
            instances: Vec::new(),
            stamps: Vec::new(),
            stamp: 1,
            first_texture: 0,
            first_stamp: 1,
            held: Vec::new(),
            places: Vec::new(),
            used: Vec::new(),
            marks: Vec::new(),
            feet: Vec::new(),
            uniforms: Vec::new(),
            closed: Vec::new(),
            open: Header::default(),
            clip: Bounds::EVERYWHERE,
            refusal: None,
        }
    }

    /// Starts a group of sprites that share these options. It is drawn after the groups before it.
    /// There is no `End`: the next `begin`, or drawing the batch, is that.
    pub fn begin(&mut self, options: BatchOptions) -> Sprites<'_> {
        self.clip = Bounds::EVERYWHERE;
        self.split();
        (self.open.options, self.open.effect) = (options, None);
        Sprites::new(self)
    }

    /// Forgets everything and lets go of the textures, but keeps the memory for the next frame.
    /// To give that back, replace the batch with a new one.
    pub fn clear(&mut self) {
        self.instances.clear();
        self.held.clear();
        self.used.clear();
        self.marks.clear();
        self.feet.clear();
        self.uniforms.clear();
        self.closed.clear();
        (self.open, self.refusal) = (Header::default(), None);
        (self.stamp, self.first_texture) = (self.stamp + 1, 0);
        self.first_stamp = self.stamp;
    }

    /// The number of quads recorded. A sprite is one, and a retained batch's are not counted.
    pub fn len(&self) -> usize {
        self.instances.len()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.segments().next().is_none()
    }

    /// Recording cannot fail, so the message waits for [`check`](Self::check).
    pub(crate) fn refuse(&mut self, too_large: String) {
        self.refusal.get_or_insert(too_large);
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.refusal.as_ref().map_or(Ok(()), |message| Err(Error::too_large(message)))
    }

    /// Must be called for a texture before instances that show parts of it are pushed.
    #[inline(always)]
    pub(crate) fn use_texture(&mut self, texture: &Texture) {
        self.require(Traits::NEIGHBOURS);
        self.hold(texture);
    }

    /// As [`use_texture`](Self::use_texture), for a picture that may have no neighbours.
    #[inline(always)]
    pub(crate) fn hold(&mut self, texture: &Texture) {
        if texture.flags() != self.first_texture
            && self.stamps.get(texture.index() as usize) != Some(&self.stamp)
        {
            self.first_use(texture);
        }
    }

    #[cold]
    fn first_use(&mut self, texture: &Texture) {
        let index = texture.index() as usize;
        if index >= self.stamps.len() {
            self.stamps.resize(index + 1, 0);
            self.places.resize(index + 1, 0);
        }
        if self.stamps[index] < self.first_stamp {
            self.places[index] = self.held.len() as u32;
            self.held.push(texture.clone());
        }
        self.stamps[index] = self.stamp;
        self.used.push(texture.index());
        if self.first_texture == 0 {
            self.first_texture = texture.flags();
        }
    }

    #[inline(always)]
    pub(crate) fn require(&mut self, traits: Traits) {
        self.open.traits.add(traits);
    }

    /// Gives the instances from `start` on the sprite's foot and value.
    #[inline(always)]
    pub(crate) fn annotate(&mut self, start: usize, sprite: &Sprite) {
        if let Some(foot) = sprite.foot {
            self.set_foot(start, foot);
        }
        if let Some(value) = sprite.value {
            self.set_value(start, value);
        }
    }

    /// Sets the foot of the instances from `start` on.
    pub(crate) fn set_foot(&mut self, start: usize, foot: f32) {
        self.feet.push((start..self.instances.len(), foot));
    }

    fn set_value(&mut self, start: usize, value: [f32; 4]) {
        // Zeros are what a sprite has anyway, and need no extra bytes.
        if value != Extra::NONE.value {
            self.marks.push((start, Extra::new(value, self.clip)));
            self.set_clip(self.clip);
        }
    }

    pub(super) fn clip(&self) -> Bounds {
        self.clip
    }

    pub(super) fn set_clip(&mut self, clip: Bounds) {
        self.clip = clip;
        self.marks.push((self.instances.len(), Extra::new(Extra::NONE.value, clip)));
    }

    pub(super) fn store_uniforms(&mut self, uniforms: &[u8]) -> Range<usize> {
        let start = self.uniforms.len();
        self.uniforms.extend_from_slice(uniforms);
        start..self.uniforms.len()
    }

    pub(super) fn replace_effect(&mut self, effect: Option<EffectUse>) -> Option<EffectUse> {
        self.split();
        std::mem::replace(&mut self.open.effect, effect)
    }

    pub(super) fn push_retained(&mut self, retained: &Retained) {
        self.split();
        self.open.retained = Some((retained.clone(), self.clip));
        self.split();
    }

    /// Ends the open segment, and opens one with the same options, effect and clip.
    fn split(&mut self) {
        let end = self.cursor();
        if end.instances > self.open.start.instances || self.open.retained.is_some() {
            self.closed.push((self.open.clone(), end));
        }
        (self.open.start, self.open.traits, self.open.retained) = (end, Traits::default(), None);
        (self.stamp, self.first_texture) = (self.stamp + 1, 0);
        if self.clip != Bounds::EVERYWHERE {
            self.set_clip(self.clip);
        }
    }

    fn cursor(&self) -> Cursor {
        let (used, marks, feet) = (self.used.len(), self.marks.len(), self.feet.len());
        Cursor { instances: self.instances.len(), used, marks, feet }
    }

    /// Those with something to draw, in order.
    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment<'_>> {
        let open =
            (self.instances.len() > self.open.start.instances).then(|| (&self.open, self.cursor()));
        let closed = self.closed.iter().map(|(header, end)| (header, *end));
        closed.chain(open).map(|(header @ Header { start, .. }, end)| Segment {
            options: &header.options,
            traits: header.traits,
            effect: header
                .effect
                .as_ref()
                .map(|(effect, bytes)| (effect, &self.uniforms[bytes.clone()])),
            retained: header.retained.as_ref(),
            instances: &self.instances[start.instances..end.instances],
            used: &self.used[start.used..end.used],
            first: start.instances,
            marks: &self.marks[start.marks..end.marks],
            feet: &self.feet[start.feet..end.feet],
            held: &self.held,
            places: &self.places,
        })
    }
}

impl Default for SpriteBatch {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for SpriteBatch {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SpriteBatch").field("len", &self.len()).finish_non_exhaustive()
    }
}
