//! Nested clips for a list, and the foot sort for a top-down scene:
//! `cargo run --example clip_and_sort -- clip_and_sort.png`

use spritebatch::*;

fn draw_list(sprites: &mut Sprites<'_>, font: &Font, scroll: f32) {
    let window = Rect::new(16, 16, 220, 144);
    sprites.draw(&Shape::rect(window), Color::BLACK * 0.4);
    sprites.clipped(window, |sprites| {
        for (row, name) in
            (0u8..).zip(["Rope", "Lantern", "Map of the northern marshes", "Bread", "Key"])
        {
            let cell = Bounds::new(24.0, 16.0 + f32::from(row) * 38.0 - scroll, 204.0, 32.0);
            sprites.draw(&Shape::rect(cell).rounded(6.0), Color::STEEL_BLUE);
            sprites.clipped(cell.inflate(-8.0, 0.0), |sprites| {
                sprites.draw_text(font, name, cell.min + vec2(8.0, 6.0));
            });
        }
    });
}

fn draw_hero(sprites: &mut Sprites<'_>, feet: Vec2) {
    // The sword's position is at the hand, but it sorts by the hero's feet.
    let hand = Sprite::at(feet + vec2(10.0, -24.0)).foot(feet.y).rotation(0.9);
    sprites.draw(
        &Shape::rect(Rect::new(-18, -5, 36, 10)).rounded(5.0),
        Sprite::at(feet).tint(Color::BLACK * 0.5),
    );
    sprites.draw(
        &Shape::rect(Rect::new(-12, -48, 24, 48)).rounded(10.0),
        Sprite::at(feet).tint(Color::TOMATO),
    );
    sprites.draw(&Shape::line(Vec2::ZERO, vec2(0.0, -44.0), 5.0), hand.tint(Color::SILVER));
}

fn draw_tree(sprites: &mut Sprites<'_>, root: Vec2) {
    sprites.draw(&Shape::rect(Rect::new(-8, -50, 16, 50)), Sprite::at(root).tint(Color::SIENNA));
    sprites.draw(&Shape::circle(vec2(0.0, -68.0), 34.0), Sprite::at(root).tint(Color::SEA_GREEN));
}

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    let mut batch = SpriteBatch::new();
    draw_list(&mut batch.begin(BatchOptions::new()), &Font::builtin(&gpu)?.with_size(20.0), 8.0);

    let mut scene = batch.begin(BatchOptions::new().sort(SortMode::DepthThenFoot));
    for (hero, tree) in
        [(vec2(344.0, 130.0), vec2(362.0, 136.0)), (vec2(514.0, 142.0), vec2(532.0, 136.0))]
    {
        draw_hero(&mut scene, hero);
        draw_tree(&mut scene, tree);
    }

    let target = RenderTarget::new(&gpu, 640, 176)?;
    Renderer::new(&gpu).draw([&batch], &target, Some(Color::rgb(40, 44, 56)))?;
    target.read().wait()?.save(std::env::args().nth(1).unwrap_or("clip_and_sort.png".into()))
}
