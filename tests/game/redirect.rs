//! One scene on the screen, in a target and in a viewport, and the modes for pixel art.

use super::{Probe, probe};
use spritebatch::*;
use std::cell::RefCell;
use std::rc::Rc;
use support::*;

fn shown(run: &mut Headless<Probe>, draw: impl FnMut(&mut Frame) -> GameResult + 'static) -> Image {
    run.game_mut().on_draw = Box::new(draw);
    run.step().unwrap();
    run.image().unwrap()
}

/// It uses a clear, the frame's size, a viewport, a scissor and a mask.
fn scene(frame: &mut Frame) -> GameResult {
    let (size, options) = (frame.size(), BatchOptions::new());
    frame.clear(Color::NAVY);
    let mask = options.depth_stencil(DepthStencil::make_mask(1));
    frame.begin(mask).draw(&Shape::circle(size / 2.0, 5.0), Color::GOLD);
    let everything = Shape::rect(Rect::new(-99, -99, 999, 999));
    frame
        .begin(options.depth_stencil(DepthStencil::outside_mask(1)))
        .draw(&everything, Color::RED * 0.5);
    let corner = options.viewport(Rect::new(12, 2, 9, 6)).scissor(Rect::new(0, 3, 15, 99));
    frame.begin(corner).draw(&Shape::circle(Vec2::ZERO, 4.0), Color::WHITE);
    Ok(())
}

fn virtual_size(width: u32, height: u32) -> GameOptions {
    let resolution = VirtualResolution::new(width, height, ScaleMode::Fit);
    GameOptions::new("Probe").size(3 * width, 3 * height).resolution(resolution).depth_stencil(true)
}

#[test]
fn a_matching_target_shows_what_the_screen_would_at_every_size() {
    let mut run = probe(virtual_size(16, 12));
    for (width, height) in [(48, 36), (101, 53), (20, 77), (5, 5)] {
        run.resize(width, height, 1.0).unwrap();
        let direct = shown(&mut run, scene);
        let through = shown(&mut run, |frame| {
            let target = frame.matching_target()?;
            scene(frame.target(&target))?;
            frame.begin(BatchOptions::new()).draw(&target, Vec2::ZERO);
            Ok(())
        });
        assert_same(&through, &direct, 1);
    }
}

#[test]
fn a_viewport_is_a_small_screen_and_nests() {
    let alone = shown(&mut probe(virtual_size(16, 12)), scene);
    let split = shown(&mut probe(virtual_size(40, 20)), |frame| {
        frame.clear(Color::LIME);
        let mask = BatchOptions::new().depth_stencil(DepthStencil::make_mask(1));
        frame.begin(mask).draw(&Shape::rect(Rect::new(0, 0, 40, 20)), Color::LIME);
        scene(frame.viewport(Rect::new(2, 3, 16, 12)))?;
        scene(frame.viewport(Rect::new(20, 1, 12, 19)).viewport(Rect::new(1, 2, 16, 12)))?;
        for bad in BAD_NUMBERS {
            scene(frame.viewport(Bounds::new(0.0, 0.0, bad, -bad)))?;
            frame.viewport(Bounds::new(bad, 99.0, 4.0, 4.0)).begin_pass().ok();
        }
        Ok(())
    });
    assert_same_ink(&crop(&split, Rect::new(6, 9, 48, 36)), &alone);
    assert_same_ink(
        &crop(&split, Rect::new(63, 9, 33, 36)),
        &crop(&alone, Rect::new(0, 0, 33, 36)),
    );
    assert_eq!(count(&split, Color::LIME), 120 * 60 - (48 + 33) * 36);
}

#[test]
fn a_matching_target_is_used_again_unless_it_is_kept() {
    let (mut run, kept) = (probe(virtual_size(4, 4)), Rc::new(RefCell::new(None)));
    let mut views = Vec::new();
    for color in [Color::RED, Color::LIME, Color::BLUE, Color::WHITE] {
        let (kept, view) = (kept.clone(), Rc::new(RefCell::new(None)));
        let seen = view.clone();
        let image = shown(&mut run, move |frame| {
            let target = frame.matching_target()?;
            *seen.borrow_mut() = Some(target.view().clone());
            frame
                .target(&target)
                .begin(BatchOptions::new())
                .draw(&Shape::rect(Rect::new(0, 0, 4, 4)), color * 0.5);
            let snapshot = kept.borrow_mut().get_or_insert(target.clone()).clone();
            let mut sprites = frame.begin(BatchOptions::new());
            sprites.draw(&snapshot, Sprite::at(Vec2::ZERO).source(Rect::new(0, 0, 2, 4)));
            sprites.draw(&target, Sprite::at(vec2(4.0, 0.0)).origin(vec2(2.0, 0.0)));
            Ok(())
        });
        assert_pixels(&image, |x, _| Color {
            a: 255,
            ..if x < 6 { Color::RED } else { color } * 0.5
        });
        views.push(view.take().unwrap());
    }
    assert!(views[0] != views[1] && views[1] == views[2] && views[2] == views[3]);
}

