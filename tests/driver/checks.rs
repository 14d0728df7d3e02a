//! What the crate must do when the driver fails.

use crate::stand_in::{FULL, LOST};
use spritebatch::*;
use std::sync::atomic::Ordering::SeqCst;
use support::{assert_error, assert_same, pattern};

pub fn run() -> Result<(), &'static str> {
    match std::env::args().nth(1).as_deref() {
        Some("full") => full_memory_is_an_error_and_the_device_goes_on(),
        Some("lost") => a_reset_ends_the_game(),
        Some("read") => a_reset_ends_a_read(),
        _ => return Err("give full, lost or read"),
    }
    Ok(())
}

fn full_memory_is_an_error_and_the_device_goes_on() {
    let (gpu, picture) = (Gpu::headless().unwrap(), pattern(8, 8, 0));
    let texture = Texture::from_image(&gpu, &picture, TextureOptions::new()).unwrap();
    let (mut renderer, target) = (Renderer::new(&gpu), RenderTarget::new(&gpu, 8, 8).unwrap());
    // Each is larger than the blocks of memory that wgpu keeps in hand.
    let huge = RenderTarget::new(&gpu, 12_000, 8000).unwrap();
    let image = Image::new(12_000, 8000, Color::TRANSPARENT).unwrap();
    FULL.store(true, SeqCst);
    assert_error(RenderTarget::new(&gpu, 12_000, 8000), &["video memory", "12000x8000"]);
    assert_error(Texture::from_image(&gpu, &image, TextureOptions::new()), &["video memory"]);
    assert_error(huge.read().wait(), &["video memory"]);
    FULL.store(false, SeqCst);
    let mut batch = SpriteBatch::new();
    batch.begin(BatchOptions::new()).draw(&texture, Vec2::ZERO);
    renderer.draw([&batch], &target, None).unwrap();
    assert_same(&target.read().wait().unwrap(), &picture, 0);
}

struct Sky;

impl Game for Sky {
    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        frame.clear(Color::BLUE);
        Ok(())
    }
}

fn a_reset_ends_the_game() {
    let mut run = Headless::new(GameOptions::new("Sky").size(8, 8), |_| Ok(Sky)).unwrap();
    run.step().unwrap();
    LOST.store(true, SeqCst);
    for _ in 0..2 {
        assert_eq!(run.step().unwrap_err().kind(), ErrorKind::Device);
    }
}

fn a_reset_ends_a_read() {
    let target = RenderTarget::new(&Gpu::headless().unwrap(), 8, 8).unwrap();
    let read = target.read();
    LOST.store(true, SeqCst);
    assert_eq!(read.wait().err().map(|error| error.kind()), Some(ErrorKind::Device));
}
