//! The README's first program, for `scripts/build-times`.

use macroquad::prelude::*;

#[macroquad::main("Walk")]
async fn main() -> Result<(), macroquad::Error> {
    let strip = load_texture("assets/zombie.png").await?;
    let (side, mut x) = (strip.height(), 0.0);
    loop {
        x = (x + 60.0 * get_frame_time()) % 800.0;
        let frame = (get_time() as f32 * 10.0).floor() % (strip.width() / side);
        clear_background(Color::from_rgba(100, 149, 237, 255));
        let source = Some(Rect::new(frame * side, 0.0, side, side));
        let params = DrawTextureParams { source, ..Default::default() };
        draw_texture_ex(&strip, x - side / 2.0, 300.0 - side, WHITE, params);
        next_frame().await;
    }
}
