//! A dot for each gamepad: the left stick moves it, the right trigger swells it, and A makes it rumble.

use spritebatch::*;
use std::collections::BTreeMap;
use std::time::Duration;

const COLORS: [Color; 4] = [Color::GOLD, Color::SKY_BLUE, Color::SALMON, Color::LIME];

struct Dots {
    /// By their players' indices.
    dots: BTreeMap<usize, Vec2>,
    font: Font,
}

impl Dots {
    fn new(context: &mut Context) -> GameResult<Self> {
        Ok(Self { dots: BTreeMap::new(), font: Font::builtin(context.gpu())?.with_size(20.0) })
    }
}

impl Game for Dots {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let (input, screen) = (context.input(), context.screen_size());
        for pad in input.gamepads() {
            let dot = self.dots.entry(pad.index()).or_insert(screen / 2.0);
            let step = (pad.left_stick() + pad.dpad()) * 300.0 * time.elapsed_secs();
            *dot = (*dot + step).clamp(Vec2::ZERO, screen);
            if pad.pressed(GamepadButton::A) {
                context.rumble(pad.index(), [0.8, 0.4], Duration::from_millis(200));
            }
            if !pad.is_connected() {
                self.dots.remove(&pad.index());
            }
        }
        if input.pressed(GamepadButton::Back) || input.pressed(Key::Escape) {
            context.exit();
        }
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        let input = frame.context().input();
        let mut sprites = frame.begin(BatchOptions::new());
        for (&index, &dot) in &self.dots {
            let pad = input.gamepad(index);
            let radius = 20.0 + 30.0 * pad.right_trigger();
            sprites.draw(&Shape::circle(dot, radius), COLORS[index % COLORS.len()]);
            sprites.draw_text(&self.font, pad.name(), dot + vec2(radius + 4.0, -10.0));
        }
        let status = match self.dots.len() {
            0 => "Plug in a gamepad".into(),
            _ => format!("{:?}", input.held_buttons()),
        };
        sprites.draw_text(&self.font, status, vec2(8.0, 8.0));
        Ok(())
    }
}

fn main() -> Result<()> {
    run(GameOptions::new("Gamepad"), Dots::new)
}

#[test]
fn a_dot_comes_moves_and_goes_with_its_gamepad() -> Result<()> {
    let mut run = Headless::new(GameOptions::new("Gamepad"), Dots::new)?;
    run.gamepad(1).set_left_stick(Vec2::X);
    run.run_for(Duration::from_millis(500))?;
    assert_eq!(run.pixel(vec2(550.0, 240.0))?, Color::SKY_BLUE);
    run.gamepad(1).unplug();
    run.step()?;
    assert!(run.game().dots.is_empty());
    Ok(())
}
