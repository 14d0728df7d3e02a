//! The keyboard as a text field needs it: events in order, and what they mean.

use super::{Button, Key, State};

/// One thing that the keyboard did. [`Input::key_events`](crate::Input::key_events) lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KeyEvent {
    /// A character was typed, or an input method finished it. It is never a control character.
    Character(char),
    /// A key went down or repeated. One that edits or moves is named by what it does in the player's
    /// layout, so the number pad's 7 may be `Home`.
    Press(Key, Modifiers),
    /// In place of a press: a letter with Control or Command, as in `Shortcut('c', _)` for copying.
    /// It is the lower-case letter in the player's layout, or the US one where that is not Latin.
    Shortcut(char, Modifiers),
    /// A key came up, or the window lost the keyboard while it was down.
    Release(Key),
}

/// The modifier keys that were down with a [`KeyEvent`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Modifiers {
    /// Either Shift.
    pub shift: bool,
    /// Either Control.
    pub control: bool,
    /// Either Alt, which a Mac calls Option.
    pub alt: bool,
    /// A Mac's Command, or the Windows key.
    pub command: bool,
}

impl Modifiers {
    /// Whether a letter is a shortcut, and types nothing. Windows gives AltGr as Control and Alt.
    pub(in crate::game) fn make_shortcuts(self) -> bool {
        self.command || self.control && !self.alt
    }
}

impl KeyEvent {
    /// What it means that a key went down. `letter` is the Latin one that it has in the layout.
    pub(in crate::game) fn of_press(key: Key, letter: Option<char>, modifiers: Modifiers) -> Self {
        match letter {
            Some(letter) if modifiers.make_shortcuts() => Self::Shortcut(letter, modifiers),
            _ => Self::Press(key, modifiers),
        }
    }
}

impl Key {
    /// Its letter on a US keyboard.
    pub(in crate::game) fn letter(self) -> Option<char> {
        ('a'..='z').nth((self as usize).checked_sub(Self::A as usize)?)
    }
}

impl State {
    /// Lists a press, as the platform explained it or else as a US keyboard would.
    pub(super) fn note_press(&mut self, key: Key) {
        use Key::*;
        let is_held =
            |keys: [Key; 2]| keys.iter().any(|&key| self.held.contains(&Button::Key(key)));
        let modifiers = Modifiers {
            shift: is_held([ShiftLeft, ShiftRight]),
            control: is_held([ControlLeft, ControlRight]),
            alt: is_held([AltLeft, AltRight]),
            command: is_held([SuperLeft, SuperRight]),
        };
        let told = self.meaning.take().filter(|&(of, _)| of == key).map(|(_, meaning)| meaning);
        self.key_events.push(told.unwrap_or(KeyEvent::of_press(key, key.letter(), modifiers)));
    }
}
