//! The pool: copies of loose textures on one page, so that one draw call can show them all.
//!
//! It is a cache. Each texture keeps its own storage, and is drawn from that when it is not here.
//! A copy needs no border, because the shader keeps sampling inside it.

mod copies;

pub(super) use copies::Copies;

use super::{Gpu, Texture, TextureOptions, WeakTexture};
use crate::base::Packer;
use glam::{UVec2, uvec2};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// The largest page, of 128 MiB.
const MAX_PAGE: UVec2 = uvec2(8192, 4096);
const MIN_PAGE: UVec2 = uvec2(256, 256);
/// A larger texture would crowd the rest out.
const MAX_TEXTURE_SIDE: u32 = 2048;
const MAX_TEXTURES: usize = 16_384;
/// A texture that this many prepares have not asked for is left off the next page.
const PATIENCE: u64 = 60;

#[derive(Default)]
pub(crate) struct Pool {
    /// A copy on it never moves, and its room is never used again. So draw calls that were prepared
    /// with a page stay right for as long as they are kept.
    page: Option<Texture>,
    packer: Packer,
    /// The live textures on the page, by id.
    entries: FxHashMap<u64, Entry>,
    /// The pixels that have been given out, to textures that are gone too.
    taken: u64,
    /// Asked for, and not on the page.
    missing: Vec<Texture>,
    /// The number of calls of [`fill`](Self::fill).
    now: u64,
}

struct Entry {
    texture: WeakTexture,
    pixels: u64,
    last_asked: u64,
}

