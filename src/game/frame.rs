//! One frame's drawing.

use super::Context;
use super::area::Area;
use super::painter::{Painter, submit};
use crate::base::{Bounds, Color, Rect, Result};
use crate::batch::Sprites;
use crate::gpu::attachments::Attachments;
use crate::gpu::{BatchOptions, RenderTarget, RenderTargetOptions, Sampler, TargetInfo};
use glam::{UVec2, Vec2};

/// What a game draws on: the screen, a [target](Self::target) or a [viewport](Self::viewport). So a
/// function that takes a `&mut Frame` can draw a scene on any of them. Everything happens in the
/// order of the calls.
///
/// The screen starts each frame black. Its units are those of [`Window::screen`](crate::Window::screen):
/// virtual pixels if the game has a virtual resolution, and else logical ones.
#[derive(Debug)]
pub struct Frame<'a> {
    context: &'a Context,
    backbuffer: &'a Attachments,
    /// `None` while an inner frame has them.
    tools: Option<Tools<'a>>,
    /// The one that was lent last. It is kept here, so that a `Sprites` can outlive the expression
    /// that asked for it.
    inner: Option<Box<Frame<'a>>>,
    /// `None` is the screen.
    target: Option<RenderTarget>,
    area: Area,
}

#[derive(Debug)]
struct Tools<'a> {
    painter: &'a mut Painter,
    encoder: &'a mut wgpu::CommandEncoder,
}

impl<'a> Frame<'a> {
    /// The screen's. `backbuffer` is what [`Window::target_info`](crate::Window::target_info) describes.
    pub(super) fn new(
        context: &'a Context,
        painter: &'a mut Painter,
        backbuffer: &'a Attachments,
        encoder: &'a mut wgpu::CommandEncoder,
    ) -> Self {
        let screen = context.window.drawn_screen();
        let area = Area::whole(screen.viewport(), screen.size(), screen.scale());
        Self {
            context,
            backbuffer,
            tools: Some(Tools { painter, encoder }),
            inner: None,
            target: None,
            area,
        }
    }

