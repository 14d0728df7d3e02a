//! A piece of work on an input that is made beforehand, so that only the crate is measured.

use spritebatch::*;
use std::io::Write;

pub type Work = Box<dyn FnMut() -> Result<()>>;
pub type Load = fn(&Assets, &str) -> Result<()>;

pub const TEXTURE: Load = |assets, name| assets.texture(name).map(drop);
pub const SHEET: Load = |assets, name| assets.sheet(name).map(drop);
pub const MAP: Load = |assets, name| assets.map(name).map(drop);
pub const FONT: Load = |assets, name| assets.font(name).map(drop);
pub const EFFECT: Load = |assets, name| assets.effect(name).map(drop);

/// A file on disk, beside `sheet.png`.
pub struct File(tempfile::TempDir);

impl File {
    const NAME: &str = "sheet.data";

    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        let file = Self(tempfile::tempdir().unwrap());
        file.open().write_all(bytes.as_ref()).unwrap();
        file.beside(&Image::new(8, 8, Color::WHITE).unwrap().to_png().unwrap())
    }

    /// Fills it up with zeros, which take no room on most file systems.
    pub fn padded_to(self, mebibytes: u64) -> Self {
        self.open().set_len(mebibytes << 20).unwrap();
        self
    }

    pub fn beside(self, page: &[u8]) -> Self {
        std::fs::write(self.0.path().join("sheet.png"), page).unwrap();
        self
    }

    pub fn loaded(self, gpu: &Gpu, load: Load) -> Work {
        let gpu = gpu.clone();
        Box::new(move || load(&Assets::new(&gpu, self.0.path())?, Self::NAME))
    }

    fn open(&self) -> std::fs::File {
        std::fs::File::options()
            .append(true)
            .create(true)
            .open(self.0.path().join(Self::NAME))
            .unwrap()
    }
}

/// Draws a text where it cannot be seen, so that no time goes to its pixels.
pub fn text(gpu: &Gpu, font: Font, text: String, wrap: f32) -> Work {
    let (mut renderer, target) = (Renderer::new(gpu), RenderTarget::new(gpu, 1, 1).unwrap());
    Box::new(move || {
        let mut batch = SpriteBatch::new();
        let text = Text::new(&text).wrap(wrap);
        batch.begin(BatchOptions::new()).draw_text(&font, text, Vec2::splat(9.0));
        renderer.draw([&batch], &target, None).map(drop)
    })
}