impl Pool {
    pub(crate) fn page(&self) -> Option<&Texture> {
        self.page.as_ref()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.page.as_ref().map_or(0, |page| size_of(page).element_product() as usize * 4)
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether a texture is of a kind and a size that can be pooled.
    pub(crate) fn takes(texture: &Texture) -> bool {
        texture.width().max(texture.height()) <= MAX_TEXTURE_SIDE.min(texture.gpu().max_side() / 2)
            && texture.copies().is_some_and(|copies| copies.are_allowed)
    }

    /// The corner of a texture's copy on the page.
    pub(crate) fn find(&self, texture: &Texture) -> Option<UVec2> {
        texture.copies()?.on(self.page.as_ref()?)
    }

    /// Asks the next [`fill`](Self::fill) for a texture that the pool [takes](Self::takes).
    pub(crate) fn ask(&mut self, texture: &Texture) {
        match self.entries.get_mut(&texture.id()) {
            Some(entry) => entry.last_asked = self.now,
            None => self.missing.push(texture.clone()),
        }
    }

    /// Copies what was asked for, as far as there is room.
    ///
    /// The copies have a submit of their own, since the caller's encoder may never be submitted.
    pub(crate) fn fill(&mut self, gpu: &Gpu) {
        let mut missing = std::mem::take(&mut self.missing);
        if !missing.is_empty() {
            tallest_first(&mut missing);
            let mut corners = self.place(&missing);
            if corners.contains(&None) && self.gains_by_a_new_page(gpu) {
                let entries = std::mem::take(&mut self.entries);
                let wanted = entries.values().filter(|entry| self.is_wanted(entry));
                missing.extend(wanted.filter_map(|entry| entry.texture.upgrade()));
                tallest_first(&mut missing);
                corners = self.start_page(gpu, &missing);
            }
            self.copy(gpu, missing.drain(..).zip(corners));
        }
        (self.missing, self.now) = (missing, self.now + 1);
    }

    /// Forgets dropped textures, and lets go of a page that is mostly theirs.
    pub(crate) fn sweep(&mut self) {
        self.entries.retain(|_, entry| entry.texture.is_alive());
        let alive: u64 = self.entries.values().map(|entry| entry.pixels).sum();
        if alive * 4 < self.taken {
            *self = Self::default();
        }
    }

    fn is_wanted(&self, entry: &Entry) -> bool {
        self.now - entry.last_asked < PATIENCE
    }

    /// A full pool is not made anew for a small gain, or it would be in every frame.
    fn gains_by_a_new_page(&self, gpu: &Gpu) -> bool {
        let wanted = self.entries.values().filter(|entry| self.is_wanted(entry));
        let can_grow = self.page.as_ref().is_none_or(|page| size_of(page) != largest_page(gpu));
        (can_grow && self.entries.len() < MAX_TEXTURES)
            || wanted.map(|entry| entry.pixels).sum::<u64>() * 4 <= self.taken * 3
    }

    /// Replaces the page by the smallest that holds these textures with room to spare.
    fn start_page(&mut self, gpu: &Gpu, textures: &[Texture]) -> Vec<Option<UVec2>> {
        let sizes = || textures.iter().take(MAX_TEXTURES).map(size_of);
        let (largest, pixels) = (largest_page(gpu), sizes().map(pixels_in).sum::<u64>());
        let mut size = sizes().fold(MIN_PAGE, UVec2::max).map(u32::next_power_of_two).min(largest);
        loop {
            if pixels * 4 <= pixels_in(size) * 3 || size == largest {
                self.packer = Packer::default();
                self.packer.add_page(size);
                let corners = self.place(textures);
                if size == largest || !corners.iter().take(MAX_TEXTURES).any(Option::is_none) {
                    let (options, usage) = (TextureOptions::new(), wgpu::TextureUsages::COPY_DST);
                    (self.page, self.taken) =
                        (Texture::blank(gpu, size.x, size.y, options, usage).ok(), 0);
                    if self.page.is_none() {
                        // Nothing is copied, and the next fill tries again.
                        self.packer = Packer::default();
                    }
                    return corners;
                }
            }
            let is_wider = size.x > size.y || size.x == largest.x;
            size *= if is_wider && size.y < largest.y { uvec2(1, 2) } else { uvec2(2, 1) };
        }
    }

    fn place(&mut self, textures: &[Texture]) -> Vec<Option<UVec2>> {
        let mut count = self.entries.len();
        let place = |texture| {
            let room = (count < MAX_TEXTURES).then(|| self.packer.place(size_of(texture)))??;
            count += 1;
            Some(room.corner)
        };
        textures.iter().map(place).collect()
    }

    fn copy(&mut self, gpu: &Gpu, textures: impl Iterator<Item = (Texture, Option<UVec2>)>) {
        let mut placed =
            textures.filter_map(|(texture, corner)| Some((texture, corner?))).peekable();
        let Some(page) = self.page.as_ref().filter(|_| placed.peek().is_some()) else { return };
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        for (texture, corner) in placed {
            texture.copies().into_iter().for_each(|mut copies| copies.add(page, corner));
            let (from, to) = (texture.copy_at(0, 0), page.copy_at(corner.x, corner.y));
            encoder.copy_texture_to_texture(from, to, from.texture.size());
            let pixels = pixels_in(size_of(&texture));
            let entry = Entry { texture: texture.downgrade(), pixels, last_asked: self.now };
            self.entries.insert(texture.id(), entry);
            self.taken += pixels;
        }
        gpu.queue().submit([encoder.finish()]);
    }
}

/// Sides are powers of two, so that dividing by them is exact.
fn largest_page(gpu: &Gpu) -> UVec2 {
    MAX_PAGE.min(UVec2::splat(1 << gpu.max_side().ilog2()))
}

/// Shelves pack best in this order. Each texture is left in once.
fn tallest_first(textures: &mut Vec<Texture>) {
    textures.sort_unstable_by_key(|texture| (Reverse(texture.height()), texture.id()));
    textures.dedup();
}

fn size_of(texture: &Texture) -> UVec2 {
    uvec2(texture.width(), texture.height())
}

/// A shelf is at least eight pixels high.
fn pixels_in(size: UVec2) -> u64 {
    u64::from(size.x) * u64::from(size.y.max(8))
}