    /// The context, to read. It does not borrow the frame.
    pub fn context(&self) -> &'a Context {
        self.context
    }

    /// Its size, in the units that [`begin`](Self::begin) draws in.
    pub fn size(&self) -> Vec2 {
        self.area.size
    }

    /// Fills it with a colour, and clears any depth and stencil buffer. The bars around a virtual
    /// resolution stay black, and what is outside a viewport stays as it is.
    pub fn clear(&mut self, color: Color) {
        let is_heat_map = self.context.overdraw && self.target.is_none();
        let (color, info) = (if is_heat_map { Color::BLACK } else { color }, self.whole_info());
        let (Area { rect, visible, .. }, (Tools { painter, .. }, target)) =
            (self.area, self.tools());
        match visible {
            Some(visible) => painter.fill(target, visible, color, &info),
            None if info.viewport != info.rect && color != Color::BLACK => {
                painter.clear(target, Color::BLACK);
                painter.fill(target, rect, color, &info);
            }
            None => painter.clear(target, color),
        }
    }

    /// Starts drawing sprites. The options' viewport and scissor are in this frame's units too.
    pub fn begin(&mut self, mut options: BatchOptions) -> Sprites<'_> {
        if self.context.window.pixel_art {
            // Where a pixel of the art is a pixel of the target, there is no room for a soft edge.
            let is_enlarged = self.area.scale.max_element() > 1.001;
            options.smooth_shapes = options.smooth_shapes.or(Some(is_enlarged));
            if !options.has_sampler {
                options.sampler =
                    if is_enlarged { Sampler::SHARP_CLAMP } else { Sampler::POINT_CLAMP };
            }
        }
        let (options, (Tools { painter, .. }, target)) = (self.area.place(options), self.tools());
        painter.batch(target).begin(options)
    }

    /// The frame that draws into a render target, in [its units](RenderTarget::units): what XNA's
    /// `SetRenderTarget` is for. This one goes on drawing where it did. The target keeps its contents until it is cleared.
    #[must_use]
    pub fn target(&mut self, target: &RenderTarget) -> &mut Self {
        self.within(
            Some(target.clone()),
            Area::whole(target.rect(), target.units(), target.scale()),
        )
    }

    /// The frame that draws on a part of this one, as one player's view or a minimap does. Its
    /// (0, 0) is that part's corner, and its units are the same. Where a unit is a pixel, its size
    /// is rounded to whole ones.
    #[must_use]
    pub fn viewport(&mut self, part: impl Into<Bounds>) -> &mut Self {
        self.within(self.target.clone(), self.area.viewport(part.into()))
    }

    /// A transparent target with this frame's pixels and units, and a depth and stencil buffer if it
    /// has one. Drawn at (0, 0), it covers this frame exactly.
    ///
    /// Ask for one in each frame, and it follows every resize. Its memory is used again once it is
    /// dropped. One that is kept is a snapshot.
    ///
    /// # Errors
    /// If it is too large for the device, or for the video memory that is left.
    pub fn matching_target(&mut self) -> Result<RenderTarget> {
        let options =
            RenderTargetOptions::new().depth_stencil(self.whole_info().depth_stencil.is_some());
        let size = self.area.rect.size().as_uvec2().max(UVec2::ONE);
        let target = self.tools().0.painter.lend(size, options)?;
        Ok(target.with_units(self.area.size))
    }

    /// Describes the pass that [`begin_pass`](Self::begin_pass) makes.
    pub fn target_info(&self) -> TargetInfo {
        let info = self.whole_info();
        let in_target = |rect: Rect| rect.offset(info.viewport.x, info.viewport.y);
        let Some(visible) = self.area.visible else { return info };
        info.viewport(in_target(self.area.rect)).scissor(in_target(visible))
    }

    /// The frame's encoder, for wgpu passes of the game's own. They come after all that has been
    /// drawn so far, and before all that is drawn later.
    ///
    /// # Errors
    /// If what has been drawn so far cannot be, as in [`Renderer::prepare`](crate::Renderer::prepare).
    pub fn encoder(&mut self) -> Result<&mut wgpu::CommandEncoder> {
        self.hand_over()?;
        Ok(self.tools().0.encoder)
    }

    /// Begins a wgpu pass of the game's own, over what has been drawn so far. Its viewport is this
    /// frame, and [`target_info`](Self::target_info) describes it.
    ///
    /// # Errors
    /// As for [`encoder`](Self::encoder), or if a viewport is beyond the device's limits.
    pub fn begin_pass(&mut self) -> Result<wgpu::RenderPass<'_>> {
        let (info, gpu) = (self.target_info(), self.context.gpu());
        info.check(gpu)?;
        self.target.as_ref().map_or(Ok(()), |target| gpu.check_owns(target.gpu(), target))?;
        self.hand_over()?;
        let (backbuffer, (tools, target)) = (self.backbuffer, self.tools());
        let mut pass =
            target.map_or(backbuffer, |target| &target.attachments).begin_pass(tools.encoder, None);
        info.restrict(&mut pass);
        Ok(pass)
    }

    /// The screen's colour attachment for this frame, for a pass with other attachments than
    /// [`begin_pass`](Self::begin_pass) gives. It does not borrow the frame.
    pub fn view(&self) -> &'a wgpu::TextureView {
        &self.backbuffer.color
    }

    fn within(&mut self, target: Option<RenderTarget>, area: Area) -> &mut Self {
        let (context, backbuffer, tools) = (self.context, self.backbuffer, self.take_tools());
        let blank = || Self { context, backbuffer, tools: None, inner: None, target: None, area };
        let inner = self.inner.get_or_insert_with(|| Box::new(blank()));
        (inner.tools, inner.target, inner.area) = (tools, target, area);
        inner
    }

    /// Takes them back from any inner frame, which lets go of its target.
    fn take_tools(&mut self) -> Option<Tools<'a>> {
        self.tools.take().or_else(|| {
            let inner = self.inner.as_mut()?;
            inner.target = None;
            inner.take_tools()
        })
    }

    /// With the target to draw into.
    fn tools(&mut self) -> (&mut Tools<'a>, Option<&RenderTarget>) {
        let tools = self.take_tools().expect("a frame or one inside it has the tools");
        (self.tools.insert(tools), self.target.as_ref())
    }

    fn whole_info(&self) -> TargetInfo {
        self.target.as_ref().map_or_else(|| self.context.window.target_info(), RenderTarget::info)
    }

    /// A write that the game makes for its own pass cannot be held, so it must find all that was
    /// drawn before it already submitted.
    fn hand_over(&mut self) -> Result<()> {
        self.flush()?;
        submit(self.context.gpu(), self.tools().0.encoder);
        Ok(())
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        let window = self.context.window.target_info().overdraw(self.context.overdraw);
        let (backbuffer, (Tools { painter, encoder }, _)) = (self.backbuffer, self.tools());
        painter.flush(encoder, backbuffer, &window)
    }
}

#[cfg(feature = "effects")]
impl crate::post::Passes for Frame<'_> {
    fn pass(
        &mut self,
        size: UVec2,
        record: impl FnOnce(&mut crate::batch::SpriteBatch),
    ) -> Result<RenderTarget> {
        let (Tools { painter, .. }, _) = self.tools();
        let target = painter.lend(size, RenderTargetOptions::new())?;
        record(painter.batch(Some(&target)));
        Ok(target)
    }
}
