//! Pictures on the device.

use super::ink::{Extent, Ink};
use super::mipmaps::Mipmaps;
use super::pool::Copies;
use super::registry::{self, Id};
use super::{Alpha, Cut, Gpu, TextureOptions, compat, held};
use crate::base::{Error, Image, Rect, Result, lock};
use glam::{IVec2, UVec2, Vec2, uvec2};
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, Weak};
use wgpu::TextureUsages;

/// A picture on the device: XNA's `Texture2D`.
///
/// It is a cheap handle: clones are the same texture, and compare equal. The memory is freed after
/// the last one is dropped, which is safe at any time, even while a batch is being recorded.
#[derive(Clone)]
pub struct Texture(pub(super) Arc<Shared>);

pub(super) struct Shared {
    /// Sixteen bits each, so that the compiler knows that they fit a quad's source. They and the
    /// size are atomic only for a reload.
    pub(super) sides: AtomicU32,
    pub(super) size: AtomicU64,
    /// The id, or the moment of the last reload or held write.
    version: AtomicU64,
    gpu: Gpu,
    pub(super) first: Storage,
    /// What is cut from it, if it has a file.
    pub(super) cuts: OnceLock<Box<Cuts>>,
}

type Cuts = Mutex<Vec<Weak<dyn Cut>>>;

pub(super) struct Storage {
    id: Id,
    view: wgpu::TextureView,
    pub(super) content: Content,
    /// `None` if it is not known.
    pub(super) ink: Mutex<Option<Ink>>,
    /// What took over when its file changed size. This one stays, since its view may be on loan.
    pub(super) next: OnceLock<Box<Storage>>,
}

pub(super) fn pack_sides(sides: [u32; 2]) -> u32 {
    bytemuck::cast(sides.map(|side| side as i16))
}

pub(super) fn pack_size(sides: [u32; 2]) -> u64 {
    bytemuck::cast(sides.map(|side| side as f32))
}

/// Where a texture's pixels come from.
pub(super) enum Content {
    Ours { options: TextureOptions, mipmaps: Option<Mutex<Mipmaps>>, copies: Mutex<Copies> },
    Host(Encoding),
}

/// How a host's texels differ from our premultiplied, gamma-space ones.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Encoding {
    pub(crate) linear: bool,
    pub(crate) straight: bool,
}

impl Texture {
    pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// Loads a picture [in any format](Image::from_bytes), with any mip levels that it has, and
    /// premultiplies it. For other options, pass [`Image::load`] to [`from_image`](Self::from_image).
    ///
    /// # Errors
    /// If the file cannot be read or decoded, or is too large for the device.
    #[cfg(feature = "image")]
    pub fn load(gpu: &Gpu, path: impl AsRef<std::path::Path>) -> Result<Self> {
        let levels = crate::formats::image::load(path.as_ref(), &|x, y| gpu.check_size(x, y))?;
        Self::from_levels(gpu, &levels, TextureOptions::new())
            .map_err(|error| error.at(path.as_ref().display()))
    }

    /// Decodes the bytes of a file, as [`load`](Self::load) does.
    ///
    /// # Errors
    /// If they cannot be decoded, or the picture is too large for the device.
    #[cfg(feature = "image")]
    pub fn from_bytes(gpu: &Gpu, bytes: &[u8]) -> Result<Self> {
        let levels = crate::formats::image::decode(bytes, &|x, y| gpu.check_size(x, y))?;
        Self::from_levels(gpu, &levels, TextureOptions::new())
    }

