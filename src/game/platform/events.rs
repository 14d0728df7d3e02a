//! Translates between winit's types and ours.

use super::keyboard::Keyboard;
use crate::base::Image;
use crate::game::input::{Event, InputQueue};
use crate::game::window::{Request, Window};
use crate::game::{Cursor, GameOptions, MouseButton};
use glam::{UVec2, Vec2, vec2};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size};
use winit::event::{Ime, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::window::{CursorIcon, Fullscreen, Icon, WindowAttributes};

/// Logical pixels of touchpad scrolling to a notch of the wheel. Browsers give a notch as about 100.
const NOTCH: f32 = if cfg!(target_arch = "wasm32") { 100.0 } else { 40.0 };

pub(super) fn attributes(options: &GameOptions) -> WindowAttributes {
    WindowAttributes::default()
        .with_title(&options.title)
        .with_inner_size(size(options.size, options.physical_pixels))
        .with_window_icon(options.icon.clone().and_then(icon))
        .with_resizable(options.resizable)
        .with_fullscreen(fullscreen(options.fullscreen))
        .with_active(options.focused)
}

/// Does to the real window what the game asked of `wanted`.
pub(super) fn fulfil(request: Request, wanted: &Window, window: &winit::window::Window) {
    match request {
        Request::Title => super::host::set_title(window, wanted.title()),
        Request::Size(_) if cfg!(target_arch = "wasm32") => {}
        Request::Size(units) => {
            // The caller reads the size back, in case no event follows.
            let _ = window.request_inner_size(size(units, wanted.unit() == 1.0));
        }
        Request::Icon(image) => window.set_window_icon(icon(image)),
        Request::Resizable => window.set_resizable(wanted.is_resizable()),
        Request::Fullscreen => window.set_fullscreen(fullscreen(wanted.is_fullscreen())),
        Request::Focus => window.focus_window(),
        Request::InputMethod => window.set_ime_allowed(wanted.input_method().is_some()),
        Request::Caret => {
            if let Some(caret) = wanted.caret_pixels() {
                let size = caret.size().max(Vec2::ONE);
                // X11 takes only a point, under which the choices are shown.
                let top = if is_x11(window) { caret.max.y } else { caret.min.y };
                window.set_ime_cursor_area(
                    PhysicalPosition::new(caret.min.x, top),
                    PhysicalSize::new(size.x, size.y),
                );
            }
        }
        Request::Cursor => {
            window.set_cursor_visible(wanted.cursor() != Cursor::Hidden);
            window.set_cursor(match wanted.cursor() {
                Cursor::Arrow | Cursor::Hidden => CursorIcon::Default,
                Cursor::Hand => CursorIcon::Pointer,
                Cursor::Text => CursorIcon::Text,
                Cursor::Crosshair => CursorIcon::Crosshair,
                Cursor::Move => CursorIcon::Move,
                Cursor::Wait => CursorIcon::Wait,
                Cursor::NotAllowed => CursorIcon::NotAllowed,
            });
        }
    }
}

fn is_x11(window: &winit::window::Window) -> bool {
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle::*};
    window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), Xlib(_) | Xcb(_)))
}

/// Turns winit's input events into ours.
#[derive(Default)]
pub(super) struct Translator {
    keyboard: Keyboard,
    /// The next turn of the wheel is only the release of the last one's button.
    wheel_echoes: bool,
}

impl Translator {
    /// On X11 some wheels are the buttons 4 to 7, and winit takes both their edges for notches. The raw
    /// event, which comes just before, tells which edge it is.
    #[cfg(target_os = "linux")]
    pub(super) fn note_raw(&mut self, event: &winit::event::DeviceEvent) {
        if let winit::event::DeviceEvent::Button { button: 4..=7, state } = event {
            self.wheel_echoes = !state.is_pressed();
        }
    }

    /// Queues the event if it is input.
    pub(super) fn queue(&mut self, event: WindowEvent, scale: f32, input: &mut InputQueue) {
        match event {
            // Synthetic presses are the keys that switched to this window, such as Alt and Tab.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.keyboard.queue(&event, input);
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.keyboard.set_modifiers(modifiers.state(), input);
            }
            WindowEvent::Ime(Ime::Commit(text)) => input.commit(&text),
            WindowEvent::Ime(Ime::Disabled) => input.commit(""),
            WindowEvent::Ime(Ime::Preedit(text, bytes)) => {
                let (start, end) = bytes.unwrap_or((text.len(), text.len()));
                input.push(Event::Compose(text, start..end));
            }
            WindowEvent::MouseInput { button, state, .. } => {
                let edge = if state.is_pressed() { Event::Press } else { Event::Release };
                if let Some(button) = mouse_button(button) {
                    input.push(edge(button.into()));
                }
            }
            // The last release was over another window.
            WindowEvent::CursorEntered { .. } => self.wheel_echoes = false,
            WindowEvent::MouseWheel { .. } if std::mem::take(&mut self.wheel_echoes) => {}
            WindowEvent::CursorMoved { position, .. } => {
                input.push(Event::MouseMove(point(position)))
            }
            WindowEvent::CursorLeft { .. } => input.push(Event::MouseLeave),
            WindowEvent::MouseWheel { delta, .. } => input.push(Event::Wheel(match delta {
                MouseScrollDelta::LineDelta(x, y) => vec2(x, y),
                MouseScrollDelta::PixelDelta(pixels) => point(pixels) / scale / NOTCH,
            })),
            WindowEvent::Touch(touch) => match touch.phase {
                TouchPhase::Started | TouchPhase::Moved => {
                    input.push(Event::Touch(touch.id, point(touch.location)))
                }
                TouchPhase::Ended | TouchPhase::Cancelled => input.push(Event::Lift(touch.id)),
            },
            _ => {}
        }
    }
}

fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    use winit::event::MouseButton::*;
    Some(match button {
        Left => MouseButton::Left,
        Right => MouseButton::Right,
        Middle => MouseButton::Middle,
        Back => MouseButton::Back,
        Forward => MouseButton::Forward,
        Other(_) => return None,
    })
}

fn point(position: PhysicalPosition<f64>) -> Vec2 {
    vec2(position.x as f32, position.y as f32)
}

fn size(size: UVec2, physical: bool) -> Size {
    if physical {
        PhysicalSize::new(size.x, size.y).into()
    } else {
        LogicalSize::new(size.x, size.y).into()
    }
}

fn icon(image: Image) -> Option<Icon> {
    let (width, height) = (image.width(), image.height());
    Icon::from_rgba(image.unpremultiplied().into_rgba(), width, height).ok()
}

fn fullscreen(enabled: bool) -> Option<Fullscreen> {
    enabled.then_some(Fullscreen::Borderless(None))
}
