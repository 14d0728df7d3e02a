//! The ground, and what stands on it.

use crate::canvas::Canvas;
use crate::palette::*;
use crate::shape::{Dice, Shape, wave};
use glam::vec2;

/// Cells of 32x40, of which the top 8 rows are headroom for grass. The rows are turf, deep earth
/// and ledges. A column's bits are: open to the left (1), open to the right (2), variant (4).
pub fn tiles() -> Canvas {
    let cells = (0..24).map(|index| {
        let (mut canvas, mut dice) = (Canvas::new(32, 40), Dice(index * 77 + 5));
        let left = if index & 1 != 0 { 1.0 } else { -8.0 };
        let right = if index & 2 != 0 { 31.0 } else { 40.0 };
        if index < 16 {
            earth(&mut canvas, &mut dice, left, right);
        } else {
            ledge(&mut canvas, &mut dice, left, right);
        }
        match index {
            0..8 => turf(&mut canvas, &mut dice, 7.0),
            12 => bone(&mut canvas),
            16.. => turf(&mut canvas, &mut dice, 2.0),
            _ => {}
        }
        canvas
    });
    Canvas::grid(8, cells)
}

fn earth(canvas: &mut Canvas, dice: &mut Dice, left: f32, right: f32) {
    canvas.fill(Shape::rect(0.0, 8.0, 32.0, 32.0), EARTH[0]);
    for (x, y) in [
        (8.0, 13.0),
        (24.0, 15.0),
        (14.0, 24.0),
        (27.0, 27.0),
        (6.0, 34.0),
        (20.0, 35.0),
        (3.0, 23.0),
    ] {
        let room = f32::min(x, 32.0 - x).min(7.5);
        let radii = vec2(dice.between(room * 0.6, room), dice.between(2.5, 4.8));
        canvas.solid(Shape::ellipse(vec2(x, y), radii), [EARTH[1], EARTH[1], EARTH[2]]);
    }
    for (x, color) in [(left - 1.0, INK), (left, EARTH[1]), (right - 1.0, EARTH[2]), (right, INK)] {
        canvas.fill(Shape::rect(x, 8.0, 1.0, 32.0), color);
    }
}

fn bone(canvas: &mut Canvas) {
    let knobs = [(9.0, 27.0), (10.5, 29.5), (20.0, 21.5), (21.5, 24.0)];
    let shaft = Shape::limb(vec2(10.0, 28.0), vec2(20.5, 23.0), 1.2, 1.2);
    let bone = knobs.into_iter().fold(shaft, |bone, knob| bone.or(Shape::disc(knob.into(), 1.8)));
    canvas.lined(bone, shaded(STONE), EARTH[0]);
}

fn ledge(canvas: &mut Canvas, dice: &mut Dice, left: f32, right: f32) {
    for x in [left.max(-8.0) + 3.0 * f32::from(left > 0.0), 9.0, 25.0] {
        let end = ((x / 16.0 + 0.5).floor() * 16.0 + 8.0).min(right - 3.0);
        canvas.lined(Shape::rect(x, 18.0, end - x, 5.0), shaded(STONE), INK);
    }
    for (from, to) in [(left.max(0.0), 15.0), (16.0, right.min(31.0))] {
        canvas.lined(Shape::rect(from, 8.0, to - from, 9.0), STONE, INK);
        canvas.fill(Shape::rect(from + dice.between(3.0, 9.0), 14.0, 3.0, 1.0), STONE[0]);
    }
    let (x, length) = (dice.between(6.0, 26.0), dice.between(14.0, 28.0));
    for y in (0..length as u32).map(|y| y as f32) {
        let stem = vec2(x + wave(y / 11.0) * 1.2, 10.0 + y);
        canvas.set(stem, GRASS[1]);
        if y % 3.0 == 0.0 {
            canvas.set(stem + vec2(if y % 2.0 == 0.0 { 1.0 } else { -1.0 }, 0.0), GRASS[2]);
        }
    }
}

