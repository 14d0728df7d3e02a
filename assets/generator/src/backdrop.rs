//! The layers behind the level, each 640x360. All but the sky repeat from left to right.

use crate::canvas::Canvas;
use crate::palette::*;
use crate::shape::{Dice, Shape, dither, turned, wave};
use glam::{Vec2, vec2};

const MOON_CENTER: Vec2 = vec2(470.0, 96.0);

fn layer() -> Canvas {
    Canvas::wrapping(640, 360)
}

/// One of the dusk's shades. A fraction is dithered, in a narrow seam between flat bands.
fn dusk(p: Vec2, level: f32) -> Color {
    let next = dither(p, (level.fract() - 0.5) * 2.5 + 0.5);
    DUSK[(level as usize + usize::from(next)).min(DUSK.len() - 1)]
}

pub fn sky() -> Canvas {
    let (mut canvas, mut dice) = (layer(), Dice(7));
    canvas.paint(&canvas.all(), |p, _| {
        let (height, halo) = (p.y / 216.0, (1.0 - p.distance(MOON_CENTER) / 130.0).max(0.0));
        let (sunset, moonlight) = (height * 3.5 + height * height * 4.5, halo * halo * 10.0);
        dusk(p, vec2(sunset, moonlight).length())
    });
    for index in 0..170 {
        let star =
            vec2(dice.between(0.0, 640.0), dice.between(0.0, 13.0) * dice.between(2.0, 13.0));
        if star.distance(MOON_CENTER) < 75.0 {
            continue;
        }
        if index % 14 == 0 {
            for arm in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                canvas.set(star + arm, STONE[2]);
                canvas.set(star + arm * 2.0, DUSK[4]);
            }
        }
        canvas.set(
            star,
            [MOON[2], STONE[1], STONE[2], DUSK[6], STONE[1], MOON[1], DUSK[5]][index % 7],
        );
    }
    canvas.paint(&Shape::disc(MOON_CENTER, 44.0), |p, _| {
        let shadow = (p.distance(MOON_CENTER + vec2(11.0, -9.0)) - 42.0) / 7.0;
        MOON[2 - usize::from(dither(p, shadow)) - usize::from(dither(p, shadow - 1.3))]
    });
    for (x, y, radius) in [
        (-14.0, -16.0, 9.0),
        (14.0, 10.0, 11.0),
        (-15.0, 14.0, 5.0),
        (17.0, -22.0, 4.5),
        (0.0, 29.0, 3.5),
        (30.0, -6.0, 3.0),
        (-1.0, -3.0, 2.5),
    ] {
        let crater = MOON_CENTER + vec2(x, y);
        canvas.fill(Shape::disc(crater, radius), MOON[1]);
        canvas.fill(
            Shape::disc(crater, radius).minus(Shape::disc(crater + vec2(-1.2, 1.2), radius)),
            MOON[0],
        );
    }
    canvas
}

pub fn clouds() -> Canvas {
    let (mut canvas, mut dice) = (layer(), Dice(21));
    for (x, y, width, shade) in [
        (60.0, 78.0, 130.0, 2),
        (400.0, 132.0, 170.0, 4),
        (230.0, 112.0, 90.0, 3),
        (560.0, 58.0, 100.0, 2),
        (10.0, 166.0, 150.0, 5),
        (290.0, 184.0, 110.0, 6),
    ] {
        let mut cloud =
            Shape::limb(vec2(x - 16.0, y - 2.0), vec2(x + width + 16.0, y - 2.0), 2.0, 2.0).or(
                Shape::limb(
                    vec2(x + width * 0.5, y + 4.0),
                    vec2(x + width * 1.25, y + 4.0),
                    1.5,
                    1.0,
                ),
            );
        for puff in 0..=8 {
            let along = puff as f32 / 8.0;
            let height = 4.0 + wave(along / 2.0) * dice.between(4.0, width / 9.0);
            let puff = Shape::ellipse(vec2(x + width * along, y), vec2(height * 1.7, height));
            cloud = cloud.or(puff.only(move |p| p.y < y));
        }
        canvas
            .paint(&cloud, |p, _| DUSK[shade + usize::from(!cloud.contains(p + vec2(2.0, -2.0)))]);
    }
    canvas
}

