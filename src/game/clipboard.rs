//! The clipboard as a game sees it.

use super::Context;
use super::platform::SystemClipboard;

#[derive(Default)]
pub(super) struct Clipboard {
    /// A headless run has none, so that it repeats, and leaves the real one alone.
    pub(super) system: Option<SystemClipboard>,
    /// What was last copied, which stands in where the system gives nothing.
    own: String,
}

impl std::fmt::Debug for Clipboard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Clipboard")
    }
}

impl Context {
    /// The clipboard's text, with `\n` for each line end, or "" if it holds something else.
    ///
    /// It may wait for another program, so call it only when the player pastes. A browser tells
    /// only what was last pasted into the game or copied from it, and a headless run has a
    /// clipboard of its own.
    pub fn clipboard(&mut self) -> String {
        let Clipboard { system, own } = &mut self.clipboard;
        let text = system.as_mut().and_then(SystemClipboard::get);
        text.as_ref().unwrap_or(own).replace("\r\n", "\n")
    }

    /// Puts text on the clipboard. A browser lets it leave the game only on a secure page, and just
    /// after a key press or a click.
    pub fn set_clipboard(&mut self, text: impl Into<String>) {
        let Clipboard { system, own } = &mut self.clipboard;
        *own = text.into();
        system.iter_mut().for_each(|system| system.set(own));
    }
}
