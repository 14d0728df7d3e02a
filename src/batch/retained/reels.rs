//! The animations that a retained batch's quads carry, and the rows that tell the shader of them.

use super::slots::Slots;
use crate::base::{Error, Result, Sprite};
use crate::batch::carried::{Carried, Reel};
use crate::gpu::{Gpu, Texture};
use glam::Vec2;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// Their rows fit the largest table.
const MAX_STEPS: usize = 100_000;

#[derive(Default)]
pub(super) struct Reels {
    /// Each with the number of each step's texture.
    slots: Slots<(Arc<Reel>, Box<[u32]>)>,
    /// Two for each slot, and then three for each step. `shaders/motion.wgsl` reads them.
    pub(super) rows: Vec<[u32; 4]>,
    is_stale: bool,
}

fn id(reel: &Arc<Reel>) -> u64 {
    Arc::as_ptr(reel).addr() as u64
}

impl Reels {
    /// Whether it can take these as well.
    pub(super) fn check(&self, gpu: &Gpu, carried: &Carried) -> Result<()> {
        let (mut steps, mut new) =
            (self.rows.len().saturating_sub(2 * self.slots.len()) / 3, FxHashSet::default());
        for (_, reel) in &carried.reels {
            if !self.slots.has(id(reel)) && new.insert(id(reel)) {
                steps += reel.steps.len();
                let mut textures = reel.steps.iter().map(|step| step.region.texture());
                textures.try_for_each(|texture| gpu.check_owns(texture.gpu(), texture))?;
            }
        }
        if steps > MAX_STEPS {
            return Err(Error::too_large(format!(
                "the cycles of a Retained's animations have {steps} frames together, above the \
                 limit of {MAX_STEPS}: let sprites share an Animation, and vary their Motion"
            )));
        }
        Ok(())
    }

    /// Counts one more quad that plays it, and returns its number.
    pub(super) fn hold(&mut self, reel: &Arc<Reel>, textures: &mut Slots<Texture>) -> usize {
        let number = self.slots.number(id(reel), || {
            self.is_stale = true;
            let numbers = reel.steps.iter().map(|step| {
                let texture = step.region.texture();
                let number = textures.number(texture.id(), || texture.clone());
                textures.hold(number);
                number as u32
            });
            (reel.clone(), numbers.collect())
        });
        self.slots.hold(number);
        number
    }

    pub(super) fn let_go(&mut self, number: usize) {
        self.slots.let_go(number);
    }

    /// Drops those that no quad plays, and brings the rows up to date.
    pub(super) fn settle(&mut self, textures: &mut Slots<Texture>) {
        self.slots.sweep(|(_, numbers)| {
            self.is_stale = true;
            numbers.iter().for_each(|&number| textures.let_go(number as usize));
        });
        if !std::mem::take(&mut self.is_stale) {
            return;
        }
        self.rows.clear();
        self.rows.resize(2 * self.slots.len(), [0; 4]);
        for (slot, entry) in self.slots.iter().enumerate() {
            let Some((reel, numbers)) = entry else { continue };
            let (cycle, (finish, last)) = (reel.cycle(), reel.finish);
            let [first, count] = [self.rows.len(), reel.steps.len()].map(|number| number as u32);
            self.rows[2 * slot] = [cycle as u32, (cycle >> 32) as u32, first, count];
            self.rows[2 * slot + 1] =
                [finish as u32, (finish >> 32) as u32, (finish >> 64) as u32, last];
            for (step, &texture) in reel.steps.iter().zip(numbers) {
                let (size, content) = (step.region.size(), step.region.content());
                let quad = step.region.quad(&Sprite::at(Vec2::ZERO).placement(size, Vec2::ZERO));
                let (source, flags) = quad.instance(texture).source_and_flags();
                let content = [content.x, content.y, content.width, content.height];
                let content: [u32; 2] = bytemuck::cast(content.map(|texels| texels as i16));
                self.rows.extend([
                    [step.end as u32, (step.end >> 32) as u32, flags, 0],
                    [source[0], source[1], content[0], content[1]],
                    bytemuck::cast([size, step.origin]),
                ]);
            }
        }
    }

    /// The size of the frame that a reel shows at an age, and the number of its texture.
    pub(super) fn frame(&self, (number, rate): (usize, u32), age: u64) -> Option<(Vec2, u32)> {
        let (reel, textures) = self.slots.get(number)?;
        let step = reel.step_at(age, rate);
        Some((reel.steps[step].region.size(), textures[step]))
    }
}
