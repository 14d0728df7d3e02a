//! Two players on a split screen, with a minimap. One function draws all three views.
//!
//! W, A, S and D move one player, and the arrows the other. Meeting shakes both cameras. With a
//! file's name, the example writes a picture and opens no window.

use spritebatch::*;
use std::time::Duration;

const WORLD: Rect = Rect::new(0, 0, 640, 400);
const KEYS: [[Key; 4]; 2] =
    [[Key::A, Key::D, Key::W, Key::S], [Key::Left, Key::Right, Key::Up, Key::Down]];

struct Player {
    /// Before the last update, and after it.
    feet: [Vec2; 2],
    color: Color,
    camera: Camera,
}

struct Woods {
    players: [Player; 2],
    trees: Vec<Vec2>,
}

impl Woods {
    fn new(context: &mut Context) -> GameResult<Self> {
        let half = context.screen_size() * vec2(0.5, 1.0);
        let player = |x: f32, feet: Vec2, color| {
            let mut camera = Camera::new(half);
            camera.set_viewport(Bounds::new(x, 0.0, half.x - 1.0, half.y));
            camera.set_dead_zone(vec2(32.0, 24.0));
            camera.set_position(feet);
            Player { feet: [feet; 2], color, camera }
        };
        let scatter = |n: u16| (vec2(0.7549, 0.5698) * f32::from(n)).fract() * WORLD.size();
        Ok(Self {
            players: [
                player(0.0, vec2(216.0, 158.0), Color::ORANGE),
                player(half.x + 1.0, vec2(250.0, 190.0), Color::AQUA),
            ],
            trees: (1..120).map(scatter).collect(),
        })
    }

    fn draw_world(&self, frame: &mut Frame, camera: &Camera, share: f32) {
        frame.clear(Color::DARK_OLIVE_GREEN);
        let options = BatchOptions::new().sort(SortMode::DepthThenFoot);
        let mut sprites = frame.begin(options.transform(camera.transform()));
        let crown = [vec2(0.0, -34.0), vec2(11.0, -6.0), vec2(-11.0, -6.0)];
        for &tree in &self.trees {
            sprites.draw(
                &Shape::rect(Rect::new(-2, -6, 4, 6)),
                Sprite::at(tree).tint(Color::SADDLE_BROWN),
            );
            sprites.draw(&Shape::polygon(&crown), Sprite::at(tree).tint(Color::DARK_GREEN));
        }
        for Player { feet: [before, now], color, .. } in &self.players {
            let body = Shape::rect(Rect::new(-5, -16, 10, 16)).rounded(4.0);
            sprites.draw(&body, Sprite::at(before.lerp(*now, share)).tint(*color));
        }
        // Clouds are nearer than the ground, so they pass faster.
        let mut sprites = frame
            .begin(BatchOptions::new().transform(camera.parallax(Vec2::splat(1.5)).transform()));
        for &cloud in self.trees.iter().step_by(9) {
            sprites.draw(&Shape::ellipse(cloud * 1.5, vec2(34.0, 12.0)), Color::WHITE * 0.25);
        }
    }
}

impl Game for Woods {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let (input, are_touching) =
            (context.input(), self.players[0].feet[1].distance(self.players[1].feet[1]) < 10.0);
        for (Player { feet, camera, .. }, keys) in self.players.iter_mut().zip(KEYS) {
            let [left, right, up, down] = keys.map(|key| f32::from(input.held(key)));
            let step =
                vec2(right - left, down - up).normalize_or_zero() * 70.0 * time.elapsed_secs();
            *feet = [feet[1], (feet[1] + step).clamp(Vec2::ZERO, WORLD.size())];
            if are_touching {
                camera.shake(3.0, Duration::from_millis(300));
            }
            camera.update(time.elapsed());
            camera.follow(feet[1], Duration::from_millis(80), time.elapsed());
            camera.keep_inside(WORLD);
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult {
        let share = time.interpolation();
        for player in &self.players {
            let camera = player.camera.interpolated(share);
            self.draw_world(frame.viewport(camera.viewport()), &camera, share);
        }
        let map = Bounds::from_center_size(vec2(frame.size().x / 2.0, 150.0), WORLD.size() / 8.0);
        let mut overhead = Camera::new(map.size());
        overhead.set_zoom(1.0 / 8.0);
        overhead.set_position(WORLD.center());
        self.draw_world(frame.viewport(map), &overhead, share);
        frame
            .begin(BatchOptions::new())
            .draw(&Shape::rect(map.inflate(1.0, 1.0)).outline(1.0), Color::IVORY);
        Ok(())
    }
}

fn main() -> Result<()> {
    let options = GameOptions::new("Split screen").pixel_art(320, 180).timing(Timing::Interpolated);
    let Some(picture) = std::env::args_os().nth(1) else { return run(options, Woods::new) };
    let mut game = Headless::new(options.size(640, 360), Woods::new)?;
    game.step()?;
    game.image()?.save(picture)
}
