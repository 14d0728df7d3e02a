//! Sprites of every kind of picture, shapes, panels and clips.

use super::neighbours::*;
use super::wild::*;
use crate::properties::art::{KINDS, TEXTURES};
use spritebatch::*;
use support::{upload, worn_pattern};

fn draw_all_kinds(sprites: &mut Sprites<'_>, sprite: Sprite) {
    KINDS.iter().for_each(|art| art.picture.draw(sprites, sprite));
}

/// With no shape among them, these get the plain shader.
fn draw_plain(sprites: &mut Sprites<'_>, sprite: Sprite) {
    sprites.draw(&TEXTURES[0], sprite);
}

#[test]
fn a_sprite_that_is_not_finite_is_left_out() {
    let fields: [Case<_, Vec2, Sprite>; 8] = [
        ("position", |v| Sprite::at(v).tint(GLOW)),
        ("size", |v| SUSPECT.size(v)),
        ("scale", |v| SUSPECT.scale_xy(v)),
        ("origin", |v| SUSPECT.origin(v).mirror(Flip::Both)),
        ("anchor", |v| SUSPECT.anchor(v / 14.0)),
        ("rotation", |v| SUSPECT.rotation(v.x).scale(v.y)),
        ("skew", |v| SUSPECT.skew(v / 20.0)),
        ("wide source", |v| SUSPECT.origin(v).source(Rect::new(-40_000, 0, 40_009, 9))),
    ];
    for (name, sprite) in fields {
        for draw in [draw_all_kinds, draw_plain] {
            let seen = with_each_float(name, |sprites, n| {
                vectors_with(n).into_iter().for_each(|v| draw(sprites, sprite(v)));
            });
            assert!(!seen, "a sprite was drawn with a {name} that is not finite");
        }
    }
    let seen = with_each_float("destination", |sprites, n| {
        for bounds in bounds_with(n) {
            draw_all_kinds(sprites, Sprite::dest(bounds).tint(GLOW));
        }
    });
    assert!(!seen);
}

#[test]
fn sort_keys_and_values_may_be_anything() {
    let fields: [Case<_, f32, Sprite>; 5] = [
        ("depth", |n| SUSPECT.depth(n)),
        ("foot", |n| SUSPECT.foot(n)),
        ("flash", |n| SUSPECT.flash(Color::RED, n)),
        ("intensity", |n| SUSPECT.intensity(n)),
        ("value", |n| SUSPECT.effect_value([n; 4])),
    ];
    with_each_float("a fractional source", |sprites, n| {
        bounds_with(n)
            .into_iter()
            .for_each(|source| draw_all_kinds(sprites, SUSPECT.fractional_source(source)));
    });
    for (name, sprite) in fields {
        assert!(with_each_float(name, |sprites, n| draw_all_kinds(sprites, sprite(n))), "{name}");
    }
}

#[test]
fn any_rectangle_is_a_source_or_a_destination() {
    let uses: [Case<_, Rect, Sprite>; 3] = [
        ("source", |rect| SUSPECT.source(rect)),
        ("fitted source", |rect| SUSPECT.source(rect).size(Vec2::splat(9.0)).flip(Flip::Both)),
        ("destination", |rect| Sprite::from(rect).tint(GLOW)),
    ];
    for (name, sprite) in uses {
        let draw = |sprites: &mut Sprites<'_>| {
            rects().for_each(|rect| draw_all_kinds(sprites, sprite(rect)));
        };
        assert!(between_sprites(name, draw));
    }
}

#[test]
fn a_shape_that_is_not_finite_is_left_out() {
    let (a, b) = (vec2(2.0, 3.0), vec2(20.0, 9.0));
    let seen = with_each_float("a shape", |sprites, n| {
        let mut draw = |shape: Shape<'_>| {
            for shape in [shape, shape.rounded(2.0), shape.rounded(n)] {
                sprites.draw(&shape, GLOW);
            }
        };
        bounds_with(n).into_iter().for_each(|bounds| draw(Shape::rect(bounds)));
        for point in vectors_with(n) {
            draw(Shape::circle(point, 4.0));
            draw(Shape::ellipse(b, point));
            draw(Shape::polygon(&[a, point, b, -point]));
            draw(Shape::line(a, point, 2.0));
            draw(Shape::polyline(&[a, point, b, -point], 2.0));
            draw(Shape::closed_polyline(&[point, a, b, point], 2.0));
        }
        draw(Shape::circle(b, n));
        draw(Shape::circle(b, 9.0).outline(n));
        draw(Shape::pie(b, 9.0, n..1.0));
        draw(Shape::arc(b, 9.0, 1.0..n, 2.0));
        draw(Shape::line(a, b, n));
        draw(Shape::closed_polyline(&[a, b, a, Vec2::ZERO], n));
    });
    assert!(!seen);
    assert!(with_each_float("a corner", |sprites, n| {
        sprites.draw(&Shape::rect(Bounds { min: a, max: b }).rounded(n), GLOW);
    }));
    assert!(between_sprites("a rectangle", |sprites| {
        rects().for_each(|rect| sprites.draw(&Shape::rect(rect).outline(1.0), GLOW));
    }));
}

