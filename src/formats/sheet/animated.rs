//! Animated PNG and WebP.

use super::pack::{self, Frames, Patch};
use super::{Clip, SheetData};
use crate::base::frames::DEFAULT_FRAME_TIME;
use crate::base::{Color, Error, Rect, Result};
use crate::formats::catch_panic;
use crate::formats::files::stem;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, ImageDecoder};
use png::{BlendOp, DisposeOp, Transformations};
use std::io::Cursor;
use std::time::Duration;

pub(super) fn is_png(bytes: &[u8]) -> bool {
    crate::formats::image::png_chunk(bytes, b"acTL").is_some()
}

pub(super) fn is_webp(bytes: &[u8]) -> bool {
    const ANIMATED: u8 = 2;
    bytes.starts_with(b"RIFF")
        && bytes.get(8..16) == Some(b"WEBPVP8X")
        && bytes.get(20).is_some_and(|flags| flags & ANIMATED != 0)
}

pub(super) fn read(bytes: &[u8], file_name: &str) -> Result<SheetData> {
    let decode = if is_png(bytes) { png } else { webp };
    catch_panic(|| decode(bytes, stem(file_name)))
        .unwrap_or_else(|| Err(damaged("its decoder failed")))
}

/// The frames so far.
struct Film<'a> {
    name: &'a str,
    frames: Frames,
    count: u32,
    screen: Patch,
}

impl<'a> Film<'a> {
    fn new(name: &'a str, (width, height): (u32, u32)) -> Result<Self> {
        pack::check_canvas(width, height)?;
        let canvas = Rect::of_size(width, height);
        Ok(Self { name, frames: Frames::new(canvas), count: 0, screen: Patch::clear(canvas) })
    }

    /// Adds what is on the screen.
    fn shoot(&mut self, delay: Duration) -> Result<()> {
        let delay = if delay.is_zero() { DEFAULT_FRAME_TIME } else { delay };
        self.frames.add(format!("{} {}", self.name, self.count), delay, &self.screen)?;
        self.count += 1;
        pack::check_work(u64::from(self.count) * self.screen.pixels.len() as u64)
    }

    fn finish(self, repeat: u32) -> Result<SheetData> {
        let mut sheet = self.frames.pack()?;
        sheet.clips.push(Clip { repeat, ..Clip::looping(self.name, (0..self.count).collect()) });
        Ok(sheet)
    }
}

fn webp(bytes: &[u8], name: &str) -> Result<SheetData> {
    // The decoder takes a file that ends between two frames for a shorter animation.
    let length = bytes[4..].first_chunk().map_or(0, |length| u32::from_le_bytes(*length));
    if length as usize > bytes.len() - 8 {
        return Err(damaged(format_args!(
            "it has {} of its {} bytes",
            bytes.len(),
            u64::from(length) + 8
        )));
    }
    let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut film = Film::new(name, decoder.dimensions())?;
    let repeat = match decoder.loop_count() {
        LoopCount::Infinite => 0,
        LoopCount::Finite(times) => times.get(),
    };
    for frame in decoder.into_frames() {
        let frame = frame.map_err(damaged)?;
        film.screen.pixels.copy_from_slice(bytemuck::cast_slice(frame.buffer().as_raw()));
        film.shoot(frame.delay().into())?;
    }
    film.finish(repeat)
}

/// The image crate's player refuses 16 bits, and brings back what a frame had disposed of.
fn png(bytes: &[u8], name: &str) -> Result<SheetData> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut film = Film::new(name, reader.info().size())?;
    let animation = reader.info().animation_control.ok_or_else(|| damaged("it has no frames"))?;
    let mut buffer = vec![0; film.screen.pixels.len() * 4];
    if reader.info().frame_control.is_none() {
        // This picture is only for programs that cannot animate.
        reader.next_frame(&mut buffer).map_err(damaged)?;
    }
    for _ in 0..animation.num_frames {
        let decoded = reader.next_frame(&mut buffer).map_err(damaged)?;
        let frame = reader.info().frame_control.ok_or_else(|| damaged("a frame has no place"))?;
        let area = Rect::of_size(decoded.width, decoded.height)
            .offset(frame.x_offset as i32, frame.y_offset as i32);
        if !film.screen.rect.contains_rect(area) {
            return Err(damaged("a frame is outside the canvas"));
        }
        let disposed = match frame.dispose_op {
            DisposeOp::None => Patch::default(),
            DisposeOp::Background => Patch::clear(area),
            DisposeOp::Previous => film.screen.part(area),
        };
        let pixels = buffer.chunks_exact(decoded.color_type.samples());
        for (below, above) in film.screen.rows_mut(area).flatten().zip(pixels) {
            let above = match *above {
                [r, g, b, a] => Color::new(r, g, b, a),
                [grey, a] => Color::new(grey, grey, grey, a),
                _ => return Err(damaged("its pixels have no alpha")),
            };
            *below = if frame.blend_op == BlendOp::Over { over(above, *below) } else { above };
        }
        let per_second = if frame.delay_den == 0 { 100 } else { frame.delay_den.into() };
        film.shoot(Duration::from_secs(frame.delay_num.into()) / per_second)?;
        film.screen.copy(&disposed);
    }
    film.finish(animation.num_plays)
}

/// For straight alpha.
fn over(above: Color, below: Color) -> Color {
    match above.a {
        0 => return below,
        255 => return above,
        _ => {}
    }
    let (upper, lower) = (u32::from(above.a) * 255, u32::from(below.a) * u32::from(!above.a));
    let all = upper + lower;
    let mix = |a: u8, b: u8| ((u32::from(a) * upper + u32::from(b) * lower + all / 2) / all) as u8;
    let alpha = ((all + 127) / 255) as u8;
    Color::new(mix(above.r, below.r), mix(above.g, below.g), mix(above.b, below.b), alpha)
}

fn damaged(how: impl std::fmt::Display) -> Error {
    Error::format(format!("the animation is damaged or cut short ({how}): export it again"))
}
