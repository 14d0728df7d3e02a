//! Stencil masks, and the stock multiply blend.

use spritebatch::*;
use support::*;

#[test]
fn a_sprites_shape_is_the_mask() {
    let shape = texture(4, 1, |x, _| Color::new(255, 255, 255, [0, 100, 200, 255][x as usize]));
    let (white, mut batch) = (solid(Color::WHITE), SpriteBatch::new());
    let unseen = Blend::OPAQUE.write_mask(wgpu::ColorWrites::empty());
    let marking = POINT.depth_stencil(DepthStencil::make_mask(7)).alpha_cutoff(0.5).blend(unseen);
    batch.begin(marking).draw(&shape, Vec2::ZERO);
    for (state, rect, tint) in [
        (DepthStencil::inside_mask(7), Rect::new(0, 0, 3, 1), Color::RED),
        (DepthStencil::outside_mask(7), Rect::new(1, 0, 4, 1), Color::BLUE),
        (DepthStencil::inside_mask(6), Rect::new(0, 0, 5, 1), Color::LIME),
    ] {
        batch.begin(POINT.depth_stencil(state)).draw(&white, Sprite::dest(rect).tint(tint));
    }
    let target =
        RenderTarget::with_options(&gpu(), 5, 1, RenderTargetOptions::new().depth_stencil(true))
            .unwrap();
    Renderer::new(&gpu()).draw([&batch], &target, Some(Color::BLACK)).unwrap();
    assert_eq!(
        target.read().wait().unwrap().pixels(),
        [Color::BLACK, Color::BLUE, Color::RED, Color::BLACK, Color::BLUE]
    );
    assert_error(try_draw(|plain| *plain = batch), &["stencil", "has none"]);
}

#[test]
fn a_new_depth_buffer_hides_nothing() {
    let target =
        RenderTarget::with_options(&gpu(), 1, 1, RenderTargetOptions::new().depth_stencil(true))
            .unwrap();
    let mut batch = SpriteBatch::new();
    batch
        .begin(POINT.depth_stencil(DepthStencil::DEPTH_WRITE))
        .draw(&solid(Color::RED), Sprite::at(Vec2::ZERO).depth(0.9));
    Renderer::new(&gpu()).draw([&batch], &target, None).unwrap();
    assert_eq!(target.read().wait().unwrap().pixels(), [Color::RED]);
}

#[test]
fn multiplying_darkens_only_where_the_sprite_is() {
    let light = texture(2, 1, |x, _| [Color::rgb(128, 255, 0), Color::TRANSPARENT][x as usize]);
    let drawn = render(2, 1, Color::SILVER, |batch| {
        batch.begin(POINT.blend(Blend::MULTIPLY)).draw(&light, Vec2::ZERO)
    });
    assert_eq!(drawn.pixels(), [Color::rgb(96, 192, 0), Color::SILVER]);
}
