//! Key events, the input method and the clipboard.

use super::{STEP, probe, small};
use spritebatch::*;

#[test]
fn key_events_come_once_each_in_order_with_their_modifiers() {
    let mut run = probe(small());
    run.press(Key::A);
    run.type_text("a\n");
    run.press(Key::A);
    run.press(Key::ControlRight);
    run.tap(Key::Z);
    run.tap(MouseButton::Left);
    run.release(Key::Q);
    run.press(Key::Digit0);
    run.set_focus(false);
    run.advance(STEP * 20).unwrap();
    let (none, mut control) = (Modifiers::default(), Modifiers::default());
    control.control = true;
    use KeyEvent::*;
    let expected = [
        Press(Key::A, none),
        Character('a'),
        Press(Key::A, none),
        Press(Key::ControlRight, control),
        Shortcut('z', control),
        Release(Key::Z),
        Press(Key::Digit0, control),
        Release(Key::A),
        Release(Key::ControlRight),
        Release(Key::Digit0),
    ];
    let seen = run.game().inputs.iter().flat_map(Input::key_events);
    assert_eq!(Vec::from_iter(seen.copied()), expected);
}

#[test]
fn a_composition_lasts_until_it_is_finished_or_abandoned() {
    let mut run = probe(small());
    let ends: [fn(&mut Headless<_>); 4] = [
        |run| run.type_text("日本"),
        |run| run.compose("", 0..0),
        |run| run.set_focus(false),
        |run| run.context_mut().window_mut().set_input_method(None),
    ];
    for end in ends {
        run.context_mut().window_mut().set_input_method(Some(Bounds::new(1.0, 2.0, 0.0, 4.0)));
        // Neither end of this range is between characters.
        run.compose("にほ", 4..99);
        run.advance(STEP * 3).unwrap();
        let input = run.context().input();
        assert_eq!((input.composition(), input.composition_selection()), ("にほ", 3..6));
        end(&mut run);
        run.step().unwrap();
        assert_eq!(run.context().input().composition(), "");
    }
    assert_eq!(String::from_iter(run.game().inputs.iter().map(Input::text)), "日本");
}

#[test]
fn each_headless_run_has_a_clipboard_of_its_own() {
    let mut run = probe(small());
    run.context_mut().set_clipboard("one\r\ntwo\0");
    assert_eq!(run.context_mut().clipboard(), "one\ntwo\0");
    assert_eq!(probe(small()).context_mut().clipboard(), "");
}
