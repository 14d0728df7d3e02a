//! Frames that were packed as polygons, so that their rectangles hold parts of their neighbours.

use super::frames::{picture, pictures};
use spritebatch::*;
use support::files::pictures::sketch;
use support::files::sheets::POLYGONS;
use support::*;

fn folder(description: &str, page: &Image) -> Folder {
    Folder::new().with("a.txt", description).with("page.png", page.to_png().unwrap())
}

fn halves() -> (Image, [Image; 2]) {
    let first = ["......", "......", ".rrw..", ".rr...", ".r....", "......", "......"];
    let second = ["......", "......", "..gbb.", "...bb.", "....b.", "......", "......"];
    (sketch(&["rrww", "rrwg", "rwbb", "wbbb"]), [sketch(&first), sketch(&second)])
}

#[test]
fn a_frame_shows_only_what_is_inside_its_polygon() {
    let (page, expected) = halves();
    let without = |key: &str| POLYGONS.replace(&format!("\"{key}\""), "\"other\"");
    for description in
        [POLYGONS.into(), without("verticesUV"), without("vertices"), without("triangles")]
    {
        let sheet = folder(&description, &page).load("a.txt").unwrap();
        assert_eq!(pictures(&sheet), expected);
    }
}

#[test]
fn it_draws_as_the_original_does_in_every_use() {
    let (page, expected) = halves();
    let sheet = folder(POLYGONS, &page).load("a.txt").unwrap();
    let copy = sheet.copy_into(&mut Atlas::new(&gpu())).unwrap();
    let sprite = Sprite::at(vec2(20.3, 20.0)).origin(vec2(3.0, 3.0)).scale(4.5).rotation(0.4);
    for (index, original) in expected.iter().enumerate() {
        for flip in [Flip::None, Flip::Horizontal, Flip::Vertical] {
            let drawn = |region: &Region| {
                support::picture([40, 40], BatchOptions::new(), |s| {
                    s.draw(region, sprite.flip(flip))
                })
            };
            let wanted = drawn(&upload(original).into());
            assert_same(&drawn(sheet.frames()[index].region()), &wanted, 2);
            assert_same(&drawn(copy.frames()[index].region()), &wanted, 2);
        }
    }
}

#[test]
fn a_premultiplied_page_is_not_multiplied_again() {
    let page = straight(4, 4, |_, _| Color::new(100, 0, 0, 100));
    let description = POLYGONS.replace("\"image\"", "\"premultipliedAlpha\": true, \"image\"");
    let folder = folder(&description, &page);
    let first = |sheet: Result<Sheet>| at(&picture(sheet.unwrap().frames()[0].region()), 1, 2);
    assert_eq!(first(folder.load("a.txt")), Color::new(100, 0, 0, 100));
    assert_eq!(first(folder.load_straight("a.txt")), Color::new(255, 0, 0, 100));
}

#[test]
fn spines_regions_are_told_apart_by_their_ink() {
    let page = sketch(&["rrrrrr.....", "r..........", "r.g..bbbbbw", "r....b....b", "r.........."]);
    let atlas = "page.png\nsize:11,5\nell\nbounds:0,0,6,5\ndot\nbounds:2,2,1,1\n\
        hook\nbounds:5,2,6,2\noffsets:1,0,7,3\nrotate:180\n";
    let expected = [
        sketch(&["rrrrrr", "r.....", "r.....", "r.....", "r....."]),
        sketch(&["g"]),
        sketch(&[".......", ".b....b", ".wbbbbb"]),
    ];
    assert_eq!(pictures(&folder(atlas, &page).load("a.txt").unwrap()), expected);
}

#[test]
fn regions_that_are_views_of_others_keep_their_pixels_and_their_page() {
    let page = sketch(&["rrrrrrrr.b", "rrrrrrrw.b"]);
    let atlas = "page.png\nsize:10,2\nall\nbounds:0,0,10,2\nred\nbounds:0,0,8,2\n\
        blue\nbounds:9,0,1,2\nwhite\nbounds:7,1,1,1\n";
    let sheet = folder(atlas, &page).load("a.txt").unwrap();
    let areas = [[0, 0, 10, 2], [0, 0, 8, 2], [9, 0, 1, 2], [7, 1, 1, 1]];
    assert_eq!(pictures(&sheet), areas.map(|[x, y, w, h]| crop(&page, Rect::new(x, y, w, h))));
    assert_eq!(sheet.frames()[3].region().area(), Rect::new(7, 1, 1, 1));
}

#[test]
fn a_retained_animation_of_them_shows_no_neighbour() {
    let (page, expected) = halves();
    let sheet = folder(POLYGONS, &page).load("a.txt").unwrap();
    let crowd = Retained::new(&gpu(), SortMode::Deferred, |sprites| {
        let sprite = Sprite::at(Vec2::ZERO).origin(Vec2::ZERO);
        sprites.draw_moving(sheet.animation("half").unwrap(), sprite, Motion::new());
    });
    let crowd = crowd.unwrap();
    let shown = |time| support::picture([6, 7], POINT, |s| s.draw_retained_at(&crowd, ms(time)));
    assert_eq!([50, 150].map(shown), expected);
}
