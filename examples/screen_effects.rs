//! Full-screen effects with no window: `cargo run --example screen_effects -- screen_effects.png`

use spritebatch::*;

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    let (mut renderer, font) = (Renderer::new(&gpu), Font::builtin(&gpu)?);
    let scene = renderer.pass(uvec2(160, 112), |batch| {
        let mut sprites = batch.begin(BatchOptions::new().sampler(Sampler::POINT_CLAMP));
        sprites.draw(&Shape::rect(Rect::new(28, 56, 64, 36)).rounded(6.0), Color::SLATE_BLUE);
        sprites.draw(&Shape::pie(vec2(102.0, 62.0), 26.0, 0.5..5.8), Color::GOLD);
        sprites.draw_text(&font, "NEON", Sprite::at(vec2(30.0, 14.0)).scale(3.0).tint(Color::AQUA));
    })?;

    let (blur, bloom, mut outline) = (Blur::new(&gpu)?, Bloom::new(&gpu)?, Outline::new(&gpu)?);
    (outline.thickness, outline.color) = (3.0, Color::CRIMSON);
    let pictures = [
        ("as drawn", scene.clone()),
        ("Blur", blur.apply(&mut renderer, &scene)?),
        ("Bloom", bloom.apply(&mut renderer, &scene)?),
        ("Outline", outline.apply(&mut renderer, &scene)?),
    ];

    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(BatchOptions::new());
    for ((name, picture), x) in pictures.iter().zip([0.0, 160.0, 320.0, 480.0]) {
        sprites.draw(picture, vec2(x, 0.0));
        sprites.draw_text(&font, *name, Sprite::at(vec2(x + 80.0, 112.0)).anchor(vec2(0.5, 0.0)));
    }
    let target = RenderTarget::new(&gpu, 640, 132)?;
    renderer.draw([&batch], &target, Some(Color::rgb(40, 44, 56)))?;
    target.read().wait()?.save(std::env::args().nth(1).unwrap_or("screen_effects.png".into()))
}
