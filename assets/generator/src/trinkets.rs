//! Small things that shine or flutter.

use crate::canvas::Canvas;
use crate::palette::*;
use crate::shape::{Shape, dither, turned, wave};
use glam::{Vec2, vec2};

/// A six-sided stone, turning by one facet in eight frames.
pub fn gem() -> Canvas {
    let frames = (0..8).map(|frame| {
        let mut canvas = Canvas::new(24, 24);
        let girdle =
            Shape::polygon([(7.0, 4.0), (17.0, 4.0), (21.5, 10.0), (12.0, 22.5), (2.5, 10.0)]);
        canvas.fill(girdle, GEM[0]);
        for facet in -2..2 {
            let turns = (facet as f32 + frame as f32 / 8.0) / 6.0;
            let [left, right] =
                [turns, turns + 1.0 / 6.0].map(|turns| wave(turns.clamp(-0.25, 0.25)));
            let at = |side: f32, radius: f32, y| vec2(12.0 + side * radius, y);
            let light = ((left + right + 2.0) * 0.8) as usize;
            let shades = [DENIM[0], GEM[0], GEM[1], GEM[2], WHITE];
            let rim = [at(right, 9.5, 10.0), at(left, 9.5, 10.0)];
            let crown = [at(left, 5.0, 4.0), at(right, 5.0, 4.0), rim[0], rim[1]];
            canvas.fill(Shape::polygon(crown), shades[(light + 2).min(4)]);
            canvas.fill(
                Shape::polygon([rim[0], rim[1], vec2(12.0, 22.5)]),
                shades[(light + 1).min(3)],
            );
        }
        canvas.mark(Shape::rect(7.0, 4.0, 10.0, 1.0), WHITE);
        canvas.outlined()
    });
    Canvas::grid(8, frames)
}

/// The burst where a gem was taken.
pub fn sparkle() -> Canvas {
    let frames = [4.0, 9.0, 13.0, 16.0, 18.0, 19.0].into_iter().zip(0..).map(|(radius, age)| {
        let (mut canvas, middle) = (Canvas::new(48, 48), Vec2::splat(24.5));
        let size = 5.0 - age as f32 * 0.8;
        for ray in 0..8 {
            let spark = (middle + turned(vec2(radius, 0.0), ray as f32 * 45.0)).floor() + 0.5;
            let reach = if ray % 2 == 0 { size } else { size * 0.6 };
            let star = Shape::disc(spark, reach)
                .only(move |p| (p - spark).abs().element_product() < reach / 3.0);
            canvas.fill(star, [WHITE, GEM[2], GEM[1]][age / 2]);
        }
        canvas
    });
    Canvas::grid(6, frames)
}

pub fn bat() -> Canvas {
    let frames = [-7.0, -3.0, 3.0, 6.0, 2.0, -4.0].map(|tip| {
        let (mut canvas, body) = (Canvas::new(24, 24), vec2(12.0, 12.0 - tip / 5.0));
        for side in [-1.0, 1.0] {
            let wing = [
                (0.0, -1.0),
                (5.0, tip * 0.6 - 3.0),
                (11.5, tip),
                (7.5, tip * 0.6 + 1.0),
                (6.0, tip * 0.5 + 3.0),
                (3.5, tip * 0.2 + 1.5),
                (0.0, 3.0),
            ];
            canvas.fill(Shape::polygon(wing.map(|(x, y)| body + vec2(x * side, y))), DUSK[0]);
            canvas.fill(Shape::limb(body, body + vec2(side * 1.6, -4.5), 2.2, 0.6), DUSK[0]);
        }
        canvas
    });
    Canvas::grid(6, frames)
}

/// A white light in dithered bands, to tint and add.
pub fn glow() -> Canvas {
    let mut canvas = Canvas::new(96, 96);
    canvas.paint(&canvas.all(), |p, _| {
        let level = (1.0 - p.distance(Vec2::splat(48.0)) / 48.0).max(0.0) * 3.0;
        let band = level as usize + usize::from(dither(p, level.fract() * 2.0 - 0.5));
        [CLEAR, 0xffffff18, 0xffffff38, 0xffffff68][band]
    });
    canvas
}
