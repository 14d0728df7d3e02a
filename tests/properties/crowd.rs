//! A retained batch's animations show what players show, to the pixel and to the nanosecond.

use crate::cases::*;
use AnimationDirection::*;
use spritebatch::*;
use std::time::Duration;
use support::*;

const CELL: u32 = 32;
const SIDE: u32 = 8;
const HOUR: u64 = 3_600_000_000_000;

/// Whole, turned, trimmed and blank frames of several sizes. The last two cannot be pooled.
fn frames(gpu: &Gpu) -> Vec<Region> {
    let texture = |seed, mipmaps| {
        let options = TextureOptions::new().mipmaps(mipmaps);
        Texture::from_image(gpu, &worn_pattern(16, 16, seed), options).unwrap()
    };
    let (a, b, c) = (texture(0, false), texture(1, false), texture(2, true));
    let part = |texture, x, y, w, h| Region::new(texture, Rect::new(x, y, w, h)).unwrap();
    let trimmed = |region: Region, x, y| region.trimmed(uvec2(x, y), uvec2(8, 8)).unwrap();
    vec![
        part(&a, 0, 0, 4, 8),
        part(&a, 4, 0, 8, 4).turned(Turn::Clockwise).with_pivot(vec2(1.0, 2.0)),
        trimmed(part(&a, 1, 9, 3, 5), 4, 1),
        trimmed(part(&b, 2, 3, 6, 3).turned(Turn::CounterClockwise), 1, 2),
        trimmed(part(&b, 9, 9, 2, 5).turned(Turn::Clockwise), 0, 5).with_pivot(vec2(6.5, 3.0)),
        trimmed(part(&b, 0, 0, 0, 0), 0, 0),
        (&Texture::from_image(gpu, &pattern(4, 4, 5), TextureOptions::new()).unwrap()).into(),
        part(&c, 8, 8, 8, 4),
        trimmed(part(&texture(3, true), 3, 2, 5, 4), 2, 3),
    ]
}

/// Each frame's picture and nanoseconds, the direction and the repeats.
type Clip = (Vec<(Index, u64)>, AnimationDirection, u32);

fn clip() -> impl Strategy<Value = Clip> {
    let time = prop_oneof![
        pick(&[100_000_000, 0, 1, 16_666_667, 3 * HOUR]),
        1..1_000_000_000u64,
        1..4 * HOUR
    ];
    let direction = pick(&[Forward, Reverse, PingPong, PingPongReverse]);
    (several((any::<Index>(), time), 1..7), direction, pick(&[0, 0, 1, 2, 3, 1000, u32::MAX]))
}

fn animation((steps, direction, repeat): &Clip, frames: &[Region]) -> Animation {
    let pictures = steps.iter().map(|(picture, _)| picture.get(frames));
    let times: Vec<_> = steps.iter().map(|&(_, time)| Duration::from_nanos(time)).collect();
    let even = Animation::from_pictures(pictures, Duration::from_millis(1)).unwrap();
    even.with_frame_times(&times).unwrap_or(even).with_direction(*direction).with_repeat(*repeat)
}

fn sprite() -> impl Strategy<Value = Sprite> {
    let flip = pick(&[Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both]);
    let scale = pick(&[Vec2::ONE, vec2(1.5, 1.25), vec2(-1.0, 1.0)]);
    (0..4, 0..3, flip, any::<bool>(), scale, pick(&[0.0, 0.0, 0.7])).prop_map(
        |(origin, size, flip, mirrors, scale, rotation)| {
            let sprite = Sprite::at(Vec2::ZERO).scale_xy(scale).rotation(rotation);
            let sprite = if mirrors { sprite.mirror(flip) } else { sprite.flip(flip) };
            let sprite = if size == 2 { sprite.size(vec2(8.0, 6.0)) } else { sprite };
            match origin {
                2 => sprite.origin(vec2(1.0, 3.0)),
                3 => sprite.anchor(vec2(0.25, 1.0)).tint(Color::GOLD * 0.7),
                _ => sprite,
            }
        },
    )
}

