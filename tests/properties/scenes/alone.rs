//! Draws a scene a sprite at a time, in the order that the manual promises.

use super::scene::{Begin, Item, Pass, Source, Stage, Step, Wash, clipped, under};
use crate::properties::sorting::{Keys, documented_order};
use spritebatch::*;
use support::gpu;

pub fn draw(pass: &Pass, stage: &Stage, renderer: &mut Renderer) {
    let target = &stage.targets[pass.target];
    let mut encoder = gpu().device().create_command_encoder(&Default::default());
    let mut draws = Vec::new();
    for begin in pass.batches.iter().flatten() {
        for (item, effect, clips) in in_order(begin) {
            // A batch and a prepare for each, so that there is nothing to merge or to move.
            let (mut batch, mut prepared) = (SpriteBatch::new(), Prepared::new());
            under(&mut batch.begin(begin.options), effect, |sprites| {
                clipped(sprites, clips, &|sprites| item.draw(sprites, stage));
            });
            renderer.prepare(&mut encoder, [&batch], &target.info(), &mut prepared).unwrap();
            draws.push(prepared);
        }
    }
    let mut render_pass = target.begin_pass(&mut encoder, pass.clear);
    draws.iter().for_each(|prepared| prepared.render(&mut render_pass));
    drop(render_pass);
    gpu().queue().submit([encoder.finish()]);
}

/// An item with its effect, and the clips around its retained batch.
type Placed<'a> = (&'a Item, Option<Wash>, &'a [Bounds]);

fn in_order(begin: &Begin) -> Vec<Placed<'_>> {
    let (mut all, mut effect) = (Vec::new(), None);
    // A sort does not reach across a retained batch.
    for steps in begin.steps.split_inclusive(|step| matches!(step, Step::Retained { .. })) {
        let mut items = Vec::new();
        for step in steps {
            match step {
                Step::Draw(item) => items.push((item, effect, &[][..])),
                Step::Effect(next) => effect = Some(*next),
                Step::Retained { .. } => {}
            }
        }
        all.extend(sorted(begin.sort, begin.down, items));
        if let Some(Step::Retained { sort, items, clips }) = steps.last() {
            all.extend(sorted(
                *sort,
                Vec2::Y,
                items.iter().map(|item| (item, effect, &**clips)).collect(),
            ));
        }
    }
    all
}

fn sorted(sort: SortMode, down: Vec2, items: Vec<Placed<'_>>) -> impl Iterator<Item = Placed<'_>> {
    let keys = items.iter().map(|(item, ..)| {
        let texture = match item.source {
            Source::Art(art) => art.page,
            Source::Texture(number) => Some(100 + number),
            Source::Target(number) => Some(200 + number),
        };
        Keys {
            depth: item.depth,
            foot: down.dot(item.sprite.get_position().with_y(item.foot)),
            texture,
        }
    });
    documented_order(sort, &keys.collect::<Vec<_>>()).into_iter().map(move |at| items[at])
}
