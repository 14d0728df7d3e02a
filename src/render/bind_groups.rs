//! The bind group of each texture that has been drawn by itself.

use super::table::Table;
use crate::base::Result;
use crate::gpu::{Gpu, Sampler, Texture, WeakTexture, shader};
use crate::quad::Binding;
use std::collections::HashMap;
use wgpu::BindingResource;

#[derive(Default)]
pub(super) struct BindGroups {
    /// By the texture's id.
    groups: HashMap<(u64, Sampler), (wgpu::BindGroup, WeakTexture)>,
    samplers: HashMap<Sampler, wgpu::Sampler>,
    /// Bound where there are only shapes.
    placeholder: Option<Texture>,
}

impl BindGroups {
    pub(super) fn len(&self) -> usize {
        self.groups.len()
    }

    /// The group, and whether it is new. The pool's is kept with the table that is part of it.
    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        binding: Binding<&Texture>,
        key: Sampler,
        table: &mut Table,
    ) -> Result<(wgpu::BindGroup, bool)> {
        let sampler = self
            .samplers
            .entry(key)
            .or_insert_with(|| gpu.device().create_sampler(&key.descriptor()));
        if binding == Binding::Pool
            && let Some(group) = table.group(gpu, layout, (key, sampler))
        {
            return Ok(group);
        }
        let texture = match (binding, &mut self.placeholder) {
            (Binding::Texture(texture), _) => texture,
            (_, Some(placeholder)) => placeholder,
            (_, none) => none.insert(Texture::from_rgba(gpu, 1, 1, &[255; 4])?),
        };
        let mut is_new = false;
        let (group, _) = self.groups.entry((texture.id(), key)).or_insert_with(|| {
            is_new = true;
            let resources = [
                BindingResource::TextureView(texture.own_view()),
                BindingResource::Sampler(sampler),
            ];
            (shader::bind_group(gpu, layout, resources), texture.downgrade())
        });
        Ok((group.clone(), is_new))
    }

    /// Drops the groups of textures that are gone, which frees their memory.
    pub(super) fn sweep(&mut self) {
        self.groups.retain(|_, (_, texture)| texture.is_alive());
    }
}
