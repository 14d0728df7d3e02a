//! Slots, merging, regrouping, sorting and retaining must all be invisible.

mod alone;
mod generate;
mod scene;
mod state;
mod together;

use crate::cases::{check, pick};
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
    check(16, (generate::scene(), pick(&[8, 8, 8, 2])), |(passes, slots)| {
        comparison.renderer.set_texture_slots(slots);
        passes.iter().for_each(|pass| stats += comparison.check(pass));
    });
    for reason in [TextureSlots, Blend, Sampler, Transform, Scissor, Effect, State, Retained] {
        assert!(stats.ended_by(reason) > 0, "no scene had a draw call ended by {reason:?}");
    }
}

#[test]
fn any_crowd_gives_the_pixels_of_its_sprites_drawn_one_by_one() {
    let (mut comparison, mut long_runs, mut regrouped) = (Comparison::new(), 0, false);
    check(8, generate::crowd(), |(pass, is_choppy)| {
        let stats = comparison.check(&pass);
        long_runs += stats.ended_by(BreakReason::LongRun);
        // In call order, eight slots would last for about ten of these sprites.
        let breaks = stats.ended_by(BreakReason::TextureSlots);
        regrouped |= is_choppy && (1..stats.sprites() / 15).contains(&breaks);
    });
    assert!(long_runs > 0 && regrouped, "{long_runs} long runs, regrouped: {regrouped}");
}
