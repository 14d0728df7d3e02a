//! Draws a scene as a game would.

use super::scene::{Begin, Pass, Stage, Step, clipped, under};
use spritebatch::*;
use support::gpu;

pub fn draw(
    pass: &Pass,
    stage: &Stage,
    renderer: &mut Renderer,
    batches: &mut Vec<SpriteBatch>,
) -> Stats {
    batches.resize_with(pass.batches.len(), SpriteBatch::new);
    for (batch, begins) in batches.iter_mut().zip(&pass.batches) {
        batch.clear();
        begins.iter().for_each(|begin| record(begin, stage, batch));
    }
    renderer.draw(&*batches, &stage.targets[pass.target], pass.clear).unwrap()
}

fn record(begin: &Begin, stage: &Stage, batch: &mut SpriteBatch) {
    let mut sprites = batch.begin(begin.options.sort(begin.sort));
    let mut wash = None;
    for steps in begin.steps.split_inclusive(|step| matches!(step, Step::Effect(_))) {
        under(&mut sprites, wash, |sprites| record_steps(steps, stage, sprites));
        if let Some(&Step::Effect(next)) = steps.last() {
            wash = Some(next);
        }
    }
}

fn record_steps(steps: &[Step], stage: &Stage, sprites: &mut Sprites<'_>) {
    for step in steps {
        match step {
            Step::Draw(item) => item.draw(sprites, stage),
            Step::Effect(_) => {}
            Step::Retained { sort, items, clips } => {
                let retained = Retained::new(&gpu(), *sort, |sprites| {
                    items.iter().for_each(|item| item.draw(sprites, stage));
                });
                let retained = retained.unwrap();
                clipped(sprites, clips, &|sprites| sprites.draw_retained(&retained));
            }
        }
    }
}
