//! Translates between winit's types and ours.

use crate::base::Image;
use crate::game::input::{Event, InputQueue};
use crate::game::window::{Request, Window};
use crate::game::{Button, Cursor, GameOptions, Key, MouseButton};
use glam::{UVec2, Vec2, vec2};
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize, Size};
use winit::event::{ElementState, Ime, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};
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
        Request::InputMethod(enabled) => window.set_ime_allowed(enabled),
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

/// Queues the event if it is input.
pub(super) fn queue(
    event: WindowEvent,
    modifiers: ModifiersState,
    scale: f32,
    input: &mut InputQueue,
) {
    let edge = |button: Button, state: ElementState| {
        if state.is_pressed() { Event::Press(button) } else { Event::Release(button) }
    };
    match event {
        // Synthetic presses are the keys that switched to this window, such as Alt and Tab.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
            if let PhysicalKey::Code(code) = event.physical_key
                && let Some(key) = Key::from_code(code)
            {
                input.push(edge(key.into(), event.state));
            }
            // Windows gives AltGr as Control and Alt.
            let shortcut = modifiers.super_key() || modifiers.control_key() && !modifiers.alt_key();
            if let Some(text) = event.text.filter(|_| event.state.is_pressed() && !shortcut) {
                text.chars().for_each(|character| input.push(Event::Character(character)));
            }
        }
        WindowEvent::Ime(Ime::Commit(text)) => {
            text.chars().for_each(|character| input.push(Event::Character(character)));
        }
        WindowEvent::MouseInput { button, state, .. } => {
            if let Some(button) = mouse_button(button) {
                input.push(edge(button.into(), state));
            }
        }
        WindowEvent::CursorMoved { position, .. } => input.push(Event::MouseMove(point(position))),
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
