//! Where and how one thing is drawn.

use crate::base::{Bounds, Color, Look, Rect};
use glam::{BVec2, Vec2};

/// Which way a picture is mirrored: XNA's `SpriteEffects`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flip {
    /// As it is.
    #[default]
    None = 0,
    /// Left to right.
    Horizontal = 1,
    /// Top to bottom.
    Vertical = 2,
    /// Both ways.
    Both = 3,
}

impl Flip {
    /// `Horizontal` if the condition holds, as in `Flip::horizontal_if(speed.x < 0.0)`.
    #[inline]
    pub const fn horizontal_if(condition: bool) -> Self {
        if condition { Self::Horizontal } else { Self::None }
    }

    /// Whether it mirrors x, and y.
    #[inline(always)]
    pub const fn axes(self) -> BVec2 {
        BVec2::new(self as u8 & 1 != 0, self as u8 & 2 != 0)
    }

    /// The result of one flip after another.
    #[inline]
    pub(super) fn then(self, other: Self) -> Self {
        [Self::None, Self::Horizontal, Self::Vertical, Self::Both][self as usize ^ other as usize]
    }
}

/// Where and how to draw a picture: the arguments of XNA's seven `Draw` overloads.
///
/// Positions are in pixels with y down. A point `p` of the picture lands at
/// `position + rotate(skew(p - origin) * scale)`. A bare position ([`Vec2`]), destination ([`Rect`],
/// [`Bounds`]) or tint ([`Color`]) converts into a `Sprite`. One with a NaN or infinite number is
/// not drawn, except that a depth which is only a sort key may be anything.
///
/// ```
/// # use spritebatch::{Color, Rect, Sprite, vec2};
/// let coin = Sprite::at(vec2(100.0, 50.0))
///     .source(Rect::new(32, 0, 16, 16))
///     .origin(vec2(8.0, 8.0))
///     .scale(2.0)
///     .rotation(0.5)
///     .tint(Color::GOLD * 0.8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sprite {
    pub(super) position: Vec2,
    pub(super) size: Option<Vec2>,
    pub(super) scale: Vec2,
    pub(super) source: Option<Rect>,
    /// If there is one, `source` is the whole texels around it.
    pub(super) fractional_source: Option<Bounds>,
    pub(super) origin: Option<Vec2>,
    pub(super) rotation: f32,
    pub(super) depth: f32,
    pub(super) foot: Option<f32>,
    pub(super) value: Option<[f32; 4]>,
    pub(super) tint: Color,
    pub(super) flip: Flip,
    /// The axes on which the origin is mirrored too.
    pub(super) mirror: Flip,
    /// The origin is a fraction of the source's size.
    pub(super) anchored: bool,
    /// The origin is only a destination's corner.
    pub(super) fills: bool,
    pub(crate) look: Look,
}

impl Sprite {
    /// A sprite whose origin lands on `position`.
    #[inline]
    pub const fn at(position: Vec2) -> Self {
        Self {
            position,
            size: None,
            scale: Vec2::ONE,
            source: None,
            fractional_source: None,
            origin: None,
            rotation: 0.0,
            depth: 0.0,
            foot: None,
            value: None,
            tint: Color::WHITE,
            flip: Flip::None,
            mirror: Flip::None,
            anchored: false,
            fills: false,
            look: Look::NONE,
        }
    }

    /// A sprite that fills a destination rectangle, whatever the picture's pivot, flip or mirror. As
    /// in XNA, any origin that is then given is in source pixels, and lands on the top-left corner.
    #[inline]
    pub fn dest(destination: impl Into<Bounds>) -> Self {
        let destination = destination.into();
        Self::filling(destination.min, destination.size())
    }

    #[inline]
    const fn filling(corner: Vec2, size: Vec2) -> Self {
        Self { fills: true, ..Self::at(corner).size(size).origin(Vec2::ZERO) }
    }

    /// Stretches the source to this size. Any scale applies on top.
    #[inline]
    pub const fn size(mut self, size: Vec2) -> Self {
        self.size = Some(size);
        self
    }

    /// Draws only this part of the picture. It may reach outside, where the sampler's address mode
    /// decides what is seen. A negative size mirrors.
    #[inline]
    pub const fn source(mut self, source: Rect) -> Self {
        (self.source, self.fractional_source) = (Some(source), None);
        self
    }

    /// As [`source`](Self::source), with edges that may lie inside texels, for a picture that
    /// scrolls smoothly in a quad that stays still.
    #[inline]
    pub fn fractional_source(mut self, source: Bounds) -> Self {
        let (min, max) = (source.min.floor().as_ivec2(), source.max.ceil().as_ivec2());
        let whole = Rect::spanning(min, max);
        self.source = Some(whole);
        self.fractional_source = (Bounds::from(whole) != source).then_some(source);
        self
    }

    /// The point that lands on the position, and that the sprite turns and scales about, in pixels
    /// from the source's corner. The default is the picture's pivot, or else (0, 0).
    #[inline]
    pub const fn origin(mut self, origin: Vec2) -> Self {
        (self.origin, self.anchored, self.fills) = (Some(origin), false, false);
        self
    }

    /// Sets the [`origin`](Self::origin) as a fraction of the source's size, which then need not be
    /// known: (0.5, 0.5) centres a picture or a text, and (1, 0) is its top-right corner. In a
    /// bitmap text it is rounded to a whole pixel, so that the text stays sharp.
    #[inline]
    pub const fn anchor(mut self, fraction: Vec2) -> Self {
        (self.origin, self.anchored, self.fills) = (Some(fraction), true, false);
        self
    }

