//! Maps under a camera, and among sprites.

use super::*;

fn camera(position: Vec2, zoom: f32, rotation: f32) -> Camera {
    let mut camera = Camera::new(vec2(160.0, 120.0));
    camera.set_position(position);
    camera.set_zoom(zoom);
    camera.set_rotation(rotation);
    camera
}

/// A translucent tile shows an overlap as well as a gap, and its neighbours in the picture are red.
#[test]
fn there_are_no_seams_at_any_zoom_or_position() {
    let glass = Color::new(0, 128, 0, 128);
    let inside = |x, y| (10..20).contains(&x) && (10..20).contains(&y);
    let sheet = cut(
        &Image::from_fn(30, 30, |x, y| if inside(x, y) { glass } else { Color::RED }).unwrap(),
        10,
        10,
    );
    for middle in [IVec2::ZERO, ivec2(39_000, -21_000)] {
        let tile = |cell: IVec2| {
            Tile::new(4)
                .with_transposed(cell.x % 3 == 0)
                .with_flip(Flip::horizontal_if(cell.y % 2 == 0))
        };
        let map = filled(
            &sheet,
            (UVec2::splat(10), Orientation::Orthogonal),
            [middle - 70, middle + 70],
            tile,
        );
        for step in 0..72 {
            let sampler = [
                Sampler::POINT_CLAMP,
                Sampler::LINEAR_CLAMP,
                Sampler::SHARP_CLAMP,
                Sampler::LINEAR_WRAP,
            ][step % 4];
            let options = if step % 5 == 0 { BatchOptions::xna() } else { BatchOptions::new() };
            let scale = if step % 3 == 0 { 0.77 } else { 1.0 };
            let shift = [Vec2::splat(0.5), vec2(0.137, 0.731) * step as f32][step / 4 % 2];
            let zoom = if step < 8 { 1.0 } else { 0.17 * 1.06_f32.powi(step as i32) };
            let camera = camera(
                middle.as_vec2() * 10.0 * scale + shift,
                zoom,
                [0.0, 0.0, 0.4][step / 8 % 3],
            );
            let drawn = picture(
                [160, 120],
                options.sampler(sampler).transform(camera.transform()),
                |sprites| {
                    sprites
                        .draw(&map.view(&camera, ms(0)), Sprite::at(vec2(0.3, -0.45)).scale(scale));
                },
            );
            assert_eq!(count(&drawn, glass), 160 * 120, "step {step} at {middle}: {camera:?}");
        }
    }
}

/// A map whose one tile fills exactly its cell, in each cell that `is_filled`.
fn mosaic(orientation: Orientation, is_filled: fn(IVec2) -> bool) -> Map {
    let size = uvec2(32, 16);
    let empty = Map::new(&cut(&coordinates(1, 1), 1, 1), size, orientation).unwrap();
    let corner = empty.cell_center(IVec2::ZERO) - size.as_vec2() / 2.0;
    let tile = Image::from_fn(size.x, size.y, |x, y| {
        let is_inside =
            empty.cell_at(corner + uvec2(x, y).as_vec2() + vec2(0.51, 0.5)) == IVec2::ZERO;
        if is_inside { Color::WHITE } else { Color::TRANSPARENT }
    });
    let ends = [IVec2::splat(-32), IVec2::splat(32)];
    let mut map =
        filled(&cut(&tile.unwrap(), size.x, size.y), (size, orientation), ends, |_| Tile::new(0));
    let ground = &mut map.layers_mut()[0];
    let gaps: Vec<_> =
        ground.tiles().map(|(cell, _)| cell).filter(|&cell| !is_filled(cell)).collect();
    gaps.into_iter().for_each(|cell| ground.set_tile(cell, None).unwrap());
    map
}

fn filmed(map: &Map, sampler: Sampler, camera: &Camera) -> Image {
    picture([160, 120], POINT.sampler(sampler).transform(camera.transform()), |sprites| {
        sprites.draw(&map.view(camera, ms(0)), Vec2::ZERO);
    })
}

