//! Draws with no window, and writes `frame.png`. It needs no crate but this one.

use spritebatch::*;

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    let checks =
        Image::from_fn(8, 8, |x, y| if (x + y) % 2 == 0 { Color::WHITE } else { Color::GRAY })?;
    let tile = Texture::from_image(&gpu, &checks, TextureOptions::new())?;

    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(BatchOptions::new().sampler(Sampler::POINT_CLAMP));
    sprites.draw(&tile, Rect::new(16, 16, 64, 64));
    let diamond = Sprite::at(vec2(200.0, 90.0)).origin(tile.size() / 2.0).scale(12.0);
    sprites.draw(&tile, diamond.rotation(std::f32::consts::FRAC_PI_4).tint(Color::GOLD));

    let target = RenderTarget::new(&gpu, 320, 180)?;
    Renderer::new(&gpu).draw([&batch], &target, Some(Color::CORNFLOWER_BLUE))?;
    target.read().wait()?.save("frame.png")?;
    println!("Wrote frame.png");
    Ok(())
}
