//! Packed pictures draw as the originals do.

use spritebatch::*;
use support::*;

/// Packs the part `kept` of an image into a magenta page.
fn pack(image: &Image, kept: Rect, turn: Turn) -> Region {
    let (width, height) = (kept.width as u32, kept.height as u32);
    let (across, down) = if turn == Turn::None { (width, height) } else { (height, width) };
    let page = texture(across + 5, down + 5, |x, y| {
        let (x, y) = (x.wrapping_sub(3), y.wrapping_sub(2));
        if x >= across || y >= down {
            return Color::MAGENTA;
        }
        let (x, y) = match turn {
            Turn::Clockwise => (y, height - 1 - x),
            Turn::CounterClockwise => (width - 1 - y, x),
            _ => (x, y),
        };
        at(image, x + kept.x as u32, y + kept.y as u32)
    });
    let region =
        Region::new(&page, Rect::new(3, 2, across as i32, down as i32)).unwrap().turned(turn);
    region.trimmed(kept.position().as_uvec2(), uvec2(image.width(), image.height())).unwrap()
}

#[test]
fn under_every_turn_trim_flip_and_source() {
    let sources = [
        None,
        Some(Rect::new(2, 1, 5, 4)),
        Some(Rect::new(-3, -2, 15, 12)),
        Some(Rect::new(8, 6, -6, -5)),
        Some(Rect::new(12, 1, -14, 3)),
        Some(Rect::new(0, 0, 1, 1)),
    ];
    for kept in [Rect::new(0, 0, 9, 7), Rect::new(1, 2, 5, 4), Rect::new(0, 3, 4, 4)] {
        let whole = pattern(9, 7, 3);
        let shown = |x, y| {
            if kept.contains(uvec2(x, y).as_vec2()) { at(&whole, x, y) } else { Color::TRANSPARENT }
        };
        let image = Image::from_fn(9, 7, shown).unwrap();
        let sheet = |draw: &dyn Fn(&mut Sprites<'_>, Sprite)| {
            render(8 * 64, 6 * 64, Color::BLACK, |batch| {
                let mut sprites = batch.begin(POINT);
                for (row, source) in (0..).zip(sources) {
                    for column in 0..8 {
                        let flip = [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both]
                            [column as usize % 4];
                        let sprite = Sprite::at(uvec2(column, row).as_vec2() * 64.0 + 32.0)
                            .origin(vec2(3.0, 1.0))
                            .scale_xy(vec2(2.0, 1.0))
                            .rotation(row as f32 * std::f32::consts::FRAC_PI_2);
                        let sprite =
                            if column < 4 { sprite.flip(flip) } else { sprite.mirror(flip) };
                        draw(&mut sprites, source.map_or(sprite, |source| sprite.source(source)));
                    }
                }
            })
        };
        let expected = sheet(&|sprites, sprite| sprites.draw(&upload(&image), sprite));
        for turn in [Turn::None, Turn::Clockwise, Turn::CounterClockwise] {
            let packed = pack(&image, kept, turn);
            let copied = Atlas::new(&gpu()).add_region(&packed).unwrap();
            for region in [packed, copied] {
                let actual = sheet(&|sprites, sprite| sprites.draw(&region, sprite));
                assert_eq!(outliers(&actual, &expected, 0), 0, "{turn:?}, keeping {kept}");
            }
        }
    }
}

#[test]
fn a_pivot_is_the_default_origin_and_mirroring_turns_about_it() {
    let image = pattern(5, 1, 0);
    let region = Region::from(&upload(&image)).with_pivot(vec2(1.0, 0.0));
    let draw =
        |sprite| render(10, 1, Color::BLACK, |batch| batch.begin(POINT).draw(&region, sprite));
    let here = Sprite::at(vec2(5.0, 0.0));
    assert_eq!(at(&draw(here), 4, 0), at(&image, 0, 0));
    assert_eq!(at(&draw(here.origin(Vec2::ZERO)), 5, 0), at(&image, 0, 0));
    assert_eq!(draw(here.mirror(Flip::Horizontal)), draw(here.scale_xy(vec2(-1.0, 1.0))));
}

#[test]
fn a_region_must_lie_in_its_texture() {
    let texture = upload(&pattern(8, 8, 0));
    assert_error(Region::new(&texture, Rect::new(4, 4, 5, 1)), &["5x1 at (4, 4)", "8x8"]);
    assert_error(Region::new(&texture, Rect::new(4, 4, -2, 1)), &["-2x1"]);
    assert_error(Region::from(&texture).trimmed(uvec2(u32::MAX, 0), uvec2(9, 9)), &["9x9"]);
}

#[test]
fn all_of_a_texture_repeats_as_the_texture_does() {
    let texture = upload(&pattern(3, 2, 0));
    let sprite = Sprite::at(Vec2::ZERO).source(Rect::new(1, 0, 9, 4));
    let options = BatchOptions::new().sampler(Sampler::POINT_WRAP);
    let expected = render(9, 4, Color::BLACK, |batch| batch.begin(options).draw(&texture, sprite));
    let actual = render(9, 4, Color::BLACK, |batch| {
        batch.begin(options).draw(&Region::from(&texture), sprite)
    });
    assert_same(&actual, &expected, 0);
}
