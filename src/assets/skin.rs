//! A libGDX skin packs its fonts' pages into the atlas beside them.

use super::{Assets, IMAGE_EXTENSIONS};
use crate::base::{Error, Image, Result};
use crate::formats::files::split;
use crate::formats::sheet::{self, FrameData, Page, SheetData};
use glam::IVec2;
use std::sync::Arc;

impl Assets {
    /// The region of this name in an atlas beside `font`. If several atlases have one, as for two
    /// resolutions, it is the one of this `size`.
    pub(super) fn packed_page(
        &self,
        font: &str,
        region: &str,
        size: Option<IVec2>,
    ) -> Result<Option<Image>> {
        let is_named = |name: &str| split(name).1.eq_ignore_ascii_case(region);
        let is_wanted = |frame: &&FrameData| {
            is_named(&frame.name) || frame.indexed_name().is_some_and(|name| is_named(&name))
        };
        let mut found = Vec::new();
        for name in self.0.source.files_in(split(font).0, "atlas") {
            // A damaged atlas may have nothing to do with this font.
            if let Ok(atlas) = self.atlas(&name)
                && let Some(frame) = atlas.frames.iter().find(is_wanted).cloned()
            {
                found.push((name, atlas, frame));
            }
        }
        if found.iter().any(|(.., frame)| Some(frame.size) == size) {
            found.retain(|(.., frame)| Some(frame.size) == size);
        }
        let mut picture = None;
        for (name, atlas, frame) in &found {
            let cut = self.cut(name, &atlas.pages[frame.page], frame).map_err(|e| e.at(name))?;
            if picture.get_or_insert_with(|| cut.clone()) != &cut {
                return Err(Error::format(format!(
                    "its page {region:?} is in both {} and {name}: move one to another folder",
                    found[0].0
                )));
            }
        }
        Ok(picture)
    }

    fn atlas(&self, name: &str) -> Result<Arc<SheetData>> {
        self.cached(name, None, || sheet::read(&self.read(name, &[])?, name).map(Arc::new))
    }

    fn cut(&self, atlas: &str, page: &Page, frame: &FrameData) -> Result<Image> {
        let Page::Linked { name: Some(name), premultiplied, .. } = page else {
            return Err(Error::format("this is not a libGDX atlas: rename it"));
        };
        let found = self.find_linked(atlas, name, IMAGE_EXTENSIONS).ok();
        let image = self.image(&found.ok_or_else(|| self.missing_page(name))?)?;
        let premultiplied = image.is_premultiplied()
            || premultiplied.unwrap_or_else(|| image.looks_premultiplied());
        Ok(frame.cut_from(&image)?.known_as(premultiplied))
    }
}
