//! A hit flash, a palette swap, an outline and a post-process. Writes `effects.png`.

use spritebatch::*;

const SLIME: [&str; 10] = [
    "            ",
    "    2222    ",
    "   233222   ",
    "  23322222  ",
    "  22022022  ",
    " 2220220221 ",
    " 2222222221 ",
    " 1222002211 ",
    "  11111111  ",
    "            ",
];

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    let slime = Image::from_fn(12, 10, |x, y| match SLIME[y as usize].as_bytes()[x as usize] {
        b' ' => Color::TRANSPARENT,
        shade => Color::rgb(20, (shade - b'0') * 85, 60),
    })?;
    let slime = Texture::from_image(&gpu, &slime, TextureOptions::new())?;
    let teams = [
        [Color::BLACK, Color::DARK_RED, Color::RED, Color::PINK],
        [Color::BLACK, Color::NAVY, Color::ROYAL_BLUE, Color::LIGHT_BLUE],
    ];
    let palette = Texture::from_rgba(&gpu, 4, 2, bytemuck::cast_slice(&teams))?;

    let flash = Effect::new(&gpu, include_str!("flash.wgsl"))?;
    let swap =
        Effect::new(&gpu, include_str!("palette.wgsl"))?.with_texture("palette", &palette)?;
    let outline = Effect::new(&gpu, include_str!("outline.wgsl"))?;
    let scanlines = Effect::new(&gpu, include_str!("scanlines.wgsl"))?;

    let (mut renderer, mut batch) = (Renderer::new(&gpu), SpriteBatch::new());
    let crisp = BatchOptions::new().sampler(Sampler::POINT_CLAMP);
    let place = |column: u32| Sprite::at(vec2(30.0 + 84.0 * column as f32, 30.0)).scale(6.0);

    // These two share a draw call, though only one is hit.
    let mut sprites = batch.begin(crisp);
    sprites.with_effect(&flash, &(), |sprites| {
        sprites.draw(&slime, place(0));
        sprites.draw(&slime, place(1).effect_value([1.0, 0.0, 0.0, 0.0]));
    });
    for team in 0..2u32 {
        sprites.with_effect(&swap, &team, |sprites| sprites.draw(&slime, place(2 + team)));
    }
    sprites.with_effect(&outline, &Color::GOLD.to_f32(), |sprites| sprites.draw(&slime, place(4)));
    let scene = RenderTarget::new(&gpu, 468, 120)?;
    renderer.draw([&batch], &scene, Some(Color::DARK_SLATE_GRAY))?;

    let screen = RenderTarget::new(&gpu, 468, 120)?;
    batch.clear();
    batch.begin(crisp).with_effect(&scanlines, &(), |sprites| sprites.draw(&scene, Vec2::ZERO));
    renderer.draw([&batch], &screen, None)?;
    screen.read().wait()?.save("effects.png")?;
    println!("Wrote effects.png");
    Ok(())
}
