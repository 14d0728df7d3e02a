//! What the quads of a retained batch carry: motions and animations.

use crate::base::frames::TICKS_PER_NANO;
use crate::base::{Error, Result};
use crate::gpu::Region;
use crate::quad::{FrameSizes, Motion, Shader};
use glam::Vec2;
use std::ops::Range;
use std::sync::Arc;

/// An animation as the shader plays it. Its times are in nanoseconds.
pub(crate) struct Reel {
    /// One cycle, which is not empty and takes some time.
    pub(super) steps: Box<[ReelStep]>,
    /// When it finishes, and the step that it then holds.
    pub(super) finish: (u128, u32),
    pub(super) sizes: FrameSizes,
    /// The least that can draw every frame.
    pub(super) shader: Shader,
}

pub(crate) struct ReelStep {
    pub(crate) end: u64,
    pub(crate) region: Region,
    pub(crate) origin: Vec2,
}

impl Reel {
    pub(crate) fn new(steps: Box<[ReelStep]>, finish: Option<(u128, u32)>) -> Self {
        let sizes = || steps.iter().map(|step| step.region.size().max(Vec2::ONE));
        let origins = steps.iter().map(|step| step.origin.abs());
        let sizes = FrameSizes {
            least: sizes().fold(Vec2::MAX, Vec2::min),
            greatest: sizes().fold(Vec2::ZERO, Vec2::max),
            farthest_origin: origins.fold(Vec2::ZERO, Vec2::max),
        };
        let is_whole = |step: &ReelStep| step.region.content().size() == step.region.size();
        let shader = if steps.iter().all(is_whole) { Shader::Plain } else { Shader::Trimmed };
        Self { steps, finish: finish.unwrap_or((u128::MAX, 0)), sizes, shader }
    }

    pub(super) fn cycle(&self) -> u64 {
        self.steps[self.steps.len() - 1].end
    }

    /// The same as `sb_step` in `shaders/motion.wgsl`.
    pub(super) fn step_at(&self, age: u64, rate: u32) -> usize {
        match (u128::from(age) * u128::from(rate))
            .checked_sub(1)
            .map(|ticks| ticks / u128::from(TICKS_PER_NANO))
        {
            None => 0,
            Some(played) if played >= self.finish.0 => self.finish.1 as usize,
            Some(played) => {
                let time = (played % u128::from(self.cycle())) as u64;
                self.steps.partition_point(|step| step.end <= time)
            }
        }
    }
}

/// Both lists go by the quads' rising numbers.
#[derive(Default)]
pub(super) struct Carried {
    /// With the position of the sprite.
    pub(super) motions: Vec<(Range<usize>, Motion, Vec2)>,
    pub(super) reels: Vec<(usize, Arc<Reel>)>,
    /// Whether an animation's sprite had a source.
    pub(super) is_cropped: bool,
}

impl Carried {
    pub(super) fn is_empty(&self) -> bool {
        self.motions.is_empty() && self.reels.is_empty()
    }

    pub(super) fn clear(&mut self) {
        self.motions.clear();
        self.reels.clear();
        self.is_cropped = false;
    }

    pub(super) fn check(&self) -> Result<()> {
        if self.is_cropped {
            return Err(Error::invalid(
                "a sprite that carries an Animation cannot have a source: crop the frames instead",
            ));
        }
        self.motions.iter().try_for_each(|(_, motion, _)| motion.check())
    }

    /// What each quad carries, from the first on.
    pub(super) fn each(&self) -> impl Iterator<Item = (Motion, Vec2, Option<&Arc<Reel>>)> {
        let (mut motions, mut reels) =
            (self.motions.iter().peekable(), self.reels.iter().peekable());
        (0..).map(move |number| {
            while motions.next_if(|(quads, ..)| quads.end <= number).is_some() {}
            let own = motions.peek().filter(|(quads, ..)| quads.contains(&number));
            let (motion, pivot) = own.map_or_else(Default::default, |own| (own.1, own.2));
            (motion, pivot, reels.next_if(|(quad, _)| *quad == number).map(|(_, reel)| reel))
        })
    }
}
