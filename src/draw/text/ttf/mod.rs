//! TrueType and OpenType fonts, shaped and rasterised as text needs them.

mod cache;
mod face;
mod file;
mod grid;
mod paragraph;
mod raster;
mod shaped;
mod shaper;

pub(super) use face::TtfFace;
pub(super) use shaped::ShapedText;

use super::font::{Face, Font};
use super::live::Pair;
use crate::base::live::{Link, Live};
use crate::base::{Error, Result};
use crate::gpu::Gpu;
use file::FontFile;
use std::sync::Arc;

const DEFAULT_SIZE: f32 = 16.0;
pub(super) const REGULAR: u16 = 400;

impl Font {
    /// A font from the bytes of a TrueType or OpenType file, at 16 pixels until
    /// [`with_size`](Self::with_size) says otherwise. Of a collection it takes the first face, and
    /// of a variable font the regular [weight](Self::with_weight). The system's fonts are never used.
    ///
    /// # Errors
    /// If the bytes are damaged, or are WOFF or something else.
    pub fn from_ttf(gpu: &Gpu, bytes: &[u8]) -> Result<Self> {
        Self::from_ttc(gpu, bytes, 0)
    }

    /// As [`from_ttf`](Self::from_ttf), for one face of a collection (`.ttc`), counted from 0.
    ///
    /// # Errors
    /// As for `from_ttf`, and if there is no such face.
    pub fn from_ttc(gpu: &Gpu, bytes: &[u8], index: u32) -> Result<Self> {
        let face = TtfFace::new(gpu, vec![FontFile::new(bytes, index)?])?;
        Ok(Self::new(Face::Ttf(Arc::new(face)), DEFAULT_SIZE))
    }

    /// The same font at another weight, sharing its memory: 400 is regular and 700 is bold. A
    /// variable font or fallback takes the nearest weight that it has, and any other is unchanged.
    #[must_use]
    pub fn with_weight(&self, weight: u16) -> Self {
        let Face::Ttf(face) = &self.now().face else { return self.clone() };
        let varies = face.files.iter().any(|file| file.has_weights);
        Self { weight: if varies { weight.clamp(1, 1000) } else { REGULAR }, ..self.now().clone() }
    }

    /// A font that takes the characters which this one lacks from `fallback`, at this one's size
    /// and line height. Fallbacks are tried in the order they were added, except that an emoji
    /// comes from the first colour font that has it.
    ///
    /// The result has a glyph cache of its own, so make it once and keep it.
    ///
    /// # Errors
    /// If either is a bitmap font.
    pub fn with_fallback(&self, fallback: &Self) -> Result<Self> {
        let (Face::Ttf(first), Face::Ttf(second)) = (&self.now().face, &fallback.now().face) else {
            return Err(Error::invalid(
                "a bitmap font can neither have nor be a fallback: load both from TTF or OTF files",
            ));
        };
        let files = first.files.iter().chain(&second.files).cloned().collect();
        let face = Face::Ttf(Arc::new(TtfFace::new(&first.gpu, files)?));
        let link = match self.link.is_linked() || fallback.link.is_linked() {
            true => Link::to(Arc::new(Pair([self.clone(), fallback.clone()]))),
            false => Link::default(),
        };
        Ok(Self { face, link, ..*self.now() })
    }
}
