//! The hero: a sheet of clips, described as Aseprite would export it.

use crate::canvas::Canvas;
use crate::palette::*;
use crate::rig::{FRAME, Pose};
use crate::shape::{Shape, turned, wave};
use glam::{Vec2, vec2};
use serde_json::{Value, json};

const COLUMNS: u32 = 8;

const HEAD: [&str; 19] = [
    "........ccccc..........",
    "......cccbbbccc........",
    "......bbbbbbbbcc.......",
    ".....abbbbbbbbbc.......",
    ".....abbbbbbbbbcc......",
    ".....rrRRRRRRRYRR......",
    ".cc..rrRRRRRRRYRR...cc.",
    ".abbccccccccccccccccbb.",
    "..aabbbbbbbbbbbbbbbaa..",
    "....#aaaaaaaaaaaaa#....",
    "....hhHHhHHhssssss.....",
    "...hhHHhHHsSSW#SS#.....",
    "...hHHHhHsSSSW#SS#.....",
    "...hHHhSSsSSSW#SL#L....",
    "..hhHHhSsSSSSSSSLLL....",
    "..hHhHhhSSSppSSSSS.....",
    "...h.hhhsSSSSS##SS.....",
    ".......hhssSSSSSs......",
    "..........sssss........",
];
const NECK: Vec2 = vec2(11.0, 18.0);

#[derive(Clone, Copy)]
struct Frame {
    pose: Pose,
    /// Where the scarf streams to, in degrees up from hanging straight down.
    wind: f32,
    eyes_shut: bool,
    head_turn: f32,
    milliseconds: u32,
}

struct Clip {
    name: &'static str,
    loops: bool,
    frames: Vec<Frame>,
}

fn frame(pose: Pose, wind: f32, milliseconds: u32) -> Frame {
    Frame { pose, wind, eyes_shut: false, head_turn: 0.0, milliseconds }
}

fn idle() -> Vec<Frame> {
    let breath = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0];
    let frames = breath.iter().enumerate().map(|(index, sink)| {
        let feet = [(-5.0, 0.0, 0.0), (4.0, 0.0, 0.0)];
        let pose =
            Pose { hip: (0.0, sink - 17.0), lean: 0.0, feet, hands: [(-2.0, 11.0), (5.0, 10.0)] };
        Frame { eyes_shut: index == 5, ..frame(pose, 48.0, 140) }
    });
    frames.collect()
}

/// Each foot lands, takes the weight, pushes off, trails, folds and swings through.
fn run() -> Vec<Frame> {
    let foot = [
        (10.0, -0.5, -15.0),
        (3.0, 0.0, 0.0),
        (-6.0, -1.0, 25.0),
        (-13.0, -5.0, 75.0),
        (-13.0, -11.0, 110.0),
        (-7.0, -9.0, 85.0),
        (4.0, -8.0, 35.0),
        (12.0, -7.0, -10.0),
    ];
    let hand = [
        (-8.0, 6.0),
        (-4.0, 8.5),
        (4.0, 8.0),
        (9.0, 2.0),
        (9.0, 3.0),
        (5.0, 7.0),
        (-3.0, 9.0),
        (-9.0, 4.0),
    ];
    let height = [-16.0, -14.5, -17.0, -19.0];
    let frames = (0..8).map(|near| {
        let far = (near + 4) % 8;
        let (feet, hands) = ([foot[near], foot[far]], [hand[near], hand[far]]);
        frame(Pose { hip: (0.0, height[near % 4]), lean: 14.0, feet, hands }, 92.0, 65)
    });
    frames.collect()
}

fn jump() -> Vec<Frame> {
    let feet = [(-7.0, -1.0, 60.0), (6.0, -9.0, 25.0)];
    let pose = Pose { hip: (0.0, -18.0), lean: 6.0, feet, hands: [(-8.0, 7.0), (11.0, -5.0)] };
    vec![frame(pose, 50.0, 90), frame(pose, 58.0, 90)]
}

fn fall() -> Vec<Frame> {
    let feet = [(-6.0, -6.0, 50.0), (7.0, -2.0, 15.0)];
    let pose = Pose { hip: (0.0, -18.0), lean: 0.0, feet, hands: [(-12.0, -1.0), (12.0, -1.0)] };
    vec![frame(pose, 125.0, 90), frame(pose, 132.0, 90)]
}

