//! A top-down action scene with meshes, shapes, looks, effects and dialogue, all in one sort.
//!
//! The arrows walk, Space swings the sword, and N switches the night's lights and bloom. With a
//! file's name, the example writes a picture and opens no window.

mod actors;
mod art;
mod scenery;

use actors::{Hero, Zombie};
use art::Art;
use spritebatch::*;
use std::time::Duration;

struct Glade {
    art: Art,
    hero: Hero,
    zombies: Vec<Zombie>,
    speech: TextLayout,
    is_night: bool,
}

impl Glade {
    fn new(context: &mut Context) -> GameResult<Self> {
        let art = Art::load(context.gpu())?;
        let words = Text::new("They have seen you! Press ")
            .picture(&art.key, 10.0)
            .then(" to swing your ")
            .span("enchanted", Color::AQUA)
            .then(" sword.");
        let speech = art
            .font
            .layout(words.outline(1.0, Color::BLACK).shadow(vec2(0.0, 2.0), Color::BLACK * 0.5));
        let zombies = (0..9).map(|number| Zombie::new(&art, number)).collect();
        Ok(Self { hero: Hero::new(&art), zombies, speech, art, is_night: true })
    }

    fn draw_world(&mut self, frame: &mut Frame, seconds: f32) {
        let mut sprites = frame.begin(BatchOptions::new().sort(SortMode::DepthThenFoot));
        scenery::draw(&mut sprites, &self.art, seconds);
        self.zombies.iter().for_each(|zombie| zombie.draw(&mut sprites, &self.art));
        self.hero.draw(&mut sprites, seconds);
    }

    fn draw_night(&mut self, frame: &mut Frame, seconds: f32) -> GameResult {
        let (scene, normals) = (frame.matching_target()?, frame.matching_target()?);
        self.draw_world(frame.target(&scene), seconds);
        let Art { lights, bloom, .. } = &self.art;
        frame.target(&normals).begin(BatchOptions::new()).with_effect(
            lights.normals(),
            &(),
            |sprites| {
                scenery::draw_boulders(sprites, &self.art.boulder_normals);
            },
        );
        let lamps = [
            Light::new(self.hero.feet - vec2(0.0, 20.0), 190.0, Color::WHEAT),
            Light::new(scenery::FIRE, 150.0, Color::ORANGE).intensity(1.5),
        ];
        let lit = lights.apply(frame, &scene, Some(&normals), Affine2::IDENTITY, lamps)?;
        let glowing = bloom.apply(frame, &lit)?;
        frame.begin(BatchOptions::new()).draw(&glowing, Vec2::ZERO);
        Ok(())
    }

    fn draw_interface(&self, frame: &mut Frame, seconds: f32) {
        let mut sprites = frame.begin(BatchOptions::new());
        let (top, bottom) = (Color::MIDNIGHT_BLUE * 0.9, Color::BLACK * 0.9);
        let panel = Shape::rect(Rect::new(50, 236, 380, 26)).rounded(6.0);
        sprites.draw(&panel, Sprite::at(Vec2::ZERO).corner_colors([top, top, bottom, bottom]));
        let wave = self.speech.styled(|letter| {
            if (42..51).contains(&letter.index) {
                letter.offset.y = (seconds * 8.0 + letter.index as f32).sin() * 1.5;
            }
        });
        sprites.draw(&wave.first((seconds * 40.0) as usize), vec2(62.0, 244.0));
        let ready = -1.57..-1.57 + self.hero.readiness() * std::f32::consts::TAU;
        sprites.draw(&Shape::arc(vec2(415.0, 249.0), 8.0, ready, 3.0).rounded(1.0), Color::GOLD);
    }
}

impl Game for Glade {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let input = context.input();
        self.is_night ^= input.pressed(Key::N);
        self.hero.update(&input, &self.art, time);
        self.zombies.iter_mut().for_each(|zombie| zombie.update(self.hero.blade(), time));
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, time: GameTime) -> GameResult {
        let seconds = time.total().as_secs_f32();
        match self.is_night {
            true => self.draw_night(frame, seconds)?,
            false => self.draw_world(frame, seconds),
        }
        self.draw_interface(frame, seconds);
        Ok(())
    }
}

fn options() -> GameOptions {
    GameOptions::new("Glade").pixel_art(480, 270)
}

/// The game in the middle of a swing.
fn staged() -> Result<Headless<Glade>> {
    let mut game = Headless::new(options(), Glade::new)?;
    game.run_for(Duration::from_secs(2))?;
    game.tap(Key::Space);
    game.run_for(Duration::from_millis(200))?;
    Ok(game)
}

fn main() -> Result<()> {
    match std::env::args_os().nth(1) {
        Some(picture) => staged()?.image()?.save(picture),
        None => run(options(), Glade::new),
    }
}

#[test]
fn it_takes_a_handful_of_draw_calls_and_one_more_for_each_pass_of_the_night() {
    let mut game = staged().unwrap();
    let at_night = game.context().stats().draw_calls();
    game.tap(Key::N);
    game.step().unwrap();
    assert_eq!((game.context().stats().draw_calls(), at_night), (7, 18));
}
