//! Writes to textures, in a frame and between frames.

use super::{Probe, probe, small};
use spritebatch::*;

const PLAIN: BatchOptions = BatchOptions::new();

fn dot(color: Color) -> Image {
    Image::new(1, 1, color).unwrap()
}

fn column(x: i32) -> Rect {
    Rect::new(x, 0, 1, 8)
}

fn texture(run: &Headless<Probe>) -> Texture {
    Texture::from_image(run.context().gpu(), &dot(Color::RED), TextureOptions::new()).unwrap()
}

fn top_row(
    run: &mut Headless<Probe>,
    draw: impl FnMut(&mut Frame) -> GameResult + 'static,
) -> Vec<Color> {
    run.game_mut().on_draw = Box::new(draw);
    run.step().unwrap();
    run.image().unwrap().pixels()[..4].to_vec()
}

#[test]
fn each_begin_sees_the_writes_before_it_and_none_after() {
    let mut run = probe(small());
    let (canvas, other) = (texture(&run), texture(&run));
    let kept = canvas.clone();
    let row = top_row(&mut run, move |frame| {
        // With a second texture, it is drawn from the pool.
        frame.begin(PLAIN).draw(&other, column(0));
        frame.begin(PLAIN).draw(&canvas, column(0));
        canvas.write(0, 0, &dot(Color::LIME))?;
        frame.begin(PLAIN).draw(&canvas, column(1));
        let mut sprites = frame.begin(PLAIN);
        canvas.write(0, 0, &dot(Color::GOLD))?;
        // As in XNA, a `begin` is drawn at its end, so a write inside it reaches all of it.
        sprites.draw(&canvas, column(2));
        canvas.write(0, 0, &dot(Color::BLUE))?;
        sprites.draw(&canvas, column(3));
        Ok(canvas.write(0, 0, &dot(Color::WHITE))?)
    });
    assert_eq!(row, [Color::RED, Color::LIME, Color::BLUE, Color::BLUE]);
    assert_eq!(kept.read().wait().unwrap(), dot(Color::WHITE));
}

#[test]
fn writes_keep_their_order_with_targets_and_the_games_own_passes() {
    let mut run = probe(small());
    let (canvas, target) = (texture(&run), RenderTarget::new(run.context().gpu(), 1, 1).unwrap());
    let row = top_row(&mut run, move |frame| {
        frame.target(&target).clear(Color::GOLD);
        target.write(0, 0, &dot(Color::LIME))?;
        frame.begin(PLAIN).draw(&target, column(0));
        target.write(0, 0, &dot(Color::WHITE))?;
        frame.target(&target).clear(Color::BLUE);
        frame.begin(PLAIN).draw(&target, column(1));
        frame.begin(PLAIN).draw(&canvas, column(2));
        frame.encoder()?;
        canvas.write(0, 0, &dot(Color::AQUA))?;
        frame.begin(PLAIN).draw(&canvas, column(3));
        Ok(())
    });
    assert_eq!(row, [Color::LIME, Color::BLUE, Color::RED, Color::AQUA]);
}

#[test]
fn a_write_in_a_frame_that_fails_is_not_lost() {
    let mut run = probe(small());
    let canvas = texture(&run);
    let kept = canvas.clone();
    run.game_mut().on_draw = Box::new(move |frame| {
        frame.begin(PLAIN).draw(&canvas, column(0));
        canvas.write(0, 0, &dot(Color::LIME))?;
        Err("the game broke".into())
    });
    assert!(run.step().is_err());
    assert_eq!(kept.read().wait().unwrap(), dot(Color::LIME));
}