fn cheer() -> Vec<Frame> {
    let frames = [-13.0, -17.0, -22.0, -24.0, -22.0, -17.0_f32].map(|height| {
        let lift = ((height + 17.0) * 1.3).min(0.0);
        let feet = [(-5.0, lift, lift * -5.0), (4.0, lift, lift * -5.0)];
        let hands =
            if lift < 0.0 { [(-11.0, -6.0), (11.0, -7.0)] } else { [(-7.0, 6.0), (9.0, 2.0)] };
        let pose = Pose { hip: (0.0, height), lean: 0.0, feet, hands };
        Frame { eyes_shut: lift < 0.0, ..frame(pose, 70.0 - lift * 4.0, 100) }
    });
    frames.into()
}

/// Knocked off both feet, and flat on the back.
fn die() -> Vec<Frame> {
    let stages = [
        ((0.0, -17.0), -15.0, (3.0, 0.0), (9.0, -3.0), 0.0, 120),
        ((2.0, -20.0), -35.0, (10.0, -7.0), (15.0, -13.0), 0.0, 90),
        ((4.0, -16.0), -65.0, (19.0, -12.0), (19.0, -20.0), -90.0, 90),
        ((5.0, -4.0), -72.0, (20.0, -9.0), (17.0, -15.0), -90.0, 90),
        ((5.0, -5.0), -72.0, (21.0, -3.0), (20.0, -7.0), -90.0, 90),
        ((5.0, -2.0), -70.0, (22.0, 0.0), (17.0, 0.0), -90.0, 400),
    ];
    let frames = stages.map(|(hip, lean, near, far, head_turn, milliseconds)| {
        let feet = [(near.0, near.1, lean), (far.0, far.1, lean / 2.0)];
        let hands =
            if hip.1 < -4.5 { [(9.0, 2.0), (10.0, -6.0)] } else { [(11.0, 2.0), (8.0, -4.0)] };
        let pose = Pose { hip, lean, feet, hands };
        Frame { pose, wind: 80.0, eyes_shut: true, head_turn, milliseconds }
    });
    frames.into()
}

fn clips() -> [Clip; 6] {
    let looping = |name, frames| Clip { name, loops: true, frames };
    [
        looping("idle", idle()),
        looping("run", run()),
        looping("jump", jump()),
        looping("fall", fall()),
        looping("cheer", cheer()),
        Clip { name: "die", loops: false, frames: die() },
    ]
}

/// `phase` is how far through its clip the frame is, which ripples the scarf.
fn draw(Frame { pose, wind, eyes_shut, head_turn, .. }: Frame, phase: f32) -> Canvas {
    let mut canvas = Canvas::new(FRAME, FRAME);
    let leg = |canvas: &mut Canvas, side, shade: fn(Ramp) -> Ramp| {
        let leg = pose.leg(side);
        canvas.lined(leg.upper(0.4, [3.2, 2.6, 2.2]), shade(DENIM), INK);
        canvas.lined(leg.lower(0.55, 2.5, 2.2).or(pose.foot(side)), shade(LEATHER), INK);
    };
    let arm = |canvas: &mut Canvas, side, shade: fn(Ramp) -> Ramp| {
        let arm = pose.arm(side);
        canvas.lined(arm.upper(0.6, [2.6, 2.2, 2.1]), shade(AMBER), EARTH[2]);
        canvas.solid(Shape::disc(arm.2, 2.3), shade(SKIN));
    };

    for (links, droop) in [(5, 24.0), (8, 0.0)] {
        let mut knot = pose.torso(-3.0, 13.5);
        let mut tail = Shape::disc(knot, 1.0);
        for link in (0..links).map(|link| link as f32) {
            let ripple = wave(link / 7.0 - phase) * (8.0 + link * 4.0);
            let next = knot + turned(vec2(0.0, 2.5), wind - droop + ripple);
            tail = tail.or(Shape::limb(knot, next, 1.8, 1.8));
            knot = next;
        }
        canvas.solid(tail, if droop > 0.0 { shaded(RED) } else { RED });
    }
    arm(&mut canvas, 1, shaded);
    leg(&mut canvas, 1, shaded);
    leg(&mut canvas, 0, |ramp| ramp);

    let flare = wind / 30.0 + wave(phase * 2.0) * 0.6;
    let coat = [
        (-4.5, 13.5),
        (4.0, 13.5),
        (5.5, 9.0),
        (4.8, 3.0),
        (5.5, -1.5),
        (-1.0, -2.5),
        (-5.5 - flare, -3.0),
        (-4.8, 4.0),
        (-5.5, 10.0),
    ];
    canvas.lined(Shape::polygon(coat.map(|(x, y)| pose.torso(x, y))), AMBER, INK);
    canvas.mark(Shape::limb(pose.torso(-4.5, 3.0), pose.torso(4.2, 3.0), 1.0, 1.0), LEATHER[0]);
    canvas.mark(Shape::disc(pose.torso(3.0, 3.0), 1.2), MOON[2]);
    canvas.set(pose.torso(3.0, 7.5), LEATHER[0]);

    let shut = HEAD.map(|row| row.replace("W#", "SS").replace("S#.", "SS."));
    let mut rows = HEAD;
    if eyes_shut {
        (rows[11], rows[12]) = (&shut[11], &shut[12]);
        rows[13] = "...hHHhSSsSS###SL#L....";
    }
    canvas.stamp(&rows, head_color, NECK, (pose.neck(), head_turn));
    canvas.solid(Shape::limb(pose.torso(-3.5, 13.5), pose.torso(3.5, 12.5), 2.2, 2.0), RED);
    arm(&mut canvas, 0, |ramp| ramp);
    canvas.outlined()
}

