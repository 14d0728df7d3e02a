//! Meshes, ribbons and free corners.

use spritebatch::*;
use support::*;

const HALF: Color = Color::new(128, 128, 128, 128);

/// A grid of `cells` a side that fills this size.
fn grid(picture: Option<Region>, size: Vec2, cells: u32) -> Mesh {
    let points = cells + 1;
    let uv = |at: u32| uvec2(at % points, at / points).as_vec2() / cells as f32;
    let cell =
        |at: u32| [0, 1, points, 1, points + 1, points].map(|corner| corner + at + at / cells);
    Mesh {
        vertices: (0..points * points).map(|at| Vertex::new(uv(at) * size, uv(at))).collect(),
        indices: (0..cells * cells).flat_map(cell).collect(),
        picture,
    }
}

/// One picture: alone, in the middle of a page, and turned each way with its clear rim trimmed off.
fn stored_in_every_way() -> [Region; 4] {
    let (ink, inner) = (pattern(10, 6, 1), Rect::new(3, 1, 10, 6));
    let whole =
        |x: u32, y: u32| ink.pixel(x.wrapping_sub(3), y.wrapping_sub(1)).unwrap_or_default();
    let page = |width: u32, height: u32, pixel: &dyn Fn(u32, u32) -> Color| {
        let inside = |x: u32, y: u32| (2..2 + width).contains(&x) && (2..2 + height).contains(&y);
        let page =
            texture(24, 24, |x, y| if inside(x, y) { pixel(x - 2, y - 2) } else { Color::MAGENTA });
        Region::new(&page, Rect::new(2, 2, width as i32, height as i32)).unwrap()
    };
    let trimmed =
        |region: Region| region.trimmed(inner.position().as_uvec2(), uvec2(16, 8)).unwrap();
    [
        texture(16, 8, whole).into(),
        page(16, 8, &whole),
        trimmed(page(6, 10, &|x, y| at(&ink, y, 5 - x)).turned(Turn::Clockwise)),
        trimmed(page(6, 10, &|x, y| at(&ink, 9 - y, x)).turned(Turn::CounterClockwise)),
    ]
}

#[test]
fn a_flat_mesh_is_placed_and_filtered_as_its_picture_is() {
    let regions = stored_in_every_way();
    let at = Sprite::at(vec2(40.0, 30.0)).scale(3.0);
    let sprites = [
        at,
        at.anchor(vec2(0.5, 0.5)).flip(Flip::Horizontal).tint(HALF),
        at.origin(vec2(4.0, 2.0)).mirror(Flip::Both).flash(Color::RED, 0.5),
        Sprite::dest(Rect::new(3, 5, 64, 48)).corner_colors([
            Color::RED,
            Color::LIME,
            Color::BLUE,
            HALF,
        ]),
    ];
    for options in [POINT, BatchOptions::new()] {
        for (region, sprite) in
            regions.iter().flat_map(|region| sprites.map(|sprite| (region, sprite)))
        {
            let expected = picture([96, 64], options, |sprites| sprites.draw(&regions[0], sprite));
            let mesh = grid(Some(region.clone()), region.size(), 3);
            let corners = [Vec2::ZERO, vec2(16.0, 0.0), vec2(0.0, 8.0), region.size()];
            let warped = Warped::new(region, corners);
            for drawable in [&mesh as &dyn Drawable, &warped, region] {
                assert_same(
                    &picture([96, 64], options, |sprites| sprites.draw(drawable, sprite)),
                    &expected,
                    2,
                );
            }
        }
    }
}

#[test]
fn a_mesh_has_the_same_pixels_whatever_else_is_in_its_draw_call() {
    let sharp = BatchOptions::new().sampler(Sampler::SHARP_CLAMP);
    for (region, options) in
        stored_in_every_way().into_iter().zip([POINT, sharp, sharp, BatchOptions::xna()])
    {
        let mut mesh = grid(Some(region.clone()), vec2(50.0, 30.0), 4);
        mesh.vertices.iter_mut().for_each(|vertex| vertex.uv = vertex.uv * 1.3 - 0.1);
        mesh.vertices[7].color = Color::RED * 0.5;
        let draw = |neighbour: &dyn Drawable| {
            picture([64, 48], options, |sprites| {
                sprites
                    .draw(&mesh, Sprite::at(vec2(9.3, 2.1)).rotation(0.2).flash(Color::BLUE, 0.3));
                sprites.draw(&region, Sprite::at(vec2(3.3, 30.0)).scale(1.7).additive());
                sprites.draw(
                    &Shape::polygon(&[vec2(40.0, 2.0), vec2(60.0, 9.0), vec2(50.0, 30.0)]),
                    HALF,
                );
                sprites.draw(neighbour, vec2(99.0, 0.0));
            })
        };
        assert_same(&draw(&region), &draw(&Shape::circle(Vec2::ZERO, 1.0)), 1);
    }
}