    /// Uploads a file's picture with its own mip levels, and makes any that it lacks after those.
    #[cfg(feature = "image")]
    pub(crate) fn from_levels(
        gpu: &Gpu,
        crate::formats::image::Levels { first, smaller }: &crate::formats::image::Levels,
        options: TextureOptions,
    ) -> Result<Self> {
        let options = options.mipmaps(options.mipmaps || !smaller.is_empty());
        // In the smaller levels a key colour is mixed with its neighbours.
        if smaller.is_empty() || options.color_key.is_some() {
            return Self::from_image(gpu, first, options);
        }
        let texture =
            Self::blank(gpu, first.width(), first.height(), options, TextureUsages::empty())?;
        if let (_, Some(mipmaps)) = texture.ours("write to")? {
            let levels = [first].into_iter().chain(smaller).map(|level| options.convert(level));
            lock(mipmaps).adopt(levels, |level, x, y, patch| texture.upload(level, x, y, patch))?;
        }
        Ok(texture)
    }

    /// Takes raw RGBA with straight alpha, in rows from the top, and premultiplies it.
    ///
    /// # Errors
    /// If there are not four bytes a pixel, or the size is empty or too large for the device.
    pub fn from_rgba(gpu: &Gpu, width: u32, height: u32, rgba: &[u8]) -> Result<Self> {
        Self::from_image(gpu, &Image::from_rgba(width, height, rgba)?, TextureOptions::new())
    }

    /// Uploads an image.
    ///
    /// # Errors
    /// If it is too large for the device.
    pub fn from_image(gpu: &Gpu, image: &Image, options: TextureOptions) -> Result<Self> {
        let texture =
            Self::blank(gpu, image.width(), image.height(), options, TextureUsages::empty())?;
        texture.store(0, 0, &options.convert(image))?;
        Ok(texture)
    }

    /// A transparent texture. `more_usage` is for one that the device itself will change.
    pub(crate) fn blank(
        gpu: &Gpu,
        width: u32,
        height: u32,
        options: TextureOptions,
        more_usage: TextureUsages,
    ) -> Result<Self> {
        gpu.check_size(width, height)?;
        let usage =
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
        let mut descriptor =
            compat::texture_descriptor(width, height, Self::FORMAT, usage | more_usage);
        let mut mipmaps = None;
        if options.mipmaps {
            descriptor.mip_level_count = Mipmaps::count(width, height);
            mipmaps =
                Some(Mipmaps::new(width, height, options.alpha == Alpha::KeepStraight)?.into());
        }
        let view = gpu.create_texture(&descriptor)?.create_view(&Default::default());
        // A write keeps all of its texture alive until the next submit.
        gpu.count_queued(width as usize * height as usize * 4);
        // Only a texture that nothing but `write` changes can have copies, or be known by its ink.
        let is_plain = more_usage.is_empty() && !options.mipmaps;
        let content = Content::Ours { options, mipmaps, copies: Copies::new(is_plain).into() };
        let texture = Self::wrap(gpu, view, [width, height], content);
        *lock(&texture.storage().ink) = is_plain.then(|| Ink::new(width, height));
        Ok(texture)
    }

    /// The size must have passed [`Gpu::check_size`].
    pub(super) fn wrap(
        gpu: &Gpu,
        view: wgpu::TextureView,
        sides: [u32; 2],
        content: Content,
    ) -> Self {
        let id = Id::new();
        Self(Arc::new(Shared {
            sides: pack_sides(sides).into(),
            size: pack_size(sides).into(),
            version: id.get().into(),
            gpu: gpu.clone(),
            first: Storage { id, view, content, ink: Mutex::default(), next: OnceLock::new() },
            cuts: OnceLock::new(),
        }))
    }

    #[inline]
    pub(super) fn storage(&self) -> &Storage {
        let mut storage = &self.0.first;
        while let Some(next) = storage.next.get() {
            storage = next;
        }
        storage
    }

    #[inline]
    fn sides(&self) -> [i16; 2] {
        bytemuck::cast(self.0.sides.load(Ordering::Relaxed))
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.sides()[0] as u32
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.sides()[1] as u32
    }

    /// The width and height, ready for arithmetic: `texture.size() / 2.0` is the centre.
    #[inline]
    pub fn size(&self) -> Vec2 {
        bytemuck::cast(self.0.size.load(Ordering::Relaxed))
    }

