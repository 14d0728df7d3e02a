//! Pictures, told apart by their content.

use super::{catch_panic, dds, files};
use crate::base::{Error, Image, Result};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use std::io::{BufRead, Cursor, Seek};
use std::path::Path;

/// Refuses a width and height that the caller has no room for, before the pixels are decoded.
pub(crate) type Fits<'a> = &'a dyn Fn(u32, u32) -> Result<()>;

/// A picture, and the mip levels that its file has for it.
pub(crate) struct Levels {
    pub first: Image,
    pub smaller: Vec<Image>,
}

impl Levels {
    /// There must be at least one.
    pub(super) fn new(mut all: Vec<Image>) -> Self {
        Self { first: all.remove(0), smaller: all }
    }
}

impl Image {
    /// Decodes a PNG, JPEG, BMP, GIF, WebP, QOI, TGA or DDS, or a texture's `.xnb`. The format is
    /// told from the content, an animation gives its first frame, and a photograph is turned
    /// upright as its EXIF data says. The alpha is straight, unless the file
    /// [is premultiplied](Self::is_premultiplied).
    ///
    /// # Errors
    /// If the bytes are damaged or in another format, or a side is above
    /// [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(decode(bytes, &|_, _| Ok(()))?.first)
    }

    /// Reads a file as [`from_bytes`](Self::from_bytes) does.
    ///
    /// # Errors
    /// If the file cannot be read or decoded. The message names it.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Ok(load(path.as_ref(), &|_, _| Ok(()))?.first)
    }

    /// Writes a PNG file, as [`to_png`](Self::to_png) encodes it.
    ///
    /// # Errors
    /// If the name ends in another format's extension, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let saved = match ImageFormat::from_path(path) {
            Ok(ImageFormat::Png) | Err(_) => std::fs::write(path, self.to_png()?)
                .map_err(|error| files::io_error(path, "write", error)),
            Ok(_) => Err(Error::invalid("only PNG is written: end the name in .png")),
        };
        saved.map_err(|error| error.at(path.display()))
    }

    /// Whether the pixels show that another tool has premultiplied them. In a straight picture a
    /// soft edge keeps its colour as it fades, so that somewhere a channel is above the alpha.
    #[cfg(feature = "sheets")]
    pub(crate) fn looks_premultiplied(&self) -> bool {
        /// Fewer could be a few dark colours that an artist made translucent.
        const LEVELS: usize = 8;
        let mut is_bright_at = [false; 256];
        for pixel in self.pixels() {
            let brightest = pixel.r.max(pixel.g).max(pixel.b);
            if brightest > pixel.a {
                return false;
            }
            is_bright_at[usize::from(pixel.a)] |= brightest > pixel.a / 4;
        }
        is_bright_at.iter().filter(|&&is_bright| is_bright).count() > LEVELS
    }

    /// Encodes the picture as a PNG, whose alpha is straight.
    ///
    /// # Errors
    /// If the encoder fails.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        if self.is_premultiplied() && !self.is_opaque() {
            return self.clone().unpremultiplied().to_png();
        }
        let mut png = Cursor::new(Vec::new());
        let (width, height, color) = (self.width(), self.height(), image::ColorType::Rgba8);
        image::write_buffer_with_format(
            &mut png,
            self.as_rgba(),
            width,
            height,
            color,
            ImageFormat::Png,
        )
        .map_err(|error| Error::format(format!("cannot encode a PNG: {error}")))?;
        Ok(png.into_inner())
    }
}

pub(crate) fn load(path: &Path, fits: Fits<'_>) -> Result<Levels> {
    let image = files::open(path, files::MAX_BYTES).and_then(|file| read(file, fits));
    image.map_err(|error| error.at(path.display()))
}

pub(crate) fn decode(bytes: &[u8], fits: Fits<'_>) -> Result<Levels> {
    read(Cursor::new(bytes), fits)
}

/// Whether the bytes start as a picture that is read does.
pub(crate) fn is_picture(start: &[u8]) -> bool {
    start.starts_with(b"DDS ") || readable_format(start).is_ok()
}

