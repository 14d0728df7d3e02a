//! Generates the options of a run of begins. Neighbours differ in one thing at most, since that is
//! when merging can go wrong.

use super::scene::{DEEP_TARGET, SIDE};
use crate::cases::*;
use proptest::strategy::BoxedStrategy;
use spritebatch::wgpu::{BlendFactor, BlendOperation};
use spritebatch::*;

const CLAMPING: [Sampler; 4] =
    [Sampler::POINT_CLAMP, Sampler::LINEAR_CLAMP, Sampler::SHARP_CLAMP, Sampler::ANISOTROPIC_CLAMP];
const REPEATING: [Sampler; 2] =
    [Sampler::POINT_WRAP, Sampler::LINEAR_WRAP.address_xy(Address::Mirror, Address::Clamp)];

#[derive(Debug)]
pub struct State {
    pipeline: BatchOptions,
    sampler: Sampler,
    transform: Mat4,
    viewport: Option<Rect>,
    scissor: Option<Rect>,
    cutoff: Option<f32>,
}

#[derive(Clone, Debug)]
pub enum Change {
    Nothing,
    Pipeline(Box<BatchOptions>),
    Sampler(Sampler),
    Transform(Mat4),
    Viewport(Option<Rect>),
    Scissor(Rect),
    Cutoff(Option<f32>),
}

impl State {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Nothing => {}
            Change::Pipeline(pipeline) => self.pipeline = *pipeline,
            Change::Sampler(sampler) => self.sampler = sampler,
            Change::Transform(transform) => self.transform = transform,
            Change::Viewport(viewport) => self.viewport = viewport,
            Change::Scissor(scissor) => self.scissor = Some(scissor),
            Change::Cutoff(cutoff) => self.cutoff = cutoff,
        }
    }

    pub fn repeats(&self) -> bool {
        REPEATING.contains(&self.sampler)
    }

    pub fn down(&self) -> Vec2 {
        down(self.transform)
    }

    pub fn options(&self) -> BatchOptions {
        let options = self.pipeline.sampler(self.sampler).transform(self.transform);
        let options = self.viewport.map_or(options, |viewport| options.viewport(viewport));
        let options = self.scissor.map_or(options, |scissor| options.scissor(scissor));
        self.cutoff.map_or(options, |cutoff| options.alpha_cutoff(cutoff))
    }
}

pub fn state(target: usize) -> BoxedStrategy<State> {
    (pipeline(target), sampler(), transform(), one_in(4, area()), one_in(4, area()), cutoff())
        .prop_map(|(pipeline, sampler, transform, viewport, scissor, cutoff)| State {
            pipeline,
            sampler,
            transform,
            viewport,
            scissor,
            cutoff,
        })
        .boxed()
}

pub fn change(target: usize) -> BoxedStrategy<Change> {
    prop_oneof![
        1 => Just(Change::Nothing),
        3 => pipeline(target).prop_map(|options| Change::Pipeline(options.into())),
        1 => sampler().prop_map(Change::Sampler),
        1 => transform().prop_map(Change::Transform),
        1 => one_in(4, area()).prop_map(Change::Viewport),
        1 => area().prop_map(Change::Scissor),
        1 => cutoff().prop_map(Change::Cutoff),
    ]
    .boxed()
}

/// What is baked into a pipeline. These are few, because compiling takes most of the time.
fn pipeline(target: usize) -> impl Strategy<Value = BatchOptions> {
    (any::<Index>(), 0..=2u8, color()).prop_map(move |(choice, mask, color)| {
        let plain = BatchOptions::new();
        let constant =
            Blend::new(BlendFactor::Constant, BlendFactor::SrcAlpha, BlendOperation::Add);
        let flat = [
            plain,
            plain.blend(Blend::OPAQUE).cull(Cull::Clockwise),
            plain.blend(Blend::MULTIPLY),
            plain.blend(constant.constant(color)),
            BatchOptions::xna().blend(Blend::NON_PREMULTIPLIED),
        ];
        let deep = [
            plain.depth_stencil(DepthStencil::DEPTH_WRITE),
            plain.depth_stencil(DepthStencil::make_mask(mask)),
            plain.depth_stencil(DepthStencil::outside_mask(mask)).blend(Blend::ADDITIVE),
        ];
        *choice.get(if target == DEEP_TARGET { &deep[..] } else { &flat })
    })
}

fn sampler() -> impl Strategy<Value = Sampler> {
    pick(&[&CLAMPING[..], &REPEATING].concat())
}

fn cutoff() -> impl Strategy<Value = Option<f32>> {
    one_in(4, 0.0..0.7f32)
}

/// How much lower on the screen a step along x, and along y, is.
pub fn down(transform: Mat4) -> Vec2 {
    let down = vec2(transform.x_axis.y, transform.y_axis.y);
    down / down.abs().max_element()
}

pub fn transform() -> impl Strategy<Value = Mat4> {
    let middle = Vec2::splat(SIDE as f32 / 2.0);
    let camera = (pick(&[1.0, 1.0, -1.0, 0.4, 2.0]), pick(&[0.0, 0.0, 0.7])).prop_map(
        move |(scale, angle)| {
            Mat4::from_scale_rotation_translation(
                glam::vec3(scale, 1.0, 1.0),
                glam::Quat::from_rotation_z(angle),
                middle.extend(0.0),
            )
        },
    );
    let mut tilted = Mat4::from_translation(middle.extend(0.0));
    (tilted.y_axis.w, tilted.z_axis.x) = (0.004, 9.0);
    prop_oneof![5 => camera, 1 => Just(tilted)]
}

pub fn color() -> impl Strategy<Value = Color> {
    (80..=255u8, 80..=255u8, 80..=255u8, pick(&[255, 200, 120]))
        .prop_map(|(r, g, b, a)| Color::from_straight(r, g, b, a))
}

/// It may reach outside the target.
fn area() -> impl Strategy<Value = Rect> {
    [-10..=30, -10..=30, 40..=110, 40..=110]
        .prop_map(|[x, y, width, height]| Rect::new(x, y, width, height))
}
