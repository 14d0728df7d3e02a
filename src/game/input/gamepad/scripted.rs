//! A gamepad that a test holds.

use super::{Axis, Change, GamepadButton, GamepadQueue};
use crate::game::{Game, Headless};
use glam::Vec2;

/// A gamepad of a [`Headless`] run. Using it plugs it in. Values are taken before any dead zone,
/// and one that is not finite is ignored.
#[derive(Debug)]
pub struct ScriptedGamepad<'a> {
    queue: &'a mut GamepadQueue,
    index: usize,
}

impl<G: Game> Headless<G> {
    /// A player's gamepad, counted from 0. [`press`](Self::press) works the first one's buttons too.
    pub fn gamepad(&mut self, index: usize) -> ScriptedGamepad<'_> {
        ScriptedGamepad { queue: &mut self.context_mut().input.gamepads, index }
    }
}

impl ScriptedGamepad<'_> {
    /// Plugs it in, under this name.
    pub fn plug_in(&mut self, name: &str) {
        self.send(Change::Name(name.into()));
    }

    /// Unplugs it.
    pub fn unplug(&mut self) {
        self.send(Change::Unplugged);
    }

    /// Presses a button, and holds it. That of a trigger or a stick moves it all the way.
    pub fn press(&mut self, button: GamepadButton) {
        self.send(Change::Button(button, true));
    }

    /// Releases a button.
    pub fn release(&mut self, button: GamepadButton) {
        self.send(Change::Button(button, false));
    }

    /// Presses and releases a button, between two updates.
    pub fn tap(&mut self, button: GamepadButton) {
        self.press(button);
        self.release(button);
    }

    /// Moves the left stick, and holds it there.
    pub fn set_left_stick(&mut self, position: Vec2) {
        self.send(Change::Axis(Axis::LeftX, position.x));
        self.send(Change::Axis(Axis::LeftY, position.y));
    }

    /// Moves the right stick, and holds it there.
    pub fn set_right_stick(&mut self, position: Vec2) {
        self.send(Change::Axis(Axis::RightX, position.x));
        self.send(Change::Axis(Axis::RightY, position.y));
    }

    /// Pulls the left trigger this far.
    pub fn set_left_trigger(&mut self, travel: f32) {
        self.send(Change::Axis(Axis::LeftTrigger, travel));
    }

    /// Pulls the right trigger this far.
    pub fn set_right_trigger(&mut self, travel: f32) {
        self.send(Change::Axis(Axis::RightTrigger, travel));
    }

    fn send(&mut self, change: Change) {
        self.queue.push(self.index, change);
    }
}
