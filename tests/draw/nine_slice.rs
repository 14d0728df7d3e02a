//! Nine-slices and tilings, against the pixel that each place should show.

use crate::cases::*;
use spritebatch::*;
use support::*;

const BORDERS: Borders = Borders::new(2, 3, 4, 1);
const SIZE: UVec2 = uvec2(9, 8);

/// The 9x8 picture of coordinates, stored among magenta neighbours.
fn packed(turn: Turn, kept: Rect) -> Region {
    let (width, height) = (kept.width as u32, kept.height as u32);
    let area = match turn {
        Turn::None => Rect::new(5, 7, kept.width, kept.height),
        _ => Rect::new(5, 7, kept.height, kept.width),
    };
    let page = Image::from_fn(32, 32, |x, y| {
        if !area.contains(uvec2(x, y).as_vec2()) {
            return Color::MAGENTA;
        }
        let (x, y) = match (turn, x - 5, y - 7) {
            (Turn::Clockwise, x, y) => (y, height - 1 - x),
            (Turn::CounterClockwise, x, y) => (width - 1 - y, x),
            (_, x, y) => (x, y),
        };
        coordinate(x + kept.x as u32, y + kept.y as u32)
    });
    let region = Region::new(&upload(&page.unwrap()), area).unwrap().turned(turn);
    region.trimmed(kept.position().as_uvec2(), SIZE).unwrap().with_borders(BORDERS)
}

fn whole() -> Region {
    packed(Turn::None, Rect::new(0, 0, 9, 8))
}

/// The texel that a pixel shows, along one axis.
fn texel(at: u32, length: u32, side: u32, [before, after]: [u32; 2], fill: Fill) -> u32 {
    let middle = side - before - after;
    match fill {
        _ if at < before => at,
        _ if at >= length - after => side - (length - at),
        Fill::Tile => before + (at - before) % middle,
        _ => before + (2 * (at - before) + 1) * middle / (2 * (length - before - after)),
    }
}

#[test]
fn every_packing_and_fill_shows_the_right_texels() {
    for turn in [Turn::None, Turn::Clockwise, Turn::CounterClockwise] {
        for kept in [Rect::new(0, 0, 9, 8), Rect::new(1, 2, 7, 5), Rect::new(3, 4, 1, 2)] {
            for [across, down] in
                [[Fill::Stretch, Fill::Tile], [Fill::Tile, Fill::Stretch], [Fill::Tile; 2]]
            {
                let panel = NineSlice::new(packed(turn, kept)).unwrap().fill(across, down);
                let image = picture([31, 24], POINT, |sprites| {
                    sprites.draw(&panel, Rect::new(0, 0, 31, 24))
                });
                assert_pixels(&image, |x, y| {
                    let (x, y) = (texel(x, 31, 9, [2, 4], across), texel(y, 24, 8, [3, 1], down));
                    if kept.contains(uvec2(x, y).as_vec2()) {
                        coordinate(x, y)
                    } else {
                        Color::TRANSPARENT
                    }
                });
            }
        }
    }
}

#[test]
fn a_panel_moves_as_a_picture_of_it_does() {
    let panel = NineSlice::new(packed(Turn::Clockwise, Rect::new(1, 0, 8, 7)))
        .unwrap()
        .fill(Fill::Tile, Fill::Tile);
    let flat =
        upload(&picture([25, 17], POINT, |sprites| sprites.draw(&panel, Rect::new(0, 0, 25, 17))));
    let at = Sprite::at(vec2(64.0, 64.0))
        .origin(vec2(6.0, 4.0))
        .size(vec2(25.0, 17.0))
        .tint(Color::YELLOW);
    for sprite in [at, at.flip(Flip::Horizontal), at.flip(Flip::Both), at.mirror(Flip::Vertical)] {
        for sprite in [
            sprite.scale_xy(vec2(-2.0, 3.0)),
            sprite.size(vec2(25.0, -17.0)),
            sprite.rotation(std::f32::consts::FRAC_PI_2),
        ] {
            let expected = picture([128, 128], POINT, |sprites| sprites.draw(&flat, sprite));
            assert_same_ink(
                &picture([128, 128], POINT, |sprites| sprites.draw(&panel, sprite)),
                &expected,
            );
        }
    }
    let tripled = picture([80, 60], POINT, |s| {
        s.draw(&panel.clone().pixel_size(3.0), Rect::new(0, 0, 75, 51))
    });
    assert_same_ink(
        &tripled,
        &picture([80, 60], POINT, |s| s.draw(&flat, Rect::new(0, 0, 75, 51))),
    );
}

#[test]
fn there_are_no_seams_at_any_position_zoom_or_angle() {
    let side = || 100.0..130.0f32;
    let look = (pick(&[Fill::Stretch, Fill::Tile]), 0.7..9.0f32, [side(), side()]);
    check(60, (look, 0..60, one_in(2, 0.0..7.0f32)), |((fill, pixel, size), sixteenths, angle)| {
        let panel = NineSlice::new(whole()).unwrap().fill(fill, Fill::Tile).pixel_size(pixel);
        let (position, size) = (Vec2::splat(32.0 + sixteenths as f32 / 16.0), Vec2::from(size));
        let sprite = Sprite::at(position).size(size).origin(size / 2.0);
        let sprite = sprite.rotation(angle.unwrap_or(0.0));
        let image = picture([64, 64], BatchOptions::xna(), |s| {
            s.draw(&panel, sprite.tint(Color::WHITE * 0.5))
        });
        // A gap has no alpha, an overlap has more, and the neighbours have far more red.
        assert!(image.pixels().iter().all(|pixel| pixel.a == 127 && pixel.r < 6));
    });
}

