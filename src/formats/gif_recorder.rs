//! Recording frames as an animated GIF.

use crate::base::{Color, Error, ErrorKind, Image, Result};
use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A GIF counts in hundredths of a second, and browsers show a delay under 2 as 10.
const SHORTEST_DELAY: u128 = 2;

/// Writes frames to a looping GIF that plays at their real speed.
///
/// A GIF shows at most 50 frames a second, so above that rate some are left out. Alpha is ignored.
/// Colours are exact where at most 255 of them change in a frame, as in most pixel art.
pub struct GifRecorder {
    path: PathBuf,
    encoder: ::gif::Encoder<BufWriter<File>>,
    size: [u16; 2],
    /// The pixels that a player shows after the frames written so far.
    shown: Vec<Color>,
    time: Duration,
    written_delay: u128,
}

impl GifRecorder {
    /// Creates the file, for frames of this size.
    ///
    /// # Errors
    /// If the size is empty or above [`Image::MAX_SIDE`], or the file cannot be written.
    pub fn create(path: impl AsRef<Path>, width: u32, height: u32) -> Result<Self> {
        let path = path.as_ref();
        Image::check_size(width, height).map_err(|error| error.at(path.display()))?;
        let size = [width as u16, height as u16];
        let open = || {
            let mut encoder =
                ::gif::Encoder::new(BufWriter::new(File::create(path)?), size[0], size[1], &[])?;
            encoder.set_repeat(::gif::Repeat::Infinite).map(|()| encoder)
        };
        let encoder = open().map_err(|error| unwritable(path, error))?;
        let (path, time) = (path.to_owned(), Duration::ZERO);
        Ok(Self { path, encoder, size, shown: Vec::new(), time, written_delay: 0 })
    }

    /// Adds a frame that is shown for `duration`, or for 655 s if that is longer.
    ///
    /// # Errors
    /// If the image has another size than the GIF, or the file cannot be written.
    pub fn add(&mut self, image: &Image, duration: Duration) -> Result<()> {
        let [width, height] = self.size;
        if [image.width(), image.height()] != self.size.map(u32::from) {
            let message =
                format!("{image:?} does not fit a {width}x{height} GIF: keep to one size");
            return Err(Error::invalid(message).at(self.path.display()));
        }
        self.time += duration.min(Duration::from_secs(655));
        let owed = ((self.time.as_millis() + 5) / 10).saturating_sub(self.written_delay);
        if owed < SHORTEST_DELAY && !self.shown.is_empty() {
            return Ok(());
        }
        let delay = owed.max(SHORTEST_DELAY);
        self.written_delay += delay;

        self.shown.resize(image.pixels().len(), Color::TRANSPARENT);
        let mut frame = self.changes(image).unwrap_or_else(|| {
            // The quantised colours are not the image's, so the next frame cannot build on them.
            self.shown.fill(Color::TRANSPARENT);
            let mut rgba = image.clone().without_alpha().into_rgba();
            ::gif::Frame::from_rgba_speed(width, height, &mut rgba, 10)
        });
        (frame.delay, frame.dispose) = (delay as u16, ::gif::DisposalMethod::Keep);
        self.encoder.write_frame(&frame).map_err(|error| unwritable(&self.path, error))
    }

    /// Ends the file. Dropping the recorder does too, but cannot report an error.
    ///
    /// # Errors
    /// If no frame was added, or the file cannot be written.
    pub fn finish(self) -> Result<()> {
        if self.shown.is_empty() {
            return Err(Error::invalid("a GIF needs a frame: add one").at(self.path.display()));
        }
        let mut file = self.encoder.into_inner().map_err(|error| unwritable(&self.path, error))?;
        file.flush().map_err(|error| unwritable(&self.path, error))
    }

    /// A frame that is transparent where nothing has changed, which packs far smaller. `None` if
    /// the changes have too many colours.
    fn changes(&mut self, image: &Image) -> Option<::gif::Frame<'static>> {
        let mut palette = vec![0; 3];
        let (mut indices, mut last) = (HashMap::new(), (Color::TRANSPARENT, 0));
        let pixels = image.pixels().iter().zip(&mut self.shown).map(|(new, shown)| {
            let new = Color { a: 255, ..*new };
            if std::mem::replace(shown, new) == new {
                return Some(0);
            }
            if new != last.0 {
                let index = *indices.entry(new).or_insert_with(|| {
                    palette.extend([new.r, new.g, new.b]);
                    palette.len() / 3 - 1
                });
                last = (new, u8::try_from(index).ok()?);
            }
            Some(last.1)
        });
        let pixels: Vec<u8> = pixels.collect::<Option<_>>()?;
        Some(::gif::Frame::from_palette_pixels(
            self.size[0],
            self.size[1],
            pixels,
            palette,
            Some(0),
        ))
    }
}

impl std::fmt::Debug for GifRecorder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "GifRecorder({})", self.path.display())
    }
}

fn unwritable(path: &Path, error: impl Into<::gif::EncodingError>) -> Error {
    let error = error.into();
    let message = format!("cannot be written ({error}): check that its folder exists and has room");
    Error::new(ErrorKind::Io, message).at(path.display()).caused_by(error)
}
