//! The line of figures over the top of the window.

use super::Context;
use crate::base::{Bounds, Color, Result};
use crate::batch::SpriteBatch;
use crate::draw::{Font, Shape};
use crate::gpu::{BatchOptions, Sampler};
use crate::render::{BreakReason, Stats};
use glam::{Affine2, Vec2, vec2};
use std::fmt::Write;
use std::time::Duration;

#[derive(Default)]
pub(super) struct Overlay {
    /// Made when it is first shown.
    font: Option<Font>,
    line: String,
}

impl Overlay {
    /// `batch` draws on the window in its physical pixels, so the line is sharp at any resolution.
    pub(super) fn draw(
        &mut self,
        batch: &mut SpriteBatch,
        context: &Context,
        stats: Stats,
    ) -> Result<()> {
        let font = match &mut self.font {
            Some(font) => font,
            none => none.insert(Font::builtin(context.gpu())?),
        };
        describe(&mut self.line, context.frame_time, stats);
        let scale = (context.window.screen().viewport().width / 600).max(1) as f32;
        let options = BatchOptions::new().sampler(Sampler::POINT_CLAMP);
        let mut sprites = batch.begin(options.transform(Affine2::from_scale(Vec2::splat(scale))));
        let size = font.measure(&self.line) + vec2(6.0, 2.0);
        let panel = Shape::rect(Bounds::new(0.0, 0.0, size.x, size.y));
        sprites.draw(&panel, Color::BLACK * 0.75);
        sprites.draw_text(font, &self.line, vec2(3.0, 1.0));
        Ok(())
    }
}

fn describe(line: &mut String, frame_time: Duration, stats: Stats) {
    let (ms, sprites, calls) =
        (frame_time.as_secs_f64() * 1000.0, stats.sprites(), stats.draw_calls());
    line.clear();
    let (culled, pixels) = (stats.culled(), stats.pixels() as f64 / 1e6);
    let _ = write!(line, "{ms:.1} ms | sprites {sprites} | culled {culled} | {pixels:.1}M pixels");
    let _ = write!(line, " | draw calls {calls}");
    let breaks = stats.break_reasons().filter(|(reason, _)| *reason != BreakReason::End);
    for (index, (reason, count)) in breaks.enumerate() {
        let _ = write!(line, "{} {reason:?} {count}", if index == 0 { " | breaks:" } else { "," });
    }
}
