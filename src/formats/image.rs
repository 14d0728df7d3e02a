//! PNG, JPEG, BMP and GIF.

use crate::{Error, Image, Result};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use std::io::Cursor;

impl Image {
    /// Decodes a PNG, JPEG, BMP or the first frame of a GIF. The format is told from the content,
    /// the alpha is straight, and a photograph is turned upright as its EXIF data says.
    ///
    /// # Errors
    /// If the bytes are damaged or in another format, or a side is above
    /// [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let format = readable_format(bytes)?;
        let damaged = |error| damaged(format, error);
        let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
        let mut limits = image::Limits::default();
        // The largest picture that we take, at 16 bits a channel.
        limits.max_alloc = Some(u64::from(Self::MAX_SIDE).pow(2) * 8);
        reader.limits(limits);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        Self::check_size(width, height)?;
        let orientation = decoder.orientation();
        let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        if let (ImageFormat::Jpeg, Ok(orientation)) = (format, orientation) {
            picture.apply_orientation(orientation);
        }
        Self::from_rgba(picture.width(), picture.height(), picture.into_rgba8().into_raw())
    }

    /// Encodes the bytes, as they are, as a PNG.
    ///
    /// # Errors
    /// If the encoder fails.
    pub fn to_png(&self) -> Result<Vec<u8>> {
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
