//! Text with the built-in font: `cargo run --example text -- text.png`

use spritebatch::*;

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    let font = Font::builtin(&gpu)?.with_size(20.0);
    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(BatchOptions::new());

    let all: Vec<char> =
        ('!'..='\u{fffd}').filter(|&character| font.has_glyph(character)).collect();
    let rows: Vec<String> = all.chunks(all.len().div_ceil(4)).map(String::from_iter).collect();
    sprites.draw_text(&font, rows.join("\n"), vec2(16.0, 24.0));

    let message = Text::new("You found ").span("12 coins", Color::GOLD).then(" under the old oak.");
    for (left, align) in [(16.0, Align::Left), (224.0, Align::Center), (432.0, Align::Right)] {
        // A layout can be kept, and drawn every frame with no more work than its quads.
        let layout = font.layout(message.clone().wrap(176.0).align(align));
        sprites.draw(
            &Shape::rect(Bounds::new(left, 128.0, 192.0, layout.size().y + 16.0)),
            Color::BLACK * 0.4,
        );
        sprites.draw(&layout, vec2(left + 8.0, 136.0));
    }

    let centred = |x| Sprite::at(vec2(x, 244.0)).anchor(Vec2::splat(0.5));
    sprites.draw_text(&font, "Level 2", centred(112.0).scale(2.0).tint(Color::SKY_BLUE));
    sprites.draw_text(&font, "Level 2", centred(320.0).scale(2.0).rotation(-0.25));
    sprites.draw_text(&font, "Level 2", centred(528.0).scale(2.0).flip(Flip::Horizontal));

    let target = RenderTarget::new(&gpu, 640, 288)?;
    Renderer::new(&gpu).draw([&batch], &target, Some(Color::rgb(40, 44, 56)))?;
    target.read().wait()?.save(std::env::args().nth(1).unwrap_or("text.png".into()))
}