/// The data of a chunk that comes before a PNG's pixels.
pub(super) fn png_chunk<'a>(bytes: &'a [u8], kind: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = bytes.strip_prefix(b"\x89PNG\r\n\x1a\n")?;
    loop {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let (found, data) = (rest.get(4..8)?, rest.get(8..)?.get(..length)?);
        if found == kind || found == b"IDAT" {
            return (found == kind).then_some(data);
        }
        rest = rest.get(length + 12..)?;
    }
}

fn read(mut input: impl BufRead + Seek, fits: Fits<'_>) -> Result<Levels> {
    let read_whole = match input.fill_buf()? {
        [b'D', b'D', b'S', b' ', ..] => dds::read,
        [b'X', b'N', b'B', ..] => compiled,
        _ => return Ok(Levels::new(vec![read_plain(input, fits)?])),
    };
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    read_whole(&bytes, fits)
}

#[cfg(feature = "xnb")]
use super::xnb::texture as compiled;

#[cfg(not(feature = "xnb"))]
fn compiled(_: &[u8], _: Fits<'_>) -> Result<Levels> {
    Err(Error::format("an .xnb file needs spritebatch's feature `xnb`: enable it"))
}

fn read_plain(mut input: impl BufRead + Seek, fits: Fits<'_>) -> Result<Image> {
    let start = input.fill_buf()?;
    let format = readable_format(start)?;
    // Some tools that declare no alpha put it in the fourth byte, and others leave that 0.
    let may_be_padded = format == ImageFormat::Tga && start[17] & 0xF == 0;
    let mut reader = ImageReader::with_format(input, format);
    let mut limits = image::Limits::default();
    // The largest picture that we take, at 16 bits a channel.
    limits.max_alloc = Some(u64::from(Image::MAX_SIDE).pow(2) * 8);
    reader.limits(limits);
    let decoded = catch_panic(|| {
        let mut decoder = reader.into_decoder().map_err(|error| explain(format, error))?;
        let (width, height) = decoder.dimensions();
        Image::check_size(width, height)?;
        fits(width, height)?;
        let orientation = decoder.orientation();
        let mut picture =
            DynamicImage::from_decoder(decoder).map_err(|error| explain(format, error))?;
        if let (ImageFormat::Jpeg, Ok(orientation)) = (format, orientation) {
            picture.apply_orientation(orientation);
        }
        let mut picture = picture.into_rgba8();
        if may_be_padded && picture.pixels().all(|pixel| pixel[3] == 0) {
            picture.pixels_mut().for_each(|pixel| pixel[3] = 255);
        }
        Image::from_rgba(picture.width(), picture.height(), picture.into_raw())
    });
    decoded.unwrap_or_else(|| Err(damaged(format, "its decoder failed")))
}

fn readable_format(bytes: &[u8]) -> Result<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Qoi, Tga, WebP};
    let found = match image::guess_format(bytes) {
        Ok(format @ (Png | Jpeg | Bmp | Gif | WebP | Qoi)) => return Ok(format),
        _ if is_tga(bytes) => return Ok(Tga),
        Ok(other) => format!("this is a {} image", name(other)),
        Err(_) if bytes.is_empty() => "the file is empty".into(),
        Err(_) => "this is not an image in a known format".into(),
    };
    Err(Error::format(format!("{found}: save it as PNG, JPEG, BMP, GIF, WebP, QOI, TGA or DDS")))
}

/// TGA has no signature, so this looks at its kind of palette, kind of picture and bits a pixel.
fn is_tga(bytes: &[u8]) -> bool {
    matches!(
        bytes.first_chunk::<18>(),
        Some(
            [_, 1, 1 | 9, .., 8 | 16, _]
                | [_, 0 | 1, 2 | 3 | 10 | 11, .., 8 | 15 | 16 | 24 | 32, _]
        )
    )
}

fn explain(format: ImageFormat, error: ImageError) -> Error {
    match error {
        ImageError::Limits(_) => Error::too_large(format!(
            "the {} image is above the limit of {} a side: scale it down or split it",
            name(format),
            Image::MAX_SIDE
        )),
        _ => damaged(format, &error),
    }
    .caused_by(error)
}

fn damaged(format: ImageFormat, how: impl std::fmt::Display) -> Error {
    let format = name(format);
    Error::format(format!("the {format} image is damaged or cut short ({how}): export it again"))
}

fn name(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}