#[test]
fn a_mesh_repeats_its_region_and_never_shows_the_rest_of_the_page() {
    let regions = stored_in_every_way();
    let options = BatchOptions::new().sampler(Sampler::LINEAR_WRAP);
    let source = Sprite::at(Vec2::ZERO).source(Rect::new(-16, -8, 48, 24));
    let expected = picture([48, 24], options, |sprites| sprites.draw(&regions[0], source));
    for region in regions {
        let mut mesh = grid(Some(region), vec2(48.0, 24.0), 2);
        mesh.vertices.iter_mut().for_each(|vertex| vertex.uv = vertex.uv * 3.0 - 1.0);
        assert_same(
            &picture([48, 24], options, |sprites| sprites.draw(&mesh, Vec2::ZERO)),
            &expected,
            1,
        );
    }
}

#[test]
fn only_the_bad_triangles_of_a_mesh_are_left_out() {
    let good = grid(Some(blank(2, 2).into()), Vec2::splat(32.0), 16);
    let draw = |mesh: &Mesh| picture([32, 32], POINT, |sprites| sprites.draw(mesh, Color::RED));
    let mut expected = good.clone();
    expected.indices.drain(..3);
    let spoilers: [fn(&mut Mesh); 5] = [
        |mesh| mesh.indices[1] = mesh.vertices.len() as u32,
        |mesh| mesh.indices[2] = u32::MAX,
        |mesh| mesh.indices[0] = 1 << 16,
        |mesh| mesh.vertices[0].position.y = f32::NAN,
        |mesh| mesh.vertices[0].uv.x = f32::INFINITY,
    ];
    for spoil in spoilers {
        let mut bad = good.clone();
        spoil(&mut bad);
        bad.indices.extend([5, 200]);
        assert_same_ink(&draw(&bad), &draw(&expected));
    }
    assert_eq!(area(&draw(&Mesh { indices: vec![0, 1, 2], ..Mesh::new() })), 0.0);
}

#[test]
fn a_mesh_may_have_more_vertices_than_short_indices_can_name() {
    let mut mesh = grid(None, Vec2::splat(64.0), 260);
    assert!(mesh.vertices.len() > 1 << 16);
    // This part's vertices are then far apart.
    mesh.indices.rotate_left(3000);
    assert_pixels(&picture([64, 64], POINT, |sprites| sprites.draw(&mesh, HALF)), |_, _| HALF);
}

#[test]
fn meshes_and_sprites_share_one_sort_and_one_draw_call() {
    let (red, mesh) = (solid(Color::RED), grid(Some(solid(Color::BLUE).into()), vec2(2.0, 1.0), 5));
    let (image, stats) = render_with_stats(1001, 1, Color::BLACK, |batch| {
        let mut sprites = batch.begin(POINT.sort(SortMode::FrontToBack));
        for x in (0..1000).map(|n| n * 7 % 1000) {
            let sprite = Sprite::dest(Rect::new(x, 0, 2, 1)).depth(x as f32);
            sprites.draw(if x % 2 == 0 { &red as &dyn Drawable } else { &mesh }, sprite);
        }
    });
    assert_pixels(&image, |x, _| if x % 2 == 0 && x < 1000 { Color::RED } else { Color::BLUE });
    assert_eq!((stats.draw_calls(), stats.sprites()), (1, 1000));
}

#[test]
fn many_sprites_stay_plain_beside_a_mesh_and_meshes_out_of_view_are_culled() {
    let (dot, mesh) = (solid(Color::RED), grid(None, Vec2::splat(8.0), 10));
    let (_, stats) = render_with_stats(8, 8, Color::BLACK, |batch| {
        let mut sprites = batch.begin(POINT);
        (0..5000).for_each(|_| sprites.draw(&dot, Vec2::ZERO));
        (0..1000).for_each(|n| sprites.draw(&mesh, vec2(n as f32 * 20.0, 0.0)));
    });
    assert_eq!(stats.shaders().collect::<Vec<_>>(), [(Shader::Plain, 1), (Shader::Meshes, 1)]);
    assert_eq!(stats.culled(), 999);
    assert!(stats.sprite_bytes() <= 5000 * 48 + 4 * 160, "{stats:?}");
}