/// The age at which a player of this speed ends a step, some cycles on.
fn boundary(animation: &Animation, speed: f32, cycles: u64, steps: usize) -> u128 {
    let time = |frame: &SheetFrame| animation.frame_times()[frame.index()].as_nanos();
    let within: u128 = animation.cycle_frames().take(steps).map(time).sum();
    let played = animation.cycle_duration().as_nanos() * u128::from(cycles) + within;
    (played << 16) / ((f64::from(speed) * 65536.0).round() as u128).max(1)
}

fn crowds_match_players(gpu: &Gpu, cases: u32) {
    let (frames, mut renderer) = (frames(gpu), Renderer::new(gpu));
    let target = RenderTarget::new(gpu, CELL * SIDE, CELL * SIDE).unwrap();
    let speed = prop_oneof![pick(&[1.0, 0.5, 0.0, -1.0, f32::NAN, 1e9]), 0.0..4f32];
    let cycles = prop_oneof![0..4u64, 0..2000u64, 0..u64::from(u32::MAX) * 2];
    let member = (any::<Index>(), sprite(), speed, cycles, 0..12usize, -1..3i128);
    let now = pick(&[10 * HOUR + 7, 3_000_000_000, 800_000 * HOUR]);
    let crowd = several(member, (SIDE * SIDE) as usize);
    let sampler = pick(&[Sampler::POINT_CLAMP, Sampler::LINEAR_CLAMP]);
    let case = (several(clip(), 1..6), pick(&[7, 9]), crowd, now, sampler);
    check(cases, case, |(clips, pictures, crowd, now, sampler)| {
        let clips: Vec<_> = clips.iter().map(|clip| animation(clip, &frames[..pictures])).collect();
        let options = BatchOptions::new().sampler(sampler);
        let (mut expected, mut actual) = (SpriteBatch::new(), SpriteBatch::new());
        let mut players = expected.begin(options);
        let retained = Retained::new(gpu, SortMode::Deferred, |sprites| {
            for (cell, (clip, sprite, speed, cycles, steps, nudge)) in (0..).zip(crowd) {
                let position = (uvec2(cell % SIDE, cell / SIDE) * CELL + CELL / 2).as_vec2();
                let sprite = Sprite::at(position).placement(Vec2::ONE, Vec2::ZERO).part(sprite);
                let clip = clip.get(&clips);
                let age = (boundary(clip, speed, cycles, steps) % u128::from(now)) as i128 + nudge;
                let start = Duration::from_nanos((i128::from(now) - age).max(0) as u64);
                sprites.draw_moving(clip, sprite, Motion::new().start(start).speed(speed));
                if let Some(age) = Duration::from_nanos(now).checked_sub(start) {
                    let mut player = AnimationPlayer::new(clip);
                    player.set_speed(speed);
                    player.update(age / 3);
                    player.update(age - age / 3);
                    players.draw(&player, sprite);
                }
            }
        });
        actual.begin(options).draw_retained_at(&retained.unwrap(), Duration::from_nanos(now));
        let [actual, expected] = [actual, expected].map(|batch| {
            renderer.draw([&batch], &target, Some(Color::TRANSPARENT)).unwrap();
            target.read().wait().unwrap()
        });
        assert_same(&actual, &expected, if sampler == Sampler::POINT_CLAMP { 0 } else { 2 });
    });
}

#[test]
fn a_crowd_shows_the_frames_that_players_do() {
    crowds_match_players(&gpu(), 96);
}

#[test]
#[cfg(target_os = "linux")]
fn so_it_does_on_opengl_with_the_limits_of_webgl2() {
    let limits = wgpu::Limits::downlevel_webgl2_defaults();
    crowds_match_players(&gpu_with(Some(wgpu::Backends::GL), limits), 32);
}
