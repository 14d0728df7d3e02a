//! How a game starts.

use super::window::{self, Cursor};
use crate::base::{Clock, Image, Result, ScaleMode, Timing, VirtualResolution};
use glam::{UVec2, uvec2};
use std::time::Duration;

/// How a game starts. Most of it can be changed later, through [`Context`](crate::Context) and
/// [`Window`](crate::Window).
#[derive(Clone, Debug)]
#[must_use]
pub struct GameOptions {
    pub(super) title: String,
    pub(super) size: UVec2,
    pub(super) physical_pixels: bool,
    pub(super) resolution: Option<VirtualResolution>,
    pub(super) pixel_art: bool,
    pub(super) low_resolution: bool,
    has_size: bool,
    pub(super) icon: Option<Image>,
    pub(super) resizable: bool,
    pub(super) fullscreen: bool,
    pub(super) vsync: bool,
    pub(super) cursor: Cursor,
    pub(super) focused: bool,
    pub(super) depth_stencil: bool,
    pub(super) element: Option<String>,
    #[cfg(target_os = "android")]
    pub(super) android_app: Option<winit::platform::android::activity::AndroidApp>,
    pub(super) live_reload: bool,
    timing: Timing,
    step: Duration,
}

impl GameOptions {
    /// A resizable window of 800x480 with vsync, and a fixed step of 1/60 s.
    pub fn new(title: impl AsRef<str>) -> Self {
        Self {
            title: window::plain_title(title.as_ref()),
            size: uvec2(800, 480),
            physical_pixels: false,
            resolution: None,
            pixel_art: false,
            low_resolution: false,
            has_size: false,
            icon: None,
            resizable: true,
            fullscreen: false,
            vsync: true,
            cursor: Cursor::Arrow,
            focused: true,
            depth_stencil: false,
            element: None,
            #[cfg(target_os = "android")]
            android_app: None,
            live_reload: cfg!(debug_assertions),
            timing: Timing::Fixed,
            step: Clock::DEFAULT_STEP,
        }
    }

    /// The size of the window's inside, from 1 to 16,384 logical pixels a side.
    pub fn size(mut self, width: u32, height: u32) -> Self {
        (self.size, self.has_size) = (uvec2(width, height), true);
        self
    }

    /// Ignores the display's scale: the window's size and the units of drawing are the display's
    /// own pixels, as in XNA. Otherwise they are logical pixels, and look alike on every display.
    pub fn physical_pixels(mut self, physical: bool) -> Self {
        self.physical_pixels = physical;
        self
    }

    /// Draws, and reads the mouse, in a virtual resolution that is scaled to the window.
    pub fn resolution(mut self, resolution: VirtualResolution) -> Self {
        self.resolution = Some(resolution);
        self
    }

    /// For pixel art that is drawn for a screen of this size. It fits the window with crisp sprites,
    /// text and shapes, and things still move by less than a pixel of the art.
    ///
    /// It sets the [`resolution`](Self::resolution), which may be set again, and the sampler of every
    /// `begin` that has none of its own. Unless a [`size`](Self::size) is given, the window starts
    /// at the largest whole scale within 1280x720.
    pub fn pixel_art(mut self, width: u32, height: u32) -> Self {
        let resolution = VirtualResolution::new(width, height, ScaleMode::Fit);
        if !self.has_size {
            self.size =
                resolution.size() * (uvec2(1280, 720) / resolution.size()).min_element().max(1);
        }
        self.pixel_art = true;
        self.resolution(resolution)
    }

    /// Draws with one real pixel to each unit, and enlarges the result. Then nothing turns or moves
    /// by less than a pixel of the [art](Self::pixel_art), and shapes have hard edges.
    pub fn low_resolution(mut self, low: bool) -> Self {
        self.low_resolution = low;
        self
    }

    /// The window's icon on Windows and X11, in straight alpha and at most 512 pixels a side.
    pub fn icon(mut self, icon: Image) -> Self {
        self.icon = Some(icon);
        self
    }

    /// Whether the player can resize the window.
    pub fn resizable(mut self, resizable: bool) -> Self {
        self.resizable = resizable;
        self
    }

    /// Whether the window covers its display.
    pub fn fullscreen(mut self, fullscreen: bool) -> Self {
        self.fullscreen = fullscreen;
        self
    }

    /// Whether a frame waits for the display's refresh.
    pub fn vsync(mut self, vsync: bool) -> Self {
        self.vsync = vsync;
        self
    }

    /// The mouse cursor over the window.
    pub fn cursor(mut self, cursor: Cursor) -> Self {
        self.cursor = cursor;
        self
    }

    /// Whether the window asks for the keyboard when it opens. By default it does.
    pub fn focused(mut self, focused: bool) -> Self {
        self.focused = focused;
        self
    }

    /// Gives the window a depth and stencil buffer.
    pub fn depth_stencil(mut self, enabled: bool) -> Self {
        self.depth_stencil = enabled;
        self
    }

    /// In a browser, fills the element with this `id` instead of the whole page.
    pub fn element(mut self, id: impl Into<String>) -> Self {
        self.element = Some(id.into());
        self
    }

    /// On Android, what `android_main` was given. The game cannot start without it.
    #[cfg(target_os = "android")]
    pub fn android_app(mut self, app: winit::platform::android::activity::AndroidApp) -> Self {
        self.android_app = Some(app);
        self
    }

    /// Whether files that [`Assets`](crate::Assets) loaded are reloaded when they are saved, with any
    /// error shown over the game. By default they are in a debug build, and not in a release.
    pub fn live_reload(mut self, enabled: bool) -> Self {
        self.live_reload = enabled;
        self
    }

    /// How updates and draws follow the wall clock.
    pub fn timing(mut self, timing: Timing) -> Self {
        self.timing = timing;
        self
    }

    /// The length of a fixed step, from 0.1 ms to 60 s.
    pub fn target_elapsed_time(mut self, step: Duration) -> Self {
        self.step = step;
        self
    }

    pub(super) fn clock(&self) -> Result<Clock> {
        let mut clock = Clock::new();
        clock.set_timing(self.timing);
        clock.set_target_elapsed_time(self.step)?;
        Ok(clock)
    }

    /// Refuses bad options before a window flashes up.
    pub(super) fn check(&self) -> Result<()> {
        window::check_size(self.size)?;
        self.icon.as_ref().map_or(Ok(()), window::check_icon)?;
        self.clock().map(drop)
    }
}
