//! Writes `.xnb` files.

use super::pictures::words;
use spritebatch::Image;

#[derive(Clone)]
pub struct Xnb {
    pub platform: u8,
    pub version: u8,
    pub body: Vec<u8>,
}

impl Xnb {
    /// An object of the first reader's type. The names lack XNA's namespace.
    pub fn new(readers: &[&str], object: &[u8]) -> Self {
        let mut body = vec![readers.len() as u8];
        for reader in readers {
            let name = format!("Microsoft.Xna.Framework.Content.{reader}");
            match name.len() {
                short @ ..128 => body.push(short as u8),
                long => body.extend([long as u8 | 0x80, (long >> 7) as u8]),
            }
            body.extend(name.bytes().chain([0; 4]));
        }
        body.extend([0, 1].iter().chain(object));
        Self { platform: b'w', version: 5, body }
    }

    pub fn texture(format: u32, size: [u32; 2], levels: &[&[u8]]) -> Self {
        let reader = "Texture2DReader, Microsoft.Xna.Framework.Graphics, Version=4.0.0.0, \
            Culture=neutral, PublicKeyToken=842cf8be1de50553";
        Self::new(&[reader], &texture(format, size, levels))
    }

    /// As the pipeline builds a picture.
    pub fn picture(picture: &Image) -> Self {
        let size = [picture.width(), picture.height()];
        Self::texture(0, size, &[picture.clone().premultiplied().as_rgba()])
    }

    /// 'A', 'é' and '日' are the three columns of a white page, each 2 high and drawn 1 down. They
    /// advance by 3, 4 and 5, with a spacing of 0.5. Lines are 6 apart, and 'é' is the default.
    pub fn font() -> Self {
        let list = |reader: u8, items: Vec<u8>| [vec![reader], words(&[3]), items].concat();
        let floats = |floats: &[f32]| floats.iter().flat_map(|float| float.to_le_bytes()).collect();
        let object = [
            [vec![2], texture(0, [3, 2], &[&[255; 24]])].concat(),
            list(3, words(&[0, 0, 1, 2, 1, 0, 1, 2, 2, 0, 1, 2])),
            list(3, words(&[0, 1, 1, 6].repeat(3))),
            list(4, "Aé日".into()),
            words(&[6, 0.5f32.to_bits()]),
            list(5, floats(&[1.0, 1.0, 1.0, 1.0, 1.0, 2.0, 1.0, 1.0, 3.0])),
            "\x01é".into(),
        ];
        let readers = [
            "SpriteFontReader",
            "Texture2DReader",
            "ListReader`1[[Microsoft.Xna.Framework.Rectangle, MonoGame.Framework]]",
            "ListReader`1[[System.Char, mscorlib]]",
            "ListReader`1[[Microsoft.Xna.Framework.Vector3]]",
        ];
        Self::new(&readers, &object.concat())
    }

    pub fn plain(&self) -> Vec<u8> {
        self.file(0, &self.body)
    }

    /// One run of literals.
    pub fn lz4(&self) -> Vec<u8> {
        let more = self.body.len() - 15;
        let length = [vec![0xF0], vec![255; more / 255], vec![(more % 255) as u8]].concat();
        self.file(0x41, &[words(&[self.body.len() as u32]), length, self.body.clone()].concat())
    }

    /// One stored block, over as many frames as it takes.
    pub fn lzx(&self) -> Vec<u8> {
        let length = self.body.len() as u32;
        // No call translation, the block's kind and its length, in 16-bit words from the top bit.
        let [a, b, c, d] = (3 << 28 | length << 4).to_be_bytes();
        let mut start = [vec![b, a, d, c], words(&[1; 3])].concat();
        let mut data = words(&[length]);
        for frame in self.body.chunks(1 << 15) {
            if frame.len() < 1 << 15 {
                data.push(0xFF);
                data.extend((frame.len() as u16).to_be_bytes());
            }
            data.extend(((start.len() + frame.len()) as u16).to_be_bytes());
            data.extend(start.drain(..).chain(frame.iter().copied()));
        }
        self.file(0x80, &[data, vec![0; 5]].concat())
    }

    fn file(&self, flags: u8, data: &[u8]) -> Vec<u8> {
        let header = [b'X', b'N', b'B', self.platform, self.version, flags];
        [&header[..], &words(&[data.len() as u32 + 10]), data].concat()
    }
}

fn texture(format: u32, [width, height]: [u32; 2], levels: &[&[u8]]) -> Vec<u8> {
    let mut bytes = words(&[format, width, height, levels.len() as u32]);
    levels.iter().for_each(|level| bytes.extend(words(&[level.len() as u32]).iter().chain(*level)));
    bytes
}
