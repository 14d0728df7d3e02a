//! Lights on normal maps. One follows the mouse, and a torch sweeps round.
//!
//! With a file's name, the example writes a picture and opens no window.

use spritebatch::{glam::vec3, *};

const SIZE: UVec2 = uvec2(480, 270);

/// A picture and its normal map.
type Bumpy = [Texture; 2];

struct Dungeon {
    bricks: Bumpy,
    shield: Bumpy,
    lights: Lights,
    lantern: Vec2,
}

/// Makes both from a height at each point. Nothing is drawn where that is below 0.
fn bumpy(gpu: &Gpu, side: u32, color: Color, height: impl Fn(Vec2) -> f32) -> Result<Bumpy> {
    let paint = |color: &dyn Fn(Vec2) -> Color| {
        let texel =
            |x, y| color(uvec2(x, y).as_vec2()) * (height(uvec2(x, y).as_vec2()) + 1.0).min(1.0);
        Texture::from_image(gpu, &Image::from_fn(side, side, texel)?, TextureOptions::new())
    };
    let normal = |at: Vec2| {
        let rise = |step: Vec2| height(at + step).max(0.0) - height(at - step).max(0.0);
        let normal = vec3(-rise(Vec2::X), rise(Vec2::Y), 2.0).normalize() * 0.5 + 0.5;
        Color::from_f32(normal.x, normal.y, normal.z, 1.0)
    };
    Ok([paint(&|_| color)?, paint(&normal)?])
}

impl Dungeon {
    fn new(context: &mut Context) -> GameResult<Self> {
        let brick = |at: Vec2| {
            let within =
                (at + vec2((at.y / 16.0).floor() * 16.0, 0.0)).rem_euclid(vec2(32.0, 16.0));
            within.min(vec2(32.0, 16.0) - within).min_element().min(2.0)
        };
        let dome = |at: Vec2| (24.0 - at.distance_squared(Vec2::splat(31.5)) / 40.0) * 0.7;
        Ok(Self {
            bricks: bumpy(context.gpu(), 32, Color::GAINSBORO, brick)?,
            shield: bumpy(context.gpu(), 64, Color::WHEAT, dome)?,
            lights: Lights::new(context.gpu())?,
            lantern: vec2(240.0, 220.0),
        })
    }

    /// `layer` is 0 for the pictures, and 1 for their normal maps.
    fn draw_scene(&self, sprites: &mut Sprites, layer: usize, seconds: f32) {
        sprites.draw(&Tiled::new(&self.bricks[layer]), Rect::new(0, 0, 480, 270));
        // However they are turned or flipped, they are lit from the side that faces a light.
        let at = |x| Sprite::at(vec2(x, 150.0)).anchor(Vec2::splat(0.5));
        sprites.draw(&self.shield[layer], at(160.0).flip(Flip::Horizontal));
        sprites.draw(&self.shield[layer], at(320.0).rotation(2.0 + seconds));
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
        let (options, seconds) = (BatchOptions::new(), time.total().as_secs_f32());
        let (scene, normals) = (frame.matching_target()?, frame.matching_target()?);
        self.draw_scene(&mut frame.target(&scene).begin(options), 0, seconds);
        frame.target(&normals).begin(options).with_effect(self.lights.normals(), &(), |sprites| {
            self.draw_scene(sprites, 1, seconds);
        });
        let lights = [
            Light::new(vec2(90.0, 80.0), 170.0, Color::ORANGE_RED).intensity(1.5),
            Light::new(vec2(440.0, 40.0), 300.0, Color::DODGER_BLUE)
                .intensity(2.0)
                .cone(2.4 + seconds.sin() / 2.0, 0.9),
            Light::new(self.lantern, 130.0, Color::KHAKI),
        ];
        let lit = self.lights.apply(frame, &scene, Some(&normals), Affine2::IDENTITY, lights)?;
        frame.begin(options).draw(&lit, Vec2::ZERO);
        Ok(())
    }
}

fn main() -> Result<()> {
    let options = GameOptions::new("Lights").pixel_art(SIZE.x, SIZE.y);
    let Some(picture) = std::env::args_os().nth(1) else { return run(options, Dungeon::new) };
    let mut game = Headless::new(options, Dungeon::new)?;
    game.step()?;
    game.image()?.save(picture)
}
