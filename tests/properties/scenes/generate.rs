//! Generates scenes.

use super::scene::*;
use super::state::{Change, State, change, color, down, state, transform};
use crate::cases::*;
use crate::properties::art::{KINDS, TEXTURES, TRUE_TYPE_PAGE};
use crate::properties::sorting::SORTS;
use proptest::strategy::BoxedStrategy;
use spritebatch::*;

/// A few passes of everything. Each target may be drawn as a sprite in the others.
pub fn scene() -> impl Strategy<Value = Vec<Pass>> {
    // So that a case does not depend on those before it.
    let wipes = [0, 1, 2].map(|target| {
        color().prop_map(move |color| Pass { target, clear: Some(color), batches: vec![] })
    });
    let passes = several(prop_oneof![pass(0), pass(1), pass(2)], 2..=3);
    (wipes, passes).prop_map(|(wipes, passes)| wipes.into_iter().chain(passes).collect())
}

fn pass(target: usize) -> BoxedStrategy<Pass> {
    // Clips, values and shapes each change the shader, so some begins must have none.
    let steps = prop_oneof![steps(plain_item(target)), steps(item(target))];
    let batches = several(several((change(target), pick(&SORTS), steps), 1..=4), 1..=2);
    let assemble = move |(mut state, batches, clear): (State, Vec<Vec<_>>, _)| {
        let mut begin = |(change, sort, mut steps): (Change, SortMode, Vec<Step>)| {
            state.apply(change);
            steps.iter_mut().flat_map(Step::retained_items).for_each(avoid_true_type);
            if state.repeats() {
                steps.iter_mut().flat_map(Step::retained_items).for_each(avoid_regions);
            }
            Begin { options: state.options(), down: state.down(), sort, steps }
        };
        let batches = batches.into_iter().map(|all| all.into_iter().map(&mut begin).collect());
        Pass { target, clear, batches: batches.collect() }
    };
    (state(target), batches, one_in(3, color())).prop_map(assemble).boxed()
}

/// A retained batch does not know its sampler, so it does not filter across a region's edges.
fn avoid_regions(item: &mut Item) {
    if matches!(item.source, Source::Art(art) if art.is_region) {
        item.source = Source::Texture(1);
    }
}

/// Nor does it know its transform, so its glyphs are rasterised for none.
fn avoid_true_type(item: &mut Item) {
    if matches!(item.source, Source::Art(art) if art.page == Some(TRUE_TYPE_PAGE)) {
        item.source = Source::Texture(2);
    }
}

fn steps(item: BoxedStrategy<Item>) -> BoxedStrategy<Vec<Step>> {
    let effect = (0..2usize, color())
        .prop_map(|(number, color)| Step::Effect((&EFFECTS[number], color.to_f32())));
    let retained = (pick(&SORTS), several(item.clone(), 0..=40), several(clip(), 0..=1))
        .prop_map(|(sort, items, clips)| Step::Retained { sort, items, clips });
    let step = prop_oneof![58 => item.prop_map(Step::Draw), 1 => effect, 1 => retained];
    several(step, 0..=24).boxed()
}

pub const CROWD: usize = 700;

/// Hundreds of small sprites, whose textures come in long runs or in any order.
pub fn crowd() -> impl Strategy<Value = Pass> {
    let member = (item(0), one_in(30, Just(())), one_in(150, Just(())), 0..TEXTURES.len());
    let sorts = [SortMode::Deferred, SortMode::FrontToBack, SortMode::DepthThenFoot];
    let parts = (several(member, CROWD), pick(&[true, true, false]), pick(&sorts), transform());
    parts.prop_map(|(members, is_choppy, sort, transform)| {
        let steps = (0..).zip(members).map(|(number, (mut item, any_kind, any_size, texture))| {
            if !is_choppy {
                item.source =
                    Source::Texture(if number % 350 < 300 { number / 350 } else { number % 9 });
            } else if any_kind.is_none() {
                item.source = Source::Texture(texture);
            }
            if any_size.is_none() {
                item.sprite = item.sprite.size(vec2(2.0, 1.5)).scale(1.0).origin(Vec2::ZERO);
            }
            Step::Draw(item)
        });
        let begin = Begin {
            options: BatchOptions::new().transform(transform),
            down: down(transform),
            sort: if is_choppy { sort } else { SortMode::Deferred },
            steps: steps.collect(),
        };
        Pass { target: 0, clear: Some(Color::NAVY), batches: vec![vec![begin]] }
    })
}

