//! The window as a game sees it: plain data, which the platform follows after each update.

use super::GameOptions;
use crate::base::{Bounds, Error, Image, Result, Screen, VirtualResolution};
use crate::gpu::attachments::DEPTH_STENCIL;
use crate::gpu::{ColorSpace, TargetInfo, Texture};
use glam::{UVec2, uvec2};

const MAX_ICON_SIDE: u32 = 512;
const MAX_TITLE_CHARS: usize = 512;

/// The look of the mouse cursor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cursor {
    /// The usual arrow.
    #[default]
    Arrow,
    /// None, for a game that draws its own.
    Hidden,
    /// A pointing hand.
    Hand,
    /// An I-beam.
    Text,
    /// A crosshair.
    Crosshair,
    /// Arrows in four directions.
    Move,
    /// An hourglass or a spinner.
    Wait,
    /// A "no entry" sign.
    NotAllowed,
}

/// Something that the game has asked of the real window.
#[derive(Debug, PartialEq)]
pub(super) enum Request {
    Title,
    Size(UVec2),
    Icon(Image),
    Resizable,
    Fullscreen,
    Cursor,
    Focus,
    InputMethod,
    Caret,
}

/// The game's window, or the stand-in for it in a headless run.
///
/// A change reaches the real window after the frame's updates. Setting what is already set costs
/// nothing.
#[derive(Debug)]
pub struct Window {
    title: String,
    resizable: bool,
    vsync: bool,
    cursor: Cursor,
    /// The caret in the game's units, and in the window's pixels.
    input_method: Option<[Bounds; 2]>,
    resolution: Option<VirtualResolution>,
    pub(super) pixel_art: bool,
    pub(super) low_resolution: bool,
    pub(super) live_reload: bool,
    physical_pixels: bool,
    depth_stencil: bool,
    format: wgpu::TextureFormat,
    /// The last size that was not empty, so that a game never divides by zero.
    size: UVec2,
    pub(super) empty: bool,
    pub(super) hidden: bool,
    /// The screen may lack the game's picture, so the next draw cannot be suppressed.
    pub(super) needs_draw: bool,
    pub(super) scale_factor: f32,
    pub(super) focused: bool,
    pub(super) fullscreen: bool,
    pub(super) requests: Vec<Request>,
}

impl Window {
    pub(super) fn new(options: &GameOptions, format: wgpu::TextureFormat) -> Self {
        Self {
            title: options.title.clone(),
            resizable: options.resizable,
            vsync: options.vsync,
            cursor: options.cursor,
            input_method: None,
            resolution: options.resolution,
            pixel_art: options.pixel_art,
            low_resolution: options.low_resolution,
            live_reload: options.live_reload,
            physical_pixels: options.physical_pixels,
            depth_stencil: options.depth_stencil,
            format,
            size: options.size,
            empty: false,
            hidden: false,
            needs_draw: false,
            scale_factor: 1.0,
            focused: options.focused,
            fullscreen: options.fullscreen,
            requests: Vec::new(),
        }
    }

    /// The text in the title bar.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Sets the title. Control characters become spaces, and it is cut to 512 characters.
    pub fn set_title(&mut self, title: impl AsRef<str>) {
        if title.as_ref() != self.title {
            self.title = plain_title(title.as_ref());
            self.request(Request::Title);
        }
    }

    /// The size of the inside in the display's own pixels. A minimised window keeps its last size.
    /// To lay out a game, use [`screen`](Self::screen).
    pub fn physical_size(&self) -> UVec2 {
        self.size
    }

    /// Asks for a size, in the units of [`GameOptions::size`]. The desktop may give another, and in
    /// a browser the page decides.
    ///
    /// # Errors
    /// If a side is 0 or above 16,384.
    pub fn set_size(&mut self, width: u32, height: u32) -> Result<()> {
        check_size(uvec2(width, height))?;
        self.request(Request::Size(uvec2(width, height)));
        Ok(())
    }

    /// The display's own pixels to each logical pixel: 2 on a Retina display. It changes when the
    /// window moves to another display.
    pub fn scale_factor(&self) -> f32 {
        self.scale_factor
    }

    /// The units that the game draws in, their size, and where they lie in the window.
    pub fn screen(&self) -> Screen {
        match self.resolution {
            Some(resolution) => resolution.screen(self.size),
            None => Screen::scaled(self.size, self.unit()),
        }
    }

    /// Changes the virtual resolution, or drops it.
    pub fn set_resolution(&mut self, resolution: Option<VirtualResolution>) {
        self.resolution = resolution;
    }

    /// Sets the icon on Windows and X11.
    ///
    /// # Errors
    /// If a side is above 512.
    pub fn set_icon(&mut self, icon: Image) -> Result<()> {
        check_icon(&icon)?;
        self.request(Request::Icon(icon));
        Ok(())
    }

    /// Whether the player can resize the window.
    pub fn is_resizable(&self) -> bool {
        self.resizable
    }

    /// Lets the player resize the window, or not.
    pub fn set_resizable(&mut self, resizable: bool) {
        if std::mem::replace(&mut self.resizable, resizable) != resizable {
            self.request(Request::Resizable);
        }
    }

    /// Whether the window covers its display.
    pub fn is_fullscreen(&self) -> bool {
        self.fullscreen
    }

    /// Covers the display without changing its mode, or goes back. A browser allows it only just
    /// after a key press or a click.
    pub fn set_fullscreen(&mut self, fullscreen: bool) {
        if std::mem::replace(&mut self.fullscreen, fullscreen) != fullscreen {
            self.request(Request::Fullscreen);
        }
    }

