//! Where frames and their slices land.

use super::frames::{draw, picture, pictures};
use spritebatch::*;
use support::files::sheets::*;
use support::{blank, gpu, ms, upload};

/// Every flip and mirror, with an origin off centre, under several scales and turns.
fn poses(center: Vec2) -> impl Iterator<Item = Sprite> {
    let at = Sprite::at(center);
    let placings = [
        at,
        at.origin(vec2(1.0, 2.0)),
        at.origin(vec2(7.0, -1.0)).scale_xy(vec2(2.0, -3.0)),
        at.origin(vec2(2.0, 5.0)).scale(2.0).rotation(std::f32::consts::FRAC_PI_2),
        at.size(vec2(24.0, 12.0)).source(Rect::new(1, 2, 6, 4)),
    ];
    let flips = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both];
    let flipped = move |sprite: Sprite| flips.map(|flip| [sprite.flip(flip), sprite.mirror(flip)]);
    placings.into_iter().flat_map(flipped).flatten()
}

fn shot(player: &AnimationPlayer, sprite: Sprite) -> Image {
    draw(64, 64, Sampler::POINT_CLAMP, |sprites| sprites.draw(player, sprite))
}

/// The box around the pixels that were drawn.
fn ink(image: &Image) -> Option<Rect> {
    let lit = (0..).zip(image.pixels()).filter(|(_, pixel)| pixel.a > 0);
    let width = image.width() as i32;
    lit.map(|(index, _)| Rect::new(index % width, index / width, 1, 1)).reduce(Rect::union)
}

#[test]
fn a_strip_draws_its_current_frame_about_the_bottom_centre() {
    let strip =
        Image::from_fn(12, 4, |x, _| [Color::RED, Color::LIME, Color::BLUE][x as usize / 4]);
    let walk = Animation::strip(upload(&strip.unwrap()), ms(100), true).unwrap();
    let mut player = AnimationPlayer::new(&walk);
    player.update(ms(150));
    let sprite = Sprite::at(vec2(10.0, 20.0));
    let image = shot(&player, sprite);
    assert_eq!(
        (ink(&image), image.pixel(8, 16)),
        (Some(Rect::new(8, 16, 4, 4)), Some(Color::LIME))
    );
    let image = shot(&player, sprite.origin(Vec2::ZERO).scale(2.0).tint(Color::GRAY));
    assert_eq!(ink(&image), Some(Rect::new(10, 20, 8, 8)));
    assert_eq!(image.pixel(10, 20), Some(Color::new(0, Color::GRAY.g, 0, 255)));
}

#[test]
fn a_packed_frame_draws_like_the_original_in_every_pose() {
    let plain =
        AnimationPlayer::new(&Animation::from_pictures([&upload(&original())], ms(1)).unwrap());
    // Upright and trimmed, and then turned each way.
    let mut packed = Vec::new();
    for (description, frame) in [(PHASER, 0), (PHASER, 1), (ATLAS_OLD, 1)] {
        let sheet = folder(description).load("hero.txt").unwrap();
        packed.push(AnimationPlayer::new(&sheet.sequence([frame], ms(1)).unwrap()));
    }
    for sprite in poses(vec2(32.0, 32.0)) {
        let expected = shot(&plain, sprite);
        assert!(ink(&expected).is_some());
        for player in &packed {
            assert_eq!(shot(player, sprite), expected, "{:?} as {sprite:?}", player.frame());
        }
    }
}

#[test]
fn a_slice_lands_on_the_pixels_that_it_covers() {
    let sheet = folder(ASEPRITE).load("hero.txt").unwrap();
    let player = AnimationPlayer::new(sheet.timeline());
    for sprite in poses(vec2(32.0, 32.0)) {
        let Bounds { min, max } = player.slice("body", sprite).unwrap().bounds();
        let bounds = Bounds { min: min.round(), max: max.round() };
        assert_eq!(Some(bounds), ink(&shot(&player, sprite)).map(Bounds::from), "{sprite:?}");
    }
    assert!(player.slice("panel", Vec2::ZERO).is_none());
}

