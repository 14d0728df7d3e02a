//! 2D lights: they are added up in a render target, which then multiplies the scene.
//!
//! One follows the mouse. With a file's name, the example writes a picture and opens no window.

use spritebatch::*;

const SIZE: UVec2 = uvec2(480, 270);

struct Dungeon {
    bricks: Texture,
    glow: Texture,
    light_map: RenderTarget,
    lantern: Vec2,
}

impl Dungeon {
    fn new(context: &mut Context) -> GameResult<Self> {
        let gpu = context.gpu();
        let bricks = Image::from_fn(32, 32, |x, y| {
            let is_mortar = y % 16 < 2 || (x + y / 16 * 16) % 32 < 2;
            if is_mortar { Color::DIM_GRAY } else { Color::GAINSBORO }
        })?;
        let glow = Image::from_fn(128, 128, |x, y| {
            let distance = uvec2(x, y).as_vec2().distance(Vec2::splat(63.5)) / 64.0;
            Color::WHITE.lerp(Color::BLACK, distance)
        })?;
        Ok(Self {
            bricks: Texture::from_image(gpu, &bricks, TextureOptions::new())?,
            glow: Texture::from_image(gpu, &glow, TextureOptions::new())?,
            light_map: RenderTarget::new(gpu, SIZE.x, SIZE.y)?,
            lantern: vec2(240.0, 190.0),
        })
    }
}

impl Game for Dungeon {
    fn update(&mut self, context: &mut Context, _: GameTime) -> GameResult {
        if context.input().is_mouse_inside() {
            self.lantern = context.input().mouse_position();
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult {
        let flicker = 2.0 + 0.05 * (time.total().as_secs_f32() * 9.0).sin();
        let mut light_map = frame.target(&self.light_map);
        light_map.clear(Color::rgb(24, 24, 40));
        let mut lights = light_map.begin(BatchOptions::new().blend(Blend::ADDITIVE));
        for (position, color) in [
            (vec2(120.0, 90.0), Color::ORANGE_RED),
            (vec2(360.0, 90.0), Color::DODGER_BLUE),
            (self.lantern, Color::KHAKI),
        ] {
            lights.draw(
                &self.glow,
                Sprite::at(position).origin(self.glow.size() / 2.0).scale(flicker).tint(color),
            );
        }

        let wall = Sprite::at(Vec2::ZERO).source(self.light_map.rect());
        frame.begin(BatchOptions::new().sampler(Sampler::POINT_WRAP)).draw(&self.bricks, wall);
        frame.begin(BatchOptions::new().blend(Blend::MULTIPLY)).draw(&self.light_map, Vec2::ZERO);
        Ok(())
    }
}

fn main() -> Result<()> {
    let resolution = VirtualResolution::new(SIZE.x, SIZE.y, ScaleMode::Fit);
    let options = GameOptions::new("Lights").size(SIZE.x * 2, SIZE.y * 2).resolution(resolution);
    let Some(picture) = std::env::args_os().nth(1) else { return run(options, Dungeon::new) };
    let mut game = Headless::new(options, Dungeon::new)?;
    game.step()?;
    game.image()?.save(picture)
}
