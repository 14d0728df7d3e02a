//! How a font follows its file.

use super::Font;
use crate::base::live::{Link, Live};

impl Font {
    pub(crate) fn linked(self, link: Link<Self>) -> Self {
        Self { link, ..self }
    }
}

impl Live for Font {
    type Whole = Self;

    #[inline(always)]
    fn link(&self) -> &Link<Self> {
        &self.link
    }

    fn remade(&self, new: Option<Self>, link: Link<Self>) -> Self {
        let Some(new) = new else { return self.clone().linked(link) };
        let size = if self.is_resized { self.size } else { new.size };
        Self { face: new.face, size, link, ..self.clone() }
    }
}

/// A font and its fallback.
#[cfg(feature = "ttf")]
pub(super) struct Pair(pub [Font; 2]);

#[cfg(feature = "ttf")]
impl crate::base::live::Source<Font> for Pair {
    fn edition(&self) -> u64 {
        self.0.iter().map(|font| font.link.latest_edition()).sum()
    }

    fn latest(&self) -> Option<Font> {
        self.0[0].with_fallback(&self.0[1]).ok()
    }
}