#[test]
fn there_are_no_seams_between_diamonds_or_hexagons() {
    for orientation in &ORIENTATIONS[1..10] {
        let map = mosaic(*orientation, |_| true);
        for step in 0..36 {
            let sampler = [Sampler::POINT_CLAMP, Sampler::LINEAR_CLAMP][step as usize % 2];
            let rotation = if step % 9 == 8 { 0.4 } else { 0.0 };
            let camera =
                camera(vec2(0.137, 0.731) * step as f32, 0.45 * 1.07_f32.powi(step), rotation);
            let least = filmed(&map, sampler, &camera).pixels().iter().map(|pixel| pixel.a).min();
            // Where two seams cross, blending rounds.
            assert!(least >= Some(254), "{orientation:?} at step {step}: {least:?}");
        }
    }
}

#[test]
fn what_closes_those_seams_does_not_show_in_an_empty_cell() {
    for orientation in &ORIENTATIONS[1..10] {
        let map = mosaic(*orientation, |cell| {
            (cell.x * 5 + cell.y * cell.y * 3) % 7 > -4 && cell.x % 3 != 1
        });
        let [point, linear] = [Sampler::POINT_CLAMP, Sampler::LINEAR_CLAMP]
            .map(|sampler| filmed(&map, sampler, &camera(Vec2::ZERO, 1.0, 0.0)));
        assert!(count(&point, Color::TRANSPARENT) > 1000);
        assert_eq!(outliers(&linear, &point, 0), 0, "{orientation:?}");
    }
}

#[test]
fn a_sprite_places_the_map_as_it_would_a_picture_of_it() {
    let map = load(LDTK).unwrap();
    let flat = upload(&still(&map, Rect::new(0, 0, 12, 8)));
    let at = Sprite::at(vec2(30.0, 30.0));
    let sprites = [
        at.scale(2.0).tint(Color::YELLOW),
        at.flip(Flip::Horizontal),
        at.skew(vec2(2.0, 0.0)).anchor(Vec2::ONE),
        at.mirror(Flip::Both).scale_xy(vec2(2.0, -1.0)),
        at.anchor(vec2(0.5, 1.0)).rotation(std::f32::consts::FRAC_PI_2).flip(Flip::Vertical),
        Sprite::dest(Rect::new(3, 5, 36, 16)),
    ];
    for sprite in sprites {
        let drawn = picture([60, 60], POINT, |sprites| {
            sprites.draw(&map.view(Rect::new(0, 0, 60, 60), ms(0)), sprite)
        });
        let expected = picture([60, 60], POINT, |sprites| sprites.draw(&flat, sprite));
        assert!(area(&expected) > 40.0);
        assert_same(&drawn, &expected, 1);
    }
}

#[test]
fn frames_that_are_stored_turned_and_trimmed_take_every_flip() {
    let page = upload(&pattern(3, 2, 0));
    for turn in [Turn::None, Turn::Clockwise, Turn::CounterClockwise] {
        let stored = Region::from(&page).turned(turn).trimmed(uvec2(1, 0), uvec2(6, 4)).unwrap();
        let plain = picture([6, 4], POINT, |sprites| sprites.draw(&stored, Vec2::ZERO));
        let sheets = [Sheet::grid(&stored, Grid::new(6, 4)).unwrap(), cut(&plain, 6, 4)];
        for flip in [Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both] {
            for tile in [false, true].map(|swap| Tile::new(0).with_flip(flip).with_transposed(swap))
            {
                let [drawn, expected] = sheets.each_ref().map(|sheet| {
                    let map = filled(
                        sheet,
                        (uvec2(6, 6), Orientation::Orthogonal),
                        [IVec2::ZERO; 2],
                        |_| tile,
                    );
                    still(&map, Rect::new(0, 0, 6, 6))
                });
                assert_same_ink(&drawn, &expected);
            }
        }
    }
}

#[test]
fn an_actor_walks_behind_and_in_front_of_tall_tiles() {
    let tree = cut(&Image::new(4, 12, Color::GREEN).unwrap(), 4, 12);
    let map =
        filled(&tree, (uvec2(4, 4), Orientation::Orthogonal), [ivec2(0, 2); 2], |_| Tile::new(0));
    let (trees, hero) =
        (map.layer("ground").unwrap().view(Rect::new(0, 0, 4, 16), ms(0)), solid(Color::RED));
    let front = |trees: MapView<'_>, feet: f32| {
        let drawn = picture([4, 16], POINT.sort(SortMode::DepthThenFoot), |sprites| {
            sprites.draw(&hero, Sprite::dest(Rect::new(0, 0, 4, 16)).foot(feet));
            sprites.draw(&trees, Vec2::ZERO);
        });
        at(&drawn, 2, 6)
    };
    assert_eq!([11.0, 13.0].map(|feet| front(trees.y_sorted(), feet)), [Color::GREEN, Color::RED]);
    assert_eq!(front(trees, 11.0), Color::RED);
}

