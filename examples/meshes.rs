//! Meshes and a sprite's looks: `cargo run --example meshes -- meshes.png`

use spritebatch::*;

/// Bends what stands on the ground, the more the higher it is.
const WIND: &str = "
    var<uniform> seconds: f32;

    fn displace(vertex: EffectVertex) -> vec2f {
        let height = 1.0 - vertex.local.y;
        return vec2f(sin(seconds + vertex.position.x * 0.05) * 16.0 * height * height, 0.0);
    }";

fn main() -> Result<()> {
    let gpu = Gpu::headless()?;
    let paint = |width, height, color: fn(u32, u32) -> Color| {
        Texture::from_image(&gpu, &Image::from_fn(width, height, color)?, TextureOptions::new())
    };
    let checks =
        paint(64, 64, |x, y| [Color::IVORY, Color::FIREBRICK][(x / 8 + y / 8) as usize % 2])?;
    let twist =
        paint(8, 8, |x, y| [Color::BURLY_WOOD, Color::SADDLE_BROWN][(x + y) as usize % 8 / 5])?;
    let glow = paint(64, 64, |x, y| {
        Color::WHITE * (1.0 - (uvec2(x, y).as_vec2() - 31.5).length() / 32.0).min(0.8)
    })?;
    let (font, wind) = (Font::builtin(&gpu)?, Effect::new(&gpu, WIND)?);

    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(BatchOptions::new());
    let names = [
        "Mesh",
        "Warped",
        "Ribbon",
        "rope",
        "displace",
        "skew",
        "corner_colors",
        "flash",
        "additive",
        "fractional_source",
    ];
    let cells: [_; 10] =
        std::array::from_fn(|n| vec2(64.0 + 128.0 * (n % 5) as f32, 56.0 + 128.0 * (n / 5) as f32));
    for (name, cell) in names.into_iter().zip(cells) {
        sprites.draw_text(&font, name, Sprite::at(cell + vec2(0.0, 52.0)).anchor(vec2(0.5, 0.0)));
    }
    let centred = cells.map(|cell| Sprite::at(cell).anchor(Vec2::splat(0.5)));

    let mut flag = Mesh::textured(&checks);
    for step in 0..=24 {
        let (u, wave) = (step as f32 / 24.0, step as f32 * 0.35);
        let color = Color::GRAY.lerp(Color::WHITE, 0.6 + 0.4 * wave.cos());
        let at = |v: f32| vec2(100.0 * u, 64.0 * v + 10.0 * u * wave.sin());
        flag.vertices.extend([0.0, 1.0].map(|v| Vertex { position: at(v), uv: vec2(u, v), color }));
    }
    flag.indices
        .extend((0..24).flat_map(|step| [0, 2, 1, 2, 3, 1].map(|corner| 2 * step + corner)));
    sprites.draw(&flag, centred[0]);

    let corners = [vec2(28.0, 8.0), vec2(76.0, 0.0), vec2(0.0, 72.0), vec2(104.0, 60.0)];
    sprites.draw(&Warped::new(&checks, corners), centred[1]);

    let steps: [_; 31] = std::array::from_fn(|step| step as f32 / 30.0);
    let trail = steps.map(|t| {
        RibbonPoint::new(
            Vec2::from_angle(1.0 + 5.0 * t) * 34.0,
            18.0 * t,
            Color::BLUE.lerp(Color::LIGHT_CYAN, t) * t,
        )
    });
    sprites.draw(&Ribbon::new(&trail), centred[2]);
    let sag =
        steps.map(|t| RibbonPoint::new(vec2(100.0 * t, 220.0 * t * (1.0 - t)), 8.0, Color::WHITE));
    sprites.draw(&Ribbon::new(&sag).picture(&twist).repeat(8.0), centred[3]);

    let blade = steps.map(|t| {
        RibbonPoint::new(
            vec2(0.0, -72.0 * t),
            7.0 * (1.0 - t),
            Color::GREEN.lerp(Color::YELLOW_GREEN, t),
        )
    });
    sprites.with_effect(&wind, &2f32, |sprites| {
        (-4..=4).for_each(|n| {
            sprites.draw(&Ribbon::new(&blade), cells[4] + vec2(9.0 * n as f32, 38.0))
        });
    });

    sprites.draw(&checks, centred[5].skew(vec2(-0.5, 0.0)));
    let panel = Shape::rect(Rect::new(0, 0, 92, 68)).rounded(12.0);
    sprites.draw(
        &panel,
        centred[6].corner_colors([Color::RED, Color::GOLD, Color::BLUE, Color::LIME]),
    );
    sprites.draw(&checks, centred[7].flash(Color::CYAN, 0.6));
    for (turn, tint) in [(0.5, Color::RED), (2.6, Color::LIME), (4.7, Color::BLUE)] {
        let place = Sprite::at(cells[8] + Vec2::from_angle(turn) * 12.0).anchor(Vec2::splat(0.5));
        sprites.draw(&glow, place.scale(1.2).tint(tint).additive());
    }
    sprites
        .draw(&twist, centred[9].fractional_source(Bounds::new(0.5, 1.25, 5.5, 4.0)).scale(16.0));

    let target = RenderTarget::new(&gpu, 640, 256)?;
    Renderer::new(&gpu).draw([&batch], &target, Some(Color::rgb(40, 44, 56)))?;
    target.read().wait()?.save(std::env::args().nth(1).unwrap_or("meshes.png".into()))
}