    /// The rectangle that covers the texture.
    #[inline]
    pub fn rect(&self) -> Rect {
        let [width, height] = self.sides();
        Rect::new(0, 0, width.into(), height.into())
    }

    /// The wgpu view, for a host's own shaders. Unless it came from the host, its format is
    /// `Rgba8Unorm` and its colours are in gamma space.
    ///
    /// A host could change the texture through it, so from then on the texture is neither pooled nor trimmed.
    pub fn view(&self) -> &wgpu::TextureView {
        if let Some(mut copies) = self.copies() {
            copies.forbid();
        }
        self.note_ink(UVec2::ZERO, None);
        &self.storage().view
    }

    /// The view, for our own bind groups and passes.
    pub(crate) fn own_view(&self) -> &wgpu::TextureView {
        &self.storage().view
    }

    /// Replaces the pixels from (x, y) on with `image`, treated by the options that the texture was
    /// made with: XNA's `SetData`.
    ///
    /// In a `Game`, the `begin`s before it draw the old pixels, and those after it the new ones.
    /// Elsewhere every draw of the next submit sees it, as with any write to wgpu's queue.
    ///
    /// # Errors
    /// If the image does not fit there, or the texture is a host's.
    pub fn write(&self, x: u32, y: u32, image: &Image) -> Result<()> {
        let (options, _) = self.ours("write to")?;
        let fits =
            |start: u32, length, side| start.checked_add(length).is_some_and(|end| end <= side);
        if !fits(x, image.width(), self.width()) || !fits(y, image.height(), self.height()) {
            return Err(Error::invalid(format!(
                "{image:?} at ({x}, {y}) does not fit in {self:?}: move it, or make it smaller"
            )));
        }
        held::write(self, [x, y], options.convert(image))
    }

    /// Stores pixels as they are, at once, and brings the mipmaps up to date. They must fit.
    pub(crate) fn store(&self, x: u32, y: u32, image: &Image) -> Result<()> {
        self.upload(0, x, y, image);
        self.note_ink(uvec2(x, y), Some(image));
        self.ours("write to")?.1.map_or(Ok(()), |mipmaps| {
            lock(mipmaps).write((x, y), image, |level, x, y, patch| self.upload(level, x, y, patch))
        })
    }

    pub(crate) fn is_hosts(&self) -> bool {
        matches!(self.storage().content, Content::Host(_))
    }

    fn upload(&self, mip_level: u32, x: u32, y: u32, image: &Image) {
        // The lock is held throughout, so that no copy is made in between.
        let copies = self.copies();
        let to = wgpu::TexelCopyTextureInfo { mip_level, ..self.copy_at(x, y) };
        self.gpu().write_texture(to, image);
        if let Some(copies) = &copies {
            copies.for_each(uvec2(x, y), |to| self.gpu().write_texture(to, image));
        }
    }

    /// Follows a change to its pixels. With no image, they are not known from now on.
    pub(super) fn note_ink(&self, at: UVec2, image: Option<&Image>) {
        lock(&self.storage().ink).take_if(|ink| {
            if ink.take_back_answers() {
                self.gpu().end_ink_epoch();
            }
            !image.is_some_and(|image| ink.write(at, image))
        });
    }

    /// A stand-in for a rectangle of its pixels, for [`note_ink`](Self::note_ink).
    pub(crate) fn ink_likeness(&self, area: Rect) -> Option<Image> {
        // A region may be left over from before a reload made the texture smaller.
        let area = Some(area).filter(|&area| self.rect().contains_rect(area))?;
        lock(&self.storage().ink).as_ref()?.likeness(area).ok()
    }

    /// What lies between two corners inside it, if that is known.
    pub(crate) fn extent(&self, min: IVec2, max: IVec2) -> Option<Extent> {
        Some(lock(&self.storage().ink).as_mut()?.extent(Rect::spanning(min, max)))
    }

