use super::{STEP, probe, small, try_probe};
use spritebatch::*;
use std::time::Duration;

#[test]
fn a_slow_frame_catches_up_and_draws_once() {
    let mut run = probe(small());
    let draw = run.advance(Duration::from_secs(10)).unwrap().unwrap();
    assert_eq!(run.game().updates.len(), 29);
    assert_eq!((draw.elapsed(), draw.is_running_slowly()), (STEP * 29, true));
}

#[test]
fn exit_and_reset_end_the_catching_up() {
    let mut run = probe(small());
    run.game_mut().on_update = Box::new(|context| {
        context.reset_elapsed_time();
        Ok(())
    });
    assert_eq!(run.advance(STEP * 9).unwrap().unwrap().elapsed(), STEP);
    run.game_mut().on_update = Box::new(|context| {
        context.exit();
        Ok(())
    });
    assert_eq!(run.advance(STEP * 9).unwrap(), None);
    assert_eq!(run.run_for(STEP * 9).unwrap(), None);
    assert!(run.has_exited() && run.game().updates.len() == 2);
}

#[test]
fn a_suppressed_or_minimised_frame_updates_and_is_not_drawn() {
    let mut run = probe(small());
    run.context_mut().suppress_draw();
    assert_eq!(run.step().unwrap(), None);
    for (width, height) in [(0, 0), (800, 0)] {
        run.resize(width, height, 1.0).unwrap();
        assert_eq!(run.step().unwrap(), None);
        assert_eq!(run.context().window().physical_size(), uvec2(8, 8));
    }
    run.resize(800, 600, 1.0).unwrap();
    assert_eq!(run.step().unwrap().unwrap().total(), STEP * 4);
    assert_eq!(run.image().unwrap().rect(), Rect::new(0, 0, 800, 600));
}

#[test]
fn a_simulated_second_has_a_seconds_updates_under_every_timing() {
    for timing in [Timing::Fixed, Timing::Interpolated, Timing::Variable] {
        let mut run = probe(small().timing(timing));
        assert!(run.run_for(Duration::from_secs(1)).unwrap().is_some());
        assert_eq!(run.game().updates.len(), 60);
    }
}

#[test]
fn closing_can_be_vetoed() {
    let mut run = probe(small());
    for allowed in [false, true] {
        run.game_mut().may_close = allowed;
        run.request_close();
        assert_eq!(run.has_exited(), allowed);
    }
}

#[test]
fn a_games_error_comes_back_with_its_kind_and_words() {
    let mut run = probe(small());
    run.game_mut().on_update = Box::new(|_| Ok("x".parse::<u8>().map(drop)?));
    let error = run.step().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Game);
    assert_eq!(error.to_string(), "x".parse::<u8>().unwrap_err().to_string());
    run.game_mut().on_update =
        Box::new(|context| Ok(Texture::load(context.gpu(), "no.png").map(drop)?));
    assert_eq!(run.step().unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn a_lost_device_ends_the_game_with_an_error_that_says_so() {
    for in_draw in [false, true] {
        let mut run = probe(small());
        let texture = Texture::from_rgba(run.context().gpu(), 1, 1, &[9; 4]).unwrap();
        run.game_mut().on_draw = Box::new(move |frame| {
            frame.context().gpu().device().destroy();
            frame.begin(BatchOptions::new()).draw(&texture, Vec2::ZERO);
            Ok(())
        });
        if !in_draw {
            run.context().gpu().device().destroy();
        }
        let error = run.step().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Device);
        assert!(error.to_string().contains("device was lost"), "{error}");
    }
}

#[test]
fn bad_settings_are_refused_by_value() {
    let icon = Image::new(513, 1, Color::RED).unwrap();
    let cases = [
        (small().size(0, 5), "0x5"),
        (small().size(5, u32::MAX), "5x4294967295"),
        (small().target_elapsed_time(Duration::ZERO), "0ns"),
        (small().icon(icon.clone()), "513x1"),
    ];
    for (options, value) in cases {
        let errors = [
            try_probe(options.clone()).unwrap_err(),
            run(options, |_| -> GameResult<super::Probe> { unreachable!() }).unwrap_err(),
        ];
        assert!(errors.iter().all(|error| error.to_string().contains(value)), "{errors:?}");
    }
    let mut run = probe(small());
    assert!(run.resize(8, 8, f32::NAN).is_err() && run.resize(99_999, 8, 1.0).is_err());
    assert!(run.run_for(Duration::MAX).is_err());
    let window = run.context_mut().window_mut();
    assert!(window.set_size(0, 0).is_err() && window.set_icon(icon).is_err());
    window.set_title("a\0b");
    assert_eq!(window.title(), "a b");
    assert!(run.advance(Duration::MAX).unwrap().is_some());
}
