//! Events keep their order when many arrive in one slow frame.

use super::{STEP, probe, small};
use crate::cases::*;
use spritebatch::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Type(char),
    /// With Control or without, and pressed so many times before its release.
    Key(Key, bool, usize),
    /// With Shift or without, from one x to another.
    Drag(bool, u8, u8),
}

const COMMANDS: [Key; 5] = [Key::Backspace, Key::Enter, Key::Left, Key::Down, Key::Tab];

fn perform<G: Game>(run: &mut Headless<G>, act: Act) {
    match act {
        Act::Type(letter) => {
            run.press(Key::Q);
            run.type_text(&letter.to_string());
            run.release(Key::Q);
        }
        Act::Key(key, control, presses) => {
            control.then(|| run.press(Key::ControlLeft));
            (0..presses).for_each(|_| run.press(key));
            run.release(key);
            control.then(|| run.release(Key::ControlLeft));
        }
        Act::Drag(shift, from, to) => {
            shift.then(|| run.press(Key::ShiftLeft));
            run.move_mouse(vec2(from.into(), 0.0));
            run.press(MouseButton::Left);
            run.move_mouse(vec2(to.into(), 0.0));
            run.release(MouseButton::Left);
            shift.then(|| run.release(Key::ShiftLeft));
        }
    }
}

/// What a game makes of its updates, asking in one order or in the opposite.
fn read(inputs: &[Input], backwards: bool) -> Vec<Act> {
    let (mut acts, mut grab) = (Vec::new(), None);
    for input in inputs {
        let mut answers = vec![input.text().chars().map(Act::Type).collect::<Vec<_>>()];
        for key in COMMANDS.into_iter().chain([Key::V]).filter(|&key| input.repeated(key)) {
            answers.push(vec![Act::Key(key, input.held(Key::ControlLeft), 1)]);
        }
        let (shift, x) = (input.held(Key::ShiftLeft), input.mouse_position().x as u8);
        if input.pressed(MouseButton::Left) {
            grab = Some((shift, x));
            answers.push(vec![Act::Drag(shift, x, x)]);
        }
        if backwards {
            answers.reverse();
        }
        acts.extend(answers.concat());
        if input.released(MouseButton::Left) {
            let (grabbed_with_shift, from) = grab.take().unwrap();
            assert_eq!(shift, grabbed_with_shift);
            *acts.iter_mut().rfind(|act| matches!(act, Act::Drag(..))).unwrap() =
                Act::Drag(shift, from, x);
        }
    }
    acts
}

#[test]
fn any_burst_is_read_in_order_whatever_a_game_asks_first() {
    let act = prop_oneof![
        3 => pick(&['a', 'b', 'é']).prop_map(Act::Type),
        3 => (pick(&COMMANDS), any::<bool>(), 1..=3usize).prop_map(|(key, control, n)| Act::Key(key, control, n)),
        1 => Just(Act::Key(Key::V, true, 1)),
        2 => (any::<bool>(), 0..8u8, 0..8u8).prop_map(|(shift, from, to)| Act::Drag(shift, from, to)),
    ];
    let mut run = probe(small());
    check(300, several(act, 1..=6), |acts| {
        run.game_mut().inputs.clear();
        acts.iter().for_each(|&act| perform(&mut run, act));
        run.context_mut().suppress_draw();
        run.advance(STEP * 29).unwrap();
        let expected = acts.iter().flat_map(|&act| match act {
            Act::Key(key, control, presses) => vec![Act::Key(key, control, 1); presses],
            _ => vec![act],
        });
        let expected: Vec<_> = expected.collect();
        assert_eq!(read(&run.game().inputs, false), expected);
        assert_eq!(read(&run.game().inputs, true), expected);
    });
}

#[test]
fn buttons_that_are_down_together_reach_the_same_update() {
    let mut run = probe(small());
    let chord = [Key::ShiftLeft, Key::Right, Key::Up, Key::Space, Key::W].map(Button::from);
    chord.into_iter().for_each(|key| run.press(key));
    run.step().unwrap();
    // The keyboard repeats the key that walks, and then the player shoots.
    run.press(Key::W);
    run.type_text("w");
    run.press(MouseButton::Left);
    run.step().unwrap();
    assert_eq!(run.game().inputs[0].presses(), chord);
    assert!(run.game().inputs[1].pressed(MouseButton::Left));
}

#[test]
fn a_key_that_repeats_faster_than_the_game_updates_does_not_run_on() {
    let mut run = probe(small());
    for _ in 0..50 {
        (0..3).for_each(|_| run.press(Key::Down));
        run.step().unwrap();
    }
    run.release(Key::Down);
    run.advance(STEP * 3).unwrap();
    assert!(run.game().inputs[..50].iter().all(|input| input.repeated(Key::Down)));
    assert!(!run.context().input().held(Key::Down));
}

#[test]
fn a_finger_is_seen_where_it_came_down_and_the_wheel_with_its_modifier() {
    let mut run = probe(small());
    run.touch(1, vec2(1.0, 0.0));
    run.touch(1, vec2(6.0, 0.0));
    run.press(Key::ControlLeft);
    run.scroll(Vec2::Y);
    run.release(Key::ControlLeft);
    run.advance(STEP * 2).unwrap();
    let [first, second] = &run.game().inputs[..] else { panic!("not two updates") };
    assert!(first.touches()[0].pressed() && first.touches()[0].position().x == 1.0);
    assert!(second.wheel() == Vec2::Y && second.held(Key::ControlLeft));
}
