//! The browser's clipboard, which a page may read only as the player pastes.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{ClipboardEvent, Event, KeyboardEvent};
use winit::platform::web::WindowExtWebSys;
use winit::window::Window;

pub(in crate::game) struct SystemClipboard {
    /// Unless the game has copied something since.
    pasted: Rc<RefCell<Option<String>>>,
    _listeners: [Option<Listener>; 3],
}

impl SystemClipboard {
    pub(super) fn new(window: &Arc<Window>) -> Self {
        let pasted = Rc::<RefCell<_>>::default();
        let [before, after, pasting] = [(); 3].map(|()| window.clone());
        // winit cancels each key's default action, and that of these keys is the paste event.
        let allow = Listener::new("keydown", true, move |key: KeyboardEvent| {
            let is_latin = key.key().len() == 1;
            let is_v =
                if is_latin { key.key().eq_ignore_ascii_case("v") } else { key.code() == "KeyV" };
            let pastes = is_v && (key.ctrl_key() || key.meta_key())
                || key.shift_key() && key.key() == "Insert";
            before.set_prevent_default(!pastes);
        });
        let restore =
            Listener::new("keydown", false, move |_: Event| after.set_prevent_default(true));
        let kept = pasted.clone();
        let keep = Listener::new("paste", false, move |event: ClipboardEvent| {
            if pasting.has_focus() {
                kept.replace(
                    event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()),
                );
            }
        });
        Self { pasted, _listeners: [allow, restore, keep] }
    }

    pub(in crate::game) fn get(&mut self) -> Option<String> {
        self.pasted.borrow().clone()
    }

    pub(in crate::game) fn set(&mut self, text: &str) {
        self.pasted.take();
        // Only a secure page has a clipboard.
        if let Some(page) = web_sys::window().filter(web_sys::Window::is_secure_context) {
            let written = page.navigator().clipboard().write_text(text);
            // The browser may refuse, and then the text stays in the game.
            super::web::spawn(async { drop(wasm_bindgen_futures::JsFuture::from(written).await) });
        }
    }
}

/// Listens on the page until it is dropped.
struct Listener {
    name: &'static str,
    captures: bool,
    handler: Closure<dyn Fn(Event)>,
}

impl Listener {
    fn new<E: JsCast>(
        name: &'static str,
        captures: bool,
        handle: impl Fn(E) + 'static,
    ) -> Option<Self> {
        let handler = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            event.dyn_into().into_iter().for_each(&handle);
        });
        let function = handler.as_ref().unchecked_ref();
        web_sys::window()?
            .add_event_listener_with_callback_and_bool(name, function, captures)
            .ok()?;
        Some(Self { name, captures, handler })
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        if let Some(page) = web_sys::window() {
            let function = self.handler.as_ref().unchecked_ref();
            let _ = page.remove_event_listener_with_callback_and_bool(
                self.name,
                function,
                self.captures,
            );
        }
    }
}
