//! Keeps events until an update is there to see them.

use super::{Button, Input, Place, State, Touch};
use crate::base::Screen;
use glam::Vec2;
use std::collections::VecDeque;
use std::sync::Arc;

/// Positions are in the window's physical pixels.
#[derive(Debug)]
pub(in crate::game) enum Event {
    /// The keyboard repeats a key by pressing it while it is held.
    Press(Button),
    Release(Button),
    Character(char),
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
    current: Input,
}

impl InputQueue {
    pub(in crate::game) fn current(&self) -> Input {
        self.current.clone()
    }

    pub(in crate::game) fn push(&mut self, mut event: Event) {
        use Event::{MouseMove, Touch, Wheel};
        if let MouseMove(value) | Wheel(value) | Touch(_, value) = &mut event {
            if !value.is_finite() {
                return;
            }
            // So that sums and scaled positions stay finite too.
            *value = value.clamp(Vec2::splat(-1e9), Vec2::splat(1e9));
        }
        self.events.push_back(event);
    }

    /// Forgets the last update's edges, and takes in the events for the next one.
    pub(in crate::game) fn begin_update(&mut self, screen: &Screen) {
        // This copies only if the game has kept the last snapshot.
        let state = Arc::make_mut(&mut self.current.0);
        state.forget_edges();
        while let Some(event) = self.events.pop_front_if(|event| !state.would_hide(event)) {
            state.apply(event);
        }
        let touches = state.touches.iter_mut().map(|touch| &mut touch.place);
        for place in touches.chain([&mut state.mouse]) {
            place.screen = screen.window_to_screen(place.window);
        }
    }
}

impl State {
    fn forget_edges(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.repeated.clear();
        self.text.clear();
        self.wheel = Vec2::ZERO;
        self.touches.retain(|touch| !touch.released);
        self.touches.iter_mut().for_each(|touch| touch.pressed = false);
    }

    /// Whether the event must wait for the next update, because this one could not tell it from an
    /// earlier one: the second press of a double click, say.
    fn would_hide(&self, event: &Event) -> bool {
        let released_again = |button| self.held.contains(button) && self.released.contains(button);
        match event {
            Event::Press(button) => self.pressed.contains(button) && !self.held.contains(button),
            Event::Release(button) => released_again(button),
            Event::FocusLost => self.held.iter().any(released_again),
            Event::Touch(id, _) => {
                self.touches.iter().any(|touch| touch.id == *id && touch.released)
            }
            // A click is seen where it happened, though the mouse has moved on.
            Event::MouseMove(_) => {
                self.pressed.iter().any(|button| matches!(button, Button::Mouse(_)))
            }
            _ => false,
        }
    }

    fn apply(&mut self, event: Event) {
        match event {
            Event::Press(button) => {
                if !self.held.contains(&button) {
                    self.held.push(button);
                    self.pressed.push(button);
                }
                self.repeated.push(button);
            }
            Event::Release(button) => {
                self.released.extend(self.held.extract_if(.., |held| *held == button));
            }
            Event::Character(character) if character.is_control() => {}
            Event::Character(character) => self.text.push(character),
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
                self.released.append(&mut self.held);
                self.touches.iter_mut().for_each(|touch| touch.released = true);
            }
        }
    }

    fn touch(&mut self, id: u64) -> Option<&mut Touch> {
        self.touches.iter_mut().find(|touch| touch.id == id)
    }
}
