//! Panels and tilings from a frame of an atlas: `cargo run --example nine_slice -- nine_slice.png`

use spritebatch::*;

/// A 12x12 frame with gold corners, dashed edges and a chequered centre.
fn frame_art(x: u32, y: u32) -> Color {
    let (across, down) = (x.min(11 - x), y.min(11 - y));
    match (across.min(down), across.max(down)) {
        (0, 0) => Color::TRANSPARENT,
        (0, _) => Color::BLACK,
        (1..4, ..4) => Color::GOLD,
        (2, _) if across.max(down) == 5 => Color::WHEAT,
        (1..4, _) => Color::SIENNA,
        _ if (x < 6) == (y < 6) => Color::STEEL_BLUE,
        _ => Color::rgb(58, 110, 156),
    }
}

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    let frame = Atlas::new(&gpu).add(&Image::from_fn(12, 12, frame_art)?)?;
    let stretched = NineSlice::new(frame.clone().with_borders(Borders::all(4)))?.pixel_size(4.0);
    let repeated = stretched.clone().fill(Fill::Tile, Fill::Tile);
    let floor = Tiled::new(frame).pixel_size(3.0).scroll(vec2(5.0, 5.0));

    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(BatchOptions::new().sampler(Sampler::SHARP_CLAMP));
    sprites.draw(&stretched, vec2(16.0, 16.0));
    sprites.draw(&stretched, Rect::new(16, 80, 48, 16));
    sprites.draw(&stretched, Rect::new(16, 112, 16, 16));
    sprites.draw(&stretched, Rect::new(80, 16, 176, 112));
    sprites.draw(&repeated, Rect::new(272, 16, 176, 112));
    sprites.draw(&floor, Rect::new(464, 16, 160, 112));

    let target = RenderTarget::new(&gpu, 640, 144)?;
    Renderer::new(&gpu).draw([&batch], &target, Some(Color::rgb(40, 44, 56)))?;
    target.read().wait()?.save(std::env::args().nth(1).unwrap_or("nine_slice.png".into()))
}
