//! Writes small `.aseprite` files for the tests.

use flate2::{Compression, write::ZlibEncoder};
use std::io::Write;

pub const VISIBLE: u16 = 1;
pub const BACKGROUND: u16 = 8;
pub const REFERENCE: u16 = 64;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const CLEAR: [u8; 4] = [0; 4];

pub struct Writer {
    size: [u16; 2],
    depth: u16,
    pub flags: u32,
    pub transparent_index: u8,
    /// Each frame's duration and chunks.
    frames: Vec<(u16, Vec<Vec<u8>>)>,
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    /// 0 for pixels, 1 for a group, 2 for a tilemap.
    pub kind: u16,
    pub level: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: VISIBLE, kind: 0, level: 0, mode: 0, opacity: 255 };
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub at: [i16; 2],
    pub opacity: u8,
    pub z: i16,
}

pub fn on(layer: u16) -> Cel {
    Cel { layer, at: [0, 0], opacity: 255, z: 0 }
}

fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn longs(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn sized(body: &[u8]) -> Vec<u8> {
    [&longs(&[body.len() as u32 + 4]), body].concat()
}

impl Writer {
    /// A file with one frame of 100 ms, to which chunks are added.
    pub fn new(width: u16, height: u16, depth: u16) -> Self {
        let frames = vec![(100, Vec::new())];
        Self { size: [width, height], depth, flags: 1, transparent_index: 0, frames }
    }

    pub fn next_frame(&mut self, ms: u16) -> &mut Self {
        self.frames.push((ms, Vec::new()));
        self
    }

    pub fn chunk(&mut self, kind: u16, parts: &[&[u8]]) -> &mut Self {
        let chunk = sized(&[words(&[kind]), parts.concat()].concat());
        self.frames.last_mut().unwrap().1.push(chunk);
        self
    }

    pub fn layer(&mut self, Layer { flags, kind, level, mode, opacity }: Layer) -> &mut Self {
        let head = words(&[flags, kind, level, 0, 0, mode, opacity.into(), 0]);
        self.chunk(0x2004, &[&head, &string("paint"), &longs(&[0])])
    }

    fn any_cel(&mut self, cel: Cel, kind: u16, body: &[&[u8]]) -> &mut Self {
        let place = words(&[cel.layer, cel.at[0] as u16, cel.at[1] as u16]);
        let kind = words(&[kind, cel.z as u16]);
        self.chunk(0x2005, &[&place, &[cel.opacity], &kind, &[0; 5], &body.concat()])
    }

    pub fn cel(&mut self, cel: Cel, size: [u16; 2], pixels: &[u8]) -> &mut Self {
        self.any_cel(cel, 2, &[&words(&size), &deflate(pixels)])
    }

    pub fn raw_cel(&mut self, cel: Cel, size: [u16; 2], pixels: &[u8]) -> &mut Self {
        self.any_cel(cel, 0, &[&words(&size), pixels])
    }

    pub fn link(&mut self, cel: Cel, frame: u16) -> &mut Self {
        self.any_cel(cel, 1, &[&words(&[frame])])
    }

    /// The top three bits of a tile flip it in x, in y and across the diagonal.
    pub fn tilemap(&mut self, cel: Cel, [columns, rows]: [u16; 2], tiles: &[u32]) -> &mut Self {
        let masks = longs(&[0x1FFF_FFFF, 1 << 31, 1 << 30, 1 << 29]);
        let head = words(&[columns, rows, 32]);
        self.any_cel(cel, 3, &[&head, &masks, &[0; 10], &deflate(&longs(tiles))])
    }

    /// With no pixels, the tiles are said to be in another file.
    pub fn tileset(&mut self, count: u32, size: [u16; 2], pixels: Option<&[u8]>) -> &mut Self {
        let (flags, tail) = match pixels.map(deflate) {
            Some(data) => (6, [longs(&[data.len() as u32]), data].concat()),
            None => (5, vec![0; 8]),
        };
        let head = [longs(&[0, flags, count]), words(&size)].concat();
        self.chunk(0x2023, &[&head, &[0; 16], &string("tiles"), &tail])
    }

    pub fn palette(&mut self, first: u32, colors: &[[u8; 4]]) -> &mut Self {
        let end = first + colors.len() as u32;
        let entries: Vec<u8> = colors.iter().flat_map(|c| [0, 0, c[0], c[1], c[2], c[3]]).collect();
        self.chunk(0x2019, &[&longs(&[end, first, end - 1, 0, 0]), &entries])
    }

    pub fn tag(&mut self, name: &str, range: [u16; 2], direction: u8, repeat: u16) -> &mut Self {
        let head = [words(&[1, 0, 0, 0, 0]), words(&range)].concat();
        self.chunk(0x2018, &[&head, &[direction], &words(&[repeat]), &[0; 10], &string(name)])
    }

    /// Each key is a frame, bounds, a centre and a pivot.
    pub fn slice(&mut self, name: &str, user_data: &str, keys: &[[u32; 11]]) -> &mut Self {
        let head = longs(&[keys.len() as u32, 3, 0]);
        self.chunk(0x2022, &[&head, &string(name), &longs(keys.as_flattened())]);
        self.chunk(0x2020, &[&longs(&[1]), &string(user_data)])
    }

    pub fn bytes(&self) -> Vec<u8> {
        let [width, height] = self.size;
        let mut file = words(&[0xA5E0, self.frames.len() as u16, width, height, self.depth]);
        file.extend(longs(&[self.flags]));
        file.extend(words(&[100, 0, 0, 0, 0, self.transparent_index.into()]));
        file.resize(124, 0);
        for (ms, chunks) in &self.frames {
            let head = [words(&[0xF1FA, 0xFFFF, *ms, 0]), longs(&[chunks.len() as u32])];
            file.extend(sized(&[head.concat(), chunks.concat()].concat()));
        }
        sized(&file)
    }
}

/// A little of everything.
pub fn everything() -> Writer {
    let mut file = Writer::new(4, 4, 8);
    file.flags = 3;
    file.palette(0, &[CLEAR, RED, GREEN]).tileset(2, [2, 2], Some(&[0, 0, 0, 0, 1, 2, 2, 1]));
    file.layer(LAYER).layer(GROUP).layer(Layer { kind: 2, level: 1, mode: 12, ..LAYER });
    file.tag("swing", [0, 2], 3, 2).chunk(0x7777, &[b"from a later version"]);
    file.slice(
        "box",
        "hurts",
        &[[0, 0, 0, 4, 3, 1, 1, 2, 1, 2, 3], [2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]],
    );
    file.cel(on(0), [2, 2], &[1, 2, 0, 1]).tilemap(on(2), [2, 1], &[0, 1]);
    file.next_frame(30).link(on(0), 0).next_frame(250).raw_cel(on(0), [1, 1], &[2]);
    file
}
