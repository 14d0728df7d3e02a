//! The loop, input and the window.

#[cfg(target_os = "linux")]
pub mod desktop;
mod frame;
#[cfg(feature = "gamepad")]
mod gamepad;
pub mod gif;
mod input;
mod input_order;
mod redirect;
mod timing;
mod typing;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod wine;
mod writes;
#[cfg(target_os = "linux")]
mod x11;

use spritebatch::*;
use std::time::Duration;

const STEP: Duration = Clock::DEFAULT_STEP;

/// A game that keeps what each update saw, and then does as it is told.
struct Probe {
    inputs: Vec<Input>,
    updates: Vec<GameTime>,
    on_update: Box<dyn FnMut(&mut Context) -> GameResult>,
    on_draw: Box<dyn FnMut(&mut Frame) -> GameResult>,
    may_close: bool,
}

impl Game for Probe {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        self.inputs.push(context.input());
        self.updates.push(time);
        (self.on_update)(context)
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        (self.on_draw)(frame)
    }

    fn may_close(&mut self, _: &mut Context) -> bool {
        self.may_close
    }
}

fn small() -> GameOptions {
    GameOptions::new("Probe").size(8, 8)
}

fn try_probe(options: GameOptions) -> Result<Headless<Probe>> {
    let (on_update, on_draw) =
        (Box::new(|_: &mut Context| Ok(())), Box::new(|_: &mut Frame| Ok(())));
    Headless::new(options, |_| {
        Ok(Probe { inputs: vec![], updates: vec![], on_update, on_draw, may_close: true })
    })
}

fn probe(options: GameOptions) -> Headless<Probe> {
    try_probe(options).unwrap()
}
