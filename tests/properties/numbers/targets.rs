//! Render targets, a host's description of its pass, and the renderer.

use super::neighbours::*;
use super::wild::*;
use spritebatch::*;
use support::{gpu, texture};

/// White all over an 8x8 target, wherever the viewport's corner is near it.
fn flood() -> SpriteBatch {
    let (mut batch, white) = (SpriteBatch::new(), texture(1, 1, |_, _| Color::WHITE));
    batch.begin(PLAIN).draw(&white, Rect::new(0, 0, 16, 16));
    batch
}

#[test]
fn a_target_of_any_size_is_made_or_refused() {
    let (mut renderer, mut targets) = (Renderer::new(&gpu()), Vec::new());
    let all = RenderTargetOptions::new().depth_stencil(true).multisample(true);
    for size @ UVec2 { x, y } in sizes() {
        for target in
            [RenderTarget::new(&gpu(), x, y), RenderTarget::with_options(&gpu(), x, y, all)]
        {
            assert_eq!(target.is_ok(), size.min_element() > 0 && size.max_element() <= 3, "{size}");
            targets.extend(target);
        }
    }
    for target in &targets {
        renderer.draw([&flood()], target, None).unwrap();
    }
    draw_each("targets", &targets);
}

#[test]
fn any_description_of_a_pass_is_prepared_or_refused() {
    let (mut renderer, batch, mut prepared) = (Renderer::new(&gpu()), flood(), Prepared::new());
    let mut prepare = |info: TargetInfo| {
        let mut encoder = gpu().device().create_command_encoder(&Default::default());
        let result = renderer.prepare(&mut encoder, [&batch], &info, &mut prepared);
        gpu().queue().submit([encoder.finish()]);
        assert!(result.is_ok() || renderer.compile(PLAIN, None, &info).is_err(), "{info:?}");
        result.map(|()| prepared.stats().sprites()).ok()
    };
    let format = wgpu::TextureFormat::Rgba8Unorm;
    for size in sizes() {
        let expected = match (size.min_element(), size.max_element()) {
            (0, _) => Some(0),
            (_, ..=3) => Some(1),
            _ => None,
        };
        assert_eq!(prepare(TargetInfo::new(format, size.x, size.y)), expected, "{size}");
    }
    for samples in UNSIGNED {
        let info = TargetInfo::new(format, 8, 8).samples(samples);
        assert_eq!(prepare(info).is_some(), samples == 1, "{samples} samples");
    }
}

#[test]
fn nothing_is_drawn_outside_any_viewport_or_scissor_of_a_host() {
    let (mut renderer, batch, mut prepared) = (Renderer::new(&gpu()), flood(), Prepared::new());
    let target = RenderTarget::new(&gpu(), 8, 8).unwrap();
    for rect in rects() {
        for (info, may_refuse) in
            [(target.info().viewport(rect), true), (target.info().scissor(rect), false)]
        {
            let mut encoder = gpu().device().create_command_encoder(&Default::default());
            let result = renderer.prepare(&mut encoder, [&batch], &info, &mut prepared);
            assert!(result.is_ok() || may_refuse, "{info:?}");
            prepared.render(&mut target.begin_pass(&mut encoder, Some(Color::BLACK)));
            gpu().queue().submit([encoder.finish()]);
            let expected = Image::from_fn(8, 8, |x, y| {
                let is_drawn =
                    result.is_ok() && rect.intersects(Rect::new(x as i32, y as i32, 1, 1));
                if is_drawn { Color::WHITE } else { Color::BLACK }
            });
            assert!(target.read().wait().unwrap() == expected.unwrap(), "{info:?}");
        }
    }
}