    /// Whether a frame waits for the display's refresh.
    pub fn vsync(&self) -> bool {
        self.vsync
    }

    /// Turns vsync on or off. A browser always has it.
    pub fn set_vsync(&mut self, vsync: bool) {
        self.vsync = vsync;
    }

    /// The mouse cursor over the window.
    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    /// Changes the mouse cursor, or hides it.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        if std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.request(Request::Cursor);
        }
    }

    /// Whether the window has the keyboard: XNA's `IsActive`.
    pub fn is_focused(&self) -> bool {
        self.focused
    }

    /// Asks for the keyboard. The desktop may refuse.
    pub fn request_focus(&mut self) {
        self.request(Request::Focus);
    }

    /// The caret that an input method was last given, or `None` while it is off.
    pub fn input_method(&self) -> Option<Bounds> {
        self.input_method.map(|[caret, _]| caret)
    }

    /// Lets an input method, as for Chinese or Japanese, [compose](crate::Input::composition) text.
    /// It shows its choices beside `caret`, which is in the units that the game draws in. It takes
    /// key presses for itself, so give `None` while no text field is in use.
    pub fn set_input_method(&mut self, caret: Option<Bounds>) {
        let screen = self.screen();
        // X11 counts in 16 bits. These comparisons also replace a NaN.
        let pixel = |point| {
            screen.screen_to_window(point).map(|at| if at > 0.0 { at.min(16_384.0) } else { 0.0 })
        };
        let wanted =
            caret.map(|caret| [caret, Bounds { min: pixel(caret.min), max: pixel(caret.max) }]);
        let (was_on, before) = (self.input_method.is_some(), self.caret_pixels());
        self.input_method = wanted;
        if was_on != caret.is_some() {
            self.request(Request::InputMethod);
        }
        if before != self.caret_pixels() {
            self.request(Request::Caret);
        }
    }

    pub(super) fn caret_pixels(&self) -> Option<Bounds> {
        self.input_method.map(|[_, pixels]| pixels)
    }

    /// False while the window is known to be minimised or covered, and so is not drawn.
    pub fn is_visible(&self) -> bool {
        !(self.hidden || self.empty)
    }

    /// Describes the passes that draw on the screen, for a game's own pipelines. The formats never
    /// change while it runs.
    pub fn target_info(&self) -> TargetInfo {
        let (mut info, pixels) = (self.surface_info(), self.drawn_screen().viewport());
        if self.low_resolution {
            (info.format, info.color_space) = (Texture::FORMAT, ColorSpace::Gamma);
            (info.rect, info.viewport, info.scissor) = (pixels, pixels, pixels);
        }
        info
    }

    /// The same for the real window, which a screen of low resolution is enlarged onto.
    pub(super) fn surface_info(&self) -> TargetInfo {
        let info = TargetInfo::new(self.format, self.size.x, self.size.y);
        let info = info.viewport(self.screen().viewport());
        if self.depth_stencil { info.depth_stencil(DEPTH_STENCIL) } else { info }
    }

    /// Where the screen lies in what the game draws on.
    pub(super) fn drawn_screen(&self) -> Screen {
        if self.low_resolution { self.screen().unscaled() } else { self.screen() }
    }

    /// Physical pixels to each unit of [`GameOptions::size`].
    pub(super) fn unit(&self) -> f32 {
        if self.physical_pixels { 1.0 } else { self.scale_factor }
    }

    pub(super) fn resized(&mut self, size: UVec2) {
        self.needs_draw |= size != self.size;
        self.empty = size.min_element() == 0;
        if !self.empty {
            self.size = size;
        }
    }

    fn request(&mut self, request: Request) {
        let kind = std::mem::discriminant(&request);
        self.requests.retain(|earlier| std::mem::discriminant(earlier) != kind);
        self.requests.push(request);
    }
}

/// X11 cannot take a NUL, nor Wayland a message above 4 KB.
pub(super) fn plain_title(title: &str) -> String {
    title.chars().take(MAX_TITLE_CHARS).map(|c| if c.is_control() { ' ' } else { c }).collect()
}

pub(super) fn check_size(size: UVec2) -> Result<()> {
    Image::check_size(size.x, size.y).map(drop).map_err(|error| error.at("the window"))
}

pub(super) fn check_icon(icon: &Image) -> Result<()> {
    let (width, height) = (icon.width(), icon.height());
    if width.max(height) > MAX_ICON_SIDE {
        return Err(Error::too_large(format!(
            "the {width}x{height} icon is above the limit of {MAX_ICON_SIDE} a side: scale it down"
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_input_method_is_told_the_carets_pixels_when_they_change() {
        let mut window = Window::new(&GameOptions::new(""), Texture::FORMAT);
        let mut ask = |scale, caret| {
            window.scale_factor = scale;
            window.set_input_method(caret);
            (std::mem::take(&mut window.requests), window.caret_pixels())
        };
        let (caret, doubled) =
            (Some(Bounds::new(5.0, 6.0, 1.0, 8.0)), Bounds::new(10.0, 12.0, 2.0, 16.0));
        assert_eq!(ask(1.0, caret), (vec![Request::InputMethod, Request::Caret], caret));
        assert_eq!(ask(1.0, caret).0, []);
        assert_eq!(ask(2.0, caret), (vec![Request::Caret], Some(doubled)));
        let odd = ask(2.0, Some(Bounds::new(f32::NAN, 1e30, 0.0, 0.0))).1;
        assert_eq!(odd, Some(Bounds::new(0.0, 16_384.0, 0.0, 0.0)));
    }
}
