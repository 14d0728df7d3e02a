//! The player's timing and events.

use spritebatch::AnimationDirection::{Forward, PingPong, PingPongReverse, Reverse};
use spritebatch::AnimationEvent::{Finished, Frame, Looped};
use spritebatch::{Animation, AnimationEvent, AnimationPlayer, vec2};
use std::time::Duration;
use support::allocator;
use support::{assert_mentions, blank, ms};

const NANO: Duration = Duration::from_nanos(1);

/// A looping strip whose frames last 100 ms.
fn strip(frames: u32) -> Animation {
    Animation::strip(blank(4 * frames, 4), ms(100), true).unwrap()
}

fn events(player: &mut AnimationPlayer, elapsed: Duration) -> Vec<AnimationEvent> {
    player.update(elapsed).collect()
}

fn frames(events: impl Iterator<Item = AnimationEvent>) -> Vec<usize> {
    events.filter_map(|event| if let Frame(index) = event { Some(index) } else { None }).collect()
}

#[test]
fn a_strip_has_square_frames_and_its_origin_at_the_bottom_centre() {
    let animation = Animation::strip(blank(640, 64), ms(100), true).unwrap();
    let player = AnimationPlayer::new(&animation);
    assert_eq!((player.frame_count(), player.frame_index()), (10, 0));
    assert_eq!((player.frame_size(), player.origin()), (vec2(64.0, 64.0), vec2(32.0, 64.0)));
    assert_eq!(animation.frame(3).unwrap().region().area(), spritebatch::Rect::new(192, 0, 64, 64));
}

#[test]
fn impossible_animations_are_errors() {
    let error = |width, time| Animation::strip(blank(width, 64), time, true).unwrap_err();
    assert_mentions(error(650, ms(100)), &["650", "64", "multiple"]);
    assert_mentions(error(32, ms(100)), &["32", "64", "multiple"]);
    assert_mentions(error(640, Duration::ZERO), &["frame time is zero"]);
    assert_mentions(error(640, Duration::MAX), &["24 hours"]);
    assert_mentions(
        strip(3).with_frame_times(&[ms(1)]).unwrap_err(),
        &["1 frame times", "3 frames"],
    );
    let none: [spritebatch::Region; 0] = [];
    assert_mentions(Animation::from_pictures(none, ms(1)).unwrap_err(), &["at least one frame"]);
}

#[test]
fn a_frame_ends_when_its_time_is_exceeded() {
    let mut player = AnimationPlayer::new(&strip(2));
    for expected in [0, 1, 0, 1] {
        player.update(ms(100));
        assert_eq!(player.frame_index(), expected);
    }
    player.update(NANO);
    assert_eq!(player.frame_index(), 0);
}

#[test]
fn playing_the_current_animation_does_not_restart_it() {
    let (walk, twin) = (strip(4), strip(4));
    let mut player = AnimationPlayer::new(&walk);
    player.update(ms(250));
    player.play(&walk.clone());
    assert_eq!((player.frame_index(), player.time()), (2, ms(250)));
    player.play(&twin);
    assert_eq!((player.frame_index(), player.time()), (0, Duration::ZERO));
}

#[test]
fn an_animation_that_does_not_loop_holds_its_last_frame() {
    let once = Animation::strip(blank(12, 4), ms(100), false).unwrap();
    let mut player = AnimationPlayer::new(&once);
    assert_eq!(events(&mut player, ms(300)), [Frame(0), Frame(1), Frame(2)]);
    assert!(!player.is_finished());
    assert_eq!(events(&mut player, ms(5000)), [Finished]);
    player.play(&once);
    assert_eq!(events(&mut player, Duration::MAX), []);
    assert_eq!((player.frame_index(), player.is_finished()), (2, true));
    player.restart();
    assert_eq!(events(&mut player, Duration::ZERO), [Frame(0)]);
}

#[test]
fn the_frame_is_the_same_at_every_game_rate() {
    let walk = strip(10).with_frame_time(ms(70)).unwrap();
    for rate in [20, 30, 60, 144] {
        let mut player = AnimationPlayer::new(&walk);
        for half_second in 1..=200 {
            for _ in 0..rate / 2 {
                player.update(Duration::from_secs(1) / rate);
            }
            // The step is rounded, so a frame's boundary could fall either way.
            if half_second % 7 != 0 {
                assert_eq!(player.frame_index(), half_second * 500 / 70 % 10, "{rate} Hz");
            }
        }
    }
}

