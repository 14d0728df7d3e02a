//! Animated GIF.

use super::pack::{self, Packer, Patch};
use super::{Clip, SheetData, size, stem};
use crate::base::frames::{DEFAULT_FRAME_TIME, check_frame_count};
use crate::base::{Color, Error, Rect, Result};
use gif::{ColorOutput, DecodeOptions, DisposalMethod, MemoryLimit};
use std::time::Duration;

/// A 12-bit code stands for at most 4,096 pixels.
const MAX_PIXELS_PER_BYTE: u64 = 2731;

pub(super) fn read(bytes: &[u8], file_name: &str) -> Result<SheetData> {
    // Once without copying, so that a refusal takes no memory.
    let outline = Outline::of(bytes, |_| ())?;
    // Browsers skip stray zeros between blocks, but the decoder does not.
    let mut blocks = Vec::with_capacity(bytes.len());
    Outline::of(bytes, |block| blocks.extend_from_slice(block))?;
    let damaged = |error: gif::DecodingError| {
        Error::format(format!("the GIF is damaged ({error}): export it again")).caused_by(error)
    };
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    // The outline has checked every size.
    options.set_memory_limit(MemoryLimit::Unlimited);
    let mut decoder = options.read_info(&*blocks).map_err(damaged)?;
    let (name, mut packer) = (stem(file_name), Packer::new(outline.canvas));
    let mut screen = Patch::clear(outline.painted.unwrap_or_default());
    for index in 0.. {
        let frame = decoder.read_next_frame();
        let frame = frame.map_err(|error| damaged(error).at(format_args!("frame {index}")))?;
        let Some(frame) = frame else { break };
        // Browsers show a frame that has no delay for a tenth of a second.
        let delay = match frame.delay {
            0 => DEFAULT_FRAME_TIME,
            hundredths => Duration::from_millis(u64::from(hundredths) * 10),
        };
        let disposed = paint(&mut screen, frame);
        packer.add(format!("{name} {index}"), delay, &screen)?;
        if let Some(patch) = disposed {
            screen.copy(&patch);
        }
    }
    let mut sheet = packer.finish()?;
    let frames = (0..sheet.frames.len() as u32).collect();
    sheet.clips.push(Clip { repeat: outline.plays, ..Clip::looping(name, frames) });
    Ok(sheet)
}

/// Lays a frame over the screen, and gives what is to replace it once it has been shown.
fn paint(screen: &mut Patch, frame: &gif::Frame<'_>) -> Option<Patch> {
    let rect =
        Rect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into());
    let area = rect.intersection(screen.rect)?;
    let disposed = match frame.dispose {
        DisposalMethod::Any | DisposalMethod::Keep => None,
        DisposalMethod::Background => Some(Patch::clear(area)),
        DisposalMethod::Previous => {
            Some(Patch { rect: area, pixels: screen.rows(area).flatten().copied().collect() })
        }
    };
    // A frame can pass only the right and bottom edges, so the rows start together.
    let rows = bytemuck::cast_slice::<_, Color>(&frame.buffer).chunks(frame.width.into());
    for (below, above) in screen.rows_mut(area).zip(rows) {
        for (below, &above) in below.iter_mut().zip(above).filter(|(_, above)| above.a != 0) {
            *below = above;
        }
    }
    disposed
}

/// What a walk over the blocks shows, before the decoder takes memory for them.
struct Outline {
    canvas: Rect,
    /// The part of the canvas that any frame covers.
    painted: Option<Rect>,
    /// 0 is for ever.
    plays: u32,
}

impl Outline {
    fn of(bytes: &[u8], mut each_block: impl FnMut(&[u8])) -> Result<Self> {
        let mut blocks = Blocks { bytes, at: 0 };
        let header = blocks.take(13)?;
        let (width, height) = size(&header[6..]);
        pack::check_canvas(width, height)?;
        blocks.skip_palette(header[10])?;
        let (canvas, mut painted) = (Rect::of_size(width, height), None);
        let (mut frames, mut work, mut plays) = (0, 0, 1);
        each_block(&bytes[..blocks.at]);
        loop {
            let start = blocks.at;
            match blocks.take(1)?[0] {
                0 => continue,
                b';' => {
                    each_block(b";");
                    return Ok(Self { canvas, painted, plays });
                }
                b'!' => match blocks.take_data()? {
                    // The count is of repeats after the first play.
                    [0xFF, 11, rest @ ..] if rest.starts_with(b"NETSCAPE2.0\x03\x01") => {
                        let count = u32::from(u16::from_le_bytes([rest[13], rest[14]]));
                        plays = if count == 0 { 0 } else { count + 1 };
                    }
                    _ => {}
                },
                b',' => {
                    let descriptor = blocks.take(9)?;
                    blocks.skip_palette(descriptor[8])?;
                    let (patch_width, patch_height) = size(&descriptor[4..]);
                    pack::check_canvas(patch_width.max(1), patch_height.max(1))?;
                    let patch = u64::from(patch_width * patch_height);
                    if patch > blocks.take_data()?.len() as u64 * MAX_PIXELS_PER_BYTE {
                        return Err(blocks.damaged("a frame has too little data for its size"));
                    }
                    let (left, top) = size(descriptor);
                    let rect =
                        Rect::of_size(patch_width, patch_height).offset(left as i32, top as i32);
                    painted =
                        painted.into_iter().chain(rect.intersection(canvas)).reduce(Rect::union);
                    frames += 1;
                    work += patch.max(u64::from(width * height));
                    check_frame_count(frames)?;
                    pack::check_work(work)?;
                }
                _ => return Err(blocks.damaged("a block is of no known kind")),
            }
            each_block(&bytes[start..blocks.at]);
        }
    }
}

struct Blocks<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Blocks<'a> {
    fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.bytes.get(self.at..self.at + count).ok_or_else(|| {
            let length = self.bytes.len();
            Error::format(format!("the GIF is cut short at byte {length}: export it again"))
        })?;
        self.at += count;
        Ok(taken)
    }

    fn skip_palette(&mut self, flags: u8) -> Result<()> {
        self.take(if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) }).map(drop)
    }

    /// Takes one byte, and then pieces that each start with their length, up to an empty one.
    fn take_data(&mut self) -> Result<&'a [u8]> {
        let start = self.at;
        self.take(1)?;
        while let length @ 1.. = self.take(1)?[0] {
            self.take(length.into())?;
        }
        Ok(&self.bytes[start..self.at])
    }

    fn damaged(&self, fault: &str) -> Error {
        Error::format(format!(
            "the GIF is damaged before byte {} ({fault}): export it again",
            self.at
        ))
    }
}