fn head_color(letter: u8) -> Option<Color> {
    Some(match letter {
        b'a' => LEATHER[0],
        b'b' => LEATHER[1],
        b'c' => LEATHER[2],
        b'r' | b'h' => RED[0],
        b'R' => RED[1],
        b'Y' => AMBER[2],
        b'H' => AMBER[0],
        b's' => SKIN[0],
        b'S' => SKIN[1],
        b'L' => SKIN[2],
        b'p' => DUSK[8],
        b'W' => WHITE,
        b'#' => INK,
        _ => return None,
    })
}

pub fn sheet() -> Canvas {
    let cells = clips().into_iter().flat_map(|Clip { frames, .. }| {
        let count = frames.len() as f32;
        frames.into_iter().enumerate().map(move |(index, frame)| draw(frame, index as f32 / count))
    });
    Canvas::grid(COLUMNS, cells)
}

pub fn descriptor() -> Value {
    let rect = |x: u32, y: u32, w: u32, h: u32| json!({ "x": x, "y": y, "w": w, "h": h });
    let (mut frames, mut tags, mut hit_boxes) = (Vec::new(), Vec::new(), Vec::new());
    for clip in clips() {
        let (from, to) = (frames.len(), frames.len() + clip.frames.len() - 1);
        let mut tag = json!({ "name": clip.name, "from": from, "to": to, "direction": "forward" });
        if !clip.loops {
            tag["repeat"] = json!("1");
        }
        tags.push(tag);
        // Smaller than the picture, so that a near miss is a miss. A runner leans forward.
        let left = if clip.name == "run" { 28 } else { 26 };
        hit_boxes.push(json!({ "frame": from, "bounds": rect(left, 20, 12, 42) }));
        for Frame { milliseconds, .. } in clip.frames {
            let index = frames.len() as u32;
            frames.push(json!({
                "filename": format!("hero {index}.aseprite"),
                "frame": rect(index % COLUMNS * FRAME, index / COLUMNS * FRAME, FRAME, FRAME),
                "rotated": false,
                "trimmed": false,
                "spriteSourceSize": rect(0, 0, FRAME, FRAME),
                "sourceSize": { "w": FRAME, "h": FRAME },
                "duration": milliseconds,
            }));
        }
    }
    let size =
        json!({ "w": COLUMNS * FRAME, "h": (frames.len() as u32).div_ceil(COLUMNS) * FRAME });
    json!({
        "frames": frames,
        "meta": {
            "app": "art-generator",
            "image": "hero.png",
            "format": "RGBA8888",
            "size": size,
            "scale": "1",
            "frameTags": tags,
            "slices": [{ "name": "hitbox", "color": "#0000ffff", "keys": hit_boxes }],
        },
    })
}
