//! Packing loose pictures into shared textures at run time.

use super::{Alpha, Gpu, Region, Texture, TextureOptions, held};
use crate::base::{Image, Packer, Rect, Result, Room};
use glam::{IVec2, UVec2, uvec2};
use std::collections::HashMap;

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
    /// By their textures' options, since only some pictures have mipmaps.
    shared: HashMap<TextureOptions, SharedPages>,
    /// Those, and the pages that were made for one large picture.
    pages: Vec<Texture>,
}

#[derive(Default)]
struct SharedPages {
    packer: Packer,
    textures: Vec<Texture>,
}

/// Pictures with mipmaps start at multiples of this, so that four levels have texels of their own.
const MIPMAP_GRID: u32 = 16;

impl Atlas {
    /// An empty atlas with the default layout.
    pub fn new(gpu: &Gpu) -> Self {
        Self::with_options(gpu, AtlasOptions::new())
    }

    /// An empty atlas.
    pub fn with_options(gpu: &Gpu, options: AtlasOptions) -> Self {
        let options = options.page_size(options.page_size.clamp(1, gpu.max_side()));
        Self { gpu: gpu.clone(), options, shared: HashMap::new(), pages: Vec::new() }
    }

    /// Adds an image with straight alpha, and premultiplies it.
    ///
    /// # Errors
    /// If the image and its edge are too large for the device.
    pub fn add(&mut self, image: &Image) -> Result<Region> {
        self.add_with(image, TextureOptions::new())
    }

    /// Adds an image, with a colour key, mipmaps or another treatment of its alpha. Pictures with
    /// mipmaps have pages of their own.
    ///
    /// # Errors
    /// If the image and its edge are too large for the device.
    pub fn add_with(&mut self, image: &Image, options: TextureOptions) -> Result<Region> {
        let (width, height) = (image.width(), image.height());
        let (page, area) = self.place(width, height, options)?;
        page.store(area.x as u32 - 1, area.y as u32 - 1, &extruded(&options.convert(image))?)?;
        Region::new(&page, area)
    }

    /// Copies a picture that is already on the device, with its turn, trim, pivot, borders and mipmaps.
    ///
    /// # Errors
    /// If it is from another `Gpu` or in a host's texture, or is too large for the device.
    pub fn add_region(&mut self, region: &Region) -> Result<Region> {
        let (source, from) = (region.texture(), region.area());
        self.gpu.check_owns(source.gpu(), source)?;
        source.check_ours("copy")?;
        // A reload may have made the texture smaller.
        Region::new(source, from)?;
        if self.pages.contains(source) {
            return Ok(region.clone());
        }
        held::release();
        if let Some((image, options)) = source.mipmapped_pixels(from) {
            let copy = self.add_with(&image, options)?;
            return Ok(region.clone().moved_to(copy.texture(), copy.area()));
        }
        let (page, to) =
            self.place(from.width as u32, from.height as u32, TextureOptions::new())?;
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
            let likeness = source.ink_likeness(from).and_then(|image| extruded(&image).ok());
            page.note_ink(uvec2(to.x as u32, to.y as u32) - 1, likeness.as_ref());
        }
        Ok(region.clone().moved_to(&page, to))
    }

    /// The textures that it has made so far.
    pub fn pages(&self) -> impl ExactSizeIterator<Item = &Texture> {
        self.pages.iter()
    }

    /// Finds room for a picture with a free pixel all round it.
    fn place(
        &mut self,
        width: u32,
        height: u32,
        options: TextureOptions,
    ) -> Result<(Texture, Rect)> {
        let AtlasOptions { page_size, padding } = self.options;
        // The pixels arrive converted, so a page needs to know only how to make its mipmaps.
        let mut page_options = TextureOptions::new().mipmaps(options.mipmaps);
        if options.mipmaps && options.alpha == Alpha::KeepStraight {
            page_options.alpha = options.alpha;
        }
        let mut add_page = |size: UVec2| {
            let page = Texture::blank(
                &self.gpu,
                size.x,
                size.y,
                page_options,
                wgpu::TextureUsages::empty(),
            );
            page.inspect(|page| self.pages.push(page.clone()))
        };
        // A picture lies one step of the grid in from its room's corner. On the coarse grid that
        // takes it into the next room, whose own picture has moved as far.
        let grid = if options.mipmaps { MIPMAP_GRID } else { 1 };
        let (size, room_side) =
            (uvec2(width, height) + 2, page_size.saturating_sub(grid - 1) / grid * grid);
        if size.max_element() > room_side {
            let page = add_page(size).map_err(|error| {
                error.at(format_args!("a {width}x{height} picture with its edge"))
            })?;
            return Ok((page, Rect::of_size(width, height).offset(1, 1)));
        }
        let room =
            size.map(|side| side.saturating_add(padding).min(room_side).next_multiple_of(grid));
        let SharedPages { packer, textures } = self.shared.entry(page_options).or_default();
        loop {
            if let Some(Room { page, corner }) = packer.place(room) {
                let IVec2 { x, y } = (corner + grid).as_ivec2();
                return Ok((textures[page].clone(), Rect::of_size(width, height).offset(x, y)));
            }
            textures.push(add_page(UVec2::splat(page_size))?);
            packer.add_page(UVec2::splat(room_side));
        }
    }
}

/// The image, with a copy of its edge all round it.
fn extruded(image: &Image) -> Result<Image> {
    let (width, height) = (image.width(), image.height());
    Image::from_fn(width + 2, height + 2, |x, y| {
        let (x, y) = (x.clamp(1, width) - 1, y.clamp(1, height) - 1);
        image.pixels()[(y * width + x) as usize]
    })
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
