//! One layer's picture in one frame: pixels, or a map of tiles.

use super::super::pack::{Patch, check_held};
use crate::base::{Color, Error, Rect, Result};
use crate::formats::cursor::Cursor;
use flate2::{Decompress, FlushDecompress};
use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

/// Deflate cannot do better than this, so a larger claim is refused before memory is taken.
const MAX_RATIO: u64 = 1032;

pub(super) struct Cel<'a> {
    pub x: i16,
    pub y: i16,
    pub opacity: u8,
    pub z_index: i16,
    pub content: Content<'a>,
    pub user_data: Arc<str>,
}

#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    /// The size in pixels, or in tiles for a map.
    columns: u16,
    rows: u16,
    data: &'a [u8],
    compressed: bool,
    map: Option<Map>,
}

#[derive(Clone, Copy)]
struct Map {
    bytes_per_tile: usize,
    tile_width: u16,
    tile_height: u16,
    /// The bits of a tile that hold its number, and its x, y and diagonal flips.
    masks: [u32; 4],
}

pub(super) struct Tileset<'a> {
    count: u32,
    width: u16,
    height: u16,
    zero_is_empty: bool,
    /// `None` if the tiles are in another file.
    data: Option<&'a [u8]>,
    inflated: OnceCell<Vec<u8>>,
}

/// Turns stored pixels into colours.
pub(super) struct Colors<'a> {
    pub bytes_per_pixel: usize,
    pub palette: &'a [Color; 256],
    pub transparent_index: Option<u8>,
}

impl Colors<'_> {
    #[inline]
    fn get(&self, pixels: &[u8], index: usize) -> Color {
        match pixels[index * self.bytes_per_pixel..][..self.bytes_per_pixel] {
            [r, g, b, a] => Color::new(r, g, b, a),
            [grey, a] => Color::new(grey, grey, grey, a),
            [entry] if Some(entry) != self.transparent_index => self.palette[usize::from(entry)],
            _ => Color::TRANSPARENT,
        }
    }
}

impl<'a> Content<'a> {
    pub fn parse(mut chunk: Cursor<'a>, kind: u16, tileset: Option<&Tileset<'_>>) -> Result<Self> {
        let (columns, rows) = (chunk.u16()?, chunk.u16()?);
        let map = match (kind, tileset) {
            (0 | 2, _) => None,
            (3, Some(Tileset { data: None, .. })) => {
                return Err(Error::format(
                    "its tiles are in another file: in Aseprite, choose Layer > Convert To > Layer",
                ));
            }
            (3, Some(tileset)) => {
                let bits = chunk.u16()?;
                if !matches!(bits, 8 | 16 | 32) {
                    return Err(chunk.damaged(format_args!("a tile has {bits} bits")));
                }
                let masks = [chunk.u32()?, chunk.u32()?, chunk.u32()?, chunk.u32()?];
                chunk.take(10)?;
                let (tile_width, tile_height) = (tileset.width, tileset.height);
                Some(Map { bytes_per_tile: usize::from(bits / 8), tile_width, tile_height, masks })
            }
            (3, None) => return Err(chunk.damaged("a tilemap has no tileset")),
            _ => return Err(chunk.damaged(format_args!("a cel is of the unknown type {kind}"))),
        };
        Ok(Self { columns, rows, data: chunk.rest(), compressed: kind != 0, map })
    }

    /// The pixels or tiles that drawing it has to inflate.
    pub fn count(&self) -> u64 {
        u64::from(self.columns) * u64::from(self.rows)
    }

    fn bytes(&self, each: usize) -> Result<Cow<'a, [u8]>> {
        check_held(self.count())?;
        let length = self.count() * each as u64;
        if self.compressed {
            return inflate(self.data, length).map(Cow::Owned);
        }
        let data = usize::try_from(length).ok().and_then(|length| self.data.get(..length));
        data.map(Cow::Borrowed).ok_or_else(too_few_pixels)
    }
}

