//! Rain, fire and sparks. Each is recorded once, and from then on the vertex shader moves it.
//!
//! Click for a burst. With a file's name, the example writes a picture and opens no window.

use spritebatch::*;
use std::f32::consts::TAU;
use std::time::Duration;

const SIZE: UVec2 = uvec2(640, 360);
const GROUND: f32 = 320.0;
const HEARTH: Vec2 = vec2(320.0, GROUND - 12.0);
/// The draw's time is this far ahead of the game's, so that it is already raining in the first frame.
const HEAD_START: Duration = Duration::from_secs(10);
const SPARKS_A_BURST: usize = 300;
const BURSTS: usize = 8;

/// Four numbers from 0 to 1, which look random and are the same in every run.
fn scatter(i: usize) -> [f32; 4] {
    let bits = (0..3).fold(i as u64 + 1, |x, _| (x ^ x >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15));
    [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65536.0)
}

/// Lives this long again and again, and is `phase` of a life behind the first of its kind.
fn again(seconds: f32, phase: f32) -> Motion {
    let life = Duration::from_secs_f32(seconds);
    Motion::new().start(life.mul_f32(phase)).lifetime(life).looping(true)
}

fn rain(sprites: &mut Sprites<'_>, glow: &Texture, splash: &Animation) {
    for i in 0..700 {
        let [x, near, phase, _] = scatter(i);
        let (landing, fall) = (vec2(x * 720.0, GROUND + near * 40.0), vec2(-70.0, 380.0));
        let (seconds, tint) = (1.3 - near * 0.5, Color::LIGHT_STEEL_BLUE * (0.6 + near * 0.4));
        let drop = Sprite::at(landing - fall).size(vec2(2.5, 18.0)).anchor(vec2(0.5, 1.0));
        let motion = again(seconds, phase);
        sprites.draw_moving(glow, drop.rotation(0.18).tint(tint), motion.velocity(fall / seconds));
        // As one life of the drop ends, one of its splash begins.
        sprites.draw_moving(splash, Sprite::at(landing).tint(tint), motion);
    }
}

fn fire(sprites: &mut Sprites<'_>, glow: &Texture) {
    for i in 0..500 {
        let [x, lift, phase, size] = scatter(i);
        let across = (x - 0.5) * 56.0;
        let flame = Sprite::at(HEARTH + vec2(across, 0.0)).anchor(Vec2::splat(0.5));
        let motion = again(0.7 + lift * 0.6, phase)
            .velocity(vec2(-across * 0.6, -20.0 - lift * 30.0))
            .acceleration(vec2(-14.0, -110.0))
            .scale(0.8 + size * 0.6, 0.2)
            .fade(Color::rgb(70, 32, 7), Color::rgb(40, 0, 0));
        sprites.draw_moving(glow, flame, motion);
    }
    for i in 0..150 {
        let [x, lift, phase, life] = scatter(i);
        let velocity = vec2((x - 0.5) * 220.0, -120.0 - lift * 160.0);
        spark(sprites, glow, HEARTH, again(1.0 + life, phase).velocity(velocity));
    }
}

fn burst(sprites: &mut Sprites<'_>, glow: &Texture, at: Vec2, start: Duration) {
    for i in 0..SPARKS_A_BURST {
        let [angle, force, life, _] = scatter(i);
        let motion = Motion::new().start(start).lifetime(Duration::from_secs_f32(0.8 + life));
        let velocity = Vec2::from_angle(angle * TAU) * force.sqrt() * 130.0;
        spark(sprites, glow, at, motion.velocity(velocity));
    }
}

fn spark(sprites: &mut Sprites<'_>, glow: &Texture, at: Vec2, motion: Motion) {
    let sprite = Sprite::at(at).size(vec2(7.0, 3.0)).anchor(Vec2::splat(0.5));
    let motion = motion.acceleration(vec2(0.0, 150.0)).spin(9.0);
    sprites.draw_moving(
        glow,
        sprite,
        motion.fade(Color::rgb(255, 230, 130), Color::rgb(90, 10, 0)),
    );
}

struct Weather {
    glow: Texture,
    rain_and_fire: Retained,
    bursts: Retained,
    clicks: usize,
}

impl Weather {
    fn new(context: &mut Context) -> GameResult<Self> {
        let gpu = context.gpu();
        let glow = Image::from_fn(32, 32, |x, y| {
            Color::WHITE * (1.0 - uvec2(x, y).as_vec2().distance(Vec2::splat(15.5)) / 16.0)
        })?;
        // Four rings that widen, and then an empty frame, which it holds.
        let rings = Image::from_fn(80, 8, |x, y| {
            let (frame, arm) =
                ((x / 16) as f32, vec2((x % 16) as f32 - 7.5, (y as f32 - 5.0) * 3.0));
            Color::WHITE
                * ((1.0 - (arm.length() - 1.0 - frame * 2.0).abs()).max(0.0) * (1.0 - frame / 4.0))
        })?;
        let [glow, rings] =
            [glow, rings].map(|image| Texture::from_image(gpu, &image, TextureOptions::new()));
        let (glow, splash) = (glow?, Animation::row(&rings?, 5, Duration::from_millis(60), false)?);
        let rain_and_fire = Retained::new(gpu, SortMode::Deferred, |sprites| {
            rain(sprites, &glow, &splash);
            fire(sprites, &glow);
        })?;
        // One has just gone off. The rest are long over, and keep room for clicks.
        let bursts = Retained::new(gpu, SortMode::Deferred, |sprites| {
            (1..BURSTS).for_each(|_| burst(sprites, &glow, Vec2::ZERO, Duration::ZERO));
            burst(sprites, &glow, vec2(500.0, 90.0), HEAD_START - Duration::from_millis(500));
        })?;
        Ok(Self { glow, rain_and_fire, bursts, clicks: 0 })
    }
}

impl Game for Weather {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        if context.input().pressed(MouseButton::Left) {
            let (at, now) = (context.input().mouse_position(), HEAD_START + time.total());
            let oldest = self.clicks % BURSTS * SPARKS_A_BURST;
            self.bursts.rewrite(oldest, |sprites| burst(sprites, &self.glow, at, now))?;
            self.clicks += 1;
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult {
        frame.clear(Color::rgb(10, 12, 28));
        let mut scenery = frame.begin(BatchOptions::new());
        scenery.draw(
            &Shape::rect(Bounds::new(0.0, GROUND - 6.0, 640.0, 46.0)),
            Color::rgb(18, 24, 30),
        );
        for lean in [-7.0, 7.0] {
            let (middle, half) = (HEARTH + vec2(0.0, 14.0), vec2(40.0, lean));
            scenery.draw(&Shape::line(middle - half, middle + half, 9.0), Color::rgb(70, 40, 22));
        }
        let mut lights = frame.begin(BatchOptions::new().blend(Blend::ADDITIVE));
        lights.draw_retained_at(&self.rain_and_fire, HEAD_START + time.total());
        lights.draw_retained_at(&self.bursts, HEAD_START + time.total());
        Ok(())
    }
}

fn main() -> Result<()> {
    let resolution = VirtualResolution::new(SIZE.x, SIZE.y, ScaleMode::Fit);
    let options = GameOptions::new("Weather").size(SIZE.x, SIZE.y).resolution(resolution);
    let Some(picture) = std::env::args_os().nth(1) else { return run(options, Weather::new) };
    let mut game = Headless::new(options, Weather::new)?;
    game.step()?;
    game.image()?.save(picture)
}