#[test]
fn a_player_s_bounds_are_where_its_whole_frame_is_drawn() {
    let player = AnimationPlayer::new(&Animation::from_pictures([&blank(8, 6)], ms(1)).unwrap());
    let center = vec2(32.0, 32.0);
    let others = [Sprite::at(center).anchor(vec2(0.25, 0.5)), Rect::new(3, 4, 16, 6).into()];
    for sprite in poses(center).chain(others) {
        let Bounds { min, max } = player.bounds(sprite);
        let bounds = Bounds { min: min.round(), max: max.round() };
        assert_eq!(Some(bounds), ink(&shot(&player, sprite)).map(Bounds::from), "{sprite:?}");
    }
}

#[test]
fn a_destination_is_filled_whatever_the_pivot() {
    let walk = Animation::strip(blank(8, 4), ms(100), true).unwrap();
    let place = Rect::new(3, 4, 16, 6);
    assert_eq!(ink(&shot(&AnimationPlayer::new(&walk), Sprite::dest(place))), Some(place));
}

#[test]
fn a_grid_s_pivot_places_a_cell_and_its_player_alike() {
    let sheet = Sheet::grid(blank(8, 4), Grid::new(4, 4).pivot(vec2(1.0, 3.0))).unwrap();
    let at = Sprite::at(vec2(10.0, 20.0));
    let alone = draw(64, 64, Sampler::POINT_CLAMP, |s| s.draw(&sheet.frames()[1], at));
    assert_eq!(ink(&alone), Some(Rect::new(9, 17, 4, 4)));
    assert_eq!(shot(&AnimationPlayer::new(sheet.timeline()), at), alone);
}

#[test]
fn mirroring_keeps_the_pivot_still_and_flipping_does_not() {
    let sheet = folder(ASEPRITE).load("hero.txt").unwrap();
    let player = AnimationPlayer::new(sheet.timeline());
    let sprite = Sprite::at(vec2(50.0, 50.0)).origin(vec2(1.0, 6.0)).scale(2.0);
    let hand = |sprite| player.slice("body", sprite).unwrap().point();
    assert_eq!(hand(sprite), vec2(56.0, 44.0));
    assert_eq!(hand(sprite.mirror(Flip::Horizontal)), vec2(44.0, 44.0));
    assert_eq!(hand(sprite.flip(Flip::Horizontal)), vec2(56.0, 44.0));
}

#[test]
fn grids_and_slices_can_be_cut_from_a_packed_frame() {
    let crop = |x, y, width, height| {
        Image::from_fn(width, height, |dx, dy| original().pixel(x + dx, y + dy).unwrap()).unwrap()
    };
    for description in [PHASER, ATLAS_OLD] {
        for frame in folder(description).load("hero.txt").unwrap().frames() {
            let cells = pictures(&Sheet::grid(frame.region(), Grid::new(2, 2)).unwrap());
            let expected: Vec<_> = (0..12).map(|i| crop(i % 4 * 2, i / 4 * 2, 2, 2)).collect();
            assert_eq!(cells, expected);
        }
    }
    let sheet = folder(ASEPRITE).load("hero.txt").unwrap();
    assert_eq!(picture(&sheet.slice_region("panel").unwrap()), crop(2, 1, 6, 4));
}

#[test]
fn sheets_copied_into_an_atlas_share_a_page() {
    let mut atlas = Atlas::new(&gpu());
    for description in ALL {
        let sheet = folder(description).load("hero.txt").unwrap();
        let copy = sheet.copy_into(&mut atlas).unwrap();
        assert_eq!(pictures(&copy), vec![original(); 3]);
        let (old, new) = (&sheet.animations()[0], &copy.animations()[0]);
        assert_eq!((old.name(), old.cycle_duration()), (new.name(), new.cycle_duration()));
        for (old, new) in old.cycle_frames().zip(new.cycle_frames()) {
            assert_eq!(Some(new.region().texture()), atlas.pages().next());
            assert_eq!(old.region().pivot(), new.region().pivot());
            assert!(old.slices().eq(new.slices()));
        }
    }
}
