//! A running game, with or without a window: its updates and its draws.

use super::overlay::Overlay;
use super::painter::{Backbuffer, Painter};
use super::{Context, Frame, Game, GameResult};
use crate::gpu::compat;
use crate::sync::lock;
use crate::{Error, ErrorKind, GameTime, Gpu, Result, wgpu};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(super) struct Session<G> {
    pub(super) game: G,
    pub(super) context: Context,
    pub(super) health: Health,
    painter: Painter,
    overlay: Overlay,
    depth_stencil: Option<wgpu::TextureView>,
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
        Ok(Self { game, context, health, painter, overlay, depth_stencil: None, last_draw: None })
    }

    /// Runs the updates that `passed` is worth, and gives the time for the draw if one follows.
    pub(super) fn update(&mut self, passed: Duration) -> Result<Option<GameTime>> {
        let context = &mut self.context;
        context.clock.advance(passed);
        while !context.exiting
            && let Some(time) = context.clock.next_update()
        {
            context.input.begin_update(&context.window.screen());
            self.game.update(context, time).map_err(from_game)?;
        }
        self.health.check(context.gpu())?;
        Ok(context.clock.next_draw().filter(|_| !context.exiting))
    }

    /// Draws a frame into `color`, which is as large as the window. `now` is the wall time.
    pub(super) fn draw(
        &mut self,
        color: wgpu::TextureView,
        time: GameTime,
        now: Duration,
    ) -> Result<()> {
        self.time_frame(now);
        let backbuffer = Backbuffer { depth_stencil: self.depth_stencil(), color };
        let gpu = self.context.gpu();
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        self.painter.begin_frame();
        let mut frame = Frame {
            context: &self.context,
            painter: &mut self.painter,
            backbuffer: &backbuffer,
            encoder: &mut encoder,
        };
        let drawn =
            self.game.draw(&mut frame, time).map_err(from_game).and_then(|()| frame.flush());
        let stats = frame.painter.stats;
        let drawn = drawn.and_then(|()| {
            if self.context.overlay {
                self.overlay.draw(frame.painter.batch(None), &self.context, stats)?;
            }
            frame.flush()
        });
        // Submitted even after an error, since the renderer counts on what it has encoded.
        gpu.queue().submit([encoder.finish()]);
        self.health.check(gpu)?;
        self.context.stats = stats;
        drawn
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
            // A new rate is shown at once.
            let steady = interval < average * 2 && average / 2 < interval;
            self.context.frame_time =
                if steady { (average * 15 + interval) / 16 } else { interval };
        }
    }

    fn depth_stencil(&mut self) -> Option<wgpu::TextureView> {
        let format = self.context.window.target_info().depth_stencil_format()?;
        let [width, height] = self.context.window.physical_size().to_array();
        self.depth_stencil
            .take_if(|view| (view.texture().width(), view.texture().height()) != (width, height));
        let view = self.depth_stencil.get_or_insert_with(|| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
            let descriptor = compat::texture_descriptor(width, height, format, usage);
            self.context.gpu().device().create_texture(&descriptor).create_view(&Default::default())
        });
        Some(view.clone())
    }
}

/// The first failure of a device that we opened. Left to itself, wgpu would panic or say nothing.
#[derive(Clone, Default)]
pub(super) struct Health(Arc<Mutex<Option<String>>>);

impl Health {
    fn watch(gpu: &Gpu) -> Self {
        let health = Self::default();
        let (lost, failed) = (health.clone(), health.clone());
        gpu.device().set_device_lost_callback(move |reason, detail| {
            lost.lose(format!("{reason:?} {detail}").trim_end());
        });
        gpu.device().on_uncaptured_error(Arc::new(move |error| {
            lock(&failed.0).get_or_insert_with(|| format!("the graphics device failed: {error}"));
        }));
        health
    }

    /// Replaces any earlier failure, which the loss may have caused.
    pub(super) fn lose(&self, reason: &str) {
        *lock(&self.0) = Some(format!(
            "the graphics device was lost ({reason}): start the game again, and if it keeps \
             happening, update the driver"
        ));
    }

    pub(super) fn check(&self, gpu: &Gpu) -> Result<()> {
        // Polling is what runs the callbacks, and its own error adds nothing to theirs.
        let _ = gpu.device().poll(wgpu::PollType::Poll);
        lock(&self.0).as_ref().map_or(Ok(()), |message| Err(Error::new(ErrorKind::Device, message)))
    }
}

fn from_game(error: Box<dyn std::error::Error + Send + Sync>) -> Error {
    match error.downcast::<Error>() {
        Ok(ours) => *ours,
        Err(theirs) => Error::new(ErrorKind::Game, theirs.to_string()).caused_by(theirs),
    }
}
