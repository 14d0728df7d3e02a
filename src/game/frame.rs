//! One frame's drawing.

use super::Context;
use super::painter::{Painter, submit};
use crate::base::{Color, Rect, Result, Screen};
use crate::batch::Sprites;
use crate::gpu::attachments::Attachments;
use crate::gpu::{BatchOptions, RenderTarget};
use glam::Vec2;

/// What a game draws one frame on. Everything happens in the order of the calls, whatever its target.
///
/// The window starts each frame black. Its units are those of [`Window::screen`](crate::Window::screen):
/// virtual pixels if the game has a virtual resolution, and else logical ones.
#[derive(Debug)]
pub struct Frame<'a> {
    pub(super) context: &'a Context,
    pub(super) painter: &'a mut Painter,
    pub(super) backbuffer: &'a Attachments,
    pub(super) encoder: &'a mut wgpu::CommandEncoder,
}

impl<'a> Frame<'a> {
    /// The context, to read. It does not borrow the frame.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// The size of the screen, in the units that [`begin`](Self::begin) draws in.
    pub fn size(&self) -> Vec2 {
        self.context.screen_size()
    }

    /// Fills the screen with a colour, and clears any depth and stencil buffer. The bars around a
    /// virtual resolution stay black.
    pub fn clear(&mut self, color: Color) {
        let color = if self.context.overdraw { Color::BLACK } else { color };
        self.painter.clear_window(color, &self.context.window.target_info());
    }

    /// Starts drawing sprites on the window. The options' viewport and scissor are in the screen's
    /// units too.
    pub fn begin(&mut self, options: BatchOptions) -> Sprites<'_> {
        let options = in_window_pixels(options, &self.context.window.screen());
        self.painter.batch(None).begin(options)
    }

    /// Draws into a render target instead, in its own pixels.
    pub fn target(&mut self, target: &RenderTarget) -> FrameTarget<'_> {
        FrameTarget { painter: self.painter, target: target.clone() }
    }

    /// The frame's encoder, for wgpu passes of the game's own. They come after all that has been
    /// drawn so far, and before all that is drawn later.
    ///
    /// # Errors
    /// If what has been drawn so far cannot be, as in [`Renderer::prepare`](crate::Renderer::prepare).
    pub fn encoder(&mut self) -> Result<&mut wgpu::CommandEncoder> {
        self.hand_over()?;
        Ok(self.encoder)
    }

    /// Begins a wgpu pass of the game's own on the window, over what has been drawn so far. Its
    /// viewport is the screen, and [`Window::target_info`](crate::Window::target_info) describes it.
    ///
    /// # Errors
    /// As for [`encoder`](Self::encoder).
    pub fn begin_pass(&mut self) -> Result<wgpu::RenderPass<'_>> {
        self.hand_over()?;
        let mut pass = self.backbuffer.begin_pass(self.encoder, None);
        let viewport = self.context.window.screen().viewport();
        let (corner, size) = (viewport.position(), viewport.size());
        pass.set_viewport(corner.x, corner.y, size.x, size.y, 0.0, 1.0);
        Ok(pass)
    }

    /// The window's colour attachment for this frame, for a pass with other attachments than
    /// [`begin_pass`](Self::begin_pass) gives. It does not borrow the frame.
    pub fn view(&self) -> &'a wgpu::TextureView {
        &self.backbuffer.color
    }

    /// A write that the game makes for its own pass cannot be held, so it must find all that was
    /// drawn before it already submitted.
    fn hand_over(&mut self) -> Result<()> {
        self.flush()?;
        submit(self.context.gpu(), self.encoder);
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        let window = self.context.window.target_info().overdraw(self.context.overdraw);
        self.painter.flush(self.encoder, self.backbuffer, &window)
    }
}

/// A render target within a [`Frame`]. It keeps its contents until it is cleared.
#[derive(Debug)]
#[must_use]
pub struct FrameTarget<'a> {
    painter: &'a mut Painter,
    target: RenderTarget,
}

impl<'a> FrameTarget<'a> {
    /// Fills the target with a colour, and clears any depth and stencil buffer.
    pub fn clear(&mut self, color: Color) {
        self.painter.clear(Some(&self.target), color);
    }

    /// Starts drawing sprites into the target. To begin again, ask the frame for the target again.
    pub fn begin(self, options: BatchOptions) -> Sprites<'a> {
        self.painter.batch(Some(&self.target)).begin(options)
    }
}

fn in_window_pixels(mut options: BatchOptions, screen: &Screen) -> BatchOptions {
    let scale = screen.scale();
    if scale == Vec2::ONE {
        return options;
    }
    // Each edge is placed by itself, so that rectangles which touch still do. It goes where a quad's
    // edge would: to 1/256 of a pixel, and then to the first pixel whose centre is not before it.
    let edge = |corner: Vec2| ((corner * scale * 256.0).round() / 256.0 - 0.5).ceil().as_ivec2();
    let scaled =
        |rect: Rect| Rect::spanning(edge(rect.position()), edge(rect.position() + rect.size()));
    // A viewport has gained or lost part of a pixel, and what filled it must still fill it.
    let fitted = match options.viewport {
        Some(viewport) if viewport.width > 0 && viewport.height > 0 => {
            scaled(viewport).size().max(Vec2::ONE) / viewport.size()
        }
        _ => scale,
    };
    options.window_scale = fitted;
    options.viewport = options.viewport.map(scaled);
    options.scissor = options.scissor.map(scaled);
    options
}
