//! A virtual resolution, and where it lands in a window.

use crate::base::Rect;
use glam::{Affine2, UVec2, Vec2, uvec2};

/// How a [`VirtualResolution`] fills a window of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScaleMode {
    /// Fills the window, and distorts the picture if its shape differs.
    Stretch,
    /// As large as fits without distortion, with bars on two sides.
    #[default]
    Fit,
    /// The largest whole scale that fits, with bars all round: for pixel art. In a window that is
    /// too small for scale 1 it is `Fit`, so that nothing is cut off.
    Integer,
    /// The scale of `Fit`, but the screen grows on one axis to fill the window.
    Expand,
}

/// The size that a game is drawn for, whatever the size of its window.
///
/// ```
/// # use spritebatch::{Rect, ScaleMode, VirtualResolution, uvec2, vec2};
/// let screen = VirtualResolution::new(320, 180, ScaleMode::Integer).screen(uvec2(1366, 768));
/// assert_eq!(screen.viewport(), Rect::new(43, 24, 1280, 720));
/// assert_eq!(screen.window_to_screen(vec2(83.0, 44.0)), vec2(10.0, 5.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VirtualResolution {
    size: UVec2,
    mode: ScaleMode,
}

impl VirtualResolution {
    /// A resolution in virtual pixels. A side of 0 counts as 1.
    pub const fn new(width: u32, height: u32, mode: ScaleMode) -> Self {
        Self { size: uvec2(width + (width == 0) as u32, height + (height == 0) as u32), mode }
    }

    /// The size in virtual pixels.
    pub fn size(self) -> UVec2 {
        self.size
    }

    /// How it fills a window.
    pub fn mode(self) -> ScaleMode {
        self.mode
    }

    /// Where it lands in a window or render target of this size, in physical pixels.
    pub fn screen(self, window: UVec2) -> Screen {
        let size = self.size.as_vec2();
        if window.min_element() == 0 {
            return Screen { viewport: Rect::default(), size, scale: Vec2::ONE };
        }
        let fit = (window.as_vec2() / size).min_element();
        let whole = (window / self.size).min_element();
        let covered = match self.mode {
            ScaleMode::Expand => {
                let screen = Screen::scaled(window, fit);
                // Division may leave the axis that fits a hair off its stated size.
                let fits = (screen.size - size).cmplt(size * 1e-6);
                return Screen { size: Vec2::select(fits, size, screen.size), ..screen };
            }
            ScaleMode::Stretch => window,
            ScaleMode::Integer if whole > 0 => self.size * whole,
            ScaleMode::Fit | ScaleMode::Integer => {
                (size * fit).round().as_uvec2().clamp(UVec2::ONE, window)
            }
        };
        let corner = (window - covered) / 2;
        let viewport = Rect::of_size(covered.x, covered.y).offset(corner.x as i32, corner.y as i32);
        Screen { viewport, size, scale: covered.as_vec2() / size }
    }
}

/// A virtual screen placed in a window: the one mapping that drawing and the mouse share.
///
/// Window coordinates are physical pixels, as wgpu and winit count them, so the display's scale
/// factor needs no further care.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    viewport: Rect,
    size: Vec2,
    scale: Vec2,
}

impl Screen {
    /// The whole window, with `scale` physical pixels to each unit. With the display's scale factor
    /// the units are logical pixels. A scale that is not from 10⁻¹² to 10¹² counts as 1.
    pub fn scaled(window: UVec2, scale: f32) -> Self {
        let scale = if (1e-12..=1e12).contains(&scale) { scale } else { 1.0 };
        let viewport = Rect::of_size(window.x, window.y);
        Self { viewport, size: viewport.size() / scale, scale: Vec2::splat(scale) }
    }

    /// The same screen in a target of its own, with a pixel to each unit.
    #[cfg(feature = "window")]
    pub(crate) fn unscaled(self) -> Self {
        let pixels = self.size.ceil().as_uvec2().max(UVec2::ONE);
        Self { viewport: Rect::of_size(pixels.x, pixels.y), scale: Vec2::ONE, ..self }
    }

    /// The part of the window that the screen covers. The rest is bars.
    pub fn viewport(&self) -> Rect {
        self.viewport
    }

    /// The size in virtual pixels. Under [`ScaleMode::Expand`] it depends on the window.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Physical pixels per virtual pixel, on each axis.
    pub fn scale(&self) -> Vec2 {
        self.scale
    }

    /// From virtual pixels to pixels from the corner of the [`viewport`](Self::viewport).
    pub fn transform(&self) -> Affine2 {
        Affine2::from_scale(self.scale)
    }

    /// The virtual pixel at this place in the window. Over a bar it is outside the screen.
    pub fn window_to_screen(&self, window_point: Vec2) -> Vec2 {
        (window_point - self.viewport.position()) / self.scale
    }

    /// Where a virtual pixel is in the window.
    pub fn screen_to_window(&self, screen_point: Vec2) -> Vec2 {
        screen_point * self.scale + self.viewport.position()
    }
}