impl<'a> Tileset<'a> {
    pub fn parse(mut chunk: Cursor<'a>) -> Result<Self> {
        let (flags, count, width, height) =
            (chunk.u32()?, chunk.u32()?, chunk.u16()?, chunk.u16()?);
        chunk.take(16)?;
        chunk.string()?;
        chunk.take(if flags & 1 != 0 { 8 } else { 0 })?;
        let length = if flags & 2 != 0 { Some(chunk.u32()? as usize) } else { None };
        let data = length.map(|length| chunk.take(length)).transpose()?;
        let zero_is_empty = flags & 4 != 0;
        Ok(Self { count, width, height, zero_is_empty, data, inflated: OnceCell::new() })
    }

    pub fn pixel_count(&self) -> u64 {
        u64::from(self.count) * u64::from(self.width) * u64::from(self.height)
    }

    fn pixels(&self, bytes_per_pixel: usize) -> Result<&[u8]> {
        if let Some(pixels) = self.inflated.get() {
            return Ok(pixels);
        }
        let length = self.pixel_count().saturating_mul(bytes_per_pixel as u64);
        let pixels = inflate(self.data.unwrap_or_default(), length)?;
        Ok(self.inflated.get_or_init(|| pixels))
    }
}

impl Cel<'_> {
    /// What it covers, which may stick out of the canvas.
    pub fn rect(&self) -> Rect {
        let Content { columns, rows, map, .. } = self.content;
        let (width, height) = map.map_or((1, 1), |map| (map.tile_width, map.tile_height));
        let side = |count: u16, each: u16| i32::from(count).saturating_mul(each.into());
        Rect::new(self.x.into(), self.y.into(), side(columns, width), side(rows, height))
    }

    /// The part in `area`, which lies inside [`rect`](Self::rect).
    pub fn decode(
        &self,
        area: Rect,
        colors: &Colors<'_>,
        tileset: Option<&Tileset<'_>>,
    ) -> Result<Patch> {
        let columns = usize::from(self.content.columns);
        let Some((map, tileset)) = self.content.map.zip(tileset) else {
            let pixels = self.content.bytes(colors.bytes_per_pixel)?;
            return Ok(self.fill(area, |x, y| colors.get(&pixels, y * columns + x)));
        };
        let tiles = self.content.bytes(map.bytes_per_tile)?;
        let pixels = tileset.pixels(colors.bytes_per_pixel)?;
        let (width, height) = (usize::from(map.tile_width), usize::from(map.tile_height));
        Ok(self.fill(area, |x, y| {
            let at = (y / height * columns + x / width) * map.bytes_per_tile;
            let bytes = tiles[at..][..map.bytes_per_tile].iter().rev();
            let tile = bytes.fold(0, |tile, &byte| (tile << 8) | u32::from(byte));
            let [number, flip_x, flip_y, diagonal] = map.masks.map(|mask| tile & mask);
            let x = if flip_x != 0 { width - 1 - x % width } else { x % width };
            let y = if flip_y != 0 { height - 1 - y % height } else { y % height };
            let (x, y) = if diagonal != 0 { (y, x) } else { (x, y) };
            let empty = number >= tileset.count || (number == 0 && tileset.zero_is_empty);
            if empty || x >= width || y >= height {
                return Color::TRANSPARENT;
            }
            colors.get(pixels, (number as usize * height + y) * width + x)
        }))
    }

    /// `color` takes a position in the cel.
    fn fill(&self, area: Rect, color: impl Fn(usize, usize) -> Color) -> Patch {
        let left = (area.x - i32::from(self.x)) as usize;
        let top = (area.y - i32::from(self.y)) as usize;
        let mut pixels = Vec::with_capacity(area.width as usize * area.height as usize);
        for y in top..top + area.height as usize {
            pixels.extend((left..left + area.width as usize).map(|x| color(x, y)));
        }
        Patch { rect: area, pixels }
    }
}

fn inflate(data: &[u8], length: u64) -> Result<Vec<u8>> {
    if length > data.len() as u64 * MAX_RATIO {
        return Err(too_few_pixels());
    }
    let mut bytes = vec![0; length as usize];
    let mut stream = Decompress::new(true);
    match stream.decompress(data, &mut bytes, FlushDecompress::Finish) {
        Ok(_) if stream.total_out() == length => Ok(bytes),
        _ => Err(too_few_pixels()),
    }
}

fn too_few_pixels() -> Error {
    Error::format("its pixels are damaged or cut short: save the file again from Aseprite")
}