    /// Scales both axes alike.
    #[inline]
    pub const fn scale(self, scale: f32) -> Self {
        self.scale_xy(Vec2::splat(scale))
    }

    /// Scales each axis by its own factor.
    #[inline]
    pub const fn scale_xy(mut self, scale: Vec2) -> Self {
        self.scale = scale;
        self
    }

    /// Turns clockwise about the origin, in radians.
    #[inline]
    pub const fn rotation(mut self, radians: f32) -> Self {
        self.rotation = radians;
        self
    }

    /// Mirrors the picture inside its quad, which stays where it is: XNA's flip.
    /// Replaces any [`mirror`](Self::mirror).
    #[inline]
    pub const fn flip(mut self, flip: Flip) -> Self {
        self.flip = flip;
        self.mirror = Flip::None;
        self
    }

    /// Mirrors the picture about its origin, so that an off-centre character turns on the spot.
    /// In a [`dest`](Self::dest) with no origin, it is mirrored inside the rectangle. Replaces any
    /// [`flip`](Self::flip).
    #[inline]
    pub const fn mirror(mut self, flip: Flip) -> Self {
        self.flip = flip;
        self.mirror = flip;
        self
    }

    /// Multiplies the picture's four channels. The default, white, changes nothing.
    #[inline]
    pub const fn tint(mut self, tint: Color) -> Self {
        self.tint = tint;
        self
    }

    /// The layer depth: the key of the depth sorts, and z for a depth test. The default is 0.
    #[inline]
    pub const fn depth(mut self, depth: f32) -> Self {
        self.depth = depth;
        self
    }

    /// The y that [`SortMode::DepthThenFoot`](crate::SortMode::DepthThenFoot) sorts by, in place of
    /// the position's. Give a hero, his sword and his shadow one foot, and they stay together.
    #[inline]
    pub const fn foot(mut self, y: f32) -> Self {
        self.foot = Some(y);
        self
    }

    /// Four numbers of this sprite's own, which an effect reads as `input.value`. The default is
    /// zeros. They do not end the draw call.
    #[inline]
    pub const fn effect_value(mut self, value: [f32; 4]) -> Self {
        self.value = Some(value);
        self
    }
}

/// For a `Drawable` to read. [`placement`](Self::placement) has the rest.
impl Sprite {
    /// Where its origin lands.
    #[inline(always)]
    pub const fn get_position(&self) -> Vec2 {
        self.position
    }

    /// What [`size`](Self::size) or a destination set.
    #[inline(always)]
    pub const fn get_size(&self) -> Option<Vec2> {
        self.size
    }

    /// What [`scale`](Self::scale) set.
    #[inline(always)]
    pub const fn get_scale(&self) -> Vec2 {
        self.scale
    }

    /// What [`source`](Self::source) set, or the whole texels around a fractional source.
    #[inline(always)]
    pub const fn get_source(&self) -> Option<Rect> {
        self.source
    }

    /// The source, with any fractions.
    #[inline(always)]
    pub fn get_exact_source(&self) -> Option<Bounds> {
        self.fractional_source.or(self.source.map(Bounds::from))
    }

    /// The corner and the size of what it shows of a picture of this size.
    #[inline(always)]
    pub(crate) fn shown_of(&self, whole: Vec2) -> (Vec2, Vec2) {
        match (self.fractional_source, self.source) {
            (Some(source), _) => (source.min, source.size()),
            (_, Some(source)) => (source.position(), source.size()),
            _ => (Vec2::ZERO, whole),
        }
    }

    #[inline(always)]
    pub(crate) const fn has_fractional_source(&self) -> bool {
        self.fractional_source.is_some()
    }

    /// The axes on which its origin is mirrored.
    #[inline(always)]
    pub(crate) const fn origin_mirror(&self) -> Flip {
        if self.fills { Flip::None } else { self.mirror }
    }

    /// What [`origin`](Self::origin) or a destination set, unless an anchor replaced it.
    #[inline(always)]
    pub const fn get_origin(&self) -> Option<Vec2> {
        if self.anchored { None } else { self.origin }
    }

    /// What [`anchor`](Self::anchor) set, unless an origin replaced it.
    #[inline(always)]
    pub const fn get_anchor(&self) -> Option<Vec2> {
        if self.anchored { self.origin } else { None }
    }

    /// What [`foot`](Self::foot) set.
    #[inline(always)]
    pub const fn get_foot(&self) -> Option<f32> {
        self.foot
    }

    /// What [`effect_value`](Self::effect_value) set.
    #[inline(always)]
    pub const fn get_effect_value(&self) -> Option<[f32; 4]> {
        self.value
    }
}

impl From<Vec2> for Sprite {
    #[inline]
    fn from(position: Vec2) -> Self {
        Self::at(position)
    }
}

impl From<Rect> for Sprite {
    #[inline]
    fn from(destination: Rect) -> Self {
        Self::filling(destination.position(), destination.size())
    }
}

impl From<Bounds> for Sprite {
    #[inline]
    fn from(destination: Bounds) -> Self {
        Self::dest(destination)
    }
}

/// A sprite at (0, 0) with this tint, which is all that a [`Shape`](crate::Shape) needs.
impl From<Color> for Sprite {
    #[inline]
    fn from(tint: Color) -> Self {
        Self::at(Vec2::ZERO).tint(tint)
    }
}
