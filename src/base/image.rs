//! Pictures in main memory.

use crate::base::{Color, Error, Rect, Result};

/// A picture in main memory: RGBA, a byte a channel, in rows from the top.
///
/// It holds its bytes as they were given, and knows whether their alpha is straight, as from a file
/// or raw bytes, or premultiplied, as from [`Color`]s or a render target. Uploading and saving
/// convert as they need to. Two images are equal if their sizes and bytes are.
#[derive(Clone, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    rgba: Vec<u8>,
    premultiplied: bool,
}

impl Image {
    /// The longest side, which is also the most that common GPUs take.
    pub const MAX_SIDE: u32 = 16_384;

    /// A premultiplied picture of one colour.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(width: u32, height: u32, color: Color) -> Result<Self> {
        let count = Self::check_size(width, height)?;
        Ok(Self { width, height, rgba: color.to_array().repeat(count), premultiplied: true })
    }

    /// A premultiplied picture whose pixel at (x, y) is `color(x, y)`.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_fn(
        width: u32,
        height: u32,
        mut color: impl FnMut(u32, u32) -> Color,
    ) -> Result<Self> {
        let mut rgba = Vec::with_capacity(Self::check_size(width, height)? * 4);
        for y in 0..height {
            rgba.extend((0..width).flat_map(|x| color(x, y).to_array()));
        }
        Ok(Self { width, height, rgba, premultiplied: true })
    }

    /// A picture from raw bytes with straight alpha.
    ///
    /// # Errors
    /// If a side is 0 or above [`MAX_SIDE`](Self::MAX_SIDE), or there are not four bytes a pixel.
    pub fn from_rgba(width: u32, height: u32, rgba: impl Into<Vec<u8>>) -> Result<Self> {
        let needed = Self::check_size(width, height)? * 4;
        let rgba = rgba.into();
        if rgba.len() != needed {
            return Err(Error::invalid(format!(
                "a {width}x{height} image needs {needed} bytes of RGBA, not {}",
                rgba.len()
            )));
        }
        Ok(Self { width, height, rgba, premultiplied: false })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The rectangle that covers the picture.
    pub fn rect(&self) -> Rect {
        Rect::of_size(self.width, self.height)
    }

    /// The bytes of the pixel at (x, y) as they are held, or `None` outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<Color> {
        (x < self.width && y < self.height).then(|| self.pixels()[(y * self.width + x) as usize])
    }

    /// All the pixels, row by row.
    pub fn pixels(&self) -> &[Color] {
        bytemuck::cast_slice(&self.rgba)
    }

    /// All the pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [Color] {
        bytemuck::cast_slice_mut(&mut self.rgba)
    }

    /// The raw bytes.
    pub fn as_rgba(&self) -> &[u8] {
        &self.rgba
    }

    /// The raw bytes, without a copy.
    pub fn into_rgba(self) -> Vec<u8> {
        self.rgba
    }

    /// Whether its colours are already multiplied by their alpha.
    pub fn is_premultiplied(&self) -> bool {
        self.premultiplied
    }

    /// The picture with premultiplied alpha, so that its pixels can be used as [`Color`]s.
    #[must_use]
    pub fn premultiplied(mut self) -> Self {
        if !self.premultiplied {
            for pixel in self.pixels_mut() {
                *pixel = Color::from_straight(pixel.r, pixel.g, pixel.b, pixel.a);
            }
        }
        self.known_as(true)
    }

    /// The picture with straight alpha, as other libraries expect it.
    #[must_use]
    pub fn unpremultiplied(mut self) -> Self {
        if !self.premultiplied {
            return self;
        }
        for pixel in self.pixels_mut().iter_mut().filter(|pixel| (1..255).contains(&pixel.a)) {
            // Rounding up undoes premultiplying's rounding down, so a reload gives the same bytes.
            let straight = |c: u8| (u32::from(c) * 255).div_ceil(pixel.a.into()).min(255) as u8;
            *pixel = Color::new(straight(pixel.r), straight(pixel.g), straight(pixel.b), pixel.a);
        }
        self.known_as(false)
    }

    /// The same bytes, of this kind.
    pub(crate) fn known_as(self, premultiplied: bool) -> Self {
        Self { premultiplied, ..self }
    }

    /// The picture as a window or a GIF shows it: its colours, whatever their alpha.
    #[cfg(all(any(feature = "image", feature = "window"), not(target_arch = "wasm32")))]
    pub(crate) fn without_alpha(mut self) -> Self {
        self.pixels_mut().iter_mut().for_each(|pixel| pixel.a = 255);
        self
    }

    /// Whether the two kinds of alpha give it the same bytes.
    pub(crate) fn is_opaque(&self) -> bool {
        self.pixels().iter().all(|pixel| pixel.a == 255)
    }

    /// Returns the number of pixels.
    pub(crate) fn check_size(width: u32, height: u32) -> Result<usize> {
        if width == 0 || height == 0 {
            return Err(Error::invalid(format!(
                "the size {width}x{height} is empty: each side must be at least 1"
            )));
        }
        if width.max(height) > Self::MAX_SIDE {
            return Err(Error::too_large(format!(
                "the size {width}x{height} is above the limit of {} a side: scale it down or split it",
                Self::MAX_SIDE
            )));
        }
        Ok(width as usize * height as usize)
    }
}

impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.rgba == other.rgba
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}
