use super::{Probe, STEP, probe, small};
use spritebatch::*;

/// The numbers of the updates for which `test` holds.
fn when(run: &Headless<Probe>, test: impl Fn(&Input) -> bool) -> Vec<usize> {
    run.game()
        .inputs
        .iter()
        .enumerate()
        .filter(|(_, input)| test(input))
        .map(|(index, _)| index)
        .collect()
}

#[test]
fn an_edge_reaches_one_update_whether_a_frame_has_none_or_three() {
    let mut run = probe(small());
    run.press(Key::A);
    run.release(Key::A);
    run.type_text("é\n日");
    run.scroll(vec2(0.0, 1.0));
    run.advance(STEP / 4).unwrap();
    assert!(run.game().inputs.is_empty());
    run.scroll(vec2(0.5, 1.0));
    run.press(Key::B);
    run.press(MouseButton::Left);
    run.advance(STEP * 3).unwrap();
    run.release(MouseButton::Left);
    run.advance(STEP * 3).unwrap();

    assert_eq!(when(&run, |input| input.pressed(Key::A)), [0]);
    assert_eq!(when(&run, |input| input.released(Key::A)), [0]);
    assert_eq!(when(&run, |input| input.held(Key::A)), [0; 0]);
    assert_eq!(when(&run, |input| input.pressed(MouseButton::Left)), [1]);
    assert_eq!(when(&run, |input| input.held(MouseButton::Left)), [1, 2]);
    assert_eq!(when(&run, |input| input.released(MouseButton::Left)), [3]);
    assert_eq!(when(&run, |input| !input.text().is_empty() || input.wheel() != Vec2::ZERO), [0]);
    let first = &run.game().inputs[0];
    assert_eq!((first.text(), first.wheel()), ("é日", vec2(0.5, 2.0)));
    assert_eq!(first.presses(), [Key::A.into(), Key::B.into()]);
}

#[test]
fn two_clicks_between_updates_are_two_clicks_where_they_happened() {
    let mut run = probe(small());
    for x in [1.0, 5.0] {
        run.move_mouse(vec2(x, 2.0));
        run.press(MouseButton::Left);
        run.release(MouseButton::Left);
    }
    run.move_mouse(vec2(7.0, 2.0));
    run.advance(STEP * 3).unwrap();
    assert_eq!(when(&run, |input| input.pressed(MouseButton::Left)), [0, 1]);
    assert_eq!(when(&run, |input| input.released(MouseButton::Left)), [0, 1]);
    let places: Vec<_> = run.game().inputs.iter().map(|input| input.mouse_position().x).collect();
    assert_eq!(places, [1.0, 5.0, 7.0]);
}

#[test]
fn no_edge_of_a_burst_is_lost_or_doubled() {
    let mut run = probe(small());
    for tap in 0..20 {
        run.press(Key::Space);
        if tap % 3 == 0 {
            run.set_focus(false)
        } else {
            run.release(Key::Space)
        }
        run.touch(1, Vec2::ONE);
        run.lift(1);
        run.advance(STEP * (tap % 5 / 4) * 2).unwrap();
    }
    run.advance(STEP * 25).unwrap();
    assert_eq!(when(&run, |input| input.pressed(Key::Space)).len(), 20);
    assert_eq!(when(&run, |input| input.released(Key::Space)).len(), 20);
    assert_eq!(when(&run, |input| input.touches().iter().any(Touch::pressed)).len(), 20);
    assert_eq!(when(&run, |input| input.touches().iter().any(Touch::released)).len(), 20);
}

#[test]
fn a_repeat_is_not_a_press() {
    let mut run = probe(small());
    for repeats in [true, false, true] {
        if repeats {
            run.press(Key::Backspace);
        }
        run.step().unwrap();
    }
    assert_eq!(when(&run, |input| input.pressed(Key::Backspace)), [0]);
    assert_eq!(when(&run, |input| input.repeated(Key::Backspace)), [0, 2]);
}

#[test]
fn losing_focus_releases_everything_once() {
    let mut run = probe(small());
    run.press(Key::W);
    run.touch(4, Vec2::ONE);
    run.step().unwrap();
    run.set_focus(false);
    run.step().unwrap();
    run.release(Key::W);
    run.step().unwrap();
    assert!(!run.context().window().is_focused());
    assert_eq!(when(&run, |input| input.held(Key::W)), [0]);
    assert_eq!(when(&run, |input| input.released(Key::W)), [1]);
    assert_eq!(when(&run, |input| !input.touches().is_empty()), [0, 1]);
}

#[test]
fn the_mouse_and_two_fingers_are_placed_in_window_and_virtual_pixels() {
    let mut run = probe(small().resolution(VirtualResolution::new(320, 180, ScaleMode::Integer)));
    run.resize(1366, 768, 2.0).unwrap();
    run.move_mouse(vec2(10.0, 5.0));
    run.move_mouse(Vec2::NAN);
    run.touch(7, vec2(1.0, 1.0));
    run.step().unwrap();
    run.touch(7, vec2(2.0, 1.0));
    run.touch(8, vec2(300.0, 100.0));
    run.lift(8);
    run.advance(STEP * 2).unwrap();

    let inputs = &run.game().inputs;
    assert_eq!(inputs[0].mouse_window_position(), vec2(83.0, 44.0));
    assert_eq!(inputs[0].mouse_position(), vec2(10.0, 5.0));
    assert_eq!(inputs[0].touches()[0].window_position(), vec2(47.0, 28.0));
    let fingers = |update: usize| -> Vec<_> {
        let touches = inputs[update].touches().iter();
        touches
            .map(|touch| (touch.id(), touch.position().x, touch.pressed(), touch.released()))
            .collect()
    };
    assert_eq!(fingers(0), [(7, 1.0, true, false)]);
    assert_eq!(fingers(1), [(7, 2.0, false, false), (8, 300.0, true, true)]);
    assert_eq!(fingers(2), [(7, 2.0, false, false)]);
}

#[test]
fn opposite_keys_cancel_and_a_tap_holds_nothing() {
    let mut run = probe(small());
    for key in [Key::A, Key::D] {
        run.press(key);
        run.step().unwrap();
    }
    run.release(Key::A);
    run.tap(Key::Space);
    run.step().unwrap();
    let inputs = &run.game().inputs;
    let axes: Vec<_> = inputs.iter().map(|input| input.axis(Key::A, Key::D)).collect();
    assert_eq!(axes, [-1.0, 0.0, 1.0]);
    assert_eq!(when(&run, |input| input.pressed(Key::Space) && input.released(Key::Space)), [2]);
    assert_eq!(inputs[2].held_buttons(), [Key::D.into()]);
}

#[test]
fn short_runs_add_up_and_a_pixel_outside_is_an_error() {
    let mut run = probe(small());
    for _ in 0..100 {
        run.run_for(std::time::Duration::from_millis(10)).unwrap();
    }
    assert_eq!(run.game().inputs.len(), 60);
    assert_eq!(run.pixel(Vec2::ZERO).ok(), run.image().unwrap().pixel(0, 0));
    for outside in [vec2(-0.5, 0.0), Vec2::NAN, run.context().screen_size()] {
        support::assert_error(run.pixel(outside), &["outside"]);
    }
}