/// The land below a skyline.
fn land(skyline: impl Fn(f32) -> f32 + 'static) -> Shape {
    Shape::rect(0.0, 0.0, 640.0, 360.0).only(move |p| p.y >= skyline(p.x / 640.0))
}

/// Lightens what is painted towards the bottom, as mist does.
fn mist(canvas: &mut Canvas, shade: usize, top: f32, depth: f32) {
    canvas.paint(&Shape::rect(0.0, top, 640.0, 360.0), |p, old| {
        let thickness = ((p.y - top + wave(p.x / 160.0) * 4.0 - 4.0) / depth).clamp(0.0, 2.0);
        if old == DUSK[shade] { dusk(p, shade as f32 + thickness) } else { old }
    });
}

pub fn castle() -> Canvas {
    let mut canvas = layer();
    let peaks = |x: f32| (x.rem_euclid(1.0) - 0.5).abs() * 4.0 - 1.0;
    let range = land(move |x| {
        214.0 + peaks(x * 4.0) * 17.0 + peaks(x * 7.0 + 0.3) * 9.0 + peaks(x * 23.0) * 2.0
    });
    canvas.paint(&range, |p, _| DUSK[if range.contains(p + vec2(7.0, -1.0)) { 6 } else { 7 }]);

    let crag = [
        (120.0, 250.0),
        (168.0, 214.0),
        (186.0, 208.0),
        (196.0, 182.0),
        (292.0, 182.0),
        (298.0, 200.0),
        (316.0, 210.0),
        (362.0, 252.0),
    ];
    let mut keep = Shape::polygon(crag)
        .or(Shape::rect(204.0, 158.0, 82.0, 30.0))
        .or(Shape::rect(228.0, 136.0, 36.0, 30.0));
    for x in (0..14).map(|merlon| 204.0 + merlon as f32 * 6.0) {
        keep = keep.or(Shape::rect(x, 155.0, 3.0, 3.0));
    }
    let towers = [
        (204.0, 144.0, 12.0),
        (227.0, 122.0, 10.0),
        (247.0, 102.0, 14.0),
        (265.0, 128.0, 8.0),
        (285.0, 148.0, 12.0),
    ];
    for (x, top, width) in towers {
        let eave = width / 2.0 + 3.0;
        keep = keep.or(Shape::rect(x - width / 2.0, top, width, 190.0 - top)).or(Shape::polygon([
            (x - eave, top),
            (x - eave * 0.4, top - width * 0.8),
            (x, top - width * 2.3),
            (x + eave * 0.4, top - width * 0.8),
            (x + eave, top),
        ]));
    }
    let hills = keep.or(land(|x| 243.0 + wave(x * 2.0) * 8.0 + wave(x * 5.0) * 4.0));
    canvas.paint(&hills, |p, _| {
        let moonlit = p.y < 225.0 && !hills.contains(p + vec2(1.0, -1.0));
        if moonlit { DUSK[5] } else { dusk(p, ((p.y - 105.0) / 30.0).clamp(1.0, 4.0)) }
    });
    for (x, y) in towers.map(|(x, top, _)| (x, top + 6.0)).into_iter().chain([
        (247.0, 122.0),
        (238.0, 146.0),
        (256.0, 146.0),
        (220.0, 167.0),
        (272.0, 167.0),
    ]) {
        canvas.fill(Shape::rect(x - 1.0, y, 2.0, 4.0), AMBER[2]);
    }
    mist(&mut canvas, 4, 236.0, 22.0);
    canvas
}

fn branch(
    canvas: &mut Canvas,
    dice: &mut Dice,
    from: Vec2,
    degrees: f32,
    length: f32,
    radius: f32,
) {
    let bend = from + turned(vec2(0.0, -length / 2.0), degrees + dice.between(-14.0, 14.0));
    let to = bend + turned(vec2(0.0, -length / 2.0), degrees + dice.between(-14.0, 14.0));
    let limb = Shape::limb(from, bend, radius, radius * 0.8).or(Shape::limb(
        bend,
        to,
        radius * 0.8,
        radius * 0.7,
    ));
    canvas.fill(limb, DUSK[2]);
    if radius > 0.9 {
        for side in [-1.0, 1.0] {
            let (fork, shrink) = (dice.between(14.0, 44.0) * side, dice.between(0.58, 0.82));
            branch(
                canvas,
                dice,
                to,
                degrees * 0.85 + fork,
                length * shrink,
                (radius * 0.64).max(0.8),
            );
        }
    }
}