    /// Whether there is another handle to it.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// Its copies in pools. A host's texture can have none.
    pub(super) fn copies(&self) -> Option<MutexGuard<'_, Copies>> {
        match &self.storage().content {
            Content::Ours { copies, .. } => Some(lock(copies)),
            Content::Host(_) => None,
        }
    }

    pub(super) fn copy_at(&self, x: u32, y: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x, y, z: 0 };
        wgpu::TexelCopyTextureInfo { origin, ..self.storage().view.texture().as_image_copy() }
    }

    /// Whether what it stores is premultiplied. A host's texture is refused.
    pub(super) fn stores_premultiplied(&self, verb: &str) -> Result<bool> {
        Ok(self.ours(verb)?.0.alpha != Alpha::KeepStraight)
    }

    /// Refuses a host's texture, whose format and usage are not ours to rely on.
    pub(super) fn check_ours(&self, verb: &str) -> Result<()> {
        self.ours(verb).map(drop)
    }

    fn ours(&self, verb: &str) -> Result<(TextureOptions, Option<&Mutex<Mipmaps>>)> {
        match &self.storage().content {
            Content::Ours { options, mipmaps, .. } => Ok((*options, mipmaps.as_ref())),
            Content::Host(_) => Err(Error::invalid(format!(
                "cannot {verb} {self:?}, which is the host's: use wgpu on the original, \
                 or draw it into a RenderTarget"
            ))),
        }
    }

    #[inline]
    pub(crate) fn id(&self) -> u64 {
        self.storage().id.get()
    }

    /// What a batch knows it by. A held write or a reload changes it, so that the batch notices the next draw.
    #[inline]
    pub(crate) fn version(&self) -> u64 {
        self.0.version.load(Ordering::Relaxed)
    }

    /// Gives it a new version, which is also the present moment.
    pub(super) fn mark_changed(&self) -> u64 {
        let moment = registry::tick();
        self.0.version.store(moment, Ordering::Relaxed);
        moment
    }

    /// If it has mipmaps, and so keeps its pixels, a part of them and the options that store it alike.
    pub(super) fn mipmapped_pixels(&self, area: Rect) -> Option<(Image, TextureOptions)> {
        let (options, mipmaps) = self.ours("copy").ok()?;
        Some((lock(mipmaps?).pixels(area).ok()?, TextureOptions { color_key: None, ..options }))
    }

    pub(crate) fn encoding(&self) -> Encoding {
        match self.storage().content {
            Content::Ours { .. } => Encoding::default(),
            Content::Host(encoding) => encoding,
        }
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.0.gpu
    }

    pub(crate) fn has_mipmaps(&self) -> bool {
        matches!(self.storage().content, Content::Ours { mipmaps: Some(_), .. })
    }

    /// The number of its smallest mipmap, which is 0 if it has none.
    pub(crate) fn last_mip_level(&self) -> u32 {
        if self.has_mipmaps() { Mipmaps::count(self.width(), self.height()) - 1 } else { 0 }
    }

    pub(crate) fn downgrade(&self) -> WeakTexture {
        WeakTexture(Arc::downgrade(&self.0))
    }
}

impl PartialEq for Texture {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Texture {}

impl std::hash::Hash for Texture {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

impl std::fmt::Debug for Texture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Texture({}x{})", self.width(), self.height())
    }
}

/// Tells whether a texture is alive, without keeping it so.
pub(crate) struct WeakTexture(Weak<Shared>);

impl WeakTexture {
    pub(crate) fn is_alive(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub(super) fn is(&self, texture: &Texture) -> bool {
        self.0.as_ptr() == Arc::as_ptr(&texture.0)
    }

    pub(crate) fn upgrade(&self) -> Option<Texture> {
        self.0.upgrade().map(Texture)
    }
}
