//! What is drawn over a game: its figures, and why files cannot be reloaded.

use super::Context;
use crate::base::{Bounds, Color, Result};
use crate::batch::{SpriteBatch, Sprites};
use crate::draw::{Font, Shape, Text};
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
    /// Draws the figures along the top of the window.
    pub(super) fn draw(
        &mut self,
        batch: &mut SpriteBatch,
        context: &Context,
        stats: Stats,
    ) -> Result<()> {
        let (font, mut sprites, _) = begin(&mut self.font, batch, context)?;
        describe(&mut self.line, context.frame_time, stats);
        let size = font.measure(&self.line) + vec2(6.0, 2.0);
        let panel = Shape::rect(Bounds::new(0.0, 0.0, size.x, size.y));
        sprites.draw(&panel, Color::BLACK * 0.75);
        sprites.draw_text(font, &self.line, vec2(3.0, 1.0));
        Ok(())
    }

    /// Draws errors along the bottom of the window, or from its top if they do not fit.
    pub(super) fn draw_errors(
        &mut self,
        batch: &mut SpriteBatch,
        context: &Context,
        errors: &[String],
    ) -> Result<()> {
        const LONGEST: usize = 2000;
        let (font, mut sprites, window) = begin(&mut self.font, batch, context)?;
        let message: String = errors.join("\n").chars().take(LONGEST).collect();
        let layout = font.layout(Text::new(&message).wrap((window.x - 8.0).max(1.0)));
        let top = (window.y - layout.size().y - 8.0).max(0.0).floor();
        let panel = Shape::rect(Bounds::new(0.0, top, window.x, window.y - top));
        sprites.draw(&panel, Color::DARK_RED);
        sprites.draw(&layout, vec2(4.0, top + 4.0));
        Ok(())
    }
}

/// `batch` draws on the window in its physical pixels, so text is sharp at any resolution. Also gives
/// the window's size in the font's pixels.
fn begin<'a>(
    font: &'a mut Option<Font>,
    batch: &'a mut SpriteBatch,
    context: &Context,
) -> Result<(&'a Font, Sprites<'a>, Vec2)> {
    let font = match font {
        Some(font) => font,
        none => none.insert(Font::builtin(context.gpu())?),
    };
    let scale = (context.window.screen().viewport().width / 600).max(1) as f32;
    let options = BatchOptions::new().sampler(Sampler::POINT_CLAMP);
    let sprites = batch.begin(options.transform(Affine2::from_scale(Vec2::splat(scale))));
    Ok((font, sprites, context.window.physical_size().as_vec2() / scale))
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
