//! The bind group of each set of textures that has been drawn together.

use super::pipelines::MAX_SLOTS;
use crate::gpu::{Gpu, Sampler, Texture, WeakTexture, registry, shader};
use std::collections::HashMap;

const CAPACITY: usize = 4096;

/// The sampler's key, then the textures' ids, then zeros.
pub(super) type Key = [u64; MAX_SLOTS + 1];

pub(super) fn key(sampler: Sampler, textures: &[&Texture]) -> Key {
    let mut key = [0; MAX_SLOTS + 1];
    key[0] = sampler.key();
    key[1..].iter_mut().zip(textures).for_each(|(id, texture)| *id = texture.id());
    key
}

type Entry = (wgpu::BindGroup, Box<[WeakTexture]>);

#[derive(Default)]
pub(super) struct BindGroups {
    /// By a [`Key`] without its zeros.
    groups: HashMap<Box<[u64]>, Entry>,
    samplers: HashMap<Sampler, wgpu::Sampler>,
    pub(super) created: usize,
}

impl BindGroups {
    pub(super) fn len(&self) -> usize {
        self.groups.len()
    }

    /// There is at least one texture, and the layout has the next power of two of slots.
    pub(super) fn get(
        &mut self,
        gpu: &Gpu,
        layout: &wgpu::BindGroupLayout,
        sampler: Sampler,
        textures: &[&Texture],
    ) -> wgpu::BindGroup {
        let key = &key(sampler, textures)[..=textures.len()];
        if let Some((group, _)) = self.groups.get(key) {
            return group.clone();
        }
        // Only sets that do not repeat can fill it, so there is no better choice than all of them.
        if self.groups.len() >= CAPACITY && self.groups.len() >= 2 * registry::live_textures() {
            self.groups.clear();
        }
        let sampler = self
            .samplers
            .entry(sampler)
            .or_insert_with(|| gpu.device().create_sampler(&sampler.descriptor()));
        let slots = textures.iter().copied().cycle().take(textures.len().next_power_of_two());
        let group = shader::texture_group(gpu, layout, slots, std::slice::from_ref(sampler));
        self.groups
            .insert(key.into(), (group.clone(), textures.iter().map(|t| t.downgrade()).collect()));
        self.created += 1;
        group
    }

    /// Drops the groups of textures that are gone, which frees their memory.
    pub(super) fn sweep(&mut self) {
        self.groups.retain(|_, (_, textures)| textures.iter().all(WeakTexture::is_alive));
    }
}
