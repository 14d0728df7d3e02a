//! Makes random scenes.

use super::scene::*;
use crate::properties::art::{KINDS, TEXTURES};
use crate::properties::sorting::SORTS;
use spritebatch::wgpu::{BlendFactor, BlendOperation};
use spritebatch::*;
use support::Random;

const MIDDLE: f32 = SIDE as f32 / 2.0;

/// A few passes of everything. Each target may be drawn as a sprite in the others.
pub fn scene(random: &mut Random) -> Vec<Pass> {
    // So that a seed does not depend on those before it.
    let wiped = (0..3).map(|target| Pass { target, clear: Some(color(random)), batches: vec![] });
    let mut passes: Vec<_> = wiped.collect();
    passes.extend(random.several(2, 3, |random| {
        let target = random.below(3);
        let mut state = State::new(random, target);
        let batches = random.several(1, 2, |random| {
            random.several(1, 4, |random| {
                state.change(random, target);
                begin(random, &state, target)
            })
        });
        Pass { target, clear: random.one_in(3).then(|| color(random)), batches }
    }));
    passes
}

/// Enough small sprites for long runs or, if it says that they are choppy, for regrouping.
pub fn crowd(random: &mut Random) -> (Pass, bool) {
    let is_choppy = !random.one_in(3);
    let steps = (0..700).map(|number| {
        let mut item = item(random, true, 0);
        if !is_choppy {
            item.source =
                Source::Texture(if number % 350 < 300 { number / 350 } else { number % 9 });
        } else if !random.one_in(30) {
            item.source = Source::Texture(random.below(TEXTURES.len()));
        }
        if !random.one_in(150) {
            item.sprite = item.sprite.size(vec2(2.0, 1.5)).scale(1.0).origin(Vec2::ZERO);
        }
        Step::Draw(item)
    });
    let steps = steps.collect();
    let sorts = [SortMode::Deferred, SortMode::FrontToBack, SortMode::DepthThenFoot];
    let sort = if is_choppy { random.pick(&sorts) } else { SortMode::Deferred };
    let options = BatchOptions::new().transform(transform(random));
    let batches = vec![vec![Begin { options, sort, steps }]];
    (Pass { target: 0, clear: Some(Color::NAVY), batches }, is_choppy)
}

/// Neighbouring begins differ in one thing at most, since that is when merging can go wrong.
struct State {
    fixed: BatchOptions,
    sampler: Sampler,
    transform: BatchTransform,
    viewport: Option<Rect>,
    scissor: Option<Rect>,
    cutoff: Option<f32>,
}

impl State {
    fn new(random: &mut Random, target: usize) -> Self {
        Self {
            fixed: fixed(random, target),
            sampler: random.pick(&[&CLAMPING[..], &REPEATING].concat()),
            transform: transform(random),
            viewport: random.one_in(4).then(|| area(random)),
            scissor: random.one_in(4).then(|| area(random)),
            cutoff: random.one_in(4).then(|| random.between(0.0, 0.7)),
        }
    }

    fn change(&mut self, random: &mut Random, target: usize) {
        let other = Self::new(random, target);
        match random.below(9) {
            0..=2 => self.fixed = other.fixed,
            3 => self.sampler = other.sampler,
            4 => self.transform = other.transform,
            5 => self.viewport = other.viewport,
            6 => self.scissor = Some(area(random)),
            7 => self.cutoff = other.cutoff,
            _ => {}
        }
    }

    fn options(&self) -> BatchOptions {
        let options = self.fixed.sampler(self.sampler).transform(self.transform);
        let options = self.viewport.map_or(options, |viewport| options.viewport(viewport));
        let options = self.scissor.map_or(options, |scissor| options.scissor(scissor));
        self.cutoff.map_or(options, |cutoff| options.alpha_cutoff(cutoff))
    }
}

const CLAMPING: [Sampler; 4] =
    [Sampler::POINT_CLAMP, Sampler::LINEAR_CLAMP, Sampler::SHARP_CLAMP, Sampler::ANISOTROPIC_CLAMP];
const REPEATING: [Sampler; 2] =
    [Sampler::POINT_WRAP, Sampler::LINEAR_WRAP.address_xy(Address::Mirror, Address::Clamp)];

/// What is baked into a pipeline. These are few, because compiling takes most of the time.
fn fixed(random: &mut Random, target: usize) -> BatchOptions {
    let (plain, mask) = (BatchOptions::new(), random.pick(&[0, 1, 2]));
    let constant = Blend::new(BlendFactor::Constant, BlendFactor::SrcAlpha, BlendOperation::Add);
    let flat = [
        plain,
        plain.blend(Blend::OPAQUE).cull(Cull::Clockwise),
        plain.blend(Blend::MULTIPLY),
        plain.blend(constant.constant(color(random))),
        BatchOptions::xna().blend(Blend::NON_PREMULTIPLIED),
    ];
    let deep = [
        plain.depth_stencil(DepthStencil::DEPTH_WRITE),
        plain.depth_stencil(DepthStencil::make_mask(mask)),
        plain.depth_stencil(DepthStencil::outside_mask(mask)).blend(Blend::ADDITIVE),
    ];
    random.pick(if target == DEEP_TARGET { &deep[..] } else { &flat })
}

