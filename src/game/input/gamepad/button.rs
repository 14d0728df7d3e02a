//! The buttons of a gamepad.

use super::Axis;
use crate::game::Button;

macro_rules! buttons {
    ($($button:ident: $doc:literal,)*) => {
        /// A button of a gamepad, by its place on an Xbox one: XNA's `Buttons`.
        ///
        /// A trigger or a stick counts as pressed past half of its travel, which suits menus.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum GamepadButton {
            $(#[doc = $doc] $button,)*
        }

        impl GamepadButton {
            pub(super) const ALL: &[Self] = &[$(Self::$button),*];
        }
    };
}

buttons! {
    A: "The bottom one of the four under the right thumb.",
    B: "The right one of the four.",
    X: "The left one of the four.",
    Y: "The top one of the four.",
    Back: "Back, View or Select.",
    Start: "Start, Menu or Options.",
    Guide: "The maker's logo, which the system may keep for itself.",
    LeftShoulder: "The left bumper.",
    RightShoulder: "The right bumper.",
    LeftStick: "The left stick, clicked.",
    RightStick: "The right stick, clicked.",
    DPadLeft: "Left on the D-pad.",
    DPadRight: "Right on the D-pad.",
    DPadUp: "Up on the D-pad.",
    DPadDown: "Down on the D-pad.",
    LeftTrigger: "The left trigger, pulled.",
    RightTrigger: "The right trigger, pulled.",
    LeftStickLeft: "The left stick, pushed left.",
    LeftStickRight: "The left stick, pushed right.",
    LeftStickUp: "The left stick, pushed up.",
    LeftStickDown: "The left stick, pushed down.",
    RightStickLeft: "The right stick, pushed left.",
    RightStickRight: "The right stick, pushed right.",
    RightStickUp: "The right stick, pushed up.",
    RightStickDown: "The right stick, pushed down.",
}

impl GamepadButton {
    pub(super) fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The axis that presses it, if one does, and at which end.
    pub(super) fn axis(self) -> Option<(Axis, f32)> {
        Some(match self {
            Self::LeftTrigger => (Axis::LeftTrigger, 1.0),
            Self::RightTrigger => (Axis::RightTrigger, 1.0),
            Self::LeftStickLeft => (Axis::LeftX, -1.0),
            Self::LeftStickRight => (Axis::LeftX, 1.0),
            Self::LeftStickUp => (Axis::LeftY, -1.0),
            Self::LeftStickDown => (Axis::LeftY, 1.0),
            Self::RightStickLeft => (Axis::RightX, -1.0),
            Self::RightStickRight => (Axis::RightX, 1.0),
            Self::RightStickUp => (Axis::RightY, -1.0),
            Self::RightStickDown => (Axis::RightY, 1.0),
            _ => return None,
        })
    }
}

impl From<GamepadButton> for Button {
    fn from(button: GamepadButton) -> Self {
        Self::Gamepad(button)
    }
}
