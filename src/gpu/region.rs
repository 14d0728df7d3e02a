//! Pictures that are part of a texture.

use super::{Address, Texture};
use crate::base::{Borders, Bounds, Error, Image, Placement, Rect, Result, Turn};
use crate::quad::{Quad, Sampling, Window, flag};
use glam::{UVec2, Vec2, Vec2Swizzles, Vec4, ivec2, vec2};

/// A picture that is stored in part of a texture, perhaps turned and trimmed.
///
/// It draws as the original picture would: a sprite's source and origin are measured in the
/// upright, untrimmed picture. A wrapping or mirroring sampler repeats it,
/// and never shows the rest of the texture.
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
    /// For its quads. They follow from the rest.
    flags: u32,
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
        let upright = turn.size_of(ivec2(width, height));
        self.content = Rect::new(0, 0, upright.x, upright.y);
        self.size = self.content.size();
        self.with_flags()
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
        Ok(self.with_flags())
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

    /// How it is stored.
    #[inline]
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// The part of the upright picture that is stored. The rest was trimmed off, and is transparent.
    #[inline]
    pub fn content(&self) -> Rect {
        self.content
    }

    /// Whether it is simply all of its texture.
    #[inline]
    pub fn is_whole_texture(&self) -> bool {
        self.flags == 0
    }

    /// Where a rectangle of the upright picture lies in the texture, or would if it were not trimmed.
    #[inline]
    pub fn locate(&self, rect: Rect) -> Rect {
        let (area, Rect { x, y, width, height }) =
            (self.area, rect.offset(-self.content.x, -self.content.y));
        let from_end =
            |side: i32, start: i32, length: i32| side.saturating_sub(start).saturating_sub(length);
        let piece = match self.turn {
            Turn::None => Rect::new(x, y, width, height),
            Turn::Clockwise => Rect::new(from_end(area.width, y, height), x, height, width),
            Turn::CounterClockwise => Rect::new(y, from_end(area.height, x, width), height, width),
        };
        piece.offset(area.x, area.y)
    }

    /// A rectangle of the upright picture, as a picture of its own. What lies outside is blank.
    ///
    /// # Errors
    /// If a side of the rectangle is negative or above [`Image::MAX_SIDE`].
    pub fn part(&self, rect: Rect) -> Result<Self> {
        let size = ivec2(rect.width, rect.height).as_uvec2();
        let Some(kept) = self.content.intersection(rect) else {
            return Self::new(&self.texture, Rect::default())?.trimmed(UVec2::ZERO, size);
        };
        let offset = UVec2::new(kept.x.abs_diff(rect.x), kept.y.abs_diff(rect.y));
        Self::new(&self.texture, self.locate(kept))?.turned(self.turn).trimmed(offset, size)
    }

    /// The quad that shows all of it, in a placement of its size.
    #[inline(always)]
    pub fn quad(&self, placement: &Placement) -> Quad {
        let quad = if self.content.size() == self.size {
            Quad::whole(placement, self.area)
        } else {
            Quad::part(placement, self.content.position(), self.content.size(), self.area)
        };
        Quad { flags: self.flags, ..quad }
    }

    /// A window on the upright picture, in the texture's texels. `None` if the picture is blank.
    pub(crate) fn window(&self, window: Bounds, address: Option<[Address; 2]>) -> Option<Window> {
        let picture = self.locate(Rect::of_size(self.width(), self.height()));
        let (Vec2 { x, y }, size) = (window.min, window.size());
        let (corner, size) = match self.turn {
            Turn::None => (window.min, size),
            Turn::Clockwise => (vec2(self.size.y - window.max.y, x), size.yx()),
            Turn::CounterClockwise => (vec2(y, self.size.x - window.max.x), size.yx()),
        };
        let source = Vec4::from((corner + picture.position(), size));
        (!self.area.is_empty() && source.is_finite()).then(|| Window {
            source: source.into(),
            picture: [picture.x, picture.y, picture.width, picture.height].map(|n| n as i16),
            address: address.map_or([Address::SAMPLERS; 2], |modes| modes.map(|mode| mode as u32)),
        })
    }

    /// The same picture, stored elsewhere.
    pub(crate) fn moved_to(self, texture: &Texture, area: Rect) -> Self {
        Self { texture: texture.clone(), area, ..self }.with_flags()
    }

    fn with_flags(mut self) -> Self {
        let (content, picture) = (self.content, Rect::of_size(self.width(), self.height()));
        let is_whole =
            content == picture && self.turn == Turn::None && self.area == self.texture.rect();
        self.flags = flag::turned(self.turn)
            | flag::trimmed(picture.sides_beyond(content).map(|side| side && !content.is_empty()))
            | flag::when(!is_whole, Sampling::Region.flags());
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
            flags: 0,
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
