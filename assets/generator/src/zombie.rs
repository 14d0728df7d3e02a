//! The zombie: a plain strip of ten frames, in which it drags one foot.

use crate::canvas::Canvas;
use crate::palette::*;
use crate::rig::{FRAME, Pose};
use crate::shape::{Shape, wave};
use glam::vec2;

const SKULL: [&str; 12] = [
    "...k..k.........",
    "....kkk.pPPp....",
    "..kkkkkpPpPPpL..",
    ".kkkkGGgpppgLLL.",
    ".kkkGGGGGGGGGGL.",
    "kkkgG#GGGggggGgg",
    ".kggG##Gg#YYY#gY",
    ".kgGGG#Gg#YYr#gr",
    ".gGgGGGGg#YYY#GG",
    ".gGgGGGGGg###GGL",
    "..ggGGGGGGGGGG#L",
    "...ggGGG#W#WW#W.",
];
const MOUTH: &str = "...ggGGg#rrrr#..";
const JAW: [&str; 3] = ["....ggGG##W##W..", ".....ggGGGGGGGL.", ".......gggggGG.."];

pub fn strip() -> Canvas {
    let near = [
        (7.0, 0.0, 0.0),
        (4.5, 0.0, 0.0),
        (2.0, 0.0, 0.0),
        (-0.5, 0.0, 0.0),
        (-3.0, 0.0, 0.0),
        (-5.5, 0.0, 5.0),
        (-7.0, -1.5, 30.0),
        (-3.0, -4.0, 35.0),
        (3.0, -5.0, 10.0),
        (8.0, -2.5, -15.0),
    ];
    let far = [
        (-8.0, -0.5, 15.0),
        (-9.0, -2.0, 50.0),
        (-6.0, -2.5, 60.0),
        (-2.0, -2.0, 50.0),
        (2.0, -1.0, 25.0),
        (4.0, 0.0, 0.0),
        (1.5, 0.0, 0.0),
        (-1.0, 0.0, 0.0),
        (-3.5, 0.0, 0.0),
        (-6.0, 0.0, 0.0),
    ];
    let height = [-15.5, -15.0, -16.0, -17.0, -17.0, -16.0, -16.0, -17.0, -17.5, -17.0];
    let frames = (0..10).map(|index| {
        let phase = index as f32 / 10.0;
        let hands = [(12.5, 2.5 + wave(phase) * 2.0), (12.5, -1.5 + wave(phase + 0.3) * 2.0)];
        let (hip, lean) = ((-2.0, height[index]), 17.0 + wave(phase + 0.1) * 5.0);
        draw(Pose { hip, lean, feet: [near[index], far[index]], hands }, (index + 1) % 10 / 4)
    });
    Canvas::grid(10, frames)
}

fn draw(pose: Pose, gape: usize) -> Canvas {
    let mut canvas = Canvas::new(FRAME, FRAME);
    let leg = |canvas: &mut Canvas, side, shade: fn(Ramp) -> Ramp| {
        let leg = pose.leg(side);
        canvas.lined(leg.lower(0.0, 1.8, 1.5).or(pose.foot(side)), shade(ROT), INK);
        canvas.lined(leg.upper(0.25, [3.2, 2.6, 2.6]), shade(LEATHER), INK);
    };
    let arm = |canvas: &mut Canvas, side, shade: fn(Ramp) -> Ramp| {
        let arm = pose.arm(side);
        let knuckle = arm.2 + vec2(3.5, 0.5);
        let hand = Shape::limb(arm.2, knuckle, 2.0, 1.8)
            .or(Shape::limb(knuckle, knuckle + vec2(2.0, 4.0), 1.2, 0.7))
            .or(Shape::limb(arm.2 + vec2(1.0, 0.0), arm.2 + vec2(2.0, 4.0), 0.8, 0.7));
        canvas.lined(arm.upper(1.0, [2.0, 1.8, 1.5]).or(hand), shade(ROT), INK);
        canvas.solid(Shape::limb(arm.0, arm.0.lerp(arm.1, 0.6), 3.0, 2.7), shade(STONE));
    };
    arm(&mut canvas, 1, shaded);
    leg(&mut canvas, 1, shaded);
    leg(&mut canvas, 0, |ramp| ramp);

    let rags = [
        (-3.0, 15.5),
        (4.0, 14.0),
        (5.5, 8.0),
        (5.5, -2.5),
        (3.0, 1.0),
        (1.0, -3.0),
        (-1.5, 0.5),
        (-5.5, -3.5),
        (-5.5, 5.0),
        (-7.0, 11.0),
    ];
    canvas.lined(Shape::polygon(rags.map(|(x, y)| pose.torso(x, y))), STONE, INK);
    canvas.mark(Shape::disc(pose.torso(0.5, 5.0), 2.8), RED[0]);
    for rib in [4.0, 6.0] {
        canvas.mark(Shape::limb(pose.torso(-1.0, rib), pose.torso(2.0, rib), 0.6, 0.6), MOON[1]);
    }

    let head = [&SKULL[..], &vec![MOUTH; gape], &JAW].concat();
    canvas.stamp(&head, head_color, vec2(5.0, 14.0), (pose.neck(), 0.0));
    arm(&mut canvas, 0, |ramp| ramp);
    canvas.outlined()
}

fn head_color(letter: u8) -> Option<Color> {
    Some(match letter {
        b'k' => GRASS[0],
        b'g' => ROT[0],
        b'G' => ROT[1],
        b'L' => ROT[2],
        b'p' => DUSK[7],
        b'P' => DUSK[8],
        b'Y' => AMBER[2],
        b'r' => RED[0],
        b'W' => MOON[2],
        b'#' => INK,
        _ => return None,
    })
}
