//! Pictures among the glyphs.

use super::letters::Styles;
use super::lines::Lines;
use super::only_fading;
use crate::base::{Placement, Sprite};
use crate::batch::Quads;
use crate::gpu::Region;
use glam::{Vec2, vec2};

/// What stands for a picture in a text's string.
pub(super) const PICTURE: char = '\u{fffc}';

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Inline {
    pub(super) byte: usize,
    pub(super) region: Region,
    /// In the text's units.
    pub(super) size: Vec2,
}

/// The one of a text's pictures that this byte stands for.
pub(super) fn picture_at(pictures: &[Inline], byte: usize) -> Option<&Inline> {
    pictures.binary_search_by_key(&byte, |picture| picture.byte).ok().map(|index| &pictures[index])
}

impl Lines {
    /// Puts a picture in the middle of the line that is being made.
    pub(super) fn push_picture(&mut self, picture: &Inline, x: f32, line_height: f32) {
        let top = self.len() as f32 * line_height + (line_height - picture.size.y) / 2.0;
        self.pictures.push((picture.clone(), vec2(x, top)));
    }

    /// `snap` gives the sharp place for a corner on a line of this indent.
    pub(super) fn draw_pictures(
        &self,
        quads: &mut Quads<'_>,
        placement: &Placement,
        styles: &Styles<'_>,
        snap: impl Fn(Vec2, f32) -> Vec2,
    ) {
        for (Inline { byte, region, size }, corner) in &self.pictures {
            let Some(style) = styles.at(*byte as u32) else { continue };
            let whole = Placement { tint: only_fading(style.tint * placement.tint), ..*placement };
            let corner = snap(*corner, self.indent(self.line_of(*byte))) + style.offset;
            quads.draw(region, whole.part(Sprite::at(corner).size(*size).origin(Vec2::ZERO)));
        }
    }
}
