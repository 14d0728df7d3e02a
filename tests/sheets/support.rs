//! What these tests share.

pub use crate::common::gpu;
use crate::common::{allocator, render};
use spritebatch::*;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

pub fn blank(width: u32, height: u32) -> Texture {
    upload(&Image::new(width, height, Color::WHITE).unwrap())
}

pub fn upload(image: &Image) -> Texture {
    Texture::from_image(&gpu(), image, TextureOptions::new()).unwrap()
}

/// A temporary folder of assets.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn with(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn assets(&self) -> Assets {
        Assets::new(&gpu(), self.0.path()).unwrap()
    }

    pub fn load(&self, name: &str) -> Result<Sheet> {
        self.assets().sheet(name)
    }

    pub fn load_straight(&self, name: &str) -> Result<Sheet> {
        load_straight(self.0.path(), name)
    }
}

/// A sheet whose pixels stay exactly as the file has them.
pub fn load_straight(folder: &Path, name: &str) -> Result<Sheet> {
    Assets::new(&gpu(), folder)?.sheet_with(name, TextureOptions::new().alpha(Alpha::KeepStraight))
}

/// Copies what is drawn, with no blending, onto a clear picture.
pub fn draw(
    width: u32,
    height: u32,
    sampler: Sampler,
    draw: impl FnOnce(&mut Sprites<'_>),
) -> Image {
    let options = BatchOptions::new().blend(Blend::OPAQUE).sampler(sampler);
    render(width, height, Color::TRANSPARENT, |batch| draw(&mut batch.begin(options)))
}

/// A region as it is drawn: upright and untrimmed.
pub fn picture(region: &Region) -> Image {
    draw(region.width(), region.height(), Sampler::POINT_CLAMP, |sprites| {
        sprites.draw(region, Sprite::at(Vec2::ZERO).origin(Vec2::ZERO));
    })
}

pub fn pictures(sheet: &Sheet) -> Vec<Image> {
    sheet.frames().iter().map(|frame| picture(frame.region())).collect()
}

pub fn cycle(animation: &Animation) -> Vec<usize> {
    animation.cycle_frames().map(SheetFrame::index).collect()
}

#[track_caller]
pub fn assert_mentions(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} are not all in: {message}");
}

/// What `work` gives, and the most memory that it held at once.
pub fn with_peak_bytes<T>(work: impl FnOnce() -> T) -> (T, isize) {
    let mut result = None;
    let peak = allocator::measure(|| result = Some(work())).peak;
    (result.unwrap(), peak)
}
