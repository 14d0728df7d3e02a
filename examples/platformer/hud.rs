//! The title, the score and messages, and the keys that play with the loop.

use super::art::Art;
use super::game::{Phase, Round};
use spritebatch::*;
use std::time::Duration;

const RATES: [(Key, u32); 4] =
    [(Key::Digit1, 20), (Key::Digit2, 30), (Key::Digit3, 60), (Key::Digit4, 144)];
const HELP: &str = "ARROWS run   SPACE jump   1-4 game rate   5 slow machine   O overlay   F fullscreen   P picture";
const INK: Color = Color::rgb(11, 8, 26);
const CREAM: Color = Color::rgb(255, 248, 220);
const AMBER: Color = Color::rgb(255, 210, 98);
const MIST: Color = Color::rgb(163, 174, 200);

#[derive(Default)]
pub struct Hud {
    status: String,
    slow_machine: bool,
    touched: bool,
}

impl Hud {
    pub fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let input = context.input();
        for (_, rate) in RATES.into_iter().filter(|&(key, _)| input.pressed(key)) {
            context.set_target_elapsed_time(Duration::from_secs(1) / rate)?;
        }
        self.slow_machine ^= input.pressed(Key::Digit5);
        self.touched |= !input.touches().is_empty();
        context.set_overlay(context.overlay() ^ input.pressed(Key::O));
        context.set_overdraw(context.overdraw() ^ input.pressed(Key::H));
        if input.pressed(Key::P) {
            context.screenshot("platformer.png");
        }
        // In a browser, Escape leaves fullscreen, and there is nothing to exit to.
        if input.pressed(Key::Escape) && cfg!(not(target_arch = "wasm32")) {
            context.exit();
        }

        let rate = 1.0 / context.target_elapsed_time().as_secs_f64();
        let machine = if self.slow_machine { ", slow machine" } else { "" };
        let slowly = if time.is_running_slowly() { ", running slowly" } else { "" };
        self.status = format!("{} updates/s{machine}{slowly}", (rate * 10.0).round() / 10.0);
        let window = context.window_mut();
        window.set_title(format!("Graveyard - {}", self.status));
        window.set_fullscreen(window.is_fullscreen() ^ input.pressed(Key::F));
        Ok(())
    }

    pub fn draw(&self, sprites: &mut Sprites, round: &Round, art: &Art) {
        if self.slow_machine {
            // A browser cannot sleep, so this is busy, as a slow machine is.
            let start = web_time::Instant::now();
            while start.elapsed() < Duration::from_millis(80) {}
        }
        let (score, gems) = (format!("SCORE {:04}", round.score), round.gems.len());
        write(sprites, art, &score, at(12.0, 16.0, 0.0).scale(2.0).tint(CREAM));
        write(sprites, art, &format!("gems left: {gems}"), at(12.0, 37.0, 0.0).tint(MIST));
        write(sprites, art, &self.status, at(628.0, 16.0, 1.0).tint(AMBER));
        if self.touched {
            for (x, label) in [(48.0, "<"), (128.0, ">"), (584.0, "^")] {
                sprites.draw(&Shape::circle(vec2(x, 312.0), 34.0), CREAM * 0.2);
                write(sprites, art, label, at(x, 298.0, 0.5).scale(3.0).tint(CREAM));
            }
        } else {
            write(sprites, art, HELP, at(320.0, 346.0, 0.5).tint(MIST));
        }
        if round.phase != Phase::Playing {
            let fade = (round.over_for.as_secs_f32() * 3.0).min(1.0);
            sprites.draw(&Shape::rect(Rect::new(0, 116, 640, 80)), INK * (0.75 * fade));
            let verdict = if round.phase == Phase::Won { "ALL THE GEMS!" } else { "REST IN PEACE" };
            banner(sprites, art, verdict, 0.0);
        }
    }
}

pub fn draw_title(frame: &mut Frame, round: &Round, art: &Art, time: Duration) {
    let mut sprites = frame.begin(BatchOptions::new());
    sprites.draw(&art.sky, Vec2::ZERO);
    sprites.draw(&Shape::ellipse(round.hero.feet + vec2(0.0, 90.0), vec2(260.0, 90.0)), INK);
    sprites.draw(&round.hero.player, round.hero.sprite());
    banner(&mut sprites, art, "GRAVEYARD", time.as_secs_f32().sin() * 0.04);
}

fn banner(sprites: &mut Sprites, art: &Art, words: &str, tilt: f32) {
    let sign = Affine2::from_scale_angle_translation(Vec2::splat(4.0), tilt, vec2(320.0, 128.0));
    sprites.transformed(sign, |sprites| write(sprites, art, words, at(0.0, 0.0, 0.5).tint(AMBER)));
    write(sprites, art, "Press SPACE or tap to play", at(320.0, 174.0, 0.5).tint(CREAM));
}

/// `align` is 0 for text that starts there, 0.5 for centred and 1 for ending there.
fn at(x: f32, y: f32, align: f32) -> Sprite {
    Sprite::at(vec2(x, y)).anchor(vec2(align, 0.0))
}

fn write(sprites: &mut Sprites, art: &Art, words: &str, sprite: Sprite) {
    sprites.draw_text(&art.font, Text::new(words).shadow(Vec2::ONE, INK), sprite);
}