#[test]
fn borders_shrink_in_proportion_in_a_small_rectangle() {
    for fill in [Fill::Stretch, Fill::Tile] {
        let panel = NineSlice::new(whole()).unwrap().fill(fill, fill).pixel_size(4.0);
        let image =
            picture([40, 40], POINT, |sprites| sprites.draw(&panel, Rect::new(10, 10, 6, 32)));
        assert_eq!(ink(&image), Rect::new(10, 10, 6, 30));
        assert_pixels(&crop(&image, Rect::new(10, 10, 6, 30)), |x, y| {
            coordinate([0, 1, 5, 6, 7, 8][x as usize], y / 4)
        });
    }
}

#[test]
fn borders_that_meet_leave_no_hole() {
    for borders in [Borders::new(4, 4, 5, 4), Borders::new(9, 0, 0, 8), Borders::all(0)] {
        for fill in [Fill::Stretch, Fill::Tile] {
            let panel = NineSlice::new(whole().with_borders(borders)).unwrap().fill(fill, fill);
            let image =
                picture([30, 30], POINT, |sprites| sprites.draw(&panel, Rect::new(0, 0, 30, 30)));
            assert!(
                image.pixels().iter().all(|pixel| pixel.a == 255 && pixel.r < 9),
                "{borders:?}"
            );
        }
    }
}

#[test]
fn borders_come_from_a_sheet() {
    let folder = tempfile::tempdir().unwrap();
    coordinates(9, 8).save(folder.path().join("ui.png")).unwrap();
    std::fs::write(
        folder.path().join("ui.atlas"),
        "ui.png\npanel\nbounds: 0,0,9,8\nsplit: 2,4,3,1\n",
    )
    .unwrap();
    let sheet = Assets::new(&gpu(), folder.path()).unwrap().sheet("ui.atlas").unwrap();
    let draw = |region: Region| {
        let panel = NineSlice::new(region).unwrap();
        picture([31, 24], POINT, |sprites| sprites.draw(&panel, Rect::new(0, 0, 31, 24)))
    };
    assert_same_ink(&draw(sheet.frame("panel").unwrap().region().clone()), &draw(whole()));
}

#[test]
fn missing_and_overlapping_borders_are_refused() {
    assert_error(NineSlice::new(upload(&coordinates(9, 8))), &["9x8", "with_borders"]);
    assert_error(NineSlice::new(whole().with_borders(Borders::all(5))), &["left: 5", "9x8"]);
    assert_error(NineSlice::new(whole().with_borders(Borders::all(u32::MAX))), &["overlap"]);
}

#[test]
fn a_tiling_scrolls_by_parts_of_a_texel_and_ends_inside_one() {
    for scroll in [vec2(0.0, 0.0), vec2(2.25, 7.5), vec2(-0.75, 80_001.0)] {
        let tiles = Tiled::new(packed(Turn::CounterClockwise, Rect::new(0, 0, 9, 8)))
            .scroll(scroll)
            .pixel_size(4.0);
        for size in [uvec2(101, 70), uvec2(1, 2)] {
            let image = picture([110, 80], POINT, |s| {
                s.draw(&tiles, Sprite::at(Vec2::ZERO).size(size.as_vec2()))
            });
            assert_pixels(&image, |x, y| {
                let texel = ((uvec2(x, y).as_vec2() + 0.5) / 4.0 + scroll)
                    .rem_euclid(SIZE.as_vec2())
                    .as_uvec2();
                if x < size.x && y < size.y {
                    coordinate(texel.x, texel.y)
                } else {
                    Color::TRANSPARENT
                }
            });
        }
    }
}

#[test]
fn a_middle_of_one_texel_is_not_a_quad_for_each_pixel() {
    let panel = NineSlice::new(whole().with_borders(Borders::new(4, 4, 4, 3))).unwrap();
    let mut batch = SpriteBatch::new();
    batch.begin(POINT).draw(&panel.fill(Fill::Tile, Fill::Tile), Rect::new(0, 0, 1280, 720));
    assert_eq!(batch.len(), 9);
}

#[test]
fn wild_numbers_take_bounded_memory() {
    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(POINT);
    let (panel, tiles) =
        (NineSlice::new(whole()).unwrap().fill(Fill::Tile, Fill::Tile), Tiled::new(whole()));
    let at = Sprite::at(Vec2::ZERO).size(vec2(20.0, 20.0));
    for bad in BAD_NUMBERS.into_iter().chain([1e9, 1e-9]) {
        for sprite in [
            at.size(Vec2::splat(bad)),
            at.size(vec2(bad, 1e-9)),
            at.scale(bad),
            at.origin(Vec2::splat(bad)),
        ] {
            sprites.draw(&panel, sprite);
            sprites.draw(&tiles, sprite);
        }
        sprites.draw(&panel.clone().pixel_size(bad), at);
        sprites.draw(&tiles.clone().pixel_size(bad), at);
        sprites.draw(&tiles.clone().scroll(Vec2::splat(bad)), at);
    }
    assert!(batch.len() < 2000, "{}", batch.len());
    flush([8, 8], &mut batch);
}
