//! The score and messages, and the keys that play with the loop.

use super::art::Art;
use super::game::{Phase, Round, SCREEN};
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
        // `align` is 0 for text that starts at the position, 0.5 for centred and 1 for ending there.
        let write =
            |sprites: &mut Sprites, text: &str, position: Vec2, align: f32, scale: f32, color| {
                let origin = vec2((art.font.measure(text).x * align).round(), 0.0);
                for (shift, tint) in [(scale, INK), (0.0, color)] {
                    let sprite =
                        Sprite::at(position + shift).origin(origin).scale(scale).tint(tint);
                    sprites.draw_text(&art.font, text, sprite);
                }
            };
        write(sprites, &format!("SCORE {:04}", round.score), vec2(12.0, 16.0), 0.0, 2.0, CREAM);
        write(
            sprites,
            &format!("gems left: {}", round.gems.len()),
            vec2(12.0, 37.0),
            0.0,
            1.0,
            MIST,
        );
        write(sprites, &self.status, vec2(SCREEN.x - 12.0, 16.0), 1.0, 1.0, AMBER);

        if self.touched {
            for (x, label) in [(48.0, "<"), (128.0, ">"), (584.0, "^")] {
                sprites.draw(&Shape::circle(vec2(x, 312.0), 34.0), CREAM * 0.2);
                write(sprites, label, vec2(x, 298.0), 0.5, 3.0, CREAM);
            }
        } else {
            write(sprites, HELP, vec2(SCREEN.x / 2.0, SCREEN.y - 14.0), 0.5, 1.0, MIST);
        }

        let verdict = match round.phase {
            Phase::Playing => return,
            Phase::Dead => "REST IN PEACE",
            Phase::Won => "ALL THE GEMS!",
        };
        let fade = (round.over_for.as_secs_f32() * 3.0).min(1.0);
        sprites.draw(&Shape::rect(Bounds::new(0.0, 116.0, SCREEN.x, 80.0)), INK * (0.75 * fade));
        write(sprites, verdict, vec2(SCREEN.x / 2.0, 128.0), 0.5, 4.0, AMBER);
        write(
            sprites,
            "Press SPACE or tap to play again",
            vec2(SCREEN.x / 2.0, 174.0),
            0.5,
            1.0,
            CREAM,
        );
    }
}
