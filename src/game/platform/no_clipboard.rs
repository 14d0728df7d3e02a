//! On a phone, what a game copies stays within the game.

use winit::window::Window;

pub(in crate::game) struct SystemClipboard;

impl SystemClipboard {
    pub(super) fn new(_: &std::sync::Arc<Window>) -> Self {
        Self
    }

    pub(in crate::game) fn get(&mut self) -> Option<String> {
        None
    }

    pub(in crate::game) fn set(&mut self, _: &str) {}
}
