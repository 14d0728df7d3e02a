//! Grids, animations, the player and the clock.

use super::neighbours::*;
use super::wild::*;
use spritebatch::*;
use std::time::Duration;
use support::{gpu, root};
use support::{upload, worn_pattern};

const TICK: Duration = Duration::from_millis(100);

fn draw_players(name: &str, players: &[AnimationPlayer]) {
    assert!(between_sprites(name, |sprites| {
        players.iter().for_each(|player| sprites.draw(player, SUSPECT));
    }));
}

#[test]
fn any_grid_is_cut_or_refused() {
    let (texture, cells) = (upload(&worn_pattern(6, 6, 0)), Grid::new(3, 3));
    let cut = |grid| Sheet::grid(&texture, grid).ok();
    let count = |sheet: &Option<Sheet>| sheet.as_ref().map_or(0, |sheet| sheet.frames().len());
    let mut sheets = Vec::new();
    for (x, y) in pairs(UNSIGNED) {
        let cases: [Case<_, u32, u32>; 3] = [
            (Grid::new(x, y), |side| 6u32.checked_div(side).unwrap_or(0)),
            (cells.margin(y).margin_xy(x, y), |margin| 6u32.saturating_sub(margin) / 3),
            (cells.spacing(y).spacing_xy(x, y), |spacing| if spacing == 0 { 2 } else { 1 }),
        ];
        for (grid, in_line) in cases {
            let sheet = cut(grid);
            assert_eq!(count(&sheet), (in_line(x) * in_line(y)) as usize, "{grid:?}");
            sheets.extend(sheet);
        }
    }
    for count in UNSIGNED {
        let row = Animation::row(&texture, count, TICK, true).map(|row| row.frame_count() as u32);
        assert_eq!(row.ok(), (1..=6).contains(&count).then_some(count));
    }
    let sheet = cut(cells).unwrap();
    for n in COUNTS {
        assert_eq!(count(&cut(cells.count(n))), usize::from(n == 1));
        assert_eq!(sheet.sequence([n], TICK).is_ok(), n < 4);
        assert_eq!(sheet.sequence(std::iter::repeat_n(0, n), TICK).is_ok(), n == 1);
        assert_eq!(sheet.timeline().frame(n).is_some(), n < 4);
    }
    let players = sheets.iter().map(|sheet| AnimationPlayer::new(sheet.timeline()));
    draw_players("grids", &players.collect::<Vec<_>>());
}

#[test]
fn any_frame_time_is_played_or_refused() {
    let texture = upload(&worn_pattern(8, 4, 0));
    let (sheet, mut players) = (Sheet::grid(&texture, Grid::new(4, 4)).unwrap(), Vec::new());
    for time in DURATIONS {
        for animation in [
            Animation::strip(&texture, time, true),
            Animation::from_pictures([&texture], time),
            sheet.sequence(0..2, time),
            sheet.timeline().with_frame_time(time),
            sheet.timeline().with_frame_times(&[time, time]),
        ] {
            assert_eq!(animation.is_ok(), time == Duration::from_nanos(1), "{time:?}");
            players.extend(animation.as_ref().map(AnimationPlayer::new));
        }
    }
    draw_players("frame times", &players);
}

#[test]
fn a_player_stays_on_a_frame_whatever_it_is_told() {
    let strip = Animation::strip(upload(&worn_pattern(12, 4, 0)), TICK, true).unwrap();
    let limits = [Duration::from_nanos(1), Duration::from_hours(8)];
    let [brief, long] = limits.map(|time| strip.with_frame_time(time).unwrap());
    let (long, mut players) = (long.with_direction(AnimationDirection::PingPong), Vec::new());
    for (repeat, speed) in UNSIGNED.into_iter().flat_map(|n| floats().map(move |speed| (n, speed)))
    {
        for (first, second) in [(&brief, &long), (&long, &brief)] {
            let (first, second) = (first.with_repeat(repeat), second.with_repeat(repeat));
            assert_eq!(first.duration().is_some(), repeat > 0);
            let mut player = AnimationPlayer::new(&first);
            player.set_speed(speed);
            for ((jump, step), frame) in pairs(DURATIONS).zip(COUNTS.into_iter().cycle()) {
                player.seek(jump);
                player.play_in_phase(&second);
                player.update(step);
                player.seek_frame(frame);
                player.queue(&first);
                assert!(player.update(step).take(20).count() > 0, "a seek is reported");
                assert!(player.frame_index() < 3 && player.speed().is_finite());
                assert!(player.time() <= player.animation().cycle_duration());
            }
            players.push(player);
        }
    }
    draw_players("players", &players);
}

#[test]
fn a_slice_follows_any_sprite_and_hits_nothing_when_that_is_nan() {
    let sheet = Assets::new(&gpu(), root("assets")).unwrap().sheet("hero.json").unwrap();
    let player = AnimationPlayer::new(sheet.timeline());
    let everything = Bounds { min: Vec2::MIN, max: Vec2::MAX };
    for v in vectors() {
        for sprite in [Sprite::at(v), SUSPECT.scale_xy(v), SUSPECT.size(v), SUSPECT.origin(v)] {
            let slice = player.slices(sprite).next().unwrap();
            assert!(!v.is_nan() || slice.point().is_nan() && player.transform(sprite).is_nan());
            assert!(!v.is_nan() || !slice.bounds().intersects(everything), "{sprite:?}");
        }
    }
}

#[test]
fn a_clock_takes_any_gap_and_refuses_a_wild_step() {
    for timing in [Timing::Fixed, Timing::Interpolated, Timing::Variable] {
        let mut clock = Clock::new();
        clock.set_timing(timing);
        for (first, second) in pairs(DURATIONS) {
            assert!(clock.set_target_elapsed_time(first).is_err(), "{first:?}");
            clock.advance(first);
            clock.advance(second);
            let updates = std::iter::from_fn(|| clock.next_update()).take(1000);
            assert!(updates.map(GameTime::elapsed).sum::<Duration>() <= Clock::MAX_ELAPSED);
            assert!(
                clock.next_draw().is_none_or(|time| (0.0..=1.0).contains(&time.interpolation()))
            );
        }
    }
}
