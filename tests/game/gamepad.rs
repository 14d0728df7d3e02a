//! Scripted gamepads.

use super::{Probe, STEP, probe, small};
use spritebatch::GamepadButton::*;
use spritebatch::*;

fn next(run: &mut Headless<Probe>) -> Input {
    run.step().unwrap();
    run.game().inputs.last().unwrap().clone()
}

fn edges(pad: &Gamepad, button: GamepadButton) -> [bool; 3] {
    [pad.pressed(button), pad.held(button), pad.released(button)]
}

#[test]
fn each_edge_reaches_one_update_and_two_taps_reach_two() {
    let mut run = probe(small());
    run.gamepad(0).tap(A);
    run.gamepad(0).tap(A);
    run.gamepad(0).press(B);
    run.advance(STEP * 3).unwrap();
    let seen =
        |button| Vec::from_iter(run.game().inputs.iter().map(|it| edges(&it.gamepad(0), button)));
    assert_eq!(seen(A), [[true, false, true], [true, false, true], [false; 3]]);
    assert_eq!(seen(B), [[false; 3], [true, true, false], [false, true, false]]);
}

#[test]
fn a_button_of_any_gamepad_is_bound_as_a_key_is() {
    let mut run = probe(small());
    run.press(Start);
    run.press(Key::Space);
    run.gamepad(3).press(DPadLeft);
    let input = next(&mut run);
    assert_eq!(input.presses(), [Key::Space.into(), Start.into(), DPadLeft.into()]);
    assert_eq!((input.axis(DPadLeft, DPadRight), input.gamepad(3).dpad()), (-1.0, vec2(-1.0, 0.0)));
    assert!(input.gamepad(0).held(Start) && !input.gamepad(3).held(Start));
    run.release(Start);
    let input = next(&mut run);
    assert!(input.released(Start) && input.held(DPadLeft) && input.presses().is_empty());
}

#[test]
fn plugging_has_edges_and_unplugging_releases() {
    let mut run = probe(small());
    let state = |pad: Gamepad| [pad.plugged_in(), pad.is_connected(), pad.unplugged()];
    run.gamepad(0).unplug();
    assert!(next(&mut run).gamepads().is_empty());
    run.gamepad(1).plug_in("Stick");
    run.gamepad(1).press(LeftStickUp);
    let input = next(&mut run);
    assert_eq!([0, 1].map(|index| state(input.gamepad(index))), [[false; 3], [true, true, false]]);
    assert_eq!(
        (input.gamepads()[0].name(), input.gamepads()[0].left_stick()),
        ("Stick", Vec2::NEG_Y)
    );
    run.gamepad(1).unplug();
    let pad = next(&mut run).gamepad(1);
    assert!(pad.released(LeftStickUp) && pad.left_stick() == Vec2::ZERO);
    assert_eq!(state(pad), [false, false, true]);
    assert!(next(&mut run).gamepads().is_empty());
}

#[test]
fn dead_zones_start_from_zero_and_reach_one() {
    let mut run = probe(small());
    let mut read = |raw: Vec2| {
        run.gamepad(0).set_left_stick(raw);
        run.gamepad(0).set_right_trigger(raw.x);
        next(&mut run).gamepad(0)
    };
    let resting = read(vec2(0.1, -0.2));
    assert_eq!((resting.left_stick(), resting.right_trigger()), (Vec2::ZERO, 0.0));
    let raw = resting.with_dead_zone(DeadZone::None);
    assert_eq!((raw.left_stick(), raw.right_trigger()), (vec2(0.1, -0.2), 0.1));
    assert!((0.001..0.02).contains(&read(vec2(0.25, 0.0)).left_stick().x));
    let aslant = read(vec2(1.0, 0.2));
    assert!(aslant.left_stick().abs_diff_eq(vec2(1.0, 0.2).normalize(), 1e-6));
    assert_eq!(aslant.with_dead_zone(DeadZone::IndependentAxes).left_stick(), Vec2::X);
    assert_eq!(aslant.right_trigger(), 1.0);
    let wild = read(vec2(-1e30, f32::NAN)).with_dead_zone(DeadZone::None);
    assert_eq!((wild.left_stick(), wild.right_trigger()), (vec2(-1.0, 0.2), 0.0));
}

#[test]
fn a_trembling_stick_presses_once() {
    let mut run = probe(small());
    let presses = [0.45, 0.55, 0.45, 0.55, 0.3, 0.6].map(|x| {
        run.gamepad(0).set_right_stick(vec2(x, 0.0));
        next(&mut run).pressed(RightStickRight)
    });
    assert_eq!(presses, [false, true, false, false, false, true]);
}

#[test]
fn a_rumble_lasts_its_time() {
    let mut run = probe(small());
    run.gamepad(0).plug_in("");
    run.step().unwrap();
    run.context_mut().rumble(0, [7.0, f32::NAN], STEP * 2);
    run.context_mut().rumble(9, [1.0; 2], STEP);
    let motors = [(); 3].map(|()| next(&mut run).gamepad(0).rumble());
    assert_eq!(motors, [[1.0, 0.0], [1.0, 0.0], [0.0; 2]]);
}

#[test]
fn without_the_focus_a_gamepad_is_at_rest() {
    let mut run = probe(small());
    run.press(LeftTrigger);
    run.step().unwrap();
    run.context_mut().rumble(0, [1.0; 2], std::time::Duration::MAX);
    run.set_focus(false);
    run.tap(A);
    let input = next(&mut run);
    let pad = input.gamepad(0);
    assert!(pad.is_connected() && input.released(LeftTrigger) && !input.pressed(A));
    assert_eq!((pad.left_trigger(), pad.rumble()), (0.0, [0.0; 2]));
    run.set_focus(true);
    assert_eq!(next(&mut run).gamepad(0).left_trigger(), 1.0);
}
