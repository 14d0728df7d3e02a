//! The bind group of each texture that has been bound.

use crate::base::Result;
use crate::gpu::{Gpu, Sampler, Texture, WeakTexture, shader};
use rustc_hash::FxHashMap;
use wgpu::BindingResource;

#[derive(Default)]
pub(super) struct BindGroups {
    /// By the texture's id.
    groups: FxHashMap<(u64, Sampler), (wgpu::BindGroup, WeakTexture)>,
    samplers: FxHashMap<Sampler, wgpu::Sampler>,
    /// Bound where there are only shapes.
    placeholder: Option<Texture>,
}

impl BindGroups {
    pub(super) fn len(&self) -> usize {
        self.groups.len()
    }

    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        texture: Option<&Texture>,
        sampler: Sampler,
    ) -> Result<wgpu::BindGroup> {
        let texture = match (texture, &mut self.placeholder) {
            (Some(texture), _) => texture,
            (None, Some(placeholder)) => &*placeholder,
            (None, none) => none.insert(Texture::from_rgba(gpu, 1, 1, &[255; 4])?),
        };
        let (group, _) = self.groups.entry((texture.id(), sampler)).or_insert_with(|| {
            let create = || gpu.device().create_sampler(&sampler.descriptor());
            let resources = [
                BindingResource::TextureView(texture.own_view()),
                BindingResource::Sampler(self.samplers.entry(sampler).or_insert_with(create)),
            ];
            (shader::bind_group(gpu, layout, resources), texture.downgrade())
        });
        Ok(group.clone())
    }

    /// Drops the groups of textures that are gone, which frees their memory.
    pub(super) fn sweep(&mut self) {
        self.groups.retain(|_, (_, texture)| texture.is_alive());
    }
}
