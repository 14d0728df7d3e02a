//! What a game can reach while it runs.

use super::clipboard::Clipboard;
use super::input::{Event, Input, InputQueue};
use super::window::Window;
use crate::base::{Clock, Result, Timing};
use crate::gpu::Gpu;
use crate::render::Stats;
use glam::Vec2;
use std::time::Duration;

/// What a game can reach while it runs: the device, input, the window and the loop's settings.
#[derive(Debug)]
pub struct Context {
    gpu: Gpu,
    pub(super) window: Window,
    pub(super) input: InputQueue,
    pub(super) clipboard: Clipboard,
    pub(super) clock: Clock,
    pub(super) stats: Stats,
    pub(super) frame_time: Duration,
    pub(super) overlay: bool,
    pub(super) overdraw: bool,
    pub(super) draw_suppressed: bool,
    pub(super) time_was_reset: bool,
    pub(super) exiting: bool,
    pub(super) releasing_memory: bool,
    #[cfg(feature = "image")]
    pub(super) screenshots: Vec<std::path::PathBuf>,
}

impl Context {
    pub(super) fn new(gpu: Gpu, window: Window, clock: Clock) -> Self {
        Self {
            gpu,
            window,
            input: InputQueue::default(),
            clipboard: Clipboard::default(),
            clock,
            stats: Stats::default(),
            frame_time: Duration::ZERO,
            overlay: false,
            overdraw: false,
            draw_suppressed: false,
            time_was_reset: false,
            exiting: false,
            releasing_memory: false,
            #[cfg(feature = "image")]
            screenshots: Vec::new(),
        }
    }

    /// The device, for loading textures and for wgpu calls of the game's own.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// The keyboard, mouse and touches as this update sees them. It is a cheap snapshot, and does
    /// not borrow the context.
    pub fn input(&self) -> Input {
        self.input.current()
    }

    /// The size of the screen in the units that the game draws in, as `Frame::size` gives it.
    pub fn screen_size(&self) -> Vec2 {
        self.window.screen().size()
    }

    /// The window.
    pub fn window(&self) -> &Window {
        &self.window
    }

    /// The window, to change.
    pub fn window_mut(&mut self) -> &mut Window {
        &mut self.window
    }

    /// Ends the game when this update returns. No more updates or draws follow.
    pub fn exit(&mut self) {
        self.exiting = true;
    }

    /// How updates and draws follow the wall clock.
    pub fn timing(&self) -> Timing {
        self.clock.timing()
    }

    /// Changes the timing. A change clears "running slowly".
    pub fn set_timing(&mut self, timing: Timing) {
        self.clock.set_timing(timing);
    }

    /// The length of a fixed step.
    pub fn target_elapsed_time(&self) -> Duration {
        self.clock.target_elapsed_time()
    }

    /// Changes the step, from the next update on. A change clears "running slowly".
    ///
    /// # Errors
    /// If the step is under 0.1 ms or over 60 s.
    pub fn set_target_elapsed_time(&mut self, step: Duration) -> Result<()> {
        self.clock.set_target_elapsed_time(step)
    }

    /// Skips the next draw, and leaves the last picture on the screen. A window that has lost its
    /// picture, by being covered or resized, is drawn all the same.
    pub fn suppress_draw(&mut self) {
        self.draw_suppressed = true;
    }

    /// Forgets the wall time that has passed up to the end of this update, so that the game does
    /// not catch up on it. Call it in an update that loads a level.
    pub fn reset_elapsed_time(&mut self) {
        self.clock.reset_elapsed_time();
        self.time_was_reset = true;
    }

    /// Gives back, before the next draw, the memory that is kept for the largest frame so far.
    pub fn release_memory(&mut self) {
        self.releasing_memory = true;
    }

    /// What the last frame drew, over all its targets and without the overlay.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The wall time from one draw to the next, averaged over about 16 frames.
    pub fn frame_time(&self) -> Duration {
        self.frame_time
    }

    /// Whether the overlay is shown.
    pub fn overlay(&self) -> bool {
        self.overlay
    }

    /// Shows a line over the top of the window, with the frame time, the sprites, the pixels, the
    /// draw calls and why batches broke.
    pub fn set_overlay(&mut self, shown: bool) {
        self.overlay = shown;
    }

    /// Whether the window shows overdraw.
    pub fn overdraw(&self) -> bool {
        self.overdraw
    }

    /// Shows how often each of the window's pixels is drawn, in place of the picture. The colours are
    /// those of [`TargetInfo::overdraw`](crate::TargetInfo::overdraw).
    pub fn set_overdraw(&mut self, shown: bool) {
        self.overdraw = shown;
    }

    /// Saves the next frame that is drawn to a file, as [`Image::save`](crate::Image::save) does. A
    /// browser offers it as a PNG download. A file that cannot be written ends the game with an
    /// error.
    #[cfg(feature = "image")]
    pub fn screenshot(&mut self, path: impl Into<std::path::PathBuf>) {
        let path = path.into();
        if !self.screenshots.contains(&path) {
            self.screenshots.push(path);
        }
    }

    pub(super) fn set_focus(&mut self, focused: bool) {
        self.window.focused = focused;
        if !focused {
            self.input.push(Event::FocusLost);
        }
    }
}