#[test]
fn a_mesh_or_a_ribbon_may_have_any_numbers() {
    with_each_float("a mesh", |sprites, n| {
        for point in vectors_with(n) {
            let corners = [Vec2::ZERO, vec2(9.0, 0.0), point, vec2(9.0, 9.0)];
            sprites.draw(&Warped::new(&TEXTURES[0], corners), SUSPECT);
            let mut mesh = Mesh::textured(&TEXTURES[0]);
            mesh.push_triangle([0, 1, 3].map(|at| Vertex::new(corners[at], corners[at] * point)));
            sprites.draw(&mesh, SUSPECT);
            let points = corners.map(|corner| RibbonPoint::new(corner, point.x, Color::WHITE));
            sprites.draw(&Ribbon::new(&points), SUSPECT);
            sprites.draw(&Ribbon::new(&points).picture(&TEXTURES[0]).repeat(n), SUSPECT);
        }
    });
}

#[test]
fn a_panel_or_a_tiling_that_is_not_finite_is_left_out() {
    let picture = Region::from(&upload(&worn_pattern(8, 8, 0)));
    let panel = NineSlice::new(picture.clone().with_borders(Borders::all(2))).unwrap();
    let sized = SUSPECT.size(vec2(30.0, 20.0));
    let seen = with_each_float("a panel", |sprites, n| {
        for sprite in [SUSPECT, sized] {
            sprites.draw(&panel.clone().pixel_size(n), sprite);
            sprites.draw(&panel.clone().fill(Fill::Tile, Fill::Tile).pixel_size(n), sprite);
            sprites.draw(&Tiled::new(&picture).pixel_size(n), sprite);
            for offset in vectors_with(n) {
                sprites.draw(&Tiled::new(&picture).scroll(offset), sprite);
            }
        }
    });
    assert!(!seen);

    let mut panels = Vec::new();
    for (near, far) in pairs(UNSIGNED) {
        for borders in [Borders::new(near, 1, far, 1), Borders::new(1, near, 1, far)] {
            let panel = NineSlice::new(picture.clone().with_borders(borders));
            assert_eq!(panel.is_ok(), u64::from(near) + u64::from(far) <= 8, "{borders:?}");
            panels.extend(panel);
        }
    }
    draw_each("borders", &panels);
}

#[test]
fn any_clip_ends_with_its_closure() {
    with_each_float("a clip", |sprites, n| {
        for clip in bounds_with(n) {
            sprites.clipped(clip, |sprites| {
                draw_plain(sprites, SUSPECT);
                sprites.clipped(clip.inflate(n, 1.0), |sprites| draw_all_kinds(sprites, SUSPECT));
            });
        }
    });
    assert!(between_sprites("a clip", |sprites| {
        for clip in rects() {
            sprites.clipped(clip, |sprites| draw_plain(sprites, SUSPECT));
        }
    }));
}

#[test]
fn a_retained_sprite_can_be_rewritten_with_anything_and_back() {
    let record = |sprites: &mut Sprites<'_>| (0..3).for_each(|_| draw_plain(sprites, SUSPECT));
    let retained = Retained::new(&support::gpu(), SortMode::FrontToBack, record).unwrap();
    let rewrite = |first, sprite| retained.rewrite(first, |sprites| draw_plain(sprites, sprite));
    for first in COUNTS {
        assert_eq!(rewrite(first, SUSPECT).is_ok(), first < 3);
    }
    for position in vectors() {
        rewrite(1, Sprite::at(position).rotation(position.y).tint(GLOW)).unwrap();
    }
    assert!(between_begins("a rewrite", |batch| batch.begin(PLAIN).draw_retained(&retained)));
}
