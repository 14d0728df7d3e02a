//! Which events one update may see together.
//!
//! An update sees sets, and cannot tell what came first. So an event waits for the next update if a
//! game could take it in the wrong order. Keys that are down together wait for nothing, so that
//! play gets no later.

use super::{Button, Event, Key, State};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Changes what other buttons mean.
    Modifier,
    /// Its order shows in the text.
    Typing,
    /// Moves a caret or a choice: an arrow, a click or a shortcut.
    Moving,
    /// Acts on the text or the choice so far.
    Editing,
}

impl State {
    /// Whether `event`, which `next` follows, belongs to a later update than those taken so far.
    pub(super) fn must_wait(&self, event: &Event, next: Option<&Event>) -> bool {
        match *event {
            // A key stays with the character that it types.
            Event::Press(button) => {
                let types = matches!(next, Some(Event::Character(_)));
                self.press_must_wait(button) || (types && self.has_command())
            }
            Event::Release(button) => self.release_must_wait(button),
            Event::FocusLost => self.held.iter().any(|&button| self.release_must_wait(button)),
            Event::Character(_) | Event::Compose(..) => self.has_command(),
            // A click, a drop and a touch are seen where they happened.
            Event::MouseMove(_) | Event::MouseLeave => {
                self.pressed.iter().chain(&self.released).any(is_mouse)
            }
            Event::Touch(id, _) => {
                self.touches.iter().any(|touch| touch.id == id && (touch.pressed || touch.released))
            }
            Event::Meaning(..) | Event::Wheel(_) | Event::Lift(_) => false,
        }
    }

    fn press_must_wait(&self, button: Button) -> bool {
        let role = self.role(button);
        if role == Role::Modifier {
            let is_change = !self.held.contains(&button);
            return is_change && (self.pressed.contains(&button) || self.has_used_modifiers());
        }
        let follows = |&earlier: &Button| match (self.role(earlier), role) {
            (Role::Modifier, _) => false,
            (Role::Editing, _) | (_, Role::Editing) => true,
            (Role::Moving, _) | (_, Role::Moving) => !self.held.contains(&earlier),
            _ => false,
        };
        // A key that is held to walk goes on typing, which must not delay a shot.
        let only_repeats = self.pressed.is_empty() && !self.repeated.is_empty();
        let is_shot = only_repeats && is_mouse(&button);
        let follows_text = !self.text.is_empty() && !is_shot;
        self.repeated.contains(&button)
            || self.repeated.iter().any(follows)
            || (role != Role::Typing && follows_text)
    }

    fn release_must_wait(&self, button: Button) -> bool {
        let is_modifier = self.role(button) == Role::Modifier;
        self.held.contains(&button)
            && (self.released.contains(&button) || (is_modifier && self.has_used_modifiers()))
    }

    /// Whether text from now on belongs after something that the game has yet to act on.
    fn has_command(&self) -> bool {
        self.repeated
            .iter()
            .any(|&button| matches!(self.role(button), Role::Moving | Role::Editing))
    }

    /// Whether this update has something that must be seen with the modifiers as they now are.
    fn has_used_modifiers(&self) -> bool {
        self.pressed.iter().any(|&button| self.role(button) != Role::Modifier)
            || self.has_command()
            || self.released.iter().any(is_mouse)
            || self.wheel != glam::Vec2::ZERO
    }

    fn role(&self, button: Button) -> Role {
        use Key::*;
        let Button::Key(key) = button else { return Role::Moving };
        let is_held = |key: &Key| self.held.contains(&Button::Key(*key));
        match key {
            ShiftLeft | ShiftRight | ControlLeft | ControlRight => Role::Modifier,
            AltLeft | AltRight | SuperLeft | SuperRight => Role::Modifier,
            Backspace | Delete | Insert | Enter | NumpadEnter | Tab | Escape => Role::Editing,
            Left | Right | Up | Down | Home | End | PageUp | PageDown => Role::Moving,
            // Windows gives AltGr, which types, as Control and the right Alt.
            _ if is_held(&AltRight) => Role::Typing,
            _ if [ControlLeft, ControlRight, SuperLeft, SuperRight].iter().any(is_held) => {
                Role::Moving
            }
            _ => Role::Typing,
        }
    }
}

fn is_mouse(button: &Button) -> bool {
    matches!(button, Button::Mouse(_))
}
