//! The winit side of the loop. `native` and `web` have the same functions, for what differs.

#[cfg(all(feature = "image", not(target_arch = "wasm32")))]
mod capture;
#[cfg_attr(target_arch = "wasm32", path = "web_clipboard.rs")]
#[cfg_attr(any(target_os = "android", target_os = "ios"), path = "no_clipboard.rs")]
mod clipboard;
mod events;
#[cfg(feature = "gamepad")]
mod gamepads;
mod keyboard;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod running;
mod surface;
#[cfg(all(test, target_os = "linux"))]
mod suspending;
mod swapchain;
#[cfg(target_arch = "wasm32")]
mod web;
#[cfg(target_os = "windows")]
mod windows;

#[cfg(not(target_arch = "wasm32"))]
use native as host;
#[cfg(target_arch = "wasm32")]
use web as host;

pub(super) use clipboard::SystemClipboard;

use super::{Context, Game, GameOptions, GameResult};
use crate::base::{Error, ErrorKind, Result};
use running::Running;
use std::sync::Arc;
use surface::Surface;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::WindowId;

type Build<G> = Box<dyn FnOnce(&mut Context) -> GameResult<G>>;

/// What reaches the loop from outside it.
enum Message {
    /// The device opens asynchronously.
    Opened(Box<Result<Surface>>),
    #[cfg(target_os = "windows")]
    Late,
}

struct App<G> {
    options: GameOptions,
    /// Until the window is opened.
    proxy: Option<EventLoopProxy<Message>>,
    #[cfg(target_os = "windows")]
    alarm: windows::Alarm,
    is_suspended: bool,
    build: Option<Build<G>>,
    running: Option<Running<G>>,
    error: Option<Error>,
}

pub(super) fn run<G: Game + 'static>(options: GameOptions, build: Build<G>) -> Result<()> {
    let event_loop = options.check().and_then(|()| host::event_loop(&options));
    #[cfg(target_arch = "wasm32")]
    let event_loop = event_loop.inspect_err(|error| web::show_error(&options, error));
    let event_loop = event_loop?;
    let app = App::new(options, event_loop.create_proxy(), build);
    host::run(event_loop, app)
}

impl<G: Game> App<G> {
    fn new(options: GameOptions, proxy: EventLoopProxy<Message>, build: Build<G>) -> Self {
        Self {
            options,
            #[cfg(target_os = "windows")]
            alarm: windows::Alarm::new(proxy.clone()),
            proxy: Some(proxy),
            is_suspended: false,
            build: Some(build),
            running: None,
            error: None,
        }
    }

    fn open(&self, event_loop: &ActiveEventLoop, proxy: EventLoopProxy<Message>) -> Result<()> {
        let attributes = host::attributes(&self.options, events::attributes(&self.options))?;
        let window = event_loop.create_window(attributes).map_err(window_error)?;
        #[cfg(target_os = "macos")]
        macos::close_on_quit(&window);
        let opening = Surface::open(event_loop.owned_display_handle(), Arc::new(window));
        host::spawn(async move {
            // It fails only if the loop has ended, and then nobody wants the device.
            let _ = proxy.send_event(Message::Opened(Box::new(opening.await)));
        });
        Ok(())
    }

    fn start(&mut self, event_loop: &ActiveEventLoop, surface: Result<Surface>) {
        let Some(build) = self.build.take() else { return };
        match surface.and_then(|surface| Running::start(&self.options, surface, build)) {
            Ok(running) if self.is_suspended => self.running.insert(running).set_suspended(true),
            Ok(running) => self.running = Some(running),
            Err(error) => self.end(event_loop, Some(error)),
        }
    }

    /// Acts on the running game, and ends the loop if that fails or the game exits.
    fn with(
        &mut self,
        event_loop: &ActiveEventLoop,
        act: impl FnOnce(&mut Running<G>) -> Result<()>,
    ) {
        let Some(running) = &mut self.running else { return };
        let result = act(running);
        #[cfg(target_os = "windows")]
        self.alarm.set(running.start + native::due(running));
        if result.is_err() || running.session.context.exiting {
            self.end(event_loop, result.err());
        }
    }

    fn end(&mut self, event_loop: &ActiveEventLoop, error: Option<Error>) {
        (self.running, self.build, self.error) = (None, None, error);
        #[cfg(target_arch = "wasm32")]
        self.error.iter().for_each(|error| web::show_error(&self.options, error));
        event_loop.exit();
    }
}

impl<G: Game> ApplicationHandler<Message> for App<G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.is_suspended = false;
        match self.proxy.take().map(|proxy| self.open(event_loop, proxy)) {
            Some(Ok(())) => {}
            Some(Err(error)) => self.end(event_loop, Some(error)),
            None => self.with(event_loop, |running| {
                running.set_suspended(false);
                Ok(())
            }),
        }
    }

    fn suspended(&mut self, _: &ActiveEventLoop) {
        self.is_suspended = true;
        self.running.iter_mut().for_each(|running| running.set_suspended(true));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, message: Message) {
        match message {
            Message::Opened(surface) => self.start(event_loop, *surface),
            #[cfg(target_os = "windows")]
            Message::Late => self.about_to_wait(event_loop),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with(event_loop, |running| match event {
            WindowEvent::RedrawRequested => host::redraw(running),
            event => {
                running.handle(event);
                Ok(())
            }
        });
    }

    #[cfg(target_os = "linux")]
    fn device_event(
        &mut self,
        _: &ActiveEventLoop,
        _: winit::event::DeviceId,
        event: winit::event::DeviceEvent,
    ) {
        self.running.iter_mut().for_each(|running| running.translator.note_raw(&event));
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with(event_loop, |running| native::wait(running, event_loop));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The game still runs only if the system is ending it, as macOS does from the Dock. It cannot
        // refuse, but it can save. It is dropped here, as a surface must not outlive its display.
        if let Some(mut running) = self.running.take()
            && cfg!(target_os = "macos")
        {
            running.session.request_close();
        }
    }
}

fn window_error(error: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Window, format!("the window failed: {error}"))
}
