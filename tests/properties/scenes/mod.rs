//! Pooling, culling, sorting, merging and retaining must all be invisible.

mod alone;
mod generate;
mod scene;
mod state;
mod together;

use crate::cases::check;
use crate::properties::art::TEXTURES;
use scene::{Pass, Stage};
use spritebatch::{BreakReason, Renderer, SpriteBatch, Stats};
use support::{assert_same, gpu};

/// It lasts from case to case, so that stale state would show.
struct Comparison {
    stages: [Stage; 2],
    renderer: Renderer,
    batches: Vec<SpriteBatch>,
}

impl Comparison {
    fn new() -> Self {
        let stages = [Stage::new(), Stage::new()];
        Self { stages, renderer: Renderer::new(&gpu()), batches: Vec::new() }
    }

    fn check(&mut self, pass: &Pass) -> Stats {
        let stats = together::draw(pass, &self.stages[0], &mut self.renderer, &mut self.batches);
        alone::draw(pass, &self.stages[1], &mut self.renderer);
        let [actual, expected] =
            self.stages.each_ref().map(|stage| stage.targets[pass.target].read().wait().unwrap());
        assert_same(&actual, &expected, 0);
        stats
    }
}

#[test]
fn any_scene_gives_the_pixels_of_its_sprites_drawn_one_by_one() {
    use BreakReason::*;
    let (mut comparison, mut stats) = (Comparison::new(), Stats::default());
    check(16, generate::scene(), |passes| {
        passes.iter().for_each(|pass| stats += comparison.check(pass));
    });
    for reason in [Texture, Blend, Sampler, Transform, Scissor, Effect, State, Retained] {
        assert!(stats.ended_by(reason) > 0, "no scene had a draw call ended by {reason:?}");
    }
}

#[test]
fn any_crowd_gives_the_pixels_of_its_sprites_drawn_one_by_one() {
    let (mut comparison, mut pooled, mut culled) = (Comparison::new(), false, false);
    check(8, generate::crowd(), |pass| {
        let stats = comparison.check(&pass);
        pooled |= stats.draw_calls() < stats.sprites() / 15;
        culled |= stats.sprites() < generate::CROWD * 7 / 8;
    });
    assert!(pooled && culled, "pooled: {pooled}, culled: {culled}");
    assert!(comparison.renderer.usage().pooled_textures() >= TEXTURES.len());
}

#[test]
fn every_kind_has_the_same_pixels_in_every_shader_that_can_draw_it() {
    use spritebatch::*;
    let (far, triangle) = (Sprite::at(vec2(-99.0, 0.0)), [Vec2::ZERO, Vec2::X, Vec2::Y]);
    let neighbours = [
        (Shape::circle(Vec2::ZERO, 1.0), far),
        (Shape::pie(Vec2::ZERO, 1.0, 0.0..1.0), far),
        (Shape::polygon(&triangle), far),
        (Shape::polygon(&triangle), far.intensity(2.0)),
    ];
    let plain = Sprite::at(vec2(30.3, 20.1)).scale_xy(vec2(3.0, 2.3)).tint(Color::GOLD * 0.8);
    let mut differences = Vec::new();
    for (kind, art) in crate::properties::art::KINDS.iter().enumerate() {
        for (look, sprite) in [plain, plain.rotation(1.0).flash(Color::BLUE, 0.4).skew(Vec2::X)]
            .into_iter()
            .enumerate()
        {
            let draw = |neighbour: Option<(Shape<'_>, Sprite)>| {
                support::picture([96, 96], BatchOptions::new(), |sprites| {
                    art.picture.draw(sprites, sprite);
                    neighbour.into_iter().for_each(|(shape, sprite)| sprites.draw(&shape, sprite));
                })
            };
            let counts =
                neighbours.map(|each| support::outliers(&draw(Some(each)), &draw(None), 0));
            differences.extend((counts != [0; 4]).then_some((kind, look, counts)));
        }
    }
    assert_eq!(differences, []);
}
