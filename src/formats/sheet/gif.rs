//! Animated GIF.

use super::pack::{self, Frames, Patch};
use super::{Clip, SheetData};
use crate::base::frames::DEFAULT_FRAME_TIME;
use crate::base::{Color, Error, ErrorKind, Rect, Result};
use crate::formats::files::stem;
use gif::{ColorOutput, DecodeOptions, DecodingError, DisposalMethod, MemoryLimit, Repeat};
use std::io::Read;
use std::num::NonZero;
use std::time::Duration;

const FRAME_BYTES: NonZero<u64> = NonZero::new(4 * pack::MAX_CANVAS_PIXELS).unwrap();

pub(super) fn read(bytes: &[u8], file_name: &str) -> Result<SheetData> {
    let name = stem(file_name);
    decode(bytes, name).or_else(|error| match bytes {
        // Some encoders end the last frame twice, which browsers forgive.
        [blocks @ .., 0, b';'] if error.kind() == ErrorKind::Format => {
            decode(blocks, name).or(Err(error))
        }
        _ => Err(error),
    })
}

fn decode(bytes: &[u8], name: &str) -> Result<SheetData> {
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    options.set_memory_limit(MemoryLimit::Bytes(FRAME_BYTES));
    // Some encoders leave out the byte that ends the file. A second one is never read.
    let mut decoder = options.read_info(bytes.chain(&b";"[..])).map_err(explain)?;
    let (width, height) = (decoder.width().into(), decoder.height().into());
    pack::check_canvas(width, height)?;
    let canvas = Rect::of_size(width, height);
    let (mut frames, mut screen, mut work) = (Frames::new(canvas), Patch::default(), 0);
    for index in 0.. {
        let frame = decoder.read_next_frame();
        let frame = frame.map_err(|error| explain(error).at(format_args!("frame {index}")))?;
        let Some(frame) = frame else { break };
        work += (frame.buffer.len() as u64 / 4).max((width * height).into());
        pack::check_work(work)?;
        // Browsers show a frame that has no delay for a tenth of a second.
        let delay = match frame.delay {
            0 => DEFAULT_FRAME_TIME,
            hundredths => Duration::from_millis(u64::from(hundredths) * 10),
        };
        let disposed = paint(&mut screen, canvas, frame);
        frames.add(format!("{name} {index}"), delay, &screen)?;
        if let Some(patch) = disposed {
            screen.copy(&patch);
        }
    }
    let mut sheet = frames.pack()?;
    let repeat = match decoder.repeat() {
        Repeat::Infinite => 0,
        Repeat::Finite(after_the_first) => u32::from(after_the_first) + 1,
    };
    let all = (0..sheet.frames.len() as u32).collect();
    sheet.clips.push(Clip { repeat, ..Clip::looping(name, all) });
    Ok(sheet)
}

/// Lays a frame over the screen, and gives what is to replace it once it has been shown. The
/// screen grows to cover only what has been painted, and a frame is cut at the canvas's edge.
fn paint(screen: &mut Patch, canvas: Rect, frame: &gif::Frame<'_>) -> Option<Patch> {
    let rect =
        Rect::new(frame.left.into(), frame.top.into(), frame.width.into(), frame.height.into());
    let area = rect.intersection(canvas)?;
    if !screen.rect.contains_rect(area) {
        let covered = if screen.rect.is_empty() { area } else { screen.rect.union(area) };
        *screen = screen.part(covered);
    }
    let disposed = match frame.dispose {
        DisposalMethod::Any | DisposalMethod::Keep => None,
        DisposalMethod::Background => Some(Patch::clear(area)),
        DisposalMethod::Previous => Some(screen.part(area)),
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

fn explain(error: DecodingError) -> Error {
    match error {
        DecodingError::MemoryLimit | DecodingError::OutOfMemory => Error::too_large(format!(
            "it is above the limit of {} pixels a frame: scale it down",
            pack::MAX_CANVAS_PIXELS
        )),
        _ => Error::format(format!("the GIF is damaged or cut short ({error}): export it again")),
    }
    .caused_by(error)
}
