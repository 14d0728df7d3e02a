//! Trimming to the ink and skipping what is hidden must be invisible.

use crate::cases::*;
use spritebatch::*;
use support::{assert_same, gpu, outliers, render_with_stats, upload};

const SIZE: UVec2 = uvec2(256, 192);

/// A clear picture with one block of ink, which may be opaque and may reach the sides.
#[derive(Clone, Copy, Debug)]
struct Ink(Rect, u8);

impl Ink {
    fn image(self) -> Image {
        let color = |x: u32, y: u32| match self.0.contains(vec2(x as f32, y as f32)) {
            true => Color::from_straight(255 - x as u8 * 7, 99 + y as u8 * 5, 200, self.1),
            false => Color::TRANSPARENT,
        };
        Image::from_fn(32, 24, color).unwrap()
    }
}

fn ink() -> impl Strategy<Value = Ink> {
    let block = [0..20, 0..14, 0..20, 1..20].prop_map(|[x, y, w, h]| Rect::new(x, y, w, h));
    let band = (0..14, pick(&[9, 24])).prop_map(|(y, height)| Rect::new(0, y, 32, height));
    (prop_oneof![block, band], pick(&[255, 255, 255, 140])).prop_map(|(area, a)| Ink(area, a))
}

fn options() -> impl Strategy<Value = BatchOptions> {
    use wgpu::{BlendFactor::*, BlendOperation::*};
    let plain = BatchOptions::new();
    let states = [
        plain.blend(Blend::OPAQUE),
        plain.blend(Blend::ADDITIVE),
        plain.blend(Blend::MULTIPLY),
        plain.blend(Blend::NON_PREMULTIPLIED),
        plain.blend(Blend::new(Dst, Zero, Add)),
        plain.blend(Blend::new(One, One, Min)),
        plain.blend(Blend::new(One, One, ReverseSubtract)),
        plain.blend(Blend::OPAQUE.write_mask(wgpu::ColorWrites::RED)),
        plain.depth_stencil(DepthStencil::DEPTH_WRITE),
        plain.depth_stencil(DepthStencil::DEPTH_READ),
        plain.depth_stencil(DepthStencil::make_mask(1)),
        plain.depth_stencil(DepthStencil::inside_mask(1)),
        plain.alpha_cutoff(0.6),
        plain.cull(Cull::Clockwise),
        plain.scissor(Rect::new(30, 20, 200, 150)),
        BatchOptions::xna(),
    ];
    let samplers = [
        Sampler::POINT_CLAMP,
        Sampler::POINT_WRAP,
        Sampler::LINEAR_WRAP,
        Sampler::SHARP_CLAMP,
        Sampler::ANISOTROPIC_CLAMP,
        Sampler::new(Filter::Linear, Address::Mirror),
    ];
    let cameras = [
        Affine2::from_scale_angle_translation(vec2(1.5, 1.25), 0.0, vec2(-40.25, -20.5)),
        Affine2::from_scale_angle_translation(vec2(-1.0, 1.0), 0.0, vec2(250.0, 0.0)),
        Affine2::from_scale_angle_translation(vec2(1.0, -2.0), 0.0, vec2(0.0, 300.0)),
    ];
    let parts = (one_in(2, pick(&states)), one_in(2, pick(&samplers)), one_in(3, pick(&cameras)));
    parts.prop_map(move |(state, sampler, camera)| {
        let options = state.unwrap_or(plain).transform(camera.unwrap_or_default());
        options.sampler(sampler.unwrap_or(Sampler::LINEAR_CLAMP))
    })
}

/// The number of a texture, and where it goes.
fn sprite() -> impl Strategy<Value = (usize, Sprite)> {
    let place = [-80..80, -80..80].prop_map(|[x, y]| vec2(x as f32, y as f32) / 4.0);
    let source =
        pick(&[Rect::new(4, 2, 24, 20), Rect::new(-8, -8, 48, 40), Rect::new(28, 0, -24, 24)]);
    let pose = (pick(&[3.0, 8.0, 8.0, 10.0]), pick(&[Flip::None, Flip::Vertical, Flip::Both]));
    let look = (pick(&[1.0, 1.0, 1.0, 0.5]), pick(&[0.0, 0.5, 2.0]), one_in(6, Just(0.3)));
    (0..3usize, place, one_in(3, source), pose, look).prop_map(
        |(number, at, source, pose, look)| {
            let sprite = Sprite::at(at).scale(pose.0).flip(pose.1).tint(Color::WHITE * look.0);
            let sprite = sprite.depth(look.1).rotation(look.2.unwrap_or(0.0));
            (number, source.map_or(sprite, |source| sprite.source(source)))
        },
    )
}