#[test]
fn directions_and_repeats_follow_aseprite() {
    let cases: [(_, u32, u32, &[usize]); 9] = [
        (Forward, 3, 2, &[0, 1, 2, 0, 1, 2]),
        (Reverse, 3, 1, &[2, 1, 0]),
        (PingPong, 3, 1, &[0, 1, 2]),
        (PingPong, 3, 2, &[0, 1, 2, 1, 0]),
        (PingPong, 3, 3, &[0, 1, 2, 1, 0, 1, 2]),
        (PingPongReverse, 3, 2, &[2, 1, 0, 1, 2]),
        (PingPong, 2, 3, &[0, 1, 0, 1]),
        (PingPong, 1, 1, &[0]),
        (PingPongReverse, 1, 2, &[0, 0]),
    ];
    for (direction, count, repeat, expected) in cases {
        let animation = strip(count).with_direction(direction).with_repeat(repeat);
        let mut player = AnimationPlayer::new(&animation);
        assert_eq!(frames(player.update(ms(10_000))), expected, "{direction:?} x{repeat}");
        assert_eq!(Some(&player.frame_index()), expected.last());
        assert_eq!(animation.duration(), Some(ms(100) * expected.len() as u32));
    }
}

#[test]
fn a_loop_is_reported_only_when_another_cycle_begins() {
    let played = |repeat| {
        let animation = strip(2).with_direction(PingPong).with_repeat(repeat);
        events(&mut AnimationPlayer::new(&animation), ms(450))
    };
    assert_eq!(played(2), [Frame(0), Frame(1), Frame(0), Finished]);
    assert_eq!(played(3), [Frame(0), Frame(1), Looped, Frame(0), Frame(1), Finished]);
    assert_eq!(played(0), [Frame(0), Frame(1), Looped, Frame(0), Frame(1), Looped, Frame(0)]);
}

#[test]
fn one_long_step_equals_many_short_ones() {
    let uneven = strip(5).with_frame_times(&[0, 31, 0, 70, 0].map(ms)).unwrap();
    let next = strip(2).with_frame_time(ms(90)).unwrap().with_repeat(3);
    for direction in [Forward, Reverse, PingPong, PingPongReverse] {
        for (repeat, speed) in [(0, 1.0), (0, 2.7), (1, 1.0), (2, 0.3), (3, 1.1), (40, 9.0)] {
            for queue in [false, true] {
                let mut long =
                    AnimationPlayer::new(&uneven.with_direction(direction).with_repeat(repeat));
                long.set_speed(speed);
                if queue {
                    long.queue(&next);
                }
                let mut short = long.clone();
                let all: Vec<_> = (0..1000).flat_map(|_| short.update(ms(1))).collect();
                assert_eq!(events(&mut long, ms(1000)), all, "{direction:?} x{repeat} at {speed}");
                assert_eq!(format!("{long:?}"), format!("{short:?}"));
            }
        }
    }
}

#[test]
fn the_longest_step_ends_at_once_whatever_the_speed() {
    let brief = strip(3).with_frame_times(&[Duration::ZERO, NANO, Duration::ZERO]).unwrap();
    let long = strip(3).with_frame_time(Duration::from_hours(8)).unwrap().with_direction(PingPong);
    for animation in [brief, long] {
        for speed in [1.0, f32::MAX, f32::INFINITY] {
            for repeat in [0, u32::MAX] {
                let mut player = AnimationPlayer::new(&animation.with_repeat(repeat));
                player.set_speed(speed);
                player.seek(animation.cycle_duration());
                player.update(ms(999));
                let first = player.update(Duration::MAX).take(100).count();
                assert!(first == 100 || player.is_finished());
                assert_eq!(player.is_finished(), repeat != 0);
            }
        }
    }
}

#[test]
fn finishing_the_cycle_ends_at_a_whole_number_of_cycles() {
    let mut player = AnimationPlayer::new(&strip(4));
    player.update(ms(950));
    player.finish_cycle();
    assert_eq!(events(&mut player, ms(250)), [Frame(2), Frame(3)]);
    assert_eq!(events(&mut player, NANO), [Finished]);
    assert_eq!(player.frame_index(), 3);
}

#[test]
fn a_queued_animation_takes_over_the_time_that_is_left() {
    let (attack, idle) = (strip(2).with_repeat(2), strip(3));
    let mut player = AnimationPlayer::new(&attack);
    player.queue(&idle);
    let expected = [Frame(0), Frame(1), Looped, Frame(0), Frame(1), Finished, Frame(0), Frame(1)];
    assert_eq!(events(&mut player, ms(530)), expected);
    assert_eq!((player.animation(), player.queued(), player.time()), (&idle, None, ms(130)));

    player.queue(&attack);
    assert_eq!(events(&mut player, ms(171)), [Frame(2), Finished, Frame(0)]);
    player.update(ms(1000));
    player.queue(&idle);
    assert_eq!(events(&mut player, ms(10)), [Frame(0)], "it had already finished");

    player.queue(&idle);
    player.play(&attack);
    assert_eq!(player.queued(), None);
}