pub fn woods() -> Canvas {
    let (mut canvas, mut dice) = (layer(), Dice(12));
    let ridge = |x: f32| 276.0 + wave(x * 3.0 + 0.2) * 6.0 + wave(x) * 6.0;
    for index in 0..46 {
        let x = index as f32 * 14.0 + dice.between(-5.0, 5.0);
        let height = dice.between(16.0, 34.0) + wave(x / 320.0 + 0.1) * 18.0;
        let top = vec2(x, ridge(x / 640.0) - height);
        let pine = Shape::rect(x - 20.0, top.y, 40.0, height + 30.0)
            .only(move |p| (p.x - x).abs() < (p.y - top.y) * 0.2 + (p.y - top.y) % 6.0 * 0.45);
        canvas.fill(pine, DUSK[3]);
    }
    canvas.fill(land(ridge), DUSK[3]);
    mist(&mut canvas, 3, 268.0, 20.0);
    canvas.fill(land(|x| 300.0 + wave(x * 2.0) * 6.0 + wave(x * 7.0) * 2.0), DUSK[2]);
    for (x, lean, length, radius) in
        [(70.0, 5.0, 58.0, 8.0), (372.0, -6.0, 36.0, 4.5), (548.0, -4.0, 48.0, 6.5)]
    {
        canvas.fill(
            Shape::polygon([(x - radius * 2.5, 310.0), (x, 275.0), (x + radius * 2.5, 310.0)]),
            DUSK[2],
        );
        branch(&mut canvas, &mut dice, vec2(x, 300.0), lean, length, radius);
    }
    for x in [150.0, 205.0, 290.0, 440.0, 470.0, 615.0] {
        canvas.fill(
            Shape::rect(x, 281.0, 2.0, 30.0).or(Shape::rect(x - 3.0, 285.0, 8.0, 2.0)),
            DUSK[2],
        );
        canvas.fill(Shape::arch(x + 14.0, 289.0, 8.0, 22.0), DUSK[2]);
    }
    canvas
}

pub fn fence() -> Canvas {
    let (mut canvas, mut dice) = (layer(), Dice(3));
    for x in [20.0, 150.0, 340.0, 470.0] {
        let pillar = Shape::rect(x - 5.0, 278.0, 10.0, 60.0)
            .or(Shape::rect(x - 7.0, 275.0, 14.0, 4.0))
            .or(Shape::disc(vec2(x, 271.0), 4.2));
        canvas.solid(pillar, [DUSK[1], DUSK[1], DUSK[3]]);
    }
    for start in [20.0, 340.0] {
        canvas.fill(
            Shape::rect(start, 295.0, 130.0, 2.0).or(Shape::rect(start, 314.0, 130.0, 2.0)),
            DUSK[1],
        );
        for along in (1..13).map(|bar| bar as f32 / 13.0) {
            let foot = vec2(start + along * 130.0, 330.0).round();
            let bent = if dice.between(0.0, 1.0) < 0.2 { dice.between(-5.0, 5.0) } else { 0.0 };
            let tip = foot + vec2(bent, -42.0 - wave(along / 2.0) * 7.0);
            canvas.fill(
                Shape::limb(foot, tip, 0.9, 0.9).or(Shape::limb(
                    tip,
                    tip - vec2(0.0, 5.0),
                    2.2,
                    0.5,
                )),
                DUSK[1],
            );
        }
    }
    for _ in 0..60 {
        let bush = vec2(dice.between(0.0, 640.0), dice.between(320.0, 328.0));
        canvas.fill(Shape::disc(bush, dice.between(5.0, 13.0)), DUSK[1]);
    }
    canvas.paint(&land(|_| 322.0), |p, _| dusk(p, (1.0 - (p.y - 325.0) / 30.0).clamp(0.0, 1.0)));
    canvas
}
