//! A scene as plain data, which can be drawn in two ways.

use crate::properties::art::{Art, TEXTURES};
use spritebatch::*;
use std::sync::LazyLock;
use support::gpu;

pub const SIDE: u32 = 96;
/// Of the stage's targets, only this one has a depth and stencil buffer, and four samples.
pub const DEEP_TARGET: usize = 2;

#[derive(Debug)]
pub struct Pass {
    pub target: usize,
    pub clear: Option<Color>,
    pub batches: Vec<Vec<Begin>>,
}

#[derive(Debug)]
pub struct Begin {
    pub options: BatchOptions,
    /// The way down the screen.
    pub down: Vec2,
    pub sort: SortMode,
    pub steps: Vec<Step>,
}

/// An effect and its uniforms.
pub type Wash = (&'static Effect, [f32; 4]);

#[derive(Debug)]
pub enum Step {
    Draw(Item),
    /// It lasts until the next one.
    Effect(Wash),
    Retained {
        sort: SortMode,
        items: Vec<Item>,
        clips: Vec<Bounds>,
    },
}

impl Step {
    pub fn retained_items(&mut self) -> &mut [Item] {
        match self {
            Self::Retained { items, .. } => items,
            _ => &mut [],
        }
    }
}

#[derive(Debug)]
pub struct Item {
    pub source: Source,
    pub sprite: Sprite,
    /// The sprite's own, which it does not tell.
    pub depth: f32,
    pub foot: f32,
    /// From the outermost in.
    pub clips: Vec<Bounds>,
}

#[derive(Clone, Copy, Debug)]
pub enum Source {
    Art(&'static Art),
    Texture(usize),
    Target(usize),
}

pub struct Stage {
    pub targets: [RenderTarget; 3],
}

impl Stage {
    pub fn new() -> Self {
        let target = |number| {
            let deep = number == DEEP_TARGET;
            let options = RenderTargetOptions::new().depth_stencil(deep).multisample(deep);
            RenderTarget::with_options(&gpu(), SIDE, SIDE, options).unwrap()
        };
        Self { targets: std::array::from_fn(target) }
    }
}

impl Item {
    pub fn draw(&self, sprites: &mut Sprites<'_>, stage: &Stage) {
        clipped(sprites, &self.clips, &|sprites| match self.source {
            Source::Art(art) => art.picture.draw(sprites, self.sprite),
            Source::Texture(number) => sprites.draw(&TEXTURES[number], self.sprite),
            Source::Target(number) => sprites.draw(&stage.targets[number], self.sprite),
        });
    }
}

pub fn clipped(sprites: &mut Sprites<'_>, clips: &[Bounds], draw: &dyn Fn(&mut Sprites<'_>)) {
    match clips {
        [] => draw(sprites),
        [outer, rest @ ..] => sprites.clipped(*outer, |sprites| clipped(sprites, rest, draw)),
    }
}

pub fn under(sprites: &mut Sprites<'_>, wash: Option<Wash>, draw: impl FnOnce(&mut Sprites<'_>)) {
    match wash {
        Some((effect, uniforms)) => sprites.with_effect(effect, &uniforms, draw),
        None => draw(sprites),
    }
}

/// One program with two textures, so that they share their pipelines.
pub static EFFECTS: LazyLock<[Effect; 2]> = LazyLock::new(|| {
    let source = "
        struct Wash { color: vec4f }
        var<uniform> wash: Wash;
        var paper: texture_2d<f32>;
        fn effect(input: EffectInput) -> vec4f {
            let grain = textureLoad(paper, vec2u(input.position) % 2u, 0);
            return (input.color * input.tint).gbra * wash.color + (input.value + grain) * 0.125;
        }";
    let effect = Effect::new(&gpu(), source).unwrap();
    [0, 1].map(|number| effect.with_texture("paper", &TEXTURES[number]).unwrap())
});
