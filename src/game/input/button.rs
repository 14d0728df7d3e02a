//! Keys and mouse buttons.

use winit::keyboard::KeyCode;

/// Declares each key once, with winit's name where that differs from ours.
macro_rules! keys {
    ($($key:ident $(= $code:ident)?),* $(,)?) => {
        /// A key, by its place on the keyboard.
        ///
        /// The names are a US keyboard's, so `W`, `A`, `S` and `D` lie together on every layout.
        /// For characters, use [`Input::text`](crate::Input::text).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The `", stringify!($key), "` key.")] $key,)*
        }

        impl Key {
            pub(crate) fn from_code(code: KeyCode) -> Option<Self> {
                match code {
                    $(keys!(@code $key $($code)?) => Some(Self::$key),)*
                    _ => None,
                }
            }
        }
    };
    (@code $key:ident) => { KeyCode::$key };
    (@code $key:ident $code:ident) => { KeyCode::$code };
}

keys! {
    A = KeyA, B = KeyB, C = KeyC, D = KeyD, E = KeyE, F = KeyF, G = KeyG, H = KeyH, I = KeyI,
    J = KeyJ, K = KeyK, L = KeyL, M = KeyM, N = KeyN, O = KeyO, P = KeyP, Q = KeyQ, R = KeyR,
    S = KeyS, T = KeyT, U = KeyU, V = KeyV, W = KeyW, X = KeyX, Y = KeyY, Z = KeyZ,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Left = ArrowLeft, Right = ArrowRight, Up = ArrowUp, Down = ArrowDown,
    Space, Enter, Escape, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown,
    ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, SuperLeft, SuperRight,
    CapsLock, NumLock, ScrollLock, PrintScreen, Pause, ContextMenu,
    Backquote, Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Comma, Period,
    Slash, IntlBackslash, IntlRo, IntlYen,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    F13, F14, F15, F16, F17, F18, F19, F20, F21, F22, F23, F24,
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
    NumpadEqual, NumpadComma,
}

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The secondary button.
    Right,
    /// The wheel, pressed.
    Middle,
    /// The side button that browsers take for "back".
    Back,
    /// The side button that browsers take for "forward".
    Forward,
}

/// A key, or a button of the mouse or a gamepad. Each converts into it, so a control can be bound to any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A button of any gamepad.
    #[cfg(feature = "gamepad")]
    Gamepad(super::gamepad::GamepadButton),
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}
