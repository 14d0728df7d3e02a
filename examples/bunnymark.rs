//! The familiar benchmark. Hold Space or the mouse button to add bunnies, and press C to clear.
//! Press R for 100,000 retained ones, which leap and wave their ears with no work for the CPU.

use spritebatch::*;
use std::time::Duration;

const BUNNY: [&str; 12] = [
    " ##   ## ",
    " #p# #p# ",
    " #p# #p# ",
    " #p# #p# ",
    " ####### ",
    "#########",
    "##e###e##",
    "####p####",
    " ####### ",
    " ####### ",
    "#########",
    "## ### ##",
];
const CROWD: usize = 100_000;
const SCALE: f32 = 2.0;
const TINTS: [Color; 4] = [Color::WHITE, Color::WHEAT, Color::LIGHT_PINK, Color::LIGHT_SKY_BLUE];

struct Bunny {
    position: Vec2,
    speed: Vec2,
    tint: Color,
}

struct Bunnymark {
    picture: Texture,
    waving: Animation,
    font: Font,
    bunnies: Vec<Bunny>,
    crowds: Vec<Retained>,
}

/// Multiples of these two numbers spread evenly, and never repeat.
fn scatter(i: usize) -> [f32; 2] {
    [0.754_877_666, 0.569_840_291].map(|step: f64| (i as f64 * step).fract() as f32)
}

impl Bunnymark {
    fn new(context: &mut Context) -> GameResult<Self> {
        let picture =
            Image::from_fn(9, 12, |x, y| match BUNNY[y as usize].as_bytes()[x as usize] {
                b'#' => Color::WHITE,
                b'p' => Color::HOT_PINK,
                b'e' => Color::BLACK,
                _ => Color::TRANSPARENT,
            })?;
        let picture = Texture::from_image(context.gpu(), &picture, TextureOptions::new())?;
        let ears_down = Region::from(&picture).part(Rect::new(0, 2, 9, 10))?;
        let waving =
            Animation::from_pictures([(&picture).into(), ears_down], Duration::from_millis(150))?;
        let font = Font::builtin(context.gpu())?;
        let mut game = Self { picture, waving, font, bunnies: Vec::new(), crowds: Vec::new() };
        game.add(100);
        Ok(game)
    }

    fn add(&mut self, count: usize) {
        for i in self.bunnies.len()..self.bunnies.len() + count {
            let [x, y] = scatter(i);
            let speed = vec2(20.0 + x * 500.0, y * 600.0 - 300.0);
            self.bunnies.push(Bunny {
                position: vec2(0.0, 60.0),
                speed,
                tint: TINTS[i % TINTS.len()],
            });
        }
    }

    /// Each leaps from below the window and falls back there, again and again.
    fn crowd(&self, context: &Context, now: Duration) -> Result<Retained> {
        let (size, first) = (context.window().screen().size(), self.crowds.len() * CROWD);
        Retained::new(context.gpu(), SortMode::Deferred, |sprites| {
            for i in first..first + CROWD {
                let [x, y] = scatter(i);
                let seconds = 1.0 + y * 1.5;
                let leap = Motion::new()
                    .start(now + Duration::from_micros((i % CROWD * 20) as u64))
                    .speed(0.5 + x)
                    .velocity(vec2(150.0 - x * 300.0, -450.0 * seconds))
                    .acceleration(vec2(0.0, 900.0))
                    .lifetime(Duration::from_secs_f32(seconds))
                    .looping(true);
                let sprite = Sprite::at(vec2(x * size.x, size.y + 12.0 * SCALE)).scale(SCALE);
                sprites.draw_moving(&self.waving, sprite.tint(TINTS[i % TINTS.len()]), leap);
            }
        })
    }
}

impl Game for Bunnymark {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let input = context.input();
        if input.held(Key::Space) || input.held(MouseButton::Left) {
            self.add(100 + self.bunnies.len() / 100);
        }
        if input.pressed(Key::R) {
            self.crowds.push(self.crowd(context, time.total())?);
        }
        if input.pressed(Key::C) {
            self.crowds.clear();
            self.bunnies.clear();
        }
        let seconds = time.elapsed_secs();
        let limit = context.window().screen().size() - self.picture.size() * SCALE;
        for Bunny { position, speed, .. } in &mut self.bunnies {
            *position += *speed * seconds + vec2(0.0, 450.0 * seconds * seconds);
            speed.y += 900.0 * seconds;
            *speed = Vec2::select(position.cmpgt(limit), -speed.abs(), *speed);
            *speed = Vec2::select(position.cmplt(Vec2::ZERO), speed.abs(), *speed);
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult {
        let milliseconds = frame.context().frame_time().as_secs_f32() * 1e3;
        let status = format!(
            "{} bunnies, {milliseconds:.1} ms a frame. Hold Space for more, or press R for a crowd.",
            self.bunnies.len() + self.crowds.len() * CROWD
        );
        let bar = Shape::rect(Bounds::new(0.0, 0.0, frame.size().x, 32.0));
        frame.clear(Color::DARK_SLATE_GRAY);
        let mut sprites = frame.begin(BatchOptions::new().sampler(Sampler::POINT_CLAMP));
        self.crowds.iter().for_each(|crowd| sprites.draw_retained_at(crowd, time.total()));
        for bunny in &self.bunnies {
            sprites.draw(&self.picture, Sprite::at(bunny.position).scale(SCALE).tint(bunny.tint));
        }
        sprites.draw(&bar, Color::BLACK);
        sprites.draw_text(&self.font, &status, Sprite::at(vec2(8.0, 8.0)).scale(2.0));
        Ok(())
    }
}

fn options() -> GameOptions {
    // One update a frame and no waiting, so that the frame time is the work's own.
    GameOptions::new("Bunnymark").size(1280, 720).vsync(false).timing(Timing::Variable)
}

fn main() -> Result<()> {
    run(options(), Bunnymark::new)
}

#[test]
fn space_adds_bunnies() {
    let mut game = Headless::new(options(), Bunnymark::new).unwrap();
    game.step().unwrap();
    let before = game.context().stats().sprites();
    game.press(Key::Space);
    for _ in 0..10 {
        game.step().unwrap();
    }
    assert!(game.context().stats().sprites() > before + 1000);
    assert!(support::count(&game.image().unwrap(), Color::WHEAT) > 500);
}

#[test]
fn r_adds_a_crowd_that_is_not_uploaded() {
    let mut game = Headless::new(options(), Bunnymark::new).unwrap();
    game.press(Key::R);
    for _ in 0..12 {
        game.step().unwrap();
    }
    let (stats, image) = (game.context().stats(), game.image().unwrap());
    assert!(stats.sprites() > CROWD && stats.sprite_bytes() < 300 * 48, "{stats:?}");
    let floor = support::crop(&image, Rect::new(0, 620, 1280, 100));
    assert!(support::count(&floor, Color::WHEAT) > 5000);
}
