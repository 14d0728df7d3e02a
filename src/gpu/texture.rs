//! Pictures on the device.

use super::mipmaps::Mipmaps;
use super::registry::{Id, Index};
use super::{Alpha, Gpu, PendingImage, TextureOptions, compat};
use crate::base::{Error, Image, Rect, Result, lock};
use crate::quad::instance::texture_flag;
use glam::{Vec2, vec2};
use std::sync::{Arc, Mutex, Weak};
use wgpu::TextureUsages;

/// A picture on the device: XNA's `Texture2D`.
///
/// It is a cheap handle: clones are the same texture, and compare equal. The memory is freed after
/// the last one is dropped, which is safe at any time, even while a batch is being recorded.
#[derive(Clone)]
pub struct Texture(Arc<Shared>);

struct Shared {
    index: Index,
    /// These three are ready for an instance, because every sprite reads them.
    flags: u32,
    source: [i16; 4],
    size: Vec2,
    id: Id,
    gpu: Gpu,
    view: wgpu::TextureView,
    content: Content,
}

/// Where a texture's pixels come from.
pub(super) enum Content {
    Ours { options: TextureOptions, mipmaps: Option<Mutex<Mipmaps>> },
    Host { binds_alone: bool },
}

/// How a host's texels differ from our premultiplied, gamma-space ones.
#[derive(Clone, Copy, Default)]
pub(super) struct Encoding {
    pub(super) linear: bool,
    pub(super) straight: bool,
}

impl Texture {
    pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// Loads a PNG, JPEG, BMP or GIF file, and premultiplies it. For other options, pass
    /// [`Image::load`] to [`from_image`](Self::from_image).
    ///
    /// # Errors
    /// If the file cannot be read or decoded, or is too large for the device.
    #[cfg(feature = "image")]
    pub fn load(gpu: &Gpu, path: impl AsRef<std::path::Path>) -> Result<Self> {
        let image = crate::formats::image::load(path.as_ref(), &|x, y| gpu.check_size(x, y))?;
        Self::from_image(gpu, &image, TextureOptions::new())
            .map_err(|error| error.at(path.as_ref().display()))
    }

    /// Decodes the bytes of a PNG, JPEG, BMP or GIF file, and premultiplies them.
    ///
    /// # Errors
    /// If they cannot be decoded, or the picture is too large for the device.
    #[cfg(feature = "image")]
    pub fn from_bytes(gpu: &Gpu, bytes: &[u8]) -> Result<Self> {
        let image = crate::formats::image::decode(bytes, &|x, y| gpu.check_size(x, y))?;
        Self::from_image(gpu, &image, TextureOptions::new())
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
        texture.write(0, 0, image)?;
        Ok(texture)
    }

    /// A transparent texture.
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
        let view = gpu.device().create_texture(&descriptor).create_view(&Default::default());
        Self::wrap(
            gpu,
            view,
            [width, height],
            Encoding::default(),
            Content::Ours { options, mipmaps },
        )
    }

    /// The size must have passed [`Gpu::check_size`].
    pub(super) fn wrap(
        gpu: &Gpu,
        view: wgpu::TextureView,
        [width, height]: [u32; 2],
        encoding: Encoding,
        content: Content,
    ) -> Result<Self> {
        let index = Index::new()?;
        Ok(Self(Arc::new(Shared {
            flags: (index.get() << texture_flag::SHIFT)
                | (u32::from(encoding.linear) * texture_flag::LINEAR_TEXELS)
                | (u32::from(encoding.straight) * texture_flag::STRAIGHT_TEXELS),
            index,
            source: [0, 0, width as i16, height as i16],
            size: vec2(width as f32, height as f32),
            id: Id::new(),
            gpu: gpu.clone(),
            view,
            content,
        })))
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.0.source[2] as u32
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.0.source[3] as u32
    }

    /// The width and height, ready for arithmetic: `texture.size() / 2.0` is the centre.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.0.size
    }

    /// The rectangle that covers the texture.
    #[inline]
    pub fn rect(&self) -> Rect {
        Rect::of_size(self.width(), self.height())
    }

    /// The wgpu view, for a host's own shaders. Unless it came from the host, its format is
    /// `Rgba8Unorm` and its colours are in gamma space.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.0.view
    }

    /// Replaces the pixels from (x, y) on with `image`, treated by the options that the texture was
    /// made with: XNA's `SetData`. Every draw of the next submit sees the change, even one that was
    /// recorded earlier.
    ///
    /// # Errors
    /// If the image does not fit there, or the texture is a host's.
    pub fn write(&self, x: u32, y: u32, image: &Image) -> Result<()> {
        let (options, mipmaps) = self.ours("write to")?;
        let fits =
            |start: u32, length, side| start.checked_add(length).is_some_and(|end| end <= side);
        if !fits(x, image.width(), self.width()) || !fits(y, image.height(), self.height()) {
            return Err(Error::invalid(format!(
                "{image:?} at ({x}, {y}) does not fit in {self:?}: move it, or make it smaller"
            )));
        }
        let image = options.convert(image);
        self.upload(0, x, y, &image);
        mipmaps.map_or(Ok(()), |mipmaps| {
            lock(mipmaps)
                .write((x, y), &image, |level, x, y, patch| self.upload(level, x, y, patch))
        })
    }

    /// Starts to read the pixels back, as they are stored after all that has been submitted: XNA's
    /// `GetData`. A host's texture cannot be read.
    pub fn read(&self) -> PendingImage {
        PendingImage::start(self)
    }

    /// Writes pixels as they are. They must fit.
    pub(super) fn upload(&self, mip_level: u32, x: u32, y: u32, image: &Image) {
        self.gpu().queue().write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..self.copy_at(x, y) },
            image.as_rgba(),
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(image.width() * 4),
                ..Default::default()
            },
            wgpu::Extent3d {
                width: image.width(),
                height: image.height(),
                depth_or_array_layers: 1,
            },
        );
    }

    pub(super) fn copy_at(&self, x: u32, y: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x, y, z: 0 };
        wgpu::TexelCopyTextureInfo { origin, ..self.view().texture().as_image_copy() }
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
        match &self.0.content {
            Content::Ours { options, mipmaps } => Ok((*options, mipmaps.as_ref())),
            Content::Host { .. } => Err(Error::invalid(format!(
                "cannot {verb} {self:?}, which is the host's: use wgpu on the original, \
                 or draw it into a RenderTarget"
            ))),
        }
    }

    #[inline]
    pub(crate) fn index(&self) -> u32 {
        self.0.index.get()
    }

    #[inline]
    pub(crate) fn id(&self) -> u64 {
        self.0.id.get()
    }

    #[inline]
    pub(crate) fn flags(&self) -> u32 {
        self.0.flags
    }

    #[inline]
    pub(crate) fn source(&self) -> [i16; 4] {
        self.0.source
    }

    /// Whether its texels must be converted as they are read.
    pub(crate) fn needs_conversion(&self) -> bool {
        self.flags() & (texture_flag::LINEAR_TEXELS | texture_flag::STRAIGHT_TEXELS) != 0
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.0.gpu
    }

    pub(crate) fn has_mipmaps(&self) -> bool {
        matches!(self.0.content, Content::Ours { mipmaps: Some(_), .. })
    }

    /// Whether it needs a draw call with no other texture.
    pub(crate) fn binds_alone(&self) -> bool {
        matches!(self.0.content, Content::Host { binds_alone: true })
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
        self.id().hash(state);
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
}
