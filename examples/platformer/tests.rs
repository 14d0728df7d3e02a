//! The game, played with scripted input.

use crate::game::{self, Graveyard, Phase};
use spritebatch::*;
use std::time::Duration;

const RATES: [u32; 4] = [20, 30, 60, 144];

fn at_title(rate: u32) -> Headless<Graveyard> {
    let options = game::options().unwrap().size(640, 360);
    Headless::new(options.target_elapsed_time(Duration::from_secs(1) / rate), Graveyard::new)
        .unwrap()
}

fn start(rate: u32) -> Headless<Graveyard> {
    let mut run = at_title(rate);
    run.tap(Key::Enter);
    run
}

fn wait(run: &mut Headless<Graveyard>, seconds: f32) {
    run.run_for(Duration::from_secs_f32(seconds)).unwrap();
}

#[test]
fn the_title_waits_for_a_key_and_then_fades_into_the_level() {
    let mut run = at_title(60);
    let (home, ground) = (run.game().round.zombies[0].feet, vec2(600.0, 340.0));
    wait(&mut run, 1.0);
    assert_eq!(run.game().round.zombies[0].feet, home);
    run.tap(Key::Enter);
    let [title, between, level] = [0.0, 0.25, 0.5].map(|seconds| {
        wait(&mut run, seconds);
        run.pixel(ground).unwrap()
    });
    assert!(support::distance(title, level) > 20, "{title:?} and {level:?}");
    support::assert_near(between, title.lerp(level, 0.5), 3);
}

#[test]
fn an_animation_is_on_the_same_frame_at_every_rate() {
    // Half seconds are whole steps at all four rates. None of these is near a change of frame.
    let expected = [(0.5, 6, 3), (1.0, 2, 7), (1.5, 8, 2), (2.5, 1, 1), (3.0, 7, 5), (4.5, 6, 0)];
    for rate in RATES {
        let (mut run, mut now) = (start(rate), 0.0);
        for (seconds, zombie, hero) in expected {
            wait(&mut run, seconds - std::mem::replace(&mut now, seconds));
            let round = &run.game().round;
            let frames = (round.zombies[0].player.frame_index(), round.hero.player.frame_index());
            assert_eq!(frames, (zombie, hero), "after {seconds} s at {rate} Hz");
        }
    }
}

#[test]
fn the_level_can_be_won_at_every_rate_and_started_again() {
    for rate in RATES {
        let mut run = start(rate);
        let gems = run.game().round.gems.len();
        for _ in 0..rate * 13 {
            crate::tour::play(&mut run);
            run.context_mut().suppress_draw();
            run.step().unwrap();
        }
        let round = &run.game().round;
        let state =
            format!("at {rate} Hz the hero is at {} and left {:?}", round.hero.feet, round.gems);
        assert_eq!((round.phase, round.score), (Phase::Won, gems as u32 * 100), "{state}");
        assert_eq!(round.hero.player.animation().name(), "cheer");
        run.press(Key::Enter);
        run.step().unwrap();
        assert_eq!((run.game().round.phase, run.game().round.gems.len()), (Phase::Playing, gems));
    }
}

#[test]
fn a_finger_walks_the_hero_into_a_zombie_and_starts_again() {
    let mut run = start(60);
    let home = run.game().round.hero.feet;
    run.touch(1, vec2(128.0, 312.0));
    wait(&mut run, 2.0);
    run.lift(1);
    wait(&mut run, 1.0);
    assert_eq!(run.game().round.phase, Phase::Dead);
    assert!(run.game().round.hero.player.is_finished());
    run.touch(2, vec2(320.0, 180.0));
    run.lift(2);
    wait(&mut run, 0.1);
    assert_eq!((run.game().round.phase, run.game().round.hero.feet), (Phase::Playing, home));
    run.touch(1, vec2(48.0, 312.0));
    run.touch(2, vec2(584.0, 312.0));
    wait(&mut run, 0.2);
    assert!(run.game().round.hero.feet.cmplt(home - 20.0).all());
}

#[test]
fn zombies_turn_round_and_stay_on_their_ground() {
    let mut run = start(20);
    let mut trails = vec![Vec::new(); run.game().round.zombies.len()];
    for _ in 0..10 {
        wait(&mut run, 1.0);
        trails
            .iter_mut()
            .zip(&run.game().round.zombies)
            .for_each(|(trail, zombie)| trail.push(zombie.feet.x));
    }
    for trail in trails {
        let steps = || trail.windows(2).map(|pair| pair[1] - pair[0]);
        assert!(steps().any(|step| step > 20.0) && steps().any(|step| step < -20.0), "{trail:?}");
        assert!(trail.iter().all(|x| (x - trail[0]).abs() <= 128.0), "{trail:?}");
    }
}

#[test]
fn keys_set_the_rate_and_the_title_shows_it() {
    let mut run = at_title(60);
    for (key, rate) in [Key::Digit1, Key::Digit2, Key::Digit3, Key::Digit4].into_iter().zip(RATES) {
        run.press(key);
        run.step().unwrap();
        assert_eq!(run.context().window().title(), format!("Graveyard - {rate} updates/s"));
    }
    run.advance(Duration::from_millis(200)).unwrap();
    run.step().unwrap();
    assert!(run.context().window().title().ends_with("running slowly"));
}
