//! Render targets.

use spritebatch::*;
use support::*;

fn draw_into(target: &RenderTarget, clear: Option<Color>, record: impl FnOnce(&mut Sprites<'_>)) {
    let mut batch = SpriteBatch::new();
    record(&mut batch.begin(BatchOptions::new()));
    Renderer::new(&gpu()).draw([&batch], target, clear).unwrap();
}

fn target() -> RenderTarget {
    RenderTarget::new(&gpu(), 6, 4).unwrap()
}

#[test]
fn targets_are_upright() {
    let (image, [first, second]) = (pattern(6, 4, 0), [target(), target()]);
    draw_into(&first, None, |sprites| sprites.draw(&upload(&image), Vec2::ZERO));
    draw_into(&second, None, |sprites| sprites.draw(&first, Vec2::ZERO));
    for through in [&first, &second] {
        assert_eq!(
            render(6, 4, Color::BLACK, |batch| batch.begin(POINT).draw(through, Vec2::ZERO)),
            image
        );
    }
}

#[test]
fn contents_stay_until_cleared() {
    let multisampled =
        RenderTarget::with_options(&gpu(), 6, 4, RenderTargetOptions::new().multisample(true));
    for a in [target(), multisampled.unwrap()] {
        draw_into(&a, None, |sprites| sprites.draw(&solid(Color::RED), Vec2::ZERO));
        draw_into(&target(), Some(Color::PURPLE), |sprites| sprites.draw(&a, Vec2::ZERO));
        draw_into(&a, None, |sprites| sprites.draw(&solid(Color::BLUE), Vec2::X));
        assert_eq!(
            a.read().wait().unwrap().pixels()[..3],
            [Color::RED, Color::BLUE, Color::TRANSPARENT]
        );
    }
}

#[test]
fn drawing_a_target_into_itself_is_an_error_that_spoils_nothing() {
    let (a, mut renderer, mut batch) = (target(), Renderer::new(&gpu()), SpriteBatch::new());
    batch.begin(POINT).draw(&a, Vec2::ZERO);
    assert_error(renderer.draw([&batch], &a, Some(Color::RED)), &["into itself", "second target"]);
    assert_eq!(count(&a.read().wait().unwrap(), Color::TRANSPARENT), 24);
    assert_eq!(renderer.draw([&batch], &target(), None).unwrap().sprites(), 1);
}

#[test]
fn a_transparent_target_adds_no_shadow() {
    let (white, layer) = (solid(Color::WHITE), target());
    let ghosts = |sprites: &mut Sprites<'_>| {
        sprites.draw(&white, Sprite::dest(Rect::new(0, 0, 4, 4)).tint(Color::WHITE * 0.5));
        sprites.draw(&white, Sprite::dest(Rect::new(2, 1, 4, 2)).tint(Color::RED * 0.5));
    };
    draw_into(&layer, Some(Color::TRANSPARENT), ghosts);
    let direct = render(6, 4, Color::TEAL, |batch| ghosts(&mut batch.begin(POINT)));
    assert_same(
        &render(6, 4, Color::TEAL, |batch| batch.begin(POINT).draw(&layer, Vec2::ZERO)),
        &direct,
        1,
    );
}

#[test]
fn a_scissor_or_viewport_is_cut_to_the_target() {
    let white = solid(Color::WHITE);
    for (rect, lit) in [
        (Rect::new(-5, -5, 9999, 9999), 64 * 64),
        (Rect::new(60, 62, 9999, 9999), 8),
        (Rect::new(70, 70, 5, 5), 0),
        (Rect::new(8, 8, 0, 0), 0),
        (Rect::new(8, 8, -4, 4), 0),
        (Rect::new(i32::MAX, i32::MIN, i32::MAX, i32::MAX), 0),
    ] {
        for options in [POINT.scissor(rect), POINT.viewport(rect)] {
            let drawn = render(64, 64, Color::BLACK, |batch| {
                batch.begin(options).draw(&white, Rect::new(0, 0, 99, 99))
            });
            assert_eq!(count(&drawn, Color::WHITE), lit, "{rect}");
        }
    }
}

#[test]
fn a_read_can_be_awaited() {
    let target = target();
    draw_into(&target, Some(Color::GOLD), |_| {});
    assert_eq!(count(&pollster::block_on(target.read()).unwrap(), Color::GOLD), 24);
}
