//! The scene that every renderer draws.

pub const WIDTH: u32 = 1280;
pub const HEIGHT: u32 = 720;
pub const TEXTURE_SIDE: u32 = 32;
pub const USAGE: &str = "N TEXTURES deferred|back_to_front 0|1 SIZE FRAMES";

#[derive(Clone, Copy)]
pub struct Scene {
    pub n: usize,
    pub textures: usize,
    pub sort: bool,
    pub rotate: bool,
    pub size: f32,
    pub frames: usize,
}

#[derive(Clone, Copy)]
pub struct Item {
    /// The centre, in pixels from the top left.
    pub x: f32,
    pub y: f32,
    pub tint: [u8; 3],
    /// 0 is the front, 1 the back.
    pub depth: f32,
    /// Radians, clockwise on screen.
    pub angle: f32,
    pub texture: u32,
}

impl Scene {
    /// Reads the six words of [`USAGE`].
    pub fn parse(words: &[impl AsRef<str>]) -> Result<Self, String> {
        let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
        let [n, textures, sort, rotate, size, frames] = words[..] else {
            return Err(format!("expected the six arguments {USAGE}, not {words:?}"));
        };
        let count = |name, word: &str, least, most| {
            let number = word.parse().ok().filter(|number| (least..=most).contains(number));
            number.ok_or(format!("{name} is {word:?}: give a whole number from {least} to {most}"))
        };
        Ok(Self {
            n: count("N", n, 0, 100_000_000)?,
            textures: count("TEXTURES", textures, 1, 100_000)?,
            sort: match sort {
                "deferred" => false,
                "back_to_front" => true,
                _ => return Err(format!("the sort is {sort:?}: give deferred or back_to_front")),
            },
            rotate: count("ROTATE", rotate, 0, 1)? == 1,
            size: (size.parse().ok().filter(|size: &f32| size.is_finite()))
                .ok_or(format!("SIZE is {size:?}: give a number of pixels"))?,
            frames: count("FRAMES", frames, 1, 10_000_000)?,
        })
    }

    pub fn items(&self) -> Vec<Item> {
        let mut state = 12345u64;
        let mut random = || {
            state = state * 48271 % 2147483647;
            state as f64 / 2147483647.0
        };
        let size = f64::from(self.size);
        (0..self.n)
            .map(|i| Item {
                x: (size / 2.0 + random() * (f64::from(WIDTH) - size - 8.0)) as f32,
                y: (size / 2.0 + random() * (f64::from(HEIGHT) - size - 8.0)) as f32,
                tint: [(); 3].map(|()| 64 + (random() * 192.0) as u8),
                depth: random() as f32,
                angle: (random() * if self.rotate { std::f64::consts::TAU } else { 0.0 }) as f32,
                texture: (i % self.textures) as u32,
            })
            .collect()
    }
}

/// Added to every sprite's x and y.
pub fn shift(frame: usize) -> f32 {
    (frame % 16) as f32 * 0.5
}

/// Straight-alpha RGBA: a disc with a half-transparent rim and a white top-left quarter.
pub fn texture(number: usize) -> Vec<u8> {
    let t = number as i32;
    let mut rgba = Vec::new();
    for y in 0..TEXTURE_SIDE as i32 {
        for x in 0..TEXTURE_SIDE as i32 {
            let distance = (2 * x - 31) * (2 * x - 31) + (2 * y - 31) * (2 * y - 31);
            let rgb = [t * 67 + x * 4, t * 131 + y * 4, t * 29];
            rgba.extend(rgb.map(|c| if x < 16 && y < 16 { 255 } else { (64 + c % 191) as u8 }));
            rgba.push(match distance {
                ..576 => 255,
                576..1024 => 128,
                _ => 0,
            });
        }
    }
    rgba
}

/// Saves the target's RGBA without its alpha, on which renderers disagree.
pub fn save_png(path: impl AsRef<std::path::Path>, rgba: &[u8]) -> image::ImageResult<()> {
    let rgb: Vec<u8> = rgba.chunks(4).flat_map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
    image::save_buffer(path, &rgb, WIDTH, HEIGHT, image::ColorType::Rgb8)
}
