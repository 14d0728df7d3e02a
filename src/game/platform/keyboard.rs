//! Turns winit's key events into ours, and supplies those that a platform leaves out.

use crate::game::Key;
use crate::game::input::{Event, InputQueue};
use winit::event::KeyEvent;
use winit::keyboard::{ModifiersState, PhysicalKey};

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

    pub(super) fn queue(&mut self, event: &KeyEvent, input: &mut InputQueue) {
        if let PhysicalKey::Code(code) = event.physical_key
            && let Some(key) = Key::from_code(code)
        {
            self.queue_edge(key, event.state.is_pressed(), input);
        }
        // Windows gives AltGr as Control and Alt.
        let modifiers = self.modifiers;
        let is_shortcut = modifiers.super_key() || modifiers.control_key() && !modifiers.alt_key();
        if event.state.is_pressed() && !is_shortcut {
            #[cfg(target_os = "macos")]
            if let Some(text) = self.dead_keys.compose(event, modifiers) {
                return input.push_text(&text);
            }
            input.push_text(event.text.as_deref().unwrap_or_default());
        }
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
