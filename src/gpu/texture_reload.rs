//! Giving a texture the picture that its file now has.

#![cfg_attr(not(feature = "image"), allow(dead_code))]

use super::Texture;
use super::texture::{Content, pack_sides, pack_size};
use crate::base::live::{self, Shareable};
use crate::base::{Error, Result, lock};
use glam::UVec2;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};

/// Something that is cut from a texture by its size, and so cannot take every size.
pub(crate) trait Cut: Shareable {
    /// Whether it could be cut again, if `texture` became `new`.
    fn check(&self, texture: &Texture, new: &Texture) -> Result<()>;
}

impl Texture {
    /// Says that it has a file, and so may be [replaced](Self::replace).
    pub(crate) fn mark_reloadable(&self) {
        self.0.cuts.get_or_init(Box::default);
    }

    pub(crate) fn is_reloadable(&self) -> bool {
        self.0.cuts.get().is_some()
    }

    pub(crate) fn add_cut(&self, cut: Weak<dyn Cut>) {
        let Some(mut cuts) = self.0.cuts.get().map(|cuts| lock(cuts)) else { return };
        if cuts.len() == cuts.capacity() {
            cuts.retain(|cut| cut.strong_count() > 0);
        }
        cuts.push(cut);
    }

    /// Refuses a picture that what was cut from this one cannot use.
    pub(crate) fn check_replacement(&self, new: &Self) -> Result<()> {
        let cuts = self.0.cuts.get().map(|cuts| lock(cuts).clone()).unwrap_or_default();
        cuts.iter().filter_map(Weak::upgrade).try_for_each(|cut| cut.check(self, new))
    }

    /// Takes over the size and the pixels of `new`, to which there must be no other handle.
    pub(crate) fn replace(&self, new: Self) -> Result<()> {
        if (self.rect(), self.has_mipmaps()) == (new.rect(), new.has_mipmaps()) {
            self.copy_from(&new);
        } else {
            let sides = [new.width(), new.height()];
            let new = Arc::into_inner(new.0).ok_or_else(|| Error::invalid("it is in use"))?;
            self.storage().next.get_or_init(|| Box::new(new.first));
            self.0.sides.store(pack_sides(sides), Ordering::Relaxed);
            self.0.size.store(pack_size(sides), Ordering::Relaxed);
            live::note_reload();
        }
        self.mark_changed();
        Ok(())
    }

    /// Whether it has left the storage that it was made with.
    pub(super) fn has_moved(&self) -> bool {
        self.0.first.next.get().is_some()
    }

    fn copy_from(&self, new: &Self) {
        let mut encoder = self.gpu().device().create_command_encoder(&Default::default());
        let (from, to, copies) = (new.copy_at(0, 0), self.copy_at(0, 0), self.copies());
        for mip_level in 0..=self.last_mip_level() {
            let [from, to] = [from, to].map(|at| wgpu::TexelCopyTextureInfo { mip_level, ..at });
            let size = from.texture.size().mip_level_size(mip_level, wgpu::TextureDimension::D2);
            encoder.copy_texture_to_texture(from, to, size);
        }
        if let Some(copies) = &copies {
            let size = from.texture.size();
            copies.for_each(UVec2::ZERO, |to| encoder.copy_texture_to_texture(from, to, size));
        }
        self.gpu().queue().submit([encoder.finish()]);
        drop(copies);

        let (own, new) = (self.storage(), new.storage());
        if let (
            Content::Ours { mipmaps: Some(own), .. },
            Content::Ours { mipmaps: Some(new), .. },
        ) = (&own.content, &new.content)
        {
            std::mem::swap(&mut *lock(own), &mut *lock(new));
        }
        let mut ink = lock(&own.ink);
        if let Some(mut old) = ink.take() {
            if old.take_back_answers() {
                self.gpu().end_ink_epoch();
            }
            *ink = lock(&new.ink).take();
        }
    }
}
