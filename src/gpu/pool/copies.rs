//! A texture's record of its copies in pools.

use crate::gpu::{Texture, WeakTexture};
use glam::UVec2;

pub(in crate::gpu) struct Copies {
    pub(super) are_allowed: bool,
    /// Each with its page, and its corner there.
    list: Vec<(WeakTexture, UVec2)>,
}

impl Copies {
    pub(in crate::gpu) fn new(are_allowed: bool) -> Self {
        Self { are_allowed, list: Vec::new() }
    }

    /// For a texture that may change behind our back.
    pub(in crate::gpu) fn forbid(&mut self) {
        self.are_allowed = false;
    }

    /// Calls `change` with the place of one of the texture's pixels in each copy.
    pub(in crate::gpu) fn for_each(
        &self,
        at: UVec2,
        mut change: impl FnMut(wgpu::TexelCopyTextureInfo<'_>),
    ) {
        for (page, corner) in &self.list {
            if let Some(page) = page.upgrade() {
                change(page.copy_at(corner.x + at.x, corner.y + at.y));
            }
        }
    }

    pub(super) fn add(&mut self, page: &Texture, corner: UVec2) {
        self.list.retain(|(page, _)| page.is_alive());
        self.list.push((page.downgrade(), corner));
    }

    /// The corner of the copy on this page.
    pub(super) fn on(&self, page: &Texture) -> Option<UVec2> {
        let found = self.list.iter().find(|(other, _)| other.is(page));
        found.filter(|_| self.are_allowed).map(|&(_, corner)| corner)
    }
}