#[test]
fn parallax_is_measured_from_the_middle_of_the_view_and_groups_multiply_it() {
    let layers = r#"<group parallaxx="0.5"><imagelayer parallaxx="0.5" parallaxy="0" repeatx="1">
        <image source="first.png"/></imagelayer></group>"#;
    let map = load(tmx(r#"parallaxoriginx="20" parallaxoriginy="4""#, layers)).unwrap();
    for (x, y) in [(0, 0), (8, 50), (-100_004, -7)] {
        let drawn = still(&map, Rect::new(x, y, 40, 8));
        assert_pixels(&drawn, |column, row| {
            coordinate((column as i32 + x / 4).rem_euclid(16) as u32, row)
        });
    }
}

#[test]
fn a_small_picture_that_repeats_is_one_quad() {
    let layer = r#"<imagelayer repeatx="1" repeaty="1" offsetx="3"><image source="first.png"/></imagelayer>"#;
    let (map, area) = (load(tmx("", layer)).unwrap(), Rect::new(-160, -80, 320, 160));
    assert_pixels(&still(&map, area), |x, y| coordinate((x + 13) % 16, y % 8));
    let mut batch = SpriteBatch::new();
    batch.begin(POINT).draw(&map.view(area, ms(0)), Vec2::ZERO);
    assert_eq!(batch.len(), 1);
}

#[test]
fn edited_objects_are_drawn_where_they_now_are() {
    let mut map = load(TMX).unwrap();
    let moved = |objects: &mut Vec<MapObject>| objects[1].position = vec2(500.0, 8.0);
    map.layer_mut("things").unwrap().edit_objects(moved).unwrap();
    assert_eq!([108, 500].map(|x| ink(&still(&map, Rect::new(x, 0, 8, 8))).width), [0, 8]);
}

#[test]
fn a_transform_around_the_draw_moves_what_is_in_view_and_opens_no_seams() {
    let glass = Color::new(0, 128, 0, 128);
    let (way, middle) = ((UVec2::splat(10), Orientation::Orthogonal), ivec2(900, -700));
    let map = filled(
        &cut(&Image::new(10, 10, glass).unwrap(), 10, 10),
        way,
        [middle - 40, middle + 40],
        |_| Tile::new(0),
    );
    for step in 0..24 {
        let (scale, angle) = (0.41 * 1.07_f32.powi(step), (step % 3) as f32 * 0.3);
        let transform =
            Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, vec2(80.3, 60.1))
                * Affine2::from_translation(middle.as_vec2() * -10.0);
        let drawn = picture([160, 120], POINT, |sprites| {
            sprites.transformed(transform, |sprites| {
                sprites.draw(&map.view(Rect::new(0, 0, 160, 120), ms(0)), Vec2::ZERO)
            });
        });
        assert_eq!(count(&drawn, glass), 160 * 120, "step {step}");
    }
}

#[test]
fn no_tile_is_drawn_twice_where_that_would_show() {
    let (map, at) = (mosaic(Orientation::Isometric, |_| true), Sprite::at(Vec2::ZERO));
    let quads = |options, sprite| {
        let mut batch = SpriteBatch::new();
        batch.begin(options).draw(&map.view(Rect::new(0, 0, 99, 99), ms(0)), sprite);
        batch.len()
    };
    let (once, linear) = (quads(POINT, at), BatchOptions::new());
    assert!(quads(linear, at) >= 2 * once);
    let sprites =
        [at.tint(Color::WHITE * 0.5), at.additive(), at.corner_colors([Color::TRANSPARENT; 4])];
    assert_eq!(sprites.map(|sprite| quads(linear, sprite)), [once; 3]);
    assert_eq!(quads(linear.blend(Blend::ADDITIVE), at), once);
}
