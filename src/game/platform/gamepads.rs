//! Real gamepads, through gilrs.

use crate::game::input::gamepad::{Axis, Change, GamepadButton, GamepadQueue};
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder};
use gilrs::{EventType, GamepadId, Gilrs, GilrsBuilder};

pub(super) struct Gamepads {
    /// By their players' indices. They are dropped first, which stops their motors.
    players: Vec<Option<Player>>,
    /// `None` where the system has no way to read gamepads. The game is then played without.
    gilrs: Option<Gilrs>,
}

struct Player {
    id: GamepadId,
    motors: [f32; 2],
    /// It runs until it is dropped.
    effect: Option<Effect>,
}

impl Gamepads {
    pub(super) fn open(queue: &mut GamepadQueue) -> Self {
        // Its default filters have dead zones, which would come on top of ours.
        let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
        let (gilrs, mut players) = (builder.build().ok(), Vec::new());
        for (_, pad) in gilrs.iter().flat_map(Gilrs::gamepads) {
            seat(&mut players, &pad, queue);
        }
        Self { players, gilrs }
    }

    pub(super) fn read(&mut self, queue: &mut GamepadQueue) {
        let Some(gilrs) = &mut self.gilrs else { return };
        while let Some(event) = gilrs.next_event().filter_ev(&axis_dpad_to_button, gilrs) {
            gilrs.update(&event);
            if event.event == EventType::Connected {
                seat(&mut self.players, &gilrs.gamepad(event.id), queue);
            }
            if let Some((index, change)) =
                index_of(&self.players, event.id).zip(translate(event.event))
            {
                self.players[index].take_if(|_| change == Change::Unplugged);
                queue.push(index, change);
            }
        }
    }

    /// Runs the motors as the game last asked. A gamepad that has none is left still.
    pub(super) fn rumble(&mut self, queue: &GamepadQueue) {
        let Some(gilrs) = &mut self.gilrs else { return };
        for (index, player) in self.players.iter_mut().enumerate() {
            let motors = queue.motors(index);
            let Some(player) = player.as_mut().filter(|player| player.motors != motors) else {
                continue;
            };
            (player.motors, player.effect) = (motors, None);
            if motors != [0.0; 2] {
                let [low, high] = motors.map(|motor| (motor * f32::from(u16::MAX)) as u16);
                let mut builder = EffectBuilder::new();
                for kind in [
                    BaseEffectType::Strong { magnitude: low },
                    BaseEffectType::Weak { magnitude: high },
                ] {
                    builder.add_effect(BaseEffect { kind, ..Default::default() });
                }
                let effect = builder.gamepads(&[player.id]).finish(gilrs).ok();
                player.effect = effect.filter(|effect| effect.play().is_ok());
            }
        }
    }
}

fn index_of(players: &[Option<Player>], id: GamepadId) -> Option<usize> {
    players.iter().position(|player| player.as_ref().is_some_and(|player| player.id == id))
}

/// Gives a gamepad the lowest free index, unless it has one.
fn seat(players: &mut Vec<Option<Player>>, pad: &gilrs::Gamepad<'_>, queue: &mut GamepadQueue) {
    if index_of(players, pad.id()).is_none() {
        let index = players.iter().position(Option::is_none).unwrap_or(players.len());
        players.resize_with(players.len().max(index + 1), || None);
        players[index] = Some(Player { id: pad.id(), motors: [0.0; 2], effect: None });
        queue.push(index, Change::Name(pad.name().into()));
    }
}

fn translate(event: EventType) -> Option<Change> {
    use gilrs::{Axis as Theirs, Button};
    Some(match event {
        EventType::ButtonPressed(button, _) => Change::Button(digital(button)?, true),
        EventType::ButtonReleased(button, _) => Change::Button(digital(button)?, false),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            Change::Axis(Axis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            Change::Axis(Axis::RightTrigger, value)
        }
        EventType::AxisChanged(Theirs::LeftStickX, value, _) => Change::Axis(Axis::LeftX, value),
        EventType::AxisChanged(Theirs::LeftStickY, value, _) => Change::Axis(Axis::LeftY, -value),
        EventType::AxisChanged(Theirs::RightStickX, value, _) => Change::Axis(Axis::RightX, value),
        EventType::AxisChanged(Theirs::RightStickY, value, _) => Change::Axis(Axis::RightY, -value),
        EventType::Disconnected => Change::Unplugged,
        _ => return None,
    })
}

fn digital(button: gilrs::Button) -> Option<GamepadButton> {
    use gilrs::Button::*;
    Some(match button {
        South => GamepadButton::A,
        East => GamepadButton::B,
        West => GamepadButton::X,
        North => GamepadButton::Y,
        Select => GamepadButton::Back,
        Start => GamepadButton::Start,
        Mode => GamepadButton::Guide,
        LeftTrigger => GamepadButton::LeftShoulder,
        RightTrigger => GamepadButton::RightShoulder,
        LeftThumb => GamepadButton::LeftStick,
        RightThumb => GamepadButton::RightStick,
        DPadLeft => GamepadButton::DPadLeft,
        DPadRight => GamepadButton::DPadRight,
        DPadUp => GamepadButton::DPadUp,
        DPadDown => GamepadButton::DPadDown,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use gilrs::Button;

    #[test]
    fn bumpers_are_buttons_and_triggers_are_axes_and_up_is_negative() {
        let code = Button::South.to_nec().unwrap();
        let events = [
            EventType::ButtonPressed(Button::LeftTrigger, code),
            EventType::ButtonPressed(Button::LeftTrigger2, code),
            EventType::ButtonChanged(Button::LeftTrigger2, 0.25, code),
            EventType::AxisChanged(gilrs::Axis::RightStickY, 0.5, code),
        ];
        let expected = [
            Some(Change::Button(GamepadButton::LeftShoulder, true)),
            None,
            Some(Change::Axis(Axis::LeftTrigger, 0.25)),
            Some(Change::Axis(Axis::RightY, -0.5)),
        ];
        assert_eq!(events.map(translate), expected);
    }
}
