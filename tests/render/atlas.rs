//! The run-time atlas.

use spritebatch::*;
use support::*;

#[test]
fn its_regions_draw_as_textures_do_and_it_grows_by_pages() {
    let mut atlas = Atlas::with_options(&gpu(), AtlasOptions::new().page_size(64).padding(2));
    let mut images: Vec<_> = (0..40).map(|i| pattern(1 + i * 7 % 19, 1 + i * 5 % 23, i)).collect();
    images.extend([pattern(62, 62, 1), pattern(63, 3, 2)]);
    let added: Vec<_> = images.iter().map(|image| atlas.add(image).unwrap()).collect();
    let textures: Vec<_> = images.iter().map(|image| Region::from(&upload(image))).collect();
    let copied: Vec<_> =
        textures.iter().map(|texture| atlas.add_region(texture).unwrap()).collect();
    assert!((6..20).contains(&atlas.pages().len()), "{atlas:?}");
    assert_eq!(atlas.add_region(&added[0]).unwrap(), added[0]);
    drop(atlas);

    // XNA's sampling reads past the edge, so it shows whether the edges were extruded.
    for options in [BatchOptions::new(), BatchOptions::xna()] {
        let draw = |pictures: &[Region]| {
            render(420, 360, Color::BLACK, |batch| {
                let mut sprites = batch.begin(options);
                for (i, picture) in (0..).zip(pictures) {
                    sprites.draw(
                        picture,
                        Sprite::at(uvec2(i % 7, i / 7).as_vec2() * 60.0 + 0.3).scale(2.5),
                    );
                }
            })
        };
        assert_same(&draw(&added), &draw(&textures), 2);
        assert_same(&draw(&copied), &draw(&textures), 2);
    }
}

#[test]
fn any_layout_is_survived() {
    for (page_size, padding) in [(0, 0), (3, u32::MAX), (5, 0), (200, u32::MAX)] {
        let mut atlas =
            Atlas::with_options(&gpu(), AtlasOptions::new().page_size(page_size).padding(padding));
        for image in [pattern(1, 1, 5), pattern(3, 2, 6), pattern(3, 2, 7)] {
            let region = atlas.add(&image).unwrap();
            let drawn = render(image.width(), image.height(), Color::BLACK, |b| {
                b.begin(POINT).draw(&region, Vec2::ZERO)
            });
            assert_eq!(drawn, image);
        }
    }
    let mut atlas = Atlas::new(&gpu());
    assert_error(atlas.add(&pattern(Image::MAX_SIDE, 1, 0)), &["16384x1", "limit"]);
}
