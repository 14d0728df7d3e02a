//! The part of a target that a frame draws on, and its units.

use crate::base::{Bounds, Rect};
use crate::gpu::BatchOptions;
use glam::Vec2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    /// In pixels, from the corner of the screen or the target.
    pub(super) rect: Rect,
    /// What outer viewports leave of that. `None` if the area is not a viewport.
    pub(super) visible: Option<Rect>,
    /// In units.
    pub(super) size: Vec2,
    /// Pixels to each unit.
    pub(super) scale: Vec2,
}

impl Area {
    pub(super) fn whole(pixels: Rect, size: Vec2, scale: Vec2) -> Self {
        Self { rect: Rect { x: 0, y: 0, ..pixels }, visible: None, size, scale }
    }

    /// A part of it, in its units.
    pub(super) fn viewport(&self, bounds: Bounds) -> Self {
        let (rect, size) = (self.pixels_of(bounds), bounds.size());
        if !(size.is_finite() && size.min_element() > 0.0) {
            return Self { visible: Some(Rect::default()), size: Vec2::ZERO, ..*self };
        }
        let visible = rect.intersection(self.visible.unwrap_or(self.rect)).unwrap_or_default();
        if self.scale == Vec2::ONE {
            // Stretching by part of a pixel would blur all that is drawn pixel for pixel.
            return Self { rect, visible: Some(visible), size: rect.size(), ..*self };
        }
        // It has gained or lost part of a pixel, and what filled it must still fill it.
        Self { rect, visible: Some(visible), size, scale: rect.size().max(Vec2::ONE) / size }
    }

    /// The options of a `begin`, taken from its units to pixels.
    pub(super) fn place(&self, mut options: BatchOptions) -> BatchOptions {
        let inner = options.viewport.map_or(*self, |viewport| self.viewport(viewport.into()));
        let scissor = options.scissor.map(|scissor| self.pixels_of(scissor.into()));
        options.window_scale = inner.scale;
        options.viewport = inner.visible.map(|_| inner.rect);
        options.scissor = match (scissor, inner.visible) {
            (Some(own), Some(visible)) => Some(own.intersection(visible).unwrap_or_default()),
            (own, visible) => own.or(visible),
        };
        options
    }

    /// Each edge is placed by itself, so that rectangles which touch still do. It goes where a quad's
    /// edge would: to 1/256 of a pixel, and then to the first pixel whose centre is not before it.
    fn pixels_of(&self, bounds: Bounds) -> Rect {
        let edge =
            |corner: Vec2| ((corner * self.scale * 256.0).round() / 256.0 - 0.5).ceil().as_ivec2();
        Rect::spanning(edge(bounds.min), edge(bounds.max)).offset(self.rect.x, self.rect.y)
    }
}
