//! The keyboard, mouse and touches, as one update sees them.

mod button;
#[cfg(feature = "gamepad")]
pub(super) mod gamepad;
mod order;
mod queue;
mod typing;

pub use button::{Button, Key, MouseButton};
pub(super) use queue::{Event, InputQueue};
pub use typing::{KeyEvent, Modifiers};

use glam::Vec2;
use std::ops::Range;
use std::sync::Arc;

/// The keyboard, mouse and touches, as one update sees them.
///
/// Each press, release, character and turn of the wheel is seen by exactly one update, however many
/// a frame has. Those whose order matters, such as Backspace and a letter, go to separate updates.
/// A tap between two updates is both [`pressed`](Self::pressed) and [`released`](Self::released),
/// and never [`held`](Self::held). A draw sees the last update's input again, so act on presses in
/// `update`.
#[derive(Clone, Debug, Default)]
pub struct Input(Arc<State>);

#[derive(Clone, Debug, Default)]
struct State {
    held: Vec<Button>,
    pressed: Vec<Button>,
    released: Vec<Button>,
    repeated: Vec<Button>,
    text: String,
    key_events: Vec<KeyEvent>,
    /// What the next press of this key means.
    meaning: Option<(Key, KeyEvent)>,
    composition: (String, Range<usize>),
    wheel: Vec2,
    mouse: Place,
    mouse_inside: bool,
    touches: Vec<Touch>,
    #[cfg(feature = "gamepad")]
    gamepads: Vec<gamepad::Gamepad>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Place {
    window: Vec2,
    screen: Vec2,
}

impl Input {
    /// Whether the key or button is down.
    pub fn held(&self, button: impl Into<Button>) -> bool {
        self.0.held.contains(&button.into())
    }

    /// -1 while only the first is held, 1 while only the second is, and otherwise 0.
    pub fn axis(&self, negative: impl Into<Button>, positive: impl Into<Button>) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// Everything that is down: XNA's `GetPressedKeys`.
    pub fn held_buttons(&self) -> &[Button] {
        &self.0.held
    }

    /// Whether it went down since the last update.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.0.pressed.contains(&button.into())
    }

    /// Whether it came up since the last update. Losing focus releases everything.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.0.released.contains(&button.into())
    }

    /// Whether the key was pressed, or the keyboard repeated it: for menus and Backspace.
    pub fn repeated(&self, key: Key) -> bool {
        self.0.repeated.contains(&key.into())
    }

    /// Everything that went down since the last update, in order: for "press any key" and for
    /// binding controls.
    pub fn presses(&self) -> &[Button] {
        &self.0.pressed
    }

    /// What was typed since the last update, in the player's layout, without control characters.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// All that the keyboard did since the last update, in order and with its modifiers: what a
    /// text field acts on.
    pub fn key_events(&self) -> &[KeyEvent] {
        &self.0.key_events
    }

    /// The text that an [input method](crate::Window::set_input_method) is still composing, or "".
    /// Show it underlined at the caret. When it is finished, it arrives as characters.
    pub fn composition(&self) -> &str {
        &self.0.composition.0
    }

    /// The bytes of the [`composition`](Self::composition) that are being worked on. If there are
    /// none, it is the caret's place.
    pub fn composition_selection(&self) -> Range<usize> {
        self.0.composition.1.clone()
    }

    /// Where the mouse last was, in the units that the game draws in.
    pub fn mouse_position(&self) -> Vec2 {
        self.0.mouse.screen
    }

    /// Where the mouse last was, in physical pixels from the window's corner.
    pub fn mouse_window_position(&self) -> Vec2 {
        self.0.mouse.window
    }

    /// Whether the mouse is over the window.
    pub fn is_mouse_inside(&self) -> bool {
        self.0.mouse_inside
    }

    /// How many notches the wheel turned since the last update: y is positive away from the player,
    /// and x to the left. A touchpad gives fractions.
    pub fn wheel(&self) -> Vec2 {
        self.0.wheel
    }

    /// The fingers that are down or have just been lifted, oldest first.
    pub fn touches(&self) -> &[Touch] {
        &self.0.touches
    }
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    id: u64,
    place: Place,
    pressed: bool,
    released: bool,
}

impl Touch {
    /// The same from press to release. It may be used again later.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Where it is, in the units that the game draws in.
    pub fn position(&self) -> Vec2 {
        self.place.screen
    }

    /// Where it is, in physical pixels from the window's corner.
    pub fn window_position(&self) -> Vec2 {
        self.place.window
    }

    /// Whether it came down since the last update.
    pub fn pressed(&self) -> bool {
        self.pressed
    }

    /// Whether it was lifted, or taken over by the system, so that the next update will not have it.
    pub fn released(&self) -> bool {
        self.released
    }
}
