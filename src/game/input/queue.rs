//! Keeps events until an update is there to see them.

use super::{Button, Input, Key, KeyEvent, Place, State, Touch};
use crate::base::Screen;
use glam::Vec2;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

/// Positions are in the window's physical pixels.
#[derive(Debug)]
pub(in crate::game) enum Event {
    /// The keyboard repeats a key by pressing it while it is held.
    Press(Button),
    Release(Button),
    /// Comes before a press of this key, where the platform knows the layout.
    Meaning(Key, KeyEvent),
    Character(char),
    /// An input method's unfinished text, and the bytes of it that are selected.
    Compose(String, Range<usize>),
    MouseMove(Vec2),
    MouseLeave,
    Wheel(Vec2),
    /// A finger comes down, or moves.
    Touch(u64, Vec2),
    Lift(u64),
    FocusLost,
}

#[derive(Debug, Default)]
pub(in crate::game) struct InputQueue {
    events: VecDeque<Event>,
    /// How many of them the last update left.
    overdue: usize,
    current: Input,
    #[cfg(feature = "gamepad")]
    pub(in crate::game) gamepads: super::gamepad::GamepadQueue,
}

impl InputQueue {
    pub(in crate::game) fn current(&self) -> Input {
        self.current.clone()
    }

    pub(in crate::game) fn push(&mut self, mut event: Event) {
        use Event::{MouseMove, Touch, Wheel};
        #[cfg(feature = "gamepad")]
        if let Event::Press(Button::Gamepad(button)) | Event::Release(Button::Gamepad(button)) =
            event
        {
            let is_down = matches!(event, Event::Press(_));
            return self.gamepads.push(0, super::gamepad::Change::Button(button, is_down));
        }
        if let MouseMove(value) | Wheel(value) | Touch(_, value) = &mut event {
            if !value.is_finite() {
                return;
            }
            // So that sums and scaled positions stay finite too.
            *value = value.clamp(Vec2::splat(-1e9), Vec2::splat(1e9));
        }
        if !matches!(event, Event::Press(button) if self.is_surplus_repeat(button)) {
            self.events.push_back(event);
        }
    }

    pub(in crate::game) fn push_text(&mut self, text: &str) {
        let printable = text.chars().filter(|character| !character.is_control());
        self.events.extend(printable.map(Event::Character));
    }

    /// Ends any composition with this text.
    pub(in crate::game) fn commit(&mut self, text: &str) {
        // The characters come first, to stay with a key that was pressed for them.
        self.push_text(text);
        self.push(Event::Compose(String::new(), 0..0));
    }

    /// Each repeat takes an update. Where the keyboard repeats faster than the game updates, keeping
    /// them all would put input ever further behind.
    fn is_surplus_repeat(&self, button: Button) -> bool {
        let is_press = |event: &Event| matches!(event, Event::Press(other) if *other == button);
        let is_release = |event: &Event| match event {
            Event::Release(other) => *other == button,
            other => matches!(other, Event::FocusLost),
        };
        let overdue = self.events.range(..self.overdue).rposition(is_press);
        overdue.is_some_and(|at| !self.events.range(at..).any(is_release))
    }

    /// Forgets the last update's edges, and takes in the events for the next one.
    pub(in crate::game) fn begin_update(&mut self, screen: &Screen) {
        // This copies only if the game has kept the last snapshot.
        let state = Arc::make_mut(&mut self.current.0);
        state.forget_edges();
        while self.events.front().is_some_and(|event| !state.must_wait(event, self.events.get(1))) {
            self.events.pop_front().into_iter().for_each(|event| state.apply(event));
        }
        self.overdue = self.events.len();
        let touches = state.touches.iter_mut().map(|touch| &mut touch.place);
        for place in touches.chain([&mut state.mouse]) {
            place.screen = screen.window_to_screen(place.window);
        }
    }

    /// Follows [`begin_update`](Self::begin_update).
    #[cfg(feature = "gamepad")]
    pub(in crate::game) fn take_in_gamepads(
        &mut self,
        has_focus: bool,
        elapsed: std::time::Duration,
    ) {
        self.gamepads.begin_update(Arc::make_mut(&mut self.current.0), has_focus, elapsed);
    }
}

impl State {
    fn forget_edges(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.repeated.clear();
        self.text.clear();
        self.key_events.clear();
        self.wheel = Vec2::ZERO;
        self.touches.retain(|touch| !touch.released);
        self.touches.iter_mut().for_each(|touch| touch.pressed = false);
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Press(button) => {
                if !self.held.contains(&button) {
                    self.held.push(button);
                    self.pressed.push(button);
                }
                self.repeated.push(button);
                if let Button::Key(key) = button {
                    self.note_press(key);
                }
            }
            Event::Release(button) => self.release(|held| held == button),
            Event::Meaning(key, meaning) => self.meaning = Some((key, meaning)),
            Event::Character(character) => {
                self.text.push(character);
                self.key_events.push(KeyEvent::Character(character));
            }
            Event::Compose(text, bytes) => {
                let [start, end] = [bytes.start, bytes.end].map(|at| text.floor_char_boundary(at));
                self.composition = (text, start.min(end)..start.max(end));
            }
            Event::MouseMove(position) => (self.mouse.window, self.mouse_inside) = (position, true),
            Event::MouseLeave => self.mouse_inside = false,
            Event::Wheel(notches) => self.wheel += notches,
            Event::Touch(id, window) => match self.touch(id) {
                Some(touch) => touch.place.window = window,
                None => {
                    let place = Place { window, screen: window };
                    self.touches.push(Touch { id, place, pressed: true, released: false });
                }
            },
            Event::Lift(id) => self.touch(id).into_iter().for_each(|touch| touch.released = true),
            Event::FocusLost => {
                self.release(|_| true);
                self.composition = Default::default();
                self.touches.iter_mut().for_each(|touch| touch.released = true);
            }
        }
    }

    fn release(&mut self, is_released: impl Fn(Button) -> bool) {
        for button in self.held.extract_if(.., |held| is_released(*held)) {
            self.released.push(button);
            if let Button::Key(key) = button {
                self.key_events.push(KeyEvent::Release(key));
            }
        }
    }

    fn touch(&mut self, id: u64) -> Option<&mut Touch> {
        self.touches.iter_mut().find(|touch| touch.id == id)
    }
}
