//! Shows the keyboard, mouse and touches, and changes the window while it runs.

use spritebatch::*;

const HELP: &str = "F1 fullscreen  F2 size  F3 vsync  F4 cursor  F5 save";

struct Inspector {
    font: Font,
    held: Vec<Button>,
    typed: String,
    wheel: f32,
    closing: bool,
    /// Since the last draw, which may be several updates ago.
    changed: bool,
    report: String,
}

impl Game for Inspector {
    fn update(&mut self, context: &mut Context, _: GameTime) -> GameResult {
        let input = context.input();
        self.held.extend(input.presses());
        self.held.retain(|&button| input.held(button));
        self.wheel += input.wheel().y;
        self.typed += input.text();
        if input.repeated(Key::Backspace) {
            self.typed.pop();
        }

        let window = context.window_mut();
        window.set_fullscreen(window.is_fullscreen() ^ input.pressed(Key::F1));
        if input.pressed(Key::F2) {
            window.set_size(320, 200)?;
        }
        window.set_vsync(window.vsync() ^ input.pressed(Key::F3));
        if input.pressed(Key::F4) {
            window.set_cursor(if window.cursor() == Cursor::Hidden {
                Cursor::Crosshair
            } else {
                Cursor::Hidden
            });
        }

        let (size, scale) = (window.physical_size(), window.scale_factor());
        let state = match (window.is_visible(), window.is_focused()) {
            _ if self.closing => "close again to quit",
            (false, _) => "hidden",
            (true, true) => "focused",
            (true, false) => "in the background",
        };
        let (mouse, physical) =
            (input.mouse_position().round(), input.mouse_window_position().round());
        let fingers: Vec<_> =
            input.touches().iter().map(|touch| touch.position().round().to_array()).collect();
        let report = format!(
            "{}x{} at {scale}x, {state}, vsync {}, mouse {mouse} = {physical}, wheel {}, held {:?}, typed {:?}, touches {fingers:?}",
            size.x,
            size.y,
            window.vsync(),
            self.wheel,
            self.held,
            self.typed
        );
        window.set_title(&report);
        if input.pressed(Key::F5) {
            context.screenshot("input.png");
        }
        // A tool that draws only when something has changed costs next to nothing.
        self.changed |= report != self.report || input.pressed(Key::F5);
        if !self.changed {
            context.suppress_draw();
        }
        self.report = report;
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        self.changed = false;
        let input = frame.context().input();
        frame.clear(Color::DARK_SLATE_BLUE);
        let mut sprites = frame.begin(BatchOptions::new().sampler(Sampler::POINT_CLAMP));
        sprites.draw_text(&self.font, Text::new(&self.report).wrap(304.0), vec2(8.0, 8.0));
        sprites.draw_text(&self.font, HELP, vec2(8.0, 164.0));
        for point in input.touches().iter().map(Touch::position).chain([input.mouse_position()]) {
            sprites.draw(&Shape::circle(point, 4.0), Color::GOLD);
        }
        Ok(())
    }

    fn may_close(&mut self, _: &mut Context) -> bool {
        std::mem::replace(&mut self.closing, true)
    }
}

fn main() -> Result<()> {
    let resolution = VirtualResolution::new(320, 180, ScaleMode::Fit);
    run(GameOptions::new("Input").size(480, 270).resolution(resolution), |context| {
        let (font, held) = (Font::builtin(context.gpu())?, Vec::new());
        Ok(Inspector {
            font,
            held,
            typed: String::new(),
            wheel: 0.0,
            closing: false,
            changed: true,
            report: String::new(),
        })
    })
}
