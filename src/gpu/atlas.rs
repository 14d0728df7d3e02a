//! Packing loose pictures into shared textures at run time.

use super::{Gpu, Region, Texture, TextureOptions};
use crate::base::{Error, Image, Packer, Rect, Result, Room};
use glam::{UVec2, uvec2};

/// The layout of an [`Atlas`]. The default is pages of 2048 pixels, and a padding of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct AtlasOptions {
    page_size: u32,
    padding: u32,
}

impl AtlasOptions {
    /// The defaults.
    pub const fn new() -> Self {
        Self { page_size: 2048, padding: 1 }
    }

    /// The side of a page, which is kept between 1 and the device's limit. A picture that does not
    /// fit gets a page of its own.
    pub const fn page_size(mut self, side: u32) -> Self {
        self.page_size = side;
        self
    }

    /// The transparent pixels between neighbours, beyond the one-pixel copy of its edge that
    /// surrounds each picture.
    pub const fn padding(mut self, pixels: u32) -> Self {
        self.padding = pixels;
        self
    }
}

impl Default for AtlasOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Packs pictures into a few large textures. The renderer does so unasked for loose textures,
/// but keeps a second copy of them.
///
/// It grows by pages and never moves a picture. Its regions keep their page alive, so the atlas
/// may be dropped once it is filled.
///
/// ```
/// # use spritebatch::{Atlas, Color, Gpu, Image};
/// # let gpu = Gpu::headless()?;
/// let mut atlas = Atlas::new(&gpu);
/// let red = atlas.add(&Image::new(16, 16, Color::RED)?)?;
/// let blue = atlas.add(&Image::new(40, 8, Color::BLUE)?)?;
/// assert_eq!(red.texture(), blue.texture());
/// # Ok::<(), spritebatch::Error>(())
/// ```
pub struct Atlas {
    gpu: Gpu,
    options: AtlasOptions,
    /// The pages that pictures share, in the packer's order.
    shared: Vec<Texture>,
    packer: Packer,
    /// Those, and the pages that were made for one large picture.
    pages: Vec<Texture>,
}

impl Atlas {
    /// An empty atlas with the default layout.
    pub fn new(gpu: &Gpu) -> Self {
        Self::with_options(gpu, AtlasOptions::new())
    }

    /// An empty atlas.
    pub fn with_options(gpu: &Gpu, options: AtlasOptions) -> Self {
        let options = options.page_size(options.page_size.clamp(1, gpu.max_side()));
        Self {
            gpu: gpu.clone(),
            options,
            shared: Vec::new(),
            packer: Packer::default(),
            pages: Vec::new(),
        }
    }

    /// Adds an image with straight alpha, and premultiplies it.
    ///
    /// # Errors
    /// If the image and its edge are too large for the device.
    pub fn add(&mut self, image: &Image) -> Result<Region> {
        self.add_with(image, TextureOptions::new())
    }

    /// Adds an image, with a colour key or another treatment of its alpha.
    ///
    /// # Errors
    /// If the image and its edge are too large for the device, or the options ask for mipmaps,
    /// which would mix it with its neighbours.
    pub fn add_with(&mut self, image: &Image, options: TextureOptions) -> Result<Region> {
        if options.mipmaps {
            return Err(Error::invalid(format!(
                "an atlas has no mipmaps: make {image:?} a Texture of its own"
            )));
        }
        let (width, height) = (image.width(), image.height());
        let (page, area) = self.place(width, height)?;
        let image = options.convert(image);
        let extruded = Image::from_fn(width + 2, height + 2, |x, y| {
            let (x, y) = (x.clamp(1, width) - 1, y.clamp(1, height) - 1);
            image.pixels()[(y * width + x) as usize]
        })?;
        page.upload(0, area.x as u32 - 1, area.y as u32 - 1, &extruded);
        Region::new(page, area)
    }

    /// Copies a picture that is already on the device, with its turn, trim, pivot and borders.
    ///
    /// # Errors
    /// If it is from another `Gpu` or in a host's texture, or is too large for the device.
    pub fn add_region(&mut self, region: &Region) -> Result<Region> {
        let (source, from) = (region.texture(), region.area());
        self.gpu.check_owns(source.gpu(), source)?;
        source.check_ours("copy")?;
        if self.pages.contains(source) {
            return Ok(region.clone());
        }
        let (page, to) = self.place(from.width as u32, from.height as u32)?;
        if !from.is_empty() {
            let mut encoder = page.gpu().device().create_command_encoder(&Default::default());
            let copies = page.copies();
            for (from_y, y, height) in extruded_spans(from.y, to.y, from.height) {
                for (from_x, x, width) in extruded_spans(from.x, to.x, from.width) {
                    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
                    let mut copy = |to: wgpu::TexelCopyTextureInfo<'_>| {
                        encoder.copy_texture_to_texture(source.copy_at(from_x, from_y), to, size);
                    };
                    copy(page.copy_at(x, y));
                    copies.iter().for_each(|copies| copies.for_each(uvec2(x, y), &mut copy));
                }
            }
            page.gpu().queue().submit([encoder.finish()]);
        }
        Ok(region.clone().moved_to(page, to))
    }

    /// The textures that it has made so far.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = &Texture> {
        self.pages.iter()
    }

    /// Finds room for a picture with a free pixel all round it.
    fn place(&mut self, width: u32, height: u32) -> Result<(&Texture, Rect)> {
        let AtlasOptions { page_size, padding } = self.options;
        let size = uvec2(width, height) + 2;
        let area = Rect::of_size(width, height).offset(1, 1);
        if size.max_element() > page_size {
            let page = self.add_page(size);
            return Ok((
                page.map_err(|error| {
                    error.at(format_args!("a {width}x{height} picture with its edge"))
                })?,
                area,
            ));
        }
        let padded = size.saturating_add(UVec2::splat(padding)).min(UVec2::splat(page_size));
        loop {
            if let Some(Room { page, corner }) = self.packer.place(padded) {
                return Ok((&self.shared[page], area.offset(corner.x as i32, corner.y as i32)));
            }
            let page = self.add_page(UVec2::splat(page_size))?.clone();
            self.shared.push(page);
            self.packer.add_page(UVec2::splat(page_size));
        }
    }

    fn add_page(&mut self, size: UVec2) -> Result<&Texture> {
        let (options, usage) = (TextureOptions::new(), wgpu::TextureUsages::empty());
        Ok(self.pages.push_mut(Texture::blank(&self.gpu, size.x, size.y, options, usage)?))
    }
}

/// The copies along one axis, as (from, to, length): the first pixel, all of them, and the last.
fn extruded_spans(from: i32, to: i32, length: i32) -> [(u32, u32, u32); 3] {
    let [from, to, length] = [from, to, length].map(|value| value as u32);
    [(from, to - 1, 1), (from, to, length), (from + length - 1, to + length, 1)]
}

impl std::fmt::Debug for Atlas {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Atlas")
            .field("options", &self.options)
            .field("pages", &self.pages.len())
            .finish()
    }
}