#[test]
fn each_batch_of_a_pass_keeps_its_own_meshes_on_any_device() {
    let small = wgpu::Limits { max_buffer_size: 4096, ..wgpu::Limits::downlevel_webgl2_defaults() };
    for gpu in [gpu(), gpu_with(None, small)] {
        let batches = [(0.0, 40), (8.0, 3), (16.0, 25)].map(|(x, cells)| {
            let mut batch = SpriteBatch::new();
            let mesh = grid(None, Vec2::splat(8.0), cells);
            batch.begin(POINT).draw(&mesh, Sprite::at(vec2(x, 0.0)).tint(HALF));
            batch
        });
        let target = RenderTarget::new(&gpu, 24, 8).unwrap();
        Renderer::new(&gpu).draw(&batches, &target, None).unwrap();
        assert_pixels(&target.read().wait().unwrap(), |_, _| HALF);
    }
}

#[test]
fn refilling_and_drawing_allocates_nothing() {
    let (mut mesh, mut batch) = (Mesh::textured(blank(2, 2)), SpriteBatch::new());
    let points = [vec2(0.0, 0.0), vec2(9.0, 1.0), vec2(4.0, 3.0), vec2(8.0, 9.0), vec2(1.0, 7.0)];
    let trail = points.map(|point| RibbonPoint::new(point, 2.0, HALF));
    let mut frame = || {
        mesh.clear();
        (0..100).for_each(|_| {
            mesh.push_triangle([0, 1, 2].map(|at| Vertex::new(points[at], Vec2::ZERO)))
        });
        batch.clear();
        let mut sprites = batch.begin(POINT);
        sprites.draw(&mesh, Sprite::at(Vec2::ONE).skew(Vec2::X));
        sprites.draw(&Ribbon::new(&trail), Vec2::ZERO);
    };
    frame();
    assert_eq!(allocator::measure(frame).allocations, 0);
}

#[test]
fn a_retained_batch_keeps_meshes_and_can_rewrite_them() {
    let picture_of = |seed| Some(upload(&pattern(4, 4, seed)).into());
    let meshes = [1, 2, 3].map(|seed| grid(picture_of(seed), Vec2::splat(16.0), 6));
    let (dot, place) = (solid(Color::RED), |n: usize| vec2(n as f32 * 12.0, 2.0));
    let record = |sprites: &mut Sprites<'_>, first: &Mesh| {
        sprites.draw(first, place(0));
        sprites.draw(&dot, Rect::new(0, 8, 40, 2));
        sprites.draw(&meshes[1], place(1));
    };
    let retained =
        Retained::new(&gpu(), SortMode::Deferred, |sprites| record(sprites, &meshes[0])).unwrap();
    for first in meshes.iter().cycle().take(5) {
        retained.rewrite(0, |sprites| sprites.draw(first, place(0))).unwrap();
        let (image, stats) = render_with_stats(40, 20, Color::TRANSPARENT, |batch| {
            batch.begin(POINT).draw_retained(&retained);
        });
        assert_same_ink(&image, &picture([40, 20], POINT, |sprites| record(sprites, first)));
        assert!(stats.draw_calls() == 1 && stats.bytes_uploaded() < 512, "{stats:?}");
    }
    let plain = Retained::new(&gpu(), SortMode::Deferred, |sprites| sprites.draw(&dot, Vec2::ZERO))
        .unwrap();
    let refused = plain.rewrite(0, |sprites| sprites.draw(&grid(None, Vec2::ONE, 1), Vec2::ZERO));
    assert_error(refused, &["no room for meshes"]);
}

#[test]
fn a_mesh_takes_clips_and_effects() {
    let swap = "fn effect(input: EffectInput) -> vec4f { return vec4f(input.local, input.value.x, 1.0) * input.tint; }";
    let (effect, dot) = (Effect::new(&gpu(), swap).unwrap(), blank(16, 16));
    let draw = |drawable: &dyn Drawable| {
        picture([20, 20], POINT, |sprites| {
            sprites.clipped(Rect::new(3, 1, 9, 12), |sprites| {
                sprites.with_effect(&effect, &(), |sprites| {
                    sprites.draw(drawable, Sprite::at(Vec2::ONE).effect_value([0.5; 4]));
                });
            });
        })
    };
    assert_same(&draw(&grid(None, dot.size(), 4)), &draw(&dot), 1);
}

