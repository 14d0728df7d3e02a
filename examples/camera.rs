//! A camera on a virtual screen: `cargo run --example camera`. Drag to pan, scroll to zoom, and turn
//! with the arrow keys. With a file name, it saves a picture and opens no window.

use spritebatch::*;

const CELL: f32 = 24.0;

struct Map {
    camera: Camera,
    font: Font,
    /// The point of the world that the mouse is over, or is dragging.
    pointed: Vec2,
}

impl Map {
    fn new(context: &mut Context) -> GameResult<Self> {
        let mut camera = Camera::new(context.window().screen().size());
        camera.set_rotation(0.2);
        Ok(Self { camera, font: Font::builtin(context.gpu())?, pointed: Vec2::ZERO })
    }
}

impl Game for Map {
    fn update(&mut self, context: &mut Context, time: GameTime) -> GameResult {
        let (input, camera) = (context.input(), &mut self.camera);
        let mouse = input.mouse_position();
        camera.zoom_about(mouse, (camera.zoom() * 1.2f32.powf(input.wheel().y)).clamp(0.3, 8.0));
        let turn = input.axis(Key::Left, Key::Right);
        camera.set_rotation(camera.rotation() + turn * time.elapsed_secs());
        if input.held(MouseButton::Left) && !input.pressed(MouseButton::Left) {
            camera.set_position(camera.position() + self.pointed - camera.screen_to_world(mouse));
        }
        self.pointed = camera.screen_to_world(mouse);
        Ok(())
    }

    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        frame.clear(Color::rgb(40, 44, 56));
        let mut world = frame.begin(BatchOptions::new().transform(self.camera.transform()));
        let tile = Shape::rect(Bounds::new(1.0, 1.0, CELL - 2.0, CELL - 2.0)).rounded(4.0);
        // The map is endless, so only the cells in view are drawn.
        let Bounds { min, max } = self.camera.visible_bounds();
        let [first, last, pointed] = [min, max, self.pointed].map(|point| (point / CELL).floor());
        for y in first.y as i32..=last.y as i32 {
            for x in first.x as i32..=last.x as i32 {
                let cell = vec2(x as f32, y as f32);
                let color = [Color::SEA_GREEN, Color::DARK_SLATE_GRAY]
                    [usize::from(x % 3 == 0 || y % 3 == 0)];
                world.draw(
                    &tile,
                    Sprite::at(cell * CELL).tint(if cell == pointed { Color::GOLD } else { color }),
                );
            }
        }

        let status = format!("cell {}, {}   zoom {:.2}", pointed.x, pointed.y, self.camera.zoom());
        frame.begin(BatchOptions::new()).draw_text(&self.font, status, vec2(6.0, 4.0));
        Ok(())
    }
}

fn main() -> Result<()> {
    let resolution = VirtualResolution::new(280, 140, ScaleMode::Integer);
    let options = GameOptions::new("Camera").size(640, 320).resolution(resolution);
    let Some(path) = std::env::args().nth(1) else { return run(options, Map::new) };
    let mut game = Headless::new(options, Map::new)?;
    game.move_mouse(vec2(180.0, 80.0));
    game.step()?;
    game.image()?.save(path)
}