/// A whole texture or target, with no clip and no effect value.
fn plain_item(target: usize) -> BoxedStrategy<Item> {
    // In quarters of a pixel, and a little past the target's edges.
    let coordinate = || (-230..=230).prop_map(|quarters| quarters as f32 / 4.0);
    let flips = [Flip::None, Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both];
    let source = prop_oneof![
        6 => Just(Source::Texture(0)),
        13 => (0..TEXTURES.len()).prop_map(Source::Texture),
        1 => (1..=2usize).prop_map(move |further| Source::Target((target + further) % 3)),
    ];
    let place = (
        [coordinate(), coordinate()].prop_map(Vec2::from),
        pick(&[0.0, 0.0, 0.25, 0.5, 1.0, 1.5]),
        one_in(3, pick(&[0.0, -20.0, 20.0])),
    );
    let pose = (
        (pick(&flips), any::<bool>()),
        pick(&[0.0, 0.0, 1.0, 4.0]),
        (pick(&[1.0, 3.0, -2.5, 0.4]), pick(&[1.0, 3.3])).prop_map(Vec2::from),
        one_in(4, (-9.0..9.0f32).prop_map(|x| vec2(x, 2.0))),
        one_in(4, (2.0..20.0f32, 2.0..12.0f32).prop_map(Vec2::from)),
    );
    let parts = (source, color(), place, pose);
    let items = parts.prop_map(|(source, tint, (position, depth, foot), pose)| {
        let ((flip, mirrors), rotation, scale, origin, size) = pose;
        let sprite = Sprite::at(position).depth(depth).tint(tint);
        let sprite = if mirrors { sprite.mirror(flip) } else { sprite.flip(flip) };
        let sprite = sprite.rotation(rotation).scale_xy(scale);
        let sprite = origin.map_or(sprite, |origin| sprite.origin(origin));
        let sprite = size.map_or(sprite, |size| sprite.size(size));
        let sprite = foot.map_or(sprite, |foot| sprite.foot(foot));
        Item { source, sprite, depth, foot: foot.unwrap_or(position.y), clips: Vec::new() }
    });
    items.boxed()
}

fn item(target: usize) -> BoxedStrategy<Item> {
    // The last x does not fit the 16 bits that most sources get.
    let part = (pick(&[0, 1, 1, -2, 40_000]), pick(&[3, 9, -4]))
        .prop_map(|(x, width)| Rect::new(x, 1, width, 4));
    let parts = (
        plain_item(target),
        proptest::option::weighted(2.0 / 3.0, 0..KINDS.len()),
        one_in(5, part),
        one_in(12, color()),
        one_in(12, several(clip(), 1..=2)),
        (0..30usize, color()),
    );
    let items = parts.prop_map(|(item, kind, part, value, clips, (look, color))| {
        let source = kind.map_or(item.source, |kind| Source::Art(&KINDS[kind]));
        let sprite = part.map_or(item.sprite, |part| item.sprite.source(part));
        let sprite = value.map_or(sprite, |value| sprite.effect_value(value.to_f32()));
        let looks = [
            sprite.skew(vec2(0.4, -0.1)),
            sprite.flash(color, 0.6),
            sprite.corner_colors([color, Color::WHITE, Color::RED, color]),
        ];
        let sprite = looks.get(look).copied().unwrap_or(sprite);
        Item { source, sprite, clips: clips.unwrap_or_default(), ..item }
    });
    items.boxed()
}

fn clip() -> impl Strategy<Value = Bounds> {
    let (corner, side) = (-60.0..0.0f32, 30.0..90.0f32);
    [corner.clone(), corner, side.clone(), side]
        .prop_map(|[x, y, width, height]| Bounds::new(x, y, width, height))
}