#[test]
fn a_ribbon_has_its_widths_and_colours_and_no_cracks() {
    let along = |n: u8| f32::from(n) / 40.0;
    let bend =
        |n| RibbonPoint::new(64.0 + Vec2::from_angle(along(n) * 4.0) * 45.0, 20.0 * along(n), HALF);
    let points: Vec<_> = (0..=40).map(bend).collect();
    let draw = |ribbon| {
        picture([128, 128], BatchOptions::xna(), |sprites| sprites.draw(&ribbon, Vec2::ZERO))
    };
    for image in [draw(Ribbon::new(&points)), draw(Ribbon::new(&points).picture(blank(2, 2)))] {
        assert!(
            (area(&image) / (180.0 * 10.0 * 128.0 / 255.0) - 1.0).abs() < 0.01,
            "{}",
            area(&image)
        );
        for (x, y, color) in pixels(&image) {
            let arm = uvec2(x, y).as_vec2() + 0.5 - 64.0;
            let angle = arm.to_angle().rem_euclid(std::f32::consts::TAU);
            let is_inside = angle < 3.95 && (arm.length() - 45.0).abs() < 2.5 * angle - 0.7;
            assert!(color.a <= 128 && (!is_inside || color == HALF), "({x}, {y}) is {color:?}");
        }
    }
    let hair =
        [vec2(4.0, 4.3), vec2(104.0, 9.0)].map(|point| RibbonPoint::new(point, 0.25, Color::WHITE));
    assert!((10.0..30.0).contains(&area(&draw(Ribbon::new(&hair)))));
}

#[test]
fn a_rope_repeats_its_picture() {
    let [_, in_page, ..] = stored_in_every_way();
    let ends = [0.0, 20.0, 20.0, f32::NAN, 40.0]
        .map(|x| RibbonPoint::new(vec2(x, 4.0), 8.0, Color::WHITE));
    let rope = Ribbon::new(&ends).picture(&in_page).repeat(16.0);
    assert_same_ink(
        &picture([48, 8], POINT, |sprites| sprites.draw(&rope, Vec2::ZERO)),
        &picture([48, 8], POINT, |sprites| {
            sprites.draw(&Tiled::new(&in_page), Rect::new(0, 0, 40, 8))
        }),
    );
}

#[test]
fn a_flip_does_not_turn_a_mesh_away_from_the_viewer() {
    let corners = [Vec2::ZERO, vec2(9.0, 0.0), vec2(0.0, 7.0), vec2(12.0, 12.0)];
    let trail = [corners[0], corners[3]].map(|point| RibbonPoint::new(point, 3.0, HALF));
    let (mesh, warped) = (grid(None, Vec2::splat(12.0), 3), Warped::new(blank(2, 2), corners));
    let (polygon, ribbon) = (Shape::polygon(&corners[..3]), Ribbon::new(&trail));
    let at = Sprite::at(Vec2::splat(16.0));
    let flips = [at.flip(Flip::Horizontal), at.mirror(Flip::Vertical), at.flip(Flip::Both)];
    let drawables = [&mesh as &dyn Drawable, &warped, &polygon, &ribbon];
    let flipped = drawables.into_iter().flat_map(|each| flips.map(|sprite| (each, sprite)));
    // No shape has a back, whatever its scale.
    for (drawable, sprite) in flipped.chain([(drawables[2], at.scale_xy(vec2(-1.0, 1.0)))]) {
        let draw = |sprites: &mut Sprites<'_>| sprites.draw(drawable, sprite);
        let expected = picture([32, 32], POINT, draw);
        assert!(area(&expected) > 10.0);
        let retained = Retained::new(&gpu(), SortMode::Deferred, draw).unwrap();
        let culling = POINT.cull(Cull::CounterClockwise);
        assert_same(&picture([32, 32], culling, draw), &expected, 1);
        let kept = picture([32, 32], culling, |sprites| sprites.draw_retained(&retained));
        assert_same(&kept, &expected, 1);
    }
}

#[test]
fn a_batch_that_is_full_of_meshes_refuses_more() {
    let mut mesh = Mesh::new();
    mesh.extend(vec![Vertex::colored(Vec2::ZERO, HALF); 1 << 16], [0, 1, 2]);
    let mut batch = SpriteBatch::new();
    let mut sprites = batch.begin(POINT);
    (0..102).for_each(|_| sprites.draw(&mesh, Vec2::ZERO));
    // Gradients take it past the limit.
    let graded = Sprite::at(Vec2::ZERO).corner_colors([HALF; 4]);
    (0..12_000).for_each(|_| sprites.draw(&Shape::rect(Rect::new(0, 0, 1, 1)), graded));
    mesh.push_triangle([mesh.vertices[0]; 3]);
    sprites.draw(&mesh, Vec2::ZERO);
    let target = RenderTarget::new(&gpu(), 1, 1).unwrap();
    assert_error(Renderer::new(&gpu()).draw([&batch], &target, None), &["128 MiB"]);
}
