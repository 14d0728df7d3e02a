//! A game's options, window, input and time, and the GIF recorder.

use super::neighbours::PLAIN;
use super::wild::*;
use spritebatch::*;
use std::time::Duration;

/// Floods the screen with red under each of its options, and then marks its corner in blue.
struct Flood {
    white: Texture,
    options: Vec<BatchOptions>,
}

impl Game for Flood {
    fn draw(&mut self, frame: &mut Frame, _: GameTime) -> GameResult {
        let all = Sprite::at(Vec2::ZERO).size(frame.size());
        frame.clear(Color::GREEN);
        for &options in &self.options {
            frame.begin(options).draw(&self.white, all.tint(Color::RED));
        }
        frame.begin_pass()?;
        frame.begin(PLAIN).draw(&self.white, all.scale(0.5).tint(Color::BLUE));
        Ok(())
    }
}

fn start(options: GameOptions) -> Result<Headless<Flood>> {
    Headless::new(options, |context| {
        let white = Texture::from_rgba(context.gpu(), 1, 1, &[255; 4])?;
        Ok(Flood { white, options: vec![PLAIN] })
    })
}

fn small() -> GameOptions {
    GameOptions::new("").size(8, 8)
}

/// Asserts that the game, put back in an ordinary window, draws as ever.
#[track_caller]
fn assert_recovers(run: &mut Headless<Flood>) {
    run.context_mut().window_mut().set_resolution(None);
    run.resize(8, 8, 1.0).unwrap();
    run.game_mut().options = vec![PLAIN];
    assert!(run.step().unwrap().is_some());
    let image = run.image().unwrap();
    assert_eq!([image.pixel(3, 3), image.pixel(4, 4)], [Color::BLUE, Color::RED].map(Some));
}

fn is_small(size: UVec2) -> bool {
    size.min_element() > 0 && size.max_element() <= 3
}

#[test]
fn wild_options_are_refused() {
    for size in sizes().filter(|&size| !is_small(size)) {
        assert!(start(small().size(size.x, size.y)).is_err(), "{size}");
    }
    for step in DURATIONS {
        assert!(start(small().target_elapsed_time(step)).is_err(), "{step:?}");
    }
}

#[test]
fn a_window_takes_any_size_scale_and_resolution_or_refuses_it() {
    use ScaleMode::*;
    let mut run = start(small().depth_stencil(true)).unwrap();
    for size @ UVec2 { x, y } in sizes() {
        assert_eq!(run.context_mut().window_mut().set_size(x, y).is_ok(), is_small(size), "{size}");
        run.step().unwrap();
        assert_eq!(run.resize(x, y, 1.0).is_ok(), size.max_element() <= 3, "{size}");
        run.step().unwrap();
        run.resize(8, 6, 1.0).unwrap();
        for mode in [Stretch, Fit, Integer, Expand] {
            run.context_mut().window_mut().set_resolution(Some(VirtualResolution::new(x, y, mode)));
            assert!(run.step().unwrap().is_some());
        }
    }
    for scale in floats() {
        assert!(run.resize(8, 8, scale).is_err(), "{scale}");
    }
    assert_recovers(&mut run);
}

#[test]
fn any_scissor_shows_the_same_at_every_display_scale() {
    let mut run = start(small()).unwrap();
    let boundless = Rect::new(i32::MIN / 2, i32::MIN / 2, i32::MAX, i32::MAX);
    for scissor in rects().chain([boundless]) {
        run.game_mut().options = vec![PLAIN.scissor(scissor)];
        run.resize(24, 24, 3.0).unwrap();
        run.step().unwrap();
        let image = run.image().unwrap();
        for (x, y) in [(5, 2), (2, 5), (5, 5)] {
            let is_inside = scissor.intersects(Rect::new(x, y, 1, 1));
            let expected = if is_inside { Color::RED } else { Color::GREEN };
            assert_eq!(image.pixel(3 * x as u32, 3 * y as u32), Some(expected), "{scissor}");
        }
    }
    let cameras = vectors().map(|scale| PLAIN.transform(Affine2::from_scale(scale)));
    run.game_mut().options = rects().map(|rect| PLAIN.viewport(rect)).chain(cameras).collect();
    run.step().unwrap();
    assert_recovers(&mut run);
}

#[test]
fn input_is_always_finite() {
    let mut run = start(small()).unwrap();
    for scale in [0.1, 100.0] {
        run.resize(8, 8, scale).unwrap();
        for (v, id) in vectors().zip([0, u64::MAX].into_iter().cycle()) {
            run.move_mouse(v);
            run.scroll(v);
            run.scroll(v);
            run.lift(!id);
            run.touch(id, v);
            run.step().unwrap();
            let input = run.context().input();
            let mut all =
                vec![input.mouse_position(), input.mouse_window_position(), input.wheel()];
            all.extend(input.touches().iter().map(Touch::position));
            assert!(all.iter().all(|value| value.is_finite()), "{v} at {scale} gave {all:?}");
        }
    }
    assert_recovers(&mut run);
}

#[test]
fn any_gap_between_frames_is_played() {
    let mut run = start(small()).unwrap();
    for timing in [Timing::Variable, Timing::Interpolated, Timing::Fixed] {
        run.context_mut().set_timing(timing);
        for gap in DURATIONS {
            assert!(run.context_mut().set_target_elapsed_time(gap).is_err(), "{gap:?}");
            assert_eq!(run.run_for(gap).is_ok(), gap < Duration::from_hours(24), "{gap:?}");
            for _ in 0..3 {
                let time = run.advance(gap).unwrap();
                assert!(time.is_none_or(|time| time.elapsed() <= Clock::MAX_ELAPSED));
            }
        }
    }
    assert_recovers(&mut run);
}

#[test]
fn a_gif_takes_any_delay_and_refuses_a_wild_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wild.gif");
    for size in sizes() {
        assert_eq!(GifRecorder::create(&path, size.x, size.y).is_ok(), is_small(size), "{size}");
    }
    let (mut gif, red) =
        (GifRecorder::create(&path, 1, 1).unwrap(), Image::new(1, 1, Color::RED).unwrap());
    for (first, second) in pairs(DURATIONS) {
        gif.add(&red, first).and_then(|()| gif.add(&red, second)).unwrap();
    }
    gif.finish().unwrap();
    assert_eq!(Image::load(&path).unwrap(), red);
}