#[test]
fn any_layers_give_the_pixels_of_drawing_each_whole() {
    let glow = "fn effect(input: EffectInput) -> vec4f { return input.color * 0.5 + 0.1; }";
    let (glow, mut renderer) = (Effect::new(&gpu(), glow).unwrap(), Renderer::new(&gpu()));
    let deep = RenderTargetOptions::new().depth_stencil(true);
    let target = RenderTarget::with_options(&gpu(), SIZE.x, SIZE.y, deep).unwrap();
    let begins = several((options(), one_in(8, Just(())), several(sprite(), 1..=3)), 1..=3);
    let mut cases_with_less = 0;
    check(40, ([ink(), ink(), ink()], ink(), begins), |(inks, written, begins)| {
        let [known, lent] = [(); 2].map(|()| inks.map(|ink| upload(&ink.image())));
        // Nothing is known of a texture whose view has been given out.
        lent.iter().for_each(|texture| _ = texture.view());
        let batches = |textures: &[Texture; 3]| -> Vec<_> {
            let record = |options, effect: Option<()>, sprites: &[(usize, Sprite)]| {
                let mut batch = SpriteBatch::new();
                let draw = |to: &mut Sprites<'_>| {
                    sprites.iter().for_each(|&(number, sprite)| to.draw(&textures[number], sprite));
                };
                match effect {
                    Some(()) => batch.begin(options).with_effect(&glow, &(), draw),
                    None => draw(&mut batch.begin(options)),
                }
                batch
            };
            let at_once = if textures[0] == lent[0] { 1 } else { usize::MAX };
            let each = begins.iter().flat_map(|(options, effect, sprites)| {
                sprites.chunks(at_once).map(|sprites| record(*options, *effect, sprites))
            });
            each.collect()
        };
        let (together, alone) = (batches(&known), batches(&lent));

        // The second time, the write comes between the prepare and its submit.
        for write in [None, Some(written), None] {
            let mut encoder = gpu().device().create_command_encoder(&Default::default());
            let mut prepared = Prepared::new();
            renderer.prepare(&mut encoder, &together, &target.info(), &mut prepared).unwrap();
            prepared.render(&mut target.begin_pass(&mut encoder, Some(Color::NAVY)));
            if let Some(ink) = write {
                [&known[0], &lent[0]].iter().for_each(|to| to.write(0, 0, &ink.image()).unwrap());
            }
            gpu().queue().submit([encoder.finish()]);
            let actual = target.read().wait().unwrap();

            let mut whole = renderer.draw([], &target, Some(Color::NAVY)).unwrap();
            alone.iter().for_each(|batch| whole += renderer.draw([batch], &target, None).unwrap());
            cases_with_less += usize::from(prepared.stats().pixels() < whole.pixels() * 3 / 4);
            // A turned quad's corners are rounded elsewhere, which can move a texel's edge past a pixel.
            let wrong = outliers(&actual, &target.read().wait().unwrap(), 2);
            assert!(wrong <= 40, "{wrong} pixels differ");
        }
    });
    assert!(cases_with_less > 30, "{cases_with_less}");
}

#[test]
fn a_wrapping_background_is_whole_when_its_source_passes_16_bits() {
    let (sky, ground) = (Ink(Rect::new(0, 8, 32, 8), 255), Ink(Rect::new(0, 0, 32, 24), 255));
    let (sky, ground) = (upload(&sky.image()), upload(&ground.image()));
    let wrapping = BatchOptions::new().sampler(Sampler::LINEAR_WRAP);
    let draw = |scroll, cover: Rect| {
        let record = |batch: &mut SpriteBatch| {
            let source = Rect::new(scroll, 2, 256, 20);
            batch
                .begin(wrapping)
                .draw(&sky, Sprite::dest(Rect::new(0, 0, 256, 320)).source(source));
            batch.begin(BatchOptions::new()).draw(&ground, cover);
        };
        render_with_stats(256, 320, Color::NAVY, record).0
    };
    // The sky is trimmed to its ink, and then loses its bottom or its left to the ground.
    for cover in [Rect::default(), Rect::new(0, 160, 256, 160), Rect::new(0, 0, 160, 320)] {
        assert_same(&draw(32_768 - 128, cover), &draw(0, cover), 3);
    }
}
