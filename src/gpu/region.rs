//! Pictures that are part of a texture.

use super::Texture;
use crate::base::{Borders, Error, Image, Rect, Result, Turn};
use glam::{UVec2, Vec2};

/// A picture that is stored in part of a texture, perhaps turned and trimmed.
///
/// It draws as the original picture would: a sprite's source and origin are measured in the
/// upright, untrimmed picture. Unless it is all of its texture it cannot repeat, so a wrapping or
/// mirroring sampler on it is an error.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub(crate) texture: Texture,
    /// Where it is stored.
    pub(crate) area: Rect,
    pub(crate) turn: Turn,
    /// What is stored, in the upright picture.
    pub(crate) content: Rect,
    pub(crate) size: Vec2,
    pub(crate) pivot: Option<Vec2>,
    pub(crate) borders: Option<Borders>,
    /// Upright and untrimmed, which is quicker to draw.
    pub(crate) simple: bool,
    /// Not simply all of its texture.
    pub(crate) partial: bool,
    /// A copy of its edge surrounds its area, so filtering meets nothing else.
    pub(crate) extruded: bool,
}

impl Region {
    /// The picture in `area` of a texture. The area may be empty, as a blank frame's is.
    ///
    /// # Errors
    /// If the area is not inside the texture.
    pub fn new(texture: &Texture, area: Rect) -> Result<Self> {
        if area.width < 0 || area.height < 0 || !texture.rect().contains_rect(area) {
            return Err(Error::invalid(format!(
                "the rectangle {area} is not inside its {}x{} texture",
                texture.width(),
                texture.height()
            )));
        }
        Ok(Self::from(texture).moved_to(texture, area).turned(Turn::None))
    }

    /// Says that the picture is stored turned. Call it before [`trimmed`](Self::trimmed), which it
    /// undoes.
    #[must_use]
    pub fn turned(mut self, turn: Turn) -> Self {
        let Rect { width, height, .. } = self.area;
        self.turn = turn;
        let upright = turn.size_of(glam::ivec2(width, height));
        self.content = Rect::new(0, 0, upright.x, upright.y);
        self.size = self.content.size();
        self.classified()
    }

    /// Says that transparent edges were cut off: what is stored lay at `offset` in an upright
    /// picture of `untrimmed_size`.
    ///
    /// # Errors
    /// If it does not fit there, or a side is above [`Image::MAX_SIDE`].
    pub fn trimmed(mut self, offset: UVec2, untrimmed_size: UVec2) -> Result<Self> {
        let Rect { width, height, .. } = self.content;
        let end = offset.saturating_add(UVec2::new(width as u32, height as u32));
        let UVec2 { x: full_width, y: full_height } = untrimmed_size;
        if end.cmpgt(untrimmed_size).any() {
            return Err(Error::invalid(format!(
                "the trimmed {width}x{height} picture at ({}, {}) is not inside its untrimmed \
                 size of {full_width}x{full_height}",
                offset.x, offset.y
            )));
        }
        Image::check_size(full_width.max(1), full_height.max(1))?;
        self.content = Rect::new(offset.x as i32, offset.y as i32, width, height);
        self.size = untrimmed_size.as_vec2();
        Ok(self.classified())
    }

    /// Sets the origin that a sprite has unless it gives one, in the picture's pixels.
    #[must_use]
    pub fn with_pivot(mut self, pivot: Vec2) -> Self {
        self.pivot = Some(pivot);
        self
    }

    /// Sets the borders for drawing it as a nine-slice.
    #[must_use]
    pub fn with_borders(mut self, borders: Borders) -> Self {
        self.borders = Some(borders);
        self
    }

    /// The texture that stores it.
    #[inline]
    pub fn texture(&self) -> &Texture {
        &self.texture
    }

    /// The part of the texture that stores it.
    #[inline]
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The width of the upright, untrimmed picture.
    #[inline]
    pub fn width(&self) -> u32 {
        self.size.x as u32
    }

    /// The height of the upright, untrimmed picture.
    #[inline]
    pub fn height(&self) -> u32 {
        self.size.y as u32
    }

    /// The size of the upright, untrimmed picture.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The pivot, if it has one.
    #[inline]
    pub fn pivot(&self) -> Option<Vec2> {
        self.pivot
    }

    /// The nine-slice borders, if it has any.
    #[inline]
    pub fn borders(&self) -> Option<Borders> {
        self.borders
    }

    /// Where a piece of what is stored lies in the texture. The piece is upright, and measured from
    /// the corner of `content`.
    #[inline]
    pub(crate) fn stored(&self, Rect { x, y, width, height }: Rect) -> Rect {
        let area = self.area;
        let piece = match self.turn {
            Turn::None => Rect::new(x, y, width, height),
            Turn::Clockwise => Rect::new(area.width - y - height, x, height, width),
            Turn::CounterClockwise => Rect::new(y, area.height - x - width, height, width),
        };
        piece.offset(area.x, area.y)
    }

    /// The same picture, stored elsewhere.
    pub(super) fn moved_to(self, texture: &Texture, area: Rect) -> Self {
        Self { texture: texture.clone(), area, extruded: false, ..self }.classified()
    }

    fn classified(mut self) -> Self {
        self.simple = self.turn == Turn::None && self.content.size() == self.size;
        self.partial = !self.simple || self.area != self.texture.rect();
        self
    }
}

/// The whole texture.
impl From<&Texture> for Region {
    fn from(texture: &Texture) -> Self {
        Self {
            texture: texture.clone(),
            area: texture.rect(),
            turn: Turn::None,
            content: texture.rect(),
            size: texture.size(),
            pivot: None,
            borders: None,
            simple: true,
            partial: false,
            extruded: false,
        }
    }
}

/// The whole texture.
impl From<Texture> for Region {
    fn from(texture: Texture) -> Self {
        Self::from(&texture)
    }
}

/// A copy, so that what takes a `&Texture` takes a `&Region` too.
impl From<&Region> for Region {
    fn from(region: &Region) -> Self {
        region.clone()
    }
}
