//! Mipmaps of sheets and atlases.

use crate::cases::*;
use spritebatch::*;
use support::*;

const MIPMAPS: TextureOptions = TextureOptions::new().mipmaps(true);

/// Black and green squares of one pixel, which shimmer unless they are averaged.
fn squares(x: u32, y: u32) -> Color {
    if (x + y).is_multiple_of(2) { Color::LIME } else { Color::BLACK }
}

fn small(region: &Region, sampler: Sampler, scale: Vec2, offset: f32) -> Image {
    let sprite = Sprite::at(Vec2::splat(offset)).scale_xy(scale);
    picture([32, 32], BatchOptions::new().sampler(sampler), |sprites| sprites.draw(region, sprite))
}

#[track_caller]
fn assert_even_green(image: &Image) {
    let mut shown = image.pixels().iter().filter(|color| color.a > 0).peekable();
    assert!(shown.peek().is_some());
    shown.for_each(|&color| assert_near(color, Color::rgb(0, 128, 0), 3));
}

fn pose() -> impl Strategy<Value = (Sampler, Vec2, f32)> {
    let samplers = [Sampler::LINEAR_CLAMP, Sampler::POINT_CLAMP, Sampler::ANISOTROPIC_CLAMP];
    let scale =
        (0.1..0.45f32, pick(&[1.0, 0.5])).prop_map(|(scale, squeeze)| vec2(scale, scale * squeeze));
    (pick(&samplers), scale, 0.0..1.0f32)
}

#[test]
fn a_frame_drawn_small_neither_shimmers_nor_shows_its_neighbours() {
    let sheet = (pick(&[128, 100, 117]), pick(&[32, 37, 1]), pick(&[32, 45]));
    check(60, (sheet, pose()), |((side, corner, size), (sampler, scale, offset))| {
        let frame = Rect::new(corner, corner, size, size);
        let is_inside = |x, y| frame.contains(uvec2(x, y).as_vec2());
        let sheet =
            Image::from_fn(
                side,
                side,
                |x, y| if is_inside(x, y) { squares(x, y) } else { Color::RED },
            );
        let sheet = Texture::from_image(&gpu(), &sheet.unwrap(), MIPMAPS).unwrap();
        let drawn = small(&Region::new(&sheet, frame).unwrap(), sampler, scale, offset);
        // Halving an odd size weighs the squares a little unevenly.
        assert!(drawn.pixels().iter().all(|color| color.r == 0));
        assert!(drawn.pixels().iter().all(|color| color.a == 0 || color.g.abs_diff(128) <= 16));
        assert!(area(&drawn) > 0.0);
    });
}

#[test]
fn an_atlas_has_mipmaps_for_the_pictures_that_ask() {
    let mut atlas = Atlas::with_options(&gpu(), AtlasOptions::new().page_size(256));
    let (red, image) =
        (Image::new(30, 30, Color::RED).unwrap(), Image::from_fn(40, 40, squares).unwrap());
    let loose = Region::from(Texture::from_image(&gpu(), &image, MIPMAPS).unwrap());
    atlas.add_with(&red, MIPMAPS).unwrap();
    let regions = [atlas.add_with(&image, MIPMAPS).unwrap(), atlas.add_region(&loose).unwrap()];
    let neighbours: Vec<_> = (0..9).map(|_| atlas.add_with(&red, MIPMAPS).unwrap()).collect();
    assert_eq!(atlas.pages().len(), 1);
    check(20, pose(), |(sampler, scale, offset)| {
        regions.iter().for_each(|region| assert_even_green(&small(region, sampler, scale, offset)));
    });
    assert_eq!(
        picture([40, 40], BatchOptions::xna(), |sprites| sprites.draw(&regions[1], Vec2::ZERO)),
        image
    );
    let enlarged = picture([64, 64], BatchOptions::xna(), |sprites| {
        sprites.draw(&neighbours[3], Rect::new(0, 0, 64, 64))
    });
    assert_eq!(count(&enlarged, Color::RED), 64 * 64);
}

#[test]
fn a_tiling_drawn_small_does_not_shimmer() {
    let tile =
        Texture::from_image(&gpu(), &Image::from_fn(16, 16, squares).unwrap(), MIPMAPS).unwrap();
    let tiled = Tiled::new(tile).pixel_size(0.3);
    assert_even_green(&picture([32, 32], BatchOptions::new(), |sprites| {
        sprites.draw(&tiled, Rect::new(0, 0, 32, 32))
    }));
}
