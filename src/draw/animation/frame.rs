//! One picture of a sheet.

use super::Sheet;
use crate::base::frames::{CelData, DEFAULT_FRAME_TIME};
use crate::base::live::{Link, Live};
use crate::base::{Borders, Placement, Rect, Result, Slice, Slices, Sprite};
use crate::batch::{Drawable, Quads};
use crate::gpu::{Region, Texture};
use glam::{Affine2, Vec2, vec2};
use std::time::Duration;

/// One picture of a [`Sheet`](super::Sheet), with what the file says about it. It draws as its
/// [`region`](Self::region) does. One that a sheet gave follows that sheet when it is reloaded.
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
    pub(crate) user_data: CelData,
    pub(crate) link: Link<Sheet, Self>,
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
            user_data: CelData::default(),
            link: Link::default(),
        }
    }

    /// The picture, with its pivot and nine-patch borders.
    #[inline]
    pub fn region(&self) -> &Region {
        &self.now().region
    }

    /// Its place in the sheet, which is its place in the file.
    pub fn index(&self) -> usize {
        self.now().index
    }

    /// Its name in the file. A frame that was made in code is named after its index.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How long the file says to show it, or 100 ms if it does not say.
    pub fn duration(&self) -> Duration {
        self.now().duration
    }

    /// The space to leave around a nine-patch's content: libGDX's `pad`.
    pub fn padding(&self) -> Option<Borders> {
        self.now().padding
    }

    /// The layer's name and the user data of each of its Aseprite cels that has some, from the
    /// bottom layer up.
    pub fn user_data(&self) -> impl Iterator<Item = (&str, &str)> {
        self.now().user_data.iter().map(|(layer, text)| (&**layer, &**text))
    }

    /// The slices that are shown in this frame, in file order.
    pub fn slices(&self) -> impl Iterator<Item = &Slice> {
        self.now().slices.iter()
    }

    /// The first slice of this name that is shown in this frame.
    pub fn slice(&self, name: &str) -> Option<&Slice> {
        self.slices().find(|slice| slice.name() == name)
    }

    /// The part of the picture under a slice, with the slice's pivot and nine-patch borders.
    pub(super) fn under(&self, slice: &Slice) -> Result<Region> {
        let rect = slice.rect();
        let mut region = self.region.part(rect)?;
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
        Region::new(texture, area)?;
        Ok(Self { region: self.region.clone().moved_to(texture, area), ..self.clone() })
    }

    /// The sprite with an origin: its own, or else the frame's, measured from any source's corner.
    #[inline(always)]
    pub(super) fn with_origin(&self, sprite: Sprite) -> Sprite {
        let default = self.origin - sprite.shown_of(Vec2::ZERO).0;
        if sprite.get_origin().or(sprite.get_anchor()).is_some() {
            sprite
        } else {
            sprite.origin(default)
        }
    }

    /// From the frame's pixels to the world, as a player draws it.
    pub(super) fn transform(&self, sprite: Sprite) -> Affine2 {
        let sprite = self.with_origin(sprite);
        let (corner, size) = sprite.shown_of(self.region.size());
        let placement = sprite.placement(size, Vec2::ZERO);
        placement.leaning(sprite.look.skew)
            * placement.transform()
            * Affine2::from_translation(-corner)
    }
}

impl Drawable for SheetFrame {
    #[inline(always)]
    fn record(&self, quads: &mut Quads<'_>, sprite: &Sprite) {
        self.region().record(quads, sprite);
    }

    fn placement(&self, sprite: &Sprite) -> Option<Placement> {
        self.region().placement(sprite)
    }
}

impl From<&SheetFrame> for Region {
    fn from(frame: &SheetFrame) -> Self {
        frame.region().clone()
    }
}
