//! PNG, JPEG, BMP and GIF.

use crate::base::{Error, Image, Result};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult};
use std::io::Cursor;

/// Refuses a width and height that the caller has no room for, before the pixels are decoded.
pub(crate) type Fits<'a> = &'a dyn Fn(u32, u32) -> Result<()>;

impl Image {
    /// Decodes a PNG, JPEG, BMP or the first frame of a GIF. The format is told from the content,
    /// the alpha is straight, and a photograph is turned upright as its EXIF data says.
    ///
    /// # Errors
    /// If the bytes are damaged or in another format, or a side is above
    /// [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        decode(bytes, &|_, _| Ok(()))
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

pub(crate) fn decode(bytes: &[u8], fits: Fits<'_>) -> Result<Image> {
    let format = readable_format(bytes)?;
    let damaged = |error| damaged(format, error);
    let mut decoder = open(bytes, format).map_err(damaged)?;
    check_size(decoder.dimensions(), fits)?;
    check_claim(bytes, format, decoder.dimensions())?;
    check_palette(bytes, format)?;
    let orientation = decoder.orientation();
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    if let (ImageFormat::Jpeg, Ok(orientation)) = (format, orientation) {
        picture.apply_orientation(orientation);
    }
    Image::from_rgba(picture.width(), picture.height(), picture.into_rgba8().into_raw())
}

/// Refuses a file whose first bytes show that [`decode`] would.
pub(crate) fn admit(start: &[u8], fits: Fits<'_>) -> Result<()> {
    let format = readable_format(start)?;
    match open(start, format) {
        Ok(decoder) => check_size(decoder.dimensions(), fits),
        Err(error @ ImageError::Limits(_)) => Err(damaged(format, error)),
        // The header may go on.
        Err(_) => Ok(()),
    }
}

fn open(bytes: &[u8], format: ImageFormat) -> ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = image::Limits::default();
    // The largest picture that we take, at 16 bits a channel.
    limits.max_alloc = Some(u64::from(Image::MAX_SIDE).pow(2) * 8);
    reader.limits(limits);
    reader.into_decoder()
}

fn check_size((width, height): (u32, u32), fits: Fits<'_>) -> Result<()> {
    Image::check_size(width, height)?;
    fits(width, height)
}

/// The decoders take memory for whatever size a header claims, so this refuses one that the
/// format's best compression could not fit in the file.
fn check_claim(bytes: &[u8], format: ImageFormat, (width, height): (u32, u32)) -> Result<()> {
    let byte = |at: usize| u64::from(bytes.get(at).copied().unwrap_or(1)).max(1);
    let pixels_per_byte = match format {
        // Deflate shrinks by 1,032 at most. The header has the bits in a channel, and their kinds.
        ImageFormat::Png => {
            let channels = [(2, 3), (4, 2), (6, 4)].into_iter().find(|&(kind, _)| kind == byte(25));
            (1032 * 8u64).div_ceil(byte(24) * channels.map_or(1, |(_, count)| count))
        }
        // Each block of 64 takes at least a bit.
        ImageFormat::Jpeg => 512,
        ImageFormat::Gif => return check_gif(bytes, (width, height)),
        // Two bytes of a run-length BMP can end a row.
        _ if matches!(bytes.get(30..34), Some([1 | 2, 0, 0, 0])) => width.into(),
        _ => 8,
    };
    let pixels = u64::from(width) * u64::from(height);
    // A small picture is left to the decoder, which knows better what is wrong with it.
    if pixels > (bytes.len() as u64 * pixels_per_byte).max(1 << 20) {
        return Err(Error::format(format!(
            "the {} image is damaged or cut short ({} bytes cannot hold {width}x{height} pixels): \
             export it again",
            name(format),
            bytes.len()
        )));
    }
    Ok(())
}

/// A GIF's length says little, since a small frame may lie in a huge screen, or the reverse. So
/// where either is large, the first frame is decoded once beforehand, a row at a time.
fn check_gif(bytes: &[u8], screen: (u32, u32)) -> Result<()> {
    let is_large = |(width, height): (u32, u32)| width * height > 1 << 22;
    let first = gif::Decoder::new(bytes).ok().and_then(|mut decoder| {
        let frame = decoder.next_frame_info().ok()??;
        let size = (frame.width.into(), frame.height.into());
        (size.0 > 0 && size.1 > 0).then_some((decoder, size))
    });
    let is_sound = match first {
        Some((mut decoder, size)) if is_large(size) || is_large(screen) => {
            Image::check_size(size.0, size.1)?;
            let mut row = vec![0; decoder.line_length()];
            (0..size.1).all(|_| matches!(decoder.fill_buffer(&mut row), Ok(true)))
        }
        Some(_) => true,
        None => !is_large(screen),
    };
    is_sound.then_some(()).ok_or_else(|| {
        Error::format(format!(
            "the {}x{} GIF image is damaged or cut short in its first frame: export it again",
            screen.0, screen.1
        ))
    })
}

/// The PNG decoder panics at a palette that ends inside a colour.
fn check_palette(bytes: &[u8], format: ImageFormat) -> Result<()> {
    let is_indexed = format == ImageFormat::Png && bytes.get(25) == Some(&3);
    let mut chunks = bytes.get(8..).filter(|_| is_indexed);
    while let Some((&[a, b, c, d, ref kind @ ..], rest)) =
        chunks.and_then(<[u8]>::split_first_chunk::<8>)
    {
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        if kind == b"PLTE" && (!length.is_multiple_of(3) || length > 768) {
            return Err(Error::format(format!(
                "the PNG image is damaged (its palette has {length} bytes): export it again"
            )));
        }
        chunks = rest.get(length.saturating_add(4)..).filter(|_| kind != b"IDAT");
    }
    Ok(())
}

fn readable_format(bytes: &[u8]) -> Result<ImageFormat> {
    use ImageFormat::{Bmp, Gif, Jpeg, Png};
    let found = match image::guess_format(bytes) {
        Ok(format @ (Png | Jpeg | Bmp | Gif)) => return Ok(format),
        Ok(other) => format!("this is a {} image", name(other)),
        Err(_) if bytes.is_empty() => "the file is empty".into(),
        Err(_) if bytes.starts_with(b"version https://git-lfs") => {
            return Err(Error::format(
                "this is a Git LFS pointer, not an image: run `git lfs pull`",
            ));
        }
        Err(_) => "this is not an image in a known format".into(),
    };
    Err(Error::format(format!("{found}: save it as PNG, JPEG, BMP or GIF")))
}

fn damaged(format: ImageFormat, error: ImageError) -> Error {
    let format = name(format);
    match error {
        ImageError::Limits(_) => Error::too_large(format!(
            "the {format} image is above the limit of {} a side: scale it down or split it",
            Image::MAX_SIDE
        )),
        _ => Error::format(format!(
            "the {format} image is damaged or cut short ({error}): export it again"
        )),
    }
    .caused_by(error)
}

fn name(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}