#[test]
fn speed_and_pause_scale_time_and_outlast_the_animation() {
    let mut player = AnimationPlayer::new(&strip(4));
    player.set_speed(2.5);
    player.set_paused(true);
    player.play(&strip(10));
    player.update(ms(5000));
    assert_eq!((player.time(), player.speed(), player.is_paused()), (Duration::ZERO, 2.5, true));
    player.set_paused(false);
    player.update(ms(100));
    for speed in [0.0, -1.0, f32::NAN, f32::NEG_INFINITY] {
        player.set_speed(speed);
        player.update(ms(2000));
    }
    assert_eq!(player.time(), ms(250));
}

#[test]
fn seeking_reports_only_where_it_lands() {
    let mut player = AnimationPlayer::new(&strip(4).with_repeat(2));
    player.seek(ms(650));
    assert_eq!(events(&mut player, ms(151)), [Frame(2), Frame(3), Finished]);
    player.seek(Duration::MAX);
    assert_eq!(events(&mut player, NANO), [Frame(3), Finished]);

    player.play(&strip(4).with_direction(PingPongReverse));
    for (index, lands_on) in [(1, 1), (0, 0), (usize::MAX, 3)] {
        player.seek_frame(index);
        assert_eq!(events(&mut player, ms(100)), [Frame(lands_on)]);
    }
}

#[test]
fn switching_can_keep_the_phase() {
    let (walk, run) = (strip(4), strip(4).with_frame_time(ms(50)).unwrap());
    let mut player = AnimationPlayer::new(&walk);
    player.update(ms(250));
    player.play_in_phase(&run);
    assert_eq!((player.frame_index(), player.time()), (2, ms(125)));
    assert_eq!(events(&mut player, ms(30)), [Frame(3)]);
    player.play_in_phase(&strip(8));
    assert_eq!(events(&mut player, Duration::ZERO), [Frame(6)]);
    player.seek_frame(2);
    player.play_in_phase(&walk);
    assert_eq!(player.frame_index(), 1);
}

#[test]
fn a_player_is_small_and_never_allocates() {
    fn shareable<T: Send + Sync>(_: &T) {}
    let (walk, run) = (strip(4), strip(6).with_repeat(1));
    let mut player = AnimationPlayer::new(&walk);
    shareable(&player);
    assert!(size_of_val(&player) <= 48);
    let usage = allocator::measure(|| {
        for event in player.update(ms(5000)) {
            player.play(if event == Looped { &run } else { &walk });
            player.queue(&run);
        }
    });
    assert_eq!(usage.allocations, 0);
}

#[test]
fn any_clip_is_played_once_from_its_start() {
    let once = [Frame(0), Frame(1), Frame(2), Finished];
    for repeat in [0, 1, 5] {
        let (attack, idle) = (strip(3).with_repeat(repeat), strip(2));
        let mut player = AnimationPlayer::new(&idle);
        for before in [0, 150, 900] {
            player.update(ms(before));
            player.queue(&idle);
            player.play_once(&attack);
            assert!(player.is_playing(&attack) && !player.is_playing(&idle));
            player.play(&attack);
            assert_eq!(events(&mut player, ms(5000)), once);
            assert!(!player.is_playing(&attack));
            player.play_once(&attack);
        }
        player.play_once(&attack.with_direction(Reverse));
        assert_eq!(events(&mut player, ms(5000)), [Frame(2), Frame(1), Frame(0), Finished]);
    }
    let mut player = AnimationPlayer::new(&strip(1));
    player.play_once(&strip(3).with_direction(PingPong));
    assert_eq!(frames(player.update(ms(5000))), [0, 1, 2, 1]);
}

#[test]
fn playing_another_clip_cancels_the_queue() {
    let (attack, idle, fall) = (strip(3), strip(2), strip(4));
    for next in [&fall, &idle] {
        let mut player = AnimationPlayer::new(&idle);
        player.play_once(&attack);
        player.queue(&idle);
        player.play(next);
        assert!(!events(&mut player, ms(5000)).contains(&Finished));
        assert_eq!((player.animation(), player.queued()), (next, None));
    }
}

#[test]
fn events_say_whose_they_are_whatever_is_played_meanwhile() {
    let (attack, idle, other) = (strip(2), strip(3), strip(1));
    let mut player = AnimationPlayer::new(&idle);
    player.play_once(&attack);
    player.queue(&idle);
    let mut seen = Vec::new();
    for step in [ms(350), ms(10)] {
        for (animation, event) in player.update(step).with_animation(&player) {
            player.play(&other);
            seen.push(([&attack, &idle, &other].iter().position(|one| **one == animation), event));
        }
    }
    let expected =
        [(0, Frame(0)), (0, Frame(1)), (0, Finished), (1, Frame(0)), (1, Frame(1)), (2, Frame(0))];
    assert_eq!(seen, expected.map(|(whose, event)| (Some(whose), event)));
}