fn turf(canvas: &mut Canvas, dice: &mut Dice, depth: f32) {
    for x in (0..32).map(|x| x as f32) {
        let hang =
            (depth + (wave(x / 8.0) + wave(x / 32.0 * 3.0)) * depth / 5.0 + dice.between(0.0, 1.5))
                .round();
        canvas.fill(Shape::rect(x, 8.0, 1.0, hang + 2.0), if depth > 4.0 { INK } else { GRASS[0] });
        canvas.fill(Shape::rect(x, 8.0, 1.0, hang + 1.0), GRASS[0]);
        canvas.fill(Shape::rect(x, 8.0, 1.0, (hang * 0.7).round()), GRASS[1]);
        canvas.fill(Shape::rect(x, 8.0, 1.0, dice.between(1.0, 2.6)), GRASS[2]);
        let blade = dice.between(-5.0, 5.0).round();
        if blade > 0.0 {
            canvas
                .fill(Shape::rect(x, 8.0 - blade, 1.0, blade), GRASS[1 + usize::from(blade < 3.0)]);
        }
        if dice.between(0.0, 1.0) < 0.2 {
            canvas.set(vec2(x, 8.0), ROT[2]);
        }
    }
}

/// Cells of 96x96 that stand on their bottom centre: headstone, cross, pumpkin, lamp and crypt.
pub fn props() -> Canvas {
    let cells = [headstone, cross, pumpkin, lamp, crypt].map(|draw| {
        let mut canvas = Canvas::new(96, 96);
        draw(&mut canvas);
        canvas.outlined()
    });
    Canvas::grid(5, cells)
}

/// Darker than the ledges, so that what can be stood on is plain to see.
const OLD_STONE: Ramp = [IRON[1], STONE[0], STONE[1]];

fn moss(canvas: &mut Canvas, x: f32, y: f32) {
    canvas.mark(
        Shape::ellipse(vec2(x, y), vec2(5.0, 3.0)).or(Shape::rect(x - 2.0, y, 2.0, 6.0)),
        GRASS[0],
    );
    canvas.mark(Shape::ellipse(vec2(x + 1.0, y - 1.0), vec2(3.5, 1.6)), GRASS[1]);
}

fn headstone(canvas: &mut Canvas) {
    let chip = Shape::polygon([(53.0, 64.0), (52.0, 72.0), (58.0, 67.0)]);
    canvas.solid(Shape::arch(36.0, 65.0, 24.0, 28.0).minus(chip), OLD_STONE);
    canvas.lined(Shape::rect(33.0, 91.0, 30.0, 5.0), OLD_STONE, DUSK[0]);
    let letters = [
        "##..#.##.",
        "#.#.#.#.#",
        "##..#.##.",
        "#.#.#.#..",
        "#.#.#.#..",
        "",
        "",
        "####.####",
        "",
        ".##.####.",
    ];
    canvas.stamp(
        &letters,
        |letter| (letter == b'#').then_some(DUSK[1]),
        vec2(0.0, 0.0),
        (vec2(44.0, 76.0), 0.0),
    );
    moss(canvas, 41.0, 69.0);
}

fn cross(canvas: &mut Canvas) {
    let heart = vec2(48.0, 65.0);
    canvas.solid(Shape::disc(heart, 10.0).minus(Shape::disc(heart, 7.0)), OLD_STONE);
    canvas.solid(
        Shape::rect(45.0, 51.0, 6.0, 40.0).or(Shape::rect(35.0, 62.0, 26.0, 6.0)),
        OLD_STONE,
    );
    canvas.lined(Shape::rect(41.0, 86.0, 14.0, 5.0), OLD_STONE, DUSK[0]);
    canvas.lined(Shape::rect(37.0, 91.0, 22.0, 5.0), OLD_STONE, DUSK[0]);
    moss(canvas, 43.0, 87.0);
}

