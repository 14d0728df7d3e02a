//! Render targets that are lent out, and used again once nothing holds them.

use crate::base::Result;
use crate::gpu::{Gpu, RenderTarget, RenderTargetOptions};
use glam::UVec2;

/// A window that is being resized asks for new sizes in every frame.
const MAX_IDLE: usize = 24;
/// One that has been idle for this many prepares is dropped.
const MAX_AGE: u32 = 600;

/// The one that was lent last comes last.
#[derive(Default)]
pub(super) struct SpareTargets(Vec<Spare>);

struct Spare {
    target: RenderTarget,
    options: RenderTargetOptions,
    age: u32,
}

impl SpareTargets {
    /// Its contents are whatever they were.
    pub(super) fn lend(
        &mut self,
        gpu: &Gpu,
        size: UVec2,
        options: RenderTargetOptions,
    ) -> Result<RenderTarget> {
        let is_idle = |spare: &Spare| !spare.target.is_shared();
        let fits =
            |spare: &Spare| (spare.target.size(), spare.options) == (size.as_vec2(), options);
        let target = match self.0.iter().rposition(|spare| fits(spare) && is_idle(spare)) {
            Some(found) => self.0.remove(found).target,
            None => {
                let mut excess =
                    self.0.iter().filter(|spare| is_idle(spare)).count().saturating_sub(MAX_IDLE);
                self.0.retain(|spare| {
                    let goes = excess > 0 && is_idle(spare);
                    excess -= usize::from(goes);
                    !goes
                });
                RenderTarget::with_options(gpu, size.x, size.y, options)?
            }
        };
        self.0.push(Spare { target: target.clone(), options, age: 0 });
        Ok(target)
    }

    /// Counts a prepare.
    pub(super) fn age(&mut self) {
        self.0.retain_mut(|spare| {
            spare.age += 1;
            spare.age < MAX_AGE
        });
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }
}