fn pixel_art_scene(
    run: &Headless<Probe>,
    options: BatchOptions,
) -> impl FnMut(&mut Frame) -> GameResult + use<> {
    let checks =
        Image::from_fn(4, 4, |x, y| [Color::RED, Color::BLUE][(x + y) as usize % 2]).unwrap();
    let checks = Texture::from_image(run.context().gpu(), &checks, TextureOptions::new()).unwrap();
    move |frame| {
        let mut sprites = frame.begin(options);
        sprites.draw(&checks, vec2(1.25, 1.0));
        sprites.draw(&Shape::circle(vec2(12.0, 4.0), 3.2), Color::WHITE);
        Ok(())
    }
}

#[test]
fn pixel_art_is_crisp_and_moves_by_less_than_its_pixels() {
    let mut run = probe(GameOptions::new("Probe").pixel_art(16, 8).size(64, 32));
    let draw = pixel_art_scene(&run, BatchOptions::new());
    let image = shown(&mut run, draw);
    assert_eq!((count(&image, Color::RED), count(&image, Color::BLUE)), (128, 128));
    assert_eq!(extent(&image, |color| color == Color::RED), Rect::new(5, 4, 16, 16));
    let draw = pixel_art_scene(&run, BatchOptions::new().sampler(Sampler::LINEAR_CLAMP));
    assert!(count(&shown(&mut run, draw), Color::RED) < 16);
    assert_eq!(
        probe(GameOptions::new("Probe").pixel_art(320, 200)).image().unwrap().rect(),
        Rect::new(0, 0, 960, 600)
    );
}

#[test]
fn low_resolution_has_whole_pixels_and_hard_shapes() {
    let mut run = probe(
        GameOptions::new("Probe")
            .size(80, 32)
            .pixel_art(16, 8)
            .low_resolution(true)
            .depth_stencil(true),
    );
    let draw = pixel_art_scene(&run, BatchOptions::new());
    let image = shown(&mut run, draw);
    assert_pixels(&image, |x, y| at(&image, x / 4 * 4, y / 4 * 4));
    assert_eq!(
        [Color::RED, Color::BLUE, Color::WHITE].map(|color| count(&image, color)),
        [128, 128, 32 * 16]
    );
    assert_eq!(count(&image, Color::BLACK), 80 * 32 - 256 - 32 * 16);

    let image = shown(&mut run, |frame| {
        assert_eq!(frame.target_info(), frame.context().window().target_info());
        frame.clear(Color::LIME);
        Ok(frame.begin_pass().map(drop)?)
    });
    assert_eq!(extent(&image, |color| color == Color::LIME), Rect::new(8, 0, 64, 32));
    assert!(count(&shown(&mut run, scene), Color::GOLD) > 900);
}

#[test]
fn a_chain_of_effects_survives_a_resize() {
    let mut run = probe(virtual_size(16, 12));
    let gpu = run.context().gpu();
    let (blur, swap) = (
        Blur::new(gpu).unwrap(),
        "fn effect(input: EffectInput) -> vec4f { return input.color.bgra; }",
    );
    let swap = Effect::new(gpu, swap).unwrap();
    for (width, height) in [(48, 36), (160, 120), (40, 30)] {
        run.resize(width, height, 1.0).unwrap();
        let (blur, swap) = (blur.clone(), swap.clone());
        let image = shown(&mut run, move |frame| {
            let scene = frame.matching_target()?;
            frame.target(&scene).viewport(Rect::new(0, 0, 8, 12)).clear(Color::RED);
            let scene = blur.apply(frame, &scene)?;
            let scene = swap.apply(frame, &scene, &())?;
            frame.begin(BatchOptions::new()).draw(&scene, Vec2::ZERO);
            Ok(())
        });
        // One standard deviation to each side of the edge.
        for (x, blue) in [(width / 4, 212), (width * 3 / 4, 38)] {
            assert_near(at(&image, x, height / 2), Color::rgb(0, 0, blue), 9);
        }
    }
}

#[test]
fn a_viewport_between_pixels_keeps_low_resolution_art_whole() {
    let mut run =
        probe(GameOptions::new("Probe").size(32, 8).pixel_art(32, 8).low_resolution(true));
    let draw = pixel_art_scene(&run, BatchOptions::new());
    let expected = shown(&mut run, draw);
    let mut draw = pixel_art_scene(&run, BatchOptions::new());
    let image =
        shown(&mut run, move |frame| draw(frame.viewport(Bounds::new(0.0, 0.0, 16.6, 7.6))));
    assert_same(&image, &expected, 0);
}
