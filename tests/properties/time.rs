//! Any split of a span of time gives the same frames and events.

use super::art::TEXTURES;
use crate::cases::*;
use spritebatch::*;
use std::time::Duration;
use support::ms;

/// A place in a span whose length is known later. It is often a whole millisecond, so that a cut
/// falls exactly between two frames.
#[derive(Clone, Copy, Debug)]
struct Moment(Index, u64);

impl Moment {
    fn within(self, span: Duration) -> Duration {
        let whole = ms(self.0.index(span.as_millis() as usize + 1) as u64);
        (whole + Duration::from_nanos(self.1)).min(span)
    }
}

fn moment() -> impl Strategy<Value = Moment> {
    let nanos = (0..1_000_000u64, any::<Index>())
        .prop_map(|(any, choice)| *choice.get(&[0, 0, 1, 999_999, any]));
    (any::<Index>(), nanos).prop_map(|(whole, nanos)| Moment(whole, nanos))
}

/// Up to one of these numbers of milliseconds.
fn time_up_to(longest: &[u64]) -> impl Strategy<Value = Duration> + use<> {
    (moment(), pick(longest)).prop_map(|(moment, longest)| moment.within(ms(longest)))
}

fn cuts() -> impl Strategy<Value = Vec<Moment>> {
    prop_oneof![several(moment(), 1..=2), several(moment(), 1..=20), several(moment(), 1..=300)]
}

/// Pieces that add up to the span. Some may be empty.
fn split(span: Duration, cuts: &[Moment]) -> Vec<Duration> {
    let mut cuts: Vec<_> = cuts.iter().map(|cut| cut.within(span)).collect();
    cuts.extend([Duration::ZERO, span]);
    cuts.sort();
    cuts.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

fn animation() -> impl Strategy<Value = Animation> {
    use AnimationDirection::*;
    let frames = several((moment(), pick(&[1, 1, 0])), 1..=6);
    let directions = pick(&[Forward, Reverse, PingPong, PingPongReverse]);
    let parts =
        (pick(&[3, 60, 400]), frames, any::<Index>(), directions, pick(&[0, 0, 1, 2, 3, 40]));
    parts.prop_map(|(longest, frames, lasting, direction, repeat)| {
        let time = |(moment, lasts): (Moment, u32)| moment.within(ms(longest)) * lasts;
        let mut times: Vec<_> = frames.into_iter().map(time).collect();
        *lasting.get_mut(&mut times) += ms(1);
        let frames = Animation::from_pictures(&TEXTURES[..times.len()], ms(longest)).unwrap();
        frames.with_frame_times(&times).unwrap().with_direction(direction).with_repeat(repeat)
    })
}

/// What a game does to a player between updates.
#[derive(Clone, Debug)]
enum Command {
    Play(Animation),
    PlayInPhase(Animation),
    Queue(Animation),
    FinishCycle,
    Restart,
    Seek(Duration),
    SeekFrame(usize),
    SetSpeed(f32),
    SetPaused(bool),
}

impl Command {
    fn apply(&self, player: &mut AnimationPlayer) {
        match self {
            Self::Play(other) => player.play(other),
            Self::PlayInPhase(other) => player.play_in_phase(other),
            Self::Queue(other) => player.queue(other),
            Self::FinishCycle => player.finish_cycle(),
            Self::Restart => player.restart(),
            Self::Seek(time) => player.seek(*time),
            Self::SeekFrame(frame) => player.seek_frame(*frame),
            Self::SetSpeed(speed) => player.set_speed(*speed),
            Self::SetPaused(paused) => player.set_paused(*paused),
        }
    }
}

fn command() -> impl Strategy<Value = Command> {
    prop_oneof![
        1 => Just(Command::Restart),
        1 => Just(Command::FinishCycle),
        1 => animation().prop_map(Command::Play),
        1 => animation().prop_map(Command::PlayInPhase),
        2 => animation().prop_map(Command::Queue),
        1 => time_up_to(&[1000]).prop_map(Command::Seek),
        1 => (0..7usize).prop_map(Command::SeekFrame),
        1 => pick(&[1.0, 1.0, 0.0, 0.3, 2.0, 2.7]).prop_map(Command::SetSpeed),
        1 => proptest::bool::weighted(1.0 / 7.0).prop_map(Command::SetPaused),
    ]
}

#[test]
fn a_player_gives_the_same_events_however_its_time_is_split() {
    let state = |player: &AnimationPlayer| {
        let animations = (player.animation().clone(), player.queued().cloned());
        (animations, player.frame_index(), player.time(), player.is_finished())
    };
    let turns = several((command(), time_up_to(&[10, 200, 2500]), cuts()), 1..=15);
    check(500, (animation(), turns), |(animation, turns)| {
        let player = AnimationPlayer::new(&animation);
        let mut players = [player.clone(), player];
        for (command, span, cuts) in turns {
            players.iter_mut().for_each(|player| command.apply(player));
            let ([whole, pieces], steps) = (&mut players, split(span, &cuts));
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
    let timing = pick(&[Timing::Fixed, Timing::Interpolated]);
    let spans = several((moment(), cuts()), 1..=11);
    check(300, (timing, time_up_to(&[50]), spans), |(timing, step, spans)| {
        let (mut whole, step) = (Clock::new(), step + ms(1));
        whole.set_timing(timing);
        whole.set_target_elapsed_time(step).unwrap();
        let (mut pieces, mut total) = (whole.clone(), Duration::ZERO);
        for (moment, cuts) in spans {
            // A frame loses what is above the cap, and the last one may have left almost a step.
            let span = moment.within(Clock::MAX_ELAPSED - step);
            total += span;
            let (expected, draw) = frames(&mut whole, &[span]);
            let (updates, last_draw) = frames(&mut pieces, &split(span, &cuts));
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
    check(100, (moment(), cuts()), |(moment, cuts)| {
        let (span, mut clock) = (moment.within(Clock::MAX_ELAPSED), Clock::new());
        clock.set_timing(Timing::Variable);
        let gaps = split(span, &cuts);
        let (updates, draw) = frames(&mut clock, &gaps);
        assert_eq!(updates.iter().map(|[elapsed, _]| *elapsed).collect::<Vec<_>>(), gaps);
        assert_eq!(draw.map(GameTime::total), Some(span));
    });
}
