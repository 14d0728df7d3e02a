//! Sorting is a stable permutation.

use crate::cases::*;
use spritebatch::wgpu::{CompareFunction, StencilFaceState, StencilOperation};
use spritebatch::*;
use std::cmp::Ordering;
use support::{gpu, texture};

pub const SORTS: [SortMode; 6] = [
    SortMode::Deferred,
    SortMode::Immediate,
    SortMode::Texture,
    SortMode::BackToFront,
    SortMode::FrontToBack,
    SortMode::DepthThenFoot,
];

/// As many as a stencil byte can count, which is enough for both sorting algorithms.
const PLACES: usize = 256;

#[derive(Clone, Copy, Debug)]
pub struct Keys {
    pub depth: f32,
    pub foot: f32,
    /// `None` for a shape.
    pub texture: Option<usize>,
}

/// The numbers of the sprites in drawing order, by the standard library's stable sort.
pub fn documented_order(sort: SortMode, keys: &[Keys]) -> Vec<usize> {
    let rising = |a: f32, b: f32| a.partial_cmp(&b).unwrap_or(a.is_nan().cmp(&b.is_nan()));
    let first_use =
        |of: Keys| of.texture.and(keys.iter().position(|key| key.texture == of.texture));
    let mut order: Vec<_> = (0..keys.len()).collect();
    order.sort_by(|&a, &b| {
        let (a, b) = (keys[a], keys[b]);
        match sort {
            SortMode::Texture => first_use(a).cmp(&first_use(b)),
            SortMode::FrontToBack => rising(a.depth, b.depth),
            SortMode::BackToFront => rising(b.depth, a.depth),
            SortMode::DepthThenFoot => rising(b.depth, a.depth).then(rising(a.foot, b.foot)),
            _ => Ordering::Equal,
        }
    });
    order
}

/// The sprites' numbers as the device draws them. Each must cover a row of `PLACES` pixels, and
/// have its number as its red.
///
/// Pixel n's stencil starts at n. Every sprite counts it down and shows where it is 0, so the pixel
/// ends with the colour of the nth to be drawn.
fn drawn_order(
    renderer: &mut Renderer,
    sort: SortMode,
    record: impl FnOnce(&mut Sprites<'_>),
) -> Vec<usize> {
    let (mut batch, white) = (SpriteBatch::new(), texture(1, 1, |_, _| Color::WHITE));
    for place in 0..PLACES {
        let numbering = BatchOptions::new().depth_stencil(DepthStencil::make_mask(place as u8));
        let pixel = Sprite::at(vec2(place as f32, 0.0));
        batch.begin(numbering).draw(&white, pixel.tint(Color::TRANSPARENT));
    }
    let count_down = StencilFaceState {
        compare: CompareFunction::Equal,
        pass_op: StencilOperation::DecrementWrap,
        fail_op: StencilOperation::DecrementWrap,
        depth_fail_op: StencilOperation::Keep,
    };
    let counting = BatchOptions::new().depth_stencil(DepthStencil::NONE.stencil(count_down, 0));
    record(&mut batch.begin(counting.sort(sort)));

    let options = RenderTargetOptions::new().depth_stencil(true);
    let target = RenderTarget::with_options(&gpu(), PLACES as u32, 1, options).unwrap();
    renderer.draw([&batch], &target, None).unwrap();
    let row = target.read().wait().unwrap();
    row.pixels().iter().filter(|pixel| pixel.a > 0).map(|pixel| pixel.r.into()).collect()
}

/// The keys of all the places: a few layers, near neighbours, special values or any bits at all.
fn keys() -> impl Strategy<Value = Vec<f32>> {
    let near = [0, 1, 1 << 11, 1 << 22].map(|bits| f32::from_bits(0.5f32.to_bits() + bits));
    let special = [0.0, -0.0, f32::NAN, -f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e-40, -1.0];
    prop_oneof![
        several(pick(&[0.0, 1.0, 2.0, -1.0]), PLACES),
        several(pick(&near), PLACES),
        several(pick(&special), PLACES),
        several(any::<u32>().prop_map(f32::from_bits), PLACES),
    ]
}

fn sprites() -> impl Strategy<Value = Vec<Keys>> {
    let count = prop_oneof![0..=PLACES, 180..=PLACES, Just(PLACES)];
    let textures = several(proptest::option::weighted(0.8, 0..12usize), PLACES);
    (count, keys(), keys(), textures, pick(&[1, 2, 12]), any::<bool>()).prop_map(
        |(count, depths, feet, textures, kinds, has_shapes)| {
            let sprite = |at: usize| Keys {
                depth: depths[at],
                foot: feet[at],
                texture: textures[at].or((!has_shapes).then_some(0)).map(|number| number % kinds),
            };
            (0..count).map(sprite).collect()
        },
    )
}

#[test]
fn every_sort_draws_each_sprite_once_and_keeps_ties_in_call_order() {
    let whites: Vec<_> = (0..12).map(|_| texture(1, 1, |_, _| Color::WHITE)).collect();
    let mut renderer = Renderer::new(&gpu());
    check(120, (pick(&SORTS), sprites()), |(sort, keys)| {
        let record = |sprites: &mut Sprites<'_>| {
            for (number, Keys { depth, foot, texture }) in keys.iter().enumerate() {
                let row = Sprite::dest(Rect::new(-4, -4, PLACES as i32 + 8, 9));
                let sprite = row.tint(Color::rgb(number as u8, 0, 0)).depth(*depth).foot(*foot);
                match texture {
                    Some(number) => sprites.draw(&whites[*number], sprite),
                    None => sprites.draw(&Shape::rect(Rect::new(0, 0, 1, 1)), sprite),
                }
            }
        };
        let expected = documented_order(sort, &keys);
        assert_eq!(drawn_order(&mut renderer, sort, record), expected, "{sort:?}");

        let retained = Retained::new(&gpu(), sort, record).unwrap();
        let order = drawn_order(&mut renderer, sort, |sprites| sprites.draw_retained(&retained));
        assert_eq!(order, expected, "retained, {sort:?}");
    });
}
