//! Text for an interface: `cargo run --features ttf --example text_styles -- text_styles.png`

use spritebatch::*;
use support::files::bar_fonts;

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    let small = Font::builtin(&gpu)?;
    let (pixels, field) = (small.with_size(20.0), bar_fonts::field(&gpu)?);
    let variable = Font::from_ttf(&gpu, &bar_fonts::variable())?.with_size(28.0);
    let button = Image::from_fn(18, 18, |x, y| {
        let arm = (vec2(x as f32, y as f32) - 8.5).abs();
        let is_cross = arm.min_element() < 1.0 && arm.max_element() < 5.0;
        let color = if is_cross { Color::WHITE } else { Color::FOREST_GREEN };
        color * (9.0 - arm.length()).min(1.0)
    })?;
    let button = Texture::from_image(&gpu, &button, TextureOptions::new())?;

    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(BatchOptions::new());
    let captions = [
        "Outline and shadow",
        "A translucent outline, and a fade",
        "A picture inline",
        "The first 17 characters",
        "An offset and a tint for each",
        "A selection and a caret",
        "One distance field at three sizes",
        "Weights 100, 400, 650 and 900",
    ];
    let cell = |n: usize| vec2(16.0 + (n % 2) as f32 * 320.0, 28.0 + (n / 2) as f32 * 84.0);
    for (n, caption) in captions.into_iter().enumerate() {
        let corner = cell(n) - vec2(10.0, 22.0);
        let panel = Shape::rect(Bounds::from_position_size(corner, vec2(308.0, 78.0)));
        sprites.draw(&panel, Color::rgb(84, 104, 140));
        sprites.draw_text(&small, caption, corner + vec2(10.0, 4.0));
    }

    let bold = |text| Text::new(text).outline(2.0, Color::BLACK);
    let shadowed = |text| bold(text).shadow(vec2(3.0, 3.0), Color::BLACK * 0.4);
    let gold = |x, y| Sprite::at(cell(0) + vec2(x, y)).tint(Color::GOLD);
    sprites.draw_text(&pixels, shadowed("Pixels"), gold(0.0, 14.0));
    sprites.draw_text(&variable, shadowed("LIFT"), gold(90.0, 4.0));
    sprites.draw_text(&field, shadowed("THE"), gold(190.0, 0.0));

    sprites.draw_text(&variable, Text::new("TILE").outline(5.0, Color::RED * 0.5), cell(1));
    let fading = Sprite::at(cell(1) + vec2(110.0, 0.0)).scale(2.0).tint(Color::WHITE * 0.5);
    sprites.draw_text(&pixels, shadowed("Fading"), fading);

    let hint = Text::new("Press ").picture(&button, 18.0).then(" to open the gate.");
    sprites.draw_text(&pixels, hint, cell(2) + vec2(0.0, 10.0));

    let speech = pixels.layout(Text::new("The old road winds north past the mill.").wrap(280.0));
    sprites.draw(&speech.first(17), cell(3));

    let spell = pixels.layout(bold("A wavering rainbow spell"));
    let wave = spell.styled(|letter| {
        let angle = letter.index as f32 * 0.6;
        let [r, g, b] = [0.0, 2.1, 4.2].map(|shift| 0.7 + 0.3 * (angle + shift).sin());
        letter.offset.y = (angle.sin() * 6.0).round();
        letter.tint = Color::from_f32(r, g, b, 1.0);
    });
    sprites.draw(&wave, cell(4) + vec2(0.0, 12.0));

    for area in speech.selection(13..34) {
        sprites.draw(&Shape::rect(area.offset(cell(5))), Color::NAVY);
    }
    sprites.draw(&speech, cell(5));
    sprites.draw(&Shape::rect(speech.caret(34).inflate(1.0, 0.0).offset(cell(5))), Color::GOLD);

    for (x, size) in [(0.0, 12.0), (40.0, 28.0), (120.0, 68.0)] {
        let sized = field.with_size(size);
        sprites.draw_text(&sized, "HILT", cell(6) + vec2(x, 50.0 - sized.baseline()));
    }
    for (x, weight) in [(0.0, 100), (60.0, 400), (130.0, 650), (206.0, 900)] {
        sprites.draw_text(&variable.with_weight(weight), "LIFE", cell(7) + vec2(x, 4.0));
    }

    let target = RenderTarget::new(&gpu, 640, 342)?;
    Renderer::new(&gpu).draw([&batch], &target, Some(Color::rgb(40, 44, 56)))?;
    target.read().wait()?.save(std::env::args().nth(1).unwrap_or("text_styles.png".into()))
}
