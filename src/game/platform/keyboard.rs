//! Turns winit's key events into ours, and supplies those that a platform leaves out.

use crate::game::input::{Event, InputQueue};
use crate::game::{Key, KeyEvent, Modifiers};
use winit::keyboard::{Key as Logical, ModifiersState, NamedKey, PhysicalKey};

#[derive(Default)]
pub(super) struct Keyboard {
    modifiers: ModifiersState,
    print_screen_is_down: bool,
    #[cfg(target_os = "macos")]
    dead_keys: super::macos::DeadKeys,
}

impl Keyboard {
    pub(super) fn set_modifiers(&mut self, modifiers: ModifiersState, input: &mut InputQueue) {
        // While both Shifts are down, Windows does not report the release of the first.
        if self.modifiers.shift_key() && !modifiers.shift_key() {
            input.push(Event::Release(Key::ShiftLeft.into()));
            input.push(Event::Release(Key::ShiftRight.into()));
        }
        self.modifiers = modifiers;
    }

    pub(super) fn queue(&mut self, event: &winit::event::KeyEvent, input: &mut InputQueue) {
        let place = match event.physical_key {
            PhysicalKey::Code(code) => Key::from_code(code),
            PhysicalKey::Unidentified(_) => None,
        };
        if let Some(key) = place.or(editing_key(&event.logical_key)) {
            if event.state.is_pressed() {
                input.push(Event::Meaning(key, self.meaning(key, &event.logical_key)));
            }
            self.queue_edge(key, event.state.is_pressed(), input);
        }
        if event.state.is_pressed() && !self.held().make_shortcuts() {
            #[cfg(target_os = "macos")]
            if let Some(text) = self.dead_keys.compose(event, self.modifiers) {
                return input.push_text(&text);
            }
            input.push_text(event.text.as_deref().unwrap_or_default());
        }
    }

    fn held(&self) -> Modifiers {
        Modifiers {
            shift: self.modifiers.shift_key(),
            control: self.modifiers.control_key(),
            alt: self.modifiers.alt_key(),
            command: self.modifiers.super_key(),
        }
    }

    fn meaning(&self, key: Key, logical: &Logical) -> KeyEvent {
        let letter = match logical.to_text().and_then(|text| text.chars().next()) {
            Some(own) if own.is_ascii() => {
                Some(own.to_ascii_lowercase()).filter(char::is_ascii_lowercase)
            }
            _ => key.letter(),
        };
        KeyEvent::of_press(editing_key(logical).unwrap_or(key), letter, self.held())
    }

    fn queue_edge(&mut self, key: Key, is_down: bool, input: &mut InputQueue) {
        // Of Print Screen, Windows reports only the release.
        if key == Key::PrintScreen
            && !std::mem::replace(&mut self.print_screen_is_down, is_down)
            && !is_down
        {
            input.push(Event::Press(key.into()));
        }
        input.push(if is_down { Event::Press(key.into()) } else { Event::Release(key.into()) });
    }
}

/// The key that usually does what this one does in the layout, if that is to edit or to move.
fn editing_key(logical: &Logical) -> Option<Key> {
    let Logical::Named(named) = logical else { return None };
    Some(match named {
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::Insert => Key::Insert,
        NamedKey::Enter => Key::Enter,
        NamedKey::Tab => Key::Tab,
        NamedKey::Escape => Key::Escape,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Screen;
    use crate::game::Input;

    fn update(queue: &mut InputQueue) -> Input {
        queue.begin_update(&Screen::scaled(glam::UVec2::ONE, 1.0));
        queue.current()
    }

    #[test]
    fn neither_shift_sticks_when_only_one_release_is_reported() {
        let (mut keyboard, mut queue) = (Keyboard::default(), InputQueue::default());
        keyboard.set_modifiers(ModifiersState::SHIFT, &mut queue);
        keyboard.queue_edge(Key::ShiftLeft, true, &mut queue);
        keyboard.queue_edge(Key::ShiftRight, true, &mut queue);
        assert_eq!(update(&mut queue).held_buttons().len(), 2);
        keyboard.set_modifiers(ModifiersState::empty(), &mut queue);
        keyboard.queue_edge(Key::ShiftRight, false, &mut queue);
        let input = update(&mut queue);
        assert!(input.held_buttons().is_empty() && input.released(Key::ShiftLeft));
        assert!(!update(&mut queue).released(Key::ShiftRight));
    }

    #[test]
    fn a_shortcut_is_the_layouts_letter_unless_that_is_not_latin() {
        let mut keyboard = Keyboard { modifiers: ModifiersState::CONTROL, ..Keyboard::default() };
        let held = keyboard.held();
        let of = |keyboard: &Keyboard, key, text: &str| {
            keyboard.meaning(key, &Logical::Character(text.into()))
        };
        assert_eq!(of(&keyboard, Key::Q, "A"), KeyEvent::Shortcut('a', held));
        assert_eq!(of(&keyboard, Key::C, "\u{441}"), KeyEvent::Shortcut('c', held));
        assert_eq!(of(&keyboard, Key::Z, ";"), KeyEvent::Press(Key::Z, held));
        let backspace = keyboard.meaning(Key::CapsLock, &Logical::Named(NamedKey::Backspace));
        assert_eq!(backspace, KeyEvent::Press(Key::Backspace, held));
        keyboard.modifiers |= ModifiersState::ALT;
        assert_eq!(of(&keyboard, Key::E, "€"), KeyEvent::Press(Key::E, keyboard.held()));
    }

    #[test]
    fn print_screen_is_pressed_once_whether_or_not_its_press_is_reported() {
        let (mut keyboard, mut queue) = (Keyboard::default(), InputQueue::default());
        for edges in [&[false][..], &[true, false], &[false]] {
            edges.iter().for_each(|&down| keyboard.queue_edge(Key::PrintScreen, down, &mut queue));
            let input = update(&mut queue);
            assert!(input.pressed(Key::PrintScreen) && input.released(Key::PrintScreen));
            assert!(update(&mut queue).presses().is_empty());
        }
    }
}
