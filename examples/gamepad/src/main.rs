//! A gamepad, through gilrs: the left stick moves a dot, and the south button changes its colour.

use gilrs::{Axis, EventType, Gilrs};
use spritebatch::*;

struct Dot {
    pads: Gilrs,
    position: Vec2,
    lit: bool,
}

impl Game for Dot {
    fn update(&mut self, _: &mut Context, time: GameTime) -> GameResult {
        // Taking the events here gives each press to exactly one update, as with keys.
        while let Some(event) = self.pads.next_event() {
            self.lit ^= matches!(event.event, EventType::ButtonPressed(gilrs::Button::South, _));
        }
        for (_, pad) in self.pads.gamepads() {
            let stick = vec2(pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
            self.position += stick * 300.0 * time.elapsed_secs();
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        let color = if self.lit { Color::GOLD } else { Color::WHITE };
        frame.begin(BatchOptions::new()).draw(&Shape::circle(self.position, 20.0), color);
        Ok(())
    }
}

fn main() -> Result<()> {
    run(GameOptions::new("Gamepad"), |_| {
        let pads = Gilrs::new()?;
        Ok(Dot { pads, position: vec2(400.0, 240.0), lit: false })
    })
}
