//! Animations and their players.

use super::*;
use support::files::sheets::{ASEPRITE, folder};
use support::{assert_mentions, count};

fn strip(side: u32, colors: &[Color]) -> Vec<u8> {
    let width = side * colors.len() as u32;
    Image::from_fn(width, side, |x, _| colors[(x / side) as usize]).unwrap().to_png().unwrap()
}

#[test]
fn the_first_program_keeps_only_a_player_and_that_follows_its_strip() {
    let folder = Folder::new().with("zombie.png", strip(4, &[Color::RED, Color::BLUE]));
    let mut run = show(&folder, |assets| {
        let walk = Animation::strip(assets.texture("zombie")?, ms(100), true)?;
        let mut player = AnimationPlayer::new(&walk);
        player.update(ms(150));
        drawing(player)
    });
    assert_eq!(count(&soon(&mut run).0, Color::BLUE), 16);
    save(&folder, "zombie.png", strip(4, &[Color::RED, Color::LIME]));
    assert_eq!(count(&soon(&mut run).0, Color::LIME), 16);
    save(&folder, "zombie.png", strip(6, &[Color::RED, Color::TEAL, Color::RED]));
    assert_eq!(count(&soon(&mut run).0, Color::TEAL), 36);
    save(&folder, "zombie.png", plain(7, 3, Color::RED));
    let (image, has_error) = soon(&mut run);
    assert_eq!((count(&image, Color::TEAL), has_error), (36, true));
}

#[test]
fn a_player_carries_on_through_more_frames_and_fewer() {
    let folder = Folder::new().with("a.png", plain(12, 4, Color::RED));
    let assets = folder.assets();
    let walk = Animation::strip(assets.texture("a").unwrap(), ms(100), true).unwrap();
    let (once, known) = (walk.with_repeat(1), std::collections::HashSet::from([walk.clone()]));
    let (mut player, mut ended) = (AnimationPlayer::new(&walk), AnimationPlayer::new(&once));
    player.update(ms(250));
    ended.update(ms(900));

    save(&folder, "a.png", plain(20, 4, Color::RED));
    assets.refresh();
    player.play(&walk);
    assert!(player.update(ms(60)).eq([AnimationEvent::Frame(3)]));
    assert_eq!((player.time(), walk.frame_count()), (ms(310), 5));
    assert!(known.contains(player.animation()));
    assert_eq!(
        (ended.update(ms(10)).count(), ended.frame_index(), ended.is_finished()),
        (0, 4, true)
    );

    save(&folder, "a.png", plain(8, 4, Color::RED));
    assets.refresh();
    assert_eq!(player.frame_index(), 1);
    assert!(player.update(ms(95)).eq([AnimationEvent::Looped, AnimationEvent::Frame(0)]));
    save(&folder, "a.png", plain(9, 4, Color::RED));
    assert_mentions(assets.refresh().errors().next().unwrap(), &["a.png", "no multiple"]);
}

#[test]
fn what_is_cut_from_a_picture_is_cut_again() {
    let folder = Folder::new().with("a.png", plain(8, 4, Color::RED));
    let assets = folder.assets();
    let texture = assets.texture("a").unwrap();
    let grid = Sheet::grid(&texture, Grid::new(4, 4)).unwrap();
    let second = grid.sequence([1, 1], ms(10)).unwrap().with_frame_times(&[ms(1), ms(2)]).unwrap();
    let row = Animation::row(&texture, 2, ms(10), false).unwrap();
    let loose = Animation::from_pictures([&texture], ms(10)).unwrap();
    save(&folder, "a.png", plain(4, 12, Color::RED));
    assets.refresh();
    let area = |animation: &Animation| animation.frame(0).unwrap().region().area();
    assert_eq!(grid.frames().len(), 3);
    assert_eq!((area(&second), second.frame_times()), (Rect::new(0, 4, 4, 4), &[ms(1), ms(2)][..]));
    assert_eq!((area(&row), row.duration()), (Rect::new(0, 0, 2, 12), Some(ms(20))));
    assert_eq!(area(&loose), Rect::new(0, 0, 4, 12));
}

#[test]
fn a_tag_follows_its_sheet_and_stays_itself() {
    let folder = folder(ASEPRITE);
    let assets = folder.assets();
    let sheet = assets.sheet("hero.txt").unwrap();
    let run = sheet.animation("run").unwrap().clone();
    let (twice, fall) = (run.with_repeat(2), sheet.animation("fall").unwrap().clone());
    let mut player = AnimationPlayer::new(&run);
    player.update(ms(60));
    for (edit, duration) in [("300", 300), ("400", 400)] {
        let text = ASEPRITE.replace("120", edit).replace("\"fall\"", "\"drop\"");
        save(&folder, "hero.txt", text.replace(r#""from": 0, "to": 2"#, r#""from": 0, "to": 1"#));
        assets.refresh();
        player.play(sheet.animation("run").unwrap());
        assert_eq!((player.update(ms(0)).count(), player.time()), (0, ms(60)));
        assert_eq!((twice.frame_times(), twice.repeat()), (&[ms(50), ms(duration)][..], 2));
        assert!(sheet.animation("run").unwrap() == &run && run != twice);
    }
    assert!(sheet.animation("drop").is_ok() && sheet.animation("fall").is_err());
    assert_eq!(fall.frame_times(), [ms(120), ms(200)]);
}

proptest::proptest! {
    #![proptest_config(proptest::prelude::ProptestConfig::with_cases(24))]
    #[test]
    fn a_player_stays_on_its_timeline_whatever_it_was_doing(
        counts in proptest::collection::vec(1..6u32, 4),
        repeat in 0..4u32,
        back in proptest::bool::ANY,
    ) {
        let folder = Folder::new().with("a.png", plain(4, 1, Color::RED));
        let assets = folder.assets();
        let direction = if back { AnimationDirection::PingPong } else { AnimationDirection::Forward };
        let strip = Animation::strip(assets.texture("a").unwrap(), ms(10), true).unwrap();
        let animation = strip.with_direction(direction).with_repeat(repeat);
        let mut players = Vec::new();
        for count in counts {
            for (time, stops) in (0..16).flat_map(|step| [(step * 7, false), (step * 7, true)]) {
                let player = players.push_mut(AnimationPlayer::new(&animation));
                player.update(ms(time));
                if stops {
                    player.finish_cycle();
                }
            }
            save(&folder, "a.png", plain(count, 1, Color::RED));
            assets.refresh();
            for player in &mut players {
                let shown = player.frame_index();
                player.update(ms(0));
                assert!(shown == player.frame_index() && shown < count as usize);
                let mut later = player.clone();
                later.update(ms(1000));
                assert!(later.is_finished() || repeat == 0);
            }
        }
    }
}
