//! The pool's texture, and the copies on it.

use crate::base::Image;
use crate::gpu::{Gpu, Texture, compat};
use glam::UVec2;
use std::sync::{Arc, Weak};
use wgpu::TextureUsages;

/// A copy on a page never moves, and its room is never used again. So draw calls that were prepared
/// with a page stay right for as long as they are kept.
pub(crate) struct Page {
    pub(crate) view: wgpu::TextureView,
    pub(super) size: UVec2,
}

impl Page {
    /// `None` if video memory is full.
    pub(super) fn new(gpu: &Gpu, size: UVec2) -> Option<Arc<Self>> {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        let descriptor = compat::texture_descriptor(size.x, size.y, Texture::FORMAT, usage);
        let view = gpu.create_texture(&descriptor).ok()?.create_view(&Default::default());
        Some(Arc::new(Self { view, size }))
    }

    /// Records the copying of a texture to here. From now on, writes to it reach the copy too.
    pub(super) fn copy(
        self: &Arc<Self>,
        encoder: &mut wgpu::CommandEncoder,
        texture: &Texture,
        corner: UVec2,
    ) {
        if let Some(mut copies) = texture.copies() {
            copies.list.retain(|(page, _)| page.strong_count() > 0);
            copies.list.push((Arc::downgrade(self), corner));
        }
        let size = texture.own_view().texture().size();
        encoder.copy_texture_to_texture(texture.copy_at(0, 0), self.copy_at(corner), size);
    }

    fn copy_at(&self, UVec2 { x, y }: UVec2) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x, y, z: 0 };
        wgpu::TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() }
    }
}

/// Where one texture has been copied to.
pub(in crate::gpu) struct Copies {
    pub(super) are_allowed: bool,
    list: Vec<(Weak<Page>, UVec2)>,
}

impl Copies {
    pub(in crate::gpu) fn new(are_allowed: bool) -> Self {
        Self { are_allowed, list: Vec::new() }
    }

    /// For a texture that may change behind our back.
    pub(in crate::gpu) fn forbid(&mut self) {
        self.are_allowed = false;
    }

    pub(in crate::gpu) fn write(&self, gpu: &Gpu, at: UVec2, image: &Image) {
        self.for_each(at, |to| gpu.write_texture(to, image));
    }

    /// Calls `change` with the place of one of the texture's pixels in each copy.
    pub(in crate::gpu) fn for_each(
        &self,
        at: UVec2,
        mut change: impl FnMut(wgpu::TexelCopyTextureInfo<'_>),
    ) {
        for (page, corner) in &self.list {
            if let Some(page) = page.upgrade() {
                change(page.copy_at(corner + at));
            }
        }
    }

    /// The corner of the copy on this page.
    pub(super) fn on(&self, page: &Arc<Page>) -> Option<UVec2> {
        let found = self.list.iter().find(|(other, _)| other.as_ptr() == Arc::as_ptr(page));
        found.filter(|_| self.are_allowed).map(|&(_, corner)| corner)
    }
}
