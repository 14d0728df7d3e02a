//! Keeps what gamepads do until an update is there to see it. It waits for no key or click.

use super::{CONNECTED, Gamepad, GamepadButton};
use crate::game::input::State;
use crate::game::{Button, Context};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

/// An axis presses its button at the first, and holds it down to the second, so that a trembling
/// thumb presses once.
const THRESHOLDS: [f32; 2] = [0.5, 0.4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::game) enum Axis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    LeftTrigger,
    RightTrigger,
}

/// Any but the last plugs the gamepad in.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::game) enum Change {
    Name(Arc<str>),
    Button(GamepadButton, bool),
    Axis(Axis, f32),
    Unplugged,
}

#[derive(Debug, Default)]
pub(in crate::game) struct GamepadQueue {
    changes: VecDeque<(usize, Change)>,
    pads: BTreeMap<usize, Pad>,
}

#[derive(Debug)]
struct Pad {
    /// What the player is doing, with or without the focus.
    real: Gamepad,
    seen: Gamepad,
    motors: [f32; 2],
    rumble_left: Duration,
}

impl Context {
    /// Runs a gamepad's heavy, low motor and its light, high one, each from 0 to 1, for this much
    /// game time: XNA's `SetVibration`. It replaces any earlier rumble. Losing the focus stops it.
    pub fn rumble(&mut self, gamepad: usize, [low, high]: [f32; 2], duration: Duration) {
        if let Some(pad) = self.input.gamepads.pads.get_mut(&gamepad) {
            let strength = |motor: f32| if motor > 0.0 { motor.min(1.0) } else { 0.0 };
            pad.motors = [low, high].map(|motor| strength(motor) * f32::from(!duration.is_zero()));
            pad.rumble_left = duration;
        }
    }
}

impl GamepadQueue {
    pub(in crate::game) fn push(&mut self, index: usize, change: Change) {
        if !matches!(change, Change::Axis(_, value) if !value.is_finite()) {
            self.changes.push_back((index, change));
        }
    }

    pub(in crate::game) fn motors(&self, index: usize) -> [f32; 2] {
        self.pads.get(&index).map_or([0.0; 2], |pad| pad.motors)
    }

    /// Takes in the changes for the next update, which is `elapsed` long.
    pub(in crate::game::input) fn begin_update(
        &mut self,
        state: &mut State,
        has_focus: bool,
        elapsed: Duration,
    ) {
        self.pads.retain(|_, pad| pad.seen.is_connected());
        for pad in self.pads.values_mut() {
            (pad.seen.pressed, pad.seen.released) = (0, 0);
            pad.show(pad.real.clone(), has_focus);
        }
        while let Some((index, change)) = self.changes.front() {
            let pad = self.pads.entry(*index).or_insert_with(|| Pad::new(*index));
            if !pad.show(pad.real.changed(change), has_focus) {
                break;
            }
            self.changes.pop_front();
        }
        self.pads.retain(|_, pad| pad.seen.is_connected() || pad.seen.unplugged());
        for pad in self.pads.values_mut() {
            if pad.rumble_left.is_zero() || !has_focus || pad.seen.unplugged() {
                pad.motors = [0.0; 2];
            }
            pad.rumble_left = pad.rumble_left.saturating_sub(elapsed);
            pad.seen.rumble = pad.motors;
        }
        state.gamepads.clear();
        state.gamepads.extend(self.pads.values().map(|pad| pad.seen.clone()));
        state.list_gamepad_buttons();
    }
}

impl Pad {
    fn new(index: usize) -> Self {
        let [real, seen] = [index; 2].map(Gamepad::at_rest);
        Self { real, seen, motors: [0.0; 2], rumble_left: Duration::ZERO }
    }

    /// Refuses what would give one update the same edge twice.
    fn show(&mut self, real: Gamepad, has_focus: bool) -> bool {
        let (held, axes) =
            if has_focus { (real.held, real.axes) } else { (real.held & CONNECTED, [0.0; 6]) };
        let Gamepad { held: old, pressed, released, .. } = self.seen;
        let (down, up) = (held & !old, old & !held);
        if down & pressed != 0 || up & released != 0 {
            return false;
        }
        self.seen = Gamepad {
            held,
            axes,
            pressed: pressed | down,
            released: released | up,
            ..real.clone()
        };
        self.real = real;
        true
    }
}

impl Gamepad {
    fn changed(&self, change: &Change) -> Self {
        let mut new = Self { held: self.held | CONNECTED, ..self.clone() };
        match *change {
            Change::Name(ref name) => new.name = Some(name.clone()),
            Change::Button(button, is_down) => match button.axis() {
                Some((axis, end)) if is_down => new.axes[axis as usize] = end,
                Some((axis, _)) if self.held(button) => new.axes[axis as usize] = 0.0,
                _ => new.set(button, is_down),
            },
            Change::Axis(axis, value) => new.axes[axis as usize] = value.clamp(-1.0, 1.0),
            Change::Unplugged => (new.held, new.axes) = Default::default(),
        }
        for &button in GamepadButton::ALL {
            if let Some((axis, end)) = button.axis() {
                let threshold = THRESHOLDS[usize::from(self.held(button))];
                new.set(button, new.axes[axis as usize] * end >= threshold);
            }
        }
        new
    }

    fn set(&mut self, button: GamepadButton, is_down: bool) {
        self.held = self.held & !button.bit() | if is_down { button.bit() } else { 0 };
    }
}

impl State {
    /// Puts the buttons of all gamepads among the keys.
    fn list_gamepad_buttons(&mut self) {
        let any =
            |bits: fn(&Gamepad) -> u32| self.gamepads.iter().fold(0, |all, pad| all | bits(pad));
        for (list, bits) in [
            (&mut self.held, any(|pad| pad.held)),
            (&mut self.pressed, any(|pad| pad.pressed)),
            (&mut self.released, any(|pad| pad.released)),
        ] {
            list.retain(|button| !matches!(button, Button::Gamepad(_)));
            let buttons = GamepadButton::ALL.iter().filter(|button| bits & button.bit() != 0);
            list.extend(buttons.copied().map(Button::Gamepad));
        }
    }
}
