//! Gamepads, as one update sees them.

mod button;
mod queue;
#[cfg(not(target_arch = "wasm32"))]
mod scripted;

pub use button::GamepadButton;
pub(in crate::game) use queue::{Axis, Change, GamepadQueue};
#[cfg(not(target_arch = "wasm32"))]
pub use scripted::ScriptedGamepad;

use super::Input;
use glam::{Vec2, vec2};
use std::sync::Arc;

/// XInput's figures, which are XNA's.
const STICK_DEAD_ZONES: [f32; 2] = [7849.0 / 32768.0, 8689.0 / 32768.0];
const TRIGGER_DEAD_ZONE: f32 = 30.0 / 255.0;
/// Being plugged in has edges as a button does, so it is a bit among theirs.
const CONNECTED: u32 = 1 << 31;

impl Input {
    /// A player's gamepad, counted from 0: XNA's `GamePad.GetState`. One that is not connected is at
    /// rest. To ask about a button of any gamepad, give it to [`pressed`](Self::pressed) and the rest.
    pub fn gamepad(&self, index: usize) -> Gamepad {
        let found = self.0.gamepads.iter().find(|pad| pad.index == index);
        found.cloned().unwrap_or_else(|| Gamepad::at_rest(index))
    }

    /// The gamepads that are connected or have just been unplugged, by their indices.
    pub fn gamepads(&self) -> &[Gamepad] {
        &self.0.gamepads
    }
}

/// How much of a stick's travel counts as rest. What is left is stretched to run from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DeadZone {
    /// About a quarter in any direction, which keeps angles true. A stick's length is at most 1.
    #[default]
    Circular,
    /// As much on each axis alone, which favours straight lines. It is XNA's default.
    IndependentAxes,
    /// None, nor on the triggers.
    None,
}

/// One gamepad, as one update sees it: XNA's `GamePadState`.
///
/// Each edge reaches exactly one update, as a key's does. While the window lacks the focus, it is at
/// rest.
#[derive(Clone, Debug, PartialEq)]
pub struct Gamepad {
    index: usize,
    name: Option<Arc<str>>,
    held: u32,
    pressed: u32,
    released: u32,
    /// By [`Axis`].
    axes: [f32; 6],
    rumble: [f32; 2],
    dead_zone: DeadZone,
}

impl Gamepad {
    fn at_rest(index: usize) -> Self {
        let (name, held, pressed, released, axes, rumble, dead_zone) = Default::default();
        Self { index, name, held, pressed, released, axes, rumble, dead_zone }
    }

    /// Its player's number, from 0. A new gamepad gets the lowest that is free, and keeps it.
    pub fn index(&self) -> usize {
        self.index
    }

    /// What the system calls it, or "".
    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    /// Whether it is plugged in.
    pub fn is_connected(&self) -> bool {
        self.held & CONNECTED != 0
    }

    /// Whether it was plugged in since the last update, or was there when the game began.
    pub fn plugged_in(&self) -> bool {
        self.pressed & CONNECTED != 0
    }

    /// Whether it was unplugged since the last update, which releases everything.
    pub fn unplugged(&self) -> bool {
        self.released & CONNECTED != 0
    }

    /// Whether the button is down.
    pub fn held(&self, button: GamepadButton) -> bool {
        self.held & button.bit() != 0
    }

    /// Whether it went down since the last update.
    pub fn pressed(&self, button: GamepadButton) -> bool {
        self.pressed & button.bit() != 0
    }

    /// Whether it came up since the last update.
    pub fn released(&self, button: GamepadButton) -> bool {
        self.released & button.bit() != 0
    }

    /// The left stick, from -1 to 1 on each axis. As on the screen, y is positive downwards.
    pub fn left_stick(&self) -> Vec2 {
        self.stick([Axis::LeftX, Axis::LeftY], STICK_DEAD_ZONES[0])
    }

    /// The right stick, likewise.
    pub fn right_stick(&self) -> Vec2 {
        self.stick([Axis::RightX, Axis::RightY], STICK_DEAD_ZONES[1])
    }

    /// The D-pad as a stick: -1, 0 or 1 on each axis.
    pub fn dpad(&self) -> Vec2 {
        use GamepadButton::*;
        let axis = |less, more| f32::from(self.held(more)) - f32::from(self.held(less));
        vec2(axis(DPadLeft, DPadRight), axis(DPadUp, DPadDown))
    }

    /// How far the left trigger is pulled, from 0 to 1.
    pub fn left_trigger(&self) -> f32 {
        self.trigger(Axis::LeftTrigger)
    }

    /// How far the right trigger is pulled, from 0 to 1.
    pub fn right_trigger(&self) -> f32 {
        self.trigger(Axis::RightTrigger)
    }

    /// The same gamepad, read with another dead zone.
    #[must_use]
    pub fn with_dead_zone(&self, dead_zone: DeadZone) -> Self {
        Self { dead_zone, ..self.clone() }
    }

    /// How hard its low and its high motor have been [asked to run](crate::Context::rumble).
    pub fn rumble(&self) -> [f32; 2] {
        self.rumble
    }

    fn stick(&self, axes: [Axis; 2], dead: f32) -> Vec2 {
        let raw = Vec2::from(axes.map(|axis| self.axes[axis as usize]));
        match self.dead_zone {
            DeadZone::Circular => raw.normalize_or_zero() * beyond(raw.length(), dead),
            DeadZone::IndependentAxes => raw.map(|axis| beyond(axis.abs(), dead).copysign(axis)),
            DeadZone::None => raw,
        }
    }

    fn trigger(&self, axis: Axis) -> f32 {
        let dead = if self.dead_zone == DeadZone::None { 0.0 } else { TRIGGER_DEAD_ZONE };
        beyond(self.axes[axis as usize], dead)
    }
}

fn beyond(travel: f32, dead: f32) -> f32 {
    ((travel - dead) / (1.0 - dead)).clamp(0.0, 1.0)
}
