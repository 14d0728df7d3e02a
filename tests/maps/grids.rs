//! From cells to the world and back, in every orientation.

use super::*;

const CELL: UVec2 = uvec2(16, 12);

#[test]
fn a_point_lies_in_the_cell_whose_outline_holds_it() {
    let sheet = cut(&coordinates(16, 12), 16, 12);
    for orientation in ORIENTATIONS {
        let map = Map::new(&sheet, CELL, orientation).unwrap();
        // Half of the outline, from the middle of the cell.
        let half: &[[f32; 2]] = match orientation {
            Orientation::Orthogonal => &[[8.0, 6.0], [-8.0, 6.0]],
            Orientation::Oblique(_) => &[[10.0, 5.0], [-6.0, 7.0]],
            Orientation::Hexagonal(_, 4) => &[[8.0, 2.0], [0.0, 6.0], [-8.0, 2.0]],
            Orientation::Hexagonal(..) => &[[8.0, 0.0], [4.0, 6.0], [-4.0, 6.0]],
            _ => &[[8.0, 0.0], [0.0, 6.0]],
        };
        for cell in (-3..4).flat_map(|x| (-3..4).map(move |y| ivec2(x, y))) {
            for arm in half.iter().flat_map(|&corner| [Vec2::from(corner), -Vec2::from(corner)]) {
                let middle = map.cell_center(cell);
                assert_eq!(
                    map.cell_at(middle + arm * 0.97),
                    cell,
                    "{orientation:?}, towards {arm}"
                );
                assert_ne!(
                    map.cell_at(middle + arm * 1.03),
                    cell,
                    "{orientation:?}, towards {arm}"
                );
            }
        }
    }
}

#[test]
fn a_cells_own_edge_belongs_to_it() {
    let map =
        Map::new(&cut(&coordinates(4, 4), 4, 4), uvec2(49, 7), Orientation::Orthogonal).unwrap();
    for cell in (-500..500).map(IVec2::splat) {
        assert_eq!(map.cell_at(cell.as_vec2() * map.cell_size()), cell);
    }
}

/// Tiles that are larger than their cells, and turned, reach in from outside the view.
#[test]
fn any_part_is_drawn_as_it_is_in_the_whole() {
    let sheet = cut(&worn_pattern(60, 44, 1), 20, 44);
    for orientation in ORIENTATIONS {
        let tile = |cell: IVec2| {
            let mix = (cell.x * 7 + cell.y * 13).rem_euclid(24) as u32;
            Tile::new(mix % 3)
                .with_transposed(mix > 17)
                .with_flip(Flip::horizontal_if(mix % 4 == 1))
        };
        let map = filled(&sheet, (CELL, orientation), [IVec2::splat(-12), IVec2::splat(12)], tile);
        let whole = picture(
            [120, 120],
            POINT.transform(Affine2::from_translation(Vec2::splat(60.0))),
            |sprites| {
                sprites.draw(&map.view(Bounds::new(-1e4, -1e4, 2e4, 2e4), ms(0)), Vec2::ZERO);
            },
        );
        for part in [Rect::new(-33, -27, 9, 5), Rect::new(0, 0, 16, 12), Rect::new(17, -41, 30, 1)]
        {
            let drawn = picture(
                [120, 120],
                POINT.transform(Affine2::from_translation(Vec2::splat(60.0))),
                |sprites| {
                    sprites.draw(&map.view(part, ms(0)), Vec2::ZERO);
                },
            );
            assert_same_ink(&crop(&drawn, part.offset(60, 60)), &crop(&whole, part.offset(60, 60)));
        }
    }
}

#[test]
fn a_map_with_no_end_grows_around_its_cells() {
    let mut map =
        Map::new(&cut(&coordinates(4, 4), 4, 4), uvec2(4, 4), Orientation::Orthogonal).unwrap();
    let (ground, cells) = (map.add_layer("ground"), [ivec2(900, -70), ivec2(-33, 5), ivec2(0, 5)]);
    cells.iter().for_each(|&cell| ground.set_tile(cell, Tile::new(0)).unwrap());
    assert!(ground.tiles().map(|(cell, _)| cell).eq(cells));
    assert_eq!(map.bounds(), Rect::new(-132, -280, 3736, 304).into());
}

#[test]
fn six_sixths_are_a_whole_turn() {
    let sheet = cut(&pattern(12, 12, 0), 12, 12);
    for sixths in 0..7 {
        let way = (UVec2::splat(12), Orientation::Hexagonal(Stagger::OddRows, 6));
        let map = filled(&sheet, way, [IVec2::ZERO; 2], |_| Tile::new(0).with_sixths(sixths));
        let turned = Sprite::at(Vec2::splat(6.0))
            .anchor(Vec2::splat(0.5))
            .rotation(sixths as f32 * std::f32::consts::FRAC_PI_3);
        let expected = picture([12, 12], POINT, |sprites| sprites.draw(&sheet.frames()[0], turned));
        assert!(outliers(&still(&map, Rect::new(0, 0, 12, 12)), &expected, 0) <= 2, "{sixths}");
    }
}