fn transform(random: &mut Random) -> BatchTransform {
    let camera = Affine2::from_scale_angle_translation(
        vec2(random.pick(&[1.0, 1.0, -1.0, 0.4, 2.0]), 1.0),
        random.pick(&[0.0, 0.0, 0.7]),
        Vec2::splat(MIDDLE),
    );
    let mut tilted = Mat4::from_translation(glam::vec3(MIDDLE, MIDDLE, 0.0));
    (tilted.y_axis.w, tilted.z_axis.x) = (0.004, 9.0);
    if random.one_in(6) { tilted.into() } else { camera.into() }
}

fn begin(random: &mut Random, state: &State, target: usize) -> Begin {
    let clamps = CLAMPING.contains(&state.sampler);
    // Clips, values and shapes each change the shader, so some begins must have none.
    let is_plain = random.one_in(2);
    let item = |random: &mut Random| {
        if is_plain { plain_item(random, target) } else { item(random, clamps, target) }
    };
    let steps = random.several(0, 24, |random| match random.below(60) {
        0 => Step::Effect((&EFFECTS[random.below(2)], color(random).to_f32())),
        1 => Step::Retained {
            sort: random.pick(&SORTS),
            items: random.several(0, 40, item),
            clips: random.several(0, 1, clip),
        },
        _ => Step::Draw(item(random)),
    });
    Begin { options: state.options(), sort: random.pick(&SORTS), steps }
}

fn plain_item(random: &mut Random, target: usize) -> Item {
    let mut coordinate = || (random.between(-1.2, 1.2) * MIDDLE * 4.0).round() / 4.0;
    let position = vec2(coordinate(), coordinate());
    let (depth, flip) = (
        random.pick(&[0.0, 0.0, 0.25, 0.5, 1.0, 1.5]),
        random.pick(&[Flip::None, Flip::None, Flip::Horizontal, Flip::Vertical, Flip::Both]),
    );
    let sprite = Sprite::at(position).depth(depth).tint(color(random));
    let mut sprite = if random.one_in(2) { sprite.flip(flip) } else { sprite.mirror(flip) };
    sprite = sprite.rotation(random.pick(&[0.0, 0.0, 1.0, 4.0]));
    sprite = sprite.scale_xy(vec2(random.pick(&[1.0, 3.0, -2.5, 0.4]), random.pick(&[1.0, 3.3])));
    if random.one_in(4) {
        sprite = sprite.origin(vec2(random.between(-9.0, 9.0), 2.0));
    }
    if random.one_in(4) {
        sprite = sprite.size(vec2(random.between(2.0, 20.0), random.between(2.0, 12.0)));
    }
    let mut foot = position.y;
    if random.one_in(3) {
        foot = random.pick(&[-20.0, 0.0, 20.0]);
        sprite = sprite.foot(foot);
    }
    let source = match random.below(20) {
        0 => Source::Target((target + 1 + random.below(2)) % 3),
        1..=6 => Source::Texture(0),
        _ => Source::Texture(random.below(TEXTURES.len())),
    };
    Item { source, sprite, depth, foot, clips: Vec::new() }
}

fn item(random: &mut Random, clamps: bool, target: usize) -> Item {
    let mut item = plain_item(random, target);
    let art = &KINDS[random.below(KINDS.len())];
    if (clamps || art.repeats) && !random.one_in(3) {
        item.source = Source::Art(art);
    }
    if random.one_in(5) {
        // The last does not fit the 16 bits that most sources get.
        let x = random.pick(&[-2, 0, 1, 1, 40_000]);
        item.sprite = item.sprite.source(Rect::new(x, 1, random.pick(&[3, 9, -4]), 4));
    }
    if random.one_in(12) {
        item.sprite = item.sprite.effect_value(color(random).to_f32());
    }
    if random.one_in(12) {
        item.clips = random.several(1, 2, clip);
    }
    item
}

fn color(random: &mut Random) -> Color {
    let [r, g, b] = [(); 3].map(|()| random.whole(80, 255) as u8);
    Color::from_straight(r, g, b, random.pick(&[255, 200, 120]))
}

/// It may reach outside the target.
fn area(random: &mut Random) -> Rect {
    let [x, y] = [(); 2].map(|()| random.whole(-10, 30));
    Rect::new(x, y, random.whole(40, 110), random.whole(40, 110))
}

fn clip(random: &mut Random) -> Bounds {
    let [x, y] = [(); 2].map(|()| random.between(-60.0, 0.0));
    Bounds::new(x, y, random.between(30.0, 90.0), random.between(30.0, 90.0))
}
