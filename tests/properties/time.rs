//! Any split of a span of time gives the same frames and events.

use super::art::TEXTURES;
use super::seeds::each_seed;
use spritebatch::*;
use std::time::Duration;
use support::Random;

/// Often whole milliseconds, so that a cut falls exactly between two frames.
fn time_up_to(random: &mut Random, most: Duration) -> Duration {
    let whole = Duration::from_millis(random.below(most.as_millis() as usize + 1) as u64);
    let nanos = [0, 0, 1, 999_999, random.below(1_000_000) as u64];
    (whole + Duration::from_nanos(random.pick(&nanos))).min(most)
}

/// Pieces that add up to the span. Some may be empty.
fn split(random: &mut Random, span: Duration) -> Vec<Duration> {
    let most = random.pick(&[2, 20, 300]);
    let mut cuts = random.several(1, most, |random| time_up_to(random, span));
    cuts.extend([Duration::ZERO, span]);
    cuts.sort();
    cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn animation(random: &mut Random) -> Animation {
    use AnimationDirection::*;
    let longest = Duration::from_millis(random.pick(&[3, 60, 400]));
    let mut times =
        random.several(1, 6, |random| time_up_to(random, longest) * random.pick(&[0, 1, 1]));
    let lasting = random.below(times.len());
    times[lasting] += Duration::from_millis(1);
    let frames = Animation::from_pictures(&TEXTURES[..times.len()], longest).unwrap();
    let timed = frames.with_frame_times(&times).unwrap();
    timed
        .with_direction(random.pick(&[Forward, Reverse, PingPong, PingPongReverse]))
        .with_repeat(random.pick(&[0, 0, 1, 2, 3, 40]))
}

/// Does to both players one of the things that a game does between updates.
fn interfere(random: &mut Random, players: &mut [AnimationPlayer; 2]) {
    let (other, time) = (animation(random), time_up_to(random, Duration::from_secs(1)));
    let (choice, frame) = (random.below(10), random.below(7));
    let speed = random.pick(&[0.0, 0.3, 1.0, 1.0, 2.0, 2.7]);
    for player in players {
        match choice {
            0 => player.play(&other),
            1 => player.play_in_phase(&other),
            2 | 3 => player.queue(&other),
            4 => player.finish_cycle(),
            5 => player.restart(),
            6 => player.seek(time),
            7 => player.seek_frame(frame),
            8 => player.set_speed(speed),
            _ => player.set_paused(frame == 0),
        }
    }
}

#[test]
fn a_player_gives_the_same_events_however_its_time_is_split() {
    let state = |player: &AnimationPlayer| {
        let animations = (player.animation().clone(), player.queued().cloned());
        (animations, player.frame_index(), player.time(), player.is_finished())
    };
    each_seed(500, |random| {
        let player = AnimationPlayer::new(&animation(random));
        let mut players = [player.clone(), player];
        for _ in 0..8 {
            interfere(random, &mut players);
            let [whole, pieces] = &mut players;
            let longest = Duration::from_millis(random.pick(&[10, 200, 2500]));
            let span = time_up_to(random, longest);
            let steps = split(random, span);
            let events: Vec<_> = steps.iter().flat_map(|&step| pieces.update(step)).collect();
            assert_eq!(events, whole.update(span).collect::<Vec<_>>());
            assert_eq!(state(pieces), state(whole));
        }
    });
}

/// Runs a frame for each gap. Gives every update's length and total, and the last draw's time.
fn frames(clock: &mut Clock, gaps: &[Duration]) -> (Vec<[Duration; 2]>, Option<GameTime>) {
    let (mut updates, mut draw) = (Vec::new(), None);
    for &gap in gaps {
        clock.advance(gap);
        let times = std::iter::from_fn(|| clock.next_update());
        updates.extend(times.map(|time| [time.elapsed(), time.total()]));
        draw = clock.next_draw().or(draw);
    }
    (updates, draw)
}

#[test]
fn a_clock_gives_the_same_updates_however_its_time_is_split() {
    each_seed(300, |random| {
        let (timing, mut whole) =
            (random.pick(&[Timing::Fixed, Timing::Interpolated]), Clock::new());
        let step = Duration::from_millis(1) + time_up_to(random, Duration::from_millis(50));
        whole.set_timing(timing);
        whole.set_target_elapsed_time(step).unwrap();
        let (mut pieces, mut total) = (whole.clone(), Duration::ZERO);
        for _ in 0..6 {
            // A frame loses what is above the cap, and the last one may have left almost a step.
            let span = time_up_to(random, Clock::MAX_ELAPSED - step);
            total += span;
            let (expected, draw) = frames(&mut whole, &[span]);
            let (updates, last_draw) = frames(&mut pieces, &split(random, span));
            assert_eq!(updates, expected);
            let place = |time: GameTime| (time.total(), time.interpolation());
            assert_eq!(last_draw.map(place), draw.map(place));
            let left_over = total.as_nanos() % step.as_nanos();
            assert_eq!((step - pieces.until_update()).as_nanos(), left_over);
        }
    });
}

#[test]
fn variable_steps_add_up_to_the_time_that_passed() {
    each_seed(100, |random| {
        let (span, mut clock) = (time_up_to(random, Clock::MAX_ELAPSED), Clock::new());
        clock.set_timing(Timing::Variable);
        let gaps = split(random, span);
        let (updates, draw) = frames(&mut clock, &gaps);
        assert_eq!(updates.iter().map(|[elapsed, _]| *elapsed).collect::<Vec<_>>(), gaps);
        assert_eq!(draw.map(GameTime::total), Some(span));
    });
}
