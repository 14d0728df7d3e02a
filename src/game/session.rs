//! A running game, with or without a window: its updates and its draws.

use super::health::Health;
use super::overlay::Overlay;
use super::painter::Painter;
use super::reloading::Reloading;
use super::{Context, Frame, Game, GameResult};
use crate::base::{Error, ErrorKind, GameTime, Result};
use crate::gpu::attachments::{self, Attachments};
use crate::gpu::{BatchOptions, Blend, RenderTarget, RenderTargetOptions, Sampler};
use glam::Vec2;
use std::time::Duration;

pub(super) struct Session<G> {
    pub(super) game: G,
    pub(super) context: Context,
    pub(super) health: Health,
    painter: Painter,
    overlay: Overlay,
    reloading: Reloading,
    depth_stencil: Option<wgpu::TextureView>,
    small: Option<RenderTarget>,
    last_draw: Option<Duration>,
}

impl<G: Game> Session<G> {
    pub(super) fn start(
        mut context: Context,
        build: impl FnOnce(&mut Context) -> GameResult<G>,
    ) -> Result<Self> {
        let health = Health::watch(context.gpu());
        let painter = Painter::new(context.gpu())?;
        let game = build(&mut context).map_err(from_game)?;
        let overlay = Overlay::default();
        Ok(Self {
            game,
            context,
            health,
            painter,
            overlay,
            reloading: Reloading::default(),
            depth_stencil: None,
            small: None,
            last_draw: None,
        })
    }

    /// Runs the updates that `passed` is worth, and gives the time for the draw if one follows.
    pub(super) fn update(&mut self, passed: Duration) -> Result<Option<GameTime>> {
        let context = &mut self.context;
        if context.window.live_reload && !context.exiting {
            self.reloading.update(&mut self.game, context, passed);
        }
        context.clock.advance(passed);
        while !context.exiting
            && let Some(time) = context.clock.next_update()
        {
            context.input.begin_update(&context.window.screen());
            #[cfg(feature = "gamepad")]
            context.input.take_in_gamepads(context.window.focused, time.elapsed());
            self.game.update(context, time).map_err(from_game)?;
        }
        // A submit is the one call that finds a lost device without panicking.
        context.gpu().queue().submit([]);
        self.health.check(context.gpu())?;
        let time = context.clock.next_draw().filter(|_| !context.exiting);
        if time.is_some() {
            // It stays set until a draw happens, so one that is skipped is made up for.
            context.window.needs_draw |= !std::mem::take(&mut context.draw_suppressed);
        }
        Ok(time.filter(|_| context.window.needs_draw))
    }

    /// Draws a frame into `color`, which is as large as the window. `now` is the wall time.
    pub(super) fn draw(
        &mut self,
        color: wgpu::TextureView,
        time: GameTime,
        now: Duration,
    ) -> Result<()> {
        self.time_frame(now);
        self.context.window.needs_draw = false;
        if std::mem::take(&mut self.context.releasing_memory) {
            self.painter.release_memory();
        }
        let gpu = &self.context.gpu().clone();
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        self.painter.begin_frame();
        let drawn = self.paint(color, time, &mut encoder);
        self.painter.end_frame();
        // Submitted even after an error, since the renderer counts on what it has encoded.
        gpu.queue().submit([encoder.finish()]);
        if drawn.as_ref().is_err_and(|error| error.kind() == ErrorKind::Device) {
            // wgpu reports a lost device, and why, only once the work in flight has ended.
            let _ = gpu.poll(wgpu::PollType::wait_indefinitely());
        }
        self.health.check(gpu)?;
        drawn
    }

    fn paint(
        &mut self,
        color: wgpu::TextureView,
        time: GameTime,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Result<()> {
        let small = self.small_screen()?;
        let depth_stencil = if small.is_none() { self.depth_stencil()? } else { None };
        let window = Attachments { depth_stencil, multisampled: None, color };
        let backbuffer = small.as_ref().map_or(&window, |small| &small.attachments);
        let mut frame = Frame::new(&self.context, &mut self.painter, backbuffer, encoder);
        let drawn =
            self.game.draw(&mut frame, time).map_err(from_game).and_then(|()| frame.flush());
        let stats = self.painter.stats;
        self.context.stats = stats;
        drawn?;

        let mut info = self.context.window.surface_info();
        if let Some(small) = &small {
            info.depth_stencil = None;
            self.painter.start_window();
            let screen = self.context.window.screen();
            let options = BatchOptions::new().sampler(Sampler::SHARP_CLAMP).blend(Blend::OPAQUE);
            self.painter
                .batch(None)
                .begin(options.transform(screen.transform()))
                .draw(small, Vec2::ZERO);
        }
        if self.context.overlay {
            self.overlay.draw(self.painter.batch(None), &self.context, stats)?;
        }
        if !self.reloading.errors.is_empty() {
            self.overlay.draw_errors(
                self.painter.batch(None),
                &self.context,
                &self.reloading.errors,
            )?;
        }
        self.painter.flush(encoder, &window, &info)
    }

    /// What a game of low resolution draws on.
    fn small_screen(&mut self) -> Result<Option<RenderTarget>> {
        let (window, info) = (&self.context.window, self.context.window.target_info());
        self.small.take_if(|small| small.rect() != info.rect);
        if window.low_resolution && self.small.is_none() {
            let options = RenderTargetOptions::new().depth_stencil(info.depth_stencil.is_some());
            let [width, height] = info.rect.size().as_uvec2().to_array();
            self.small =
                Some(RenderTarget::with_options(self.context.gpu(), width, height, options)?);
        }
        Ok(self.small.clone())
    }

    /// Asks the game whether the window may close, and if so ends it.
    pub(super) fn request_close(&mut self) {
        if self.game.may_close(&mut self.context) {
            self.context.exit();
        }
    }

    fn time_frame(&mut self, now: Duration) {
        if let Some(last) = self.last_draw.replace(now) {
            let (average, interval) = (self.context.frame_time, now.saturating_sub(last));
            let interval = interval.min(Duration::from_hours(24));
            // A new rate is shown at once.
            let steady = interval < average * 2 && average / 2 < interval;
            self.context.frame_time =
                if steady { (average * 15 + interval) / 16 } else { interval };
        }
    }

    fn depth_stencil(&mut self) -> Result<Option<wgpu::TextureView>> {
        let Some(format) = self.context.window.target_info().depth_stencil_format() else {
            return Ok(None);
        };
        let [width, height] = self.context.window.physical_size().to_array();
        self.depth_stencil
            .take_if(|view| (view.texture().width(), view.texture().height()) != (width, height));
        if self.depth_stencil.is_none() {
            let view = attachments::create(self.context.gpu(), [width, height], format, 1)?;
            self.depth_stencil = Some(view);
        }
        Ok(self.depth_stencil.clone())
    }
}

fn from_game(error: Box<dyn std::error::Error>) -> Error {
    let theirs = match error.downcast::<Error>() {
        Ok(ours) => return *ours,
        Err(theirs) => theirs,
    };
    // Ours can cross threads and theirs may not, so only its words are kept.
    let mut message = theirs.to_string();
    for cause in std::iter::successors(theirs.source(), |cause| cause.source()).take(16) {
        let cause = cause.to_string();
        if !message.contains(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    Error::new(ErrorKind::Game, message)
}
