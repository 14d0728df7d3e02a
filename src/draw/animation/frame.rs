//! One picture of a sheet.

use crate::base::frames::DEFAULT_FRAME_TIME;
use crate::base::{Borders, Rect, Result, Slice, Slices, Sprite};
use crate::batch::{Drawable, Record, SpriteBatch};
use crate::gpu::{Region, Texture};
use glam::{Affine2, Vec2, ivec2, vec2};
use std::time::Duration;

/// One picture of a [`Sheet`](super::Sheet), with what the file says about it. It draws as its
/// [`region`](Self::region) does.
#[derive(Clone, Debug)]
pub struct SheetFrame {
    pub(crate) region: Region,
    pub(crate) origin: Vec2,
    pub(crate) index: usize,
    pub(crate) name: Box<str>,
    /// Its picture's name, if libGDX took that apart into a name and an index.
    pub(crate) indexed_name: Option<Box<str>>,
    pub(crate) duration: Duration,
    pub(crate) padding: Option<Borders>,
    pub(crate) slices: Slices,
}

impl SheetFrame {
    pub(crate) fn new(index: usize, region: Region) -> Self {
        Self {
            origin: region.pivot().unwrap_or(region.size() * vec2(0.5, 1.0)),
            region,
            index,
            name: index.to_string().into(),
            indexed_name: None,
            duration: DEFAULT_FRAME_TIME,
            padding: None,
            slices: Slices::default(),
        }
    }

    /// The picture, with its pivot and nine-patch borders.
    #[inline]
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// Its place in the sheet, which is its place in the file.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its name in the file. A frame that was made in code is named after its index.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How long the file says to show it, or 100 ms if it does not say.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// The space to leave around a nine-patch's content: libGDX's `pad`.
    pub fn padding(&self) -> Option<Borders> {
        self.padding
    }

    /// The slices that are shown in this frame, in file order.
    pub fn slices(&self) -> impl Iterator<Item = &Slice> {
        self.slices.iter()
    }

    /// The first slice of this name that is shown in this frame.
    pub fn slice(&self, name: &str) -> Option<&Slice> {
        self.slices().find(|slice| slice.name() == name)
    }

    /// The part of the picture under a slice, with the slice's pivot and nine-patch borders.
    pub(super) fn under(&self, slice: &Slice) -> Result<Region> {
        let rect = slice.rect();
        let mut region = part(&self.region, rect)?;
        if let Some(pivot) = slice.pivot() {
            region = region.with_pivot(pivot - rect.position());
        }
        if let Some(center) = slice.stretch_rect().and_then(|center| center.intersection(rect)) {
            region = region.with_borders(Borders::new(
                center.x.abs_diff(rect.x),
                center.y.abs_diff(rect.y),
                center.right().abs_diff(rect.right()),
                center.bottom().abs_diff(rect.bottom()),
            ));
        }
        Ok(region)
    }

    /// The same frame, with its pixels at another place.
    pub(super) fn moved_to(&self, texture: &Texture, area: Rect) -> Result<Self> {
        let Region { turn, content, size, pivot, borders, .. } = self.region;
        let stored = Region::new(texture, area)?.turned(turn);
        let trimmed = stored.trimmed(content.position().as_uvec2(), size.as_uvec2())?;
        Ok(Self { region: Region { pivot, borders, ..trimmed }, ..self.clone() })
    }

    /// The sprite with an origin: its own, or else the frame's, measured from any source's corner.
    #[inline(always)]
    pub(super) fn with_origin(&self, sprite: Sprite) -> Sprite {
        let default = sprite.source.map_or(self.origin, |source| self.origin - source.position());
        Sprite { origin: sprite.origin.or(Some(default)), ..sprite }
    }

    /// From the frame's pixels to the world, as a player draws it.
    pub(super) fn transform(&self, sprite: Sprite) -> Affine2 {
        let sprite = self.with_origin(sprite);
        let whole = (Vec2::ZERO, self.region.size());
        let (corner, size) = sprite.source.map_or(whole, |rect| (rect.position(), rect.size()));
        let flipped = sprite.flip.axes();
        let into_quad = Affine2::from_scale_angle_translation(
            Vec2::select(flipped, Vec2::NEG_ONE, Vec2::ONE),
            0.0,
            Vec2::select(flipped, corner + size, -corner) - sprite.origin_for(size, Vec2::ZERO),
        );
        let scale = sprite.scale_for(size);
        Affine2::from_scale_angle_translation(scale, sprite.rotation, sprite.position) * into_quad
    }
}

impl Drawable for SheetFrame {}

impl Record for SheetFrame {
    #[inline(always)]
    fn record(&self, batch: &mut SpriteBatch, sprite: &Sprite) {
        self.region.record(batch, sprite);
    }
}

impl From<&SheetFrame> for Region {
    fn from(frame: &SheetFrame) -> Self {
        frame.region.clone()
    }
}

/// A rectangle of a region's upright, untrimmed picture. Whatever lies outside it is blank.
pub(super) fn part(whole: &Region, rect: Rect) -> Result<Region> {
    let size = ivec2(rect.width, rect.height).as_uvec2();
    let Some(kept) = whole.content.intersection(rect) else {
        return Region::new(whole.texture(), Rect::default())?.trimmed(glam::UVec2::ZERO, size);
    };
    let offset = ivec2(kept.x - rect.x, kept.y - rect.y).as_uvec2();
    Region::new(whole.texture(), whole.stored(kept.offset(-whole.content.x, -whole.content.y)))?
        .turned(whole.turn)
        .trimmed(offset, size)
}
