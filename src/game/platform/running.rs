//! A game in a real window.

use super::surface::Surface;
use super::swapchain::{Settings, Swapchain};
use super::{Build, SystemClipboard, events, host};
use crate::base::{GameTime, Result};
use crate::game::schedule::Schedule;
use crate::game::session::Session;
use crate::game::window::{Request, Window};
use crate::game::{Context, Game, GameOptions};
use glam::{UVec2, uvec2};
use std::time::Duration;
use web_time::Instant;
use winit::event::WindowEvent;

pub(super) struct Running<G> {
    pub(super) session: Session<G>,
    pub(super) surface: Surface,
    pub(super) schedule: Schedule,
    pub(super) host: host::State,
    pub(super) start: Instant,
    /// The time for the draw that the last updates are waiting for.
    pub(super) pending: Option<GameTime>,
    pub(super) translator: events::Translator,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepads::Gamepads,
    occluded: bool,
    pub(super) suspended: bool,
    presented: bool,
}

impl<G: Game> Running<G> {
    pub(super) fn start(options: &GameOptions, surface: Surface, build: Build<G>) -> Result<Self> {
        let mut window = Window::new(options, surface.format());
        window.scale_factor = surface.window.scale_factor() as f32;
        window.focused = surface.window.has_focus();
        window.resized(surface.size());
        window.requests.push(Request::Cursor);
        let mut context = Context::new(surface.gpu.clone(), window, options.clock()?);
        context.clipboard.system = Some(SystemClipboard::new(&surface.window));
        #[cfg(feature = "gamepad")]
        let gamepads = super::gamepads::Gamepads::open(&mut context.input.gamepads);
        let session = Session::start(context, build)?;
        let host = host::State::new(&surface.window, &session.health);
        let mut running = Self {
            session,
            surface,
            schedule: Schedule::default(),
            host,
            start: Instant::now(),
            pending: None,
            translator: events::Translator::default(),
            #[cfg(feature = "gamepad")]
            gamepads,
            occluded: false,
            suspended: false,
            presented: false,
        };
        running.follow_requests();
        Ok(running)
    }

    pub(super) fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// Reads the clock and runs the updates that are due.
    pub(super) fn update(&mut self) -> Result<()> {
        let passed = self.schedule.read(self.now(), &self.session.context.clock);
        #[cfg(feature = "gamepad")]
        self.gamepads.read(&mut self.session.context.input.gamepads);
        self.pending = self.session.update(passed)?;
        #[cfg(feature = "gamepad")]
        self.gamepads.rumble(&self.session.context.input.gamepads);
        if std::mem::take(&mut self.session.context.time_was_reset) {
            self.schedule.restart(self.now());
        }
        self.follow_requests();
        self.pending.take_if(|_| !self.session.context.window.is_visible());
        match self.pending {
            Some(_) => self.schedule.await_redraw(),
            None => self.schedule.finish(false),
        }
        Ok(())
    }

    /// Draws the frame that is waiting, if there is one, and says whether it was presented.
    pub(super) fn draw(&mut self) -> Result<bool> {
        let Some(time) = self.pending.take() else { return Ok(false) };
        let window = &self.session.context.window;
        let size = if window.is_visible() { window.physical_size() } else { UVec2::ZERO };
        let vsync = window.vsync();
        let image = self.surface.next_image(Settings { size, vsync });
        // A lost device shows itself as a failed surface, so it is asked first.
        self.session.health.check(&self.surface.gpu)?;
        let image = image?;
        self.schedule.finish(image.is_some());
        let Some(image) = image else { return Ok(false) };
        self.session.context.window.resized(uvec2(image.texture.width(), image.texture.height()));
        self.paint(image.texture.create_view(&Default::default()), time)?;
        if vsync {
            // On Wayland this holds back the next redraw, so that a hidden window never blocks us.
            self.surface.window.pre_present_notify();
        }
        self.surface.gpu.queue().present(image);
        if !std::mem::replace(&mut self.presented, true) {
            // The first frame compiles pipelines, which is loading and not time to catch up on.
            self.schedule.restart(self.now());
        }
        Ok(true)
    }

    fn paint(&mut self, view: wgpu::TextureView, time: GameTime) -> Result<()> {
        let now = self.now();
        #[cfg(all(feature = "image", not(target_arch = "wasm32")))]
        if !self.session.context.screenshots.is_empty() {
            let capture = super::capture::Capture::new(&self.surface.gpu, view.texture())?;
            self.session.draw(capture.view(), time, now)?;
            let picture = capture.show_and_read(view)?;
            return self
                .session
                .context
                .screenshots
                .drain(..)
                .try_for_each(|path| picture.save(path));
        }
        self.session.draw(view, time, now)
    }

    pub(super) fn handle(&mut self, event: WindowEvent) {
        let context = &mut self.session.context;
        match event {
            WindowEvent::CloseRequested => self.session.request_close(),
            WindowEvent::Destroyed => context.exit(),
            WindowEvent::Resized(size) => {
                context.window.resized(self.surface.drawable(size));
                context.window.fullscreen = self.surface.window.fullscreen().is_some();
                self.check_visibility();
            }
            WindowEvent::ScaleFactorChanged { scale_factor, .. } => {
                context.window.scale_factor = scale_factor as f32;
            }
            WindowEvent::Focused(focused) => {
                context.set_focus(focused);
                self.check_visibility();
            }
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                self.check_visibility();
            }
            event => self.translator.queue(event, context.window.scale_factor, &mut context.input),
        }
    }

    /// A suspended program may not keep its surface or use the device, so the game pauses. The next
    /// draw makes another surface.
    pub(super) fn set_suspended(&mut self, suspended: bool) {
        self.suspended = suspended;
        self.surface.release();
        // The releases of what is held will never come.
        self.session.context.set_focus(!suspended && self.surface.window.has_focus());
        self.schedule.restart(self.now());
        self.check_visibility();
    }

    pub(super) fn check_visibility(&mut self) {
        let minimized = self.surface.window.is_minimized() == Some(true);
        let window = &mut self.session.context.window;
        window.hidden = self.occluded || self.suspended || minimized;
        window.needs_draw |= window.hidden;
    }

    fn follow_requests(&mut self) {
        let (wanted, window) = (&mut self.session.context.window, &self.surface.window);
        for request in std::mem::take(&mut wanted.requests) {
            let resizes = matches!(request, Request::Size(_));
            events::fulfil(request, wanted, window);
            if resizes {
                wanted.resized(self.surface.size());
            }
        }
    }
}
