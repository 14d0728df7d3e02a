//! What winit leaves undone on macOS. The system's calls for it have no safe form.
#![expect(unsafe_code, reason = "it calls AppKit and Carbon")]

use objc2::sel;
use objc2_app_kit::{NSApplication, NSView};
use objc2_foundation::MainThreadMarker;
use std::ffi::c_void;
use winit::event::KeyEvent;
use winit::keyboard::{Key, ModifiersState, NamedKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

/// Makes Quit in the menu close the window, which the game may refuse, instead of ending the process.
pub(super) fn close_on_quit(window: &Window) -> Option<()> {
    let application = NSApplication::sharedApplication(MainThreadMarker::new()?);
    let RawWindowHandle::AppKit(handle) = window.window_handle().ok()?.as_raw() else {
        return None;
    };
    // SAFETY: this is the main thread, and the handle is an `NSView` while `window` lives. A window
    // answers `performClose:`, and a menu item holds its target weakly.
    unsafe {
        let window = handle.ns_view.cast::<NSView>().as_ref().window()?;
        let menu = application.mainMenu()?.itemAtIndex(0)?.submenu()?;
        let mut items = (0..menu.numberOfItems()).filter_map(|index| menu.itemAtIndex(index));
        let quit = items.find(|item| item.action() == Some(sel!(terminate:)))?;
        quit.setTarget(Some(&window));
        quit.setAction(Some(sel!(performClose:)));
    }
    Some(())
}

/// Joins an accent to the letter after it. winit does that only through the input method, which
/// would take a game's keys.
#[derive(Default)]
pub(super) struct DeadKeys {
    /// The layout's own record of the accent that is waiting, or 0.
    state: u32,
}

impl DeadKeys {
    /// The text of a press that starts or ends an accented letter, and `None` for any other.
    pub(super) fn compose(
        &mut self,
        event: &KeyEvent,
        modifiers: ModifiersState,
    ) -> Option<String> {
        // A dead key has no characters of its own.
        let was_waiting = self.state != 0;
        if !was_waiting && event.text_with_all_modifiers().is_some() {
            return None;
        }
        let is_modifier = matches!(
            event.logical_key,
            Key::Named(
                NamedKey::Shift
                    | NamedKey::Alt
                    | NamedKey::Control
                    | NamedKey::Super
                    | NamedKey::CapsLock
            )
        );
        let code = event.physical_key.to_scancode().filter(|_| !is_modifier)?;
        let text = self.translate(code as u16, modifiers)?;
        if !text.is_empty() {
            // The layout leaves a trace of a finished accent there.
            self.state = 0;
        }
        (was_waiting || self.state != 0).then_some(text)
    }

    fn translate(&mut self, code: u16, modifiers: ModifiersState) -> Option<String> {
        const KEY_DOWN: u16 = 0;
        const SHIFT: u32 = 0x200;
        const CAPS_LOCK: u32 = 0x400;
        const OPTION: u32 = 0x800;
        let flags = if modifiers.shift_key() { SHIFT } else { 0 }
            | if modifiers.alt_key() { OPTION } else { 0 };
        let (mut text, mut length) = ([0; 8], 0);
        // SAFETY: winit delivers keys on the main thread, which these calls need. The layout's bytes
        // belong to `source`, which is released after their last use, and both are checked for
        // null. At most `text.len()` units are written.
        let translated = unsafe {
            let source = TISCopyCurrentKeyboardLayoutInputSource();
            if source.is_null() {
                return None;
            }
            let layout = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
            let translated = !layout.is_null()
                && UCKeyTranslate(
                    CFDataGetBytePtr(layout),
                    code,
                    KEY_DOWN,
                    (flags | GetCurrentKeyModifiers() & CAPS_LOCK) >> 8,
                    LMGetKbdType().into(),
                    0,
                    &mut self.state,
                    text.len(),
                    &mut length,
                    text.as_mut_ptr(),
                ) == 0;
            CFRelease(source);
            translated
        };
        text.get(..length).filter(|_| translated).map(String::from_utf16_lossy)
    }
}

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn GetCurrentKeyModifiers() -> u32;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        code: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: *mut u32,
        capacity: usize,
        length: *mut usize,
        text: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}
