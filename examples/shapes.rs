//! Shapes, which need no texture: `cargo run --example shapes -- shapes.png`

use spritebatch::*;

fn main() -> Result<()> {
    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(BatchOptions::new());

    let square = Shape::rect(Rect::new(-36, -36, 72, 72));
    for (x, shape) in
        [(60.0, square), (164.0, square.rounded(16.0)), (268.0, Shape::circle(Vec2::ZERO, 38.0))]
    {
        sprites.draw(&shape, Sprite::at(vec2(x, 60.0)).tint(Color::CORNFLOWER_BLUE));
        let ring = Sprite::at(vec2(x, 164.0)).rotation(0.3).tint(Color::GOLD * 0.5);
        sprites.draw(&shape.outline(8.0), ring);
    }

    for step in 0..6 {
        let (x, thickness) = (332.0 + 14.0 * step as f32, 0.25 * 2f32.powi(step));
        sprites.draw(&Shape::line(vec2(x, 98.0), vec2(x + 20.0, 22.0), thickness), Color::WHITE);
    }
    let zigzag =
        [vec2(0.0, 60.0), vec2(36.0, 0.0), vec2(72.0, 60.0), vec2(100.0, 20.0), vec2(150.0, 20.0)];
    let line = Shape::polyline(&zigzag, 12.0);
    sprites.draw(&line, Sprite::at(vec2(464.0, 28.0)).tint(Color::SALMON * 0.6));
    sprites.draw(&line.rounded(6.0), Sprite::at(vec2(464.0, 134.0)).tint(Color::SALMON * 0.6));
    let star: Vec<_> = (0..10)
        .map(|n| Vec2::from_angle(n as f32 * 36f32.to_radians()).perp() * [18.0, 42.0][n % 2])
        .collect();
    sprites.draw(
        &Shape::closed_polyline(&star, 5.0),
        Sprite::at(vec2(380.0, 168.0)).tint(Color::WHITE * 0.5),
    );

    let cell =
        |number: u8, tint| Sprite::at(vec2(60.0 + 104.0 * f32::from(number), 268.0)).tint(tint);
    let oval = Shape::ellipse(Vec2::ZERO, vec2(44.0, 26.0));
    sprites.draw(&oval, cell(0, Color::MEDIUM_SEA_GREEN));
    sprites.draw(&oval.outline(8.0), cell(1, Color::GOLD * 0.5).rotation(0.3));
    sprites.draw(&Shape::pie(Vec2::ZERO, 38.0, 0.6..5.7), cell(2, Color::GOLD));
    sprites
        .draw(&Shape::arc(Vec2::ZERO, 38.0, -1.5..2.8, 10.0).rounded(5.0), cell(3, Color::ORCHID));
    sprites.draw(&Shape::polygon(&star), cell(4, Color::SALMON * 0.6));
    let room = [
        vec2(-42.0, -10.0),
        vec2(0.0, -44.0),
        vec2(44.0, -8.0),
        vec2(34.0, 40.0),
        vec2(-36.0, 38.0),
    ];
    let hole: Vec<_> = star.iter().map(|point| point * 0.6).collect();
    sprites.draw(&Shape::polygon_with_holes(&room, &[&hole]), cell(5, Color::CORNFLOWER_BLUE));

    let gpu = Gpu::headless()?;
    let target = RenderTarget::new(&gpu, 640, 328)?;
    Renderer::new(&gpu).draw([&batch], &target, Some(Color::rgb(40, 44, 56)))?;
    target.read().wait()?.save(std::env::args().nth(1).unwrap_or("shapes.png".into()))
}
