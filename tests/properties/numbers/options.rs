//! The options of a `begin`, and an effect's uniforms.

use super::neighbours::*;
use super::wild::*;
use crate::properties::art::{KINDS, TEXTURES};
use spritebatch::*;
use support::{assert_error, gpu};

/// Enough textures to be regrouped by what is in view, a retained batch, and one of each kind.
fn draw_under(name: &str, options: impl Iterator<Item = BatchOptions> + Clone) -> bool {
    let crowd = |sprites: &mut Sprites<'_>| {
        for (number, texture) in (0..160).zip(TEXTURES.iter().cycle()) {
            sprites.draw(
                texture,
                Sprite::at(uvec2(number % 16, number / 16).as_vec2() * 3.0).tint(GLOW),
            );
        }
        KINDS.iter().for_each(|art| art.picture.draw(sprites, SUSPECT));
    };
    let retained = Retained::new(&gpu(), SortMode::Deferred, crowd).unwrap();
    between_begins(name, |batch| {
        for options in options.clone() {
            let mut sprites = batch.begin(options);
            crowd(&mut sprites);
            sprites.draw_retained(&retained);
        }
    })
}

/// The number in each place of a matrix, and in all of them.
fn transforms_with(n: f32) -> impl Iterator<Item = BatchOptions> + Clone {
    let one_place = (0..16).map(move |place| {
        let mut cells = Mat4::IDENTITY.to_cols_array();
        cells[place] = n;
        PLAIN.transform(Mat4::from_cols_array(&cells))
    });
    let zoom = Affine2::from_scale(Vec2::splat(n));
    one_place.chain([PLAIN.transform(Mat4::IDENTITY * n), PLAIN.transform(zoom)])
}

#[test]
fn a_transform_that_is_not_finite_draws_nothing() {
    assert!(!draw_under("a transform", NOT_FINITE.into_iter().flat_map(transforms_with)));
    assert!(draw_under("a transform", EXTREME.into_iter().flat_map(transforms_with)));
}

#[test]
fn any_rectangle_is_a_viewport_or_a_scissor() {
    let uses: [Case<_, Rect, BatchOptions>; 2] =
        [("viewport", |rect| PLAIN.viewport(rect)), ("scissor", |rect| PLAIN.scissor(rect))];
    for (name, options) in uses {
        assert!(!draw_under(name, rects().filter(|rect| rect.is_empty()).map(options)));
        assert!(draw_under(name, rects().filter(|rect| !rect.is_empty()).map(options)));
    }
}

#[test]
fn any_cutoff_keeps_or_drops_the_pixels() {
    for cutoff in floats() {
        let seen = between_begins("a cutoff", |batch| {
            batch.begin(PLAIN.alpha_cutoff(cutoff)).draw(&TEXTURES[0], SUSPECT);
        });
        // The suspect's alpha is 0. A device may take a subnormal number for 0 too.
        assert_eq!(seen, cutoff.is_nan() || cutoff < 0.0, "{cutoff}");
    }
}

#[test]
fn a_depth_that_is_tested_must_be_from_0_to_1() {
    for depth in floats() {
        let seen = between_begins("a depth", |batch| {
            batch.begin(BatchOptions::xna()).draw(&TEXTURES[0], SUSPECT.depth(depth));
        });
        assert_eq!(seen, (0.0..=1.0).contains(&depth), "{depth}");
    }
}

#[test]
fn an_effect_may_be_given_any_numbers() {
    let source = "
        struct Push { by: f32 }
        var<uniform> push: Push;
        fn effect(input: EffectInput) -> vec4f {
            return sample_sprite(input.uv + push.by + input.value.xy) * input.tint;
        }";
    let effect = Effect::new(&gpu(), source).unwrap();
    assert!(between_begins("an effect", |batch| {
        for (uniform, value) in floats().flat_map(|n| [(n, 0.0), (0.0, n)]) {
            batch.begin(PLAIN).with_effect(&effect, &uniform, |sprites| {
                sprites.draw(&TEXTURES[0], SUSPECT.effect_value([value; 4]));
            });
        }
    }));
}

#[test]
fn every_blend_and_stencil_draws_or_is_refused() {
    use wgpu::{BlendFactor::*, BlendOperation::*};
    let deep = RenderTargetOptions::new().depth_stencil(true);
    let target = RenderTarget::with_options(&gpu(), 8, 8, deep).unwrap();
    let mut renderer = Renderer::new(&gpu());
    let mut with = |options| {
        let mut batch = SpriteBatch::new();
        batch.begin(options).draw(&TEXTURES[0], Vec2::ZERO);
        renderer.draw([&batch], &target, None)
    };
    let every_bit = wgpu::ColorWrites::from_bits_retain(!0);
    with(PLAIN.blend(Blend::new(SrcAlpha, Dst, Max).write_mask(every_bit))).unwrap();
    assert_error(with(PLAIN.blend(Blend::new(Src1, One, Add))), &["Src1", "second source"]);
    let saturated = Blend::OPAQUE.alpha(One, SrcAlphaSaturated, Add);
    assert_error(with(PLAIN.blend(saturated)), &["SrcAlphaSaturated"]);
    for (value, bits) in pairs([0, u8::MAX]) {
        for test in [DepthStencil::make_mask, DepthStencil::inside_mask, DepthStencil::outside_mask]
        {
            with(PLAIN.depth_stencil(test(value).stencil_bits(bits, bits))).unwrap();
        }
    }
}
