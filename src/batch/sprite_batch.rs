//! What a batch stores.

use super::carried::Carried;
use super::looks::Pose;
use super::scopes::{Change, Scopes};
use super::texture_list::TextureList;
use super::{Retained, Segment, Sprites};
use crate::base::{Error, Result};
use crate::gpu::{BatchOptions, BatchTransform, Texture, registry};
use crate::quad::flag::MAX_TEXTURES;
use crate::quad::{Free, Geometry, Instance, Shader, Window, motion};
use glam::vec2;
use std::time::Duration;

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
    // `Quads` alone adds to these.
    pub(super) instances: Vec<Instance>,
    pub(super) feet: Vec<f32>,
    pub(super) windows: Vec<(usize, Window)>,
    pub(super) frees: Vec<(usize, Free)>,
    pub(super) geometry: Geometry,
    pub(super) carried: Carried,
    textures: TextureList,
    pub(super) scopes: Scopes,
    pub(super) pose: Pose,
    /// The instances before this one have had their pose applied.
    pub(super) settled: usize,
    /// Whether a `Retained` will be made of it.
    pub(super) is_retained: bool,
    closed: Vec<(Header, Cursor)>,
    pub(super) open: Header,
    /// Why something could not be recorded.
    pub(super) refusal: Option<String>,
}

/// A segment is the quads of one `begin`, or those between two retained batches.
#[derive(Clone, Default)]
pub(super) struct Header {
    pub(super) options: BatchOptions,
    pub(super) shader: Shader,
    pub(super) picture_shader: Shader,
    /// How many additive sprites are being recorded, one inside another.
    pub(super) additive_depth: u32,
    pub(super) has_additive: bool,
    retained: Option<Retained>,
    time: u64,
    /// When it last met a texture that was new to it, or changed.
    moment: u64,
    start: Cursor,
}

impl Header {
    /// Allows for a quad that needs this shader.
    #[inline(always)]
    pub(super) fn need(&mut self, shader: Shader) {
        if shader != Shader::Plain {
            self.shader = self.shader.max(shader);
            if shader <= Shader::Leaning {
                self.picture_shader = self.picture_shader.max(shader);
            }
        }
    }

    pub(super) fn first_quad(&self) -> usize {
        self.start.instances
    }
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    instances: usize,
    textures: usize,
    feet: usize,
    windows: usize,
    frees: usize,
    marks: usize,
    scope: u32,
}

impl SpriteBatch {
    /// An empty batch.
    pub fn new() -> Self {
        Self {
            instances: Vec::new(),
            textures: TextureList::new(),
            feet: Vec::new(),
            windows: Vec::new(),
            frees: Vec::new(),
            geometry: Geometry::default(),
            carried: Carried::default(),
            pose: Pose::default(),
            settled: 0,
            is_retained: false,
            scopes: Scopes::default(),
            closed: Vec::new(),
            open: Header::default(),
            refusal: None,
        }
    }