fn pumpkin(canvas: &mut Canvas) {
    canvas.solid(Shape::limb(vec2(48.0, 81.0), vec2(50.0, 76.0), 1.6, 1.2), GRASS);
    for x in [42.0, 54.0, 48.0] {
        canvas.lined(
            Shape::ellipse(vec2(x, 88.0), vec2(5.5, 8.0)),
            [LEATHER[1], AMBER[0], AMBER[1]],
            LEATHER[0],
        );
    }
    let face = [
        "..#.....#..",
        ".#Y#...#Y#.",
        "#YYY#.#YYY#",
        "",
        "Y....Y....Y",
        "YY.......YY",
        ".YYY.YYYYY.",
        "..YYYYY.Y..",
    ];
    let colors = |letter| {
        [(b'#', LEATHER[0]), (b'Y', AMBER[2])]
            .iter()
            .find(|pair| pair.0 == letter)
            .map(|pair| pair.1)
    };
    canvas.stamp(&face, colors, vec2(0.0, 0.0), (vec2(43.0, 84.0), 0.0));
}

fn lamp(canvas: &mut Canvas) {
    let post = Shape::rect(46.0, 34.0, 4.0, 60.0)
        .or(Shape::polygon([(45.0, 78.0), (51.0, 78.0), (54.0, 96.0), (42.0, 96.0)]))
        .or(Shape::rect(39.0, 40.0, 18.0, 2.0))
        .or(Shape::disc(vec2(48.0, 60.0), 3.2))
        .or(Shape::polygon([(48.0, 10.0), (59.0, 19.0), (37.0, 19.0)]))
        .or(Shape::disc(vec2(48.0, 9.0), 2.0))
        .or(Shape::rect(42.0, 32.0, 12.0, 3.0));
    canvas.fill(Shape::polygon([(40.0, 19.0), (56.0, 19.0), (53.0, 32.0), (43.0, 32.0)]), AMBER[1]);
    canvas.fill(Shape::ellipse(vec2(48.0, 26.0), vec2(4.5, 6.0)), AMBER[2]);
    canvas.fill(Shape::limb(vec2(48.0, 28.0), vec2(48.0, 23.0), 2.2, 0.8), MOON[2]);
    canvas.solid(post, IRON);
}

fn crypt(canvas: &mut Canvas) {
    canvas.paint(&Shape::rect(14.0, 42.0, 68.0, 54.0), |p, _| {
        let course = (p.y / 7.0).floor();
        let joint = p.y % 7.0 < 1.0 || (p.x + course * 6.0) % 12.0 < 1.0;
        if joint { DUSK[1] } else { IRON[1] }
    });
    canvas.lined(Shape::arch(32.0, 51.0, 32.0, 42.0), OLD_STONE, DUSK[0]);
    canvas.paint(&Shape::arch(36.0, 55.0, 24.0, 38.0), |p, _| {
        let bar = (p.x - 34.0) % 5.0 < 1.0 || (p.y - 70.0).abs() < 1.0;
        let depth = p.distance(vec2(48.0, 92.0));
        if bar || depth > 27.0 { DUSK[0] } else { GRASS[2 - (depth / 9.5) as usize] }
    });
    for x in [13.0, 74.0] {
        canvas.lined(Shape::rect(x, 46.0, 9.0, 44.0), OLD_STONE, DUSK[0]);
        canvas.fill(Shape::rect(x + 4.0, 50.0, 1.0, 36.0), IRON[1]);
        canvas.lined(Shape::rect(x - 2.0, 45.0, 13.0, 3.0), OLD_STONE, DUSK[0]);
    }
    canvas
        .solid(Shape::rect(46.0, 3.0, 4.0, 18.0).or(Shape::rect(41.0, 7.0, 14.0, 4.0)), OLD_STONE);
    canvas.lined(Shape::polygon([(48.0, 16.0), (92.0, 41.0), (4.0, 41.0)]), OLD_STONE, DUSK[0]);
    canvas.fill(Shape::polygon([(48.0, 22.0), (76.0, 38.0), (20.0, 38.0)]), IRON[1]);
    canvas.lined(Shape::disc(vec2(48.0, 31.5), 3.5), GRASS, DUSK[0]);
    canvas.lined(Shape::rect(7.0, 41.0, 82.0, 3.0), OLD_STONE, DUSK[0]);
    canvas.lined(Shape::rect(9.0, 90.0, 78.0, 6.0), OLD_STONE, DUSK[0]);
    for (x, y) in [(26.0, 30.0), (17.0, 37.0), (78.0, 86.0)] {
        moss(canvas, x, y);
    }
}
