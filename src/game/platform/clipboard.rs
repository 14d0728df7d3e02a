//! The desktop's clipboard.

use winit::window::Window;

/// It is opened when it is first used, since on X11 that takes a connection and a thread.
pub(in crate::game) struct SystemClipboard(Option<arboard::Clipboard>);

impl SystemClipboard {
    pub(super) fn new(_: &std::sync::Arc<Window>) -> Self {
        Self(None)
    }

    /// `None` if there is no clipboard to be had.
    pub(in crate::game) fn get(&mut self) -> Option<String> {
        Some(self.open()?.get_text().unwrap_or_default())
    }

    pub(in crate::game) fn set(&mut self, text: &str) {
        // Another program may hold it for a moment, which is no reason to end a game.
        self.open().and_then(|clipboard| clipboard.set_text(text).ok());
    }

    fn open(&mut self) -> Option<&mut arboard::Clipboard> {
        self.0 = self.0.take().or_else(|| arboard::Clipboard::new().ok());
        self.0.as_mut()
    }
}