    /// Starts a group of sprites that share these options. It is drawn after the groups before it.
    /// There is no `End`: the next `begin`, or drawing the batch, is that.
    pub fn begin(&mut self, options: BatchOptions) -> Sprites<'_> {
        self.split();
        self.open.options = options;
        let down = vec2(options.transform.x_axis.y, options.transform.y_axis.y);
        self.pose = Pose::facing(if options.is_projection { -down } else { down });
        self.scopes.enter(0, 0);
        Sprites::new(self)
    }

    /// Forgets everything and lets go of the textures, but keeps the memory for the next frame.
    /// To give that back, replace the batch with a new one.
    pub fn clear(&mut self) {
        self.instances.clear();
        self.textures.clear();
        self.feet.clear();
        self.windows.clear();
        self.frees.clear();
        self.geometry.clear();
        self.carried.clear();
        self.scopes.clear();
        self.closed.clear();
        (self.open, self.refusal, self.pose, self.settled) = Default::default();
    }

    /// The number of quads recorded. A sprite or a mesh is one, and a retained batch's are not counted.
    pub fn len(&self) -> usize {
        self.instances.len()
    }

    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.segments().next().is_none()
    }

    /// Recording cannot fail, so its error waits for this.
    pub(crate) fn check(&self) -> Result<()> {
        if !self.carried.is_empty() {
            return Err(Error::invalid(
                "only a Retained can play an Animation or a Motion: record it in one, or draw an \
                 AnimationPlayer",
            ));
        }
        self.check_refusal()
    }

    pub(super) fn check_refusal(&self) -> Result<()> {
        self.refusal.as_ref().map_or(Ok(()), |message| Err(Error::too_large(message)))
    }

    /// Those with something to draw, in order.
    pub(crate) fn segments(&self) -> impl Iterator<Item = Segment<'_>> + Clone {
        let open = (self.next_position() > 0).then(|| (&self.open, self.cursor()));
        let closed = self.closed.iter().map(|(header, end)| (header, *end));
        closed.chain(open).map(|(header, end)| self.segment(header, end))
    }

    fn segment<'a>(&'a self, header: &'a Header, end: Cursor) -> Segment<'a> {
        let start = header.start;
        Segment {
            options: &header.options,
            retained: header.retained.as_ref(),
            time: header.time,
            instances: &self.instances[start.instances..end.instances],
            textures: &self.textures.textures[start.textures..end.textures],
            feet: &self.feet[start.feet..end.feet],
            shader: header.shader,
            picture_shader: header.picture_shader,
            has_additive: header
                .retained
                .as_ref()
                .map_or(header.has_additive, Retained::has_additive),
            geometry: self.geometry.bytes(),
            frees: &self.frees[start.frees..end.frees],
            moment: header.moment,
            windows: &self.windows[start.windows..end.windows],
            marks: &self.scopes.marks[start.marks..end.marks],
            last_scope: end.scope,
            scopes: &self.scopes,
        }
    }

    /// Ends the open segment, and opens one with the same options and scope.
    fn split(&mut self) {
        self.settle();
        let end = self.cursor();
        if self.next_position() > 0 {
            self.closed.push((self.open.clone(), end));
        }
        (self.open.start, self.open.moment) = (end, registry::now());
        (self.open.shader, self.open.picture_shader, self.open.has_additive) = Default::default();
        self.textures.start_segment();
        self.scopes.start_segment();
    }

    pub(super) fn push_retained(&mut self, retained: &Retained, time: Duration) {
        self.split();
        let (retained, time) = (Some(retained.clone()), motion::nanos(time));
        let mut header = Header { retained, time, ..self.open.clone() };
        header.options.transform *= BatchTransform::from(self.pose.transform).matrix;
        let outer = self.open_clips_within_pose();
        self.closed.push((header, self.cursor()));
        self.close_scope(outer);
    }

    /// The number of a texture in the open segment.
    #[inline(always)]
    pub(super) fn number_of(&mut self, texture: &Texture) -> u32 {
        self.textures.find_quickly(texture).unwrap_or_else(|| self.add_texture(texture))
    }

    #[cold]
    fn add_texture(&mut self, texture: &Texture) -> u32 {
        self.open.moment = registry::now();
        self.textures.find_or_add(texture).unwrap_or_else(|| {
            let message =
                format!("one `begin` has over {MAX_TEXTURES} textures: pack them in an Atlas");
            self.refusal.get_or_insert(message);
            0
        })
    }

    /// Returns the outer scope, for [`close_scope`](Self::close_scope).
    pub(super) fn open_scope(&mut self, change: Change<'_>) -> u32 {
        self.settle();
        if let Change::Effect(..) = change {
            self.open.moment = registry::now();
        }
        self.scopes.open(self.next_position(), change)
    }

    pub(super) fn close_scope(&mut self, outer: u32) {
        self.settle();
        self.scopes.enter(self.next_position(), outer);
    }

    /// The position that the next instance will have in its segment.
    #[inline]
    pub(super) fn next_position(&self) -> usize {
        self.len() - self.open.start.instances
    }

    fn cursor(&self) -> Cursor {
        Cursor {
            instances: self.instances.len(),
            textures: self.textures.textures.len(),
            feet: self.feet.len(),
            windows: self.windows.len(),
            frees: self.frees.len(),
            marks: self.scopes.marks.len(),
            scope: self.scopes.current,
        }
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
