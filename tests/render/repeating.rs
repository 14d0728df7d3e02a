//! Regions that repeat.

use crate::cases::*;
use spritebatch::*;
use support::*;

/// An 8x7 picture with transparent margins, alone; and trimmed, turned and among others.
fn alone_and_packed(turn: Turn) -> (Texture, Region) {
    let ink = pattern(5, 7, 3);
    let inked = |x: u32, y| x.checked_sub(2).and_then(|x| ink.pixel(x, y));
    let alone = Image::from_fn(8, 7, |x, y| inked(x, y).unwrap_or_default()).unwrap();
    let stored = |x: u32, y: u32| match turn {
        Turn::Clockwise => ink.pixel(y, 6u32.checked_sub(x)?),
        Turn::CounterClockwise => ink.pixel(4u32.checked_sub(y)?, x),
        _ => ink.pixel(x, y),
    };
    let page = texture(16, 16, |x, y| {
        let inside = x.checked_sub(3).zip(y.checked_sub(4));
        inside.and_then(|(x, y)| stored(x, y)).unwrap_or(Color::MAGENTA)
    });
    let area = if turn == Turn::None { Rect::new(3, 4, 5, 7) } else { Rect::new(3, 4, 7, 5) };
    let packed = Region::new(&page, area).unwrap().turned(turn).trimmed(uvec2(2, 0), uvec2(8, 7));
    (upload(&alone), packed.unwrap())
}

#[test]
fn a_region_repeats_as_a_texture_of_its_own_does() {
    let address = || pick(&[Address::Wrap, Address::Mirror, Address::Clamp]);
    let sampler = (pick(&[Filter::Point, Filter::Linear]), address(), address());
    let source = proptest::option::weighted(
        0.8,
        (pick(&[0, 1, -11, 100_003]), -9..9, pick(&[8, 5, 20, -13]), pick(&[7, 16])),
    );
    let turn = pick(&[Turn::None, Turn::Clockwise, Turn::CounterClockwise]);
    let pose = (pick(&[1.0, 2.0]), pick(&[Flip::None, Flip::Horizontal, Flip::Both]));
    check(60, (sampler, source, turn, pose), |((filter, x, y), source, turn, (scale, flip))| {
        let options = BatchOptions::new().sampler(Sampler::new(filter, x).address_xy(x, y));
        let sprite = Sprite::at(vec2(28.0, 2.0)).scale(scale).flip(flip);
        let sprite = source.map_or(sprite, |(x, y, w, h)| sprite.source(Rect::new(x, y, w, h)));
        let (alone, packed) = alone_and_packed(turn);
        let expected = picture([70, 36], options, |sprites| sprites.draw(&alone, sprite));
        assert_same(
            &picture([70, 36], options, |sprites| sprites.draw(&packed, sprite)),
            &expected,
            2,
        );
    });
}

#[test]
fn a_tiling_is_filtered_across_its_joins_as_under_a_wrapping_sampler() {
    let (alone, packed) = alone_and_packed(Turn::Clockwise);
    let (destination, wrap) =
        (Rect::new(0, 0, 96, 60), BatchOptions::new().sampler(Sampler::LINEAR_WRAP));
    let repeated = Sprite::dest(destination).source(Rect::new(3, -2, 24, 15));
    let expected = picture([96, 60], wrap, |sprites| sprites.draw(&alone, repeated));
    let tiled = Tiled::new(packed).pixel_size(4.0).scroll(vec2(3.0, -2.0));
    let actual =
        picture([96, 60], BatchOptions::new(), |sprites| sprites.draw(&tiled, destination));
    assert_same(&actual, &expected, 2);
}

#[test]
fn millions_of_tiles_are_one_quad_and_keep_their_size() {
    let tile = pattern(4, 4, 1);
    let region = Atlas::new(&gpu()).add(&tile).unwrap();
    let panel = NineSlice::new(region.clone().with_borders(Borders::all(0))).unwrap();
    let pictures: [&dyn Drawable; 2] = [&Tiled::new(region), &panel.fill(Fill::Tile, Fill::Tile)];
    for picture in pictures {
        let (drawn, stats) = render_with_stats(16, 16, Color::BLACK, |batch| {
            batch.begin(POINT).draw(picture, Rect::new(-8000, -8000, 20_000, 20_000));
        });
        assert!(pixels(&drawn).all(|(x, y, color)| color == at(&tile, x % 4, y % 4)));
        assert_eq!(stats.sprites(), 1);
    }
}
